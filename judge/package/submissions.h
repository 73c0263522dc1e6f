// A class's submissions, in a folder as a teacher collects them.
#pragma once

#include <filesystem>
#include <vector>

namespace descent::judge {

struct FoundSubmissions {
    std::vector<std::filesystem::path> programs;  // in natural order
    std::vector<std::filesystem::path> others;    // files that are neither a source nor an executable
};

// Each source file and executable under the folder is a submission. A folder is one submission instead if it
// has several source files and one is named for where a program starts, as main.cpp, Main.java or
// __main__.py.
FoundSubmissions find_submissions(const std::filesystem::path& folder);

}  // namespace descent::judge
