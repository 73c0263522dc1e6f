#include "judge/quadratic/validate.h"

namespace descent::judge {
namespace {

bool digit_at(std::string_view text, std::size_t index) {
    return index < text.size() && text[index] >= '0' && text[index] <= '9';
}

void expect(Cursor& cursor, const char (&token)[2], std::string_view wanted) {
    if (!cursor.take(token)) cursor.fail_expecting(wanted);
}

// Digits with no needless 0 in front, then perhaps a point and more digits.
Decimal read_unsigned(Cursor& cursor) {
    const Cursor start = cursor;
    const auto skip_digits = [&](std::string_view wanted) {
        if (!digit_at(cursor.rest, 0)) cursor.fail_expecting(wanted);
        while (digit_at(cursor.rest, 0)) cursor.rest.remove_prefix(1);
    };
    if (cursor.rest.starts_with('0') && digit_at(cursor.rest, 1)) cursor.fail("a number has a leading zero");
    skip_digits("a digit");
    if (cursor.take(".")) skip_digits("a digit after the point");
    std::string_view text = start.rest.substr(0, start.rest.size() - cursor.rest.size());
    if (text.size() > max_digits) {
        // A number from 1e-100 up has at most 101 letters before its first digit that counts.
        const std::size_t first = std::min(text.find_first_not_of("0."), text.size());
        const std::size_t digits = text.size() - first - (text.find('.', first) != text.npos ? 1 : 0);
        if (digits > max_digits) start.fail("a number has more than 100 digits");
        if (first > max_digits + 1) start.fail("a number has more than 100 zeros before its first digit");
    }
    return *Decimal::take(text);
}

Decimal read_signed(Cursor& cursor) {
    return cursor.take("-") ? -read_unsigned(cursor) : read_unsigned(cursor);
}

Decimal read_coefficient(Cursor& cursor) {
    const Cursor start = cursor;
    if (!digit_at(cursor.rest, 0)) cursor.fail_expecting("a positive number or \"x\"");
    Decimal coefficient = read_unsigned(cursor);
    if (coefficient.sign() == 0) start.fail("a coefficient must be positive");
    return coefficient;
}

void read_formula(Cursor& cursor, Case& read) {
    read.a = 1;
    if (!cursor.rest.starts_with('x')) {
        read.a = read_coefficient(cursor);
        read.writes_ones = read.a.is_plain_one();
        expect(cursor, "*", "\"*x^2\"");
    }
    expect(cursor, "x", "\"x^2\"");
    expect(cursor, "^", "\"^2\" (the x^2 term comes first)");
    expect(cursor, "2", "the power 2");
    if (!cursor.take("+")) return;
    if (cursor.take("x")) {
        read.b = 1;
    } else {
        read.c = read_coefficient(cursor);
        if (!cursor.take("*")) return;
        expect(cursor, "x", "\"x\"");
        std::swap(read.b, read.c);
        read.writes_ones |= read.b.is_plain_one();
    }
    if (cursor.take("+")) read.c = read_coefficient(cursor);
}

bool is_on_curve(const Case& read) {
    const Decimal value = read.value_at_start();
    const Decimal error = (value - read.y).abs();
    const Decimal tolerance(1, answer_places);
    return error.sign() == 0 || error <= tolerance || error <= tolerance * value.abs();
}

}  // namespace

Case read_valid_case(std::string_view line, std::uint64_t line_number) {
    Cursor cursor{line, line_number};
    cursor.refuse_endless_line();
    Case read;
    expect(cursor, "y", "\"y=\"");
    expect(cursor, "=", "\"=\"");
    read_formula(cursor, read);
    expect(cursor, " ", read.c.sign() == 0 ? "\"+\" or a space" : "a space after the constant term");
    expect(cursor, "(", "\"(\"");
    const Cursor at_x = cursor;
    read.x = read_signed(cursor);
    if (read.x.abs() >= start_bound) at_x.fail("x must be above -200 and below 200");
    expect(cursor, ",", "\",\"");
    const Cursor at_y = cursor;
    read.y = read_signed(cursor);
    expect(cursor, ")", "\")\"");
    expect(cursor, "\n", "a newline (LF)");
    if (!is_on_curve(read)) {
        at_y.fail("the point is not on the curve, where y is " + read.value_at_start().trimmed().text());
    }
    return read;
}

std::uint64_t validate(Reader& input, void (*further_rule)(const Case&, const Cursor& line)) {
    std::uint64_t count = 0;
    for (std::string_view line = input.line(); !line.empty(); line = input.line()) {
        ++count;
        const Case read = read_valid_case(line, count);
        if (further_rule != nullptr) further_rule(read, {line, count});
    }
    if (count == 0) Cursor{"", 1}.fail_expecting("a case");
    return count;
}

}  // namespace descent::judge
