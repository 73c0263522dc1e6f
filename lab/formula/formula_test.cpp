#include "lab/formula/formula.h"

#include <gtest/gtest.h>

#include "support/random.h"
#include "support/testing.h"

namespace descent::lab {
namespace {

FormulaError error_of(const std::string& text) {
    try {
        const Formula formula(text);
    } catch (const FormulaError& error) {
        return error;
    }
    throw std::logic_error("accepted: " + text);
}

TEST(Formula, ReadsWhatPeopleTypeAndPaste) {
    constexpr double x = 1.5, y = -0.5;
    const std::vector<std::pair<const char*, double>> cases = {{"x^4-4x^2+0.5x+5", 1.8125},
                                                               {"x⁵ − 2x⁴ + 2", -0.53125},
                                                               {"x**2", 2.25},
                                                               {"2(x+1)", 5},
                                                               {"-x^2", -2.25},
                                                               {"y=x^2", 2.25},
                                                               {"f(x,y) = x y", -0.75},
                                                               {"L(x)=x", x},
                                                               {"2^3^2", 512},
                                                               {"2^-x^2", std::pow(2, -2.25)},
                                                               {"x^2y", -1.125},
                                                               {"1/2x", 0.75},
                                                               {"x-y-1", 1},
                                                               {"x/3/2", 0.25},
                                                               {"--x", x},
                                                               {"x*-y", 0.75},
                                                               {"(x+1)(x-1)", 1.25},
                                                               {"2pi x", 3 * M_PI},
                                                               {"πx", M_PI * x},
                                                               {"2e", 2 * M_E},
                                                               {"2e-1", 0.2},
                                                               {"2e^x", 2 * std::exp(x)},
                                                               {"e^{-x}", std::exp(-x)},
                                                               {"xsin(y)", x * std::sin(y)},
                                                               {".5X", 0.75},
                                                               {"sin(x)^2", std::pow(std::sin(x), 2)},
                                                               {"cos²(x)", std::pow(std::cos(x), 2)},
                                                               {"sin^2(x)+cos^2(x)", 1},
                                                               {"tan(x)-tanh(x)", std::tan(x) - std::tanh(x)},
                                                               {"ln(x)+Log(x)", 2 * std::log(x)},
                                                               {"√4x", 3},
                                                               {"sqrt(abs(y)/2)", 0.5},
                                                               {"2|y||x|", 1.5},
                                                               {"||y|-x|", 1},
                                                               {"x⁻²", 1 / 2.25},
                                                               {"x¹⁰", std::pow(x, 10)},
                                                               {"3×x·y÷2", -1.125},
                                                               {"½[x+y]", 0.5},
                                                               {"\ufeffx\u00a0+\t1\r\n", 2.5},
                                                               {"y^3", -0.125},
                                                               {"x^0", 1}};
    for (const auto& [text, value] : cases) EXPECT_NEAR(Formula(text).loss({x, y}), value, 1e-13) << text;
}

TEST(Formula, KnowsItsVariables) {
    EXPECT_EQ(Formula("y = x").variables(), 1);
    EXPECT_EQ(Formula("y^2").variables(), 2);
    EXPECT_EQ(Formula("f(x, y) = x").variables(), 2);
    EXPECT_FALSE(Formula("tan(x)").moves());
    EXPECT_TRUE(Formula("x - t").moves());
    EXPECT_EQ(Formula("x - t").loss({5, 0}, 3), 2);
}

TEST(Formula, SaysWhatItExpectedAndWhere) {
    const std::vector<std::tuple<const char*, std::size_t, const char*>> cases = {
        {"", 0, "a number"},
        {"x² + ", 5, "a number"},
        {"(x+1", 4, "')'"},
        {"[x)", 2, "']'"},
        {"|x", 2, "'|'"},
        {"x)", 1, "an operator"},
        {"x2", 1, "^ or *"},
        {"1 000x", 2, "^ or *"},
        {"0,5x", 1, "decimal point"},
        {"sin x", 4, "'('"},
        {"sinx", 3, "'('"},
        {"2 + sinh(x)", 4, "'sinh'"},
        {"x+z", 2, "'z'"},
        {"log10(x)", 3, "'('"},
        {"e^2x", 3, "e^(2x)"},
        {"1e999", 0, "below"},
        {"y = x+y", 6, "both sides"},
        {"t^2", 0, "step count"},
        {"sin⁻¹(x)", 3, "inverse"},
        {"x\xff", 1, "an operator"},
        {"x^2 = 0", 4, "an operator"}};
    for (const auto& [text, column, words] : cases) {
        const FormulaError error = error_of(text);
        EXPECT_EQ(error.column, column) << text;
        EXPECT_NE(error.problem.find(words), std::string::npos) << text << ": " << error.problem;
    }
    EXPECT_STREQ(error_of("x²+\x1b(").what(),
                 "expected a number, a variable, a function or '('\n  x²+\\x1b(\n     ^");
}

TEST(Formula, RefusesPastItsLimits) {
    const auto nested = [](int depth) { return std::string(depth, '(') + "x" + std::string(depth, ')'); };
    EXPECT_EQ(Formula(nested(max_formula_nesting)).loss({2, 0}), 2);
    EXPECT_EQ(error_of(nested(max_formula_nesting + 1)).problem, "nested more than 100 deep");
    EXPECT_EQ(error_of(std::string(3000, '-') + "x").problem, "nested more than 100 deep");
    EXPECT_EQ(Formula(std::string(max_formula_bytes, 'x')).slope({1, 0}).gradient[0], max_formula_bytes);
    EXPECT_EQ(error_of(std::string(max_formula_bytes + 1, 'x')).problem, "longer than 4000 bytes");
}

TEST(Formula, DerivativesMatchDifferences) {
    Random random{test_seed()};
    constexpr double h = 1e-5;
    for (const char* text :
         {"x^5y^2 - 3x/y", "sin(xy)cos(x - y)", "tan(x/3) + tanh(-xy)", "exp(-x^2)log(x + y)",
          "sqrt(x^2 + y)", "abs(x - 3)y", "x^y + 2^x + y^1.5", "-(-x)^3 + -y*-y", "x^-2/(x/x + y)"}) {
        const Formula formula(text);
        const Point at = {0.5 + random.unit(), 0.5 + random.unit()};
        const Curvature exact = formula.curvature(at);
        EXPECT_EQ(formula.slope(at).gradient, exact.gradient) << text;
        for (const Point& axis : {Point{1, 0}, Point{0, 1}}) {
            const Slope ahead = formula.slope(moved(at, axis, h)),
                        behind = formula.slope(moved(at, axis, -h));
            const Point change = difference(ahead.gradient, behind.gradient);
            EXPECT_NEAR(dot(exact.gradient, axis), (ahead.loss - behind.loss) / (2 * h), 1e-6) << text;
            EXPECT_NEAR(dot({exact.xx, exact.xy}, axis), change[0] / (2 * h), 1e-5) << text;
            EXPECT_NEAR(dot({exact.xy, exact.yy}, axis), change[1] / (2 * h), 1e-5) << text;
        }
    }
    EXPECT_EQ(Formula("abs(x)").slope({0, 0}).gradient[0], 0);
}

TEST(Formula, SurvivesPartsThatOverflow) {
    EXPECT_EQ(Formula("1/(1 + exp(-25x)) + x^2").slope({-30, 0}).gradient[0], -60);
    EXPECT_EQ(Formula("1/(1 + exp(-25x)) + x^2").curvature({-3e6, 0}).xx, 2);
    EXPECT_NEAR(Formula("log(1 + exp(x))").loss({5000, 0}), 5000, 1e-9);
    EXPECT_NEAR(Formula("log(1 + exp(x))").slope({5000, 0}).gradient[0], 1, 1e-12);
    EXPECT_EQ(Formula("exp(x)/(exp(x) + exp(y))").loss({-900, -900}), 0.5);
    EXPECT_NEAR(Formula("sqrt(1 + x^4)").loss({1e100, 0}), 1e200, 1e186);
    EXPECT_NEAR(Formula("(x^4)^0.25").loss({-1e100, 0}), 1e100, 1e88);
    EXPECT_EQ(Formula("x^4 - x^2").loss({1e200, 0}), HUGE_VAL);
}

TEST(Formula, TheTipOfAConeHasSlopeZero) {
    for (const char* text : {"sqrt((x - 1)^2 + y^2)", "sqrt(x^2 - 2x + 1 + y^2)", "((x - 1)^2 + y^2)^0.5"}) {
        EXPECT_EQ(Formula(text).slope({1, 0}).gradient, (Point{0, 0})) << text;
    }
    EXPECT_EQ(Formula("sqrt(x)").slope({0, 0}).gradient[0], HUGE_VAL);
}

TEST(Tape, TellsADomainFromAnOverflow) {
    const auto fault = [](const char* text, double x) { return Formula(text).loss_tape().fault({x, 0}, 0); };
    EXPECT_EQ(fault("x^4 - x^2", 1e200), Fault::overflow);
    EXPECT_EQ(fault("0log(x)", -1), Fault::log_domain);
    EXPECT_EQ(fault("sqrt(x)", -1), Fault::sqrt_domain);
    EXPECT_EQ(fault("x^0.3", -1), Fault::power_domain);
    EXPECT_EQ(fault("x + 1/0", 1), Fault::division_by_zero);
    EXPECT_EQ(fault("1/exp(x)", 1000), Fault::none);
}

}  // namespace
}  // namespace descent::lab
