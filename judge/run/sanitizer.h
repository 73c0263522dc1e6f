#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "judge/run/sandbox.h"

namespace descent::judge {

// The gist of a report by AddressSanitizer, UBSan or their kin. None of it is escaped.
struct SanitizerFinding {
    std::string error;        // "heap-buffer-overflow", "signed integer overflow: 2147483647 + 1 ..."
    std::string place;        // "sol.cpp:12"; empty if the report names no line of the program
    std::string source_line;  // the text of that line, where it is known
};

// The first finding in a run's stderr. `source` is the program's file or folder.
std::optional<SanitizerFinding> sanitizer_finding(const Run& run, const std::filesystem::path& source);

}  // namespace descent::judge
