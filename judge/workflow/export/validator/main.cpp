// The rules of `descent-judge validate`, with the exit codes of a problem package.
#include <cstdio>

#include "judge/problem/validate.h"

int main() {
    constexpr int valid = 42;
    constexpr int invalid = 43;
    try {
        descent::judge::Reader input = descent::judge::Reader::open("-");
        descent::judge::validate(input);
        return valid;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return invalid;
    }
}
