#include "judge/cli/units.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <map>
#include <stdexcept>
#include <string>

#include "support/text.h"

namespace descent::judge {
namespace {

std::int64_t parse_quantity(std::string_view text, const std::map<std::string, double>& units, double least,
                            double most, std::string_view wanted) {
    double number = 0;
    const char* end = text.data() + text.size();
    std::string unit = lower_case({std::from_chars(text.data(), end, number).ptr, end});
    unit.erase(0, unit.find_first_not_of(' '));
    const double value = units.contains(unit) ? number * units.at(unit) : 0;
    if (value >= least && value <= most) return std::llround(value);
    throw std::invalid_argument(fmt::format("\"{}\" is not {}", text, wanted));
}

}  // namespace

std::chrono::microseconds parse_time(std::string_view text) {
    return std::chrono::microseconds(
        parse_quantity(text, {{"ms", 1e3}, {"s", 1e6}, {"sec", 1e6}, {"min", 60e6}}, 1e3, 86400e6,
                       "a time from 1ms to a day with its unit, such as 100ms or 1.5s"));
}

std::int64_t parse_bytes(std::string_view text) {
    std::map<std::string, double> units{{"b", 1}};
    double scale = 1;
    for (const std::string prefix : {"k", "m", "g"}) {
        scale *= 1024;
        for (const char* suffix : {"", "b", "ib"}) units[prefix + suffix] = scale;
    }
    return parse_quantity(text, units, 1, 1024 * scale,
                          "a size from 1B to 1024GB with its unit, such as 64KB or 128MB");
}

}  // namespace descent::judge
