#include "judge/package/write.h"

#include <vector>

#include "support/files.h"
#include "support/text.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// Adds each folder that it makes to `created`.
void make_folder(const fs::path& folder, std::vector<fs::path>& created) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    make_folder(folder.parent_path(), created);
    if (fs::create_directory(folder, error)) created.push_back(folder);
    if (error) throw std::system_error(error, "cannot make the folder " + folder.string());
}

void require_empty(const fs::path& folder) {
    std::error_code error;
    if (fs::is_empty(folder, error)) return;
    if (error) throw std::system_error(error, "cannot read the folder " + shell_quote(folder.string()));
    throw std::invalid_argument(folder.string() + " has files in it; name a new or an empty folder");
}

}  // namespace

void write_package(const PackageFiles& package, const fs::path& folder) {
    std::vector<fs::path> created;
    try {
        make_folder(folder, created);
        require_empty(folder);  // only now: "new/.." may be full although it did not exist
        for (const auto& [name, content] : package) {
            const fs::path file = folder / name;
            make_folder(file.parent_path(), created);
            write_file(file, content);
            created.push_back(file);
            if (content.starts_with("#!/bin/sh")) {
                fs::permissions(file, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                                fs::perm_options::add);
            }
        }
    } catch (...) {
        std::error_code ignored;
        for (auto path = created.rbegin(); path != created.rend(); ++path) fs::remove(*path, ignored);
        throw;
    }
}

}  // namespace descent::judge
