// Shrinks an input by its format: removes blocks, lines, elements and vertices, then makes values small.
#pragma once

#include "judge/format/specimen.h"

namespace descent::judge::format {

// Every candidate fits the format and `admits`. Does nothing if the shrinker's best input does not fit.
void reduce(Shrinker& shrinker, const Format& format, const Admits& admits = {});

}  // namespace descent::judge::format
