// Many runs stepped together by the kernel. Each keeps a track and no path.
#pragma once

#include <vector>

#include "lab/diagnose/track.h"
#include "lab/map/map.h"

namespace descent::lab {

// A track for each start, after at most `steps` steps.
std::vector<Track> run_batches(const Course& course, const std::vector<Point>& starts, int steps,
                               VectorSet vectors);

}  // namespace descent::lab
