// The plain scan that the tests and the benchmark hold the search for the best rate to.
#pragma once

#include "lab/diagnose/diagnose.h"

namespace descent::lab {

// The steps of that run, as the command would make it, if it settles and is judged to have converged.
inline std::optional<int> arrival_at(Setup setup, std::size_t method, double rate) {
    setup.methods = {setup.methods[method]};
    setup.methods[0].settings.rate = rate;
    const Session session = played(std::move(setup));
    const Run& run = session.runs()[0];
    const bool at_a_minimum =
        run.stop == Stop::settled && findings_of(session, run).outcome == Outcome::converged;
    if (at_a_minimum && diagnose(session)[0].outcome == Outcome::converged) return run.steps();
    return std::nullopt;
}

// Over a thousand rates from 1e-4 to 100, evenly spaced in their logarithm.
inline std::optional<int> fewest_steps_of_scan(Setup setup, std::size_t method) {
    constexpr int rates = 1000;
    std::optional<int> fewest;
    for (int index = 0; index < rates; ++index) {
        const double rate = 100 * std::pow(1e-6, index / (rates - 1.0));
        const std::optional<int> steps = arrival_at(setup, method, rate);
        if (!steps) continue;
        fewest = steps;
        setup.steps = *steps - 1;  // only a quicker run matters now
    }
    return fewest;
}

}  // namespace descent::lab
