// Words and numbers as they stand in a picture. Widths are estimates for Helvetica, a little generous.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lab/optimize/session.h"

namespace descent::lab::plot {

// `value` to `digits` significant digits, as a book would print it: −1.5, 2×10⁻⁷.
std::string number_label(double value, int digits = 3);
std::string point_label(Point point, int variables, int digits = 3);

// "f(x) = x⁴ − 4x²" for x^4-4x^2.
std::string formula_label(const Formula& formula);

// "rate 0.1 · noise 0.5": the rate, and whatever else is not at its default.
std::string settings_label(const Settings& settings, bool with_rate = true);

// The same if the methods agree, and otherwise "SGD: rate 0.01; Adam: rate 0.5".
std::string settings_label(const std::vector<Method>& methods);

// "1 step", "12,000 steps".
std::string counted(std::size_t count, std::string_view noun);

double text_width(std::string_view text, double size);
std::string shortened(std::string_view text, double size, double width);  // with an ellipsis, if it must be
std::vector<std::string> wrapped(std::string_view text, double size, double width);

}  // namespace descent::lab::plot
