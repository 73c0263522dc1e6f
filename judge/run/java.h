// Judges rename a Java submission to suit its class, so people save it under any name.
#pragma once

#include <filesystem>
#include <string>

namespace descent::judge {

// The class under `classes` that has a main method: for choice the one named for the file where the program
// starts, then Main.
std::string java_main_class(const std::filesystem::path& entry_point, const std::filesystem::path& classes);

}  // namespace descent::judge
