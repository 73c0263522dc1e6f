#include "judge/workflow/export/export.h"

#include <fmt/format.h>

#include <vector>

#include "judge/quadratic/answer.h"
#include "judge/quadratic/generate.h"
#include "support/files.h"
#include "support/text.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// Their checker compares doubles with no slack, so two correct six-place roundings could fail each other.
// Against the true value, each is at most half the tolerance away.
constexpr int secret_places = 12;

// DOMjudge shows no LaTeX, so it gets the same words without their markup.
std::string plain_statement(std::string text, const TestData& sample) {
    for (const auto& [markup, plain] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"\\problemname", ""}, {"\\section*", ""}, {"\\verb", ""}, {"\\cdot", "*"}, {"~", " "}}) {
        for (std::size_t at = 0; (at = text.find(markup, at)) != text.npos;)
            text.replace(at, markup.size(), plain);
    }
    std::erase_if(text,
                  [](char letter) { return std::string_view("{}$|").find(letter) != std::string::npos; });
    return fmt::format("{}\nSample input\n\n{}\nSample output\n\n{}", text, sample.input, sample.answer);
}

// Adds each folder that it makes to `created`.
void make_folder(const fs::path& folder, std::vector<fs::path>& created) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    make_folder(folder.parent_path(), created);
    if (fs::create_directory(folder, error)) created.push_back(folder);
    if (error) throw std::system_error(error, "cannot make the folder " + folder.string());
}

void require_empty(const fs::path& folder) {
    std::error_code error;
    if (fs::is_empty(folder, error)) return;
    if (error) throw std::system_error(error, "cannot read the folder " + shell_quote(folder.string()));
    throw std::invalid_argument(folder.string() + " has files in it; name a new or an empty folder");
}

}  // namespace

Package problem_package(std::chrono::microseconds time_limit, std::int64_t memory_limit_bytes) {
    Package package = embedded_files();
    package["problem.yaml"] = fmt::format(
        "name: Mr.Lin and gradient descent\n"
        "uuid: 1876993a-4cf4-4089-a045-c8648b689493\n"
        "source: FJUT Online Judge 3718\n"
        "validator_flags: float_absolute_tolerance 1e-6\n"
        "limits:\n"
        "  memory: {}\n",
        (memory_limit_bytes + (1 << 20) - 1) >> 20);
    package["domjudge-problem.ini"] = fmt::format("timelimit = {}\n", time_limit.count() / 1e6);
    const std::vector<TestData> tests = built_in_tests();
    const TestData& sample = tests.front();
    package["problem.txt"] = plain_statement(package.at("problem_statement/problem.en.tex"), sample);
    package["data/sample/1.in"] = sample.input;
    package["data/sample/1.ans"] = sample.answer;
    for (std::size_t index = 1; index < tests.size(); ++index) {
        const std::string stem = fmt::format("data/secret/{:02}-{}", index, tests[index].name);
        package[stem + ".in"] = tests[index].input;
        package[stem + ".ans"] = answer(tests[index].input, secret_places);
    }
    return package;
}

void write_package(const Package& package, const fs::path& folder) {
    std::vector<fs::path> created;
    try {
        make_folder(folder, created);
        require_empty(folder);  // only now: "new/.." may be full although it did not exist
        for (const auto& [name, content] : package) {
            const fs::path file = folder / name;
            make_folder(file.parent_path(), created);
            write_file(file, content);
            created.push_back(file);
            if (content.starts_with("#!/bin/sh")) {
                fs::permissions(file, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                                fs::perm_options::add);
            }
        }
    } catch (...) {
        std::error_code ignored;
        for (auto path = created.rbegin(); path != created.rend(); ++path) fs::remove(*path, ignored);
        throw;
    }
}

}  // namespace descent::judge
