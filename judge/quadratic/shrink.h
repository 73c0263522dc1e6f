// Cuts a failing input down to the fewest lines that still fail, then to fewer terms and shorter numbers.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace descent::judge {

// Runs the submission on a candidate, which is always valid input.
using StillFails = std::function<bool(const std::string& input)>;

// `input` is valid and fails. Returns the last candidate that failed, or `input` if none did.
// No try starts after `budget`. The smallest candidates go first, because a try that hangs costs a whole
// time limit and one that passes costs little. `suspect` is the index of the first wrong answer, if any.
std::string shrink(std::string_view input, const StillFails& still_fails, std::chrono::milliseconds budget,
                   std::optional<std::size_t> suspect = std::nullopt);

}  // namespace descent::judge
