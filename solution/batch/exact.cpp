#include "solution/batch/exact.h"

#include "solution/solution.h"

namespace solution::batch {
namespace {

// 2^128 is 3.4e38. Staying below 1e37 also keeps the answer's top half, above 1e18, in 64 bits.
constexpr int max_wide_digits = 37;
constexpr int max_short_digits = 19;  // 2^64 is 1.8e19.

constexpr auto powers_of_ten = [] {
    std::array<__uint128_t, max_wide_digits + 1> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
    return powers;
}();

constexpr auto rounded_powers_of_ten = [] {
    std::array<double, max_wide_digits + 1> powers{};
    std::ranges::copy(powers_of_ten, powers.begin());
    return powers;
}();

// A type of our own, so that exact_minimum finds these functions and not those for Big.
struct Wide {
    __uint128_t value;

    Wide(__uint128_t initial) : value(initial) {}
    friend Wide operator+(Wide left, Wide right) { return left.value + right.value; }
    friend Wide operator-(Wide left, Wide right) { return left.value - right.value; }
    friend Wide operator*(Wide left, Wide right) { return left.value * right.value; }
    friend Wide operator/(Wide left, Wide right) { return left.value / right.value; }
    friend bool operator<(Wide left, Wide right) { return left.value < right.value; }
    friend bool is_odd(Wide integer) { return integer.value % 2 != 0; }
    friend Wide times_ten_to(Wide integer, int exponent) { return integer * powers_of_ten[exponent]; }
};

Decimal<Wide> read_exactly(const Digits& found, const Shape& shape, Role role) {
    const std::int8_t sign = shape.sign[role][0], unwritten = shape.unwritten[role][0];
    if (sign == 0) return {unwritten < 0, unwritten != 0, 0};
    const char* const fraction = found.start + found.whole + (shape.has_dot[role] ? 1 : 0);
    const int exponent = -static_cast<int>(found.places);
    if (found.whole + found.places <= max_short_digits) {
        std::uint64_t digits = 0;
        read_digits(found.start, digits);
        read_digits(fraction, digits);  // Without a dot this is at a mark, and reads none.
        return {sign < 0, digits, exponent};
    }
    __uint128_t digits = 0;
    for (const std::string_view run :
         {std::string_view(found.start, found.whole), {fraction, found.places}}) {
        for (const char digit : run) digits = digits * 10 + (digit - '0');
    }
    return {sign < 0, digits, exponent};
}

Big to_big(__uint128_t value) {
    if (value < powers_of_ten[max_short_digits]) return value;
    constexpr std::uint64_t three_limbs = 1'000'000'000'000'000'000;
    return Big(value % three_limbs).add(value / three_limbs, 1, 3);
}

}  // namespace

[[gnu::flatten]] bool append_exact(const Line& line, const Shape& shape, double a, double b, double c,
                                   std::string& answers) {
    if (shape.has_exponent()) return false;
    const Digits a_digits = digits_of(line, shape, role_a);
    const Digits b_digits = digits_of(line, shape, role_b);
    const Digits c_digits = digits_of(line, shape, role_c);

    // exact_minimum counts in units of 10^-places, and meets nothing above 4a(|c| + 1) + b^2.
    const std::size_t places =
        std::max(a_digits.places + std::max<std::size_t>(c_digits.places, 6), 2 * b_digits.places);
    if (places > max_wide_digits) return false;
    if (4 * a * (std::fabs(c) + 1) + b * b >= rounded_powers_of_ten[max_wide_digits - places]) return false;

    const Decimal<Wide> minimum =
        exact_minimum(read_exactly(a_digits, shape, role_a), read_exactly(b_digits, shape, role_b),
                      read_exactly(c_digits, shape, role_c));
    append_answer(minimum.is_negative, to_big(minimum.digits.value), answers);
    return true;
}

}  // namespace solution::batch
