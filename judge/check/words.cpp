#include "judge/check/words.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace descent::judge {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::int64_t eight_digits = 100'000'000;
constexpr std::int64_t units_in_one = eight_digits * eight_digits;  // fractions count units of 1e-16

// Up to eight digits, as one byte each with the first lowest.
struct DigitRun {
    std::uint64_t bytes;
    int count;

    explicit DigitRun(const char* text) {
        std::memcpy(&bytes, text, sizeof bytes);
        bytes ^= 0x3030303030303030;
        // A digit is now below 10. A carry out of any other byte spoils only bytes that follow it.
        const std::uint64_t others = ((bytes + 0x7676767676767676) | bytes) & 0x8080808080808080;
        count = std::countr_zero(others) / 8;
        bytes &= ((others & -others) >> 7) - 1;
    }

    // As if zeros made the run up to eight digits at its end. Each step joins neighbouring lanes.
    static std::int64_t join(std::uint64_t lanes) {
        lanes = (lanes * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
        lanes = (lanes * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
        return static_cast<std::int64_t>(lanes * (10000ULL << 32 | 1) >> 32);
    }
    std::int64_t as_fraction() const { return join(bytes); }
    std::int64_t as_integer() const { return join(bytes << ((64 - 8 * count) & 63)); }
};

struct ShortNumber {
    std::int64_t whole;  // both carry the sign
    std::int64_t units;
    const char* end;  // null if the word is not a short number with white space after it
};

// Looks at no more than 8 bytes past the first that is not part of the number, so the padding covers it.
[[gnu::always_inline]] inline ShortNumber read_short(const char* next) {
    static constexpr std::array<std::int64_t, 9> scales = {1,      10,      100,      1000,        10000,
                                                           100000, 1000000, 10000000, eight_digits};
    const bool negative = *next == '-';
    next += static_cast<int>(negative);
    const DigitRun first(next);
    if (first.count == 0) return {0, 0, nullptr};
    next += first.count;
    std::int64_t whole = first.as_integer();
    if (first.count == 8) {
        const DigitRun second(next);
        next += second.count;
        whole = whole * scales[second.count] + second.as_integer();
    }
    std::int64_t units = 0;
    if (*next == '.') {
        ++next;
        const DigitRun fraction(next);
        next += fraction.count;
        units = fraction.as_fraction() * eight_digits;
        if (fraction.count == 8) {
            const DigitRun rest(next);
            next += rest.count;
            units += rest.as_fraction();
        }
    }
    const std::int64_t sign = 1 - 2 * static_cast<int>(negative);
    return {sign * whole, sign * units, is_space(*next) ? next : nullptr};
}

// A line ends with CR, or with an LF that does not follow one.
bool ends_line(char previous, char letter) { return letter == '\r' || (letter == '\n' && previous != '\r'); }

}  // namespace

std::uint64_t skip_space(Reader& reader) {
    std::uint64_t line_ends = 0;
    char previous = ' ';
    do {
        for (const char letter : reader.window()) {
            if (!is_space(letter)) return line_ends;
            line_ends += ends_line(previous, letter) ? 1 : 0;
            previous = letter;
            reader.consume(1);
        }
    } while (reader.extend());
    return line_ends;
}

std::optional<char> peek_space(Reader& reader) {
    if (reader.window().empty() && !reader.extend()) return std::nullopt;
    const char letter = reader.window()[0];
    return is_space(letter) ? std::optional(letter) : std::nullopt;
}

std::string_view peek_word(Reader& reader) {
    skip_space(reader);
    std::size_t length = 0;
    do {
        const std::string_view window = reader.window();
        while (length < window.size() && !is_space(window[length])) ++length;
    } while (length == reader.window().size() && reader.extend());
    return reader.window().substr(0, length);
}

ShortNumberSkipper::ShortNumberSkipper(const Decimal& absolute_tolerance) {
    // Rounded down and held to 1 at most, so that whatever is within it is within the real tolerance.
    const Decimal units = std::min(absolute_tolerance, Decimal(1)) * units_in_one;
    const Decimal nearest = units.rounded(0);
    tolerance_units_ = std::stoll(nearest.text()) - (nearest > units ? 1 : 0);
}

void ShortNumberSkipper::skip_close_pairs(Reader& output, Reader& answer, Place& place) const {
    skip_space(output);
    skip_space(answer);
    const char* next_got = output.window().data();
    const char* next_expected = answer.window().data();
    const char* const answer_end = next_expected + answer.window().size();
    Place reached = place;  // a local copy stays in registers
    for (;;) {
        ShortNumber got = read_short(next_got);
        ShortNumber expected = read_short(next_expected);
        if (got.end == nullptr || expected.end == nullptr) break;
        const std::int64_t wholes = got.whole - expected.whole;
        if (std::abs(wholes) > 2) break;  // and so the next line cannot overflow
        if (std::abs(wholes * units_in_one + got.units - expected.units) > tolerance_units_) break;
        std::uint64_t line_ends = 0;
        for (; is_space(*expected.end); ++expected.end) {
            line_ends += ends_line(expected.end[-1], *expected.end) ? 1 : 0;
        }
        if (expected.end == answer_end) break;  // the rest of the space may hold the line's end
        while (is_space(*got.end)) ++got.end;
        reached.advance(line_ends);
        next_got = got.end;
        next_expected = expected.end;
    }
    output.consume(next_got - output.window().data());
    answer.consume(next_expected - answer.window().data());
    place = reached;
}

}  // namespace descent::judge
