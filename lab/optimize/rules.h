// The update rules, as torch.optim defines them. Each is one type, with:
//   traits       what the rest of the lab needs to know of it;
//   constructor  the numbers of one step that all coordinates and all runs of a map share;
//   update       that step for one run, through the `Step` of kernel.h.
// Run files resume bit for bit, so the order of the arithmetic must never change.
#pragma once

#include <cmath>

#include "lab/optimize/settings.h"

namespace descent::lab {

constexpr int max_moments = 3;

struct Traits {
    std::string_view name;   // as typed, and in a run file
    std::string_view label;  // in pictures and sentences

    // The defaults of the settings that have none of their own.
    double eps = 1e-8;
    double weight_decay = 0;

    // Its state, by the keys of a run file: the moments that it keeps for each coordinate, and BetaPowers.
    std::array<const char*, max_moments> moments = {};
    bool keeps_powers = false;

    bool adaptive = false;         // its steps are about as long as the rate, whatever the slope
    bool inertial = false;         // it goes on for a while the way that it was going
    bool decay_is_penalty = true;  // weight decay is added to the gradient, and so in effect to the loss

    // It settles on a parabola while rate × curvature is below this. Null if it has no such limit.
    double (*stability_limit)(const Settings&) = nullptr;

    constexpr int moment_count() const {
        int count = 0;
        for (const char* key : moments) count += key == nullptr ? 0 : 1;
        return count;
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

    double rate;

    Sgd(const Settings& settings, BetaPowers&) : rate(settings.rate) {}

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient) { position -= rate * gradient; });
    }
};

// The heavy ball (Polyak, 1964). Its limit, and Nesterov's, is where a root of the recurrence reaches -1.
struct Momentum {
    static constexpr Traits traits = {
        .name = "momentum",
        .label = "Momentum",
        .moments = {"first_moment"},
        .inertial = true,
        .stability_limit = [](const Settings& settings) { return 2 * (1 + settings.momentum); }};

    double rate, momentum;

    Momentum(const Settings& settings, BetaPowers&) : rate(settings.rate), momentum(settings.momentum) {}

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& velocity) {
            velocity = momentum * velocity + gradient;
            position -= rate * velocity;
        });
    }
};

// Nesterov's accelerated gradient, in the form of Sutskever and others (2013).
struct Nesterov : Momentum {
    static constexpr Traits traits = {.name = "nesterov",
                                      .label = "Nesterov",
                                      .moments = {"first_moment"},
                                      .inertial = true,
                                      .stability_limit = [](const Settings& settings) {
                                          return 2 * (1 + settings.momentum) / (1 + 2 * settings.momentum);
                                      }};

    using Momentum::Momentum;

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& velocity) {
            velocity = momentum * velocity + gradient;
            position -= rate * (gradient + momentum * velocity);
        });
    }
};

// Duchi, Hazan and Singer (2011): divides by the root of the sum of all squared gradients.
struct Adagrad {
    static constexpr Traits traits = {
        .name = "adagrad", .label = "Adagrad", .eps = 1e-10, .moments = {"second_moment"}, .adaptive = true};

    double rate, eps;

    Adagrad(const Settings& settings, BetaPowers&) : rate(settings.rate), eps(traits.eps_of(settings)) {}

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& squares) {
            squares += gradient * gradient;
            position -= rate * gradient / (std::sqrt(squares) + eps);
        });
    }
};

// Tieleman and Hinton (2012): Adagrad with a mean that forgets.
struct RmsProp {
    static constexpr Traits traits = {
        .name = "rmsprop", .label = "RMSprop", .moments = {"second_moment"}, .adaptive = true};

    double rate, rho, eps;

    RmsProp(const Settings& settings, BetaPowers&)
        : rate(settings.rate), rho(settings.rho), eps(traits.eps_of(settings)) {}

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& square) {
            square = rho * square + (1 - rho) * (gradient * gradient);
            position -= rate * gradient / (std::sqrt(square) + eps);
        });
    }
};

// Kingma and Ba (2015): the mean gradient over its root mean square, both corrected for having begun at 0.
struct Adam {
    static constexpr Traits traits = {.name = "adam",
                                      .label = "Adam",
                                      .moments = {"first_moment", "second_moment"},
                                      .keeps_powers = true,
                                      .adaptive = true,
                                      .inertial = true};

    double beta1, beta2, eps;
    double step_size, root_correction;

    Adam(const Settings& settings, BetaPowers& powers)
        : beta1(settings.beta1), beta2(settings.beta2), eps(traits.eps_of(settings)) {
        // Below 2^-54 a power no longer changes 1 - power, and it would end as a slow subnormal number.
        const auto decayed = [](double power, double beta) { return power < 0x1p-60 ? 0 : power * beta; };
        powers = {decayed(powers.beta1, beta1), decayed(powers.beta2, beta2)};
        step_size = settings.rate * (1 / (1 - powers.beta1));
        root_correction = 1 / std::sqrt(1 - powers.beta2);
    }

    void average(double gradient, double& mean, double& square) const {
        mean += (1 - beta1) * (gradient - mean);
        square = beta2 * square + (1 - beta2) * gradient * gradient;
    }

    double move(double mean, double square) const {
        return step_size * mean / (std::sqrt(square) * root_correction + eps);
    }

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& mean, double& square) {
            average(gradient, mean, square);
            position -= move(mean, square);
        });
    }
};

// Loshchilov and Hutter (2019): Adam, with weight decay that shrinks the position and bypasses the moments.
struct AdamW : Adam {
    static constexpr Traits traits = {.name = "adamw",
                                      .label = "AdamW",
                                      .weight_decay = 0.01,
                                      .moments = {"first_moment", "second_moment"},
                                      .keeps_powers = true,
                                      .adaptive = true,
                                      .inertial = true,
                                      .decay_is_penalty = false};

    double shrinkage;

    AdamW(const Settings& settings, BetaPowers& powers)
        : Adam(settings, powers), shrinkage(1 - settings.rate * traits.decay_of(settings)) {}

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& mean, double& square) {
            average(gradient, mean, square);
            position = position * shrinkage - move(mean, square);
        });
    }
};

// Reddi, Kale and Kumar (2018): Adam, dividing by the largest mean square so far.
struct AmsGrad : Adam {
    static constexpr Traits traits = {.name = "amsgrad",
                                      .label = "AMSGrad",
                                      .moments = {"first_moment", "second_moment", "peak_second_moment"},
                                      .keeps_powers = true,
                                      .adaptive = true,
                                      .inertial = true};

    using Adam::Adam;

    void update(auto step) const {
        step.each_axis([&](double& position, double gradient, double& mean, double& square, double& peak) {
            average(gradient, mean, square);
            peak = square > peak ? square : peak;
            position -= move(mean, peak);
        });
    }
};

}  // namespace descent::lab
