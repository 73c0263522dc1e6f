#include "judge/format/words.h"

#include "judge/base/reader.h"

namespace descent::judge::format {

std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

void take_line(std::string_view& text, Words& words) {
    std::size_t start = 0;
    for (std::size_t end = 0;; ++end) {
        const char letter = end < text.size() ? text[end] : '\n';
        const bool ends_line = letter == '\n' || letter == '\r';
        if (!ends_line && letter != ' ' && letter != '\t') continue;
        if (end > start) words.push_back(text.substr(start, end - start));
        start = end + 1;
        if (!ends_line) continue;
        text.remove_prefix(end);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
        return;
    }
}

}  // namespace descent::judge::format
