// What every sample does that the notation cannot say: one S in each maze, balanced brackets, an even n.
// Each may be a rule of the statement, so a case that nothing else checks keeps them all.
#pragma once

#include "judge/format/specimen.h"

namespace descent::judge::format {

// The samples fit the format.
Admits learn_habits(const Format& format, const std::vector<Columns>& samples);

}  // namespace descent::judge::format
