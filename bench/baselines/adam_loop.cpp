#include "bench/baselines/adam_loop.h"

#include <array>
#include <cmath>

namespace descent::baseline {
namespace {

using Pair = std::array<double, 2>;

template <class Gradient>
double adam(Pair point, int steps, Gradient gradient_at) {
    constexpr double rate = 0.1, beta1 = 0.9, beta2 = 0.999, eps = 1e-8;
    Pair mean = {}, square = {};
    double power1 = 1, power2 = 1;
    for (int step = 0; step < steps; ++step) {
        const Pair gradient = gradient_at(point[0], point[1]);
        power1 *= beta1;
        power2 *= beta2;
        const double step_size = rate / (1 - power1), correction = 1 / (1 - power2);
#pragma GCC unroll 2
        for (int axis = 0; axis < 2; ++axis) {
            mean[axis] = beta1 * mean[axis] + (1 - beta1) * gradient[axis];
            square[axis] = beta2 * square[axis] + (1 - beta2) * gradient[axis] * gradient[axis];
            point[axis] -= step_size * mean[axis] / (std::sqrt(square[axis] * correction) + eps);
        }
    }
    return point[0] + point[1];
}

}  // namespace

double adam_on_rosenbrock(double start_x, double start_y, int steps) {
    return adam({start_x, start_y}, steps, [](double x, double y) {
        return Pair{-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)};
    });
}

double adam_on_waves(double start_x, double start_y, int steps) {
    return adam({start_x, start_y}, steps, [](double x, double y) {
        return Pair{std::cos(x) * std::cos(y) + 0.05 * std::exp(0.5 * x),
                    0.1 * y - std::sin(x) * std::sin(y)};
    });
}

}  // namespace descent::baseline
