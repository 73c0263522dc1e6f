#include "lab/optimize/option_text.h"

#include <fmt/format.h>

#include "support/text.h"

namespace descent::lab {
namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

// What a character adds to the depth of brackets.
int nesting_of(char letter) {
    if (letter == '(' || letter == '[' || letter == '{') return 1;
    return letter == ')' || letter == ']' || letter == '}' ? -1 : 0;
}

// True of "(1, 2)", but not of "(1)/(2)".
bool is_bracketed(std::string_view text) {
    int depth = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
        depth += nesting_of(text[place]);
        if (depth <= 0) return place > 0 && place + 1 == text.size();
    }
    return false;
}

}  // namespace

OptionError::OptionError(std::string_view option, const std::string& problem)
    : InputError(fmt::format("{} {}", option, problem)), option(option), problem(problem) {}

std::string in_quotes(std::string_view text) { return fmt::format("'{:.40}'", printable(text)); }

std::vector<std::string_view> split(std::string_view text, char mark) {
    std::vector<std::string_view> parts;
    std::size_t first = 0;
    int depth = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
        depth += nesting_of(text[place]);
        if (text[place] != mark || depth > 0) continue;
        parts.push_back(trimmed(text.substr(first, place - first)));
        first = place + 1;
    }
    parts.push_back(trimmed(text.substr(first)));
    return parts;
}

std::vector<std::string_view> items_of(std::string_view text) {
    text = trimmed(text);
    return split(is_bracketed(text) ? text.substr(1, text.size() - 2) : text, ',');
}

double read_number(std::string_view option, std::string_view text) {
    try {
        const Formula formula(text, Formula::Kind::schedule);
        if (formula.is_constant() && std::isfinite(formula.loss({}))) return formula.loss({});
    } catch (const FormulaError&) {  // its advice is about formulas
    }
    const bool is_list = split(text, ',').size() > 1;
    throw OptionError(
        option, fmt::format("needs {}, not {}", is_list ? "one number with no commas in it" : "a number",
                            in_quotes(text)));
}

std::vector<double> read_numbers(std::string_view option, std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view item : items_of(text)) numbers.push_back(read_number(option, item));
    return numbers;
}

std::int64_t read_whole(std::string_view option, std::string_view text, std::int64_t least,
                        std::int64_t most) {
    const double value = read_number(option, text);
    const bool in_range = value >= static_cast<double>(least) && value <= static_cast<double>(most);
    if (in_range && value == std::trunc(value)) return static_cast<std::int64_t>(value);
    throw OptionError(
        option, fmt::format("needs a whole number from {} to {}, not {}", least, most, in_quotes(text)));
}

std::string decimal_text(double value, int digits) {
    std::string text =
        digits == exact_digits ? fmt::format("{}", value) : fmt::format("{:.{}g}", value, digits);
    const std::size_t mark = text.find('e');
    if (mark == std::string::npos) return text;
    return fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)));  // 1e-5 for 1e-05
}

std::string numbers_text(const std::vector<double>& numbers, std::string_view separator) {
    std::string text;
    for (const double number : numbers)
        text.append(text.empty() ? "" : separator).append(decimal_text(number));
    return text;
}

}  // namespace descent::lab
