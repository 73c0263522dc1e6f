#include "lab/diagnose/measures.h"

namespace descent::lab {
namespace {

// Nothing of nothing is a share of 0.
double share(double part, double whole) { return part == 0 ? 0 : part / whole; }

// A run with a schedule, or whose optimizer has a memory, may be only passing through.
double reach_from(const Case& run, bool turns_back, Point point) {
    const Track& track = run.track;
    const double away = distance(track.end, point);
    const bool steady = run.course.optimizer->moment_count() == 0 && !run.course.settings.rate.is_schedule();
    if (track.stop == Stop::settled || steady) return away;
    return turns_back ? track.later.region.reach_from(point) : std::max(away, track.last_move);
}

// How far from a minimum a stretch has its lowest point. To one side of the minimum, that is no nearer than
// its box, nor than on a round parabola. A stretch that goes all round has no slope to speak of, and gets the
// most.
double distance_of_lowest(const Region& box, Point minimum, double dip) {
    const double reach = box.reach_from(minimum);
    if (box.contains(minimum)) return reach;
    const Point below = difference(box.low, minimum);
    const Point above = difference(minimum, box.high);
    return std::max({below[0], below[1], above[0], above[1], reach * std::sqrt(std::abs(dip))});
}

double slope_at_end(const Case& run) { return magnitude(run.landscape().curvature(run.track.end).gradient); }

}  // namespace

Motion motion_of(const Track& track) {
    if (track.stop != Stop::none) return {};
    const Stretch& earlier = track.earlier;
    const Stretch& later = track.later;
    return {.swing = share(later.length, distance(later.first, track.end)),
            .drift = share(distance(earlier.region.centre(), later.region.centre()), later.region.extent()),
            .speedup = share(later.length, earlier.length),
            .spread = share(later.region.extent(), earlier.region.extent()),
            .climb =
                share(later.highest_loss - earlier.highest_loss, earlier.highest_loss - earlier.lowest_loss)};
}

Approach approach_to(const Case& run, bool turns_back, Point point, double loss, double margin) {
    const Track& track = run.track;
    const double away = reach_from(run, turns_back, point);
    const double start_loss =
        run.course.formula.moves() ? run.landscape().loss(track.start) : track.start_loss;
    const double highest = track.later.highest_loss - loss;
    const double lowest = track.later.lowest_loss - loss;
    Approach approach = {
        .away = away,
        .distance_left = share(away, distance(track.start, point)),
        .steps_left = share(away, track.last_move),
        .tolerances_left = away / tolerance_of(run.course.settings),
        .loss_left = share(std::max(std::abs(track.loss - loss) - margin, 0.0), std::abs(start_loss - loss)),
        .contraction = share(highest, track.earlier.highest_loss - loss),
        .dip = share(lowest, highest),
        .jitter = HUGE_VAL,
        .pull = HUGE_VAL};
    if (const double noise = run.course.settings.noise; noise > 0 && track.stop == Stop::none) {
        const double reach = track.later.region.reach_from(point);
        approach.jitter = share(highest, reach) / noise;
        // A parabola's slope is twice its rise over the distance, and a mean of n has 1/√n of the noise.
        approach.pull = 2 * share(lowest, distance_of_lowest(track.later.region, point, approach.dip)) *
                        std::sqrt(stretch_steps(track.steps)) / noise;
    }
    return approach;
}

double tolerance_of(const Settings& settings) {
    return settings.tolerance > 0 ? settings.tolerance : Settings{}.tolerance;
}

double step_relief(const Case& run) {
    const double relief = slope_at_end(run) * run.track.last_move;
    return std::isfinite(relief) ? relief : 0;
}

double noise_share(const Case& run) {
    const double noise = run.course.settings.noise;
    return noise == 0 ? 0 : noise / slope_at_end(run);
}

}  // namespace descent::lab
