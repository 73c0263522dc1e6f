// Programs are started by a launcher: a fresh copy of this binary that turns aside before main.
// A child inherits its parent's peak memory, so the parent must never have been large.
//
//     judge -- keeper -- launcher -- program
//
// The launcher starts and watches programs, under their seccomp filter. The keeper, which is under none,
// makes the scratch folder and clears up once the launcher has gone. Both are in a session of their own,
// so they outlive a judge that is interrupted or killed for just that long.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "judge/run/machine.h"

namespace descent::judge {

// Returns the keeper. `environment` is the programs', less HOME and TMPDIR, which name the scratch folder
// unless it gives them.
pid_t start_launcher(int channel, int ruleset, Guards guards, const std::vector<std::string>& environment);

}  // namespace descent::judge
