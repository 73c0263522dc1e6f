#include "judge/workflow/failure.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/problem/answer.h"
#include "judge/problem/shrink.h"
#include "support/terminal.h"

namespace descent::judge {
namespace {

using namespace std::chrono_literals;

constexpr auto search_time = 2s;
constexpr std::size_t few_lines = 4;

class Search {
  public:
    Search(const Referee& referee, const Failure& original)
        : referee_(referee),
          original_(original),
          sandbox_(referee.new_sandbox()),
          limits_(referee.setup().limits) {}

    // Each try that hangs costs its limit, and a line or two should take little more than starting up.
    Limits impatient_limits() {
        const Microseconds start_up = judge("y=x^2 (0,0)\n", limits_).outcome.run.usage.cpu;
        Limits limits = limits_;
        limits.cpu = limits.idle = std::min<Microseconds>(limits_.cpu, 2 * start_up + 1ms);
        return limits;
    }

    // Nothing if the last run, under the full limits, does not bear the search out.
    std::optional<Failure> run(const Limits& for_few_lines) {
        const auto still_fails = [&](const std::string& input) {
            const std::size_t lines = count_lines(input);
            progress_.update(fmt::format("trying {} of {} lines", lines, count_lines(original_.test.input)));
            const Outcome outcome = judge(input, lines <= few_lines ? for_few_lines : limits_).outcome;
            return outcome.verdict == original_.outcome.verdict && outcome.run.ending != Ending::late;
        };
        const std::optional<Mismatch>& mismatch = original_.outcome.mismatch;
        const std::string input = shrink(original_.test.input, still_fails, search_time,
                                         mismatch ? std::optional(mismatch->case_index) : std::nullopt);
        if (input == original_.test.input) return original_;
        Failure smaller = judge(input, limits_);
        if (smaller.outcome.verdict != original_.outcome.verdict) return std::nullopt;
        smaller.shrunk_from_lines = count_lines(original_.test.input);
        return smaller;
    }

  private:
    Failure judge(const std::string& input, const Limits& limits) {
        TestData test{original_.test.name, input, answer(input)};
        Outcome outcome = referee_.judge_once(sandbox_, test, limits);
        return {std::move(test), std::move(outcome)};
    }

    const Referee& referee_;
    const Failure& original_;
    Sandbox sandbox_;
    const Limits& limits_;
    Progress progress_{"Shrinking"};
};

}  // namespace

Failure shrink_failure(const Referee& referee, Failure failure) {
    Search search(referee, failure);
    std::optional<Failure> smaller;
    if (failure.outcome.verdict == Verdict::time_limit) smaller = search.run(search.impatient_limits());
    if (!smaller) smaller = search.run(referee.setup().limits);
    if (smaller) failure = std::move(*smaller);
    if (count_lines(failure.test.input) <= few_lines) failure.literal = literal_failure(failure.test.input);
    return failure;
}

std::size_t count_lines(std::string_view text) {
    return std::ranges::count(text, '\n') + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

}  // namespace descent::judge
