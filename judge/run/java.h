// Judges rename a Java submission to suit its class, so people save it under any name.
#pragma once

#include <filesystem>
#include <string>

namespace descent::judge {

// Copies the source into `folder` under the name that javac wants, without the BOM that javac refuses.
std::filesystem::path stage_java_source(const std::filesystem::path& source,
                                        const std::filesystem::path& folder);

// The class under `classes` that has a main method: for choice the public one, then Main.
std::string java_main_class(const std::filesystem::path& source, const std::filesystem::path& classes);

}  // namespace descent::judge
