#include "judge/quadratic/ruling.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text.h"
#include "judge/check/words.h"
#include "judge/problem/compare.h"
#include "judge/quadratic/answer.h"
#include "judge/quadratic/validate.h"

namespace descent::judge {
namespace {

bool has_six_places(std::string_view word) {
    const std::optional<Decimal> number = Decimal::parse(word);
    return number && number->places() == answer_places && word.find_first_of("+eE") == word.npos;
}

// Whether the minimum lies halfway between the two, as nearly as a double can tell. The largest contest
// minimum is 2.5e8, so the slack grows with the size.
bool is_tie(const Case& problem, const Decimal& expected, const Decimal& got) {
    const Decimal halfway = (expected + got) * Decimal(5, 1);
    const Decimal slack = Decimal(1, 11) + halfway.abs() * Decimal(1, 15);
    return (problem.minimum(3 * answer_places) - halfway).abs() <= slack;
}

// Adds what there is to say of one word that is within the tolerance but is not the expected text.
void remark_on(std::string_view line, std::string_view expected, std::string_view got,
               const std::string& place, Ruling& ruling) {
    const std::string example = fmt::format("{} for {} in {}", got, expected, place);
    if (!has_six_places(got)) {
        ruling.remarks.try_emplace(
            "places",
            fmt::format("The original judge may compare text, so print exactly six places ({}).", example));
    } else if (got == "-0.000000" && expected == "0.000000") {
        ruling.remarks.try_emplace(
            "zero",
            fmt::format("The original judge may compare text, so print no -0.000000 ({}): print 0 for "
                        "any result between -5e-7 and 0.",
                        place));
    } else if (!is_tie(read_valid_case(line), *Decimal::parse(expected), *Decimal::parse(got))) {
        ruling.remarks.try_emplace(
            "digit",
            fmt::format("The last digit is off where the minimum is no tie ({}). The original judge may "
                        "compare text, so get closer to the minimum before rounding.",
                        example));
    } else if (ruling.reassurance.empty()) {
        ruling.reassurance = fmt::format(
            "Only ties differ from the exact answers ({}). Either rounding is right, so nothing needs to "
            "change.",
            example);
    }
}

void add_remarks(const Test& test, const Content& output, Ruling& ruling) {
    Reader input = test.input.reader();
    Reader answer = test.answer.reader();
    Reader printed = output.reader();
    printed.skip(byte_order_mark);
    for (std::size_t number = 1; !peek_word(answer).empty(); ++number) {
        const std::string_view line = input.line();
        const std::string_view expected = peek_word(answer);
        const std::string_view got = peek_word(printed);
        if (got != expected)
            remark_on(line, expected, got, fmt::format("{}, line {}", test.name, number), ruling);
        answer.consume(expected.size());
        printed.consume(got.size());
        // This one would be true of every line that follows.
        if (ruling.remarks.contains("places")) return;
    }
    if (!ruling.remarks.empty() || !ruling.reassurance.empty()) return;
    ruling.remarks["lines"] = fmt::format(
        "The original judge may compare text, so print each answer alone on its line ({}, line {}).",
        test.name, ruling.inexact->place.line);
}

}  // namespace

Ruling rule_on_minima(const Test& test, const Content& output, const Comparison& comparison) {
    Ruling ruling = compare(output, test.answer, comparison);
    if (ruling.mismatch) {
        Reader input = test.input.reader();
        ruling.failing_case = failing_case(input, *ruling.mismatch);
        return ruling;
    }
    ruling.inexact = compare(output, test.answer, {.spacing = Spacing::lines}).mismatch;
    if (ruling.inexact) add_remarks(test, output, ruling);
    return ruling;
}

std::string failing_case(Reader& input, const Mismatch& mismatch) {
    constexpr std::size_t longest_line_bytes = 1000;  // five numbers of 100 digits fit twice
    if (mismatch.place.word != 1) return "";
    input.skip(byte_order_mark);
    // Each case has one equals sign, and a line that only counts them has none.
    std::uint64_t cases_before = 0;
    std::string_view line = input.line();
    for (; !line.empty(); line = input.line()) {
        const std::size_t cases = std::ranges::count(line, '=');
        if (cases_before + cases > mismatch.place.case_index) break;
        cases_before += cases;
    }
    if (line.size() > longest_line_bytes || std::ranges::count(line, '=') != 1) return "";
    try {
        if (check(answer(line), mismatch.expected, {Decimal(1, answer_places)})) return "";
    } catch (const std::runtime_error&) {
        return "";
    }
    return trimmed(line);
}

}  // namespace descent::judge
