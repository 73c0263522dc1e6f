// Cuts a failing input down to the fewest lines that still fail, then to fewer terms and shorter numbers.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/quadratic/case.h"
#include "judge/shrink/shrinker.h"

namespace descent::judge {

// `input` is valid and fails. Returns the last candidate that failed, or `input` if none did.
// Every candidate is valid, and no try starts after `budget`. `suspect` is the index of the first wrong
// answer, if any.
std::string shrink(std::string_view input, const StillFails& still_fails, std::chrono::milliseconds budget,
                   std::optional<std::size_t> suspect = std::nullopt);

// Valid lines that are strictly simpler than `original`, the boldest change first.
// Simpler means fewer terms or a shorter or smaller number, so a chain of them always ends.
std::vector<std::string> simpler_lines(const Case& original);

}  // namespace descent::judge
