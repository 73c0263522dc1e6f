// generate, validate and answer: the commands that stream the problem's files.
#include <fmt/format.h>

#include "judge/cli/command.h"
#include "judge/cli/options.h"
#include "judge/cli/read_progress.h"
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

}  // namespace

const Command generate_command{"generate", "Print random cases",
                               "descent-judge generate --group steep --count 5 --seed 7", declare_generate};
const Command validate_command{"validate", "Hold input to the statement strictly",
                               "descent-judge validate testdata/sample.in", declare_validate};
const Command answer_command{"answer", "Print the exact answers",
                             "descent-judge generate --count 5 | descent-judge answer", declare_answer};

}  // namespace descent::judge
