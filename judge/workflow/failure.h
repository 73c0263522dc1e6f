// A failed run, cut down to the case that shows it.
#pragma once

#include <optional>
#include <vector>

#include "judge/workflow/referee.h"

namespace descent::judge {

struct Failure {
    Test test;
    Outcome outcome;                    // of a run on exactly this test, under the full limits
    std::size_t shrunk_from_lines = 0;  // 0 if it was not shrunk
    std::optional<Explanation> explanation{};
};

// `failures` are one submission's, each with another verdict. Returns the one that shrinks to the fewest
// lines, or the first among equals. Each takes a few seconds at most, plus a last run. If the problem has no
// reducer, that is the first as it is.
Failure shortest_failure(const Referee& referee, std::vector<Failure> failures);

}  // namespace descent::judge
