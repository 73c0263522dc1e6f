#include <fmt/format.h>

#include "judge/cli/command.h"
#include "judge/cli/options.h"
#include "judge/cli/read_progress.h"
#include "judge/cli/wording.h"
#include "judge/quadratic/ruling.h"
#include "support/files.h"
#include "support/text.h"

namespace descent::judge {
namespace {

// testlib's
enum CheckStatus { accepted = 0, wrong = 1, malformed = 2, checker_fault = 3 };

struct CheckOptions {
    std::string input;
    std::string output;
    std::string answer;
    std::string report;
    ComparisonChoice comparison;
};

std::string describe(const Mismatch& mismatch, const std::string& known_case) {
    using Kind = Mismatch::Kind;
    const std::string place = known_case.empty() ? place_text(mismatch.place)
                                                 : fmt::format("case {}", mismatch.place.case_index + 1);
    std::string report = fmt::format("wrong answer on {}\n", place);
    if (mismatch.kind == Kind::ends_early)
        report = fmt::format("malformed output: it ends before {}\n", place);
    if (mismatch.kind == Kind::goes_on) report = "malformed output: it goes on after the last answer\n";
    const auto add_row = [&](const char* label, const std::string& text) {
        if (!text.empty()) report += fmt::format("  {:<12}{}\n", label, printable(text));
    };
    add_row("case", known_case);
    add_row("expected", mismatch.expected_window.empty() ? "(nothing)" : mismatch.expected_window);
    add_row("got", mismatch.got_window.empty() ? "(nothing)" : mismatch.got_window);
    add_row("difference", mismatch.difference);
    if (is_utf16(mismatch.got)) add_row("cause", "the output is UTF-16; save it as UTF-8");
    return report;
}

std::optional<Mismatch> check_files(const CheckOptions& options) {
    Progress progress("checking");
    Reader output = Reader::open(options.output);
    Reader answer = Reader::open(options.answer);
    answer.on_read = [&](std::uint64_t done, std::uint64_t total) { show_progress(progress, done, total); };
    return check(output, answer, options.comparison.comparison(CompareMode::absolute));
}

int run_check(const CheckOptions& options) {
    if (options.output == "-" && options.answer == "-") {
        throw std::invalid_argument("OUTPUT and ANSWER cannot both be stdin");
    }
    for (const std::string& file : {options.input, options.output, options.answer}) {
        std::error_code absent;
        if (std::filesystem::is_regular_file(file, absent) &&
            std::filesystem::equivalent(file, options.report, absent)) {
            throw std::invalid_argument("the report would replace " + file + "; give it another name");
        }
    }
    Reader input = Reader::open(options.input);
    const std::optional<Mismatch> mismatch = check_files(options);
    const std::string report = mismatch ? describe(*mismatch, failing_case(input, *mismatch)) : "accepted\n";
    if (!options.report.empty()) write_file(options.report, report);
    write_stdout(report);
    if (!mismatch) return accepted;
    return mismatch->kind == Mismatch::Kind::different ? wrong : malformed;
}

Action declare_check(CLI::App& command) {
    const auto options = std::make_shared<CheckOptions>();
    const auto add_file = [&](const char* name, std::string& file, const char* help) {
        return command.add_option(name, file, help)->type_name("");
    };
    add_file("INPUT", options->input, "The test, read only to show a failing case")->required();
    add_file("OUTPUT", options->output, "What the submission printed; - is stdin")->required();
    add_file("ANSWER", options->answer, "What it should have printed")->required();
    add_file("REPORT", options->report, "A file that gets the report too");
    add_comparison_options(command, options->comparison);
    command.footer(
        "The default comparison is absolute.\n"
        "Exit status, as in testlib: 0 accepted, 1 wrong, 2 malformed output, 3 our own failure.\n");
    return [options] { return run_check(*options); };
}

}  // namespace

const Command check_command{
    "check", "Compare an output with the answer",
    "descent-solve < testdata/sample.in | descent-judge check testdata/sample.in - testdata/sample.ans",
    declare_check, checker_fault};

}  // namespace descent::judge
