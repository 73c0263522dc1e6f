// Loss by step.
#pragma once

#include <string>
#include <vector>

#include "lab/plot/markup.h"
#include "lab/plot/race.h"

namespace descent::lab::plot {

struct LossLine {
    const Trail& trail;
    Line line;  // at most a few points for each column of pixels
    double width;
    std::optional<Pixel> end;  // where to put the run's marker
};

struct LossChart {
    Frame frame;
    std::string name;  // of the upright axis
    std::vector<LossLine> lines;
    std::vector<double> changes;  // the x of each change of settings
};

Axis step_axis(int last_step);

// Steps 0 to `last_step`, with axes and their labels in `space`. Where the minimum is known it shows the loss
// above that on a logarithmic scale, so that linear convergence is a straight line.
// Runaways may leave the box, unless there is nothing else to show.
// A logarithmic scale is widened to hold `shared`, if that is one too, so that charts can be compared.
LossChart loss_chart(const Race& race, int last_step, Box space, const Look& look, const Axis& shared = {});

std::string losses_svg(const LossChart& chart, const Look& look);

}  // namespace descent::lab::plot
