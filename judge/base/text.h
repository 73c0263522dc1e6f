// Small jobs on text that all of the judge has.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "judge/base/reader.h"

namespace descent::judge {

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

inline bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
}

// Without the white space at its end.
inline std::string trimmed(std::string_view text) {
    return std::string(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
}

// "1 test", "2 tests"
inline std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// Each keeps its LF.
inline std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

inline std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

inline bool is_unix_line(std::string_view line) {
    return !line.starts_with(byte_order_mark) && !contains(line, "\r");
}

// As an editor on Linux would have saved it: with LF line ends, and no byte order mark or last Ctrl-Z.
inline std::string as_unix_text(std::string_view text) {
    text = without_byte_order_mark(text);
    if (text.ends_with('\x1a')) text.remove_suffix(1);
    std::string plain;
    char previous = ' ';
    for (const char letter : text) {
        if (letter != '\n' || previous != '\r') plain += letter == '\r' ? '\n' : letter;
        previous = letter;
    }
    return plain;
}

inline void refuse_utf16(std::string_view start, const std::string& name) {
    if (is_utf16(start)) throw std::runtime_error(name + " is UTF-16; save it as UTF-8");
}

}  // namespace descent::judge
