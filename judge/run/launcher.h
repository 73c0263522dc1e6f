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

#include "judge/run/sandbox.h"

namespace descent::judge {

// Returns the keeper. The descriptors are those of channel.h; `ruleset` is negative if there is none.
pid_t start_launcher(int channel, int ruleset, int reads, const Confinement& confinement);

}  // namespace descent::judge
