#include "judge/package/folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "support/text.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view known_names =
    "a test is NAME.in with NAME.ans or NAME.out, 01 with 01.a, input1.txt with output1.txt, or in/NAME with "
    "out/NAME";

// Takes a run of digits, less its leading zeros, or else one character.
std::string_view take_piece(std::string_view& text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::string_view piece = text.substr(0, std::max<std::size_t>(digits, 1));
    text.remove_prefix(piece.size());
    while (piece.size() > 1 && piece[0] == '0') piece.remove_prefix(1);
    return piece;
}

// The words that mark a file as an answer come best first: beside an .ans, an .out is someone's output.
constexpr std::array input_words{"in", "inp", "input", "inputs"};
constexpr std::array answer_words{"ans", "answer", "answers", "a",      "expected",
                                  "sol", "out",    "output",  "outputs"};

struct Role {
    bool is_input;
    std::ptrdiff_t rank;
};

std::optional<Role> role_of_word(std::string_view word) {
    const std::string lower = lower_case(word);
    if (std::ranges::count(input_words, lower) > 0) return Role{true, 0};
    const auto* const found = std::ranges::find(answer_words, lower);
    if (found == answer_words.end()) return std::nullopt;
    return Role{false, found - answer_words.begin()};
}

bool is_letter(char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; }
bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// A file that may be half of a test. Its other half has the same key.
struct Half {
    Role role;
    std::string key;
};

std::string extension_of(const fs::path& name) { return name.extension().string().erase(0, 1); }

// NAME.in with NAME.ans, and the like.
std::optional<Half> by_extension(const fs::path& name) {
    const std::optional<Role> role = role_of_word(extension_of(name));
    if (!role) return std::nullopt;
    return Half{*role, fs::path(name).replace_extension()};
}

// input1.txt with output1.txt, in/1 with out/1, a.in.1 with a.out.1, and 01 with 01.a. The key is the name
// without its marks, of which the last decides.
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
        // These two are marks only as an extension: they also name problems and solutions.
        const bool is_plain =
            (word == "a" || word == "A" || word == "sol") && (next != text.end() || !key.ends_with('.'));
        const std::optional<Role> marked = is_plain ? std::nullopt : role_of_word(word);
        if (marked) role = marked;
        const bool is_loose_end =
            (key.empty() || std::ispunct(static_cast<unsigned char>(key.back())) != 0) &&
            word.find_first_of("/._-") == 0;
        if (!marked && !is_loose_end) key += word;
    }
    key.erase(key.find_last_not_of("/._-") + 1);
    if (!role && extension.empty() && !is_text) role = Role{true, 1};
    if (!role) return std::nullopt;
    return Half{*role, key};
}

// From the name under the top folder to the canonical path.
using Files = std::map<fs::path, fs::path>;

// `folder` is canonical, and `parents` holds the folders that led to it, to end a loop of links.
void list_files(const fs::path& folder, const fs::path& prefix, std::set<fs::path> parents,
                const std::function<bool(const fs::path& name)>& enters, Files& files) {
    if (!parents.insert(folder).second) return;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        if (name.starts_with('.')) continue;
        if (entry.is_directory()) {
            if (enters(prefix / name))
                list_files(fs::canonical(entry), prefix / name, parents, enters, files);
        } else if (entry.is_regular_file()) {
            files[prefix / name] = entry.is_symlink() ? fs::canonical(entry) : entry.path();
        } else if (by_extension(name)) {
            throw std::runtime_error(entry.path().string() + " is not a file");
        }
    }
}

// Whether the name begins with a folder such as in/ or out/.
bool is_in_marked_folder(const fs::path& name) { return role_of_word(name.begin()->string()).has_value(); }

// Whether it is a folder such as in/, with one such as out/ beside it.
bool has_answers_beside(const fs::path& folder) {
    const std::optional<Role> own = role_of_word(folder.filename().string());
    if (!own || !own->is_input || !fs::is_directory(folder)) return false;
    const auto holds_answers = [](const fs::directory_entry& entry) {
        const std::optional<Role> role = role_of_word(entry.path().filename().string());
        return role && !role->is_input && entry.is_directory();
    };
    return std::ranges::any_of(fs::directory_iterator(folder.parent_path()), holds_answers);
}

class Pairing {
  public:
    explicit Pairing(Files files) : unpaired_(std::move(files)) {
        pair_up(by_extension);
        const std::size_t plain_tests = found.tests.size();
        pair_up(by_words);
        const bool marks_by_words = found.tests.size() > plain_tests || plain_tests == 0;
        for (const auto& [name, path] : unpaired_) {
            const std::optional<Half> half = by_extension(name) ? by_extension(name) : by_words(name);
            // A name with no mark, such as Makefile, is an input only if it has an answer or is a number.
            const bool is_marked = half && (!half->role.is_input || half->role.rank == 0);
            if (!half || !(is_marked || is_number(name.filename().string()))) continue;
            if (!by_extension(name) && !marks_by_words) continue;
            found.files.insert(path);
            if (half->role.is_input) lone_inputs.emplace(name, Test{half->key, Content::of_file(path)});
        }
    }

    FolderTests found;
    std::map<fs::path, Test> lone_inputs;

  private:
    void pair_up(std::optional<Half> (*classify)(const fs::path&)) {
        std::map<std::string, std::array<std::multimap<std::ptrdiff_t, fs::path>, 2>>
            by_key;  // inputs, answers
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
            if (input_rank > 0 && extension_of(answer) != "a" && !is_number(input.filename().string()))
                continue;
            if (inputs.count(input_rank) > 1) {
                throw std::runtime_error(
                    fmt::format("{} and {} could each be the input of {}; rename one", input.string(),
                                std::next(inputs.begin())->second.string(), answer.string()));
            }
            found.tests.push_back({key.empty() ? input.string() : key, Content::of_file(unpaired_.at(input)),
                                   Content::of_file(unpaired_.at(answer))});
            take(input);
            for (const auto& [rank, name] : answers) take(name);
        }
    }

    void take(const fs::path& name) { found.files.insert(unpaired_.extract(name).mapped()); }

    Files unpaired_;
};

// A package's tests mean little without its limits and its validator.
void refuse_package(const fs::path& path) {
    const fs::path real = fs::canonical(path);
    for (fs::path folder = real; folder.has_relative_path(); folder = folder.parent_path()) {
        const bool is_its_data = folder == real || *real.lexically_relative(folder).begin() == "data";
        if (!is_its_data || !fs::exists(folder / "problem.yaml") || !fs::exists(folder / "data")) continue;
        throw std::runtime_error(fmt::format("{} belongs to a problem package; use --problem {}",
                                             path.string(), shell_quote(fs::proximate(folder).string())));
    }
}

}  // namespace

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

FolderTests find_tests(const fs::path& path, Answers answers) {
    if (!fs::exists(path)) throw std::runtime_error(path.string() + " does not exist");
    refuse_package(path);
    const bool is_one_test = !fs::is_directory(path);
    const fs::path folder = fs::canonical(is_one_test ? fs::absolute(path).parent_path() : path);
    const bool looks_beside = has_answers_beside(folder);
    const fs::path top = looks_beside ? folder.parent_path() : folder;
    const auto enters = [&](const fs::path& name) {
        return looks_beside ? is_in_marked_folder(name) : !is_one_test;
    };
    Files files;
    list_files(top, "", {}, enters, files);
    // Beside in/ and out/, a folder such as gen/ holds the makings of tests.
    const bool keeps_inputs_apart = std::ranges::any_of(fs::directory_iterator(top), has_answers_beside);
    if (looks_beside) std::erase_if(files, [](const auto& file) { return !file.first.has_parent_path(); });
    Pairing pairing(std::move(files));
    FolderTests& found = pairing.found;

    const auto is_another = [&](const Test& test) {
        return is_one_test && !fs::equivalent(test.input.file(), path);
    };
    std::erase_if(found.tests, is_another);
    for (const auto& [name, test] : pairing.lone_inputs) {
        if (is_another(test)) continue;
        if (keeps_inputs_apart && !is_one_test && !is_in_marked_folder(name)) {
            found.passed_over.push_back(name);
        } else if (answers == Answers::optional) {
            found.tests.push_back(test);
        } else {
            const fs::path shown = is_one_test || looks_beside ? fs::proximate(top / name) : path / name;
            throw std::runtime_error(fmt::format("{} has no answer: {}", shown.string(), known_names));
        }
    }
    if (found.tests.empty()) {
        const char* lack = is_one_test ? "is not a test's input" : "has no tests";
        throw std::runtime_error(fmt::format("{} {}: {}", path.string(), lack, known_names));
    }
    std::ranges::stable_sort(found.tests, naturally_before, &Test::name);
    return std::move(found);
}

}  // namespace descent::judge
