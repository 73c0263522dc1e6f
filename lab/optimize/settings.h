// The numbers that an optimizer is run with.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace descent::lab {

enum class Gradient { exact, forward, central };
constexpr std::array<std::string_view, 3> gradient_names = {"exact", "forward", "central"};

inline std::string_view name_of(Gradient kind) { return gradient_names[static_cast<int>(kind)]; }

// Throws an InputError that lists the names.
Gradient gradient_named(std::string_view name);

// What may change while runs are under way.
struct Settings {
    double rate = 0.1;
    double momentum = 0.9;
    double beta1 = 0.9;
    double beta2 = 0.999;
    double rho = 0.99;
    std::optional<double> eps = {};           // none: each optimizer's default
    std::optional<double> weight_decay = {};  // likewise
    double noise = 0;                         // standard deviation, added to each part of the gradient
    Gradient gradient = Gradient::exact;
    double h = 1e-3;
    double tolerance = 1e-6;

    bool operator==(const Settings&) const = default;
};

enum class Range { positive, not_negative, fraction };  // a fraction is in [0, 1)

struct NumberSetting {
    std::string_view name;  // the option without its dashes, and the key in a run file
    Range range;
    std::string_view help;
};

// Calls visit(NumberSetting, member of each of `settings`...). A member is a double or an optional one.
template <class Visit, class... Each>
void for_each_number(Visit visit, Each&... settings) {
    using Is = NumberSetting;
    visit(Is{"lr", Range::positive, "Learning rate"}, settings.rate...);
    visit(Is{"momentum", Range::fraction, "For momentum and nesterov"}, settings.momentum...);
    visit(Is{"beta1", Range::fraction, "Adam's decay of the mean gradient"}, settings.beta1...);
    visit(Is{"beta2", Range::fraction, "Adam's decay of the mean square"}, settings.beta2...);
    visit(Is{"rho", Range::fraction, "RMSprop's decay of the mean square"}, settings.rho...);
    visit(Is{"eps", Range::not_negative, "Added to the divisor (1e-8; adagrad 1e-10)"}, settings.eps...);
    visit(Is{"weight-decay", Range::not_negative, "Pull towards 0 (0; adamw 0.01)"},
          settings.weight_decay...);
    visit(Is{"noise", Range::not_negative, "Standard deviation of gradient noise"}, settings.noise...);
    visit(Is{"h", Range::positive, "Spacing of an estimated gradient"}, settings.h...);
    visit(Is{"tol", Range::not_negative, "Stop once every coordinate moves less; 0 never stops early"},
          settings.tolerance...);
}

// Throws an InputError that names the setting and its range.
void validate(const Settings& settings);

}  // namespace descent::lab
