#include "judge/cli/keep.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text.h"
#include "judge/cli/failure_report.h"
#include "judge/run/build_cache.h"
#include "support/files.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// How a folder names its numbered tests.
struct Numbering {
    std::uint64_t next = 1;
    std::size_t digits = 1;
    std::string answer_extension = ".ans";
};

Numbering numbering_of(const fs::path& folder) {
    constexpr std::size_t most_digits = 18;  // so that it fits in 64 bits
    Numbering numbering;
    for (const fs::path& file : fs::directory_iterator(folder)) {
        const std::string stem = file.stem();
        if (stem.size() > most_digits || !is_digits(stem)) continue;
        numbering.next = std::max<std::uint64_t>(numbering.next, std::stoull(stem) + 1);
        if (stem.starts_with('0')) numbering.digits = std::max(numbering.digits, stem.size());
        if (file.extension() == ".out") numbering.answer_extension = ".out";
    }
    return numbering;
}

// Makes an empty file, unless the name is taken, as it may just have been by another judge.
bool claim(const fs::path& file) {
    const Descriptor made(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!made && errno != EEXIST)
        throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
    return static_cast<bool>(made);
}

std::string save(const Test& test, bool has_answer, const fs::path& folder) {
    fs::create_directories(folder);
    Numbering numbering = numbering_of(folder);
    const auto name = [&](const std::string& extension) {
        return folder / fmt::format("{:0{}}{}", numbering.next, numbering.digits, extension);
    };
    while (!claim(name(".in"))) ++numbering.next;
    write_file(name(".in"), test.input.text());
    if (!has_answer)
        return fmt::format(
            "Saved as {}. There is no reference, so add its answer before you test with that folder.",
            name(".in").string());
    const fs::path answer = name(numbering.answer_extension);
    write_file(answer, test.answer.text());
    return fmt::format("Saved as {} and {}.", name(".in").string(), answer.string());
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
    } catch (const std::system_error& fault) {
        failure.notes.push_back(fmt::format("The case was NOT saved: {}.", fault.what()));
    }
}

}  // namespace descent::judge
