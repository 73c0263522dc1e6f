// `descent-judge check` beside a plain fscanf checker.
#include <benchmark/benchmark.h>

#include "bench/time_process.h"
#include "judge/quadratic/generate.h"
#include "support/files.h"
#include "support/testing.h"

namespace descent::judge {
namespace {

// Whole processes, in turn, on an output whose every last digit is off by one.
void every_last_digit_differs(benchmark::State& state, const char* group) {
    constexpr int line_count = 2'000'000;
    const TestFolder folder;
    const std::string answer = folder.path() / "ans";
    const std::string output = folder.path() / "out";
    std::string text = generate(find_group(group), line_count, 1).answer;
    write_file(answer, text);
    for (std::size_t index = 1; index < text.size(); ++index) {
        if (text[index] == '\n') text[index - 1] ^= 1;
    }
    write_file(output, text);

    double our_seconds = 0;
    double baseline_seconds = 0;
    while (state.KeepRunning()) {
        const double seconds = time_process({JUDGE, "check", "/dev/null", output, answer}).cpu_seconds;
        state.SetIterationTime(seconds);
        our_seconds += seconds;
        baseline_seconds += time_process({FSCANF_CHECK, "/dev/null", output, answer}).cpu_seconds;
    }
    state.counters["ns_per_line"] = our_seconds * 1e9 / line_count / state.iterations();
    state.counters["times_fscanf"] = baseline_seconds / our_seconds;
}

void repeat(benchmark::internal::Benchmark* benchmark) {
    benchmark->UseManualTime()->Iterations(3)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(every_last_digit_differs, integers, "integers")->Apply(repeat);
BENCHMARK_CAPTURE(every_last_digit_differs, decimals, "decimals")->Apply(repeat);
BENCHMARK_CAPTURE(every_last_digit_differs, flat, "flat")->Apply(repeat);

}  // namespace
}  // namespace descent::judge
