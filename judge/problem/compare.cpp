#include "judge/problem/compare.h"

#include <fmt/format.h>

namespace descent::judge {
namespace {

// The tolerances that statements use, as powers of ten, from the tightest.
constexpr std::array usual_places{9, 6, 4};

// The option that accepts the whole output, with what it forgives. Empty if there is none.
std::string advice(const Content& output, const Content& answer, const Comparison& comparison,
                   const Mismatch& mismatch) {
    const auto accepts = [&](const Comparison& looser) { return compare(output, answer, looser).accepted; };
    if (mismatch.kind != Mismatch::Kind::different) return "";
    if (mismatch.difference.empty()) {
        Comparison looser = comparison;
        looser.ignores_case = true;
        return accepts(looser) ? "The output differs only in letter case; --ignore-case would accept it."
                               : "";
    }
    // Where the answer is a whole number, a near miss is a wrong answer, and 1e+06 a wrong way to print.
    const bool is_real = mismatch.expected.find('.') != std::string::npos;
    if (!is_real || comparison.spacing != Spacing::any) return "";
    for (const int places : usual_places) {
        for (const bool is_relative : {false, true}) {
            Comparison looser = comparison;
            looser.absolute_tolerance = Decimal(1, places);
            if (is_relative) looser.relative_tolerance = Decimal(1, places);
            if (!accepts(looser)) continue;
            const char* mode = looser.relative_tolerance ? "--compare relative " : "";
            return fmt::format(
                "The output differs only by a tiny numeric error; {}--tolerance 1e-{} would accept it.", mode,
                places);
        }
    }
    return "";
}

}  // namespace

Ruling compare(const Content& output, const Content& answer, const Comparison& comparison) {
    if (output == answer) return {};
    Reader output_reader = output.reader();
    Reader answer_reader = answer.reader();
    const std::optional<Mismatch> mismatch = check(output_reader, answer_reader, comparison);
    return {.accepted = !mismatch, .mismatch = mismatch};
}

Checker advising_checker(const Comparison& comparison) {
    return [comparison](const Test& test, const Content& output) {
        if (output == test.answer) return Ruling();
        Ruling ruling = compare(output, test.answer, comparison);
        if (ruling.mismatch) {
            const std::string option = advice(output, test.answer, comparison, *ruling.mismatch);
            if (!option.empty()) ruling.remarks["option"] = option;
            return ruling;
        }
        Reader output_reader = output.reader();
        Reader answer_reader = test.answer.reader();
        if (const std::optional<Place> place = first_other_line_break(output_reader, answer_reader)) {
            ruling.remarks["line breaks"] = fmt::format(
                "The words are right, but the lines break differently from line {} of {}; a strict judge "
                "would mind.",
                place->line, test.name);
        }
        return ruling;
    };
}

}  // namespace descent::judge
