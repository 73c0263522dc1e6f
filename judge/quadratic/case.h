// One case of the problem, and the statement's limits.
#pragma once

#include <string>

#include "judge/base/decimal.h"

namespace descent::judge {

inline constexpr std::int64_t statement_memory_bytes = 128 << 20;
inline constexpr int start_bound = 200;  // -200 < x < 200
inline constexpr int answer_places = 6;  // the error allowed, and the algorithm's epsilon, are one such place
// The statement bounds no number. Ours have up to this many digits, and lie between 1e-100 and 1e100.
inline constexpr int max_digits = 100;

// y = a*x^2 + b*x + c, and a point on it. A term whose coefficient is 0 is left out.
struct Case {
    Decimal a, b, c;
    Decimal x, y;
    bool writes_ones = false;  // "1*x" in place of "x"

    Decimal value_at_start() const { return (a * x + b) * x + c; }
    // The same for use as y: at most `max_places` places, and no more digits than a number may have.
    Decimal written_value(int max_places) const;
    // The closed form, rounded with ties to even. Needs a > 0.
    Decimal minimum(int places = answer_places) const;

    std::string formula() const;  // "2*x^2+1"
    void append_line(std::string& input) const;
    void append_answer(std::string& answers, int places = answer_places) const;
};

}  // namespace descent::judge
