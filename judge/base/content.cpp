#include "judge/base/content.h"

#include <fcntl.h>

#include <algorithm>
#include <system_error>

#include "support/files.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// Most tests are smaller than this, and a few copies of it for each job are still little memory.
constexpr std::size_t max_held_bytes = 4 << 20;

[[noreturn]] void fail_to_write(const std::string& name) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + name);
}

}  // namespace

Content::Content(std::string text) : text_(std::make_shared<const std::string>(std::move(text))) {}

Content Content::of_file(fs::path path) {
    Content content;
    content.file_ = std::move(path);
    return content;
}

Content Content::of_stream(Descriptor stream, std::int64_t max_bytes) {
    const std::int64_t size = std::min<std::int64_t>(lseek(stream.get(), 0, SEEK_END), max_bytes);
    if (size <= static_cast<std::int64_t>(max_held_bytes)) return read_part(stream, 0, size);
    if (ftruncate(stream.get(), size) != 0) fail_to_write("the output");
    Content content = of_file(stream.path());
    content.stream_ = std::make_shared<const Descriptor>(std::move(stream));
    return content;
}

Content Content::loaded() const {
    if (file_.empty() || size() > static_cast<std::int64_t>(max_held_bytes)) return *this;
    return text();
}

std::int64_t Content::size() const {
    if (file_.empty()) return text_->size();
    std::error_code error;
    const std::int64_t bytes = fs::file_size(file_, error);
    if (error) throw std::system_error(error, "cannot read " + file_.string());
    return bytes;
}

std::string Content::text(std::size_t max_bytes) const {
    return file_.empty() ? text_->substr(0, max_bytes) : read_file(file_, max_bytes);
}

Reader Content::reader() const { return file_.empty() ? Reader(*text_) : Reader::open(file_); }

void Content::write_to(int descriptor, const std::string& name) const {
    if (file_.empty()) {
        if (!write_all(descriptor, *text_)) fail_to_write(name);
        return;
    }
    Reader source = reader();
    while (source.extend()) {
        if (!write_all(descriptor, source.window())) fail_to_write(name);
        source.consume(source.window().size());
    }
}

void Content::copy_to(const fs::path& new_file) const {
    Descriptor copy(open(new_file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!copy) fail_to_write(new_file);
    write_to(copy.get(), new_file);
    if (!copy.close()) fail_to_write(new_file);
}

bool Content::operator==(const Content& other) const {
    if (file_.empty() && other.file_.empty()) return *text_ == *other.text_;
    if (size() != other.size()) return false;
    Reader ours = reader();
    Reader theirs = other.reader();
    while (ours.extend()) {
        if (!theirs.skip(ours.window())) return false;
        ours.consume(ours.window().size());
    }
    return true;
}

std::string read_part(const Descriptor& file, std::int64_t first, std::int64_t count) {
    std::string text(count, '\0');
    for (std::int64_t done = 0; done < count;) {
        const ssize_t got = pread(file.get(), &text[done], count - done, first + done);
        if (got <= 0) throw std::system_error(errno, std::generic_category(), "cannot read the output");
        done += got;
    }
    return text;
}

std::size_t count_lines(std::string_view text) {
    const bool has_open_line = !text.empty() && !text.ends_with('\n');
    return std::ranges::count(text, '\n') + (has_open_line ? 1 : 0);
}

}  // namespace descent::judge
