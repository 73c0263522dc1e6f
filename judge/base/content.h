#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "judge/base/reader.h"
#include "support/descriptor.h"

namespace descent::judge {

// An input, an answer or an output: bytes that never change, in memory or in a file. Copies share them.
// A failure to read the file is a std::system_error that names it.
class Content {
  public:
    Content(std::string text = "");
    Content(const char* text) : Content(std::string(text)) {}

    // Nothing is read until it is needed.
    static Content of_file(std::filesystem::path path);
    // The first `max_bytes` of an open file that nothing writes to any more.
    static Content of_stream(Descriptor stream, std::int64_t max_bytes);

    // The same bytes, in memory if they are few. Then later uses cost no system call.
    Content loaded() const;

    const std::filesystem::path& file() const { return file_; }  // empty if the bytes are in memory
    std::int64_t size() const;
    std::string text(std::size_t max_bytes = std::string::npos) const;
    Reader reader() const;  // this must outlive it

    // These two hold no more than a block in memory. `name` is for the message after a failure.
    void write_to(int descriptor, const std::string& name) const;
    void copy_to(const std::filesystem::path& new_file) const;

    bool operator==(const Content& other) const;

  private:
    std::shared_ptr<const std::string> text_;
    std::filesystem::path file_;
    std::shared_ptr<const Descriptor> stream_;  // keeps `file_` in being
};

// `count` bytes of an open file, from the one at `first`.
std::string read_part(const Descriptor& file, std::int64_t first, std::int64_t count);

std::size_t count_lines(std::string_view text);

}  // namespace descent::judge
