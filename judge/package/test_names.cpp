#include "judge/package/test_names.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// The words that mark a file as an answer come best first: beside an .ans, an .out is someone's output.
constexpr std::array input_words{"in", "inp", "input", "inputs"};
constexpr std::array answer_words{"ans", "answer", "answers", "a",      "expected",
                                  "ok",  "sol",    "out",     "output", "outputs"};

// Takes a run of digits, less its leading zeros, or else one character.
std::string_view take_piece(std::string_view& text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::string_view piece = text.substr(0, std::max<std::size_t>(digits, 1));
    text.remove_prefix(piece.size());
    while (piece.size() > 1 && piece[0] == '0') piece.remove_prefix(1);
    return piece;
}

bool is_letter(char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; }

std::string extension_of(const fs::path& name) { return name.extension().string().erase(0, 1); }

}  // namespace

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<Role> role_of_word(std::string_view word) {
    const std::string lower = lower_case(word);
    if (std::ranges::count(input_words, lower) > 0) return Role{true, 0};
    const auto* const found = std::ranges::find(answer_words, lower);
    if (found == answer_words.end()) return std::nullopt;
    return Role{false, found - answer_words.begin()};
}

std::optional<Half> by_extension(const fs::path& name) {
    const std::optional<Role> role = role_of_word(extension_of(name));
    if (!role) return std::nullopt;
    return Half{*role, fs::path(name).replace_extension()};
}

std::optional<Half> by_words(const fs::path& name) {
    const std::string extension = lower_case(extension_of(name));
    const bool is_text = extension == "txt" || extension == "dat";
    const bool is_numbered = !extension.empty() && is_number(extension.substr(0, 1));
    if (!extension.empty() && !is_text && !is_numbered && !role_of_word(extension)) return std::nullopt;
    const std::string text = is_text ? fs::path(name).replace_extension() : name;
    std::optional<Role> role;
    std::string key;
    for (auto next = text.begin(); next != text.end();) {
        const auto end = std::max(next + 1, std::find_if_not(next, text.end(), is_letter));
        const std::string word(next, end);
        next = end;
        // These are marks only as an extension: they also name problems and solutions.
        const bool is_plain = (word == "a" || word == "A" || word == "ok" || word == "sol") &&
                              (next != text.end() || !key.ends_with('.'));
        const std::optional<Role> marked = is_plain ? std::nullopt : role_of_word(word);
        if (marked) role = marked;
        const bool is_loose_end =
            (key.empty() || std::ispunct(static_cast<unsigned char>(key.back())) != 0) &&
            word.find_first_of("/._-") == 0;
        if (!marked && !is_loose_end) key += word;
    }
    key.erase(key.find_last_not_of("/._-") + 1);
    if (!role && (extension.empty() || is_text)) role = Role{true, 1};
    if (!role) return std::nullopt;
    return Half{*role, key};
}

bool naturally_before(std::string_view left, std::string_view right) {
    while (!left.empty() && !right.empty()) {
        const std::string_view first = take_piece(left);
        const std::string_view second = take_piece(right);
        if (is_number(first) && is_number(second) && first.size() != second.size())
            return first.size() < second.size();
        if (first != second) return first < second;
    }
    return !right.empty();
}

}  // namespace descent::judge
