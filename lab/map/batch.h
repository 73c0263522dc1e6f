// Many runs stepped together. Each takes the steps that `descend` would, but keeps a track and no path.
#pragma once

#include <vector>

#include "lab/diagnose/track.h"
#include "lab/map/map.h"

namespace descent::lab {

// A track for each of the setup's starts, with its first optimizer.
std::vector<Track> run_batches(const Formula& formula, const Setup& setup, VectorSet vectors);

}  // namespace descent::lab
