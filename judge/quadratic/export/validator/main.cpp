// The rules of `descent-judge validate` and the bounds that the package's statement adds to them.
#include <cstdio>

#include "judge/quadratic/validate.h"

namespace descent::judge {
namespace {

void require_contest_bounds(const Case& read, const Cursor& line) {
    if (line.line_number > 10'000) line.fail("a test has at most 10000 lines");
    for (const Decimal& coefficient : {read.a, read.b, read.c}) {
        if (coefficient.sign() != 0 && (coefficient < Decimal(1, 3) || coefficient > 1000)) {
            line.fail("the coefficient " + coefficient.text() + " is not between 0.001 and 1000");
        }
    }
}

}  // namespace
}  // namespace descent::judge

int main() {
    constexpr int valid = 42;
    constexpr int invalid = 43;
    try {
        descent::judge::Reader input = descent::judge::Reader::open("-");
        descent::judge::validate(input, descent::judge::require_contest_bounds);
        return valid;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return invalid;
    }
}
