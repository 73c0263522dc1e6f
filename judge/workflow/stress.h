#pragma once

#include <cstdint>
#include <optional>

#include "judge/workflow/failure.h"
#include "judge/workflow/remarks.h"

namespace descent::judge {

struct StressRecord {
    Setup setup;
    Verdict verdict = Verdict::accepted;
    std::uint64_t seed = 0;
    std::uint64_t cases = 0;  // that passed
    double seconds = 0;       // before any shrinking
    std::optional<Mismatch> inexact{};
    Remarks remarks{};
    std::optional<Failure> failure{};
    std::uint64_t failing_seed = 0;  // a stress that starts with it fails on its first batch
};

// The problem has random tests. Batch k depends on `seed + k` alone. Runs at least one, and reports the first
// that fails.
StressRecord stress(const Source& submission, const Problem& problem, const Settings& settings,
                    std::chrono::duration<double> duration, std::uint64_t seed);

}  // namespace descent::judge
