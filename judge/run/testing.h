// What the runner's tests share.
#pragma once

#include <gtest/gtest.h>

#include "judge/run/sandbox.h"
#include "support/testing.h"

namespace descent::judge {

// So roomy that only the limit which a test lowers can be met, however busy the machine.
inline constexpr Limits roomy{.cpu = std::chrono::seconds(15)};

inline Confinement misbehave_confinement(Guards guards = available_guards()) {
    return {guards, {{MISBEHAVE}, {}}};
}

// See misbehave.c for the acts.
inline Run perform(const std::string& act, const Limits& limits = roomy,
                   const Confinement& confinement = misbehave_confinement()) {
    return Sandbox(confinement).run({MISBEHAVE}, act, limits);
}

}  // namespace descent::judge
