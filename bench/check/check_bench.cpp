// `descent-judge check` beside a plain fscanf checker, and the work that `stress` does for each case.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "judge/check/check.h"
#include "judge/quadratic/generate.h"
#include "support/files.h"
#include "support/testing.h"
#include "support/text.h"

namespace descent::judge {
namespace {

double children_cpu_seconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
           (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double cpu_seconds(const std::string& checker, const TestFolder& folder) {
    const double before = children_cpu_seconds();
    if (run_shell(checker + " /dev/null out ans", "", folder.path()).status != 0) {
        throw std::runtime_error(checker + " did not accept the output");
    }
    return children_cpu_seconds() - before;
}

// Whole processes, in turn, on an output whose every last digit is off by one.
void every_last_digit_differs(benchmark::State& state, const char* group) {
    constexpr int line_count = 2'000'000;
    const TestFolder folder;
    std::string text = generate(find_group(group), line_count, 1).answer;
    write_file(folder.path() / "ans", text);
    for (std::size_t end = 0; (end = text.find('\n', end + 1)) != std::string::npos;) text[end - 1] ^= 1;
    write_file(folder.path() / "out", text);

    double ours_seconds = 0;
    double baseline_seconds = 0;
    while (state.KeepRunning()) {
        const double seconds = cpu_seconds("descent-judge check", folder);
        state.SetIterationTime(seconds);
        ours_seconds += seconds;
        baseline_seconds += cpu_seconds(shell_quote(FSCANF_CHECK), folder);
    }
    state.counters["ns_per_line"] = ours_seconds * 1e9 / line_count / state.iterations();
    state.counters["times_fscanf"] = baseline_seconds / ours_seconds;
}
BENCHMARK_CAPTURE(every_last_digit_differs, integers, "integers")
    ->UseManualTime()
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(every_last_digit_differs, decimals, "decimals")
    ->UseManualTime()
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(every_last_digit_differs, flat, "flat")
    ->UseManualTime()
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);

void generate_answer_and_check(benchmark::State& state) {
    constexpr int line_count = 1000;
    const Group& group = groups()[state.range()];
    for (std::uint64_t seed = 0; state.KeepRunningBatch(line_count); ++seed) {
        const TestData test = generate(group, line_count, seed);
        benchmark::DoNotOptimize(check(test.answer, test.answer, {Decimal(1, 6)}));
    }
    state.SetLabel(std::string(group.name));
}
BENCHMARK(generate_answer_and_check)->DenseRange(0, groups().size() - 1)->MinTime(0.2);

}  // namespace
}  // namespace descent::judge
