#include "judge/base/decimal.h"

#include <gtest/gtest.h>

#include "judge/base/rational_oracle.h"
#include "support/random.h"
#include "support/testing.h"

namespace descent::judge {
namespace {

Decimal number(std::string_view text) { return Decimal::parse(text).value(); }

// Runs of 0 and 9 make carries and ties; the lengths straddle 64 and 128 bits.
std::string random_number(Random& random) {
    const std::string_view alphabet = random.below(2) == 0   ? "0123456789"
                                      : random.below(2) == 0 ? "9"
                                                             : "0005";
    std::string text(random.between(1, random.below(2) == 0 ? 22 : 45), '0');
    for (char& digit : text) digit = alphabet[random.below(alphabet.size())];
    text.insert(random.below(text.size() + 1), ".");
    return (random.below(2) == 0 ? "-" : "") + text;
}

TEST(Decimal, KeepsItsPlacesAndDropsTheSignOfZero) {
    for (const auto& [text, written] : std::initializer_list<std::pair<const char*, const char*>>{
             {"1.50", "1.50"},
             {"-0.000", "0.000"},
             {"+.5", "0.5"},
             {"5.", "5"},
             {"007", "7"},
             {"1e-05", "0.00001"},
             {"-1.5E+3", "-1500"},
             {"1e40", "10000000000000000000000000000000000000000"}}) {
        EXPECT_EQ(number(text).text(), written);
    }
}

TEST(Decimal, TakesOnlyDecimalNumbers) {
    for (const char* text :
         {"", "-", ".", "e5", "1e", "1e+", "1.2.3", "--1", "nan", "INF", "0x10", "1,5", "1e10000"}) {
        EXPECT_FALSE(Decimal::parse(text)) << text;
    }
    std::string_view text = "2e+x";
    EXPECT_EQ(Decimal::take(text), Decimal(2));
    EXPECT_EQ(text, "e+x");
}

TEST(Decimal, RoundsTiesToEven) {
    EXPECT_EQ(number("0.0000005").rounded(6).text(), "0.000000");
    EXPECT_EQ(number("-0.0000005").rounded(6).text(), "0.000000");
    EXPECT_EQ(number("-0.0000015").rounded(6).text(), "-0.000002");
    EXPECT_EQ(number("0.00000050000000000000000000000000000000000000000001").rounded(6).text(), "0.000001");
    EXPECT_EQ(number("250").rounded(-2).text(), "200");
}

TEST(Decimal, AgreesWithRationalsOnEitherSideOf128Bits) {
    Random random{test_seed()};
    for (int round = 0; round < 30000; ++round) {
        const std::string left_text = random_number(random);
        const std::string right_text = random_number(random);
        SCOPED_TRACE(testing::Message() << left_text << " and " << right_text);
        const Decimal left = number(left_text);
        const Decimal right = number(right_text);
        const mpq_class exact_left = rational(left_text);
        const mpq_class exact_right = rational(right_text);
        ASSERT_EQ(rational((left + right).text()), exact_left + exact_right);
        ASSERT_EQ(rational((left * right - left).text()), exact_left * exact_right - exact_left);
        ASSERT_EQ(left < right, exact_left < exact_right);
        const std::string trimmed = left.trimmed().text();
        ASSERT_EQ(rational(trimmed), exact_left);
        ASSERT_TRUE(left.trimmed().places() == 0 || trimmed.back() != '0');
        const mpq_class digits = abs(exact_left) * power_of_ten(left.places());
        ASSERT_EQ(left.digit_count(), digits == 0 ? 0 : digits.get_str().size());
        const int places = random.between(0, 20);
        ASSERT_EQ(left.rounded(places).text(), rounded_text(exact_left, places));
        if (right.sign() <= 0) continue;
        ASSERT_EQ(left.divided_by(right, places).text(), rounded_text(exact_left / exact_right, places));
    }
}

TEST(Decimal, CarriesSumsAndProductsPastItsSmallForm) {
    Decimal doubled = 1;
    Decimal multiplied = -1;
    mpz_class exact = 1;
    for (int bit = 0; bit < 140; ++bit) {
        ASSERT_EQ(doubled.text(), exact.get_str());
        ASSERT_EQ((multiplied * multiplied).text(), mpz_class(exact * exact).get_str());
        ASSERT_EQ(doubled.digit_count(), exact.get_str().size());
        exact *= 2;
        doubled = doubled + doubled;
        multiplied = multiplied * 2;
    }
}

}  // namespace
}  // namespace descent::judge
