#include "judge/run/build_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "judge/run/limits.h"
#include "judge/run/machine.h"
#include "support/files.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

constexpr auto kept_unused = std::chrono::days(30);
constexpr std::size_t max_record_bytes = 64 * megabyte;

fs::path cache_folder() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    if (cache != nullptr && *cache == '/') return fs::path(cache) / "descent/builds";
    if (home != nullptr && *home == '/') return fs::path(home) / ".cache/descent/builds";
    return {};
}

// The whole text is kept and compared, so no two builds can be taken for each other, even on purpose.
std::string record(const std::string& recipe, const std::vector<std::string>& inputs) {
    std::string text = recipe;
    for (const std::string& input : inputs) {
        if (fs::file_size(input) + text.size() > max_record_bytes) {
            throw std::system_error(std::make_error_code(std::errc::file_too_large));
        }
        const std::string content = read_file(input, max_record_bytes);
        text += fmt::format("\n{:?} {}\n{}", input, content.size(), content);
    }
    return text;
}

void copy_files(const fs::path& from, const fs::path& to) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
        if (!fs::is_regular_file(entry.symlink_status())) continue;
        const fs::path copy = to / entry.path().lexically_relative(from);
        fs::create_directories(copy.parent_path());
        write_file(copy, read_file(entry));
        fs::permissions(copy, fs::perms::owner_all);
    }
}

void remove_unused(const fs::path& cache) {
    const auto oldest = fs::file_time_type::clock::now() - kept_unused;
    for (const fs::directory_entry& entry : fs::directory_iterator(cache)) {
        if (entry.last_write_time() < oldest) fs::remove_all(entry);
    }
}

}  // namespace

CacheEntry::CacheEntry(std::string recipe) : recipe_(std::move(recipe)), entry_(cache_folder()) {
    if (!entry_.empty()) entry_ /= fmt::format("{:016x}", std::hash<std::string>()(recipe_));
    folder_ = entry_ / "out";
}

bool CacheEntry::is_current() const {
    if (entry_.empty()) return false;
    try {
        std::vector<std::string> inputs;
        std::istringstream names(read_file(entry_ / "inputs"));
        for (std::string name; std::getline(names, name, '\0');) inputs.push_back(name);
        if (read_file(entry_ / "record") != record(recipe_, inputs)) return false;
        fs::last_write_time(entry_, fs::file_time_type::clock::now());
        return fs::exists(folder_);
    } catch (const std::system_error&) {
        return false;
    }
}

bool CacheEntry::store(const fs::path& made, const std::vector<std::string>& inputs,
                       fs::file_time_type started) const {
    if (entry_.empty()) return false;
    try {
        const std::string text = record(recipe_, inputs);
        if (std::ranges::any_of(inputs, [&](auto& input) { return fs::last_write_time(input) > started; })) {
            return false;
        }
        fs::create_directories(folder_);
        if (!allows_programs(folder_)) return false;
        fs::permissions(entry_.parent_path(), fs::perms::owner_all);
        // The record goes first and comes back last, so an interrupted copy is never taken for a build.
        fs::remove(entry_ / "record");
        copy_files(made, folder_);
        write_file(entry_ / "inputs", fmt::format("{}", fmt::join(inputs, std::string_view("\0", 1))));
        write_file(entry_ / "record", text);
        remove_unused(entry_.parent_path());
        return true;
    } catch (const std::system_error&) {
        return false;
    }
}

}  // namespace descent::judge
