#include "lab/optimize/settings.h"

#include <fmt/format.h>

#include "lab/optimize/names.h"

namespace descent::lab {
namespace {

void check_number(const NumberSetting& setting, std::optional<double> value) {
    if (!value) return;
    const auto require = [&](bool holds, std::string_view range) {
        if (holds && std::isfinite(*value)) return;
        throw InputError(fmt::format("{} must be {}, not {}", setting.name, range, *value));
    };
    if (setting.range == Range::positive) require(*value > 0, "a number above 0");
    if (setting.range == Range::not_negative) require(*value >= 0, "a number of at least 0");
    if (setting.range == Range::fraction) require(*value >= 0 && *value < 1, "at least 0 and below 1");
}

}  // namespace

Gradient gradient_named(std::string_view name) {
    return static_cast<Gradient>(index_of_name("gradient", name, gradient_names));
}

void validate(const Settings& settings) { for_each_number(check_number, settings); }

}  // namespace descent::lab
