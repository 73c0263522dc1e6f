#include "lab/formula/wide.h"

#include <algorithm>

namespace descent::lab {
namespace {

// Shifting by more bits than this takes any double to 0 or to infinity.
constexpr double longest_shift = 4096;

// Up to this argument exp gives an ordinary double.
constexpr double ordinary_exp = 700;

// Up to this one, the exponent of its result is still an exact whole number.
constexpr double widest_exp = 1e15;

double shifted(double fraction, double bits) {
    return std::ldexp(fraction, static_cast<int>(std::clamp(bits, -longest_shift, longest_shift)));
}

Wide sum(Wide left, Wide right) {
    if (left.fraction == 0) return right;
    if (right.fraction == 0) return left;
    const double scale = std::max(left.exponent, right.exponent);
    const double first = shifted(left.fraction, left.exponent - scale);
    const double second = shifted(right.fraction, right.exponent - scale);
    return Wide(first + second, scale);
}

Wide square_root(Wide number) {
    const double half = std::floor(number.exponent / 2);
    return Wide(std::sqrt(shifted(number.fraction, number.exponent - 2 * half)), half);
}

Wide exponential(double argument) {
    const double size = std::abs(argument);
    if (!(size > ordinary_exp && size < widest_exp)) return Wide(std::exp(argument));
    const double bits = argument * M_LOG2E;
    return Wide(std::exp2(bits - std::floor(bits)), std::floor(bits));
}

double logarithm(Wide number) {
    if (std::isnormal(number.narrowed())) return std::log(number.narrowed());
    return std::log(number.fraction) + number.exponent * M_LN2;
}

Wide power(Wide base, double exponent) {
    const double plain = std::pow(base.narrowed(), exponent);
    const bool in_range = std::isnormal(plain) && std::isnormal(base.narrowed());
    if (in_range || !std::isnormal(base.fraction)) return Wide(plain);
    const double sign = std::pow(std::copysign(1.0, base.fraction), exponent);
    const Wide size = exponential(exponent * logarithm(Wide(std::abs(base.fraction), base.exponent)));
    return Wide(sign * size.fraction, size.exponent);
}

}  // namespace

Wide::Wide(double value, double scale) : fraction(value), exponent(0) {
    if (value == 0 || !std::isfinite(value)) return;
    int bits = 0;
    fraction = std::frexp(value, &bits);
    exponent = scale + bits;
}

double Wide::narrowed() const { return shifted(fraction, exponent); }

Wide calculate(Operation operation, Wide left, Wide right) {
    // clang-format off
    switch (operation) {
        case Operation::add:      return sum(left, right);
        case Operation::subtract: return sum(left, Wide(-right.fraction, right.exponent));
        case Operation::multiply: return Wide(left.fraction * right.fraction, left.exponent + right.exponent);
        case Operation::divide:   return Wide(left.fraction / right.fraction, left.exponent - right.exponent);
        case Operation::power:    return power(left, right.narrowed());
        case Operation::negate:   return Wide(-left.fraction, left.exponent);
        case Operation::abs:      return Wide(std::abs(left.fraction), left.exponent);
        case Operation::sqrt:     return square_root(left);
        case Operation::exp:      return exponential(left.narrowed());
        case Operation::log:      return Wide(logarithm(left));
        default:                  return Wide(calculate(operation, left.narrowed(), right.narrowed()));
    }
    // clang-format on
}

}  // namespace descent::lab
