// An output against an answer. Knows no problem.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "judge/base/decimal.h"
#include "judge/base/reader.h"

namespace descent::judge {

enum class Compare {
    absolute,  // word by word; numbers may differ by the tolerance
    relative,  // or by the tolerance times the expected number
    exact,     // line by line as text, but for CR, spaces that end a line and blank lines that end the file
};

struct Comparison {
    Compare mode = Compare::absolute;
    Decimal tolerance{1, 6};
};

// The first place where an output departs from the answer.
struct Mismatch {
    enum class Kind { different, ends_early, goes_on };

    Kind kind;
    std::uint64_t case_index;  // how many lines of the answer, blank ones aside, come before this place
    // A word, or for Compare::exact a line; empty past the end. Cut short when long, but not escaped.
    std::string expected;
    std::string got;
    std::string difference;  // empty unless both are numbers
};

// Nothing when the output is accepted.
std::optional<Mismatch> check(Reader& output, Reader& answer, const Comparison& comparison = {});
std::optional<Mismatch> check(std::string_view output, std::string_view answer,
                              const Comparison& comparison = {});

// The line of `input` that `case_index` counts to, cut short when long; empty if there is none.
// It is the failing case wherever a case is one line of input and one of output.
std::string case_line(Reader& input, std::uint64_t case_index);

}  // namespace descent::judge
