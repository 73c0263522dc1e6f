#include "judge/quadratic/validate.h"

#include <gtest/gtest.h>

namespace descent::judge {
namespace {

std::string verdict(const std::string& input) {
    try {
        Reader reader(input);
        validate(reader);
        return "valid";
    } catch (const InputError& error) {
        return error.what();
    }
}

TEST(Validate, AcceptsEveryShapeOfTheStatement) {
    EXPECT_EQ(
        verdict("y=x^2 (0,0)\ny=1*x^2+1*x+1 (1,3)\ny=x^2+x (-0.5,-0.25)\ny=0.50*x^2+2 (-199.9,19982.005)\n"),
        "valid");
}

TEST(Validate, NamesLineColumnAndCause) {
    for (const auto& [input, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"", "line 1, column 1: expected a case, found the end of the input"},
             {"y=x^2 (2,4)", "line 1, column 12: expected a newline (LF), found the end of the input"},
             {"y=x^2 (2,4)\r\n", "line 1, column 12: expected a newline (LF), found a line that ends in CR"},
             {"y=x^2 (2,4)\n\n", R"(line 2, column 1: expected "y=", found the end of the line)"},
             {"y=x^2  (2,4)\n", R"(line 1, column 7: expected "(", found a space)"},
             {"y=x² (2,4)\n", R"x(line 1, column 4: expected "^2" (the x^2 term comes first), found "²")x"},
             {"y=x^3 (2,8)\n", R"(line 1, column 5: expected the power 2, found "3")"},
             {"y=2x^2 (2,8)\n", R"(line 1, column 4: expected "*x^2", found "x")"},
             {"y=x^2-1 (2,3)\n", R"(line 1, column 6: expected "+" or a space, found "-")"},
             {"y=x^2+1+x (1,3)\n",
              R"(line 1, column 8: expected a space after the constant term, found "+")"},
             {"y=0.0*x^2 (2,0)\n", "line 1, column 3: a coefficient must be positive"},
             {"y=x^2+01 (2,5)\n", "line 1, column 7: a number has a leading zero"},
             {"y=x^2+1. (2,5)\n", "line 1, column 9: expected a digit after the point, found a space"},
             {"y=x^2+1e0 (2,5)\n",
              R"(line 1, column 8: expected a space after the constant term, found "e")"},
             {"y=x^2 (200,40000)\n", "line 1, column 8: x must be above -200 and below 200"},
             {"y=x^2 (-200,40000)\n", "line 1, column 8: x must be above -200 and below 200"},
             {"y=x^2 (2,5)\n", "line 1, column 10: the point is not on the curve, where y is 4"}}) {
        EXPECT_EQ(verdict(input), message);
    }
    EXPECT_NE(verdict("\xEF\xBB\xBFy=x^2 (2,4)\n").find("byte order mark"), std::string::npos);
    EXPECT_NE(verdict("\xFF\xFEy").find("UTF-16"), std::string::npos);
}

TEST(Validate, HoldsThePointWithinAnAbsoluteOrARelativeMillionth) {
    EXPECT_EQ(verdict("y=x^2 (0,-0.000001)\ny=x^2 (100,10000.01)\n"), "valid");
    EXPECT_NE(verdict("y=x^2 (0,0.00000100000000000000000001)\n"), "valid");
    EXPECT_NE(verdict("y=x^2 (100,10000.01000000000000000001)\n"), "valid");
}

TEST(Validate, HoldsNumbersToTheirLimits) {
    const auto with_a = [](const std::string& a) { return verdict("y=" + a + "*x^2 (0,0)\n"); };
    EXPECT_EQ(with_a(std::string(100, '9')), "valid");
    EXPECT_EQ(with_a("1." + std::string(99, '9')), "valid");
    EXPECT_EQ(with_a("0." + std::string(99, '0') + std::string(100, '1')), "valid");
    EXPECT_EQ(with_a(std::string(101, '9')), "line 1, column 3: a number has more than 100 digits");
    EXPECT_NE(with_a("0." + std::string(100, '0') + "1"), "valid");
    EXPECT_EQ(with_a(std::string(Reader::max_window_bytes, '1')),
              "line 1, column 1: the line is longer than 16 MB");
}

}  // namespace
}  // namespace descent::judge
