#pragma once

#include <string>
#include <vector>

#include "lab/plot/markup.h"
#include "lab/plot/race.h"

namespace descent::lab::plot {

// Each named run with its outcome, in as much detail as fits, then the notes.
std::string legend_svg(const Race& race, const std::vector<std::string>& notes, Box space, const Look& look);

}  // namespace descent::lab::plot
