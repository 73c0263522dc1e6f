#include "judge/run/words.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <stdexcept>
#include <utility>

namespace descent::judge {
namespace {

bool is_blank(char letter) { return std::isspace(static_cast<unsigned char>(letter)) != 0; }

bool is_java_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte >= 0x80;
}

// The length of the comment, literal, word or single character at the start of `source`.
std::size_t java_token_length(std::string_view source) {
    using Marks = std::pair<std::string_view, std::string_view>;
    for (const auto& [open, close] :
         {Marks{"//", "\n"}, {"/*", "*/"}, {R"(""")", R"(""")"}, {"\"", "\""}, {"'", "'"}}) {
        if (!source.starts_with(open)) continue;
        std::size_t end = open.size();
        while (end < source.size() && !source.substr(end).starts_with(close)) {
            end += source[end] == '\\' && open[0] != '/' ? 2 : 1;
        }
        return std::min(end + close.size(), source.size());
    }
    return std::max<std::size_t>(std::ranges::find_if_not(source, is_java_letter) - source.begin(), 1);
}

}  // namespace

std::vector<std::string> split_flags(std::string_view flags) {
    std::vector<std::string> words;
    bool in_word = false;
    std::optional<char> quote;
    for (std::size_t index = 0; index < flags.size(); ++index) {
        const char letter = flags[index];
        const bool was_in_word = std::exchange(in_word, quote || !is_blank(letter));
        if (!in_word) continue;
        if (!was_in_word) words.emplace_back();
        if (letter == quote) {
            quote.reset();
        } else if (!quote && (letter == '\'' || letter == '"')) {
            quote = letter;
        } else {
            const bool escape = letter == '\\' && quote != '\'' && index + 1 < flags.size();
            words.back() += escape ? flags[++index] : letter;
        }
    }
    if (quote) throw std::invalid_argument("the flags have a quote that is never closed");
    return words;
}

std::string public_java_type(std::string_view source) {
    std::ptrdiff_t depth = 0;
    bool is_public = false;
    bool name_is_next = false;
    while (!source.empty()) {
        const std::string_view token = source.substr(0, java_token_length(source));
        source.remove_prefix(token.size());
        depth += token == "{" ? 1 : token == "}" ? -1 : 0;
        if (depth != 0 || !is_java_letter(token[0])) continue;
        if (name_is_next) return std::string(token);
        name_is_next =
            is_public && (token == "class" || token == "interface" || token == "enum" || token == "record");
        is_public |= token == "public";
    }
    return "";
}

}  // namespace descent::judge
