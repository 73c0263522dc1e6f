// An outcome's evidence and advice, in words.
#pragma once

#include <optional>

#include "lab/diagnose/diagnose.h"
#include "lab/diagnose/survey.h"
#include "lab/diagnose/verdict.h"
#include "lab/diagnose/wording.h"

namespace descent::lab {

// All that was found out about a run.
struct Findings {
    const Case& judged;
    const Run& run;
    int last_change;  // the step since which the settings have held
    Ground ground;    // where the run ended; for one that blew up, where those settings began
    std::optional<LowerGround> lower = {};

    std::string place(Point point) const { return place_text(point, judged.formula.variables()); }
};

// Well inside the largest stable rate. For plain descent, the one that lands on a parabola's bottom.
inline double suggested_rate(Optimizer optimizer, double stable_rate) {
    return stable_rate / (optimizer == Optimizer::sgd ? 2 : 4);
}

// Each fills in the sentences and figures of one outcome.
void explain_minimum(const Findings& found, Diagnosis& diagnosis);  // converged and local-minimum
void explain_stall(const Findings& found, Diagnosis& diagnosis);
void explain_slow(const Findings& found, Diagnosis& diagnosis);
void explain_oscillation(const Findings& found, Diagnosis& diagnosis);
void explain_divergence(const Findings& found, Diagnosis& diagnosis);
void explain_unbounded(const Findings& found, Diagnosis& diagnosis);
void explain_undefined(const Findings& found, Diagnosis& diagnosis);

}  // namespace descent::lab
