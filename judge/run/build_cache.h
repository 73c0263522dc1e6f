// Finished builds, in $XDG_CACHE_HOME/descent or ~/.cache/descent. Only the judge writes there.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace descent::judge {

class CacheEntry {
  public:
    // `recipe` is all that decides a build but the content of the files that it reads.
    explicit CacheEntry(std::string recipe);

    const std::filesystem::path& folder() const { return folder_; }

    // Whether the folder holds this build, made from files that have not changed since.
    bool is_current() const;

    // Copies the files under `made`. False if it cannot, or if an input has changed since `started`.
    bool store(const std::filesystem::path& made, const std::vector<std::string>& inputs,
               std::filesystem::file_time_type started) const;

  private:
    std::string recipe_;
    std::filesystem::path entry_;  // empty if the user has no home
    std::filesystem::path folder_;
};

}  // namespace descent::judge
