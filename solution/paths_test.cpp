// Each path is reached, and all give the same bytes.
#include <gtest/gtest.h>

#include "solution/embedded.h"
#include "support/random.h"
#include "support/testing.h"

namespace descent::solution {
namespace {

std::string repeat(const std::string& text, int count) {
	std::string result;
	for (int i = 0; i < count; ++i) result += text;
	return result;
}

// Its shape depends on `shape` alone, and its digits on `digits`.
std::string draw_line(Random shape, Random& digits) {
	const auto pick = [&](std::initializer_list<const char*> choices) {
		return std::string(choices.begin()[shape.below(choices.size())]);
	};
	const auto number = [&] {
		const int most = shape.below(4) == 0 ? 9 : 3;
		std::string text(shape.between(1, most), '0');
		if (shape.below(2) == 0) text += "." + std::string(shape.between(0, most), '0');
		for (char& letter : text) letter += letter == '0' ? digits.below(10) : 0;
		return text;
	};
	std::string line = pick({"y=", "y=", "Y = ", " y="});
	if (shape.below(4) != 0) line += number() + "*";
	line += pick({"x^2", "x^2", "X**2", "x²"});
	if (shape.below(4) != 0) {
		line += pick({"+", "-", " − "});
		if (shape.below(4) != 0) line += number();
		line += pick({"x", "x", "x^1"});
	}
	if (shape.below(4) != 0) line += pick({"+", "-"}), line += number(), line += pick({"", "", "", "e1"});
	line += pick({" (", " (-", "("}), line += number(), line += pick({",", ", -"}), line += number();
	return line + pick({")\n", ")\n", ")\r\n", ") \n"});
}

void mutate(std::string& line, Random& random) {
	constexpr std::string_view letters = "0123456789.+-*^xye=(), \r\n/:\xcf\x80";
	const std::size_t at = random.below(line.size());
	line.replace(at, random.below(2), random.below(3) != 0, letters[random.below(letters.size())]);
}

TEST(Paths, EachIsReached) {
	solve("y=x^2+1\ny=x^2+0.0000005\ny=x^2+1e50\ny=x^3\n");
	const Paths paths = last_paths();
	EXPECT_EQ(paths.in_doubles, 1);
	EXPECT_EQ(paths.in_128_bits, 1);
	EXPECT_EQ(paths.in_groups, 1);
	EXPECT_EQ(paths.refused, 1);
}

TEST(Paths, BatchesTakeTheUsualLines) {
	if (!has_vectors()) GTEST_SKIP() << "no AVX2 here";
	for (const char* line : {"y=x^2 (2,4)\n", "y=2.5*x^2-x+1 (-3,26.5)\r\n", "Y = 3 - 4X + 2X**2 ( 1 , 1 )\n",
			 "y=123.456789*x^2+123.456789*x+123.456789 (-123.456789,12345678.123456)\r\n"}) {
		const std::string input = repeat(line, 5000);
		const Result result = solve(input);
		EXPECT_GT(last_paths().in_batches, 2500) << line;
		EXPECT_EQ(result, solve(input, {.use_vectors = false})) << line;
		EXPECT_EQ(last_paths().in_batches, 0);
	}
}

TEST(Paths, AgreeOnMutatedLines) {
	Random random{test_seed()};
	long long in_batches = 0;
	for (int round = 0; round < 400; ++round) {
		const std::uint64_t first_shape = random.next();
		std::string input;
		for (int i = 0; i < 1000; ++i) {
			std::string line = draw_line({first_shape + random.below(4)}, random);
			if (random.below(30) == 0) mutate(line, random);
			input += line;
		}
		const Result batched = solve(input, {.bytes_per_read = 4096});
		in_batches += last_paths().in_batches;
		ASSERT_EQ(batched, solve(input, {.use_vectors = false})) << "round " << round;
	}
	EXPECT_TRUE(in_batches > 40000 || !has_vectors()) << in_batches;
}

TEST(Paths, AgreeWhenTheShapesOverflowTheirTable) {
	Random random{test_seed()};
	std::string input;
	for (int i = 0; i < 300000; ++i) input += draw_line({random.below(i / 3 + 1)}, random);
	EXPECT_TRUE(solve(input, {.bytes_per_read = 2048}) == solve(input, {.use_vectors = false}));
}

TEST(Paths, AKnownShapeStillChecksItsPowerAndSign) {
	const std::string known = repeat("y=1*x^2+1 (0,1)\n", 70);
	const Result result = solve(known + "y=1*x^3+1 (0,1)\ny=0*x^2+1 (0,1)\n");
	EXPECT_EQ(result.answers, repeat("1.000000\n", 70) + "nan\nnan\n");
	EXPECT_TRUE(result.messages.starts_with("line 71, column 7:")) << result.messages;
}

TEST(Buffers, AnyReadSizeGivesTheSameResult) {
	Random random{test_seed()};
	std::string input = "\ufeff300\r\n";
	for (int i = 0; i < 300; ++i) {
		std::string line = draw_line({random.next()}, random);
		if (i % 20 == 0) mutate(line, random);
		input += line;
	}
	const Result whole = solve(input);
	for (std::size_t size = 1; size < 130; ++size) ASSERT_EQ(solve(input, {.bytes_per_read = size}), whole) << size;
}

TEST(Buffers, ACaseMayStraddleAnyEdgeOfALongLine) {
	const std::string cases = "y=2x²+" + std::string(990, '0') + "4x+3（1，9）y=x^3 y=x^2+5\r\ny=";
	for (const int edge : {65536 - 8192, 65536}) {
		for (int blanks = edge - 1050; blanks <= edge + 2; ++blanks) {
			const Result result = solve(std::string(blanks, ' ') + cases);
			ASSERT_EQ(result.answers, "1.000000\nnan\n5.000000\nnan\n") << blanks;
			ASSERT_EQ(result.messages,
				"line 1, column " + std::to_string(blanks + 1010) +
					": the power must be 0, 1 or 2\nline 2, column 3: expected a number\n");
		}
	}
}

TEST(Buffers, HoldAnyLengthOfLineOrOutput) {
	EXPECT_TRUE(solve(repeat("y=x^2+1(0,1)", 50000)).answers == repeat("1.000000\n", 50000));
	EXPECT_EQ(solve("y=2" + std::string(500000, ' ') + "x^2+1").answers, "1.000000\n");
	const std::string longest = "-25" + std::string(298, '0') + ".000000\n";
	EXPECT_TRUE(
		solve(repeat("y=1e-100x^2+1e100x\ny=x^2 (0,0)\ny=x^2 (0,0)\ny=x^2 (0,0)\ny=x^2 (0,0)\n", 3000)).answers ==
		repeat(longest + repeat("0.000000\n", 4), 3000));
}

}  // namespace
}  // namespace descent::solution
