// Where a command's results go.
#pragma once

#include <optional>
#include <string>

#include "lab/cli/commands.h"

namespace descent::lab {

struct Outputs {
    bool trace = false;
    bool json = false;
    std::optional<std::string> csv = {};  // as a path that can be opened, also for "-"
    std::optional<std::string> plot = {};
    std::string title = {};
    bool verdict = true;  // in the picture
    bool report = true;   // for people; not where standard output carries data alone
};

// Call it before any work. It refuses a file that cannot be written, an output that would replace the input
// or another output, and an option that would have no effect.
Outputs checked_outputs(const Arguments& arguments, const std::optional<std::string>& input = {});

}  // namespace descent::lab
