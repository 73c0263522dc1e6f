#include "lab/diagnose/wording.h"

#include <fmt/format.h>

namespace descent::lab {

std::string number_text(double value, int digits) {
    if (std::isnan(value)) return "undefined";
    const double size = std::abs(value);
    if (size >= 99.5 && size < 1e7 && digits < std::log10(size + 0.5)) return fmt::format("{:.0f}", value);
    std::string text = fmt::format("{:.{}g}", value + 0.0, digits);  // adding 0 turns -0 into 0
    const std::size_t mark = text.find('e');
    if (mark == std::string::npos) return text;
    return fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)));
}

std::string point_text(Point point, int variables) {
    if (variables == 1) return number_text(point[0]);
    return fmt::format("({}, {})", number_text(point[0]), number_text(point[1]));
}

std::string place_text(Point point, int variables) {
    return (variables == 1 ? "x = " : "") + point_text(point, variables);
}

std::string steps_text(int steps) { return fmt::format("{} step{}", steps, steps == 1 ? "" : "s"); }

}  // namespace descent::lab
