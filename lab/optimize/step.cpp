#include "lab/optimize/step.h"

#include "lab/optimize/rules.h"

namespace descent::lab {
namespace {

// An update, before the run takes it.
struct Proposal {
    Point point;
    Point gradient;
    std::array<Moments, 2> moments;
    BetaPowers powers;
};

Proposal propose(const Run& run, const Course& course, Point gradient) {
    Proposal next = {run.point(), gradient, run.moments, run.powers};
    const Coefficients coefficients(run.optimizer, course.settings, next.powers);
    const Point noise = noise_at(course.seed, run.steps(), course.settings.noise);
    with_optimizer(run.optimizer, [&](auto kind) {
        for (int axis = 0; axis < course.formula.variables(); ++axis) {
            Moments& moments = next.moments[axis];
            next.gradient[axis] += noise[axis];
            next.point[axis] =
                update<decltype(kind)::value>(next.point[axis], next.gradient[axis], course.settings.rate,
                                              moments.first, moments.second, moments.peak, coefficients);
        }
    });
    return next;
}

bool leaves_view(Point point) {
    return !(std::abs(point[0]) <= view_limit && std::abs(point[1]) <= view_limit);
}

void take(Run& run, const Proposal& next, double loss, double tolerance) {
    if (dot(next.gradient, run.last_gradient) < 0) {
        ++run.reversals;
        if (run.steps() < early_steps) ++run.early_reversals;
    }
    if (distance(run.point(), next.point) < tolerance) run.stop = Stop::settled;
    run.path.push_back(next.point);
    run.losses.push_back(loss);
    run.moments = next.moments;
    run.powers = next.powers;
    run.last_gradient = next.gradient;
}

}  // namespace

Slope slope_at(const Course& course, Point point, int time) {
    const Formula& formula = course.formula;
    const Settings& settings = course.settings;
    if (settings.gradient == Gradient::exact) return formula.slope(point, time);
    Slope slope = {formula.loss(point, time), {0, 0}};
    for (int axis = 0; axis < formula.variables(); ++axis) {
        const auto loss_beside = [&](double offset) {
            Point beside = point;
            beside[axis] += offset;
            return formula.loss(beside, time);
        };
        const double behind = settings.gradient == Gradient::central ? loss_beside(-settings.h) : slope.loss;
        slope.gradient[axis] = (loss_beside(settings.h) - behind) / estimate_spacing(settings);
    }
    return slope;
}

Run launch(const Formula& formula, Optimizer optimizer, Point start) {
    Run run = {optimizer, {start}, {formula.loss(start)}};
    if (!std::isfinite(run.loss())) run.stop = Stop::not_finite;
    run.left_view = leaves_view(start);
    return run;
}

void descend(Run& run, const Course& course, int until) {
    if (run.stop != Stop::none) return;
    Slope slope = slope_at(course, run.point(), run.steps());
    while (run.stop == Stop::none && run.steps() < until) {
        const Proposal next = propose(run, course, slope.gradient);
        slope = slope_at(course, next.point, run.steps() + 1);
        run.left_view = run.left_view || leaves_view(next.point);
        // A gradient or a first moment that is not finite shows in the point; a second moment would not.
        if (is_finite(next.point) && std::isfinite(slope.loss) &&
            is_finite({next.moments[0].second, next.moments[1].second})) {
            take(run, next, slope.loss, course.settings.tolerance);
        } else {
            run.stop = Stop::not_finite;
        }
    }
}

Point next_point(const Run& run, const Course& course) {
    return propose(run, course, slope_at(course, run.point(), run.steps()).gradient).point;
}

}  // namespace descent::lab
