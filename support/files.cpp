#include "support/files.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "support/output_file.h"

namespace descent {
namespace {

[[noreturn]] void fail(int error, std::string_view verb, const std::filesystem::path& path) {
    throw std::system_error(error, std::generic_category(), fmt::format("cannot {} {}", verb, path.string()));
}

}  // namespace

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
    OutputFile file(path);
    file.write(content);
    file.finish();
}

void write_stdout(std::string_view content) {
    if (!write_all(STDOUT_FILENO, content)) fail(errno, "write", "the output");
}

}  // namespace descent
