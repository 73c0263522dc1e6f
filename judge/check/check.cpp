#include "judge/check/check.h"

#include <algorithm>

#include "judge/check/words.h"

namespace descent::judge {
namespace {

using Kind = Mismatch::Kind;

// At most 600 bytes of `text`, which include the one at `focus`.
std::string excerpt(std::string_view text, std::size_t focus = 0) {
    constexpr std::size_t max_bytes = 600;
    const std::size_t first = focus < max_bytes ? 0 : focus - max_bytes / 2;
    return (first > 0 ? "..." : "") + std::string(text.substr(first, max_bytes)) +
           (first + max_bytes < text.size() ? "..." : "");
}

// Nothing unless both are numbers. A word that fills the window is only the start of one.
std::optional<Decimal> difference(std::string_view expected, std::string_view got) {
    if (got.size() >= Reader::max_window_bytes) return std::nullopt;
    const std::optional<Decimal> expected_number = Decimal::parse(expected);
    const std::optional<Decimal> got_number = Decimal::parse(got);
    if (!expected_number || !got_number) return std::nullopt;
    return (*got_number - *expected_number).abs();
}

Mismatch mismatch(Kind kind, std::uint64_t case_index, std::string_view expected, std::string_view got) {
    const auto first_change = std::mismatch(expected.begin(), expected.end(), got.begin(), got.end()).first;
    const std::size_t focus = first_change - expected.begin();
    Mismatch found{kind, case_index, excerpt(expected, focus), excerpt(got, focus), ""};
    if (const std::optional<Decimal> error = difference(expected, got))
        found.difference = excerpt(error->text());
    return found;
}

bool agree(std::string_view expected, std::string_view got, const Comparison& comparison) {
    if (expected == got) return true;
    const std::optional<Decimal> error = difference(expected, got);
    if (!error) return false;
    return *error <= comparison.tolerance ||
           (comparison.mode == Compare::relative &&
            *error <= comparison.tolerance * Decimal::parse(expected)->abs());
}

void refuse_endless(std::string_view expected) {
    if (expected.size() < Reader::max_window_bytes) return;
    throw std::runtime_error("the answer has a word or a line too long to compare: 16 MB or more");
}

std::optional<Mismatch> check_words(Reader& output, Reader& answer, const Comparison& comparison) {
    const ShortNumberSkipper skipper(comparison);
    for (std::uint64_t case_index = 0;;) {
        case_index += skipper.skip_close_pairs(output, answer);
        const std::string_view expected = peek_word(answer);
        const std::string_view got = peek_word(output);
        refuse_endless(expected);
        if (expected.empty() && got.empty()) return std::nullopt;
        if (got.empty()) return mismatch(Kind::ends_early, case_index, expected, got);
        if (expected.empty()) return mismatch(Kind::goes_on, case_index, expected, got);
        if (!agree(expected, got, comparison)) return mismatch(Kind::different, case_index, expected, got);
        output.consume(got.size());
        answer.consume(expected.size());
        if (skip_space(answer)) ++case_index;
    }
}

std::string_view without_line_end(std::string_view line) {
    while (!line.empty() && is_space(line.back())) line.remove_suffix(1);
    return line;
}

// Reads up to the next LF, leaving out every CR and the spaces at the end. False at the end of the input.
// A line too long to hold comes back with at least the window's size, so that it equals no other.
bool read_bare_line(Reader& reader, std::string& line) {
    line.clear();
    std::string_view piece = reader.line();
    if (piece.empty()) return false;
    for (; piece.ends_with('\r') && line.size() < Reader::max_window_bytes; piece = reader.line()) {
        line += piece.substr(0, piece.size() - 1);
    }
    line += piece;
    if (line.size() < Reader::max_window_bytes) line.resize(without_line_end(line).size());
    return true;
}

std::optional<Mismatch> check_lines(Reader& output, Reader& answer) {
    std::string expected;
    std::string got;
    for (std::uint64_t case_index = 0;;) {
        const bool answer_goes_on = read_bare_line(answer, expected);
        if (!read_bare_line(output, got) && !answer_goes_on) return std::nullopt;
        refuse_endless(expected);
        if (expected != got) {
            Mismatch found = mismatch(Kind::different, case_index, expected, got);
            if (got.empty() && peek_word(output).empty()) found.kind = Kind::ends_early;
            if (expected.empty() && peek_word(answer).empty()) found.kind = Kind::goes_on;
            return found;
        }
        if (!expected.empty()) ++case_index;
    }
}

}  // namespace

std::optional<Mismatch> check(Reader& output, Reader& answer, const Comparison& comparison) {
    // A mark in the answer is its editor's. One in the output is a byte that the original judge compares.
    if (!answer.skip(byte_order_mark) && is_utf16(answer.window())) {
        throw std::runtime_error("the answer is UTF-16; save it as UTF-8");
    }
    if (comparison.mode == Compare::exact) return check_lines(output, answer);
    output.skip(byte_order_mark);
    return check_words(output, answer, comparison);
}

std::optional<Mismatch> check(std::string_view output, std::string_view answer,
                              const Comparison& comparison) {
    Reader output_reader(output);
    Reader answer_reader(answer);
    return check(output_reader, answer_reader, comparison);
}

std::string case_line(Reader& input, std::uint64_t case_index) {
    input.skip(byte_order_mark);
    for (std::string_view line; !(line = input.line()).empty();) {
        line = without_line_end(line);
        if (!line.empty() && case_index-- == 0) return excerpt(line);
    }
    return "";
}

}  // namespace descent::judge
