#include "judge/quadratic/answer.h"

#include <algorithm>
#include <array>

namespace descent::judge {
namespace {

// Reads tokens, with any white space between them, in each spelling that people use.
class TolerantReader {
  public:
    explicit TolerantReader(Cursor cursor) : cursor_(cursor) { skip_space(); }

    bool at_end() const { return cursor_.rest.empty(); }

    bool holds_only_count() const {
        const std::string_view rest = cursor_.rest;
        const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
        return TolerantReader({rest.substr(digits), 0}).at_end();
    }

    // Leaves the point out of the case: it has no part in the closed form.
    Case read_case() {
        const Cursor start = cursor_;
        if (!take("y", "Y")) cursor_.fail_expecting("\"y=\"");
        if (!take("=")) cursor_.fail_expecting("\"=\"");
        Case read;
        const std::array<Decimal*, 3> coefficients = {&read.c, &read.b, &read.a};
        int sign = take_sign() < 0 ? -1 : 1;
        do {
            const std::optional<Decimal> number = take_unsigned();
            Decimal& sum = *coefficients[read_power(number.has_value())];
            sum = sum + number.value_or(1) * sign;
            sign = take_sign();
        } while (sign != 0);
        if (take("(", "（")) {
            skip_coordinate();
            if (!take(",", "，")) cursor_.fail_expecting("\",\"");
            skip_coordinate();
            if (!take(")", "）")) cursor_.fail_expecting("\")\"");
        } else if (!at_end() && cursor_.rest[0] != 'y' && cursor_.rest[0] != 'Y') {
            cursor_.fail_expecting("\"+\", \"-\" or a point such as (1,2)");
        }
        if (read.a.sign() <= 0) start.fail("the coefficient of x^2 must be positive");
        return read;
    }

  private:
    void skip_space() {
        constexpr char ctrl_z = 26;
        std::string_view& rest = cursor_.rest;
        while (!rest.empty()) {
            const char next = rest[0];
            if (next == ' ' || (next >= '\t' && next <= '\r') || next == ctrl_z) {
                rest.remove_prefix(1);
            } else if ((next & 0x80) == 0 ||
                       !(cursor_.take("\ufeff") || cursor_.take("\u00a0") || cursor_.take("\u3000"))) {
                return;
            }
        }
    }

    template <class... Spellings>
    bool take(const Spellings&... spellings) {
        if (!(cursor_.take(spellings) || ...)) return false;
        skip_space();
        return true;
    }

    // 0 if there is none; "+-" is a minus.
    int take_sign() {
        const bool plus = take("+");
        return take("-", "−") ? -1 : static_cast<int>(plus);
    }

    std::optional<Decimal> take_unsigned() {
        if (cursor_.rest.starts_with('+') || cursor_.rest.starts_with('-')) return std::nullopt;
        std::optional<Decimal> number = Decimal::take(cursor_.rest);
        skip_space();
        return number;
    }

    void skip_coordinate() {
        take_sign();
        if (!take_unsigned()) cursor_.fail_expecting("a number");
    }

    // Reads the rest of a term, and returns its power of x.
    int read_power(bool after_number) {
        const bool times = after_number && take("*");
        if (!take("x", "X")) {
            if (times || !after_number) cursor_.fail_expecting(times ? "\"x\"" : "a number or \"x\"");
            return 0;
        }
        if (!take("^", "**")) return take("²") ? 2 : 1;
        const Cursor at_power = cursor_;
        const std::optional<Decimal> power = take_unsigned();
        for (const int allowed : {2, 1, 0}) {
            if (power && power->places() == 0 && *power == allowed) return allowed;
        }
        at_power.fail("the power must be 0, 1 or 2");
    }

    Cursor cursor_;
};

}  // namespace

void read_cases(Reader& input, const std::function<void(const Case&)>& on_case) {
    bool first = true;
    std::uint64_t line_number = 0;
    for (std::string_view line; !(line = input.line()).empty();) {
        const Cursor cursor{line, ++line_number};
        cursor.refuse_endless_line();
        TolerantReader reader(cursor);
        if (reader.at_end() || (std::exchange(first, false) && reader.holds_only_count())) continue;
        while (!reader.at_end()) on_case(reader.read_case());
    }
}

std::string answer(std::string_view input, int places) {
    std::string answers;
    Reader reader(input);
    read_cases(reader, [&](const Case& read) { read.append_answer(answers, places); });
    return answers;
}

}  // namespace descent::judge
