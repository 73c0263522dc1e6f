#include "judge/workflow/failure.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "support/terminal.h"

namespace descent::judge {
namespace {

using namespace std::chrono_literals;

std::size_t lines_of(const Failure& failure) { return count_lines(failure.test.input.text()); }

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
          problem_(referee.problem()),
          limits_(referee.setup().limits),
          original_(original),
          input_(original.test.input.text()),
          lines_(original.shrunk_from_lines > 0 ? original.shrunk_from_lines : count_lines(input_)) {}

    Failure shrunk() {
        std::optional<Failure> smaller = run(3s, original_.outcome.verdict == Verdict::time_limit);
        if (!smaller) smaller = run(1s, false);
        return smaller.value_or(original_);
    }

    // The shortest try that failed with another verdict.
    const std::optional<Failure>& other_failure() const { return other_; }

  private:
    // Nothing if the last run, under the full limits, does not bear the search out.
    std::optional<Failure> run(std::chrono::milliseconds budget, bool impatient) {
        if (impatient && !problem_.trivial_input.empty()) judge(problem_.trivial_input, limits_);
        const auto still_fails = [&](const std::string& input) {
            const Limits limits = impatient ? patience_.for_lines(count_lines(input), limits_) : limits_;
            const Outcome outcome = judge(input, limits).outcome;
            return outcome.verdict == original_.outcome.verdict && outcome.run.ending != Ending::late;
        };
        const std::string input = problem_.reducer(input_, still_fails, budget, suspect());
        if (input == input_) return original_;
        Failure smaller = judge(input, limits_);
        if (smaller.outcome.verdict != original_.outcome.verdict) return std::nullopt;
        return smaller;
    }

    // The first case that has no right answer. After a crash or a hang, buffering may make it too early.
    std::size_t suspect() const {
        const Outcome& outcome = original_.outcome;
        const std::optional<Mismatch>& mismatch = outcome.ruling.mismatch;
        return mismatch ? mismatch->place.case_index : count_lines(outcome.run.output.text());
    }

    Failure judge(const std::string& input, const Limits& limits) {
        const std::size_t lines = count_lines(input);
        const auto show = [&] { progress_.update(fmt::format("trying {} of {} lines", lines, lines_)); };
        show();
        Failure tried{original_.test, {}, lines_};
        tried.test.input = input;
        tried.test.answer = problem_.reference(tried.test);
        tried.outcome = referee_.judge_once(tried.test, limits, show);
        const Run& run = tried.outcome.run;
        if (run.ending == Ending::success || run.ending == Ending::late)
            patience_.learn(lines, run.usage.cpu);
        const Verdict verdict = tried.outcome.verdict;
        const bool is_other = verdict != Verdict::accepted && verdict != original_.outcome.verdict;
        if (is_other && (!other_ || lines < lines_of(*other_))) other_ = tried;
        return tried;
    }

    const Referee& referee_;
    const Problem& problem_;
    const Limits& limits_;
    const Failure& original_;
    std::string input_;
    std::size_t lines_;  // of the test where the failure began
    std::optional<Failure> other_;
    Patience patience_;
    Progress progress_{"Shrinking:"};
};

}  // namespace

Failure shortest_failure(const Referee& referee, std::vector<Failure> failures) {
    const Problem& problem = referee.problem();
    if (!problem.reducer || !problem.reference) return failures[0];
    std::optional<Failure> shortest;
    for (std::size_t index = 0; index < failures.size(); ++index) {
        const Failure original = failures[index];
        Search search(referee, original);
        Failure shrunk = search.shrunk();
        if (!shortest || lines_of(shrunk) < lines_of(*shortest)) shortest = std::move(shrunk);
        if (lines_of(*shortest) <= 1) break;
        // A solution that is too slow on every test may show that it is also wrong only on a short try.
        const std::optional<Failure>& other = search.other_failure();
        const auto is_like_it = [&](const Failure& known) {
            return known.outcome.verdict == other->outcome.verdict;
        };
        if (other && std::ranges::none_of(failures, is_like_it)) failures.push_back(*other);
    }
    if (problem.explain) shortest->explanation = problem.explain(shortest->test, shortest->outcome);
    return *shortest;
}

}  // namespace descent::judge
