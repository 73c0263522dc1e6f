// A formula as straight-line code. Each instruction fills the next slot from two earlier ones.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "lab/formula/point.h"

namespace descent::lab {

// clang-format off
enum class Operation {
    leaf, add, subtract, multiply, divide, power, negate, abs, sign, sqrt, exp, log, sin, cos, tan, tanh
};
// clang-format on

// Calls `use` with the operation as a function of two numbers, so that one number and a whole batch
// share one definition.
template <class Use>
auto with_operation(Operation operation, Use use) {
    // clang-format off
    switch (operation) {
        case Operation::add:      return use([](double a, double b) { return a + b; });
        case Operation::subtract: return use([](double a, double b) { return a - b; });
        case Operation::multiply: return use([](double a, double b) { return a * b; });
        case Operation::divide:   return use([](double a, double b) { return a / b; });
        case Operation::power:    return use([](double a, double b) { return std::pow(a, b); });
        case Operation::negate:   return use([](double a, double) { return -a; });
        case Operation::abs:      return use([](double a, double) { return std::abs(a); });
        case Operation::sign:     return use([](double a, double) { return a > 0 ? 1.0 : a < 0 ? -1.0 : 0.0; });
        case Operation::sqrt:     return use([](double a, double) { return std::sqrt(a); });
        case Operation::exp:      return use([](double a, double) { return std::exp(a); });
        case Operation::log:      return use([](double a, double) { return std::log(a); });
        case Operation::sin:      return use([](double a, double) { return std::sin(a); });
        case Operation::cos:      return use([](double a, double) { return std::cos(a); });
        case Operation::tan:      return use([](double a, double) { return std::tan(a); });
        case Operation::tanh:     return use([](double a, double) { return std::tanh(a); });
        case Operation::leaf:     break;
    }
    // clang-format on
    return use([](double a, double) { return a; });
}

inline double calculate(Operation operation, double left, double right) {
    return with_operation(operation, [=](auto function) { return function(left, right); });
}

struct Instruction {
    Operation operation;
    int left;
    int right;  // equals `left` where there is one operand
};

// Why a value is not finite.
enum class Fault { none, overflow, division_by_zero, log_domain, sqrt_domain, power_domain };

struct Tape {
    static constexpr int x_slot = 0, y_slot = 1, time_slot = 2, variable_slots = 3;

    std::vector<double> constants;  // in the slots after the variables
    std::vector<Instruction> instructions;
    std::vector<int> results;  // slots

    std::size_t first_result_slot() const { return variable_slots + constants.size(); }
    std::size_t slots() const { return first_result_slot() + instructions.size(); }

    // Every slot's value, good until this thread's next call.
    const double* evaluate(Point point, double time) const;

    // A first-order bound on the rounding error of the first result.
    double rounding(Point point, double time) const;

    // Whether an exp has underflowed or a tanh has rounded to ±1, which flattens a slope that is not 0.
    bool saturates(Point point, double time) const;

    // The first fault on the way to the results.
    Fault fault(Point point, double time) const;
};

}  // namespace descent::lab
