#include "judge/quadratic/cursor.h"

#include <algorithm>

#include "judge/base/reader.h"
#include "support/code_points.h"

namespace descent::judge {
namespace {

std::string describe(std::string_view rest) {
    if (rest.starts_with(byte_order_mark)) return "a byte order mark (save the file without one)";
    if (is_utf16(rest)) return "UTF-16 (save the file as UTF-8)";
    if (rest.empty()) return "the end of the input";
    if (rest[0] == '\n') return "the end of the line";
    if (rest[0] == '\r') return "a line that ends in CR";
    if (rest[0] == ' ') return "a space";
    if (rest[0] == '\t') return "a tab";
    if (rest[0] == '"') return "a quotation mark";
    const auto first = static_cast<unsigned char>(rest[0]);
    if (first < ' ') return "the control character " + std::to_string(first);
    const std::string_view longest = rest.substr(0, 4);
    return '"' +
           std::string(longest.begin(), std::find_if(longest.begin() + 1, longest.end(), starts_code_point)) +
           '"';
}

}  // namespace

std::uint64_t Cursor::column() const {
    return columns_before + 1 + code_points(line.substr(0, line.size() - rest.size()));
}

void Cursor::fail(const std::string& cause) const {
    throw InputError("line " + std::to_string(line_number) + ", column " + std::to_string(column()) + ": " +
                     cause);
}

void Cursor::fail_expecting(std::string_view wanted) const {
    fail("expected " + std::string(wanted) + ", found " + describe(rest));
}

void Cursor::refuse_endless_line() const {
    if (line.size() >= Reader::max_window_bytes) {
        fail("the line is longer than " + std::to_string(Reader::max_window_bytes >> 20) + " MB");
    }
}

}  // namespace descent::judge
