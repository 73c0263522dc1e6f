// Holds input to the statement strictly. Each function throws InputError at the first fault.
#pragma once

#include <cstdint>
#include <string_view>

#include "judge/base/reader.h"
#include "judge/quadratic/case.h"
#include "judge/quadratic/cursor.h"

namespace descent::judge {

// `line` ends with its newline.
Case read_valid_case(std::string_view line, std::uint64_t line_number = 1);

// Returns the number of cases, which is at least 1.
std::uint64_t validate(Reader& input, void (*further_rule)(const Case&, const Cursor& line) = nullptr);

}  // namespace descent::judge
