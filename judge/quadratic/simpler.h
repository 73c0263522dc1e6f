#pragma once

#include <string>
#include <vector>

#include "judge/quadratic/case.h"

namespace descent::judge {

// Valid lines that are strictly simpler than `original`, the boldest change first.
// Simpler means fewer terms or a shorter or smaller number, so a chain of them always ends.
std::vector<std::string> simpler_lines(const Case& original);

}  // namespace descent::judge
