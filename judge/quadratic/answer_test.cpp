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

// tests/solver_test.cpp has the forms that the solver reads too.
TEST(Answer, ReadsWhatIsPastTheSolversLimits) {
    EXPECT_EQ(answer("y=x^2+x^2+4x+7-2"), "3.000000\n");
    EXPECT_EQ(answer("y=1e-400*x^2+2e-200*x"), "-1.000000\n");
}

TEST(Answer, ReadsALineLongerThanTheReadersWindow) {
    const std::string one_case = "y=x²−1" + std::string(993, ' ');  // 999 characters
    std::string line, answers;
    for (int i = 0; i < 40'000; ++i) {
        line += one_case;
        answers += "-1.000000\n";
    }
    EXPECT_TRUE(answer(line + "\ny=x^2") == answers + "0.000000\n");
    EXPECT_EQ(complaint("y=x^2\n" + line + "y=x^3"), "line 2, column 39960005: the power must be 0, 1 or 2");
    EXPECT_EQ(complaint("y=" + std::string(Reader::max_window_bytes, ' ') + "x^2"),
              "line 1, column 1: the line is longer than 16 MB");
}

TEST(Answer, NamesLineColumnAndCause) {
    EXPECT_EQ(complaint("y=x^2\r\n\r\n y=-x^2\r\n"),
              "line 3, column 2: the coefficient of x^2 must be positive");
    EXPECT_EQ(complaint("y=x+1"), "line 1, column 1: the coefficient of x^2 must be positive");
    EXPECT_EQ(complaint("y=x^20"), "line 1, column 5: the power must be 0, 1 or 2");
    EXPECT_EQ(complaint("y=x²+ (1,1)"), R"(line 1, column 7: expected a number or "x", found "(")");
    for (const char* input : {"y=x^2\n2\n", "y=x^2+1 2", "y=x^2+1,5", "y=x^2+2*", "y=x^2--1", "y=x^2 (1,1",
                              "y=x^2.5", "y=1e99999*x^2", "y=x^2 (1,1e5e5)", "y=x^2+0e+"}) {
        EXPECT_TRUE(complaint(input).starts_with("line ")) << input;
    }
}

}  // namespace
}  // namespace descent::judge
