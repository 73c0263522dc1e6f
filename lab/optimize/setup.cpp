#include "lab/optimize/setup.h"

#include <fmt/format.h>

#include <set>

namespace descent::lab {
namespace {

void check_count(std::string_view name, std::int64_t count, std::int64_t least, std::int64_t most) {
    if (count >= least && count <= most) return;
    throw InputError(fmt::format("{} must be from {} to {}, not {}", name, least, most, count));
}

// Wide enough to cut into pixels, and small enough to do sums with.
bool is_range(double low, double high) {
    const double size = magnitude({low, high});
    return size < 1e100 && high - low > std::max(1e-12 * size, 1e-100);
}

}  // namespace

std::vector<Method> each_with(const std::vector<Optimizer>& optimizers, const Settings& settings) {
    std::vector<Method> methods;
    methods.reserve(optimizers.size());
    for (const Optimizer each : optimizers) methods.push_back({each, settings});
    return methods;
}

std::vector<Settings> settings_of(const std::vector<Method>& methods) {
    std::vector<Settings> settings;
    settings.reserve(methods.size());
    for (const Method& method : methods) settings.push_back(method.settings);
    return settings;
}

void validate(const View& view, int variables) {
    const bool open_y = view.y0 == view.y1 && std::isfinite(view.y0);
    if (variables == 2 && open_y)
        throw InputError("with two variables, the view is X0,X1,Y0,Y1 with Y0 < Y1");
    if (!is_range(view.x0, view.x1) || !(open_y || is_range(view.y0, view.y1))) {
        throw InputError("each range of the view must go from a lower to a higher number, within ±1e100");
    }
}

void validate(const Setup& setup, int variables) {
    if (setup.view) validate(*setup.view, variables);
    check_count("steps", setup.steps, 0, max_steps);
    check_count("restarts", setup.restarts, 0, max_starts);
    check_count("the number of starts", setup.starts.size(), 1, max_starts);
    if (setup.seed > max_seed) throw InputError(fmt::format("seed must be at most {}", max_seed));
    for (const Point& start : setup.starts) {
        if (!is_finite(start)) throw InputError("a start must be finite");
        if (variables == 1 && start[1] != 0)
            throw InputError("the formula has no y, so a start is one number");
    }
    if (setup.methods.empty()) throw InputError("choose at least one optimizer");
    std::set<std::string_view> names;
    for (const Method& method : setup.methods) {
        validate(method.settings);
        names.insert(method.optimizer->name);
    }
    if (names.size() < setup.methods.size()) throw InputError("an optimizer is named twice");
    const std::int64_t runs = (setup.starts.size() + setup.restarts) * setup.methods.size();
    if (runs * setup.steps > max_steps_of_all_runs) {
        throw InputError(fmt::format("all runs together may take {} steps, so {} runs may take {} each",
                                     max_steps_of_all_runs, runs, max_steps_of_all_runs / runs));
    }
}

}  // namespace descent::lab
