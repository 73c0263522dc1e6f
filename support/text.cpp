#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace descent {

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        // fmt would escape these four as well, and add quotes around the rest.
        const std::size_t length = std::min(text.find_first_of("\n\t\"\\"), text.size());
        const std::string quoted = fmt::format("{:?}", text.substr(0, length));
        result.append(quoted, 1, quoted.size() - 2).append(text.substr(length, 1));
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    return result;
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return result;
}

std::string replace_all(std::string_view text, std::string_view part, std::string_view replacement) {
    std::string result;
    for (auto place = text.find(part); place != std::string_view::npos; place = text.find(part)) {
        result.append(text.substr(0, place)).append(replacement);
        text.remove_prefix(place + part.size());
    }
    return result.append(text);
}

std::string shell_quote(std::string_view word) {
    constexpr std::string_view harmless =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    if (!word.empty() && word.find_first_not_of(harmless) == std::string_view::npos) return std::string(word);
    return "'" + replace_all(word, "'", "'\\''") + "'";
}

}  // namespace descent
