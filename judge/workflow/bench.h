#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/workflow/failure.h"

namespace descent::judge {

// Tests that are timed together.
struct Workload {
    std::string name;
    std::function<std::vector<Test>()> make_tests;
    int scale = 1;  // how many times the size that the problem's limits are meant for
};

struct BenchPlan {
    std::vector<Workload> workloads;
    // What the others are measured against: this program or, without one, the first submission that passes.
    std::optional<Source> baseline;
    int rounds = 5;
};

struct Spread {
    double mean = 0;
    double deviation = 0;  // the sample standard deviation
};

struct Timing {
    std::size_t contender;
    Spread cpu_ms;
    Spread speed;  // the baseline's time over this one's, round by round
    std::int64_t memory_bytes;
};

struct WorkloadResult {
    std::string name;
    std::size_t tests;
    std::size_t lines;
    std::size_t bytes;
    std::vector<Timing> timings;  // of those whose every answer was right, the baseline first
};

struct BenchRecord {
    std::vector<Judgement> contenders;
    bool first_is_built_in = false;  // then the first is the plan's baseline, and no submission
    std::vector<WorkloadResult> results;
};

// Those that pass the problem's tests take turns, one at a time, on each workload.
BenchRecord bench(const std::vector<Source>& submissions, const Problem& problem, const Settings& settings,
                  const BenchPlan& plan);

}  // namespace descent::judge
