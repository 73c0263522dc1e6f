#include <fmt/format.h>

#include <algorithm>

#include "judge/format/format.h"
#include "support/text.h"

namespace descent::judge::format {
namespace {

std::string marked(std::string_view notation, std::size_t offset, std::string_view reason) {
    constexpr std::size_t context_bytes = 60;  // on each side, so that the mark stays under a long line
    std::string_view before = notation.substr(0, offset);
    const std::size_t line = std::ranges::count(before, '\n') + 1;
    before.remove_prefix(before.rfind('\n') + 1);
    before.remove_prefix(before.size() - std::min(before.size(), context_bytes));
    std::string_view after = notation.substr(offset, context_bytes);
    after = after.substr(0, after.find_first_of("\r\n"));

    const std::string shown = printable(before);
    std::string indent;
    for (const char letter : shown) {
        const bool continues_letter = (letter & 0xC0) == 0x80;  // in UTF-8
        if (!continues_letter) indent += letter == '\t' ? '\t' : ' ';
    }
    const bool has_lines = notation.find('\n') < notation.find_last_not_of("\r\n");
    const std::string place = has_lines ? fmt::format("line {} of the format", line) : "the format";
    return fmt::format("in {}: {}\n  {}{}\n  {}^", place, reason, shown, printable(after), indent);
}

}  // namespace

FormatError::FormatError(std::string_view notation, std::size_t offset, std::string_view reason)
    : std::runtime_error(marked(notation, offset, reason)) {}

}  // namespace descent::judge::format
