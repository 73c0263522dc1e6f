// The kinds of case that the generator draws.
#pragma once

#include <span>
#include <string_view>

#include "judge/quadratic/case.h"
#include "support/random.h"

namespace descent::judge {

enum class Tier {
    contest,  // coefficients between 0.001 and 1000, where an honest solution in doubles passes
    extreme,  // where only an exact one is sure of every digit
};

struct Group {
    std::string_view name;
    Tier tier;
    std::string_view description;
    Case (*draw)(Random&);
};

// The contest groups come first.
std::span<const Group> groups();

// Throws std::invalid_argument, which lists the names.
const Group& find_group(std::string_view name);

}  // namespace descent::judge
