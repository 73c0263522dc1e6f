#include "judge/check/check.h"

#include <gtest/gtest.h>

#include "judge/base/rational_oracle.h"
#include "judge/check/words.h"
#include "support/random.h"
#include "support/testing.h"

namespace descent::judge {
namespace {

using Kind = Mismatch::Kind;

const Comparison text{};
const Comparison absolute{Decimal(1, 6)};
const Comparison relative{Decimal(1, 6), Decimal(1, 6)};
const Comparison exact{.spacing = Spacing::lines};

// The last word of an input goes to the exact path, and one with more after it to the fast path.
bool accepts(const std::string& got, const std::string& expected, const Comparison& comparison = absolute) {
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
    EXPECT_TRUE(accepts("1.0", "1", {0}));
    EXPECT_FALSE(accepts("1.0000000000000001", "1", {Decimal(9, 17)}));
    EXPECT_TRUE(accepts("5001", "1", {5000}));
    EXPECT_FALSE(accepts("5002", "1", {5000}));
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
    EXPECT_FALSE(check("\xEF\xBB\xBF 1\t2\r\n\r\n3", "1\n2\n3\n", absolute));
    EXPECT_FALSE(check("1 2 3", "\ufeff1\r2\r3\r\r", absolute));
    EXPECT_FALSE(check("\n", "", absolute));
}

TEST(Check, RefusesAnAnswerInUtf16ButNotTheSameBytesAfterAUtf8Mark) {
    EXPECT_THROW(check("1", "\xFF\xFE!", absolute), std::runtime_error);
    EXPECT_FALSE(check("\xFF\xFE!", "\xEF\xBB\xBF\xFF\xFE!", absolute));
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
    for (const Comparison& comparison : {text, absolute, exact}) {
        const Mismatch early = check("1\n\n", "1\n2\n", comparison).value();
        EXPECT_EQ(std::tie(early.kind, early.place.case_index, early.expected),
                  std::tuple(Kind::ends_early, 1, "2"));
        const Mismatch late = check("1\n2\n3\n", "1\n2\n", comparison).value();
        EXPECT_EQ(std::tie(late.kind, late.place.case_index, late.got), std::tuple(Kind::goes_on, 2, "3"));
    }
}

TEST(Check, CountsCasesAcrossBufferEdges) {
    for (std::size_t offset = 0; offset < 16; ++offset) {
        std::string lines(offset, ' ');
        for (int line = 0; line < 10000; ++line) lines += "1.5 22.25 \r\n\r\n";
        const Mismatch found = check(lines + "7 1.25\n", lines + "7 1.5\n", absolute).value();
        EXPECT_EQ(std::tie(found.place.case_index, found.expected, found.got, found.difference),
                  std::tuple(10000, "1.5", "1.25", "0.25"));
    }
}

TEST(Check, ShowsWhereLongWordsDiffer) {
    const std::string front(100000, '1');
    const Mismatch found = check(front + "2", front + "5", absolute).value();
    EXPECT_LT(found.got.size(), 700);
    EXPECT_TRUE(found.got.ends_with("12") && found.expected.ends_with("15"));
    EXPECT_EQ(found.difference, "3");
}

TEST(Check, NeverAcceptsAWordThatItCannotHold) {
    const std::string zeros(Reader::max_window_bytes, '0');
    EXPECT_TRUE(check(zeros + "1", "0 1", absolute));
    EXPECT_THROW(check("0", zeros + "1", absolute), std::runtime_error);
}

TEST(Check, TheFastPathTakesShortNumbersAndStopsAtAnyOther) {
    Reader output("1.000001 -123456789012.5 1e0 4\n");
    Reader answer("1\n-123456789012.500000000001\n1\n4\n");
    Place place;
    ShortNumberSkipper(Decimal(1, 6)).skip_close_pairs(output, answer, place);
    EXPECT_EQ(place.line, 3);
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

TEST(Check, ByDefaultNumbersAreText) {
    EXPECT_TRUE(accepts("1000000", "1000000", text));
    EXPECT_FALSE(accepts("1e+06", "1000000", text));
    EXPECT_FALSE(accepts("10", "0010", text));
    EXPECT_FALSE(accepts("Yes", "YES", text));
    EXPECT_TRUE(accepts("Yes", "YES", {.ignores_case = true}));
    EXPECT_FALSE(accepts("\xC3\x89", "\xC3\xA9", {.ignores_case = true}));
}

TEST(Check, ARelativeToleranceAloneAllowsNothingAtZero) {
    const Comparison only_relative{.relative_tolerance = Decimal(1, 2)};
    EXPECT_TRUE(accepts("101", "100", only_relative));
    EXPECT_FALSE(accepts("0.0001", "0", only_relative));
}

TEST(Check, ExactSpacingMindsEveryByteButStillHasItsTolerance) {
    const Comparison spaced{.absolute_tolerance = Decimal(1, 1), .spacing = Spacing::exact};
    EXPECT_FALSE(check(" 1.05\t2\n", " 1\t2\n", spaced));
    for (const char* output : {"1\t2\n", " 1 2\n", " 1\t2", " 1\t2\n\n", " 1\t2\r\n"}) {
        EXPECT_EQ(check(output, " 1\t2\n", spaced).value().kind, Kind::spaced_differently) << output;
    }
}

TEST(Check, ShowsAWindowAroundAWordFarAlongALine) {
    // Each count puts the word at another place in the reader's buffer.
    for (const int count : {3210, 13100, 13105, 13107, 13110}) {
        std::string front = "\r\nfirst line\r\n\r\n";
        for (int word = 0; word < count; ++word) front += "1234 ";
        for (const Comparison& comparison : {text, absolute, exact}) {
            const Mismatch found = check(front + "99 5 6\n7", front + "77 5 6\n7", comparison).value();
            EXPECT_EQ(std::tie(found.place.line, found.place.word), std::tuple(4, count + 1));
            EXPECT_EQ(found.expected_window, "...4 1234 1234 1234 1234 1234 1234 77 5 6");
            EXPECT_EQ(found.got_window, "...4 1234 1234 1234 1234 1234 1234 99 5 6");
        }
    }
}

TEST(Check, ComparesAWordLongerThanItsWindowAsText) {
    const std::string word(Reader::max_window_bytes, 'a');
    EXPECT_FALSE(check(word + "b", word + "b\n", text));
    EXPECT_TRUE(check(word + " b", word + "b", text));
    EXPECT_TRUE(check(word + "b", word + " b", text));
}

TEST(LineBreaks, DifferOnlyWhereWordsMoveToAnotherLine) {
    const auto line = [](std::string_view output, std::string_view answer) {
        Reader output_reader(output);
        Reader answer_reader(answer);
        const std::optional<Place> place = first_other_line_break(output_reader, answer_reader);
        return place ? place->line : 0;
    };
    EXPECT_EQ(line("1 \r\n\r\n2  3", "1\n2 3\n"), 0);
    EXPECT_EQ(line("1\n2\n3\n", "1\n2 3\n"), 2);
    EXPECT_EQ(line("1 2 3\n", "1\n2 3\n"), 1);
}

}  // namespace
}  // namespace descent::judge
