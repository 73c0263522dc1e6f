// Times and sizes as people type them. A bare number is refused, since it could mean either unit.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace descent::judge {

// "100ms", "1.5s", "2min": from 1 ms to a day. Throws std::invalid_argument.
std::chrono::microseconds parse_time(std::string_view text);

// "128MB", "64 KiB", "1g", in powers of 1024: from a byte to 1024 GB. Throws std::invalid_argument.
std::int64_t parse_bytes(std::string_view text);

}  // namespace descent::judge
