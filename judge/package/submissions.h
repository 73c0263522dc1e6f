// A class's submissions, in a folder as a teacher collects them.
#pragma once

#include <filesystem>
#include <vector>

namespace descent::judge {

struct FoundSubmissions {
    std::vector<std::filesystem::path> programs;  // in natural order
    std::vector<std::filesystem::path> others;    // files that are neither a source nor an executable
};

// Each source file and executable under the folder is a submission. A folder is one submission instead if its
// sources are a main.cpp, Main.java, __main__.py or the like, and parts that go with it.
FoundSubmissions find_submissions(const std::filesystem::path& folder);

}  // namespace descent::judge
