// What the tests of every part share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace descent {

// DESCENT_SEED, or 1. Printed, so that the log of a failed test names it.
std::uint64_t test_seed();

// A file of the checkout, such as "testdata/sample.in".
std::filesystem::path source_path(std::string_view relative);

// A new folder, removed with all that is in it.
class TestFolder {
  public:
    TestFolder();
    TestFolder(const TestFolder&) = delete;
    ~TestFolder();

    const std::filesystem::path& path() const { return path_; }

  private:
    std::filesystem::path path_;
};

struct ShellResult {
    int status;
    std::string out;
    std::string err;
};

// Runs a shell command with the built programs first on PATH, in `folder` or else in a new one.
ShellResult run_shell(std::string_view command, std::string_view input = "",
                      const std::filesystem::path& folder = {});

}  // namespace descent
