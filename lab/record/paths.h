// A run file's paths, which are nearly all of it. They go straight between text and points, as a point in a
// JSON tree would take five times the memory and several times as long.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lab/record/checkpoint.h"

namespace descent::lab {

// Puts each run's path into the next `"path": []` of an indented JSON text.
void write_with_paths(const Sink& sink, std::string_view outline, const Session& session,
                      const OnProgress& on_progress);

struct Lifted {
    std::string outline;                    // the text, in which each "path" list holds only its index
    std::vector<std::vector<Point>> paths;  // y is NaN where a point has one number
};

// Throws InputError for a bad path, and for an outline too large or too deep to be parsed safely.
Lifted lift_paths(std::string_view text, const OnProgress& on_progress);

}  // namespace descent::lab
