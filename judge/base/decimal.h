#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace descent::judge {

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
    int digit_count() const;  // from the first that is not 0 to the last place

    Decimal operator-() const;
    Decimal operator+(const Decimal& other) const;
    Decimal operator-(const Decimal& other) const { return *this + -other; }
    Decimal operator*(const Decimal& other) const;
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

    static Decimal from_small(__int128_t digits, int places);
    static Decimal from_large(Large digits, int places);
    Large digits_at(int places) const;

    __int128_t small_;  // below 2^126 in magnitude; only the sign when there is a large_
    int places_;
    std::shared_ptr<const Large> large_;
};

}  // namespace descent::judge
