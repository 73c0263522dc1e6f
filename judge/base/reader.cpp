#include "judge/base/reader.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <system_error>

namespace descent::judge {
namespace {

constexpr std::size_t block_bytes = 1 << 16;

[[noreturn]] void fail(int error, const std::string& name) {
    throw std::system_error(error, std::generic_category(), "cannot read " + name);
}

}  // namespace

Reader::Reader(std::string_view text) : unread_text_(text), total_bytes_(text.size()) {
    reserve(std::min(text.size() + 1, block_bytes));
}

Reader Reader::open(const std::filesystem::path& path) {
    Reader reader("");
    reader.reserve(block_bytes);
    reader.name_ = path == "-" ? "the standard input" : path.string();
    // Above the three standard descriptors, so that a closed stdout stays closed.
    reader.file_ = Descriptor(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                                          : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!reader.file_ || fstat(reader.file_.get(), &status) != 0) fail(errno, reader.name_);
    if (S_ISDIR(status.st_mode)) fail(EISDIR, reader.name_);
    if (S_ISREG(status.st_mode)) reader.total_bytes_ = status.st_size;
    return reader;
}

std::string_view Reader::behind() const {
    const std::size_t count = std::min<std::size_t>(begin_ - oldest_, kept_bytes);
    return {begin_ - count, count};
}

// Moves the window, and what is kept behind it, to the front of a buffer of this size.
void Reader::reserve(std::size_t capacity_bytes) {
    const std::string_view kept = behind();
    const std::size_t window_bytes = window().size();
    std::unique_ptr<char[]> old;
    if (capacity_bytes != capacity_bytes_) {
        old = std::move(buffer_);
        buffer_ = std::make_unique_for_overwrite<char[]>(kept_bytes + capacity_bytes + padding_bytes);
        capacity_bytes_ = capacity_bytes;
    }
    begin_ = buffer_.get() + kept_bytes;
    oldest_ = begin_ - kept.size();
    if (kept.data() != nullptr && kept.data() != oldest_) {
        std::memmove(oldest_, kept.data(), kept.size() + window_bytes);
    }
    end_ = begin_ + window_bytes;
    std::memset(end_, 0, padding_bytes);
}

std::size_t Reader::read_into(char* target, std::size_t max_bytes) {
    if (!file_) {
        const std::size_t count = unread_text_.copy(target, max_bytes);
        unread_text_.remove_prefix(count);
        return count;
    }
    for (;;) {
        const ssize_t count = read(file_.get(), target, max_bytes);
        if (count >= 0) return count;
        if (errno != EINTR) fail(errno, name_);
    }
}

bool Reader::extend() {
    if (ended_ || window().size() >= max_window_bytes) return false;
    if (on_read) on_read(done_bytes_, total_bytes_);
    const bool crowded = window().size() > capacity_bytes_ / 2;
    reserve(crowded ? std::min(2 * capacity_bytes_, max_window_bytes) : capacity_bytes_);
    const std::size_t count = read_into(end_, capacity_bytes_ - window().size());
    end_ += count;
    std::memset(end_, 0, padding_bytes);
    done_bytes_ += count;
    ended_ = count == 0;
    return !ended_;
}

bool Reader::skip(std::string_view prefix) {
    while (!window().starts_with(prefix)) {
        if (!prefix.starts_with(window()) || !extend()) return false;
    }
    consume(prefix.size());
    return true;
}

std::string_view Reader::line() {
    std::size_t length = 0;
    for (;;) {
        length += std::strcspn(begin_ + length, "\r\n");  // stops at the padding, or at a NUL in the line
        if (length == window().size()) {
            if (!extend()) break;
        } else {
            ++length;
            if (begin_[length - 1] != '\0') break;
        }
    }
    if (length > 0 && begin_[length - 1] == '\r') {
        if (length == window().size()) extend();
        if (begin_[length] == '\n') ++length;
    }
    const std::string_view result = window().substr(0, length);
    consume(length);
    return result;
}

}  // namespace descent::judge
