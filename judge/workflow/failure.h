// A failed run, cut down to the case that shows it.
#pragma once

#include <optional>

#include "judge/quadratic/literal.h"
#include "judge/workflow/referee.h"

namespace descent::judge {

struct Failure {
    TestData test;
    Outcome outcome;                    // of a run on exactly this test, under the full limits
    std::size_t shrunk_from_lines = 0;  // 0 if it was not shrunk
    std::optional<LiteralFailure> literal{};
};

// For one of this problem's tests. The verdict stays the same. Takes a few seconds at most, plus a last run.
Failure shrink_failure(const Referee& referee, Failure failure);

std::size_t count_lines(std::string_view text);

}  // namespace descent::judge
