// Counting the characters of UTF-8 text, which for Latin and Greek are its columns in a terminal.
#pragma once

#include <algorithm>
#include <string_view>

namespace descent {

inline bool starts_code_point(char byte) { return (byte & 0xc0) != 0x80; }

inline int code_points(std::string_view text) {
    return static_cast<int>(std::count_if(text.begin(), text.end(), starts_code_point));
}

}  // namespace descent
