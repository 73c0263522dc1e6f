// What the solver accepts, what it refuses, and how it rounds.
#include <gtest/gtest.h>

#include "solution/embedded.h"

namespace descent::solution {
namespace {

using Table = std::initializer_list<std::pair<std::string, std::string>>;

void expect_answers(Table table) {
	for (const auto& [input, answers] : table) {
		const Result result = solve(input);
		EXPECT_EQ(result.answers, answers + "\n") << input;
		EXPECT_EQ(result.messages, "") << input;
		EXPECT_EQ(result.status, 0) << input;
	}
}

// The bad line stands between two good ones, which must both survive.
void expect_refusals(Table table) {
	for (const auto& [line, message] : table) {
		const Result result = solve("y=x^2+1\n" + line + "\ny=x^2+2\n");
		EXPECT_EQ(result.answers, "1.000000\nnan\n2.000000\n") << line;
		EXPECT_EQ(result.messages, "line 2, column " + message + "\n") << line;
		EXPECT_EQ(result.status, 1) << line;
	}
}

TEST(Forms, EverySpellingOfACaseGivesOneAnswer) {
	for (const char* line : {"y=2*x^2+4*x+3 (1,9)", "Y=2*X^2+4*X+3 (1,9)", "y=3+4*x+2*x^2 (1,9)", "y=2x^2+4x+3(1,9)",
			 " y = 2 * x ^ 2 +\t4 x + 3 ( - 1 , + 1 ) ", "y=2*x**2+4*x^1+3*x^0 (1,9)",
			 "y=+2.*x^2+.4e1*x+300E-2 (.5,5.5e0)", "y=2*x^2+4*x+3", "y=2*x^2-4*x+3 (1,1)", "y=2*x^2+-4*x+3 (1,1)",
			 "y=2x²−4x+3 （−1，9）", "y=2×x²+4x+30e−1\u3000(1,\u00a09)",
			 "y=0000000000000000000002*x^2+4.00000000000000000000000*x+3 (1e+100,1)"}) {
		expect_answers({{line, "1.000000"}});
	}
}

TEST(Forms, EveryWayToSaveAFileGivesTheSameAnswers) {
	for (const char* file : {"y=x^2 (2,4)\r\ny=2*x^2+1 (3,19)\r\n", "y=x^2 (2,4)\ry=2*x^2+1 (3,19)\r",
			 "\ufeffy=x^2 (2,4)\ny=2*x^2+1 (3,19)", "y=x^2 (2,4)\r\ny=2*x^2+1 (3,19)\r\n\x1a",
			 "\n \ny=x^2 (2,4)\n\n\t\ny=2*x^2+1 (3,19)\n\n", "\ufeff2 \r\ny=x^2 (2,4)\ny=2*x^2+1 (3,19)\n",
			 "y=x^2 (2,4) y=2*x^2+1 (3,19)", "y=x^2Y = 2*x^2+1"}) {
		expect_answers({{file, "0.000000\n1.000000"}});
	}
	EXPECT_EQ(solve(""), (Result{0, "", ""}));
}

TEST(Rounding, TiesGoToEvenAndZeroHasNoSign) {
	expect_answers({{"y=x^2+0.0000005", "0.000000"}, {"y=x^2+0.0000015", "0.000002"}, {"y=x^2-0.0000025", "-0.000002"},
		{"y=x^2-0.0000005", "0.000000"}, {"y=x^2-0.0000001", "0.000000"}, {"y=32*x^2+x", "-0.007812"},
		{"y=32*x^2+x+1", "0.992188"}, {"y=x^2+0.0000005" + std::string(90, '0') + "1", "0.000001"},
		{"y=1e100*x^2+1e-100*x+0.0000015", "0.000001"}, {"y=x^2+99999999.9999995", "100000000.000000"}});
}

TEST(Rounding, HoldsWhereDoublesDoNot) {
	expect_answers({{"y=3*x^2+1000000000*x (0,0)", "-83333333333333333.333333"},
		{"y=x^2+9000000000000001*x", "-20250000000000004500000000000000.250000"},
		{"y=x^2+20000000000000001*x", "-100000000000000010000000000000000.250000"},  // just past 128 bits
		{"y=x^2+2e50*x+1e100", "0.000000"}, {"y=1e100*x^2+1 (0.0000001,1)", "1.000000"},
		{"y=1e-100*x^2+1e100*x", "-25" + std::string(298, '0') + ".000000"},
		{"y=x^2+" + std::string(100, '9'), std::string(100, '9') + ".000000"},
		{"y=x^2+1" + std::string(100, '0') + ".000000", "1" + std::string(100, '0') + ".000000"},
		{"y=x^2+0e9999", "0.000000"}});
}

TEST(Refusals, NameThePlaceAndTheCause) {
	expect_refusals({{"x^2 (1,1)", "1: expected y="}, {"7", "1: expected y="},
		{"Case 1: y=x^2 (1,1)", "1: expected y="}, {"y=", "3: expected a number"},
		{"y=x^2+ (1,1)", "8: expected a number"}, {"y=x^2+2* (1,1)", "10: expected x"},
		{"y=x^2+1e (1,1)", "9: expected an exponent"}, {"y=x^2+1.2.3 (1,1)", "10: unexpected character"},
		{"y=x^2+1,5 (1,1)", "8: unexpected character"}, {"y=x^2+3y (1,1)", "8: unexpected character"},
		{"y=x^2 (x,y)", "8: expected a number"}, {"y=x^2 (1 1)", "10: expected a comma"},
		{"y=x² （1，1", "10: expected )"}, {"y=x^2 (1,1) 5", "13: unexpected character"},
		{"y=x^3 (1,1)", "5: the power must be 0, 1 or 2"}, {"y=x^20 (1,1)", "5: the power must be 0, 1 or 2"},
		{"y=x³ (1,1)", "4: the power must be 0, 1 or 2"}, {"y=x^2+x+2*x (1,4)", "9: this power came before"},
		{"y=1-x^2 (1,0)", "5: no minimum: x^2 needs a coefficient above 0"},
		{"y=0.0*x^2 (1,0)", "3: no minimum: x^2 needs a coefficient above 0"},
		{"y=x+1 (1,2)", "7: no minimum: x^2 is missing"},
		{std::string("y\0=\0x\0", 6), "2: the input must be UTF-8 text"}});
}

TEST(Refusals, GuardTheLimits) {
	expect_refusals({{"y=x^2+1.1e100", "7: a number is outside 1e-100 to 1e100"},
		{"y=x^2+1.0000000000000000000001e100", "7: a number is outside 1e-100 to 1e100"},
		{"y=x^2+9e-101", "7: a number is outside 1e-100 to 1e100"},
		{"y=x^2+1e99999999999999999999", "7: a number is outside 1e-100 to 1e100"},
		{"y=x^2 (1e101,1)", "8: a number is outside 1e-100 to 1e100"},
		{"y=x^2+1." + std::string(100, '1'), "7: a number has over 100 significant digits"},
		{"y=x^2+" + std::string(1001, '0'), "7: a number is over 1000 characters long"},
		{"y=x^2 (1," + std::string(300000, '1') + ")", "10: a number is over 1000 characters long"}});
}

TEST(Refusals, LoseNoCaseOnTheSameLine) {
	const Result result = solve("y=x^3 é y=x^2+1 (0,1) y=-x^2 (1,1)\rx^2 (1,1) y=x^2+2\r\ny=?");
	EXPECT_EQ(result.answers, "nan\n1.000000\nnan\nnan\n2.000000\nnan\n");
	EXPECT_EQ(result.messages,
		"line 1, column 5: the power must be 0, 1 or 2\n"
		"line 1, column 26: no minimum: x^2 needs a coefficient above 0\n"
		"line 2, column 1: expected y=\nline 3, column 3: expected a number\n");
}

TEST(Refusals, StopTalkingAfterTwenty) {
	std::string input;
	for (int i = 0; i < 50; ++i) input += "?\n";
	const Result result = solve(input);
	EXPECT_EQ(result.answers.size(), 50 * 4);
	EXPECT_TRUE(result.messages.ends_with("line 20, column 1: expected y=\nand 30 more bad cases\n"));
}

}  // namespace
}  // namespace descent::solution
