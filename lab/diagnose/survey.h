// A search of the whole surface for ground below a minimum.
#pragma once

#include <optional>

#include "lab/diagnose/floor.h"

namespace descent::lab {

struct LowerGround {
    Point point;
    double height;
    Floor floor;  // where it leads; `point` itself if that is a minimum
};

// Samples rings around the minimum and around the origin, from a thousandth to a million times the size of
// the run, and slides down from the most promising. Equally deep ground does not count.
std::optional<LowerGround> find_lower_ground(const Terrain& terrain, const Floor& minimum, Point start);

}  // namespace descent::lab
