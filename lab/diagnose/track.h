// What a verdict needs to know of a trajectory: little enough for a map to keep for every run.
#pragma once

#include "lab/diagnose/landscape.h"
#include "lab/optimize/run.h"

namespace descent::lab {

// Consecutive points of a path.
struct Stretch {
    Point first = {};
    Region region = {};  // the box around them
    double lowest_loss = 0, highest_loss = 0;
    double length = 0;
};

// How many steps each of a run's last two stretches has: a quarter of them, but at least the two that it
// takes to turn back, and few enough that judging a long run costs no more than a short one.
inline int stretch_steps(int steps) { return std::min({std::max(steps / 4, 2), steps / 2, 2000}); }

// Its losses include the penalty of weight decay.
struct Track {
    Point start, end;
    double start_loss, loss;
    int steps;
    Stop stop;
    double last_move;
    Point refused = {};                // only if the run stopped as not finite
    Stretch earlier = {}, later = {};  // only if it has not stopped; `later` runs from `earlier` to the end
};

inline Landscape landscape_at(const Course& course, int step) {
    const double time = course.formula.moves() ? step : 0;
    return {course.formula, time, course.optimizer->penalty_of(course.settings)};
}

// A run and what it was run with.
struct Case {
    const Course& course;
    const Track& track;

    Landscape landscape() const { return landscape_at(course, track.steps); }

    // That of the last update, or of the one which was refused.
    double rate() const {
        const int step = track.stop == Stop::not_finite ? track.steps : std::max(track.steps - 1, 0);
        return course.settings.rate.at(step);
    }
};

Track track_of(const Run& run, const Course& course);

}  // namespace descent::lab
