// What every picture of a session starts from: the runs to draw, as they stood at one step.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lab/diagnose/diagnose.h"
#include "lab/plot/outline.h"

namespace descent::lab::plot {

struct Trail {
    std::size_t index;  // among the session's runs
    const Run& run;
    const Diagnosis& diagnosis;
    std::string name;        // empty for a run that is drawn faintly, as one of a crowd
    std::size_t style;       // its colour and marker
    std::vector<int> steps;  // those to draw
    bool best = false;       // of several starts, the one with its method's lowest loss

    bool runs_away() const;  // if so, it does not set a scale
    bool at_its_end() const { return steps.back() == run.steps(); }
};

struct Race {
    const Session& session;
    int time;
    std::vector<Trail> trails;  // faint ones first

    int variables() const { return session.formula().variables(); }
    bool any_stays() const;  // and does not run away
};

// By index of the run. Keep them between pictures of a session whose runs only grow.
using Outlines = std::map<std::size_t, Outline>;

// Up to ten runs are all named. Of more, each method's best is named, and the runs from the given starts if
// they all fit; some dozens are faint.
Race race_at(const Session& session, const std::vector<Diagnosis>& diagnoses, int time, Outlines& outlines);
Race whole_race(const Session& session, const std::vector<Diagnosis>& diagnoses);

}  // namespace descent::lab::plot
