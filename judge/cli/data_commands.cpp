// generate, validate and answer: the commands that stream the problem's files.
#include <fmt/format.h>

#include "judge/cli/command.h"
#include "judge/cli/options.h"
#include "judge/cli/read_progress.h"
#include "judge/cli/stress_choice.h"
#include "judge/format/text.h"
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

int reject(const std::string& file, const std::string& reason) {
    fmt::print(stderr, "{}\n", printable((file == "-" ? "" : file + ": ") + reason));
    return 1;
}

std::shared_ptr<std::string> add_file_argument(CLI::App& command) {
    auto file = std::make_shared<std::string>("-");
    command.add_option("FILE", *file, "The input (default: stdin)")->type_name("");
    return file;
}

struct GenerateOptions {
    std::string group = "decimals";
    std::optional<std::uint64_t> count;
    std::uint64_t seed = 1;
    std::optional<std::string> input;
    std::optional<std::size_t> size;
};

void generate_group(const GenerateOptions& options) {
    const std::uint64_t count = options.count.value_or(10);
    const Group& group = find_group(options.group);
    Random random = seeded_random(group, options.seed);
    Progress progress("generating");
    const bool shows_progress = output_is_redirected();
    std::string lines;
    for (std::uint64_t done = 0; done < count; ++done) {
        group.draw(random).append_line(lines);
        if (lines.size() < block_bytes) continue;
        flush(lines);
        if (shows_progress) progress.update(static_cast<double>(done) / count);
    }
    flush(lines);
}

// Each input is the one that `stress` makes from its seed and size.
void generate_inputs(const GenerateOptions& options, const format::Generator& generator) {
    std::string text;
    for (std::uint64_t done = 0; done < options.count.value_or(1); ++done) {
        if (done > 0) text += '\n';
        text += generator.text(options.seed + done, options.size.value_or(10));
        if (text.size() >= block_bytes) flush(text);
    }
    flush(text);
}

Action declare_generate(CLI::App& command) {
    const auto options = std::make_shared<GenerateOptions>();
    CLI::Option* input = add_input_option(command, options->input);
    add_size_option(command, options->size, "About the longest that an array or a repeat may be (default 10)")
        ->needs(input);
    command.add_option("--group", options->group, "One of the groups below (default decimals)")
        ->type_name("NAME")
        ->excludes(input);
    command
        .add_option("--count", options->count,
                    "How many cases (default 10; with --input 1, and a blank line between)")
        ->type_name("N")
        ->check(whole_number());
    command.add_option("--seed", options->seed, "The same seed gives the same bytes anywhere (default 1)")
        ->type_name("S")
        ->check(whole_number());
    command.footer(groups_help());
    return [options] {
        if (options->input) {
            generate_inputs(*options, read_format(*options->input));
        } else {
            generate_group(*options);
        }
        return 0;
    };
}

int validate_format(const std::string& file, const format::Format& format) {
    const std::optional<format::Flaw> flaw = format::validate(format, read_input_file(file));
    if (flaw) return reject(file, fmt::format("line {}: {}", flaw->line, flaw->reason));
    write_stdout("valid\n");
    return 0;
}

std::uint64_t validate_file(const std::string& file) {
    Progress progress("validating");
    Reader input = Reader::open(file);
    input.on_read = [&](std::uint64_t done, std::uint64_t total) { show_progress(progress, done, total); };
    return validate(input);
}

Action declare_validate(CLI::App& command) {
    const auto input = std::make_shared<std::optional<std::string>>();
    add_input_option(command, *input);
    return [input, file = add_file_argument(command)] {
        if (const std::optional<std::string>& notation = *input)
            return validate_format(*file, read_format(*notation).format());
        try {
            const std::uint64_t count = validate_file(*file);
            write_stdout(fmt::format("valid: {} case{}\n", count, count == 1 ? "" : "s"));
            return 0;
        } catch (const InputError& error) {
            return reject(*file, error.what());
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
            return reject(*file, error.what());
        }
        flush(answers);
        return 0;
    };
}

}  // namespace

const Command generate_command{"generate", "Print random cases",
                               "descent-judge generate --group steep --count 5 --seed 7\n"
                               "descent-judge generate --input 'n=1..2e5; tree(n)' --size 1000",
                               declare_generate};
const Command validate_command{"validate", "Hold input to the built-in statement, or to a format",
                               "descent-judge validate testdata/sample.in\n"
                               "descent-judge validate big.in --input 'n=1..2e5; tree(n)'",
                               declare_validate};
const Command answer_command{"answer", "Print the exact answers",
                             "descent-judge generate --count 5 | descent-judge answer", declare_answer};

}  // namespace descent::judge
