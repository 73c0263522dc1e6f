// How near `--lr best` comes to a scan of a thousand rates, and how long it takes for all the optimizers.
#include <benchmark/benchmark.h>

#include <ctime>

#include "lab/optimize/catalog.h"
#include "lab/race/best_rate.h"
#include "lab/race/rate_scan.h"
#include "lab/remedy/random_runs.h"

namespace descent::lab {
namespace {

constexpr std::uint64_t seed = 20'270'103;  // not the tests'
constexpr int random_surfaces = 40;

class Tally {
  public:
    void add(Setup setup) {
        setup.methods = each_with(all_optimizers(), setup.methods[0].settings);
        double ms = 0;
        for (std::size_t method = 0; method < setup.methods.size(); ++method) {
            const std::clock_t before = std::clock();
            const BestRate best = best_rate(setup, method);
            ms += 1e3 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
            const std::optional<int> scanned = fewest_steps_of_scan(setup, method);
            if (!scanned) continue;
            const std::optional<int> found = arrival_at(setup, method, best.rate);
            ratios_.push_back(found ? 1.0 * *found / *scanned : HUGE_VAL);
        }
        times_ms_.push_back(ms);
    }

    void report(benchmark::State& state) {
        std::sort(ratios_.begin(), ratios_.end());
        std::sort(times_ms_.begin(), times_ms_.end());
        const auto near = std::upper_bound(ratios_.begin(), ratios_.end(), 1.1) - ratios_.begin();
        state.counters["races"] = ratios_.size();
        state.counters["percent_within_tenth"] = 100.0 * near / ratios_.size();
        state.counters["ratio_median"] = ratios_[ratios_.size() / 2];
        state.counters["ratio_most"] = ratios_.back();
        state.counters["ms_median"] = times_ms_[times_ms_.size() / 2];
        state.counters["ms_most"] = times_ms_.back();
    }

  private:
    std::vector<double> ratios_;    // of steps, for each optimizer with which the scan arrived
    std::vector<double> times_ms_;  // of one core, for all the optimizers on one surface
};

void built_in(benchmark::State& state) {
    Tally tally;
    while (state.KeepRunning()) {
        for (const Surface& surface : surfaces()) tally.add(surface.setup);
    }
    tally.report(state);
}

void random_starts(benchmark::State& state) {
    Random random{seed};
    Tally tally;
    while (state.KeepRunning()) {
        const Setup drawn = random_run(random);
        tally.add({drawn.formula, drawn.starts});
    }
    tally.report(state);
}

BENCHMARK(built_in)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(random_starts)->Iterations(random_surfaces)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace descent::lab
