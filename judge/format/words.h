// An input as lines of words.
#pragma once

#include <string_view>
#include <vector>

namespace descent::judge::format {

using Words = std::vector<std::string_view>;

std::string_view without_byte_order_mark(std::string_view text);

// Takes the first line off `text`, with its LF, CRLF or CR, and appends its words.
void take_line(std::string_view& text, Words& words);

}  // namespace descent::judge::format
