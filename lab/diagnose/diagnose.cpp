#include "lab/diagnose/diagnose.h"

#include <fmt/format.h>

#include "lab/diagnose/explain.h"
#include "lab/optimize/step.h"

namespace descent::lab {
namespace {

constexpr int usual_reversals = 15;

Stretch stretch_of(const Run& run, int first, int last) {
    Stretch stretch = Stretch::at(run.path[first], run.losses[first]);
    for (int step = first + 1; step <= last; ++step) {
        stretch.extend(run.path[step], run.losses[step], distance(run.path[step - 1], run.path[step]));
    }
    return stretch;
}

Track track_of(const Session& session, const Run& run) {
    const int steps = run.steps(), stretch = stretch_steps(steps, session.formula());
    const double last_move = steps > 0 ? distance(run.path[steps - 1], run.point()) : 0;
    Track track = {run.path[0], run.point(), run.losses[0], run.loss(), steps, run.stop, last_move};
    if (run.stop == Stop::not_finite) track.refused = session.next_point(run);
    if (run.stop == Stop::none) {
        track.earlier = stretch_of(run, steps - 2 * stretch, steps - stretch);
        track.later = stretch_of(run, steps - stretch, steps);
    }
    return track;
}

std::vector<Warning> warnings_of(const Run& run, int variables) {
    std::vector<Warning> warnings;
    if (run.left_view && variables == 2) {
        warnings.push_back(
            {"left-view", fmt::format("A coordinate passed ±{} or became NaN. That often means a "
                                      "runaway, but is no failure in itself.",
                                      view_limit)});
    }
    if (run.early_reversals > usual_reversals) {
        warnings.push_back(
            {"reversals", fmt::format("Successive gradients pointed against each other {} times before step "
                                      "{}, which suggests a zigzag from a high rate, or noise.",
                                      run.early_reversals, early_steps)});
    }
    return warnings;
}

void explain(const Findings& found, Diagnosis& diagnosis) {
    // clang-format off
    switch (diagnosis.outcome) {
        case Outcome::converged:
        case Outcome::local_minimum: return explain_minimum(found, diagnosis);
        case Outcome::not_a_minimum: return explain_stall(found, diagnosis);
        case Outcome::slow:          return explain_slow(found, diagnosis);
        case Outcome::oscillating:   return explain_oscillation(found, diagnosis);
        case Outcome::diverged:      return explain_divergence(found, diagnosis);
        case Outcome::unbounded:     return explain_unbounded(found, diagnosis);
        case Outcome::undefined:     return explain_undefined(found, diagnosis);
    }
    // clang-format on
}

}  // namespace

Diagnosis diagnose(const Session& session, const Run& run) {
    // The settings that made the last update, or that made the one which was refused.
    const int last_update = run.stop == Stop::not_finite ? run.steps() : std::max(run.steps() - 1, 0);
    const Track track = track_of(session, run);
    const Case judged = {session.formula(), run.optimizer, session.settings_at(last_update), track};
    Findings found = {judged, run, 0, {}};
    for (const Change& change : session.changes()) {
        if (change.step <= last_update) found.last_change = change.step;
    }
    const std::optional<Outcome> by_motion = judge_motion(judged);
    if (std::isfinite(track.start_loss)) {
        found.ground = examine(judged.terrain(),
                               by_motion == Outcome::diverged ? run.path[found.last_change] : track.end);
    }
    Diagnosis diagnosis;
    diagnosis.outcome = by_motion ? *by_motion : judge_ground(judged, found.ground);
    if (diagnosis.outcome == Outcome::converged || diagnosis.outcome == Outcome::slow) {
        diagnosis.minimum = found.ground.floor.point;
    }
    if (diagnosis.outcome == Outcome::converged) {
        found.lower = find_lower_ground(judged.terrain(), found.ground.floor, track.start);
        diagnosis.outcome = judge_minimum(found.ground.floor, found.lower.has_value());
        if (diagnosis.outcome > Outcome::local_minimum) diagnosis.minimum.reset();
    }
    explain(found, diagnosis);
    diagnosis.warnings = warnings_of(run, session.formula().variables());
    return diagnosis;
}

std::vector<Diagnosis> diagnose(const Session& session) {
    std::vector<Diagnosis> diagnoses;
    diagnoses.reserve(session.runs().size());
    for (const Run& run : session.runs()) diagnoses.push_back(diagnose(session, run));
    return diagnoses;
}

}  // namespace descent::lab
