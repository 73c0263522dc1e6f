// All that is found out about a run, before it is put into words.
#pragma once

#include "lab/diagnose/proof.h"
#include "lab/diagnose/verdict.h"

namespace descent::lab {

struct Findings {
    // Judges the run by its own basin, as if it ended now, at a cost that does not grow with its steps.
    // `course` has made its updates since step `since`.
    Findings(const Run& run, const Course& course, int since = 0);

    // At a minimum, searches the region and beyond for a lower point, and judges again.
    void prove(Prover& prover, const Region& region);

    Case judged() const { return {course, track}; }
    Landscape landscape() const { return judged().landscape(); }
    const Basin& basin() const { return around.basin; }

    const Run& run;
    Course course;
    int since;
    Track track;
    Surroundings around = {};  // its end; or, if it blew up, the point from which this course began
    Outcome outcome = Outcome::slow;
    std::optional<Proof> proof = {};
};

}  // namespace descent::lab
