#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace descent::judge {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline bool is_utf16(std::string_view start) {
    return start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
}

// A window that moves over a file or a text, so that memory stays flat.
// A failure to open or read is a std::system_error that names the file.
class Reader {
  public:
    // The window grows to hold one line or word of this size, and no further.
    static constexpr std::size_t max_window_bytes = 16 << 20;
    // This many zero bytes follow the window, for readers that load several bytes at once.
    static constexpr std::size_t padding_bytes = 32;
    // This many bytes stay in memory after they are consumed, to show what led up to a place.
    static constexpr std::size_t kept_bytes = 96;

    explicit Reader(std::string_view text);                 // `text` must outlive the reader
    static Reader open(const std::filesystem::path& path);  // "-" is stdin

    std::string_view window() const { return {begin_, end_}; }
    std::string_view behind() const;  // the bytes just before the window
    void consume(std::size_t bytes) { begin_ += bytes; }
    // Adds bytes to the window's end, moving it. False at the end of the input or when the window is full.
    bool extend();
    // Consumes `prefix` if the input goes on with it.
    bool skip(std::string_view prefix);

    // The next line with its LF, CRLF or CR, valid until the next call; empty at the end of the input.
    // A line that fills the window comes in pieces.
    std::string_view line();

    // Called before each read, with the bytes read so far and the size of the file (0 if unknown).
    std::function<void(std::uint64_t done_bytes, std::uint64_t total_bytes)> on_read;

  private:
    void reserve(std::size_t capacity_bytes);
    std::size_t read_into(char* target, std::size_t max_bytes);

    std::string_view unread_text_;
    Descriptor file_;
    std::string name_;
    std::uint64_t done_bytes_ = 0;
    std::uint64_t total_bytes_ = 0;
    bool ended_ = false;
    std::unique_ptr<char[]> buffer_;
    std::size_t capacity_bytes_ = 0;
    char* oldest_ = nullptr;  // the first byte of the input that is still in the buffer
    char* begin_ = nullptr;
    char* end_ = nullptr;
};

}  // namespace descent::judge
