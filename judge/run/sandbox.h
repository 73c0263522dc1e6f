#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/run/channel.h"
#include "judge/run/file_rules.h"
#include "judge/run/limits.h"

namespace descent::judge {

using CommandLine = std::vector<std::string>;  // the first word is a path; there is no shell and no search

using Tick = std::function<void()>;  // called ten times a second during a run, to show progress

// The variables that say where this user keeps headers and libraries.
std::vector<std::string> search_paths();

// Those, PATH and a UTF-8 locale. Nothing else, since it may hold secrets.
std::vector<std::string> plain_environment();

struct Confinement {
    Guards guards{};
    FileAccess access{};
    std::vector<std::string> environment = plain_environment();
};

struct Run {
    Ending ending = Ending::success;
    int code = 0;  // the exit code or the signal
    Usage usage;
    std::string output;      // cut at the limit
    std::string error_tail;  // the last 16 KB of stderr
    std::string error_head;  // and the first
};

// Runs programs one at a time, each in an empty scratch folder. Its own failures are exceptions.
class Sandbox {
  public:
    explicit Sandbox(Confinement confinement);
    Sandbox(const Sandbox&) = delete;
    ~Sandbox();

    // Holds what the last run left, until the next.
    const std::filesystem::path& scratch() const { return scratch_; }

    // All three streams are files in memory, so no amount of input or output can block either side.
    // The working folder is `folder`, or else the scratch folder.
    Run run(const CommandLine& command, std::string_view input, const Limits& limits,
            const std::filesystem::path& folder = {}, const Tick& tick = {});

  private:
    void start();
    void stop();
    Reply await_reply();

    Confinement confinement_;
    Descriptor channel_;
    pid_t keeper_ = 0;
    std::filesystem::path scratch_;
    bool fresh_ = false;
};

}  // namespace descent::judge
