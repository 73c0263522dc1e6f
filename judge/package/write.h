#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace descent::judge {

using PackageFiles = std::map<std::string, std::string>;  // a file's path to its content

// Refuses a folder that has anything in it. Writes every file or, after a fault, leaves none.
void write_package(const PackageFiles& package, const std::filesystem::path& folder);

}  // namespace descent::judge
