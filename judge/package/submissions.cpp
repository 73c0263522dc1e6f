#include "judge/package/submissions.h"

#include <elf.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "judge/package/folder.h"
#include "judge/run/source.h"
#include "support/files.h"
#include "support/text.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// On a drive from Windows every file is marked as executable.
bool is_executable(const fs::path& file) {
    const std::string start = read_file(file, SELFMAG);
    return access(file.c_str(), X_OK) == 0 && (start == ELFMAG || start.starts_with("#!"));
}

bool is_entry_point(const fs::path& file) {
    const std::string stem = lower_case(file.stem().string());
    return stem == "main" || stem == "__main__";
}

// Whether a file beside the entry point is a part of its program, and not a program of its own.
bool is_part(const fs::path& file, const fs::path& entry_point) {
    const Language& language = *find_language(entry_point);
    if (find_language(file)->code != language.code) return false;
    if (!language.is_interpreted)
        return replace_all(read_source(file), " ", "").find("main(") == std::string::npos;
    const std::string text = read_source(entry_point);
    const auto names_it = [&](const char* lead) {
        return text.find(lead + file.stem().string()) != text.npos;
    };
    return std::ranges::any_of(std::array{"import ", "from ", "./"}, names_it);
}

bool is_one_program(const std::vector<fs::path>& sources) {
    const auto entry_point = std::ranges::find_if(sources, is_entry_point);
    if (entry_point == sources.end()) return false;
    const auto belongs = [&](const fs::path& file) {
        return file != *entry_point && is_part(file, *entry_point);
    };
    const std::size_t parts = std::ranges::count_if(sources, belongs);
    // A script's parts may import each other, so one that it names is proof enough.
    return parts > 0 && (parts + 1 == sources.size() || find_language(*entry_point)->is_interpreted);
}

void collect(const fs::path& folder, FoundSubmissions& found) {
    std::vector<fs::path> sources;
    std::vector<fs::path> rest;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        if (name.starts_with('.') || name == "__MACOSX" || name == "__pycache__") continue;
        const bool is_source = entry.is_regular_file() && find_language(entry) != nullptr;
        (is_source ? sources : rest).push_back(entry);
    }
    if (is_one_program(sources)) {
        found.programs.push_back(folder);
        return;
    }
    found.programs.insert(found.programs.end(), sources.begin(), sources.end());
    for (const fs::path& path : rest) {
        if (fs::is_directory(fs::symlink_status(path))) {
            collect(path, found);
        } else {
            const bool is_program = fs::is_regular_file(path) && is_executable(path);
            (is_program ? found.programs : found.others).push_back(path);
        }
    }
}

}  // namespace

FoundSubmissions find_submissions(const fs::path& folder) {
    FoundSubmissions found;
    collect(folder, found);
    for (std::vector<fs::path>* paths : {&found.programs, &found.others}) {
        std::ranges::sort(*paths, naturally_before, &fs::path::native);
    }
    return found;
}

}  // namespace descent::judge
