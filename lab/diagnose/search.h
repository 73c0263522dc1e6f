// Three local searches. None of them has a rate or a unit of length.
#pragma once

#include <optional>

#include "lab/diagnose/terrain.h"

namespace descent::lab {

// Newton's method; none unless it converges.
std::optional<Point> find_stationary(const Terrain& terrain, Point from, Heading heading);

// The nearest points, in up to eight directions, whose height differs from the centre's beyond rounding.
struct Neighbours {
    std::array<Point, 2> sides;  // the lower one on each principal axis
    std::optional<Point> lower;  // the nearest that is below the centre
    bool edge = false;           // one of them is outside the domain
    bool open = false;           // in some direction there is none
    bool level = true;           // all of them are far away
};
Neighbours probe(const Terrain& terrain, Point centre, double resolution);

// Nelder and Mead's simplex search, which needs no gradient, and so copes with kinks, poles and edges.
Point simplex_search(const Terrain& terrain, Point from, const Neighbours& neighbours);

}  // namespace descent::lab
