// test, stress and bench.
#include <fmt/format.h>

#include <random>

#include "judge/cli/command.h"
#include "judge/cli/json_report.h"
#include "judge/cli/text_report.h"
#include "judge/cli/units.h"
#include "judge/cli/wording.h"
#include "support/files.h"
#include "support/text.h"

namespace descent::judge {
namespace {

struct Options {
    std::vector<std::string> submissions;
    Settings settings;
    bool json = false;
};

// An option whose reader throws std::invalid_argument.
void add_parsed(CLI::App& command, const std::string& name, const std::string& kind, const std::string& help,
                const std::function<void(const std::string&)>& read) {
    const auto read_or_complain = [=](const std::string& text) {
        try {
            read(text);
        } catch (const std::invalid_argument& error) {
            throw CLI::ValidationError(name, error.what());
        }
    };
    command.add_option_function<std::string>(name, read_or_complain, help)->type_name(kind);
}

template <typename Number>
void add_count(CLI::App& command, const std::string& name, Number& count, Number least, Number most,
               const std::string& help) {
    command.add_option(name, count, help)
        ->type_name("N")
        ->check(whole_number())
        ->check(CLI::Range(least, most).description(""));
}

void add_limit_options(CLI::App& command, Settings& settings) {
    Limits& limits = settings.limits;
    add_parsed(command, "--time-limit", "TIME", "CPU time for one test, as in 1s (default 100ms)",
               [&](const std::string& text) { limits.cpu = limits.idle = parse_time(text); });
    add_parsed(command, "--memory-limit", "SIZE", "Memory, stack included (default 128MB)",
               [&](const std::string& text) { limits.memory_bytes = parse_bytes(text); });
    add_parsed(command, "--output-limit", "SIZE", "Output (default 8MB, or twice the answer if that is more)",
               [&](const std::string& text) {
                   limits.output_bytes = parse_bytes(text);
                   settings.output_limit_grows = false;
               });
}

std::string languages_help() {
    std::string help = "Languages, with their flags or their allowance on top of the limits:\n";
    for (const Language& language : languages()) {
        const Allowance& extra = language.allowance;
        help +=
            fmt::format("  {:<8}{:<7}{}\n", language.name, language.extensions[0],
                        extra.time_factor == 1
                            ? std::string(language.flags)
                            : fmt::format("{} times the time, plus {} and {}", extra.time_factor,
                                          time_text(extra.extra_time), size_text(extra.extra_memory_bytes)));
    }
    return help;
}

void add_shared_options(CLI::App& command, Options& options, bool many_submissions) {
    Settings& settings = options.settings;
    BuildOptions& build = settings.build;
    command.add_option("SUBMISSION", options.submissions, "A source file or an executable")
        ->type_name("")
        ->required()
        ->expected(1, many_submissions ? -1 : 1)
        ->allow_extra_args(many_submissions);
    command.add_flag_callback(
        "--extreme", [&] { settings.tier = Tier::extreme; },
        "Add the groups that only an exact solution passes");
    add_limit_options(command, settings);
    add_comparison_options(command, settings.comparison);
    add_count(command, "--jobs", settings.jobs, 1, 256, "Runs at a time (default: one for each core)");
    add_parsed(command, "--flags", "FLAGS", "Compiler flags, in place of the language's",
               [&](const std::string& text) { build.flags = text; });
    command
        .add_option("--allow-read", build.access.readable, "Let the submission read this file or folder too")
        ->type_name("PATH")
        ->allow_extra_args(false)
        ->check(CLI::Validator(CLI::ExistingPath).description(""));
    command.add_flag_callback(
        "--no-confine", [&] { build.guards = {}; }, "Run under the limits alone, for code that you trust");
    command.add_flag("--json", options.json, "Report in JSON");
    command.footer(languages_help());
}

int exit_status(Verdict verdict) { return verdict == Verdict::accepted ? 0 : 1; }

Action declare_test(CLI::App& command) {
    const auto options = std::make_shared<Options>();
    CLI::Option* folder =
        command.add_option("--tests", "Run any problem's tests instead: NAME.in with NAME.ans or NAME.out")
            ->type_name("DIR");
    add_shared_options(command, *options, false);
    folder->excludes("--extreme");
    return [=] {
        const std::string& submission = options->submissions[0];
        const TestRecord record = [&] {
            if (*folder) return test_folder(submission, folder->as<std::string>(), options->settings);
            Referee referee(submission, options->settings);
            return test_built_in(referee, options->settings);
        }();
        write_stdout(options->json ? json_report(record) : text_report(record));
        return exit_status(record.verdict);
    };
}

// The same stress, from the batch that failed.
std::string replay_command(const CLI::App& command, const std::string& submission, std::uint64_t seed) {
    std::string replay =
        fmt::format("descent-judge stress {} --seed {}",
                    shell_quote(submission.starts_with('-') ? "./" + submission : submission), seed);
    for (const CLI::Option* option : command.get_options()) {
        const std::string name = option->get_name();
        if (option->get_positional() || name == "--seed" || name == "--seconds" || name == "--json") continue;
        for (const std::string& value : option->results()) {
            replay += " " + name + (option->get_expected_min() == 0 ? "" : " " + shell_quote(value));
        }
    }
    return replay;
}

Action declare_stress(CLI::App& command) {
    struct StressOptions : Options {
        double seconds = 5;
        std::uint64_t seed = std::random_device()();
    };
    const auto options = std::make_shared<StressOptions>();
    add_parsed(command, "--seconds", "N", "How long to go on if nothing fails (default 5)",
               [&seconds = options->seconds](const std::string& text) {
                   seconds =
                       in_milliseconds(parse_time(
                           text.find_first_not_of("0123456789.") == std::string::npos ? text + "s" : text)) /
                       1000;
               });
    command.add_option("--seed", options->seed, "Where the cases start (default: at random)")
        ->type_name("S")
        ->check(whole_number());
    add_shared_options(command, *options, false);
    return [options, &command] {
        const std::string& submission = options->submissions[0];
        const StressRecord record = stress(submission, options->settings,
                                           std::chrono::duration<double>(options->seconds), options->seed);
        const std::string replay = replay_command(command, submission, record.failing_seed);
        write_stdout(options->json ? json_report(record, replay) : text_report(record, replay));
        return exit_status(record.verdict);
    };
}

Action declare_bench(CLI::App& command) {
    struct BenchOptions : Options, BenchPlan {};
    const auto options = std::make_shared<BenchOptions>();
    command
        .add_option("--group", options->groups,
                    "Time this group; may be repeated (default: integers and decimals)")
        ->type_name("NAME")
        ->allow_extra_args(false);
    add_count<std::size_t>(command, "--lines", options->lines, 1, 10'000'000,
                           "Lines in each input (default 500000)");
    add_count(command, "--runs", options->rounds, 2, 1000, "Timed runs of each submission (default 5)");
    add_shared_options(command, *options, true);
    return [=] {
        const BenchRecord record = bench(options->submissions, options->settings, *options);
        write_stdout(options->json ? json_report(record) : text_report(record));
        return std::ranges::any_of(record.entrants, exit_status, &Entrant::verdict) ? 1 : 0;
    };
}

const bool registered =
    register_command(
        {.position = 10,
         .name = "test",
         .summary = "Judge a submission, and shrink its failure to one short case",
         .example = "descent-judge test main.cpp\ndescent-judge test main.py --tests data --time-limit 2s",
         .declare = declare_test}) &&
    register_command({.position = 20,
                      .name = "stress",
                      .summary = "Send a submission fresh cases until one fails",
                      .example = "descent-judge stress main.cpp --seconds 10",
                      .declare = declare_stress}) &&
    register_command({.position = 30,
                      .name = "bench",
                      .summary = "Time submissions on large inputs beside the built-in closed form",
                      .example = "descent-judge bench main.cpp main.py",
                      .declare = declare_bench});

}  // namespace
}  // namespace descent::judge
