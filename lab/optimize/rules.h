// The update rules; those that torch.optim has are as it defines them. Each is one type, with:
//   traits       what the rest of the lab needs to know of it;
//   constructor  the numbers of one step that all coordinates and all runs of a map share;
//   update       that step for one run, through the `Step` of kernel.h.
// Run files resume bit for bit, so the order of the arithmetic must never change.
#pragma once

#include <cmath>

#include "lab/optimize/settings.h"

namespace descent::lab {

constexpr int max_moments = 3;

// The usual rate of an optimizer that chooses its own step.
constexpr double full_step = 1;

struct Traits {
    std::string_view name;   // as typed, and in a run file
    std::string_view label;  // in pictures and sentences

    // The settings that it uses, beside those that every optimizer does.
    std::array<std::string_view, 3> settings = {};

    // The defaults of the settings that have none of their own.
    double eps = 1e-8;
    double weight_decay = 0;

    // Its state, by the keys of a run file: the moments that it keeps for each coordinate, and BetaPowers.
    std::array<const char*, max_moments> moments = {};
    bool keeps_powers = false;

    bool adaptive = false;         // its steps are about as long as the rate, whatever the slope
    bool inertial = false;         // it goes on for a while the way that it was going
    bool chooses_step = false;     // it finds a length for each step, so that a rate of 1 suits any formula
    bool decay_is_penalty = true;  // weight decay is added to the gradient, and so in effect to the loss

    // It settles on a parabola while rate × curvature is below this. Null if it has no such limit.
    double (*stability_limit)(const Settings&) = nullptr;

    constexpr int moment_count() const {
        int count = 0;
        for (const char* key : moments) count += key == nullptr ? 0 : 1;
        return count;
    }

    constexpr bool is_of_squares(int moment) const {
        return std::string_view(moments[moment]).ends_with("second_moment");
    }

    double eps_of(const Settings& settings) const { return settings.eps.value_or(eps); }
    double decay_of(const Settings& settings) const { return settings.weight_decay.value_or(weight_decay); }
    double penalty_of(const Settings& settings) const { return decay_is_penalty ? decay_of(settings) : 0; }
};

// The products of every beta so far. Unlike pow, they round alike everywhere and follow a changed beta.
struct BetaPowers {
    double beta1 = 1;
    double beta2 = 1;

    bool operator==(const BetaPowers&) const = default;
};

// Gradient descent (Cauchy, 1847). On a parabola a step multiplies the distance by 1 - rate × curvature.
struct Sgd {
    static constexpr Traits traits = {
        .name = "sgd", .label = "SGD", .stability_limit = [](const Settings&) { return 2.0; }};

    Sgd(const Settings&, BetaPowers&) {}

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient) { position -= step.rate * gradient; });
    }
};

// The heavy ball (Polyak, 1964). Its limit, and Nesterov's, is where a root of the recurrence reaches -1.
struct Momentum {
    static constexpr Traits traits = {
        .name = "momentum",
        .label = "Momentum",
        .settings = {"momentum"},
        .moments = {"first_moment"},
        .inertial = true,
        .stability_limit = [](const Settings& settings) { return 2 * (1 + settings.momentum); }};

    double momentum;

    Momentum(const Settings& settings, BetaPowers&) : momentum(settings.momentum) {}

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& velocity) {
            velocity = momentum * velocity + gradient;
            position -= step.rate * velocity;
        });
    }
};

// Nesterov's accelerated gradient, in the form of Sutskever and others (2013).
struct Nesterov : Momentum {
    static constexpr Traits traits = {.name = "nesterov",
                                      .label = "Nesterov",
                                      .settings = {"momentum"},
                                      .moments = {"first_moment"},
                                      .inertial = true,
                                      .stability_limit = [](const Settings& settings) {
                                          return 2 * (1 + settings.momentum) / (1 + 2 * settings.momentum);
                                      }};

    using Momentum::Momentum;

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& velocity) {
            velocity = momentum * velocity + gradient;
            position -= step.rate * (gradient + momentum * velocity);
        });
    }
};

// Duchi, Hazan and Singer (2011): divides by the root of the sum of all squared gradients.
struct Adagrad {
    static constexpr Traits traits = {.name = "adagrad",
                                      .label = "Adagrad",
                                      .settings = {"eps"},
                                      .eps = 1e-10,
                                      .moments = {"second_moment"},
                                      .adaptive = true};

    double eps;

    Adagrad(const Settings& settings, BetaPowers&) : eps(traits.eps_of(settings)) {}

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& squares) {
            squares += gradient * gradient;
            position -= step.rate * gradient / (std::sqrt(squares) + eps);
        });
    }
};

// Tieleman and Hinton (2012): Adagrad with a mean that forgets.
struct RmsProp {
    static constexpr Traits traits = {.name = "rmsprop",
                                      .label = "RMSprop",
                                      .settings = {"rho", "eps"},
                                      .moments = {"second_moment"},
                                      .adaptive = true};

    double rho, eps;

    RmsProp(const Settings& settings, BetaPowers&) : rho(settings.rho), eps(traits.eps_of(settings)) {}

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& square) {
            square = rho * square + (1 - rho) * (gradient * gradient);
            position -= step.rate * gradient / (std::sqrt(square) + eps);
        });
    }
};

// Kingma and Ba (2015): the mean gradient over its root mean square, both corrected for having begun at 0.
struct Adam {
    static constexpr Traits traits = {.name = "adam",
                                      .label = "Adam",
                                      .settings = {"beta1", "beta2", "eps"},
                                      .moments = {"first_moment", "second_moment"},
                                      .keeps_powers = true,
                                      .adaptive = true,
                                      .inertial = true};

    double beta1, beta2, eps;
    double mean_correction, root_correction;

    Adam(const Settings& settings, BetaPowers& powers)
        : beta1(settings.beta1), beta2(settings.beta2), eps(traits.eps_of(settings)) {
        // Below 2^-54 a power no longer changes 1 - power, and it would end as a slow subnormal number.
        const auto decayed = [](double power, double beta) { return power < 0x1p-60 ? 0 : power * beta; };
        powers = {decayed(powers.beta1, beta1), decayed(powers.beta2, beta2)};
        mean_correction = 1 / (1 - powers.beta1);
        root_correction = 1 / std::sqrt(1 - powers.beta2);
    }

    void average(double gradient, double& mean, double& square) const {
        mean += (1 - beta1) * (gradient - mean);
        square = beta2 * square + (1 - beta2) * gradient * gradient;
    }

    double move(double rate, double mean, double square) const {
        return rate * mean_correction * mean / (std::sqrt(square) * root_correction + eps);
    }

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& mean, double& square) {
            average(gradient, mean, square);
            position -= move(step.rate, mean, square);
        });
    }
};

// Loshchilov and Hutter (2019): Adam, with weight decay that shrinks the position and bypasses the moments.
struct AdamW : Adam {
    static constexpr Traits traits = {.name = "adamw",
                                      .label = "AdamW",
                                      .settings = Adam::traits.settings,
                                      .weight_decay = 0.01,
                                      .moments = {"first_moment", "second_moment"},
                                      .keeps_powers = true,
                                      .adaptive = true,
                                      .inertial = true,
                                      .decay_is_penalty = false};

    double decay;

    AdamW(const Settings& settings, BetaPowers& powers)
        : Adam(settings, powers), decay(traits.decay_of(settings)) {}

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& mean, double& square) {
            average(gradient, mean, square);
            position = position * (1 - step.rate * decay) - move(step.rate, mean, square);
        });
    }
};

// Reddi, Kale and Kumar (2018): Adam, dividing by the largest mean square so far.
struct AmsGrad : Adam {
    static constexpr Traits traits = {.name = "amsgrad",
                                      .label = "AMSGrad",
                                      .settings = Adam::traits.settings,
                                      .moments = {"first_moment", "second_moment", "peak_second_moment"},
                                      .keeps_powers = true,
                                      .adaptive = true,
                                      .inertial = true};

    using Adam::Adam;

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& mean, double& square, double& peak) {
            average(gradient, mean, square);
            peak = square > peak ? square : peak;
            position -= move(step.rate, mean, peak);
        });
    }
};

// Where a run stands, for a rule that looks at the formula for itself.
struct Place {
    const Formula& formula;
    int time;
    Point point;
    double loss;     // the formula's alone
    Point gradient;  // as the rule is given it
    double penalty;  // of weight decay
};

// Armijo (1966): tries the rate, and halves it until the loss falls by a fair share of what the slope
// promises.
struct Backtracking {
    static constexpr Traits traits = {.name = "backtracking", .label = "Backtracking", .chooses_step = true};

    Backtracking(const Settings&, BetaPowers&) {}

    static Point next(const Place& here, double rate);
    void update(auto step) const { step.point = next(step.place(), step.rate); }
};

// Newton's method, with no safeguard: to where the slope of the fitted parabola is 0, be that its top. The
// rate is the share of that way which it goes.
struct Newton {
    static constexpr Traits traits = {.name = "newton", .label = "Newton", .chooses_step = true};

    Newton(const Settings&, BetaPowers&) {}

    static Point next(const Place& here, double rate);  // NaN if the parabola has no such point
    void update(auto step) const { step.point = next(step.place(), step.rate); }
};

}  // namespace descent::lab
