#include "judge/quadratic/simpler.h"

#include <algorithm>
#include <tuple>

#include "judge/quadratic/validate.h"

namespace descent::judge {
namespace {

bool is_simpler(const Decimal& left, const Decimal& right) {
    const auto cost = [](const Decimal& number) { return std::tuple(number.text().size(), number.abs()); };
    return cost(left) < cost(right);
}

Decimal times_power_of_ten(const Decimal& number, int exponent) {
    return (number * *Decimal::parse("1e" + std::to_string(exponent))).trimmed();
}

// The simplest first.
std::vector<Decimal> simpler_numbers(const Decimal& number) {
    std::vector<Decimal> numbers = {0, 1, 2, 3, -1, {1, 1}, {5, 1}, number.abs(), number.trimmed()};
    const int digit_count = number.digit_count();
    const int exponent = digit_count - number.places() - 1;  // of the first digit
    for (const int kept : {1, 2, 3, digit_count / 2, digit_count - 1}) {
        if (kept > 0 && kept < digit_count) numbers.push_back(number.rounded(kept - 1 - exponent).trimmed());
    }
    numbers.push_back(times_power_of_ten(number.sign(), exponent));
    for (const int digit : {2, 5, 9})
        numbers.push_back(times_power_of_ten(number.sign() * digit, exponent - 1));
    numbers.push_back(times_power_of_ten(number, -exponent / 2));
    numbers.push_back(times_power_of_ten(number, exponent > 0 ? -1 : 1));
    std::erase_if(numbers, [&](const Decimal& other) { return !is_simpler(other, number); });
    std::stable_sort(numbers.begin(), numbers.end(), is_simpler);
    return numbers;
}

void add_if_valid(std::vector<std::string>& lines, Case candidate) {
    candidate.y = candidate.written_value(2 * answer_places);
    std::string line;
    candidate.append_line(line);
    try {
        read_valid_case(line);
    } catch (const InputError&) {
        return;  // a = 0, a negative coefficient, or a start rounded up to the bound
    }
    lines.push_back(std::move(line));
}

}  // namespace

std::vector<std::string> simpler_lines(const Case& original) {
    std::vector<std::string> lines;
    const Decimal plain_start = original.x.sign() == 0 ? 0 : 1;
    add_if_valid(lines, {original.a, 0, 0, plain_start, 0});
    add_if_valid(lines, {original.a, original.b, original.c, original.x, 0});  // without "1*"
    for (Decimal Case::*field : {&Case::c, &Case::b, &Case::x, &Case::a}) {
        for (const Decimal& number : simpler_numbers(original.*field)) {
            Case candidate = original;
            candidate.*field = number;
            add_if_valid(lines, candidate);
        }
    }
    std::string unchanged;
    original.append_line(unchanged);
    std::erase(lines, unchanged);
    return lines;
}

}  // namespace descent::judge
