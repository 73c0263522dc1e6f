#include "judge/quadratic/answer.h"

#include <gtest/gtest.h>

namespace descent::judge {
namespace {

std::string complaint(std::string_view input) {
    try {
        return "accepted: " + answer(input);
    } catch (const InputError& error) {
        return error.what();
    }
}

TEST(Answer, RoundsTiesToEvenAndNeverSignsZero) {
    EXPECT_EQ(answer("y=x^2+0.0000005\ny=x^2+0.0000015\ny=x^2+0.001*x\ny=x^2+0.002*x\n"),
              "0.000000\n0.000002\n0.000000\n-0.000001\n");
    EXPECT_EQ(answer("y=3*x^2+x (0,0)\n", 12), "-0.083333333333\n");
}

TEST(Answer, IsExactWhereDoublesCancel) { EXPECT_EQ(answer("y=1e-50*x^2+2*x+1e50+0.125\n"), "0.125000\n"); }

TEST(Answer, ReadsCasesAsPeopleTypeThem) {
    for (const char* input : {"y=2*x^2+4*x+5 (1,11)", "\xEF\xBB\xBF\r\n\r\ny=2*x^2+4*x+5 (1,11)\r\n\x1A",
                              "1\ny=2*x^2+4*x+5\r", " Y = 2 * X ^ 2 + 4 X + 5 ( - 1 , 3 ) ", "y=5-4x+2x**2",
                              "y=+2.x^2+-.4e1*x^1+5x^0", "y=2x²−4x+5（−1，11）", "y=x^2+x^2+4x+7-2"}) {
        EXPECT_EQ(complaint(input), "accepted: 3.000000\n") << input;
    }
    EXPECT_EQ(answer("y=x^2 (2,4) y=x^2+1 y=x^2+2(0,2)y=x^2-3"), "0.000000\n1.000000\n2.000000\n-3.000000\n");
    EXPECT_EQ(answer("\n \n"), "");
}

TEST(Answer, NamesLineColumnAndCause) {
    EXPECT_EQ(complaint("y=x^2\r\n\r\n y=-x^2\r\n"),
              "line 3, column 2: the coefficient of x^2 must be positive");
    EXPECT_EQ(complaint("y=x+1"), "line 1, column 1: the coefficient of x^2 must be positive");
    EXPECT_EQ(complaint("y=x^20"), "line 1, column 5: the power must be 0, 1 or 2");
    EXPECT_EQ(complaint("y=x²+ (1,1)"), R"(line 1, column 7: expected a number or "x", found "(")");
    for (const char* input : {"y=x^2\n2\n", "y=x^2+1 2", "y=x^2+1,5", "y=x^2+2*", "y=x^2--1", "y=x^2 (1,1",
                              "y=x^2.5", "y=1e99999*x^2"}) {
        EXPECT_TRUE(complaint(input).starts_with("line ")) << input;
    }
}

}  // namespace
}  // namespace descent::judge
