// Writes a failure's input where the user will find it again.
#pragma once

#include <filesystem>
#include <optional>

#include "judge/workflow/failure.h"

namespace descent::judge {

// Saves the case in `folder`, if there is one, as the next numbered test; and an original input that the
// case cannot replace, in the cache. Overwrites nothing. Adds notes that say where each went.
void keep(Failure& failure, const Problem& problem, const std::optional<std::filesystem::path>& folder);

}  // namespace descent::judge
