// The update rules, as torch.optim defines them, and what else one step is made of. A single run and a
// map's batch both use these, so they agree bit for bit.
#pragma once

#include <cmath>
#include <type_traits>

#include "lab/optimize/session.h"
#include "support/random.h"

namespace descent::lab {

constexpr bool is_adam(Optimizer kind) { return kind >= Optimizer::adam; }
constexpr bool is_adaptive(Optimizer kind) { return kind >= Optimizer::adagrad; }

inline double weight_decay_of(Optimizer kind, const Settings& settings) {
    return settings.weight_decay.value_or(kind == Optimizer::adamw ? 0.01 : 0);
}

// The numbers of one step that all coordinates share.
struct Coefficients {
    double momentum, beta1, beta2, rho, eps, weight_decay;
    double mean_correction = 1, root_correction = 1;  // Adam's, for moments that began at 0

    // Takes `powers` one step on.
    Coefficients(Optimizer kind, const Settings& settings, BetaPowers& powers)
        : momentum(settings.momentum),
          beta1(settings.beta1),
          beta2(settings.beta2),
          rho(settings.rho),
          eps(settings.eps.value_or(kind == Optimizer::adagrad ? 1e-10 : 1e-8)),
          weight_decay(weight_decay_of(kind, settings)) {
        if (!is_adam(kind)) return;
        // Below 2^-54 a power no longer changes 1 - power, and it would end as a slow subnormal number.
        const auto decayed = [](double power, double beta) { return power < 0x1p-60 ? 0 : power * beta; };
        powers = {decayed(powers.beta1, beta1), decayed(powers.beta2, beta2)};
        mean_correction = 1 / (1 - powers.beta1);
        root_correction = 1 / std::sqrt(1 - powers.beta2);
    }
};

// One coordinate's next position. Its Moments come one by one, as a batch keeps them in separate arrays.
template <Optimizer Kind>
double update(double position, double gradient, double rate, double& first, double& second, double& peak,
              const Coefficients& with) {
    if constexpr (Kind == Optimizer::adamw) {
        position *= 1 - rate * with.weight_decay;
    } else {
        gradient += with.weight_decay * position;
    }
    if constexpr (Kind == Optimizer::sgd) {
        return position - rate * gradient;
    } else if constexpr (!is_adaptive(Kind)) {
        first = with.momentum * first + gradient;
        if constexpr (Kind == Optimizer::nesterov)
            return position - rate * (gradient + with.momentum * first);
        return position - rate * first;
    } else if constexpr (!is_adam(Kind)) {
        const double square = gradient * gradient;
        second = Kind == Optimizer::adagrad ? second + square : with.rho * second + (1 - with.rho) * square;
        return position - rate * gradient / (std::sqrt(second) + with.eps);
    } else {
        first += (1 - with.beta1) * (gradient - first);
        second = with.beta2 * second + (1 - with.beta2) * gradient * gradient;
        if constexpr (Kind == Optimizer::amsgrad) {
            peak = second > peak ? second : peak;
        }
        const double root = std::sqrt(Kind == Optimizer::amsgrad ? peak : second);
        return position - rate * with.mean_correction * first / (root * with.root_correction + with.eps);
    }
}

// Calls `use` with the optimizer as a compile-time constant.
template <int Index = 0, class Use>
void with_optimizer(Optimizer kind, Use use) {
    constexpr auto candidate = static_cast<Optimizer>(Index);
    if (kind == candidate) return use(std::integral_constant<Optimizer, candidate>{});
    if constexpr (Index + 1 < optimizer_names.size()) with_optimizer<Index + 1>(kind, use);
}

// An estimated slope compares the loss `h` ahead with that here (forward) or `h` behind (central).
inline double estimate_spacing(const Settings& settings) {
    return settings.gradient == Gradient::central ? 2 * settings.h : settings.h;
}

// The noise of the update that follows `step` finished ones. It depends on nothing else, so every run gets
// the same. Twelve uniform numbers less 6 are close to a standard normal one, with no call to the C library.
inline Point noise_at(std::uint64_t seed, int step, double deviation) {
    if (deviation == 0) return {0, 0};
    Random random{Random{Random{seed}.next() + static_cast<std::uint64_t>(step)}.next()};
    Point noise = {-6, -6};
    for (double& part : noise) {
        for (int term = 0; term < 12; ++term) part += random.unit();
        part *= deviation;
    }
    return noise;
}

}  // namespace descent::lab
