// Tries changes to a failed run by making the changed runs, within a budget.
#pragma once

#include <optional>

#include "lab/diagnose/diagnose.h"

namespace descent::lab {

// One run to try.
struct Plan {
    Point start;
    Method method;
    int steps;
};

struct Trial {
    Plan plan;
    Outcome outcome;  // by its own basin
    Basin basin;
    Stop stop;
    int steps;
    double loss;
    std::optional<double> late_loss;  // the highest of its last stretch, if it has not stopped
    double last_move;
    double away;  // from the basin's lowest point
    bool works;   // it reached a minimum that is deep enough
};

// What a remedy has to reach.
struct Goal {
    std::optional<Basin> below;  // any minimum below this one; with none, any minimum
    std::optional<Basin> aim;    // the best that is known
    double ceiling = HUGE_VAL;   // the run itself must end with a lower loss than this
};

class Trials {
  public:
    // `setup` has the failed run's start and method alone.
    Trials(const Formula& formula, Setup setup, Work work);

    void set_goal(const Goal& goal) { goal_ = goal; }
    int count() const { return count_; }

    // The most steps that each of the many trials of a search for a rate may take.
    int usual_steps() const;

    // These four return whether there is now a remedy, and do nothing once there is or the budget is spent.
    bool run(const Plan& plan);

    // Again and again with more steps or a smaller tolerance, for as long as that is what it lacks.
    bool run_patiently(Plan plan);

    // At other rates: the nearest to its own that works, or else one that suits; and from there on while
    // that saves steps.
    bool run_at_rates(const Plan& plan, bool near_its_own);

    // With each of a few schedules that shrink the rate steadily.
    bool run_with_decays(Point start, const Method& method, const Basin& minimum);

    // Of the plans that run_at_rates has tried since the last call, the slow one that got lowest.
    std::optional<Plan> take_most_promising();

    // A remedy, with the trial that showed it to work.
    const std::optional<std::pair<Remedy, Trial>>& found() const { return found_; }

  private:
    bool is_over() const { return found_ || budget_.is_spent(); }
    int affordable_steps(Work share) const;
    int steps_to_allow(const Trial& trial) const;
    Trial attempt(const Plan& plan);
    Trial quickest_from(Trial trial);
    Trial shortest_from(Trial trial);
    bool confirm(const Trial& trial);

    const Formula& formula_;
    Setup setup_;
    Work work_;
    Budget budget_;
    Goal goal_;
    int count_ = 0;
    std::optional<Trial> most_promising_;
    std::optional<std::pair<Remedy, Trial>> found_;
};

}  // namespace descent::lab
