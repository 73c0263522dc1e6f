#include "judge/quadratic/export/export.h"

#include <fmt/format.h>

#include <vector>

#include "judge/quadratic/answer.h"
#include "judge/quadratic/generate.h"
#include "support/text.h"

namespace descent::judge {
namespace {

// Their checker compares doubles with no slack, so two correct six-place roundings could fail each other.
// Against the true value, each is at most half the tolerance away.
constexpr int secret_places = 12;

// DOMjudge shows no LaTeX, so it gets the same words without their markup.
std::string plain_statement(std::string text, const TestData& sample) {
    for (const auto& [markup, plain] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"\\problemname", ""}, {"\\section*", ""}, {"\\verb", ""}, {"\\cdot", "*"}, {"~", " "}}) {
        text = replace_all(text, markup, plain);
    }
    for (const char markup : {'{', '}', '$', '|'}) std::erase(text, markup);
    return fmt::format("{}\nSample input\n\n{}\nSample output\n\n{}", text, sample.input, sample.answer);
}

}  // namespace

// The sample submissions in a slow language need its start-up time, and its memory on top of the statement's.
// DOMjudge's Java runner, for one, reserves 128 MB, and stops judging Java at all if nothing is left.
std::vector<const Language*> languages_left_out(const Limits& limits) {
    std::vector<const Language*> left_out;
    for (const Language* language : {&language_named("Python"), &language_named("Java")}) {
        const Allowance& extra = language->allowance;
        const bool has_room = limits.memory_bytes >= statement_memory_bytes + extra.extra_memory_bytes;
        if (limits.cpu < extra.extra_time || !has_room) left_out.push_back(language);
    }
    return left_out;
}

PackageFiles problem_package(const Limits& limits) {
    // The slowest compiled submission takes about 15 ms and 4 MB. A judge needs a margin above that.
    if (limits.cpu < std::chrono::milliseconds(50) || limits.memory_bytes < 16 * megabyte) {
        throw std::invalid_argument("the package's own solutions need limits of at least 50ms and 16MB");
    }
    // The statement, the input validator and the submissions.
    PackageFiles package{
#include "embedded_files.inc"
    };
    for (const Language* language : languages_left_out(limits)) {
        std::erase_if(package,
                      [&](const auto& file) { return file.first.ends_with(language->extensions[0]); });
    }
    package["problem.yaml"] = fmt::format(
        "name: Mr.Lin and gradient descent\n"
        "uuid: 1876993a-4cf4-4089-a045-c8648b689493\n"
        "source: FJUT Online Judge 3718\n"
        "validator_flags: float_absolute_tolerance 1e-6\n"
        "limits:\n"
        "  memory: {}\n",
        (limits.memory_bytes + megabyte - 1) / megabyte);
    package["domjudge-problem.ini"] = fmt::format("timelimit = {}\n", limits.cpu.count() / 1e6);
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

}  // namespace descent::judge
