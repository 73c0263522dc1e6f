// Many runs stepped together by the kernel. Each keeps a track and no path.
#pragma once

#include <vector>

#include "lab/diagnose/track.h"

namespace descent::lab {

// The instructions that a batch of runs is evaluated with.
enum class VectorSet { portable, avx2, avx512 };
VectorSet best_vector_set();  // of this processor

// Runs in a batch: enough that choosing an instruction and setting up a step cost little beside running them,
// and few enough that a usual formula's slots and the optimizer's state take about 32 KiB of cache.
constexpr int batch_width = 128;

// A track for each of up to a batch of rates, which take the place of the course's constant one.
std::vector<Track> run_rates(const Course& course, Point start, const std::vector<double>& rates, int steps);

// A track for each start, after at most `steps` steps.
std::vector<Track> run_batches(const Course& course, const std::vector<Point>& starts, int steps,
                               VectorSet vectors);

}  // namespace descent::lab
