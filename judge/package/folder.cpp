#include "judge/package/folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "judge/package/test_names.h"
#include "support/text.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view known_names =
    "a test is NAME.in with NAME.ans or NAME.out, 01 with 01.a, input1.txt with output1.txt, or in/NAME with "
    "out/NAME";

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
            const bool is_plain = by_extension(name).has_value();
            const std::optional<Half> half = is_plain ? by_extension(name) : by_words(name);
            if (!half || (!is_plain && !marks_by_words)) continue;
            // A name with no mark, such as Makefile, is an input only if it has an answer or is a number.
            const bool is_marked = !half->role.is_input || half->role.rank == 0;
            if (!is_marked && !is_number(name.stem().string())) continue;
            found.files.insert(path);
            if (half->role.is_input && (is_marked || !name.has_extension())) {
                lone_inputs.emplace(name, Test{half->key, Content::of_file(path)});
            } else if (name.filename() != "a.out" && name.extension() != ".a") {  // which compilers leave
                found.passed_over.push_back(name);
            }
        }
    }

    FolderTests found;
    std::map<fs::path, Test> lone_inputs;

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
                input_rank > 0 && !input.has_extension() && !is_number(input.stem().string());
            if (may_be_program && answer.extension() != ".a") continue;
            if (inputs.count(input_rank) > 1) {
                throw std::runtime_error(
                    fmt::format("{} and {} could each be the input of {}; rename one", input.string(),
                                std::next(inputs.begin())->second.string(), answer.string()));
            }
            const bool is_free = !key.empty() && names_.insert(key).second;
            found.tests.push_back({is_free ? key : input.string(), Content::of_file(unpaired_.at(input)),
                                   Content::of_file(unpaired_.at(answer))});
            take(input);
            for (const auto& [rank, name] : answers) take(name);
        }
    }

    void take(const fs::path& name) { found.files.insert(unpaired_.extract(name).mapped()); }

    Files unpaired_;
    std::set<std::string> names_;
};

bool has_own_tests(const fs::path& folder) {
    Files files;
    list_files(
        folder, "", {}, [](const fs::path&) { return true; }, files);
    return !Pairing(std::move(files)).found.tests.empty();
}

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

FolderTests find_tests(const fs::path& path, Answers answers) {
    if (!fs::exists(path)) throw std::runtime_error(path.string() + " does not exist");
    refuse_package(path);
    const bool is_one_test = !fs::is_directory(path);
    const fs::path folder = fs::canonical(is_one_test ? fs::absolute(path).parent_path() : path);
    const bool looks_beside = has_answers_beside(folder) && !has_own_tests(folder);
    const fs::path top = looks_beside ? folder.parent_path() : folder;
    const auto enters = [&](const fs::path& name) {
        if (!looks_beside) return !is_one_test;
        const std::optional<Role> role = role_of_word(name.begin()->string());
        return *name.begin() == folder.filename() || (role && !role->is_input);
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
    if (is_one_test) found.passed_over.clear();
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

std::string unused_files_note(const std::vector<std::string>& names) {
    const std::string others =
        names.size() > 1 ? fmt::format(", nor are {} more such files", names.size() - 1) : "";
    return fmt::format("{} is not part of any test that was run{}.", names[0], others);
}

}  // namespace descent::judge
