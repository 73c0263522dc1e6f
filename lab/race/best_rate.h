// Each optimizer's own best rate, so that a race is fair.
#pragma once

#include <optional>

#include "lab/optimize/setup.h"

namespace descent::lab {

struct BestRate {
    double rate;
    std::optional<int> steps = {};  // to rest in the deepest minimum reached; none if it only ends lowest
    bool is_lucky = false;          // the rates just beside it take a quarter longer, or fail
};

// For one of the setup's methods, from its first start: the rate that comes to rest at the minimum in the
// fewest steps, or else ends with the lowest loss. The work is bounded, but grows with steps that are really
// needed. Throws InputError for a setup that a Session would refuse.
BestRate best_rate(const Setup& setup, std::size_t method);

}  // namespace descent::lab
