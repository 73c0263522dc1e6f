#include "judge/base/decimal.h"

#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <cstring>

namespace descent::judge {

struct Decimal::Large {
    mpz_class digits;
};

namespace {

using Small = __int128_t;
using Magnitude = __uint128_t;

constexpr int small_bits = 126;   // so the sum of two cannot overflow
constexpr int small_digits = 37;  // 10^37 < 2^126
constexpr int word_digits = 19;   // 10^19 < 2^64

// With no branch: signs are as good as random.
Magnitude magnitude(Small value) { return (value ^ (value >> 127)) - (value >> 127); }

int bit_length(Magnitude value) {
    const auto high = static_cast<std::uint64_t>(value >> 64);
    return high != 0 ? 128 - std::countl_zero(high)
                     : 64 - std::countl_zero(static_cast<std::uint64_t>(value));
}

// False, with `value` unchanged, when the product might not be small. A large number's stand-in never passes.
bool multiply(Small& value, Small factor) {
    if (bit_length(magnitude(value)) + bit_length(magnitude(factor)) > small_bits) return false;
    value *= factor;
    return true;
}

bool shift_left(Small& value, int digits) {
    return digits <= small_digits && multiply(value, powers_of_ten[std::max(digits, 0)]);
}

// Whether a quotient that was cut towards zero rounds away from it.
bool rounds_away(int twice_remainder_against_divisor, bool quotient_is_odd) {
    return twice_remainder_against_divisor + (quotient_is_odd ? 1 : 0) > 0;
}

// For fewer than 19 places. Copies have fixed sizes, so that nothing branches on the length.
void append_short(std::string& text, std::int64_t number, int places) {
    std::array<char, 80> letters;
    char* const digits = letters.data() + 20;
    std::memset(letters.data(), '0', 20);
    char* const end = std::to_chars(digits, digits + 20, static_cast<std::uint64_t>(std::abs(number))).ptr;
    char* const point = end - places;
    char* const first = std::min(digits, point - 1);
    std::array<char, 20> fraction;
    std::memcpy(fraction.data(), point, 20);
    *point = '.';
    std::memcpy(point + 1, fraction.data(), 20);
    first[-1] = '-';
    const char* const start = first - static_cast<int>(number < 0);
    text.append(start, end - start + static_cast<int>(places > 0));
}

std::string small_text(Magnitude value) {
    const auto low = static_cast<std::uint64_t>(value % powers_of_ten[word_digits]);
    const auto high = static_cast<std::uint64_t>(value / powers_of_ten[word_digits]);
    const std::string last = std::to_string(low);
    return high == 0 ? last : std::to_string(high).append(word_digits - last.size(), '0').append(last);
}

// Moves the digits at `next` on to the end of `value`, which wraps round past small_digits.
const char* read_digits(const char* next, const char* end, Magnitude& value) {
    for (; next != end && *next >= '0' && *next <= '9'; ++next) value = value * 10 + (*next - '0');
    return next;
}

// Takes "e-05" off the front of `text`. An "e" with no exponent in range after it stays there.
int take_exponent(std::string_view& text) {
    if (text.size() < 2 || (text[0] != 'e' && text[0] != 'E')) return 0;
    const std::size_t first = text[1] == '-' || text[1] == '+' ? 2 : 1;
    std::size_t end = first;
    int exponent = 0;
    for (; end < text.size() && text[end] >= '0' && text[end] <= '9'; ++end) {
        exponent = exponent * 10 + (text[end] - '0');
        if (exponent > Decimal::max_exponent) return 0;
    }
    if (end == first) return 0;
    if (text[1] == '-') exponent = -exponent;
    text.remove_prefix(end);
    return exponent;
}

}  // namespace

Decimal Decimal::from_large(Large large, int places) {
    const int sign = sgn(large.digits);
    if (mpz_sizeinbase(large.digits.get_mpz_t(), 2) <= small_bits) {
        Small value = 0;
        mpz_export(&value, nullptr, -1, sizeof value / 2, 0, 0, large.digits.get_mpz_t());
        return from_small(sign * value, places);
    }
    Decimal result = from_small(sign * (Small{1} << small_bits), places);
    result.large_ = std::make_shared<const Large>(std::move(large));
    return result;
}

// The digits when written with `places` >= places_.
Decimal::Large Decimal::digits_at(int places) const {
    Large result;
    if (large_) {
        result = *large_;
    } else {
        const Magnitude value = magnitude(small_);
        mpz_import(result.digits.get_mpz_t(), 2, -1, sizeof value / 2, 0, 0, &value);
        if (small_ < 0) result.digits = -result.digits;
    }
    if (places - places_ > word_digits) {
        mpz_class power;
        mpz_ui_pow_ui(power.get_mpz_t(), 10, places - places_);
        result.digits *= power;
    } else if (places > places_) {
        result.digits *= static_cast<std::uint64_t>(powers_of_ten[places - places_]);
    }
    return result;
}

std::optional<Decimal> Decimal::take(std::string_view& text) {
    const char* const end = text.data() + text.size();
    const bool negative = text.starts_with('-');
    const char* const first = text.data() + (negative || text.starts_with('+') ? 1 : 0);
    Magnitude digits = 0;
    const char* const point = read_digits(first, end, digits);
    const char* const fraction = point != end && *point == '.' ? point + 1 : point;
    const char* const last = read_digits(fraction, end, digits);
    const int places = last - fraction;
    const auto digit_count = point - first + places;
    if (digit_count == 0) return std::nullopt;
    text = {last, end};

    Decimal number =
        digit_count <= small_digits
            ? from_small(static_cast<Small>(digits), places)
            : from_large({mpz_class(std::string(first, point).append(fraction, last), 10)}, places);
    number.places_ -= take_exponent(text);
    if (number.places_ < 0) number = from_large(number.digits_at(0), 0);
    return negative ? -number : number;
}

std::optional<Decimal> Decimal::parse(std::string_view text) {
    std::optional<Decimal> number = take(text);
    if (!text.empty()) number.reset();
    return number;
}

int Decimal::digit_count() const {
    // 1233 / 4096 is just under log10(2), and GMP's count is exact or one too many.
    if (!large_) {
        const int estimate = bit_length(magnitude(small_)) * 1233 >> 12;
        return estimate + (magnitude(small_) >= static_cast<Magnitude>(powers_of_ten[estimate]) ? 1 : 0);
    }
    const int estimate = mpz_sizeinbase(large_->digits.get_mpz_t(), 10);
    const Large least = Decimal(1).digits_at(estimate - 1);
    return estimate - (mpz_cmpabs(large_->digits.get_mpz_t(), least.digits.get_mpz_t()) < 0 ? 1 : 0);
}

Decimal Decimal::long_sum(const Decimal& other) const {
    const int places = std::max(places_, other.places_);
    Small left = small_;
    Small right = other.small_;
    if (shift_left(left, places - places_) && shift_left(right, places - other.places_) &&
        magnitude(left + right) >> small_bits == 0) {
        return from_small(left + right, places);
    }
    Large sum = digits_at(places);
    sum.digits += other.digits_at(places).digits;
    return from_large(std::move(sum), places);
}

Decimal Decimal::long_product(const Decimal& other) const {
    const int places = places_ + other.places_;
    Small product = small_;
    if (multiply(product, other.small_)) return from_small(product, places);
    return from_large({digits_at(places_).digits * other.digits_at(other.places_).digits}, places);
}

Decimal Decimal::divided_by(const Decimal& positive, int places) const {
    // The digits wanted are our digits * 10^shift / the divisor's.
    const int shift = places + positive.places_ - places_;
    Small top = small_;
    Small bottom = positive.small_;
    if (places >= 0 && shift_left(top, shift) && shift_left(bottom, -shift)) {
        const Small quotient = static_cast<Small>(magnitude(top) / static_cast<Magnitude>(bottom));
        const Small excess = 2 * (static_cast<Small>(magnitude(top)) - quotient * bottom) - bottom;
        const bool away = rounds_away((excess > 0) - (excess < 0), (quotient & 1) != 0);
        return from_small(sign() * (quotient + (away ? 1 : 0)), places);
    }
    mpz_class quotient = digits_at(places_ + std::max(shift, 0)).digits;
    const mpz_class divisor = positive.digits_at(positive.places_ + std::max(-shift, 0)).digits;
    mpz_class remainder;
    mpz_tdiv_qr(quotient.get_mpz_t(), remainder.get_mpz_t(), quotient.get_mpz_t(), divisor.get_mpz_t());
    remainder *= 2 * sign();
    const int order = cmp(remainder, divisor);
    if (rounds_away((order > 0) - (order < 0), mpz_odd_p(quotient.get_mpz_t()) != 0)) quotient += sign();
    const Decimal result = from_large({std::move(quotient)}, places);
    return places >= 0 ? result : from_large(result.digits_at(0), 0);
}

Decimal Decimal::trimmed() const {
    int places = places_;
    if (is_short()) {
        auto digits = static_cast<std::int64_t>(small_);
        for (; places > 0 && digits % 10 == 0; --places) digits /= 10;
        return {digits, places};
    }
    const bool even = large_ ? mpz_even_p(large_->digits.get_mpz_t()) : small_ % 2 == 0;
    if (places == 0 || !even) return *this;
    Large result = digits_at(places);
    for (; places > 0 && mpz_divisible_ui_p(result.digits.get_mpz_t(), 10) != 0; --places)
        result.digits /= 10;
    return from_large(std::move(result), places);
}

void Decimal::append_to(std::string& text) const {
    if (is_short() && places_ < word_digits) {
        append_short(text, static_cast<std::int64_t>(small_), places_);
        return;
    }
    std::string digits = large_ ? mpz_class(::abs(large_->digits)).get_str() : small_text(magnitude(small_));
    digits.insert(0, std::max<int>(places_ + 1 - digits.size(), 0), '0');
    if (places_ > 0) digits.insert(digits.size() - places_, 1, '.');
    text.append(sign() < 0 ? "-" : "").append(digits);
}

std::string Decimal::text() const {
    std::string result;
    append_to(result);
    return result;
}

}  // namespace descent::judge
