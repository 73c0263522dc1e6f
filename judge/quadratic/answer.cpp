#include "judge/quadratic/answer.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace descent::judge {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view digits = "0123456789";

bool starts_exponent(std::string_view text) {
    if (!text.starts_with('e') && !text.starts_with('E')) return false;
    text.remove_prefix(1);
    if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
    return !text.empty() && digits.find(text[0]) != npos;
}

// The ASCII form of a full-width one at the start of `text`, or none. They are U+FF01 to U+FF5E, in ASCII's
// order.
std::optional<char> narrowed(std::string_view text) {
    const std::string_view form = text.substr(0, 3);
    if (form.size() < 3 || form < "！" || form > "～" || (form[2] & 0xC0) != 0x80) return std::nullopt;
    return '!' + ((form[1] & 0x3F) << 6 | (form[2] & 0x3F)) - 0xF01;
}

// Pasted characters can stand inside a token, as in 1e−5, so they change before tokens are read.
std::string with_ascii_forms(std::string_view line) {
    std::string plain;
    for (Cursor cursor{line, 0}; !cursor.rest.empty();) {
        const std::optional<char> narrow = narrowed(cursor.rest);
        if (cursor.take("−") || cursor.take("–")) {
            plain += '-';
        } else if (cursor.take("×")) {
            plain += '*';
        } else {
            plain += narrow.value_or(cursor.rest[0]);
            cursor.rest.remove_prefix(narrow ? 3 : 1);
        }
    }
    return plain;
}

bool is_ascii(std::string_view text) {
    return (std::reduce(text.begin(), text.end(), 0, std::bit_or()) & 0x80) == 0;
}

// Reads tokens, with any white space between them, in each spelling that people use.
class TolerantReader {
  public:
    explicit TolerantReader(Cursor cursor) : cursor_(cursor) { skip_space(); }

    bool at_end() const { return cursor_.rest.empty(); }

    bool holds_only_count() const {
        const std::string_view rest = cursor_.rest;
        const std::size_t count_size = std::min(rest.find_first_not_of(digits), rest.size());
        return TolerantReader({rest.substr(count_size), 0}).at_end();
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
        if (take("(")) {
            skip_coordinate();
            if (!take(",")) cursor_.fail_expecting("\",\"");
            skip_coordinate();
            if (!take(")")) cursor_.fail_expecting("\")\"");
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
        return take("-") ? -1 : static_cast<int>(plus);
    }

    // Decimal leaves an exponent that is too large for it. That matters only if the number does.
    std::optional<Decimal> take_unsigned(bool is_used = true) {
        std::string_view& rest = cursor_.rest;
        if (rest.starts_with('+') || rest.starts_with('-')) return std::nullopt;
        const char* const first = rest.data();
        std::optional<Decimal> number = Decimal::take(rest);
        const bool may_skip = number && (!is_used || number->sign() == 0);
        if (may_skip && starts_exponent(rest) &&
            std::string_view(first, rest.data()).find_first_of("eE") == npos) {
            rest.remove_prefix(std::min(rest.find_first_not_of(digits, 2), rest.size()));
        }
        skip_space();
        return number;
    }

    void skip_coordinate() {
        take_sign();
        if (!take_unsigned(/*is_used=*/false)) cursor_.fail_expecting("a number");
    }

    // Reads the rest of a term, and returns its power of x.
    int read_power(bool after_number) {
        const bool times = after_number && take("*");
        if (!take("x", "X")) {
            if (times || !after_number) cursor_.fail_expecting(times ? "\"x\"" : "a number or \"x\"");
            return 0;
        }
        const bool has_stars = take("*");
        if (has_stars && !take("*")) cursor_.fail_expecting("\"**\" or \"^\"");
        if (!has_stars && !take("^")) return take("²") ? 2 : 1;
        const Cursor at_power = cursor_;
        const std::optional<Decimal> power = take_unsigned();
        for (const int allowed : {2, 1, 0}) {
            if (power && power->places() == 0 && *power == allowed) return allowed;
        }
        at_power.fail("the power must be 0, 1 or 2");
    }

    Cursor cursor_;
};

// Hands out lines. One that is too long for the reader comes in pieces, each of whole cases.
class Pieces {
  public:
    explicit Pieces(Reader& input) : input_(input) {}

    // Valid until the next call.
    std::optional<Cursor> next() {
        std::string_view text = input_.line();
        const bool is_cut =
            text.size() >= Reader::max_window_bytes && !text.ends_with('\n') && !text.ends_with('\r');
        if (unread_.empty()) {
            if (text.empty()) return std::nullopt;
            ++line_number_;
            columns_before_ = 0;
        } else {
            piece_ = unread_ + std::string(text);
            unread_.clear();
            text = piece_;
        }
        if (is_cut) {
            const std::size_t last_case = text.find_last_of("yY");
            if (last_case == npos || last_case == 0) at(text).refuse_endless_line();
            unread_ = text.substr(last_case);
            text = text.substr(0, last_case);
        }
        if (!is_ascii(text)) {
            piece_ = with_ascii_forms(text);
            text = piece_;
        }
        const Cursor start = at(text);
        if (is_cut) columns_before_ = Cursor{text, 0, "", columns_before_}.column() - 1;
        return start;
    }

  private:
    Cursor at(std::string_view text) const { return {text, line_number_, text, columns_before_}; }

    Reader& input_;
    std::uint64_t line_number_ = 0, columns_before_ = 0;
    std::string piece_;
    std::string unread_;  // the start of the case that the last piece was cut in
};

}  // namespace

void read_cases(Reader& input, const std::function<void(const Case&)>& on_case) {
    bool is_first_line = true;
    Pieces pieces(input);
    for (std::optional<Cursor> piece = pieces.next(); piece; piece = pieces.next()) {
        TolerantReader reader(*piece);
        if (reader.at_end()) continue;
        const bool is_count = is_first_line && reader.holds_only_count();
        is_first_line = false;
        while (!is_count && !reader.at_end()) on_case(reader.read_case());
    }
}

std::string answer(std::string_view input, int places) {
    std::string answers;
    Reader reader(input);
    read_cases(reader, [&](const Case& read) { read.append_answer(answers, places); });
    return answers;
}

}  // namespace descent::judge
