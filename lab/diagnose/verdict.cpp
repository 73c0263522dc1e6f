#include "lab/diagnose/verdict.h"

#include "lab/optimize/rules.h"

namespace descent::lab {
namespace {

// In a shorter run, one swing of momentum fills a stretch and looks like a lasting one.
constexpr int telling_steps = 40;

// The one unit of length that the user has stated.
double tolerance_of(const Case& run) {
    return run.settings.tolerance > 0 ? run.settings.tolerance : Settings{}.tolerance;
}

bool is_disturbed(const Case& run) { return run.settings.noise > 0 || run.formula.moves(); }

// Motion too small to matter, such as Adam's flicker around a minimum.
bool is_tremor(const Case& run) {
    const Track& track = run.track;
    const double extent = track.later.extent();
    return extent <= 1e-12 * magnitude(track.end) ||
           (extent <= 100 * tolerance_of(run) && extent <= 1e-3 * distance(track.start, track.end));
}

// The loss has risen through both stretches, and no slower in the second, as it would on the way to a cycle.
bool is_blowing_up(const Case& run) {
    const Track& track = run.track;
    const Stretch &earlier = track.earlier, &later = track.later;
    const bool above_start = track.loss > track.start_loss + 1e-9 * std::abs(track.start_loss);
    if (is_adaptive(run.optimizer)) return false;  // adaptive steps are bounded by the rate
    if (track.steps < 4) return above_start && track.loss == later.highest_loss && !is_disturbed(run);
    if (is_tremor(run)) return false;
    const double first_rise = earlier.highest_loss - earlier.lowest_loss;
    const double second_rise = later.highest_loss - earlier.highest_loss;
    const bool speeding_up = later.length > (is_disturbed(run) ? 2 : 1 + 1e-9) * earlier.length;
    const bool steady = later.lowest_loss >= earlier.highest_loss && second_rise >= 0.99 * first_rise;
    const bool explosive = above_start && run.bounces() && later.extent() > 10 * earlier.extent() &&
                           second_rise > 10 * first_rise;
    return speeding_up && second_rise > 0 && (steady || explosive) && (above_start || run.bounces());
}

Outcome judge_fault(const Case& run) {
    const Track& track = run.track;
    if (!std::isfinite(track.start_loss) || run.fault().first != Fault::overflow) return Outcome::undefined;
    const double refused_loss = run.formula.loss(track.refused, track.steps + 1);
    if (is_finite(track.refused) && std::isinf(refused_loss)) {
        return refused_loss < 0 ? Outcome::unbounded : Outcome::diverged;
    }
    if (track.steps == 0 && is_adaptive(run.optimizer)) return Outcome::undefined;
    return track.loss < track.start_loss ? Outcome::unbounded : Outcome::diverged;
}

// How far from `target` the run still gets. One with momentum may be only passing through.
double reach_from(const Case& run, Point target) {
    const Track& track = run.track;
    const double away = distance(track.end, target);
    if (track.stop == Stop::settled || run.optimizer == Optimizer::sgd) return away;
    if (!run.bounces()) return std::max(away, track.last_move);
    return track.later.reach_from(target);
}

// On very flat ground, such as x^4 near 0, the loss is spent long before the distance is.
bool has_spent_loss(const Case& run, Point target, double share) {
    const Track& track = run.track;
    const double away = distance(track.end, target);
    if (away > 0.1 * distance(track.start, target) || away > 1e5 * tolerance_of(run)) return false;
    const Terrain terrain = run.terrain();
    const double height = terrain.height(target);
    return std::abs(terrain.height(track.end) - height) <= share * (terrain.height(track.start) - height);
}

bool is_stable(const Case& run, const Floor& floor) {
    return run.settings.rate < run.stable_rate(floor.sharpest).value_or(HUGE_VAL);
}

// A moving minimum never lets a run rest, so keeping near it is all that the run can do. In a bowl, a
// 400th of the loss at the start is a 20th of the distance.
Outcome judge_pursuit(const Case& run, const Floor& floor) {
    const Track& track = run.track;
    const double now = track.later.highest_loss - floor.height,
                 before = track.earlier.highest_loss - floor.height;
    const bool near = distance(track.end, floor.point) <= distance(track.start, floor.point) / 20;
    if (near && now <= (run.terrain().height(track.start) - floor.height) / 400) return Outcome::converged;
    return run.bounces() && track.steps >= telling_steps && now > 0.9 * before ? Outcome::oscillating
                                                                               : Outcome::slow;
}

// Nor does noise. The run has done what it can once it wanders around the minimum, or the noise drowns the
// slope.
Outcome judge_jitter(const Case& run, const Floor& floor) {
    const Stretch& later = run.track.later;
    const double reach = later.reach_from(floor.point);
    const bool wanders = run.bounces() && later.surrounds(floor.point);
    const bool drowned = magnitude(run.terrain().shape(run.track.end).gradient) <= run.settings.noise;
    if ((wanders || drowned) && reach <= 0.15 * distance(run.track.start, floor.point))
        return Outcome::converged;
    if (run.is_close(floor.point, reach)) return Outcome::converged;
    const bool narrowing = later.extent() < 0.5 * run.track.earlier.extent();
    return wanders && run.track.steps >= telling_steps && !narrowing ? Outcome::oscillating : Outcome::slow;
}

// It goes back and forth, and nothing shows that this will die down.
bool keeps_bouncing(const Case& run, const Floor& floor) {
    const Track& track = run.track;
    if (track.stop != Stop::none || track.steps < 2 || is_tremor(run)) return false;
    const double before = track.earlier.highest_loss, now = track.later.highest_loss;
    if (!floor.is_minimum()) return run.bounces() && now >= before - 1e-9 * std::abs(before);
    if (!is_stable(run, floor)) return run.bounces() || track.last_move > distance(track.end, floor.point);
    // Across a kink the steps never shrink, once the swing reaches down to the floor.
    const bool grounded = track.later.surrounds(floor.point) ||
                          track.later.lowest_loss - floor.height < (now - floor.height) / 2;
    if (floor.kinked && grounded && track.steps >= telling_steps) return run.bounces();
    // Below the stable rate, plain descent and momentum do shrink a swing, however slowly. Adam's bursts
    // shrink only by chance, so there the loss must fall by 2% a step, or tenfold.
    double least_gain = 0.02;
    if (floor.smooth && !is_adaptive(run.optimizer)) {
        if (track.steps < telling_steps && run.optimizer != Optimizer::sgd) return false;
        least_gain = 1e-6;
    } else if (track.later.surrounds(floor.point)) {
        least_gain = std::min(1 - std::pow(0.98, stretch_steps(track.steps, run.formula)), 0.9);
    }
    return run.bounces() && before - now <= least_gain * std::abs(before - run.formula.loss(floor.point));
}

}  // namespace

// AdamW's decay is not the gradient of a penalty.
Terrain Case::terrain() const {
    return {formula, static_cast<double>(track.steps),
            optimizer == Optimizer::adamw ? 0 : weight_decay_of(optimizer, settings)};
}

// On a parabola each rule is a linear recurrence; these are the rates at which a root reaches -1.
std::optional<double> Case::stable_rate(double bend) const {
    if (is_adaptive(optimizer) || !(bend > 0) || !std::isfinite(bend)) return std::nullopt;
    const double momentum = optimizer == Optimizer::sgd ? 0 : settings.momentum;
    return 2 * (1 + momentum) / (optimizer == Optimizer::nesterov ? 1 + 2 * momentum : 1) / bend;
}

bool Case::bounces() const {
    return track.stop == Stop::none && track.later.length > 1.9 * distance(track.later.first, track.end);
}

// Either it settled a few steps short, or it has come 99% of the way and the rest is small beside the
// tolerance or the target: 100 short of the minimum is not close, even after coming a million.
bool Case::is_close(Point target, double away) const {
    const bool next_to_it =
        away <= 20 * track.last_move || away <= std::min(100 * tolerance_of(*this), 1e-5 * magnitude(target));
    if (away <= 1e-12 * magnitude(target) || (track.stop == Stop::settled && next_to_it)) return true;
    return away <= 0.01 * distance(track.start, target) &&
           away <= std::max(1e4 * tolerance_of(*this), 1e-4 * magnitude(target));
}

std::pair<Fault, Point> Case::fault() const {
    const Tape& used = settings.gradient == Gradient::exact ? formula.slope_tape() : formula.loss_tape();
    if (const Fault here = used.fault(track.end, track.steps); here != Fault::none) return {here, track.end};
    if (!is_finite(track.refused) && settings.gradient != Gradient::exact) {
        for (const Point& offset : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
            const Point beside = moved(track.end, offset, settings.h);
            if (const Fault there = used.fault(beside, track.steps); there != Fault::none)
                return {there, beside};
        }
    }
    // With eps 0, an adaptive rule divides a zero gradient by zero.
    if (settings.eps == 0.0 && std::isnan(track.refused[0] + track.refused[1]))
        return {Fault::none, track.end};
    const Fault ahead = formula.loss_tape().fault(track.refused, track.steps + 1);
    return {ahead == Fault::none ? Fault::overflow : ahead, track.refused};
}

Ground examine(const Terrain& terrain, Point point) {
    const Floor floor = find_floor(terrain, point);
    return {floor, find_stall(terrain, point, floor)};
}

std::optional<Outcome> judge_motion(const Case& run) {
    if (run.track.stop == Stop::not_finite) return judge_fault(run);
    if (run.track.stop == Stop::none && is_blowing_up(run)) return Outcome::diverged;
    return std::nullopt;
}

Outcome judge_ground(const Case& run, const Ground& ground) {
    const Floor& floor = ground.floor;
    const bool settled = run.track.stop == Stop::settled;
    if (ground.stall && (!run.bounces() || is_tremor(run) || !floor.is_minimum()) &&
        (run.is_close(*ground.stall, reach_from(run, *ground.stall)) ||
         has_spent_loss(run, *ground.stall, 1e-4))) {
        if (!keeps_bouncing(run, floor)) return Outcome::not_a_minimum;
    }
    if (floor.is_minimum() && !settled && is_disturbed(run) && (is_stable(run, floor) || !run.bounces())) {
        return run.formula.moves() ? judge_pursuit(run, floor) : judge_jitter(run, floor);
    }
    if (keeps_bouncing(run, floor)) return Outcome::oscillating;
    if (!floor.is_minimum()) return Outcome::unbounded;
    const bool arrived = run.is_close(floor.point, reach_from(run, floor.point)) ||
                         (settled && has_spent_loss(run, floor.point, 1e-6));
    return arrived ? Outcome::converged : Outcome::slow;
}

}  // namespace descent::lab
