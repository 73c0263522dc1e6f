#include "lab/diagnose/fault.h"

namespace descent::lab {

Failure failure_of(const Case& run) {
    using Stage = Failure::Stage;
    const Track& track = run.track;
    const Settings& settings = run.course.settings;
    const Tape& loss = run.course.formula.loss_tape();
    if (!std::isfinite(track.start_loss)) return {Stage::start, loss.fault(track.start, 0), track.start};
    if (settings.gradient == Gradient::exact) {
        const Fault fault = run.course.formula.careful_gradient_tape().fault(track.end, track.steps);
        if (fault != Fault::none) return {Stage::gradient, fault, track.end};
    } else if (!is_finite(track.refused)) {
        for (const Point& direction : axis_directions(run.course.formula.variables())) {
            const Point beside = moved(track.end, direction, settings.h);
            const Fault fault = loss.fault(beside, track.steps);
            if (fault != Fault::none) return {Stage::estimate, fault, beside};
        }
    }
    if (run.course.optimizer == optimizer<Newton> && std::isnan(track.refused[0])) {
        return {Stage::curvature, Fault::division_by_zero, track.end};
    }
    // With eps 0, an adaptive rule divides a zero gradient by zero.
    if (settings.eps == 0.0 && std::isnan(track.refused[0] + track.refused[1])) {
        return {Stage::update, Fault::division_by_zero, track.end};
    }
    const Fault fault = loss.fault(track.refused, track.steps + 1);
    if (fault == Fault::none) return {Stage::gradient, Fault::overflow, track.end};  // its square did
    return {Stage::landing, fault, track.refused};
}

Outcome judge_failure(const Case& run) {
    const Track& track = run.track;
    const Failure failure = failure_of(run);
    // A runaway comes to where the curvature is lost in rounding.
    if (failure.stage == Failure::Stage::curvature && track.loss > track.start_loss) return Outcome::diverged;
    if (failure.stage == Failure::Stage::start || failure.fault != Fault::overflow) return Outcome::undefined;
    const double refused_loss = run.course.formula.loss(track.refused, track.steps + 1);
    if (is_finite(track.refused) && std::isinf(refused_loss)) {
        return refused_loss < 0 ? Outcome::unbounded : Outcome::diverged;
    }
    if (track.steps == 0 && run.course.optimizer->adaptive) return Outcome::undefined;
    return track.loss < track.start_loss ? Outcome::unbounded : Outcome::diverged;
}

}  // namespace descent::lab
