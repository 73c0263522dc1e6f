// Which files make a test, by their names alone.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/problem/test.h"

namespace descent::judge {

struct Role {
    bool is_input;
    // Among the files that could play this role in one test, the lowest is taken.
    // An input has 0 if its name says that it is one, and 1 if it only might be.
    std::ptrdiff_t rank;
};

// For "in", "Output", "ans" and the like.
std::optional<Role> role_of_word(std::string_view word);
std::optional<Role> role_of_extension(const std::filesystem::path& name);

// Whether the name marks it as an input or an answer, in any of the ways that we know.
bool looks_like_test(const std::filesystem::path& name);

// From a file's name under the top folder to its canonical path.
using TestFiles = std::map<std::filesystem::path, std::filesystem::path>;

struct FolderTests {
    std::vector<Test> tests;
    std::set<std::string> files;           // the canonical path of every input and answer, used or not
    std::vector<std::string> passed_over;  // files that look like half of a test, and are in none
    std::map<std::filesystem::path, Test> lone_inputs;  // those with no answer, by name
};

// Reads no file. Throws std::runtime_error if two files could be the input of one answer.
FolderTests pair_tests(TestFiles files);

// Runs of digits compare as numbers: 2 comes before 10.
bool naturally_before(std::string_view left, std::string_view right);

}  // namespace descent::judge
