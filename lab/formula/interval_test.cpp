#include "lab/formula/interval.h"

#include <gtest/gtest.h>

#include "lab/formula/formula.h"
#include "support/random.h"
#include "support/testing.h"

namespace descent::lab {
namespace {

// With 11 more bits than a double, which shows a bound that was not rounded outwards.
long double precisely(Operation operation, long double left, long double right) {
    // clang-format off
    switch (operation) {
        case Operation::add:      return left + right;
        case Operation::subtract: return left - right;
        case Operation::multiply: return left * right;
        case Operation::divide:   return left / right;
        case Operation::power:    return std::pow(left, right);
        case Operation::negate:   return -left;
        case Operation::abs:      return std::abs(left);
        case Operation::sqrt:     return std::sqrt(left);
        case Operation::exp:      return std::exp(left);
        case Operation::log:      return std::log(left);
        case Operation::sin:      return std::sin(left);
        case Operation::cos:      return std::cos(left);
        case Operation::tan:      return std::tan(left);
        case Operation::tanh:     return std::tanh(left);
        default:                  return calculate(operation, static_cast<double>(left), 0.0);
    }
    // clang-format on
}

double random_number(Random& random) {
    constexpr std::array special = {0.0,    1.0,    2.0,    3.0,   0.5,   M_PI,
                                    M_PI_2, 1e-170, 1e-320, 1e170, 1e308, 710.0};
    const double size =
        random.below(3) == 0 ? special[random.below(special.size())] : std::pow(10, 6 * random.unit() - 3);
    return random.below(2) == 0 ? size : -size;
}

TEST(Interval, HoldsEveryValueOfEveryOperation) {
    Random random{test_seed()};
    for (int trial = 0; trial < 100'000; ++trial) {
        const auto operation = static_cast<Operation>(random.between(1, static_cast<int>(Operation::tanh)));
        const int right = random.below(4) == 0 ? Tape::x_slot : Tape::y_slot;
        const Tape tape = {{}, {{operation, Tape::x_slot, right}}, {Tape::variable_slots}};
        const Point point = {random_number(random), random_number(random)};
        Region region = {point, point};
        for (auto count = random.below(3); count > 0; --count) {
            region.include({random_number(random), random_number(random)});
        }
        const auto [values, regularity] = enclose(tape, region, 0);
        const Interval range = values[tape.results[0]];
        const long double exact = precisely(operation, point[0], point[right]);
        SCOPED_TRACE(testing::Message()
                     << static_cast<int>(operation) << " at " << point[0] << ", " << point[right]);
        ASSERT_LE(range.low, range.high);
        if (std::isnan(exact)) {
            ASSERT_GE(regularity, Regularity::broken);
        }
        if (!std::isfinite(exact)) continue;
        ASSERT_NE(regularity, Regularity::undefined);
        ASSERT_LE(range.low, exact);
        ASSERT_GE(range.high, exact);
    }
}

TEST(Interval, KeepsWhatIsKnownExactly) {
    const auto range = [](const char* text, double low, double high) {
        const Formula formula(text);
        return enclose(formula.loss_tape(), {{low, 0}, {high, 0}}, 0).values[formula.loss_tape().results[0]];
    };
    EXPECT_EQ(range("3x^2 + abs(x)", -1, 2).low, 0);
    EXPECT_EQ(range("sin(x)", -9, 9).low, -1);
    EXPECT_NEAR(range("cos(x)", 1, 2).high, std::cos(1), 1e-14);
    EXPECT_NEAR(range("1/x", 0, 2).low, 0.5, 1e-14);
}

}  // namespace
}  // namespace descent::lab
