// The session that the page shows, with what is kept between its frames.
#pragma once

#include <deque>
#include <vector>

#include "lab/plot/race.h"

namespace descent::lab::page {

// In a hurry, runs under way take turns to be judged, one in each call, and by their own basins alone.
enum class Pace { hurried, at_rest };

class Stage {
  public:
    // `planned` changes, in order, are made as the clock reaches them. That is how a link replays a slider.
    explicit Stage(Session session, std::deque<Change> planned = {});

    const Session& session() const { return session_; }
    const std::deque<Change>& planned() const { return planned_; }

    void advance(int steps);
    void change(const std::vector<Settings>& settings);  // and forget the plan
    void set_optimizers(const std::vector<Optimizer>& optimizers);
    void set_step_limit(int steps) { session_.set_step_limit(steps); }

    // The runs at a past or present step, with their diagnoses at the present one.
    plot::Race race(int time, Pace pace);

    // Seeks a remedy for one of the race's named runs that has ended, so that no frame waits for more.
    void prescribe_one(const plot::Race& race);
    bool owes_remedies() const { return owes_remedies_; }

  private:
    // How far a run's diagnosis has got, and at which state of the run.
    struct Judged {
        int state = -1;
        bool proved = false;
        bool prescribed = false;
    };

    bool has_ended(const Run& run) const { return run.stop != Stop::none || session_.finished(); }
    void forget_diagnoses();

    Session session_;
    std::deque<Change> planned_;
    plot::Outlines outlines_;
    std::vector<Diagnosis> diagnoses_;
    std::vector<Judged> judged_;
    bool owes_remedies_ = false;
    std::size_t turn_ = 0;
};

}  // namespace descent::lab::page
