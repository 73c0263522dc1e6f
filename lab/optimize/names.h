#pragma once

#include <fmt/format.h>

#include <cctype>
#include <string_view>
#include <vector>

#include "lab/optimize/option_text.h"
#include "support/text.h"

namespace descent::lab {

// Names match in either case and with any punctuation: "RMSProp", "step size".
inline std::string letters_of(std::string_view name) {
    std::string letters;
    for (const unsigned char letter : name) {
        if (std::isalnum(letter) != 0) letters += static_cast<char>(std::tolower(letter));
    }
    return letters;
}

// The place of `name` among `names`. Throws an OptionError that lists them.
template <class Names>
std::size_t index_of_name(std::string_view kind, std::string_view name, const Names& names) {
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (letters_of(names[index]) == letters_of(name)) return index;
    }
    throw OptionError(kind,
                      fmt::format("must be one of {}, not {}", fmt::join(names, ", "), in_quotes(name)));
}

template <class Entry>
const Entry& entry_named(std::string_view kind, std::string_view name, const std::vector<Entry>& entries) {
    std::vector<std::string_view> names;
    names.reserve(entries.size());
    for (const Entry& entry : entries) names.push_back(entry.name);
    return entries[index_of_name(kind, name, names)];
}

}  // namespace descent::lab
