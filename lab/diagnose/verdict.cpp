#include "lab/diagnose/verdict.h"

#include "lab/diagnose/fault.h"
#include "lab/diagnose/thresholds.h"

namespace descent::lab {
namespace {

using namespace threshold;

struct Facts {
    const Case& run;
    const Track& track;
    const Surroundings& around;
    const Basin& basin;
    Motion motion;
    bool turning;       // it turns back on itself
    Approach approach;  // to the basin's lowest point

    bool settled() const { return track.stop == Stop::settled; }
    bool surrounds_minimum() const {
        return distance(track.later.region.centre(), basin.point) <= track.later.region.extent();
    }
    bool is_stable() const { return run.rate() < stable_rate(run.course, basin.sharpest).value_or(HUGE_VAL); }
};

// Motion too small to matter, such as Adam's flicker around a minimum.
bool is_tremor(const Case& run) {
    const Track& track = run.track;
    const double extent = track.later.region.extent();
    if (extent <= rounded_position * magnitude(track.end)) return true;
    return extent <= few_tolerances * tolerance_of(run.course.settings) &&
           extent <= tremor_share * distance(track.start, track.end);
}

// The loss has risen through both stretches, and no slower in the second, as it would on the way to a cycle.
bool is_blowing_up(const Case& run) {
    const Track& track = run.track;
    if (track.stop != Stop::none || run.course.optimizer->adaptive) return false;
    const bool has_stretches = stretch_steps(track.steps) >= 2;
    if (has_stretches && !(track.later.highest_loss > track.earlier.highest_loss)) return false;
    const bool above_start = track.loss - track.start_loss > least_change * step_relief(run);
    const bool disturbed = run.course.formula.moves() || noise_share(run) > negligible_noise;
    if (!has_stretches) return above_start && track.loss == track.later.highest_loss && !disturbed;
    const Motion motion = motion_of(track);
    if (is_tremor(run) || motion.speedup <= (disturbed ? disturbed_speedup : 1 + least_change)) return false;
    const bool steady = track.later.lowest_loss >= track.earlier.highest_loss && motion.climb >= steady_climb;
    const bool explosive = motion.spread > explosive_growth && motion.climb > explosive_growth;
    return turns_back(track) ? steady || (explosive && above_start) : steady && above_start;
}

// Either it settled a few steps short, or it has come nearly all the way and the rest is small beside the
// tolerance: 100 short is not there, even after coming a million.
bool has_come_to(const Facts& facts, const Approach& approach, Point point) {
    if (approach.away <= rounded_position * magnitude(point)) return true;
    if (facts.settled() && approach.steps_left <= few_steps && approach.loss_left <= little_left) return true;
    return approach.distance_left <= little_left && approach.loss_left <= some_left &&
           approach.tolerances_left <= many_tolerances;
}

// Where the loss is very flat, such as x^4 near 0, it is spent long before the distance is.
bool has_spent_loss(const Approach& approach, double share) {
    return approach.loss_left <= share && approach.distance_left <= flat_distance_left &&
           approach.tolerances_left <= flat_tolerances;
}

// A run that starts on the minimum has no way to come, so the basin's own width is the yardstick. A parabola
// has none: the same few tolerances may hold all of its loss.
bool began_at_minimum(const Facts& facts) {
    const Basin& basin = facts.basin;
    if (!facts.settled() || facts.approach.tolerances_left > few_tolerances) return false;
    if (facts.track.loss - basin.loss <= basin.margin) return true;
    const Landscape landscape = facts.run.landscape();
    const auto curves_as_minimum = [&](double reach) {
        const Point there = between(basin.point, facts.track.end, reach / facts.approach.away);
        const double curvature = landscape.shape(there).sharpest();
        return std::abs(curvature - basin.sharpest) < curvature_change * basin.sharpest;
    };
    // Among waves, the farther point alone could lie in another trough.
    return basin.is_strict() && curves_as_minimum(facts.approach.away) &&
           curves_as_minimum(facts.approach.away / little_left) &&
           !curves_as_minimum(widest_basin * tolerance_of(facts.run.course.settings));
}

// Whether the loss rises from the minimum to each side of the later stretch's box, with no ridge between.
bool stays_in_basin(const Facts& facts) {
    const Landscape landscape = facts.run.landscape();
    const Region& region = facts.track.later.region;
    for (int side = 0; side < 2 * landscape.variables(); ++side) {
        Point edge = facts.basin.point;
        edge[side / 2] = (side % 2 == 0 ? region.low : region.high)[side / 2];
        double last = facts.basin.loss;
        for (int sample = 1; sample <= ridge_samples; ++sample) {
            const double loss =
                landscape.loss(between(facts.basin.point, edge, 1.0 * sample / ridge_samples));
            if (loss < last - facts.basin.margin) return false;
            last = loss;
        }
    }
    return true;
}

// With no minimum to swing around, it must also get neither lower nor farther.
bool swings_on_the_spot(const Facts& facts) {
    const double fall = facts.track.earlier.highest_loss - facts.track.later.highest_loss;
    return facts.turning && facts.motion.drift < steady_drift &&
           fall <= least_change * step_relief(facts.run) && noise_share(facts.run) < 1 / smooth_jitter;
}

// The most that may be left of a swing after a stretch, if it is to count as dying down.
double dying_contraction(const Facts& facts) {
    if (facts.basin.smooth && !facts.run.course.optimizer->adaptive) return 1 - least_change;
    if (!facts.surrounds_minimum()) return burst_contraction;
    return std::max(std::pow(burst_contraction, stretch_steps(facts.track.steps)), sure_contraction);
}

// A schedule that is still falling shrinks a swing with it, even across a kink.
bool is_annealing(const Case& run) {
    const int stretch_begins = run.track.steps - stretch_steps(run.track.steps);
    return run.rate() < (1 - least_change) * run.course.settings.rate.at(std::max(stretch_begins - 1, 0));
}

// The rows of the table.

bool keeps_swinging(const Facts& facts) {
    const Approach& approach = facts.approach;
    const Course& course = facts.run.course;
    if (facts.track.stop != Stop::none || facts.track.steps < 2 || is_tremor(facts.run)) return false;
    if (!facts.basin.has_minimum()) return swings_on_the_spot(facts);
    const bool hops = facts.track.last_move > distance(facts.track.end, facts.basin.point);
    if (!facts.is_stable()) return facts.turning || hops;
    if (!facts.turning) return false;
    if (is_annealing(facts.run)) return false;
    const bool early = is_too_early(facts.track);
    if (course.formula.moves()) return !early && hops && facts.motion.spread > lasting_spread;
    if (approach.jitter < 1 / negligible_noise) {
        return !early && facts.surrounds_minimum() && facts.motion.spread > lasting_spread;
    }
    // Across a kink the steps never shrink, once the swing reaches down to it.
    if (facts.basin.kinked && !early && (facts.surrounds_minimum() || approach.dip < deep_dip)) return true;
    if (early && facts.basin.smooth && course.optimizer->inertial && !course.optimizer->adaptive)
        return false;
    return approach.contraction >= dying_contraction(facts);
}

bool rests_on_saddle(const Facts& facts) {
    if (!facts.around.saddle) return false;
    if (facts.turning && facts.basin.has_minimum() && !is_tremor(facts.run)) return false;
    const Point saddle = *facts.around.saddle;
    const Approach approach =
        approach_to(facts.run, facts.turning, saddle, facts.run.landscape().loss(saddle), 0);
    const bool never_left =
        facts.settled() && (approach.steps_left <= few_steps || approach.tolerances_left <= few_tolerances) &&
        approach.away <= little_left * distance(saddle, facts.basin.point);
    const bool there =
        never_left || has_come_to(facts, approach, saddle) || has_spent_loss(approach, spent_at_saddle);
    return there && !keeps_swinging(facts);
}

// A moving minimum never lets a run rest, so keeping near it is all that the run can do.
bool keeps_up(const Facts& facts) {
    const Track& track = facts.track;
    if (!facts.run.course.formula.moves() || !facts.basin.has_minimum() || facts.settled()) return false;
    const double lag = std::max(distance(track.end, facts.basin.point), facts.turning ? track.last_move : 0);
    const double way = std::max(distance(track.start, facts.basin.point), track.later.region.extent());
    return lag <= pursuit_lag * way && facts.is_stable();
}

// Nor does noise. The run has done what it can once the noise accounts for all of its wandering.
bool only_jitters(const Facts& facts) {
    const Region& region = facts.track.later.region;
    if (!facts.basin.has_minimum() || !facts.turning || is_too_early(facts.track)) return false;
    const double ringing = facts.run.course.optimizer->inertial ? inertial_ringing : 1;
    return facts.approach.jitter <= (facts.basin.kinked ? kinked_jitter : ringing * smooth_jitter) &&
           facts.approach.pull <= significant_pull &&
           region.reach_from(facts.basin.point) <= wandering_reach * region.extent() && facts.is_stable() &&
           stays_in_basin(facts);
}

bool has_no_minimum(const Facts& facts) { return !facts.basin.has_minimum(); }

bool has_arrived(const Facts& facts) {
    return has_come_to(facts, facts.approach, facts.basin.point) ||
           (facts.settled() && has_spent_loss(facts.approach, spent_at_minimum)) || began_at_minimum(facts);
}

struct Row {
    bool (*holds)(const Facts&);
    Outcome outcome;
};

// The first row that holds decides. If none does, the run is slow.
// clang-format off
constexpr std::array table = {
    Row{rests_on_saddle, Outcome::not_a_minimum},
    Row{keeps_up,        Outcome::converged},
    Row{only_jitters,    Outcome::converged},
    Row{keeps_swinging,  Outcome::oscillating},
    Row{has_no_minimum,  Outcome::unbounded},
    Row{has_arrived,     Outcome::converged},
};
// clang-format on

}  // namespace

std::optional<Outcome> judge_motion(const Case& run) {
    if (run.track.stop == Stop::not_finite) return judge_failure(run);
    if (is_blowing_up(run)) return Outcome::diverged;
    return std::nullopt;
}

Outcome judge_surroundings(const Case& run, const Surroundings& around) {
    const Basin& basin = around.basin;
    const Motion motion = motion_of(run.track);
    const bool turning = motion.swing > turning_swing;
    const Approach approach = approach_to(run, turning, basin.point, basin.loss, basin.margin);
    const Facts facts = {run, run.track, around, basin, motion, turning, approach};
    for (const Row& row : table) {
        if (row.holds(facts)) return row.outcome;
    }
    return Outcome::slow;
}

bool turns_back(const Track& track) { return motion_of(track).swing > turning_swing; }

bool is_too_early(const Track& track) { return track.steps < telling_steps; }

bool is_noisy(const Case& run, const Basin& basin) {
    return approach_to(run, turns_back(run.track), basin.point, basin.loss, basin.margin).jitter <
           1 / negligible_noise;
}

bool may_rest_within(const Case& run, double away) {
    const Track& track = run.track;
    const double tolerance = tolerance_of(run.course.settings);
    if (away <= rounded_position * magnitude(track.end)) return true;
    const double settling = std::max(few_tolerances * tolerance, few_steps * track.last_move);
    if (track.stop == Stop::settled && away <= settling) return true;
    if (run.course.settings.noise > 0 && away <= wandering_reach * track.later.region.extent()) return true;
    return away <= many_tolerances * tolerance && away <= little_left * distance(track.start, track.end);
}

std::optional<double> stable_rate(const Course& course, double curvature) {
    const auto limit = course.optimizer->stability_limit;
    if (!(curvature > 0) || !std::isfinite(curvature)) return std::nullopt;
    // On any parabola, Newton's step multiplies the distance by 1 - rate.
    if (course.optimizer == optimizer<Newton>) return 2;
    if (limit == nullptr) return std::nullopt;
    return limit(course.settings) / curvature;
}

}  // namespace descent::lab
