// A whole map on one thread, from the formula's text to every cell's ending, beside a compiled loop that
// only takes the same steps.
#include <benchmark/benchmark.h>

#include <ctime>

#include "bench/baselines/adam_loop.h"
#include "lab/map/map.h"

namespace descent::lab {
namespace {

constexpr int grid = 512, steps = 200;
constexpr View view = {-2, 2, -1, 3};

template <class Work>
double cpu_seconds(Work work) {
    const std::clock_t before = std::clock();
    work();
    return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}

void adam_map(benchmark::State& state, const char* formula, double (*loop)(double, double, int)) {
    const auto vectors = static_cast<VectorSet>(state.range());
    if (vectors > best_vector_set()) return state.SkipWithError("this processor lacks these instructions");
    const Setup setup = {
        .formula = formula, .methods = {{optimizer<Adam>, {.tolerance = 0}}}, .steps = steps};
    double map_seconds = 0, loop_seconds = 0;
    while (state.KeepRunning()) {
        const double seconds = cpu_seconds([&] {
            Mapper mapper(setup, view, vectors);
            for (int row = 0; row < grid; ++row) benchmark::DoNotOptimize(mapper.row(row, grid, grid));
        });
        state.SetIterationTime(seconds);
        map_seconds += seconds;
        loop_seconds += cpu_seconds([&] {
            for (int cell = 0; cell < grid * grid; ++cell) {
                const std::div_t place = std::div(cell, grid);
                benchmark::DoNotOptimize(loop(view.x0 + (view.x1 - view.x0) * (place.rem + 0.5) / grid,
                                              view.y0 + (view.y1 - view.y0) * (place.quot + 0.5) / grid,
                                              steps));
            }
        });
    }
    const double million_steps = 1e-6 * grid * grid * steps * state.iterations();
    state.counters["map_Msteps_per_s"] = million_steps / map_seconds;
    state.counters["loop_Msteps_per_s"] = million_steps / loop_seconds;
    state.counters["times_loop"] = loop_seconds / map_seconds;
    state.SetLabel(std::array{"portable", "avx2", "avx512"}[state.range()]);
}

void for_each_vector_set(benchmark::internal::Benchmark* race) {
    race->DenseRange(0, 2)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(adam_map, rosenbrock, "(1 - x)^2 + 100(y - x^2)^2", baseline::adam_on_rosenbrock)
    ->Apply(for_each_vector_set);
BENCHMARK_CAPTURE(adam_map, waves, "sin(x)cos(y) + 0.1exp(0.5x) + 0.05y^2", baseline::adam_on_waves)
    ->Apply(for_each_vector_set);

}  // namespace
}  // namespace descent::lab
