// What the command line asks for, as plain values, and the subcommands that carry it out.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lab/optimize/setup.h"

namespace descent::lab {

// The options that describe runs, as typed.
struct SetupOptions {
    std::optional<std::string> formula;
    std::vector<std::string> starts;
    std::map<std::string, std::optional<std::string>, std::less<>> named;  // by the option without its dashes

    std::optional<std::string> operator[](std::string_view name) const;
};

struct RunFileError : InputError {
    using InputError::InputError;
};

struct Outputs {
    bool trace = false;
    bool json = false;
    std::optional<std::string> csv;
    std::optional<std::string> plot;
};

// The surface's settings, or the defaults, with the options laid over them. Starts may be missing.
Setup setup_from(const SetupOptions& options);

// These throw an InputError that names the option.
View view_from(std::string_view text);
std::int64_t whole_from(std::string_view option, std::string_view text, std::int64_t least,
                        std::int64_t most);

void run_command(const SetupOptions& options, const Outputs& outputs);
void resume_command(const std::string& file, const SetupOptions& options, const Outputs& outputs);
void lesson_command(const std::optional<std::string>& name, const SetupOptions& options,
                    const Outputs& outputs);
void map_command(const SetupOptions& options, const Outputs& outputs);

}  // namespace descent::lab
