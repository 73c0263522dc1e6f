// Any problem's tests, in a folder as people keep them.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/problem/test.h"

namespace descent::judge {

struct FolderTests {
    std::vector<Test> tests;      // in natural order
    std::set<std::string> files;  // the canonical path of every input and answer, used or not
    std::vector<std::string>
        passed_over;  // inputs with no answer that lie outside an in/ and an out/ beside them
};

enum class Answers { required, optional };

// `path` is a folder, or one test's input. It looks in subfolders too, but not at names that begin with a
// dot. docs/judge.md lists the names that it knows. Throws if there are no tests, or if an input lacks an
// answer that is required.
FolderTests find_tests(const std::filesystem::path& path, Answers answers = Answers::required);

// Runs of digits compare as numbers: 2 comes before 10.
bool naturally_before(std::string_view left, std::string_view right);

}  // namespace descent::judge
