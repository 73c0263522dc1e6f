// The shape of a surface in two variables.
#pragma once

#include <vector>

#include "lab/formula/formula.h"
#include "lab/plot/frame.h"

namespace descent::lab::plot {

// The ground below `level`: closed loops, to be filled by the even-odd rule.
struct Band {
    double level;
    std::vector<Line> loops;
};

// Up to `count` rising levels. They part the view by area, not by height, so that a pole or a steep wall
// takes one band and not all of them. They are those of time 0, so the shading holds still while a surface
// moves.
std::vector<double> contour_levels(const Formula& formula, const Frame& frame, int count);

// A band for each level, then one for all the ground where the formula is defined. Features narrower than
// `cell_pixels` may be missed; a surface too rough to draw at that size is drawn with larger cells.
std::vector<Band> contour_bands(const Formula& formula, double time, const Frame& frame,
                                const std::vector<double>& levels, double cell_pixels);

}  // namespace descent::lab::plot
