// Where the ground leads from a point, whatever the optimizer.
#pragma once

#include <optional>

#include "lab/diagnose/terrain.h"

namespace descent::lab {

enum class Bottom {
    minimum,
    asymptote,  // none: the loss sinks towards `height` ever farther away
    pole,       // none: it falls without limit at `point`
    abyss,      // none: it falls without limit ever farther away
};

struct Floor {
    Bottom bottom = Bottom::minimum;
    Point point = {};
    double height = 0;
    double margin = 0;    // the uncertainty of `height`
    bool smooth = false;  // a parabola fits: no kink, no edge
    bool kinked = false;  // the slope does not fade towards it
    bool edge = false;    // of the domain
    bool level = false;   // the loss is the same all around
    bool faded = false;   // it is level one way only because the slope is too small for a double
    double sharpest = 0, gentlest = 0;  // the curvatures, where smooth

    bool is_minimum() const { return bottom == Bottom::minimum; }
    bool is_strict() const { return smooth && gentlest > 1e-9 * sharpest; }  // it curves up all round
    bool is_below(const Floor& other) const { return height + margin < other.height - other.margin; }
    double plain_height() const { return std::abs(height) <= margin ? 0 : height; }
};

// The loss must be finite at `from`.
Floor find_floor(const Terrain& terrain, Point from);

// The saddle, maximum or inflection that Newton's method reaches from here, if it reaches one and not
// the floor below.
std::optional<Point> find_stall(const Terrain& terrain, Point from, const Floor& floor);

}  // namespace descent::lab
