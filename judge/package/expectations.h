// A package's submissions, and what its folders and submissions.yaml expect of each.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/package/metadata.h"

namespace descent::judge {

// Adds a note for each pattern in submissions.yaml that matches none of them.
std::vector<Example> read_submissions(const Metadata& metadata, const std::vector<Test>& tests,
                                      std::vector<std::string>& notes);

// Why a package's program cannot be built on this machine; nothing if it may be.
std::optional<std::string> missing_language(const Source& program);

// Whether the pattern, with * and {a,b}, matches the path or a folder above it.
bool matches_glob(const std::string& pattern, const std::string& path);

}  // namespace descent::judge
