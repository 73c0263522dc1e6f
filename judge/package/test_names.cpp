#include "judge/package/test_names.h"

#include <algorithm>
#include <array>

#include "judge/base/text.h"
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

// A file that may be half of a test. Its other half has the same key.
struct Half {
    Role role;
    std::string key;

    bool is_marked() const { return !role.is_input || role.rank == 0; }
};

// NAME.in with NAME.ans, and the like.
std::optional<Half> by_extension(const fs::path& name) {
    const std::optional<Role> role = role_of_extension(name);
    if (!role) return std::nullopt;
    return Half{*role, fs::path(name).replace_extension()};
}

// input1.txt with output1.txt, in/1 with out/1, a.in.1 with a.out.1, I.1 with O.1, and 01 with 01.a. The key
// is the name without the words that mark its role, of which the last decides.
std::optional<Half> by_words(const fs::path& name) {
    const std::string extension = lower_case(extension_of(name));
    const bool is_text = extension == "txt" || extension == "dat";
    const bool is_numbered = !extension.empty() && is_digits(extension.substr(0, 1));
    if (!extension.empty() && !is_text && !is_numbered && !role_of_word(extension)) return std::nullopt;
    const std::string stem = lower_case(name.stem().string());
    if (is_numbered && (stem == "i" || stem == "o"))
        return Half{{stem == "i", 0}, name.parent_path() / extension};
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

class Pairer : public FolderTests {
  public:
    explicit Pairer(TestFiles listed) : unpaired_(std::move(listed)) {
        pair_up(by_extension);
        const std::size_t plain_tests = tests.size();
        pair_up(by_words);
        const bool marks_by_words = tests.size() > plain_tests || plain_tests == 0;
        for (const auto& [name, path] : unpaired_) {
            const bool is_plain = role_of_extension(name).has_value();
            const std::optional<Half> half = is_plain ? by_extension(name) : by_words(name);
            // A name with no mark, such as Makefile, is an input only if it has an answer or is a number.
            if (!half || (!half->is_marked() && !is_digits(name.stem().string()))) continue;
            files.insert(path);
            // Beside 1.in and 1.ans, an input.txt is more likely a scratch file than a test.
            const bool is_sure = (is_plain || marks_by_words) && (half->is_marked() || !name.has_extension());
            if (half->role.is_input && is_sure) {
                lone_inputs.emplace(name, Test{half->key, Content::of_file(path)});
            } else if (name.filename() != "a.out" && name.extension() != ".a") {  // which compilers leave
                passed_over.push_back(name);
            }
        }
    }

  private:
    void pair_up(std::optional<Half> (*classify)(const fs::path&)) {
        using ByRank = std::multimap<std::ptrdiff_t, fs::path>;
        std::map<std::string, std::array<ByRank, 2>> by_key;  // inputs, answers
        for (const auto& [name, path] : unpaired_) {
            const std::optional<Half> half = classify(name);
            if (half) by_key[half->key][half->role.is_input ? 0 : 1].emplace(half->role.rank, name);
        }
        for (const auto& [key, halves] : by_key) {
            const auto& [inputs, answers] = halves;
            if (inputs.empty() || answers.empty()) continue;
            const auto& [input_rank, input] = *inputs.begin();
            const fs::path& answer = answers.begin()->second;
            // Else a program and its output, such as a and a.out, would pass for a test.
            const bool may_be_program =
                input_rank > 0 && !input.has_extension() && !is_digits(input.stem().string());
            if (may_be_program && answer.extension() != ".a") continue;
            if (inputs.count(input_rank) > 1) {
                throw std::runtime_error(
                    fmt::format("{} and {} could each be the input of {}; rename one", input.string(),
                                std::next(inputs.begin())->second.string(), answer.string()));
            }
            const bool is_free = !key.empty() && names_.insert(key).second;
            tests.push_back({is_free ? key : input.string(), Content::of_file(unpaired_.at(input)),
                             Content::of_file(unpaired_.at(answer))});
            take(input);
            for (const auto& [rank, name] : answers) take(name);
        }
    }

    void take(const fs::path& name) { files.insert(unpaired_.extract(name).mapped()); }

    TestFiles unpaired_;
    std::set<std::string> names_;
};

}  // namespace

std::optional<Role> role_of_word(std::string_view word) {
    const std::string lower = lower_case(word);
    if (std::ranges::count(input_words, lower) > 0) return Role{true, 0};
    const auto* const found = std::ranges::find(answer_words, lower);
    if (found == answer_words.end()) return std::nullopt;
    return Role{false, found - answer_words.begin()};
}

std::optional<Role> role_of_extension(const fs::path& name) { return role_of_word(extension_of(name)); }

bool looks_like_test(const fs::path& name) {
    const std::optional<Half> half = by_words(name);
    return half && half->is_marked();
}

FolderTests pair_tests(TestFiles files) { return Pairer(std::move(files)); }

bool naturally_before(std::string_view left, std::string_view right) {
    while (!left.empty() && !right.empty()) {
        const std::string_view first = take_piece(left);
        const std::string_view second = take_piece(right);
        if (is_digits(first) && is_digits(second) && first.size() != second.size())
            return first.size() < second.size();
        if (first != second) return first < second;
    }
    return !right.empty();
}

}  // namespace descent::judge
