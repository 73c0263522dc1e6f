#include "lab/diagnose/findings.h"

namespace descent::lab {

Findings::Findings(const Run& run, const Course& course, int since)
    : run(run), course(course), since(since), track(track_of(run, course)) {
    const std::optional<Outcome> by_motion = judge_motion(judged());
    if (std::isfinite(track.start_loss)) {
        around = surroundings_of(landscape(), by_motion == Outcome::diverged ? run.path[since] : track.end);
    }
    outcome = by_motion ? *by_motion : judge_surroundings(judged(), around);
}

void Findings::prove(Prover& prover, const Region& region) {
    proof = prover.prove(landscape(), basin(), region);
    outcome = judge_minimum(basin(), proof->lower.has_value());
    if (outcome == Outcome::unbounded) proof.reset();
}

}  // namespace descent::lab
