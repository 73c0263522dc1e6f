// Writes a failure's input where the user will find it again.
#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>
#include <optional>

#include "judge/workflow/failure.h"

namespace descent::judge {

// --save DIR. It makes sure at once that the folder can be written, before any work is done.
void add_save_option(CLI::App& command, std::optional<std::filesystem::path>& folder);

// Saves the case in `folder`, if there is one, as the next numbered test; and an original input that the
// case cannot replace, in the cache. Overwrites nothing. Adds notes that say where each went.
void keep(Failure& failure, const Problem& problem, const std::optional<std::filesystem::path>& folder);

}  // namespace descent::judge
