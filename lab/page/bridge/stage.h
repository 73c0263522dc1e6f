// The session that the page shows, with what is kept between its frames.
#pragma once

#include <deque>
#include <vector>

#include "lab/plot/race.h"

namespace descent::lab::page {

class Stage {
  public:
    // `planned` changes, in order, are made as the clock reaches them. That is how a link replays a slider.
    explicit Stage(Session session, std::deque<Change> planned = {});

    const Session& session() const { return session_; }
    const std::deque<Change>& planned() const { return planned_; }

    void advance(int steps);
    void change(const Settings& settings);  // and forget the plan
    void set_optimizers(const std::vector<Optimizer>& optimizers);
    void set_step_limit(int steps) { session_.set_step_limit(steps); }

    // The runs at a past or present step, with their diagnoses at the present one. In a hurry, runs under way
    // take turns to be judged, one in each call.
    plot::Race race(int time, bool in_a_hurry);

  private:
    void forget_diagnoses();

    Session session_;
    std::deque<Change> planned_;
    plot::Outlines outlines_;
    std::vector<Diagnosis> diagnoses_;
    std::vector<int> judged_at_;  // for each run, its state when it was diagnosed
    std::size_t turn_ = 0;
};

}  // namespace descent::lab::page
