// generate, validate, answer and check: the commands that stream the problem's files.
#include <fmt/format.h>

#include "judge/cli/command.h"
#include "judge/quadratic/answer.h"
#include "judge/quadratic/generate.h"
#include "judge/quadratic/validate.h"
#include "support/files.h"
#include "support/terminal.h"
#include "support/text.h"

namespace descent::judge {
namespace {

constexpr std::size_t block_bytes = 1 << 16;

// Output on the terminal shows progress by itself, and a bar would be drawn into it.
bool output_is_redirected() { return isatty(STDOUT_FILENO) == 0; }

void flush(std::string& text) {
    write_stdout(text);
    text.clear();
}

void show_progress(Progress& progress, std::uint64_t done_bytes, std::uint64_t total_bytes) {
    const std::string detail = fmt::format("{} MB", done_bytes >> 20);
    if (total_bytes == 0) return progress.update(detail);
    progress.update(static_cast<double>(done_bytes) / total_bytes, detail);
}

int reject(const std::string& file, const InputError& error) {
    fmt::print(stderr, "{}\n", printable((file == "-" ? "" : file + ": ") + error.what()));
    return 1;
}

std::shared_ptr<std::string> add_file_argument(CLI::App& command) {
    auto file = std::make_shared<std::string>("-");
    command.add_option("FILE", *file, "The input (default: stdin)")->type_name("");
    return file;
}

Action declare_generate(CLI::App& command) {
    struct Options {
        std::string group = "decimals";
        std::uint64_t count = 10;
        std::uint64_t seed = 1;
    };
    const auto options = std::make_shared<Options>();
    command.add_option("--group", options->group, "One of the groups below (default decimals)")
        ->type_name("NAME");
    command.add_option("--count", options->count, "How many cases (default 10)")
        ->type_name("N")
        ->check(whole_number());
    command.add_option("--seed", options->seed, "The same seed gives the same bytes anywhere (default 1)")
        ->type_name("S")
        ->check(whole_number());
    command.footer(groups_help());
    return [options] {
        const Group& group = find_group(options->group);
        Random random = seeded_random(group, options->seed);
        Progress progress("generating");
        const bool shows_progress = output_is_redirected();
        std::string lines;
        for (std::uint64_t done = 0; done < options->count; ++done) {
            group.draw(random).append_line(lines);
            if (lines.size() < block_bytes) continue;
            flush(lines);
            if (shows_progress) progress.update(static_cast<double>(done) / options->count);
        }
        flush(lines);
        return 0;
    };
}

std::uint64_t validate_file(const std::string& file) {
    Progress progress("validating");
    Reader input = Reader::open(file);
    input.on_read = [&](std::uint64_t done, std::uint64_t total) { show_progress(progress, done, total); };
    return validate(input);
}

Action declare_validate(CLI::App& command) {
    return [file = add_file_argument(command)] {
        try {
            const std::uint64_t count = validate_file(*file);
            write_stdout(fmt::format("valid: {} case{}\n", count, count == 1 ? "" : "s"));
            return 0;
        } catch (const InputError& error) {
            return reject(*file, error);
        }
    };
}

Action declare_answer(CLI::App& command) {
    return [file = add_file_argument(command)] {
        std::string answers;
        try {
            Progress progress("answering");
            Reader input = Reader::open(*file);
            input.on_read = [&](std::uint64_t done, std::uint64_t total) {
                flush(answers);  // before waiting for more, so that a typed line is answered at once
                if (output_is_redirected()) show_progress(progress, done, total);
            };
            read_cases(input, [&](const Case& read) {
                read.append_answer(answers);
                if (answers.size() >= block_bytes) flush(answers);
            });
        } catch (const InputError& error) {
            flush(answers);
            return reject(*file, error);
        }
        flush(answers);
        return 0;
    };
}

// testlib's
enum CheckStatus { accepted = 0, wrong = 1, malformed = 2, checker_fault = 3 };

struct CheckOptions {
    std::string input, output, answer;
    Comparison comparison;
};

std::string describe(const Mismatch& mismatch, const std::string& failing_case) {
    using Kind = Mismatch::Kind;
    const char* what = mismatch.kind == Kind::different    ? "wrong answer on"
                       : mismatch.kind == Kind::ends_early ? "malformed output: it ends before"
                                                           : "malformed output: it goes on to";
    std::string report = fmt::format("{} case {}\n", what, mismatch.case_index + 1);
    const auto add_row = [&](const char* label, const std::string& text) {
        if (!text.empty()) report += fmt::format("  {:<12}{}\n", label, printable(text));
    };
    add_row("case", failing_case);
    add_row("expected", mismatch.expected.empty() ? "(nothing)" : mismatch.expected);
    add_row("got", mismatch.got.empty() ? "(nothing)" : mismatch.got);
    add_row("difference", mismatch.difference);
    if (is_utf16(mismatch.got)) add_row("cause", "the output is UTF-16; save it as UTF-8");
    return report;
}

std::optional<Mismatch> check_files(const CheckOptions& options) {
    Progress progress("checking");
    Reader output = Reader::open(options.output);
    Reader answer = Reader::open(options.answer);
    answer.on_read = [&](std::uint64_t done, std::uint64_t total) { show_progress(progress, done, total); };
    return check(output, answer, options.comparison);
}

Action declare_check(CLI::App& command) {
    const auto options = std::make_shared<CheckOptions>();
    command.add_option("INPUT", options->input, "The test, read only to show a failing case")
        ->type_name("")
        ->required();
    command.add_option("OUTPUT", options->output, "What the submission printed; - is stdin")
        ->type_name("")
        ->required();
    command.add_option("ANSWER", options->answer, "What it should have printed")->type_name("")->required();
    add_comparison_options(command, options->comparison);
    command.footer(
        "Exit status, as in testlib: 0 accepted, 1 wrong, 2 malformed output, 3 our own failure.\n");
    return [options]() -> int {
        if (options->output == "-" && options->answer == "-")
            throw std::invalid_argument("OUTPUT and ANSWER cannot both be stdin");
        Reader input = Reader::open(options->input);
        const std::optional<Mismatch> mismatch = check_files(*options);
        write_stdout(mismatch ? describe(*mismatch, case_line(input, mismatch->case_index)) : "accepted\n");
        if (!mismatch) return accepted;
        return mismatch->kind == Mismatch::Kind::different ? wrong : malformed;
    };
}

const bool registered =
    register_command({50, "generate", "Print random cases",
                      "descent-judge generate --group steep --count 5 --seed 7", declare_generate}) &&
    register_command({60, "validate", "Hold input to the statement strictly",
                      "descent-judge validate testdata/sample.in", declare_validate}) &&
    register_command({70, "answer", "Print the exact answers",
                      "descent-judge generate --count 5 | descent-judge answer", declare_answer}) &&
    register_command(
        {80, "check", "Compare an output with the answer",
         "descent-solve < testdata/sample.in | descent-judge check testdata/sample.in - testdata/sample.ans",
         declare_check, checker_fault});

}  // namespace
}  // namespace descent::judge
