// The text of options to settings.
#include <fmt/format.h>

#include "lab/cli/commands.h"
#include "lab/optimize/catalog.h"

namespace descent::lab {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::vector<std::string_view> split(std::string_view text, char mark) {
    std::vector<std::string_view> parts;
    for (std::size_t first = 0; first <= text.size();) {
        const std::size_t last = std::min(text.find(mark, first), text.size());
        parts.push_back(trimmed(text.substr(first, last - first)));
        first = last + 1;
    }
    return parts;
}

// "1,2", "(1, 2)" and "[1, 2]" are the same list.
std::vector<std::string_view> items_of(std::string_view text) {
    text = trimmed(text);
    const bool bracketed = text.find_first_of("([") == 0 && text.find_first_of(")]") == text.size() - 1;
    return split(bracketed ? text.substr(1, text.size() - 2) : text, ',');
}

// Any formula without variables will do: 1e-3, −0.5, 1/3, pi/2.
double number_from(std::string_view option, std::string_view text) {
    try {
        const Formula formula(text);
        if (formula.is_constant() && std::isfinite(formula.loss({}))) return formula.loss({});
    } catch (const FormulaError&) {  // its advice is about formulas
    }
    const bool comma = text.find(',') != std::string_view::npos;
    throw InputError(fmt::format("--{} needs a number{}, not '{:.40}'", option,
                                 comma ? " with no commas in it" : "", text));
}

std::vector<double> numbers_from(std::string_view option, std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view item : items_of(text)) numbers.push_back(number_from(option, item));
    return numbers;
}

Point start_from(std::string_view text, int variables) {
    const std::vector<double> numbers = numbers_from("start", text);
    if (static_cast<int>(numbers.size()) == variables) return {numbers[0], variables == 2 ? numbers[1] : 0};
    throw InputError(variables == 2 ? "the formula has x and y, so a start is two numbers, as in --start 1,-2"
                                    : "the formula has only x, so a start is one number, as in --start 1.5; "
                                      "repeat --start for more runs");
}

// False if there is no setting of that name.
bool set(Settings& settings, std::string_view name, std::string_view text) {
    bool known = name == "gradient";
    if (known) settings.gradient = gradient_named(text);
    const auto read = [&](const NumberSetting& setting, auto& member) {
        if (setting.name != name) return;
        member = number_from(name, text);
        known = true;
    };
    for_each_number(read, settings);
    return known;
}

// "adam", or "adam:lr=0.5:beta1=0.8" for settings that differ from the shared ones.
Method method_from(std::string_view text, const Settings& shared) {
    const std::vector<std::string_view> parts = split(text, ':');
    Method method = {optimizer_named(parts[0]), shared};
    for (std::size_t index = 1; index < parts.size(); ++index) {
        const std::vector<std::string_view> sides = split(parts[index], '=');
        if (sides.size() == 2 && set(method.settings, sides[0], sides[1])) continue;
        throw InputError(fmt::format("--optimizer needs a setting after ':', as in adam:lr=0.5, not '{:.40}'",
                                     parts[index]));
    }
    return method;
}

std::vector<Method> methods_from(std::string_view text, const Settings& shared) {
    if (text == "all") return each_with(all_optimizers(), shared);
    std::vector<Method> methods;
    for (const std::string_view item : items_of(text)) methods.push_back(method_from(item, shared));
    return methods;
}

}  // namespace

std::optional<std::string> SetupOptions::operator[](std::string_view name) const {
    const auto found = named.find(name);
    return found == named.end() ? std::nullopt : found->second;
}

std::int64_t whole_from(std::string_view option, std::string_view text, std::int64_t least,
                        std::int64_t most) {
    const double value = number_from(option, text);
    if (value >= static_cast<double>(least) && value <= static_cast<double>(most) &&
        value == std::trunc(value)) {
        return static_cast<std::int64_t>(value);
    }
    throw InputError(
        fmt::format("--{} needs a whole number from {} to {}, not '{:.40}'", option, least, most, text));
}

View view_from(std::string_view text) {
    const std::vector<double> bounds = numbers_from("view", text);
    if (bounds.size() == 2) return {bounds[0], bounds[1]};
    if (bounds.size() == 4) return {bounds[0], bounds[1], bounds[2], bounds[3]};
    throw InputError("--view needs X0,X1 or X0,X1,Y0,Y1");
}

Setup setup_from(const SetupOptions& options) {
    const std::optional<std::string> surface = options["surface"];
    if (options.formula.has_value() == surface.has_value()) {
        throw InputError(surface ? "give a formula or --surface, not both"
                                 : "give a formula, such as 'x^2', or --surface NAME");
    }
    Setup setup = surface ? surface_named(*surface).setup : Setup{*options.formula};
    const int variables = Formula(setup.formula).variables();
    if (!options.starts.empty()) setup.starts.clear();
    for (const std::string& start : options.starts) setup.starts.push_back(start_from(start, variables));
    Settings shared = setup.methods[0].settings;
    for (const auto& [name, text] : options.named) {
        if (text) set(shared, name, *text);
    }
    setup.methods =
        methods_from(options["optimizer"].value_or(std::string(setup.methods[0].optimizer->name)), shared);
    if (const auto text = options["steps"]) setup.steps = whole_from("steps", *text, 0, max_steps);
    if (const auto text = options["restarts"]) setup.restarts = whole_from("restarts", *text, 0, max_starts);
    if (const auto text = options["seed"]) setup.seed = whole_from("seed", *text, 0, max_seed);
    if (const auto text = options["view"]) setup.view = view_from(*text);
    return setup;
}

}  // namespace descent::lab
