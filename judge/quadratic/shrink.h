// Cuts a failing input down to the fewest lines that still fail, then to fewer terms and shorter numbers.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "judge/shrink/shrinker.h"

namespace descent::judge {

// `input` is valid and fails. Returns the last candidate that failed, or `input` if none did.
// Every candidate is valid, and no try starts after `budget`. `suspect` is the index of the first wrong
// answer, if any.
std::string shrink(std::string_view input, const StillFails& still_fails, std::chrono::milliseconds budget,
                   std::optional<std::size_t> suspect = std::nullopt);

}  // namespace descent::judge
