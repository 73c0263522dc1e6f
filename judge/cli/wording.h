// The words that the text and the JSON reports share. None of it is escaped yet.
#pragma once

#include <string>
#include <vector>

#include "judge/workflow/failure.h"

namespace descent::judge {

std::string_view short_name(Verdict verdict);  // "TLE"
std::string_view long_name(Verdict verdict);   // "time limit exceeded"

std::string time_text(Microseconds time);   // "100 ms", "2.2 s"
std::string size_text(std::int64_t bytes);  // "128 MB"

// Why a run failed, in one line.
std::string reason(const Outcome& outcome, const Limits& limits);

// What the guards in force leave open; empty if they are all there.
std::string confinement_gap(Guards guards);

}  // namespace descent::judge
