#pragma once

#include "judge/problem/problem.h"

namespace descent::judge {

// Rules by comparing the output with the answer, and says nothing more.
Ruling compare(const Content& output, const Content& answer, const Comparison& comparison);

// The same for a comparison that the user chose, or may not know that they chose. It remarks on the option
// that would accept a rejected output, and on an accepted one whose lines are broken differently.
Checker advising_checker(const Comparison& comparison);

}  // namespace descent::judge
