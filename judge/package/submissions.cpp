#include "judge/package/submissions.h"

#include <elf.h>
#include <unistd.h>

#include <algorithm>

#include "judge/package/folder.h"
#include "judge/run/language.h"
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

void collect(const fs::path& folder, bool is_top, FoundSubmissions& found) {
    std::vector<fs::path> sources;
    std::vector<fs::path> rest;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        if (name.starts_with('.') || name == "__MACOSX" || name == "__pycache__") continue;
        const bool is_source = entry.is_regular_file() && find_language(entry) != nullptr;
        (is_source ? sources : rest).push_back(entry);
    }
    if (!is_top && sources.size() > 1 && std::ranges::count_if(sources, is_entry_point) == 1) {
        found.programs.push_back(folder);
        return;
    }
    found.programs.insert(found.programs.end(), sources.begin(), sources.end());
    for (const fs::path& path : rest) {
        if (fs::is_directory(fs::symlink_status(path))) {
            collect(path, false, found);
        } else {
            const bool is_program = fs::is_regular_file(path) && is_executable(path);
            (is_program ? found.programs : found.others).push_back(path);
        }
    }
}

}  // namespace

FoundSubmissions find_submissions(const fs::path& folder) {
    FoundSubmissions found;
    collect(folder, true, found);
    for (std::vector<fs::path>* paths : {&found.programs, &found.others}) {
        std::ranges::sort(*paths, naturally_before, &fs::path::native);
    }
    return found;
}

}  // namespace descent::judge
