#include "lab/record/command.h"

#include <fmt/format.h>

#include "lab/optimize/catalog.h"
#include "support/text.h"

namespace descent::lab {
namespace {

// What the command starts from before its options: the surface, while the setup still is that surface.
Setup base_of(const Setup& setup) {
    for (const Surface& surface : surfaces()) {
        if (surface.name == setup.surface && surface.setup.formula == setup.formula && setup.view) {
            return surface.setup;
        }
    }
    return {setup.formula};
}

std::string view_text(const View& view) {
    if (view.y0 == view.y1) return fmt::format("{},{}", view.x0, view.x1);
    return fmt::format("{},{},{},{}", view.x0, view.x1, view.y0, view.y1);
}

}  // namespace

std::string command_for(const Setup& setup) {
    const Setup base = base_of(setup);
    // A space keeps a formula such as --x from reading as an option.
    const std::string formula = shell_quote((setup.formula.starts_with("--") ? " " : "") + setup.formula);
    std::string command = "descent-lab run " + (base.surface.empty() ? formula : "--surface " + base.surface);
    const auto option = [&](std::string_view name, auto value) {
        command += fmt::format(" --{} {}", name, std::move(value));
    };
    if (setup.starts != base.starts) {
        const int variables = Formula(setup.formula).variables();
        for (const Point& start : setup.starts)
            option("start", fmt::join(start.data(), start.data() + variables, ","));
    }
    if (setup.optimizers != base.optimizers) {
        std::vector<std::string_view> names(setup.optimizers.size());
        std::transform(setup.optimizers.begin(), setup.optimizers.end(), names.begin(),
                       [](Optimizer optimizer) { return name_of(optimizer); });
        option("optimizer", fmt::join(names, ","));
    }
    const auto number = [&](const NumberSetting& setting, std::optional<double> value,
                            std::optional<double> usual) {
        if (value && value != usual) option(setting.name, *value);
    };
    for_each_number(number, setup.settings, base.settings);
    if (setup.settings.gradient != base.settings.gradient)
        option("gradient", name_of(setup.settings.gradient));
    if (setup.steps != base.steps) option("steps", setup.steps);
    if (setup.restarts != base.restarts) option("restarts", setup.restarts);
    if (setup.seed != base.seed) option("seed", setup.seed);
    if (setup.view && setup.view != base.view) option("view", view_text(*setup.view));
    return command;
}

}  // namespace descent::lab
