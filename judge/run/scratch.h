// A folder that an untrusted program has written in: it may be unreadable, or deeper than any path.
#pragma once

#include <cstdint>
#include <string>

namespace descent::judge {

// Zero only if it is empty. Each entry counts for a block at least, and counting stops past `enough_bytes`.
std::int64_t scratch_bytes(const std::string& folder, std::int64_t enough_bytes);

// Follows no link. Nothing else may be writing in it.
void remove_scratch(const std::string& folder);

}  // namespace descent::judge
