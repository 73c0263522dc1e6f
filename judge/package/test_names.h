// What a file's name says of its part in a test.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace descent::judge {

struct Role {
    bool is_input;
    // Among the files that could play this role in one test, the lowest is taken.
    // An input has 0 if its name says that it is one, and 1 if it only might be.
    std::ptrdiff_t rank;
};

// A file that may be half of a test. Its other half has the same key.
struct Half {
    Role role;
    std::string key;
};

// For "in", "Output", "ans" and the like.
std::optional<Role> role_of_word(std::string_view word);

// NAME.in with NAME.ans, and the like.
std::optional<Half> by_extension(const std::filesystem::path& name);

// input1.txt with output1.txt, in/1 with out/1, a.in.1 with a.out.1, and 01 with 01.a. The key is the name
// without its marks, of which the last decides.
std::optional<Half> by_words(const std::filesystem::path& name);

bool is_number(std::string_view text);

// Runs of digits compare as numbers: 2 comes before 10.
bool naturally_before(std::string_view left, std::string_view right);

}  // namespace descent::judge
