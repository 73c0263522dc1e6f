// What a verdict needs to know of a trajectory: little enough for a map to keep for every run.
#pragma once

#include "lab/optimize/session.h"

namespace descent::lab {

inline void widen(double& low, double& high, double value) {
    low = value < low ? value : low;
    high = value > high ? value : high;
}

// Consecutive points of a path.
struct Stretch {
    Point first = {};
    Point low = {}, high = {};  // the box around them
    double lowest_loss = 0, highest_loss = 0;
    double length = 0;

    static Stretch at(Point point, double loss) { return {point, point, point, loss, loss}; }

    void extend(Point point, double loss, double move) {
        widen(low[0], high[0], point[0]);
        widen(low[1], high[1], point[1]);
        widen(lowest_loss, highest_loss, loss);
        length += move;
    }

    double extent() const { return distance(low, high); }
    double reach_from(Point point) const { return std::max(distance(low, point), distance(high, point)); }
    bool surrounds(Point point) const { return distance(between(low, high, 0.5), point) <= extent(); }
};

// How many steps each of a run's last two stretches has. They are short on a moving surface, where
// following the minimum round a circle is not turning back.
inline int stretch_steps(int steps, const Formula& formula) {
    return std::min({std::max(steps / 4, 2), steps / 2, formula.moves() ? 10 : 2000});
}

struct Track {
    Point start, end;
    double start_loss, loss;
    int steps;
    Stop stop;
    double last_move;
    Point refused = {};                // only if the run stopped as not finite
    Stretch earlier = {}, later = {};  // only if it has not stopped; `later` runs from `earlier` to the end
};

}  // namespace descent::lab
