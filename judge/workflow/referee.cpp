#include "judge/workflow/referee.h"

#include <algorithm>

namespace descent::judge {
namespace {

Verdict verdict_of(Ending ending) {
    switch (ending) {
        case Ending::success:
            return Verdict::accepted;
        case Ending::late:
        case Ending::cpu_limit:
        case Ending::idle_limit:
        case Ending::wall_limit:
            return Verdict::time_limit;
        case Ending::memory_limit:
        case Ending::memory_refused:
            return Verdict::memory_limit;
        case Ending::output_limit:
        case Ending::file_limit:
            return Verdict::output_limit;
        case Ending::exit_code:
        case Ending::signal:
        case Ending::process_limit:
            break;
    }
    return Verdict::run_time_error;
}

}  // namespace

Referee::Referee(const std::filesystem::path& submission, const Settings& settings)
    : Referee(submission, settings, build(submission, settings.build)) {}

Referee::Referee(const std::filesystem::path& submission, const Settings& settings, Build built)
    : program_(std::move(built.program)),
      setup_{submission,
             program_.language->name,
             program_.language->allowance.added_to(settings.limits),
             program_.language->allowance.time_factor > 1,
             settings.build.guards,
             built.cached,
             std::move(built.compile_error)},
      comparison_(settings.comparison),
      output_limit_grows_(settings.output_limit_grows) {}

Outcome Referee::judge_once(Sandbox& sandbox, const TestData& test, Limits limits, const Tick& tick) const {
    if (output_limit_grows_)
        limits.output_bytes = std::max<std::int64_t>(limits.output_bytes, 2 * test.answer.size());
    Outcome outcome;
    outcome.run = program_.run(sandbox, test.input, limits, tick);
    outcome.verdict = verdict_of(outcome.run.ending);
    const std::string& output = outcome.run.output;
    if (outcome.verdict != Verdict::accepted || output == test.answer) return outcome;
    outcome.mismatch = check(output, test.answer, comparison_);
    if (outcome.mismatch) {
        outcome.verdict = Verdict::wrong_answer;
    } else {
        outcome.inexact = check(output, test.answer, {Compare::exact});
    }
    return outcome;
}

Outcome Referee::judge(Sandbox& sandbox, const TestData& test, bool has_neighbours, const Tick& tick) {
    std::unique_lock turn(turnstile_);
    std::shared_lock with_others(machine_);
    turn.unlock();
    Outcome outcome = judge_once(sandbox, test, setup_.limits, tick);
    with_others.unlock();
    const bool near_miss = outcome.run.ending == Ending::late;
    if (outcome.verdict != Verdict::time_limit || !(near_miss || has_neighbours)) return outcome;
    turn.lock();
    // Once it has timed out alone, the verdict stands, and sitting through every hang twice would not change
    // it.
    if (!near_miss && known_to_time_out_) return outcome;
    const std::unique_lock alone(machine_);
    outcome = judge_once(sandbox, test, setup_.limits, tick);
    if (outcome.verdict == Verdict::time_limit) known_to_time_out_ = true;
    return outcome;
}

}  // namespace descent::judge
