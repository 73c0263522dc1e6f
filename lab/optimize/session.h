// Several runs over one surface, on one clock.
#pragma once

#include <vector>

#include "lab/formula/formula.h"
#include "lab/optimize/settings.h"

namespace descent::lab {

// What an optimizer remembers of one coordinate.
struct Moments {
    double first = 0;   // the velocity, or the mean gradient
    double second = 0;  // the sum or the mean of squared gradients
    double peak = 0;    // AMSGrad's largest `second`

    bool operator==(const Moments&) const = default;
};

// The products of every beta so far. Unlike pow, they round alike everywhere and follow a changed beta.
struct BetaPowers {
    double beta1 = 1;
    double beta2 = 1;

    bool operator==(const BetaPowers&) const = default;
};

enum class Stop { none, settled, not_finite };

// path[k] is the point after k updates, at time k, and losses[k] is the loss there and then. All of them
// are finite, except losses[0] of a run that starts outside the domain and so takes no step.
struct Run {
    Optimizer optimizer;
    std::vector<Point> path;
    std::vector<double> losses;
    Stop stop = Stop::none;
    std::array<Moments, 2> moments = {};
    BetaPowers powers = {};
    Point last_gradient = {};  // as the optimizer was given it
    int reversals = 0;         // of successive gradients, over the whole run
    int early_reversals = 0;   // those before step 100
    bool left_view = false;    // a coordinate's magnitude passed 10, or became NaN

    int steps() const { return static_cast<int>(path.size()) - 1; }
    Point point() const { return path.back(); }
    double loss() const { return losses.back(); }
};

// `settings` made the updates that follow `step` finished ones.
struct Change {
    int step;
    Settings settings;

    bool operator==(const Change&) const = default;
};

// A run that has not stopped has always taken clock() steps. One that has stopped stays so.
// A method that throws InputError leaves the session as it was.
class Session {
  public:
    explicit Session(Setup setup);
    // As saved. The losses are worked out again, and runs that do not fit the setup are refused.
    Session(Setup setup, std::vector<Change> changes, int clock, std::vector<Run> runs);

    const Setup& setup() const { return setup_; }  // its settings are those of step 0
    const Formula& formula() const { return formula_; }
    const std::vector<Run>& runs() const { return runs_; }  // by start, then by optimizer
    const std::vector<Change>& changes() const { return changes_; }
    const Settings& settings_at(int step) const;
    const Settings& settings() const { return settings_at(clock_); }
    int clock() const { return clock_; }

    bool finished() const;                // every run has stopped, or the clock is at setup().steps
    void advance(int steps = max_steps);  // fewer if it finishes
    void set_step_limit(int steps);       // at least clock()

    // From the next update on, with the moments kept.
    void change(const Settings& settings);

    // An added optimizer catches up from step 0 through the same changes and noise, so the race stays fair.
    void set_optimizers(const std::vector<Optimizer>& optimizers);

    // The run with the lowest loss; the first of equals.
    std::size_t best_run() const;

    // Where the run's next update lands: for a run that stopped as not finite, the point it refused.
    Point next_point(const Run& run) const;

  private:
    std::vector<Point> all_starts() const;
    void catch_up(Run& run) const;
    std::vector<Change>::const_iterator first_change_after(int step) const;

    Setup setup_;
    Formula formula_;
    std::vector<Change> changes_;
    int clock_ = 0;
    std::vector<Run> runs_;
};

}  // namespace descent::lab
