// The one decision tree behind both a run's outcome and a map's cell.
#pragma once

#include <optional>

#include "lab/diagnose/floor.h"
#include "lab/diagnose/outcome.h"
#include "lab/diagnose/track.h"

namespace descent::lab {

// A run and what it was run with.
struct Case {
    const Formula& formula;
    Optimizer optimizer;
    const Settings& settings;
    const Track& track;

    Terrain terrain() const;  // at the run's last step

    // The largest rate that settles where the curvature is `bend`. None for the adaptive optimizers, whose
    // steps do not grow with the slope, or where the ground does not curve upwards.
    std::optional<double> stable_rate(double bend) const;

    // Whether the later stretch turns back on itself.
    bool bounces() const;

    // Whether a run that ends `away` from `target` has as good as reached it.
    bool is_close(Point target, double away) const;

    // What stopped a run that stopped as not finite, and at which point.
    std::pair<Fault, Point> fault() const;
};

// What the surface is like where the run ended.
struct Ground {
    Floor floor;
    std::optional<Point> stall = {};
};
Ground examine(const Terrain& terrain, Point point);

// The outcome, if the trajectory alone decides it.
std::optional<Outcome> judge_motion(const Case& run);

// Otherwise. `converged` stands for any minimum.
Outcome judge_ground(const Case& run, const Ground& ground);

// The outcome at a minimum, once the rest of the surface has been searched. Level ground is no valley:
// the run is stuck on it.
inline Outcome judge_minimum(const Floor& floor, bool lower_ground_found) {
    if (lower_ground_found) return floor.level ? Outcome::slow : Outcome::local_minimum;
    return floor.faded ? Outcome::unbounded : Outcome::converged;
}

}  // namespace descent::lab
