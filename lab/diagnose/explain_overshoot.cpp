// Runs whose steps are too long.
#include <fmt/format.h>

#include "lab/diagnose/explain.h"
#include "lab/optimize/rules.h"

namespace descent::lab {
namespace {

constexpr int max_period = 256;

// The last two periods must each repeat the one before, to a ten-thousandth of the swing.
std::optional<int> period_of(const Run& run, double extent) {
    const int last = run.steps();
    for (int period = 2; period <= max_period && 2 * period <= last; ++period) {
        const int first = std::max(period, last - 2 * period);
        int step = last;
        while (step >= first && distance(run.path[step], run.path[step - period]) <= 1e-4 * extent) --step;
        if (step < first) return period;
    }
    return std::nullopt;
}

struct Limit {
    double rate;
    Point point;
};

std::optional<Limit> exceeded_limit(const Case& judged, Point point, double bend) {
    const std::optional<double> limit = judged.stable_rate(bend);
    return limit && *limit <= judged.settings.rate ? std::optional(Limit{*limit, point}) : std::nullopt;
}

std::optional<Limit> limit_at_floor(const Findings& found) {
    const Floor& floor = found.ground.floor;
    return floor.is_minimum() ? exceeded_limit(found.judged, floor.point, floor.sharpest) : std::nullopt;
}

// At the first point that curves too sharply for the rate.
std::optional<Limit> limit_on_path(const Findings& found) {
    const Terrain terrain = found.judged.terrain();
    const int last = std::min(found.run.steps(), found.last_change + 1000);
    for (int step = found.last_change; step <= last; ++step) {
        const Point point = found.run.path[step];
        if (const auto limit = exceeded_limit(found.judged, point, terrain.shape(point).sharpest()))
            return limit;
    }
    return std::nullopt;
}

void advise_rate(const Findings& found, const Limit& limit, Diagnosis& diagnosis) {
    diagnosis.stable_rate = limit.rate;
    diagnosis.advice = fmt::format("The largest stable rate at {} is {}: try {}.", found.place(limit.point),
                                   number_text(limit.rate, 3),
                                   number_text(suggested_rate(found.run.optimizer, limit.rate), 2));
}

}  // namespace

void explain_oscillation(const Findings& found, Diagnosis& diagnosis) {
    const Case& judged = found.judged;
    const Stretch& later = judged.track.later;
    const Floor& floor = found.ground.floor;
    diagnosis.period = period_of(found.run, later.extent());
    const int axis = later.high[0] - later.low[0] < later.extent() ? 1 : 0;
    diagnosis.evidence = fmt::format(
        "After {}, {} keeps swinging between {} and {}, {}.", steps_text(judged.track.steps),
        axis == 0 ? "x" : "y", number_text(later.low[axis]), number_text(later.high[axis]),
        diagnosis.period ? fmt::format("with period {}", *diagnosis.period) : "and no period was found");
    std::optional<Limit> limit = limit_at_floor(found);
    if (!limit && judged.settings.noise == 0 && (floor.smooth || !floor.is_minimum()))
        limit = limit_on_path(found);
    if (limit) {
        advise_rate(found, *limit, diagnosis);
    } else if (judged.settings.noise > 0) {
        diagnosis.advice = "The noise keeps it moving: lower the rate, the momentum or the noise.";
    } else if (floor.is_minimum() && floor.kinked) {
        diagnosis.advice = fmt::format(
            "The slope does not fade towards the kink at {}, so steps do not shrink: "
            "a lower rate narrows the swing.",
            found.place(floor.point));
    } else if (is_adaptive(judged.optimizer)) {
        diagnosis.advice =
            "Its steps stay in proportion to the rate as the slope fades: a lower rate narrows the swing.";
    } else {
        diagnosis.advice =
            judged.optimizer == Optimizer::sgd ? "Lower the rate." : "Lower the rate or the momentum.";
    }
}

void explain_divergence(const Findings& found, Diagnosis& diagnosis) {
    const Track& track = found.judged.track;
    const char* const overflow = track.stop == Stop::not_finite ? ", and the next step overflows" : "";
    if (track.loss <= track.start_loss && track.stop == Stop::not_finite) {
        diagnosis.evidence =
            fmt::format("Step {} overshoots so far that the loss overflows.", track.steps + 1);
    } else {
        const double from = track.loss > track.start_loss ? track.start_loss : track.earlier.lowest_loss;
        diagnosis.evidence = fmt::format("It overshoots: the loss grew from {} to {} by step {}{}.",
                                         number_text(from), number_text(track.loss), track.steps, overflow);
    }
    std::optional<Limit> limit = limit_on_path(found);
    const std::optional<Limit> at_floor = limit_at_floor(found);
    if (at_floor && (!limit || at_floor->rate <= limit->rate)) limit = at_floor;
    if (limit) {
        advise_rate(found, *limit, diagnosis);
    } else {
        diagnosis.advice = "Lower the rate.";
    }
}

}  // namespace descent::lab
