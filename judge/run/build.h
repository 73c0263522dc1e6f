// From a source file or an executable to a Program.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/run/program.h"

namespace descent::judge {

struct BuildOptions {
    std::optional<std::string> flags{};  // in place of the language's
    Guards guards = available_guards();
    FileAccess access{};  // what it may read besides its own files, and what neither it nor its compiler may
};

struct Build {
    Program program;  // runs only if there is no compile error
    std::optional<std::string> compile_error{};
    bool cached = false;
};

// A name with no slash that is not a file here is looked up on PATH.
// Throws if the submission or its compiler is missing.
Build build(const std::filesystem::path& submission, const BuildOptions& options);

}  // namespace descent::judge
