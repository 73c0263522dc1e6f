#include <cstdlib>
#include <stdexcept>

#include "judge/cli/units.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    try {
        if (descent::judge::parse_time(text) < std::chrono::milliseconds(1)) std::abort();
    } catch (const std::invalid_argument&) {
    }
    try {
        if (descent::judge::parse_bytes(text) < 1) std::abort();
    } catch (const std::invalid_argument&) {
    }
    return 0;
}
