// The small pieces of an option's text: lists and numbers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lab/formula/formula.h"

namespace descent::lab {

// One option is wrong. A front end puts its own name for the option in front of the problem.
struct OptionError : InputError {
    OptionError(std::string_view option, const std::string& problem);

    std::string option;   // without dashes: "lr"
    std::string problem;  // "needs a number, not 'x'"
};

// The start of what the user typed, in quotes, for a message.
std::string in_quotes(std::string_view text);

// The parts between the marks that are outside all brackets, without the spaces around them.
std::vector<std::string_view> split(std::string_view text, char mark);

// "1,2", "(1, 2)" and "[1, 2]" are the same list.
std::vector<std::string_view> items_of(std::string_view text);

// Any formula without variables will do: 1e-3, −0.5, 1/3, pi/2.
double read_number(std::string_view option, std::string_view text);
std::vector<double> read_numbers(std::string_view option, std::string_view text);  // a list
std::int64_t read_whole(std::string_view option, std::string_view text, std::int64_t least,
                        std::int64_t most);

// With no digits given, the shortest text that reads back as the same number.
constexpr int exact_digits = 0;
std::string decimal_text(double value, int digits = exact_digits);
std::string numbers_text(const std::vector<double>& numbers, std::string_view separator = ",");

}  // namespace descent::lab
