// A learning rate: one number, or a schedule in t, the number of steps taken.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "lab/optimize/option_text.h"

namespace descent::lab {

class Rate {
  public:
    Rate(double constant) : constant_(constant) {}

    // From "0.1" or "0.5/sqrt(1+t)". Throws an OptionError.
    static Rate read(std::string_view text);

    bool is_schedule() const { return schedule_ != nullptr; }

    // The rate of the update that follows `step` finished ones. Where a schedule does not last, it is 0.
    double at(int step) const { return is_schedule() ? std::fmax(schedule_->loss({}, step), 0) : constant_; }

    // That rate as a share of the highest one in the next thousand steps or so; 1 unless a schedule rises.
    double share_of_peak_ahead(int step) const;

    // Whether each of that many updates has a rate. A schedule may touch 0, as a warm-up does.
    bool lasts(int steps) const { return first_bad_step(steps) == steps; }
    void check(int steps) const;  // throws an OptionError if not

    std::string text(int digits = exact_digits) const;  // a schedule is as it was typed

    bool operator==(const Rate& other) const;

  private:
    int first_bad_step(int steps) const;

    double constant_;
    std::shared_ptr<const Formula> schedule_;
};

}  // namespace descent::lab
