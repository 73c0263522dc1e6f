#pragma once

#include <fmt/format.h>

#include <cstdint>

#include "support/terminal.h"

namespace descent::judge {

// For a Reader's on_read.
inline void show_progress(Progress& progress, std::uint64_t done_bytes, std::uint64_t total_bytes) {
    const std::string detail = fmt::format("{} MB", done_bytes >> 20);
    if (total_bytes == 0) return progress.update(detail);
    progress.update(static_cast<double>(done_bytes) / total_bytes, detail);
}

}  // namespace descent::judge
