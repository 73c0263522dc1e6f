// Any problem's tests, in a folder as people keep them.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "judge/problem/test.h"

namespace descent::judge {

struct FolderTests {
    std::vector<Test> tests;               // in natural order
    std::set<std::string> files;           // the canonical path of every input and answer, used or not
    std::vector<std::string> passed_over;  // files that look like half of a test, and are in none
};

enum class Answers { required, optional };

// `path` is a folder, or one test's input. It looks in subfolders too, but not at names that begin with a
// dot. docs/judge.md lists the names that it knows. Throws if there are no tests, or if an input lacks an
// answer that is required.
FolderTests find_tests(const std::filesystem::path& path, Answers answers = Answers::required);

// A sentence on files that look like a test's and were not used.
std::string unused_files_note(const std::vector<std::string>& names);

}  // namespace descent::judge
