// The two small texts that a build has to read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace descent::judge {

// Splits at white space outside quotes, as a shell would, and expands nothing. Throws on an open quote.
std::vector<std::string> split_flags(std::string_view flags);

// The name of a Java file's public top-level type, which the file must be named after. Empty if it has none.
std::string public_java_type(std::string_view source);

}  // namespace descent::judge
