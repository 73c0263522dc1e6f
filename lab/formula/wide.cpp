#include "lab/formula/wide.h"

#include <algorithm>
#include <cmath>

namespace descent::lab {
namespace {

// Shifting by more bits than this takes any double to 0 or to infinity.
constexpr double longest_shift = 4096;

// Up to this argument exp gives an ordinary double.
constexpr double ordinary_exp = 700;

// Up to this one, the exponent of its result is still an exact whole number.
constexpr double widest_exp = 1e15;

double shifted(double fraction, double bits) {
    if (bits == 0) return fraction;  // as for one term of every sum, and ldexp is slow
    return std::ldexp(fraction, static_cast<int>(std::clamp(bits, -longest_shift, longest_shift)));
}

}  // namespace

Wide::Wide(double value, double scale) : fraction(value), exponent(0) {
    if (value == 0 || !std::isfinite(value)) return;
    int bits = 0;
    fraction = std::frexp(value, &bits);
    exponent = scale + bits;
}

double Wide::narrowed() const { return shifted(fraction, exponent); }

Wide operator-(Wide operand) { return Wide(-operand.fraction, operand.exponent); }

Wide operator+(Wide left, Wide right) {
    if (left.fraction == 0) return right;
    if (right.fraction == 0) return left;
    const double scale = std::max(left.exponent, right.exponent);
    const double first = shifted(left.fraction, left.exponent - scale);
    const double second = shifted(right.fraction, right.exponent - scale);
    return Wide(first + second, scale);
}

Wide operator-(Wide left, Wide right) { return left + -right; }

Wide operator*(Wide left, Wide right) {
    return Wide(left.fraction * right.fraction, left.exponent + right.exponent);
}

Wide operator/(Wide left, Wide right) {
    return Wide(left.fraction / right.fraction, left.exponent - right.exponent);
}

Wide power(Wide base, Wide exponent) {
    if (!std::isnormal(base.fraction)) return Wide(std::pow(base.fraction, exponent.narrowed()));
    const double sign = std::pow(std::copysign(1.0, base.fraction), exponent.narrowed());
    return Wide(sign) * exponential(exponent * logarithm(larger(base, -base)));
}

Wide square_root(Wide number) {
    const double half = std::floor(number.exponent / 2);
    return Wide(std::sqrt(shifted(number.fraction, number.exponent - 2 * half)), half);
}

Wide exponential(Wide number) {
    const double argument = number.narrowed();
    const double size = std::abs(argument);
    if (!(size > ordinary_exp && size < widest_exp)) return Wide(std::exp(argument));
    const double bits = argument * M_LOG2E;
    return Wide(std::exp2(bits - std::floor(bits)), std::floor(bits));
}

Wide logarithm(Wide number) {
    if (std::isnormal(number.narrowed())) return Wide(std::log(number.narrowed()));
    return Wide(std::log(number.fraction) + number.exponent * M_LN2);
}

Wide sign(Wide number) {
    if (number.fraction == 0 || std::isnan(number.fraction)) return number;
    return Wide(std::copysign(1.0, number.fraction));
}

Wide larger(Wide left, Wide right) {
    return std::isnan(left.fraction) || (left - right).fraction > 0 ? left : right;
}

}  // namespace descent::lab
