#include "judge/workflow/failure.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "judge/quadratic/answer.h"
#include "judge/quadratic/shrink.h"
#include "support/terminal.h"

namespace descent::judge {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_lines_to_explain = 4;

// A try that hangs costs its whole limit, so it gets only twice what the passing tries say it needs.
class Patience {
  public:
    void learn(std::size_t lines, Microseconds cpu) {
        Microseconds& slowest = slowest_by_lines_[lines];
        slowest = std::max(slowest, cpu);
    }

    Limits for_lines(std::size_t lines, Limits limits) const {
        if (slowest_by_lines_.empty()) return limits;
        const std::size_t most_lines = slowest_by_lines_.rbegin()->first;
        const auto& [known_lines, cpu] = *slowest_by_lines_.lower_bound(std::min(lines, most_lines));
        const Microseconds needed = cpu * std::max(lines, known_lines) / known_lines;
        limits.cpu = limits.idle = std::min(limits.cpu, 2 * needed);
        return limits;
    }

  private:
    std::map<std::size_t, Microseconds> slowest_by_lines_;
};

class Search {
  public:
    Search(const Referee& referee, const Failure& original)
        : referee_(referee),
          original_(original),
          sandbox_(referee.new_sandbox()),
          limits_(referee.setup().limits) {}

    // Nothing if the last run, under the full limits, does not bear the search out.
    std::optional<Failure> run(std::chrono::milliseconds budget, bool impatient) {
        if (impatient) judge("y=x^2 (0,0)\n", limits_);  // shows what starting up costs
        const auto still_fails = [&](const std::string& input) {
            const Outcome outcome =
                judge(input, impatient ? patience_.for_lines(count_lines(input), limits_) : limits_).outcome;
            return outcome.verdict == original_.outcome.verdict && outcome.run.ending != Ending::late;
        };
        const std::string input = shrink(original_.test.input, still_fails, budget, suspect());
        if (input == original_.test.input) return original_;
        Failure smaller = judge(input, limits_);
        if (smaller.outcome.verdict != original_.outcome.verdict) return std::nullopt;
        smaller.shrunk_from_lines = count_lines(original_.test.input);
        return smaller;
    }

  private:
    // The first case that has no right answer. After a crash or a hang, buffering may make it too early.
    std::size_t suspect() const {
        const Outcome& outcome = original_.outcome;
        return outcome.mismatch ? outcome.mismatch->case_index : count_lines(outcome.run.output);
    }

    Failure judge(const std::string& input, const Limits& limits) {
        const std::size_t lines = count_lines(input);
        const auto show = [&] {
            progress_.update(fmt::format("trying {} of {} lines", lines, count_lines(original_.test.input)));
        };
        show();
        TestData test{original_.test.name, input, answer(input)};
        Outcome outcome = referee_.judge_once(sandbox_, test, limits, show);
        const Ending ending = outcome.run.ending;
        if (ending == Ending::success || ending == Ending::late)
            patience_.learn(lines, outcome.run.usage.cpu);
        return {std::move(test), std::move(outcome)};
    }

    const Referee& referee_;
    const Failure& original_;
    Sandbox sandbox_;
    const Limits& limits_;
    Patience patience_;
    Progress progress_{"Shrinking:"};
};

}  // namespace

Failure shrink_failure(const Referee& referee, Failure failure) {
    Search search(referee, failure);
    std::optional<Failure> smaller = search.run(3s, failure.outcome.verdict == Verdict::time_limit);
    if (!smaller) smaller = search.run(1s, false);
    if (smaller) failure = std::move(*smaller);
    if (count_lines(failure.test.input) <= most_lines_to_explain)
        failure.literal = literal_failure(failure.test.input);
    return failure;
}

std::size_t count_lines(std::string_view text) {
    return std::ranges::count(text, '\n') + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

}  // namespace descent::judge
