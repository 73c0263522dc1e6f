// Any problem's tests, in a folder as people keep them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/package/test_names.h"
#include "judge/problem/problem.h"

namespace descent::judge {

enum class Answers { required, optional };

// `path` is a folder, or one test's input. docs/judge.md says which files count. The tests come in natural
// order. Throws if there are none, or if an input lacks an answer that is required.
FolderTests find_tests(const std::filesystem::path& path, Answers answers = Answers::required);

// Ends a walk through a folder that cannot be one problem's tests, such as a home folder or a maze of links.
class EntryCount {
  public:
    explicit EntryCount(std::filesystem::path top) : top_(std::move(top)) {}

    // Contests have a few hundred tests at most.
    void add(bool is_folder) {
        int& count = is_folder ? folders_ : files_;
        ++count;
        if (files_ <= 100'000 && folders_ <= 10'000) return;
        throw ProblemFault(top_.string() + " has over 100,000 files or 10,000 folders");
    }

  private:
    std::filesystem::path top_;
    int files_ = 0;
    int folders_ = 0;
};

// A sentence on files that look like a test's and were not used.
std::string unused_files_note(const std::vector<std::string>& names);

}  // namespace descent::judge
