#include "judge/cli/keep.h"

#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/cli/failure_report.h"
#include "judge/package/test_names.h"
#include "judge/run/build_cache.h"
#include "support/files.h"
#include "support/text.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// How a folder names its numbered tests: like the one with the highest number.
struct Numbering {
    std::string last = "0";
    std::string input = "0.in";
    std::string answer = "0.ans";

    std::string with(std::uint64_t number, const std::string& name) const {
        return replace_all(name, last, fmt::format("{:0{}}", number, last.size()));
    }
};

Numbering numbering_of(const fs::path& folder) {
    constexpr std::size_t most_digits = 18;  // so that it fits in 64 bits
    TestFiles files;
    for (const fs::path& file : fs::directory_iterator(folder)) files[file.filename()] = file.filename();
    FolderTests found = pair_tests(std::move(files));
    for (const auto& [name, test] : found.lone_inputs) found.tests.push_back(test);
    Numbering numbering;
    for (const Test& test : found.tests) {
        const bool is_numbered = is_digits(test.name) && test.name.size() <= most_digits;
        if (!is_numbered || naturally_before(test.name, numbering.last)) continue;
        std::string answer = test.answer.file();
        if (answer.empty()) answer = replace_all(numbering.answer, numbering.last, test.name);
        numbering = {test.name, test.input.file(), answer};
    }
    return numbering;
}

std::string save(const Test& test, bool has_answer, const fs::path& folder) {
    fs::create_directories(folder);
    const Numbering numbering = numbering_of(folder);
    for (std::uint64_t number = std::stoull(numbering.last) + 1;; ++number) {
        const std::string input = folder / numbering.with(number, numbering.input);
        const std::string answer = folder / numbering.with(number, numbering.answer);
        if (fs::exists(input) || fs::exists(answer)) continue;
        test.input.copy_to(input);
        if (!has_answer) {
            return "Saved as " + input +
                   ". There is no reference, so add its answer before you test with that folder.";
        }
        test.answer.copy_to(answer);
        return fmt::format("Saved as {} and {}.", input, answer);
    }
}

fs::path keep_in_cache(const Content& input) {
    const std::string text = input.text();
    const fs::path cache = cache_subfolder("failures");
    fs::path file = cache / fmt::format("{:016x}.in", std::hash<std::string>()(text));
    if (cache.empty()) throw std::system_error(ENOENT, std::generic_category(), "there is no home folder");
    fs::create_directories(cache);
    remove_unused(cache);
    write_file(file, text);
    return file;
}

}  // namespace

// A failure to write must not cost the user the report, which holds the case.
void keep(Failure& failure, const Problem& problem, const std::optional<fs::path>& folder) {
    try {
        if (failure.unchecked_original) {
            const fs::path& file = failure.unchecked_original->file();
            failure.original_file = file.empty() ? keep_in_cache(*failure.unchecked_original) : file;
        }
    } catch (const std::system_error& fault) {
        failure.notes.push_back(
            fmt::format("The original input could not be kept ({}); --json holds it.", fault.what()));
    }
    try {
        if (!folder && failure.shrunk_from && !is_shown_whole(failure.test.input)) {
            failure.notes.push_back("The whole case is in " + keep_in_cache(failure.test.input).string());
        }
        if (folder) failure.notes.push_back(save(failure.test, problem.has_answers, *folder));
    } catch (const std::runtime_error& fault) {
        failure.notes.push_back(fmt::format("The case was NOT saved: {}.", fault.what()));
    }
}

}  // namespace descent::judge
