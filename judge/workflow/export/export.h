// The problem as an ICPC problem package in the legacy format, for DOMjudge and Kattis.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>

namespace descent::judge {

using Package = std::map<std::string, std::string>;  // a file's path to its content

// The statement, the input validator and the submissions. Defined by the build.
Package embedded_files();

Package problem_package(std::chrono::microseconds time_limit, std::int64_t memory_limit_bytes);

// Refuses a folder that has anything in it. Writes every file or, after a fault, leaves none.
void write_package(const Package& package, const std::filesystem::path& folder);

}  // namespace descent::judge
