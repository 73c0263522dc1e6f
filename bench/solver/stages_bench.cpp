// The solver's stages, each on one block of input that stays in the cache. Times are per case.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

#include "judge/quadratic/generate.h"

#define main solve_stdin
#include "solution/solution.cpp"  // NOLINT(bugprone-suspicious-include)
#undef main

namespace {

// Fills the input buffer with whole lines of the group. Returns how many there are.
int load_block(const char* group) {
    fill_tables();
    std::string text = descent::judge::generate(descent::judge::find_group(group), 6000, 1).input;
    text.resize(text.rfind('\n', block_bytes / 2) + 1);
    start_line(in.bytes + lookahead);
    in.safe = in.end = in.cursor + text.copy(in.cursor, text.size());
    return std::count(text.begin(), text.end(), '\n');
}

void rewind_block() {
    start_line(in.bytes + lookahead);
    out.cursor = out.bytes;
}

// The next line of the block, parsed into `current`.
void parse_line() {
    char* at = in.cursor + 2;
    read_case(at);
    start_line(at + 1);
}

template <class Stage>
void each_line(benchmark::State& state, const char* group, Stage stage) {
    for (const int count = load_block(group); state.KeepRunningBatch(count);) {
        for (rewind_block(); in.cursor < in.safe;) stage();
    }
}

void parse_and_round_exactly() {
    parse_line();
    print_exactly(*current.coefficient[2], *current.coefficient[1], *current.coefficient[0]);
}

BENCHMARK_CAPTURE(each_line, parse, "decimals", parse_line);
BENCHMARK_CAPTURE(each_line, parse_descend_and_print, "decimals", [] { take_until(in.safe); });
BENCHMARK_CAPTURE(each_line, parse_and_round_in_128_bits, "wide", parse_and_round_exactly);
BENCHMARK_CAPTURE(each_line, parse_and_round_in_groups, "huge", parse_and_round_exactly);

// The three methods on the same parsed cases, those with 0.1 <= a <= 1.9, where all of them converge.
using Cases = Descents<64>;

void descend(Cases& cases) { cases.descend(64); }

void closed_form(Cases& cases) {
    for (int i = 0; i < 64; ++i)
        cases.micros[i] = (cases.c[i] - cases.b[i] * cases.b[i] / (4 * cases.a[i])) * 1e6;
}

void literal_algorithm(Cases& cases) {
    for (int i = 0; i < 64; ++i) {
        Real x = cases.x[i];
        for (Real step; std::fabs(step = alpha * (2 * cases.a[i] * x + cases.b[i])) >= epsilon;) x -= step;
        cases.micros[i] = ((cases.a[i] * x + cases.b[i]) * x + cases.c[i]) * 1e6;
    }
}

void minimise(benchmark::State& state, void (*method)(Cases&)) {
    descent::Random random{1};
    Cases fresh{};
    for (int i = 0; i < 64; ++i) {
        fresh.a[i] = 0.1 + 1.8 * random.unit();
        fresh.b[i] = 1000 * random.unit();
        fresh.c[i] = 1000 * random.unit();
        fresh.x[i] = 400 * random.unit() - 200;
    }
    for (Cases cases = fresh; state.KeepRunningBatch(64); benchmark::DoNotOptimize(cases)) {
        std::copy_n(fresh.x, 64, cases.x);
        method(cases);
    }
}

BENCHMARK_CAPTURE(minimise, descent, descend);
BENCHMARK_CAPTURE(minimise, closed_form, closed_form);
BENCHMARK_CAPTURE(minimise, literal_algorithm, literal_algorithm);

#ifdef AVX2
AVX2 void find_batch() { benchmark::DoNotOptimize(find_lines()); }
AVX2 void read_numbers() { read_batch(batch_lines); }
AVX2 void format_answers() {
    for (int i = 0; i < batch_lines / 4; ++i) format_four(i);
}

void each_batch(benchmark::State& state, void (*stage)()) {
    if (!__builtin_cpu_supports("avx2")) return state.SkipWithError("no AVX2 here");
    load_block("decimals");
    rewind_block();
    min_lines = 0;
    solve_in_batches();  // learns the shapes
    rewind_block();
    solve_batch();
    for (rewind_block(); state.KeepRunningBatch(batch_lines); benchmark::ClobberMemory()) stage();
}

BENCHMARK_CAPTURE(each_batch, find_lines, find_batch);
BENCHMARK_CAPTURE(each_batch, read_numbers, read_numbers);
BENCHMARK_CAPTURE(each_batch, format_answers, format_answers);
#endif

}  // namespace
