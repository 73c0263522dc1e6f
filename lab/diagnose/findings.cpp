#include "lab/diagnose/findings.h"

#include "lab/diagnose/survey.h"

namespace descent::lab {
namespace {

// Enough to see a basin that is a hundredth as wide as a swing in one variable, for less than a usual run
// costs.
constexpr int swing_samples = 256;

// From the end of a swing, a search can leap out of the basin that the run swings around.
Surroundings surroundings_of_end(const Landscape& landscape, const Track& track) {
    const Surroundings around = surroundings_of(landscape, track.end);
    const Region& swing = track.later.region;
    if (landscape.formula.moves() || !turns_back(track)) return around;
    if (!around.basin.has_minimum() || swing.contains(around.basin.point)) return around;
    for (const Basin& basin : survey(landscape, swing, swing_samples, 1)) {
        if (basin.has_true_minimum() && swing.contains(basin.point)) return {basin};
    }
    return around;
}

}  // namespace

Findings::Findings(const Run& run, const Course& course, int since)
    : run(run), course(course), since(since), track(track_of(run, course)) {
    const std::optional<Outcome> by_motion = judge_motion(judged());
    if (std::isfinite(track.start_loss)) {
        around = by_motion == Outcome::diverged ? surroundings_of(landscape(), run.path[since])
                                                : surroundings_of_end(landscape(), track);
    }
    outcome = by_motion ? *by_motion : judge_surroundings(judged(), around);
}

void Findings::prove(Prover& prover, const Region& region) {
    proof = prover.prove(landscape(), basin(), region);
    outcome = judge_minimum(basin(), proof->lower.has_value());
    if (outcome == Outcome::unbounded) proof.reset();
}

}  // namespace descent::lab
