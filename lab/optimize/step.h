// The descent loop.
#pragma once

#include "lab/optimize/session.h"

namespace descent::lab {

constexpr double view_limit = 10;  // of the left-view warning
constexpr int early_steps = 100;   // of the reversals warning

// What a stretch of steps is taken on and with.
struct Course {
    const Formula& formula;
    const Settings& settings;
    std::uint64_t seed;
};

// The loss, and the gradient as the settings have it worked out, before noise.
Slope slope_at(const Course& course, Point point, int time);

Run launch(const Formula& formula, Optimizer optimizer, Point start);

// Steps until the run stops or has taken `until` steps.
void descend(Run& run, const Course& course, int until);

// Where the next update lands, finite or not.
Point next_point(const Run& run, const Course& course);

}  // namespace descent::lab
