#pragma once

#include <string>

#include "judge/workflow/failure.h"

namespace descent::judge {

// The compiler's message, or the failing case with expected and got; empty if there is neither.
// It starts with a blank line, and is safe for a terminal.
std::string failure_report(const Setup& setup, const std::optional<Failure>& failure);

}  // namespace descent::judge
