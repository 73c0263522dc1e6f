#pragma once

#include <string>

#include "judge/problem/test.h"

namespace descent::judge {

// Compares the output with the answer. The original judge may compare text, so the ruling on an output that
// passes only within the tolerance says what differs, and what to do about it.
Ruling rule_on_minima(const Test& test, const Content& output, const Comparison& comparison);

// The line of `input` that holds the case behind a mismatch. Empty unless that line is a case of our problem
// and its minimum is the expected word, so any other problem's input gives none.
std::string failing_case(Reader& input, const Mismatch& mismatch);

}  // namespace descent::judge
