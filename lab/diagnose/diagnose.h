// A run to an outcome.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/diagnose/outcome.h"
#include "lab/optimize/session.h"

namespace descent::lab {

struct Warning {
    std::string name;  // "left-view" or "reversals"
    std::string text;  // a sentence
};

struct Diagnosis {
    Outcome outcome = Outcome::slow;
    std::string evidence;  // a sentence
    std::string advice;    // what to try; empty after success
    std::vector<Warning> warnings;
    std::optional<Point> minimum;       // the one that the run is at, or is heading for
    std::optional<Point> lower_ground;  // for local-minimum
    std::optional<int> period;          // for oscillating, if there is one
    std::optional<double> stable_rate;  // the largest, for diverged and oscillating, if there is one
};

// Judges the run as if it ended now. The cost does not grow with the number of steps.
Diagnosis diagnose(const Session& session, const Run& run);
std::vector<Diagnosis> diagnose(const Session& session);  // one for each run

}  // namespace descent::lab
