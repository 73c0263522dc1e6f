// Whole-file input and output. Every failure is a std::system_error that names the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace descent {

// The first `max_bytes` of the file. To refuse a long file, ask for one byte more than the limit.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = std::string::npos);

// Replaces the file in one step: after a full disk or Ctrl-C the old one is whole and nothing else is left.
// A device, a pipe or the file behind stdout is written in place.
void write_file(const std::filesystem::path& path, std::string_view content);

// Unbuffered, so pass whole reports or large blocks. Ignore SIGPIPE to hear of a closed pipe.
void write_stdout(std::string_view content);

}  // namespace descent
