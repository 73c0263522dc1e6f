// Holding a run of values to its item's range, and to `distinct` and `sorted`.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "judge/format/walk.h"

namespace descent::judge::format {

// The first value, or edge, that breaks a rule.
struct Violation {
    std::size_t index;
    std::string reason;
};

// As the input writes it.
std::string value_text(const Item& item, Number value);

std::optional<Violation> check_order(const Item& item, std::span<const Number> values);

// The index of the first value that equals an earlier one, or else the number of values.
std::size_t first_repeat(std::span<const Number> values);

// Moves the values as little as it can, and keeps which is the larger of each two, unless it must sort them.
// Throws Misfit if the range has too few values.
void arrange(const Item& item, const Range& range, std::span<Number> values);

Number nearest(const Range& range, Wide value);

}  // namespace descent::judge::format
