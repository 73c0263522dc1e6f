// Any problem's tests: NAME.in with NAME.ans or NAME.out.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace descent::judge {

struct TestFiles {
    std::string name;  // from the top folder, with no extension
    std::string input;
    std::string answer;
};

struct FolderTests {
    std::vector<TestFiles> tests;  // in natural order
    std::set<std::string> files;   // the canonical path of every input and answer, used or not
};

// Looks in subfolders too, but not at names that begin with a dot.
// Throws if there are no tests, or if an input has no answer.
FolderTests find_tests(const std::filesystem::path& folder);

// Runs of digits compare as numbers: 2 comes before 10.
bool naturally_before(std::string_view left, std::string_view right);

}  // namespace descent::judge
