// A submission that is ready to run.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "judge/run/language.h"
#include "judge/run/sandbox.h"

namespace descent::judge {

// The values of a Language's {names}. Only {flags} has other than one word.
using Fields = std::map<std::string_view, CommandLine>;

// Values are never searched for names, so a path may hold braces.
CommandLine fill_in(const Language::Words& pattern, const Fields& fields);

struct Program {
    const Language* language;  // for an executable, a row that says only how to run it
    Fields fields{};
    Confinement confinement{};
    std::int64_t static_bytes = 0;        // what loading it maps
    std::shared_ptr<Sandbox> workshop{};  // holds its files when the cache could not

    // `sandbox` was made with `confinement`; `limits` already include the allowance.
    // A crash for want of memory ends as Ending::memory_refused.
    Run run(Sandbox& sandbox, std::string_view input, const Limits& limits, const Tick& tick = {}) const;
};

// The size of the segments of a 64-bit ELF file; 0 for any other.
std::int64_t loaded_bytes(const std::filesystem::path& executable);

}  // namespace descent::judge
