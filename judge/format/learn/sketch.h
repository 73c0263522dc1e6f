// The second step of learning: what stands on each line of an outline.
#pragma once

#include <optional>

#include "judge/format/format.h"
#include "judge/format/learn/outline.h"

namespace descent::judge::format {

struct Sketch {
    Format format;  // with no names, and no bounds on its numbers
    double cost;    // about its number of items, plus a price for each thing that statements seldom do
};

// Where two counts are equal in every sample, a length takes one that nothing has used, unless
// `reuses_counts`.
std::optional<Sketch> sketch(const Outline& outline, const std::vector<Instance>& instances,
                             bool reuses_counts);

}  // namespace descent::judge::format
