#include "judge/workflow/bench.h"

#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <numeric>

#include "judge/workflow/closed_form.h"
#include "judge/workflow/test.h"
#include "support/terminal.h"

namespace descent::judge {
namespace {

TestData large_test(const Group& group, std::size_t lines) {
    constexpr std::uint64_t first_seed = 1000;  // away from the built-in tests
    Progress progress(fmt::format("Generating {}", group.name));
    TestData test{std::string(group.name), "", ""};
    for (std::size_t done = 0; done < lines; done += lines_per_test) {
        progress.update(static_cast<double>(done) / lines);
        const TestData part = generate(group, std::min(lines_per_test, lines - done), first_seed + done);
        test.input += part.input;
        test.answer += part.answer;
    }
    return test;
}

Spread spread_of(const std::vector<double>& values) {
    const double mean = std::reduce(values.begin(), values.end()) / values.size();
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    return {mean, std::sqrt(squares / (values.size() - 1))};
}

// The limits are meant for a built-in test. A larger input gets time in proportion, and room to be read
// whole.
Limits scaled(Limits limits, const TestData& test, std::size_t lines) {
    limits.cpu *= 1 + lines / lines_per_test;
    limits.memory_bytes += 16 * test.input.size();
    return limits;
}

Timing summarize(std::size_t entrant, const std::vector<Usage>& runs, const std::vector<Usage>& yardstick) {
    std::vector<double> cpu_ms;
    std::vector<double> speed;
    std::int64_t memory_bytes = 0;
    for (std::size_t round = 0; round < runs.size(); ++round) {
        cpu_ms.push_back(in_milliseconds(runs[round].cpu));
        speed.push_back(in_milliseconds(yardstick[round].cpu) / cpu_ms.back());
        memory_bytes = std::max(memory_bytes, runs[round].memory_bytes);
    }
    return {entrant, spread_of(cpu_ms), spread_of(speed), memory_bytes};
}

Race race(const Group& group, const BenchPlan& plan, const std::deque<Referee>& referees,
          std::vector<Entrant>& entrants) {
    Progress progress(fmt::format("Timing {}", group.name));
    const TestData test = large_test(group, plan.lines);
    std::vector<std::vector<Usage>> runs(entrants.size());
    for (std::size_t turn = 0; turn < plan.rounds * entrants.size(); ++turn) {
        const std::size_t index = turn % entrants.size();
        Entrant& entrant = entrants[index];
        if (entrant.verdict != Verdict::accepted) continue;
        const auto show = [&] {
            progress.update(1.0 * turn / plan.rounds / entrants.size(), entrant.setup.submission);
        };
        show();
        Sandbox sandbox = referees[index].new_sandbox();
        const Limits limits = scaled(entrant.setup.limits, test, plan.lines);
        Outcome outcome = referees[index].judge_once(sandbox, test, limits, show);
        runs[index].push_back(outcome.run.usage);
        // The yardstick works in doubles, so on an extreme group only its time counts.
        if (outcome.verdict == Verdict::accepted || (index == 0 && outcome.mismatch)) continue;
        if (index == 0)
            throw std::runtime_error("the built-in closed form failed: " + outcome.run.error_tail);
        entrant.setup.limits = limits;
        entrant.verdict = outcome.verdict;
        entrant.failure = {test, std::move(outcome)};
    }
    Race result{test.name, plan.lines, test.input.size(), {}};
    for (std::size_t index = 0; index < entrants.size(); ++index) {
        if (entrants[index].verdict == Verdict::accepted)
            result.timings.push_back(summarize(index, runs[index], runs[0]));
    }
    return result;
}

}  // namespace

BenchRecord bench(const std::vector<std::string>& submissions, const Settings& settings,
                  const BenchPlan& plan) {
    for (const std::string& name : plan.groups) find_group(name);
    const Sandbox shelf({});  // for its folder, which goes however the judge ends
    Settings plain;
    plain.build.guards = settings.build.guards;
    std::deque<Referee> referees;
    BenchRecord record;
    record.entrants.push_back({referees.emplace_back(write_closed_form(shelf.scratch()), plain).setup()});
    record.entrants[0].setup.submission = "closed form (built in)";
    bool any_passed = false;
    for (const std::string& submission : submissions) {
        TestRecord checked = test_built_in(referees.emplace_back(submission, settings), settings);
        any_passed |= checked.verdict == Verdict::accepted;
        record.entrants.push_back({checked.setup, checked.verdict, std::move(checked.failure)});
    }
    if (!any_passed) return record;
    for (const std::string& name : plan.groups)
        record.races.push_back(race(find_group(name), plan, referees, record.entrants));
    return record;
}

}  // namespace descent::judge
