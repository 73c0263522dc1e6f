#include "lab/optimize/rate.h"

#include <fmt/format.h>

namespace descent::lab {
namespace {

// In steps: about as long as a run is by default.
constexpr int look_ahead = 1024;

// Of the highest rate so far: 0.7 - 0.01t is 0 at t = 70, but rounds to a little less.
constexpr double rounded_zero = 1e-12;

}  // namespace

Rate Rate::read(std::string_view text) {
    try {
        auto formula = std::make_shared<const Formula>(text, Formula::Kind::schedule);
        if (!formula->moves()) return formula->loss({});
        Rate rate = 0.0;
        rate.schedule_ = std::move(formula);
        return rate;
    } catch (const FormulaError& error) {
        const std::string cause = text.empty() ? "" : ": " + error.problem;
        throw OptionError("lr",
                          fmt::format("needs a number, or a schedule in t such as 0.5/sqrt(1+t), not {}{}",
                                      in_quotes(text), cause));
    }
}

double Rate::share_of_peak_ahead(int step) const {
    if (!is_schedule()) return 1;
    const double now = at(step);
    double peak = now;
    for (int ahead = 1; ahead <= look_ahead; ahead *= 2) {
        const double later = at(step + ahead);
        if (std::isfinite(later)) peak = std::max(peak, later);
    }
    return peak > now ? now / peak : 1;
}

int Rate::first_bad_step(int steps) const {
    if (!is_schedule()) return steps;
    double peak = 0;
    for (int step = 0; step < steps; ++step) {
        const double rate = schedule_->loss({}, step);
        if (!(rate >= -rounded_zero * peak && std::isfinite(rate))) return step;
        peak = std::max(peak, rate);
    }
    return steps;
}

void Rate::check(int steps) const {
    const int step = first_bad_step(steps);
    if (step == steps) return;
    const char* const fault = schedule_->loss({}, step) < 0 ? "is negative" : "has no value";
    const std::string cure = step == 0
                                 ? "; t counts the steps taken from 0, so write 1+t where you mean 1, 2, 3"
                                 : fmt::format(", so a run can take at most {} steps in all", step);
    throw OptionError("lr", fmt::format("{} {} at t = {}{}", in_quotes(text()), fault, step, cure));
}

std::string Rate::text(int digits) const {
    return is_schedule() ? schedule_->text() : decimal_text(constant_, digits);
}

bool Rate::operator==(const Rate& other) const {
    if (is_schedule() != other.is_schedule()) return false;
    return is_schedule() ? schedule_->text() == other.schedule_->text() : constant_ == other.constant_;
}

}  // namespace descent::lab
