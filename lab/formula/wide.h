// Numbers with a double's digits and a far wider range. They carry a formula through a part that overflows
// although the whole does not, as exp(800) does in log(1 + exp(800)).
#pragma once

namespace descent::lab {

// fraction · 2^exponent
struct Wide {
    explicit Wide(double value = 0, double scale = 0);

    double narrowed() const;

    double fraction;  // 0, not finite, or of a size in [1/2, 1)
    double exponent;  // a whole number
};

Wide operator-(Wide operand);
Wide operator+(Wide left, Wide right);
Wide operator-(Wide left, Wide right);
Wide operator*(Wide left, Wide right);
Wide operator/(Wide left, Wide right);
Wide power(Wide base, Wide exponent);
Wide square_root(Wide number);
Wide exponential(Wide number);
Wide logarithm(Wide number);
Wide sign(Wide number);
Wide larger(Wide left, Wide right);  // NaN if either is

}  // namespace descent::lab
