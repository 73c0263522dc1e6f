#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/run/language.h"

namespace descent::judge {

struct Toolchain {
    std::filesystem::path tool;
    std::vector<std::filesystem::path> files;  // its home first
    std::string identity;                      // changes when it does
};

// Empty if there is none.
std::filesystem::path find_on_path(std::string_view name);

// Throws if it is missing or does not start.
Toolchain find_toolchain(const Language& language);

}  // namespace descent::judge
