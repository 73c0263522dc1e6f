#include "judge/quadratic/case.h"

#include <algorithm>

namespace descent::judge {
namespace {

void append_term(std::string& text, const Decimal& coefficient, std::string_view power, bool writes_one) {
    if (writes_one || !coefficient.is_plain_one()) {
        coefficient.append_to(text);
        text += '*';
    }
    text += power;
}

void append_formula(std::string& text, const Case& problem) {
    append_term(text, problem.a, "x^2", problem.writes_ones);
    if (problem.b.sign() != 0) {
        text += '+';
        append_term(text, problem.b, "x", problem.writes_ones);
    }
    if (problem.c.sign() != 0) {
        text += '+';
        problem.c.append_to(text);
    }
}

}  // namespace

Decimal Case::written_value(int max_places) const {
    const Decimal value = value_at_start();
    const int whole_digits = value.digit_count() - value.places() + 1;  // rounding may carry
    return value.rounded(std::min(max_places, max_digits - whole_digits)).trimmed();
}

Decimal Case::minimum(int places) const {
    const Decimal four_a = a * 4;
    return (four_a * c - b * b).divided_by(four_a, places);
}

std::string Case::formula() const {
    std::string text;
    append_formula(text, *this);
    return text;
}

void Case::append_line(std::string& input) const {
    input += "y=";
    append_formula(input, *this);
    input += " (";
    x.append_to(input);
    input += ',';
    y.append_to(input);
    input += ")\n";
}

void Case::append_answer(std::string& answers, int places) const {
    minimum(places).append_to(answers);
    answers += '\n';
}

}  // namespace descent::judge
