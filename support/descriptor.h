#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <utility>

namespace descent {

// Owns a file descriptor; negative means none.
class Descriptor {
  public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) close();
    }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

    // A name by which this process can open the same file again.
    std::string path() const { return "/proc/self/fd/" + std::to_string(number_); }

    // A file system may report a failed write only now. False if it does, with the cause in errno.
    bool close() { return ::close(std::exchange(number_, -1)) == 0; }

  private:
    int number_;
};

// False after a failure, with the cause in errno.
inline bool write_all(int descriptor, std::string_view content) {
    while (!content.empty()) {
        const ssize_t written = write(descriptor, content.data(), content.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) content.remove_prefix(written);
    }
    return true;
}

}  // namespace descent
