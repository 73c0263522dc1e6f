#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace descent::judge {

inline constexpr auto powers_of_ten = [] {
    std::array<__int128_t, 38> powers{1};
    for (std::size_t power = 1; power < powers.size(); ++power) powers[power] = powers[power - 1] * 10;
    return powers;
}();

// An exact decimal of any size: an integer of digits and a count of places, so 1.50 is (150, 2).
// The digits stay in 128 bits while they fit and move to GMP when they do not.
class Decimal {
  public:
    static constexpr int max_exponent = 9999;  // keeps a short word from becoming a huge number

    Decimal(std::int64_t digits = 0, int places = 0) : small_(digits), places_(places) {}  // places >= 0

    // Takes a number such as -12, +.5, 5. or 1e-05 off the front of `text`.
    static std::optional<Decimal> take(std::string_view& text);
    // The same, when the number is all of `text`.
    static std::optional<Decimal> parse(std::string_view text);

    int places() const { return places_; }
    int sign() const { return (small_ > 0) - (small_ < 0); }
    bool is_plain_one() const { return small_ == 1 && places_ == 0; }  // "1", and not "1.0"
    int digit_count() const;  // from the first that is not 0 to the last place

    Decimal operator-() const { return large_ ? long_product(-1) : from_small(-small_, places_); }
    Decimal operator+(const Decimal& other) const {
        const int places = std::max(places_, other.places_);
        if (!is_short() || !other.is_short() || std::abs(places_ - other.places_) > 18)
            return long_sum(other);
        return from_small(
            times(powers_of_ten[places - places_]) + other.times(powers_of_ten[places - other.places_]),
            places);
    }
    Decimal operator-(const Decimal& other) const { return *this + -other; }
    Decimal operator*(const Decimal& other) const {
        if (!is_short() || !other.is_short()) return long_product(other);
        return from_small(times(other.small_), places_ + other.places_);
    }
    std::weak_ordering operator<=>(const Decimal& other) const { return (*this - other).sign() <=> 0; }
    bool operator==(const Decimal& other) const { return (*this - other).sign() == 0; }
    Decimal abs() const { return sign() < 0 ? -*this : *this; }

    // These two round to nearest, ties to even. Negative `places` round to tens, hundreds and so on.
    Decimal divided_by(const Decimal& positive, int places) const;
    Decimal rounded(int places) const { return divided_by(1, places); }
    Decimal trimmed() const;  // without zeros at the end of its places

    // Every place, no exponent, and no sign on zero.
    void append_to(std::string& text) const;
    std::string text() const;

  private:
    struct Large;

    static Decimal from_small(__int128_t digits, int places) {
        Decimal result(0, places);
        result.small_ = digits;
        return result;
    }
    static Decimal from_large(Large digits, int places);
    Large digits_at(int places) const;

    // Short digits and 10^18 are at most 2^62, so a sum of two of their products is small.
    bool is_short() const { return static_cast<__uint128_t>(small_ + (1LL << 62)) >> 63 == 0; }
    __int128_t times(__int128_t factor) const {
        return static_cast<__int128_t>(static_cast<std::int64_t>(small_)) * static_cast<std::int64_t>(factor);
    }
    Decimal long_sum(const Decimal& other) const;
    Decimal long_product(const Decimal& other) const;

    __int128_t small_;  // below 2^126 in magnitude; with a large_, 2^126 with its sign
    int places_;
    std::shared_ptr<const Large> large_;
};

}  // namespace descent::judge
