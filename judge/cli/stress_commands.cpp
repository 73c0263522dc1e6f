#include <fmt/format.h>

#include <random>

#include "judge/cli/command.h"
#include "judge/cli/json_report.h"
#include "judge/cli/options.h"
#include "judge/cli/text_report.h"
#include "judge/cli/units.h"
#include "support/files.h"
#include "support/text.h"

namespace descent::judge {
namespace {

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
    struct StressOptions : JudgingOptions {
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
    add_submissions(command, *options, false);
    add_checking_options(command, options->problem);
    add_running_options(command, *options);
    return [options, &command] {
        const std::string& submission = options->submissions[0];
        const Problem problem = choose_problem(options->problem, options->settings);
        const StressRecord record = stress({submission}, problem, options->settings,
                                           std::chrono::duration<double>(options->seconds), options->seed);
        const std::string replay = replay_command(command, submission, record.failing_seed);
        write_stdout(options->json ? json_report(record, replay) : text_report(record, replay));
        return exit_status(record.verdict);
    };
}

}  // namespace

const Command stress_command{"stress", "Send a submission fresh cases until one fails",
                             "descent-judge stress main.cpp --seconds 10", declare_stress};

}  // namespace descent::judge
