// Keeps users' text as text. No I/O, so the page's engine can use it too.
#pragma once

#include <string>
#include <string_view>

namespace descent {

// `text` with control characters and broken UTF-8 written as escapes. Newlines and tabs stay.
std::string printable(std::string_view text);

// `text` with A to Z in lower case.
std::string lower_case(std::string_view text);

// `text` with every `part`, which is not empty, replaced.
std::string replace_all(std::string_view text, std::string_view part, std::string_view replacement);

// `word` as one argument of a POSIX shell command, quoted only where it has to be.
std::string shell_quote(std::string_view word);

}  // namespace descent
