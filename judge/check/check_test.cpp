#include "judge/check/check.h"

#include <gtest/gtest.h>

#include "judge/base/rational_oracle.h"
#include "judge/check/words.h"
#include "support/random.h"
#include "support/testing.h"

namespace descent::judge {
namespace {

using Kind = Mismatch::Kind;

const Comparison relative{Compare::relative};
const Comparison exact{Compare::exact};

// The last word of an input goes to the exact path, and one with more after it to the fast path.
bool accepts(const std::string& got, const std::string& expected, const Comparison& comparison = {}) {
    const bool alone = !check(got, expected, comparison);
    EXPECT_EQ(!check(got + "\n1\n", expected + "\n1\n", comparison), alone) << got << " for " << expected;
    return alone;
}

TEST(Check, DecidesTheToleranceExactlyAtAnyMagnitude) {
    for (const std::string& whole : {std::string("0"), std::string("-123456789"), std::string(16, '9'),
                                     std::string(17, '9'), std::string(5000, '7')}) {
        EXPECT_TRUE(accepts(whole + ".000002", whole + ".000001"));
        EXPECT_FALSE(accepts(whole + ".000003", whole + ".000001"));
        EXPECT_FALSE(accepts(whole + ".0000020000000001", whole + ".000001"));
        EXPECT_FALSE(accepts(whole + ".0000020000000000000000000000000000000000001", whole + ".000001"));
    }
    EXPECT_TRUE(accepts("9.999999", "10"));
    EXPECT_TRUE(accepts("-0.000000", "0.000000"));
    EXPECT_TRUE(accepts("1e-7", "0"));
    EXPECT_FALSE(accepts("-0.000001", "0.000001"));
    EXPECT_FALSE(accepts("1844.6744073709551616", "0"));  // 2^64 units of the fast path
}

TEST(Check, TakesAnyTolerance) {
    EXPECT_TRUE(accepts("1.0", "1", {Compare::absolute, 0}));
    EXPECT_FALSE(accepts("1.0000000000000001", "1", {Compare::absolute, Decimal(9, 17)}));
    EXPECT_TRUE(accepts("5001", "1", {Compare::absolute, 5000}));
    EXPECT_FALSE(accepts("5002", "1", {Compare::absolute, 5000}));
}

TEST(Check, RelativeErrorIsMeasuredOnTheAnswer) {
    EXPECT_TRUE(accepts("-999999", "-1000000", relative));
    EXPECT_FALSE(accepts("-1000000", "-999999", relative));
    EXPECT_TRUE(accepts("0.000001", "0", relative));
    EXPECT_FALSE(accepts("-999999", "-1000000"));
}

TEST(Check, ComparesOtherWordsAsText) {
    EXPECT_TRUE(accepts("nan", "nan"));
    for (const char* word : {"nan", "-nan", "INF", "0x0", "0,0", "0f", "-", ".", "0e99999"}) {
        EXPECT_FALSE(accepts(word, "0.000000", relative)) << word;
        EXPECT_FALSE(accepts("0.000000", word, relative)) << word;
    }
    EXPECT_FALSE(accepts("INF", "inf"));
}

TEST(Check, WithAToleranceIgnoresSpaceAndAByteOrderMark) {
    EXPECT_FALSE(check("\xEF\xBB\xBF 1\t2\r\n\r\n3", "1\n2\n3\n"));
    EXPECT_FALSE(check("1 2 3", "\ufeff1\r2\r3\r\r"));
    EXPECT_FALSE(check("\n", ""));
}

TEST(Check, RefusesAnAnswerInUtf16ButNotTheSameBytesAfterAUtf8Mark) {
    EXPECT_THROW(check("1", "\xFF\xFE!"), std::runtime_error);
    EXPECT_FALSE(check("\xFF\xFE!", "\xEF\xBB\xBF\xFF\xFE!"));
}

TEST(Check, ExactIgnoresOnlyLineEndsAndTrailingSpace) {
    EXPECT_FALSE(check("1.0 \r\n2\r\n\r\n\n", "1.0\n2", exact));
    EXPECT_FALSE(check("1.0\r\r\n2\r\r\n", "1.0\n2\n", exact));
    for (const char* output : {"1.00\n2\n", " 1.0\n2\n", "1.0 2\n", "1.0\n\n2\n", "\ufeff1.0\n2\n"}) {
        EXPECT_EQ(check(output, "1.0\n2\n", exact).value().kind, Kind::different) << output;
    }
    EXPECT_TRUE(check("-0.000000\n", "0.000000\n", exact));
}

TEST(Check, TellsAShortOutputFromALongOne) {
    for (const Comparison& comparison : {Comparison{}, exact}) {
        const Mismatch early = check("1\n\n", "1\n2\n", comparison).value();
        EXPECT_EQ(std::tie(early.kind, early.case_index, early.expected),
                  std::tuple(Kind::ends_early, 1, "2"));
        const Mismatch late = check("1\n2\n3\n", "1\n2\n", comparison).value();
        EXPECT_EQ(std::tie(late.kind, late.case_index, late.got), std::tuple(Kind::goes_on, 2, "3"));
    }
}

TEST(Check, CountsCasesAcrossBufferEdges) {
    for (std::size_t offset = 0; offset < 16; ++offset) {
        std::string lines(offset, ' ');
        for (int line = 0; line < 10000; ++line) lines += "1.5 22.25 \r\n\r\n";
        const Mismatch found = check(lines + "7 1.25\n", lines + "7 1.5\n").value();
        EXPECT_EQ(std::tie(found.case_index, found.expected, found.got, found.difference),
                  std::tuple(10000, "1.5", "1.25", "0.25"));
    }
}

TEST(Check, ShowsWhereLongWordsDiffer) {
    const std::string front(100000, '1');
    const Mismatch found = check(front + "2", front + "5").value();
    EXPECT_LT(found.got.size(), 700);
    EXPECT_TRUE(found.got.ends_with("12") && found.expected.ends_with("15"));
    EXPECT_EQ(found.difference, "3");
}

TEST(Check, NeverAcceptsAWordThatItCannotHold) {
    const std::string zeros(Reader::max_window_bytes, '0');
    EXPECT_TRUE(check(zeros + "1", "0 1"));
    EXPECT_THROW(check("0", zeros + "1"), std::runtime_error);
}

TEST(Check, TheFastPathTakesShortNumbersAndStopsAtAnyOther) {
    Reader output("1.000001 -123456789012.5 1e0 4\n");
    Reader answer("1\n-123456789012.500000000001\n1\n4\n");
    EXPECT_EQ(ShortNumberSkipper({}).skip_close_pairs(output, answer), 2);
    EXPECT_EQ(peek_word(output), "1e0");
}

TEST(Check, AgreesWithRationalsNearTheTolerance) {
    Random random{test_seed()};
    for (int round = 0; round < 20000; ++round) {
        const mpq_class expected =
            mpq_class(random.between(-999, 999)) * power_of_ten(random.below(22)) / 10000000;
        const mpq_class got = expected + mpq_class(random.between(-1, 1)) / 1000000 +
                              mpq_class(random.between(-1, 1)) / power_of_ten(random.below(19));
        const std::string got_text = rounded_text(got, random.between(0, 18));
        const std::string expected_text = rounded_text(expected, random.between(0, 18));
        ASSERT_EQ(accepts(got_text, expected_text),
                  abs(rational(got_text) - rational(expected_text)) * 1000000 <= 1)
            << got_text << " for " << expected_text;
    }
}

TEST(CaseLine, CountsLinesThatAreNotBlank) {
    Reader input("\xEF\xBB\xBF\r\nfirst\r\n \r\nsecond\r\n");
    EXPECT_EQ(case_line(input, 1), "second");
    EXPECT_EQ(case_line(input, 0), "");
}

}  // namespace
}  // namespace descent::judge
