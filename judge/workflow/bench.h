#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/workflow/failure.h"

namespace descent::judge {

struct BenchPlan {
    std::vector<std::string> groups{"integers", "decimals"};
    std::size_t lines = 500'000;
    int rounds = 5;
};

struct Spread {
    double mean = 0;
    double deviation = 0;  // the sample standard deviation
};

struct Timing {
    std::size_t entrant;
    Spread cpu_ms;
    Spread speed;  // the closed form's time over this one's, round by round
    std::int64_t memory_bytes;
};

struct Race {
    std::string group;
    std::size_t lines;
    std::size_t bytes;
    std::vector<Timing> timings;  // of those whose every answer was right
};

struct Entrant {
    Setup setup;
    Verdict verdict = Verdict::accepted;
    std::optional<Failure> failure{};
};

struct BenchRecord {
    std::vector<Entrant> entrants;  // the built-in closed form first
    std::vector<Race> races;
};

// Those that pass the built-in tests take turns, one at a time, on a large input from each group.
BenchRecord bench(const std::vector<std::string>& submissions, const Settings& settings,
                  const BenchPlan& plan);

}  // namespace descent::judge
