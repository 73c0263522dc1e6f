#include "lab/formula/interval.h"

#include <cfloat>

namespace descent::lab {
namespace {

constexpr Interval everything = {-HUGE_VAL, HUGE_VAL};

// A correctly rounded result is within half a unit in its last place, and this share of it is a unit or more.
constexpr double arithmetic_error = DBL_EPSILON;

// glibc and musl state errors of at most 2 units for the functions used here. This allows 4.
constexpr double library_error = 4 * DBL_EPSILON;

// An interval takes about this many times the work of a number.
constexpr Work interval_evaluations = 5;

// `underflow` is what a result too small for a double may have lost. A bound that overflowed was finite.
Interval outwards(double low, double high, double error, double underflow) {
    low = std::min(low, DBL_MAX);
    high = std::max(high, -DBL_MAX);
    return {low - std::abs(low) * error - underflow, high + std::abs(high) * error + underflow};
}

Interval from_library(double low, double high) { return outwards(low, high, library_error, DBL_MIN); }

// For a result that is known to lie within `range`, whatever the rounding says.
Interval within(Interval interval, Interval range) {
    return {std::max(interval.low, range.low), std::min(interval.high, range.high)};
}

Interval not_negative(Interval interval) { return within(interval, {0, HUGE_VAL}); }

Interval reciprocal(Interval operand) {
    if (operand.high < 0 || (operand.high == 0 && operand.low < 0)) return -reciprocal(-operand);
    if (operand.low < 0 || operand.high == 0) return everything;
    const double high = operand.low == 0 ? HUGE_VAL : 1 / operand.low;
    return not_negative(outwards(1 / operand.high, high, arithmetic_error, DBL_MIN));
}

Interval absolute(Interval operand) {
    return {std::max({operand.low, -operand.high, 0.0}), operand.largest_size()};
}

// For a function that never falls.
Interval rising(Operation function, Interval operand) {
    return from_library(calculate(function, operand.low, 0.0), calculate(function, operand.high, 0.0));
}

Interval exponential(Interval operand) { return not_negative(rising(Operation::exp, operand)); }

Interval logarithm(Interval operand) {
    return operand.high <= 0 ? everything : rising(Operation::log, not_negative(operand));
}

Interval square_root(Interval operand) {
    if (operand.high < 0) return everything;
    return outwards(std::sqrt(std::max(operand.low, 0.0)), std::sqrt(operand.high), arithmetic_error, 0);
}

// Whether the interval may hold phase + k·period for a whole k.
bool may_meet(Interval operand, double phase, double period) {
    // π, the difference and the quotient are each rounded once, which this covers several times over.
    const double doubt = 8 * DBL_EPSILON * (operand.largest_size() / period + 1);
    const double first = (operand.low - phase) / period - doubt;
    const double last = (operand.high - phase) / period + doubt;
    return !(std::ceil(first) > last);
}

// sin or cos, which has a crest at `crest`.
Interval wave(Operation function, Interval operand, double crest) {
    const bool has_crest = may_meet(operand, crest, 2 * M_PI);
    const bool has_trough = may_meet(operand, crest + M_PI, 2 * M_PI);
    if (has_crest && has_trough) return {-1, 1};
    const double first = calculate(function, operand.low, 0.0);
    const double last = calculate(function, operand.high, 0.0);
    const double low = has_trough ? -1 : std::min(first, last);
    const double high = has_crest ? 1 : std::max(first, last);
    return within(from_library(low, high), {-1, 1});
}

bool may_meet_pole_of_tan(Interval operand) { return may_meet(operand, M_PI_2, M_PI); }

bool holds_whole_number(Interval operand) { return std::ceil(operand.low) <= operand.high; }

// Of a base that is not negative. The power is monotonic in each operand, so its extremes are at corners.
Interval power_of_size(Interval base, Interval exponent) {
    const auto [low, high] =
        std::minmax({std::pow(base.low, exponent.low), std::pow(base.low, exponent.high),
                     std::pow(base.high, exponent.low), std::pow(base.high, exponent.high)});
    return not_negative(from_library(low, high));
}

// A negative base has only whole powers, which may have either sign.
Interval power(Interval base, Interval exponent) {
    if (base.low < 0 && holds_whole_number(exponent)) {
        const double size = power_of_size(absolute(base), exponent).high;
        return {-size, size};
    }
    if (base.high < 0) return everything;
    return power_of_size({base.low > 0 ? base.low : 0.0, std::abs(base.high)}, exponent);
}

Interval sign_of(Interval operand) {
    return {calculate(Operation::sign, operand.low, 0.0), calculate(Operation::sign, operand.high, 0.0)};
}

Interval result_of(const Instruction& step, Interval left, Interval right) {
    // clang-format off
    switch (step.operation) {
        case Operation::add:      return left + right;
        case Operation::subtract: return left - right;
        case Operation::multiply: return step.left == step.right ? square(left) : left * right;
        case Operation::divide:   return left / right;
        case Operation::power:    return power(left, right);
        case Operation::negate:   return -left;
        case Operation::abs:      return absolute(left);
        case Operation::sign:     return sign_of(left);
        case Operation::sqrt:     return square_root(left);
        case Operation::exp:      return exponential(left);
        case Operation::log:      return logarithm(left);
        case Operation::sin:      return wave(Operation::sin, left, M_PI_2);
        case Operation::cos:      return wave(Operation::cos, left, 0);
        case Operation::tan:      return may_meet_pole_of_tan(left) ? everything : rising(Operation::tan, left);
        case Operation::tanh:     return within(rising(Operation::tanh, left), {-1, 1});
        case Operation::leaf:     break;
    }
    // clang-format on
    return left;
}

Regularity regularity_of(Operation operation, Interval left, Interval right) {
    const auto broken_if = [](bool breaks) { return breaks ? Regularity::broken : Regularity::smooth; };
    switch (operation) {
        case Operation::abs:
            return left.contains(0) ? Regularity::kinked : Regularity::smooth;
        case Operation::sign:
            return broken_if(left.contains(0));
        case Operation::divide:
            return broken_if(right.contains(0));
        case Operation::tan:
            return broken_if(may_meet_pole_of_tan(left));
        case Operation::sqrt:
            return left.high < 0 ? Regularity::undefined : broken_if(left.low <= 0);
        case Operation::log:
            return left.high <= 0 ? Regularity::undefined : broken_if(left.low <= 0);
        case Operation::power:
            if (left.high < 0 && !holds_whole_number(right)) return Regularity::undefined;
            return broken_if(left.low <= 0);
        default:
            return Regularity::smooth;
    }
}

}  // namespace

Interval operator-(Interval operand) { return {-operand.high, -operand.low}; }

// A sum that is too small for a normal double is exact, so nothing is lost to underflow.
Interval operator+(Interval left, Interval right) {
    return outwards(left.low + right.low, left.high + right.high, arithmetic_error, 0);
}

Interval operator-(Interval left, Interval right) { return left + -right; }

Interval operator*(Interval left, Interval right) {
    // An infinite bound is never reached, so 0 times it is 0.
    const auto times = [](double one, double other) { return one == 0 || other == 0 ? 0 : one * other; };
    const auto [low, high] = std::minmax({times(left.low, right.low), times(left.low, right.high),
                                          times(left.high, right.low), times(left.high, right.high)});
    Interval product = outwards(low, high, arithmetic_error, DBL_MIN);
    const bool never_negative = (left.low >= 0 && right.low >= 0) || (left.high <= 0 && right.high <= 0);
    const bool never_positive = (left.low >= 0 && right.high <= 0) || (left.high <= 0 && right.low >= 0);
    if (never_negative) product.low = std::max(product.low, 0.0);
    if (never_positive) product.high = std::min(product.high, 0.0);
    return product;
}

Interval operator/(Interval left, Interval right) { return left * reciprocal(right); }

Interval square(Interval operand) {
    const auto [low, high] = absolute(operand);
    return not_negative(outwards(low * low, high * high, arithmetic_error, high == 0 ? 0 : DBL_MIN));
}

[[gnu::flatten]] Enclosure enclose(const Tape& tape, const Region& region, double time) {
    work_done += interval_evaluations * tape.cost;
    thread_local std::vector<Interval> scratch;
    if (scratch.size() < tape.slots()) scratch.resize(tape.slots());
    Interval* values = scratch.data();
    values[Tape::x_slot] = {region.low[0], region.high[0]};
    values[Tape::y_slot] = {region.low[1], region.high[1]};
    values[Tape::time_slot] = Interval::at(time);
    Interval* next = values + Tape::variable_slots;
    for (const double constant : tape.constants) *next++ = Interval::at(constant);
    Regularity regularity = Regularity::smooth;
    for (const Instruction& step : tape.instructions) {
        const Interval left = values[step.left];
        const Interval right = values[step.right];
        regularity = std::max(regularity, regularity_of(step.operation, left, right));
        *next++ = result_of(step, left, right);
    }
    return {values, regularity};
}

}  // namespace descent::lab
