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

// Each setting that all the methods agree on, and otherwise the usual one.
Settings shared_settings(const std::vector<Method>& methods, const Settings& usual) {
    Settings shared = methods[0].settings;
    const auto keep_if_same = [](const NumberSetting&, auto& kept, const auto& other, const auto& fallback) {
        if (kept != other) kept = fallback;
    };
    for (const Method& method : methods) {
        for_each_number(keep_if_same, shared, method.settings, usual);
        if (shared.gradient != method.settings.gradient) shared.gradient = usual.gradient;
    }
    return shared;
}

// The options, without their dashes, that turn `base` into `settings`.
std::vector<std::pair<std::string_view, std::string>> differences(const Settings& settings,
                                                                  const Settings& base) {
    std::vector<std::pair<std::string_view, std::string>> options;
    const auto add = [&](const NumberSetting& setting, std::optional<double> value,
                         std::optional<double> usual) {
        if (value && value != usual) options.emplace_back(setting.name, fmt::format("{}", *value));
    };
    for_each_number(add, settings, base);
    if (settings.gradient != base.gradient) options.emplace_back("gradient", name_of(settings.gradient));
    return options;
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
    const Settings& usual = base.methods[0].settings;
    const Settings shared = shared_settings(setup.methods, usual);
    std::vector<std::string> methods;
    for (const Method& method : setup.methods) {
        std::string& text = methods.emplace_back(method.optimizer->name);
        for (const auto& [name, value] : differences(method.settings, shared)) {
            text += fmt::format(":{}={}", name, value);
        }
    }
    if (methods.size() > 1 || methods[0] != base.methods[0].optimizer->name) {
        option("optimizer", fmt::join(methods, ","));
    }
    for (const auto& [name, value] : differences(shared, usual)) option(name, value);
    if (setup.steps != base.steps) option("steps", setup.steps);
    if (setup.restarts != base.restarts) option("restarts", setup.restarts);
    if (setup.seed != base.seed) option("seed", setup.seed);
    if (setup.view && setup.view != base.view) option("view", view_text(*setup.view));
    return command;
}

}  // namespace descent::lab
