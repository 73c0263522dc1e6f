// What a formula is made of.
#pragma once

#include <cmath>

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

// Whether it takes a call to the C library, and so about ten times as long as arithmetic.
inline bool is_transcendental(Operation operation) {
    return operation == Operation::power || operation >= Operation::exp;
}

}  // namespace descent::lab
