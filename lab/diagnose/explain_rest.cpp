// Runs that came to rest, or are on their way.
#include <fmt/format.h>

#include "lab/diagnose/explain.h"
#include "lab/optimize/rules.h"

namespace descent::lab {
namespace {

std::string rough(double value) { return number_text(value, 2); }

std::string how_it_ended(const Track& track) {
    return fmt::format("{} {}", track.stop == Stop::settled ? "Settled after" : "After",
                       steps_text(track.steps));
}

std::string arrival(const Findings& found, Point target) {
    const Case& judged = found.judged;
    const double away = distance(judged.track.end, target);

    if (judged.settings.noise > 0 && judged.bounces()) {
        return fmt::format("Noise keeps it jittering within {} of",
                           rough(judged.track.later.reach_from(target)));
    }
    return fmt::format("{}{} {}", how_it_ended(judged.track),
                       judged.track.stop == Stop::settled ? "," : " it is",
                       away == 0 ? "on" : rough(away) + " from");
}

std::string floor_text(const Findings& found) {
    const Floor& floor = found.ground.floor;
    const char* kind = found.judged.formula.moves() ? "the moving minimum" : "the minimum";
    if (floor.level || floor.edge) kind = floor.level ? "level ground" : "the domain's edge";
    return fmt::format("{} at {}", kind, found.place(floor.point));
}

std::string lower_ground_text(const Findings& found, const LowerGround& lower) {
    const std::string place = found.place(lower.point);
    if (lower.height == -HUGE_VAL) {
        return lower.floor.bottom == Bottom::pole ? "the loss falls without limit at " + place
                                                  : "the loss falls without limit far from here";
    }
    if (lower.floor.is_minimum()) {
        const Floor& floor = found.ground.floor;
        const std::string loss = number_text(lower.floor.plain_height());
        const bool looks_equal = loss == number_text(floor.plain_height());
        return fmt::format("a deeper one is at {} ({})", place,
                           looks_equal ? "lower by " + rough(floor.height - lower.height) : "loss " + loss);
    }
    return fmt::format("the loss is lower at {} ({}) and keeps falling from there", place,
                       number_text(lower.height));
}

// Why a run is short of a minimum that nothing else keeps it from.
std::string pace_advice(const Findings& found) {
    const Case& judged = found.judged;
    const Floor& floor = found.ground.floor;
    const Track& track = judged.track;
    const double away = distance(track.end, floor.point), rate = judged.settings.rate;
    const char* const longer = track.stop == Stop::settled ? "a smaller tolerance" : "more steps";
    if (judged.optimizer == Optimizer::adagrad) {
        return fmt::format("Adagrad's steps only ever shrink: raise the rate, or try {}.", longer);
    }
    if (is_adaptive(judged.optimizer)) {
        const bool paced = track.last_move > 0.3 * rate && away > 10 * rate;
        return paced ? fmt::format("Each step moves about as far as the rate: raise it, or try {}.", longer)
                     : fmt::format("Try {}, or a larger rate.", longer);
    }
    if (away < 20 * track.last_move) return fmt::format("It is well on its way: try {}.", longer);
    const Terrain terrain = judged.terrain();
    const double start_bend = terrain.shape(found.run.path[found.last_change]).sharpest();
    const auto limit =
        judged.stable_rate(std::max({floor.sharpest, terrain.shape(track.end).sharpest(), start_bend}));
    if (!limit || !floor.smooth) return fmt::format("Raise the rate, or try {}.", longer);
    const double better = suggested_rate(judged.optimizer, *limit);
    if (better >= 2 * rate && away < 1000 * better * magnitude(found.run.last_gradient)) {
        return fmt::format("Raise the rate to about {}, or try {}.", number_text(better, 1), longer);
    }
    if (away < 200 * track.last_move)
        return fmt::format("The rate is near the largest stable one: try {}.", longer);
    return fmt::format("The ground here is too flat for any rate that its steep parts allow: try {}, or {}.",
                       judged.optimizer == Optimizer::sgd ? "momentum or adam" : "adam", longer);
}

std::string slow_advice(const Findings& found) {
    const Case& judged = found.judged;
    const Settings& settings = judged.settings;
    const Track& track = judged.track;
    const double away = distance(track.end, found.ground.floor.point);
    const Point slope = judged.terrain().shape(track.end).gradient;
    if (judged.formula.moves()) return "Raise the rate, or use momentum, to keep up.";
    if (judged.bounces() && settings.noise == 0) {
        return judged.optimizer == Optimizer::sgd || is_adaptive(judged.optimizer)
                   ? "It overshoots, and the swings shrink slowly: lower the rate, or try more steps."
                   : "It overshoots, and the swings shrink slowly: lower the momentum, or try more steps.";
    }
    if (settings.gradient != Gradient::exact && magnitude(found.run.last_gradient) < 0.1 * magnitude(slope)) {
        return "The estimated gradient is near 0 here though the true one is not: make h smaller, or use "
               "exact gradients.";
    }
    const double decay_step =
        settings.rate * weight_decay_of(judged.optimizer, settings) * magnitude(track.end);
    if (judged.optimizer == Optimizer::adamw && decay_step > track.last_move &&
        magnitude(track.end) < magnitude(found.ground.floor.point)) {
        return "AdamW's weight decay pulls it back towards 0: lower the weight decay.";
    }
    const double drop = judged.terrain().height(track.end) - found.ground.floor.height;
    if (magnitude(slope) * away < 1e-3 * drop)
        return "It is on a plateau, with almost no slope to follow: start nearer.";
    return pace_advice(found);
}

}  // namespace

void explain_minimum(const Findings& found, Diagnosis& diagnosis) {
    const Floor& floor = found.ground.floor;
    const bool decays = found.judged.terrain().weight_decay > 0;
    diagnosis.evidence = fmt::format(
        "{} {} (loss {}{}){}.", arrival(found, floor.point), floor_text(found),
        decays ? "with weight decay " : "", number_text(floor.plain_height()),
        found.lower ? ", but " + lower_ground_text(found, *found.lower) : "; none deeper was found");
    if (!found.lower) return;
    diagnosis.lower_ground = found.lower->point;
    diagnosis.advice = found.lower->floor.is_minimum() ? "Start nearer to it, or add random restarts."
                                                       : "No lowest point was found, so this valley may be "
                                                         "the best there is; if not, check the formula.";
}

void explain_stall(const Findings& found, Diagnosis& diagnosis) {
    const Point stall = *found.ground.stall;
    const Terrain terrain = found.judged.terrain();
    // Where the curvature vanishes, the heights on either side still tell a top from a shelf.
    const double reach = 1e-3 * size_of(stall), height = terrain.height(stall);
    const Shape shape = terrain.shape(stall);
    bool rises = false;
    for (const Point& side : {shape.axes[0], shape.axes[1], moved(shape.axes[0], shape.axes[1], 1)}) {
        for (const double times : {reach, -reach})
            rises = rises || terrain.height(moved(stall, side, times)) > height;
    }
    const char* const kind = !rises || shape.sharpest() * reach < -std::abs(height) * 1e-6 ? "a maximum"
                             : terrain.variables() == 2                                    ? "a saddle"
                                                        : "a level inflection";
    diagnosis.evidence = fmt::format("{} {} at {}, where the slope vanishes but the loss can still fall.",
                                     arrival(found, stall), kind, found.place(stall));
    diagnosis.advice = found.judged.track.start == stall
                           ? "Move the start a little, or add noise."
                           : "Start elsewhere, or add noise or momentum to carry it past.";
}

void explain_slow(const Findings& found, Diagnosis& diagnosis) {
    const Track& track = found.judged.track;
    const Floor& floor = found.ground.floor;
    if (found.lower) {
        diagnosis.evidence = fmt::format("It is stuck on level ground at {}, but the loss is lower at {}.",
                                         found.place(track.end), found.place(found.lower->point));
        diagnosis.advice = "There is no slope to follow here: start nearer, or add random restarts.";
        return;
    }
    const bool swings = found.judged.bounces() && found.judged.settings.noise == 0;
    const std::string away = rough(distance(track.end, floor.point));
    const std::string where = floor_text(found);
    if (track.stop == Stop::settled) {
        diagnosis.evidence = fmt::format("Step {} moved less than the tolerance, but it is still {} from {}.",
                                         track.steps, away, where);
    } else if (swings) {
        diagnosis.evidence = fmt::format("{} it is still swinging over a range of {}, and is {} from {}.",
                                         how_it_ended(track), rough(track.later.extent()), away, where);
    } else {
        diagnosis.evidence = fmt::format("{} it is still {} from {}, moving {} a step.", how_it_ended(track),
                                         away, where, rough(track.last_move));
    }
    diagnosis.advice = slow_advice(found);
}

}  // namespace descent::lab
