// The statement as a regular expression and GMP rationals: the oracle of the tests and the fuzzer.
#pragma once

#include <optional>
#include <regex>

#include "judge/base/rational_oracle.h"

namespace descent::judge {

struct NaiveCase {
    mpq_class a, b, c, x, y;
    bool numbers_allowed = true;

    static std::optional<NaiveCase> read(const std::string& line) {
        static const std::regex shape(
            std::regex_replace(R"(y=(?:(N)\*)?x\^2(\+(?:(N)\*)?x)?(?:\+(N))? \((-?N),(-?N)\)\n)",
                               std::regex("N"), R"((?:0|[1-9]\d*)(?:\.\d+)?)"));
        std::smatch parts;
        if (!std::regex_match(line, parts, shape)) return std::nullopt;
        NaiveCase found;
        const auto number = [&](int index, int if_missing) {
            if (!parts[index].matched) return mpq_class(if_missing);
            std::string digits = parts.str(index);
            std::erase_if(digits, [](char letter) { return letter == '.' || letter == '-'; });
            const std::size_t zeros = std::min(digits.find_first_not_of('0'), digits.size());
            const bool is_coefficient = index < 5;
            found.numbers_allowed &=
                zeros <= 100 && digits.size() - zeros <= 100 && !(is_coefficient && zeros == digits.size());
            return rational(parts.str(index));
        };
        found.a = number(1, 1);
        found.b = number(3, parts[2].matched ? 1 : 0);
        found.c = number(4, 0);
        found.x = number(5, 0);
        found.y = number(6, 0);
        return found;
    }

    bool is_valid() const {
        const mpq_class value = a * x * x + b * x + c;
        const mpq_class millionths = abs(value - y) * 1000000;
        return numbers_allowed && abs(x) < 200 && (millionths <= 1 || millionths <= abs(value));
    }
    mpq_class minimum() const { return c - b * b / (4 * a); }
    std::string answer() const { return rounded_text(minimum(), 6) + "\n"; }
};

}  // namespace descent::judge
