// The pass that makes one number small.
#pragma once

#include <cstdint>
#include <functional>

namespace descent::judge {

// `attempt` tries the input with that number in place of `value`, and returns whether it became the best.
// A number that must stay large ends round where it can: 50000 reads better than 46341.
void lower_number(std::int64_t value, const std::function<bool(std::int64_t)>& attempt);

}  // namespace descent::judge
