// A cure for a failed run, found by running it.
#pragma once

#include <functional>
#include <vector>

#include "lab/diagnose/diagnose.h"

namespace descent::lab {

// Searches for the smallest change that takes the run to a minimum, and adds what came of that to the
// diagnosis. It does nothing for a run that converged.
void prescribe(const Session& session, const Run& run, Diagnosis& diagnosis);

// Diagnoses every run, and prescribes for as many as a bounded amount of work allows: first the best run,
// then the others in order. Tells the fraction done now and then.
std::vector<Diagnosis> assess(const Session& session, const std::function<void(double)>& on_progress = {});

}  // namespace descent::lab
