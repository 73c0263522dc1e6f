// Finished builds, in $XDG_CACHE_HOME/descent or ~/.cache/descent. Only the judge writes there.
// A build appears whole, in one step, and never changes: one made after an edit gets a folder of its own.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace descent::judge {

// Empty if the user has no home.
std::filesystem::path cache_subfolder(const char* name);

// Removes what has lain in the folder for 30 days.
void remove_unused(const std::filesystem::path& folder);

// Each path that a build read or looked for, with its stamp at that moment.
using Reads = std::set<std::pair<std::string, std::string>>;

class CacheEntry {
  public:
    // `recipe` is all that decides a build but the files that it reads.
    explicit CacheEntry(std::string recipe);

    // The folder of a build by this recipe from the files as they are now.
    std::optional<std::filesystem::path> find() const;

    // Copies the files under `made` and returns where to. Nothing if the cache cannot take them.
    std::optional<std::filesystem::path> publish(const std::filesystem::path& made, const Reads& reads) const;

    // Whether `publish` has a place to write, where programs can run.
    bool is_writable() const;

  private:
    std::string recipe_;
    std::filesystem::path folder_;  // of all the builds by this recipe; empty if the user has no home
};

}  // namespace descent::judge
