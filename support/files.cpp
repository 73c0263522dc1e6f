#include "support/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <system_error>

#include "support/descriptor.h"

namespace descent {
namespace {

[[noreturn]] void fail(int error, std::string_view verb, const std::filesystem::path& path) {
    throw std::system_error(error, std::generic_category(), fmt::format("cannot {} {}", verb, path.string()));
}

bool is_stdout(const struct stat& file) {
    struct stat out {};
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file.st_dev && out.st_ino == file.st_ino;
}

// Holds signals back while a temporary file exists.
class SignalPause {
  public:
    SignalPause() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before_);
    }
    ~SignalPause() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

  private:
    sigset_t before_{};
};

}  // namespace

bool write_all(int descriptor, std::string_view content) {
    while (!content.empty()) {
        const ssize_t written = write(descriptor, content.data(), content.size());
        if (written < 0 && errno != EINTR) return false;
        content.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) fail(errno, "read", path);
    std::string content;
    char block[1 << 16];
    while (content.size() < max_bytes) {
        const ssize_t got = read(file.get(), block, std::min(sizeof block, max_bytes - content.size()));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) fail(errno, "read", path);
        content.append(block, std::max<ssize_t>(got, 0));
    }
    return content;
}

void write_file(const std::filesystem::path& path, std::string_view content) {
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && is_stdout(old)) return write_stdout(content);
    if (exists && !S_ISREG(old.st_mode)) {
        Descriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!device || !write_all(device.get(), content) || !device.close()) fail(errno, "write", path);
        return;
    }
    if (exists && access(path.c_str(), W_OK) != 0) fail(errno, "write", path);
    const std::filesystem::path target = exists ? std::filesystem::canonical(path) : path;
    const std::filesystem::path draft = target.parent_path() / fmt::format(".descent-{}", gettid());
    const SignalPause pause;
    Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file) fail(errno, "write", path);
    const bool has_mode = !exists || fchmod(file.get(), old.st_mode & 0777) == 0;
    // It is closed before it gets its name, since a file that is open for writing cannot be run.
    const bool written = has_mode && write_all(file.get(), content) && file.close();
    if (!written || rename(draft.c_str(), target.c_str()) != 0) {
        const int error = errno;
        unlink(draft.c_str());
        fail(error, "write", path);
    }
}

void write_stdout(std::string_view content) {
    if (!write_all(STDOUT_FILENO, content)) fail(errno, "write", "the output");
}

}  // namespace descent
