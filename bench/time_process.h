// Times one whole process, for the benchmarks that race programs.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace descent {

struct ProcessTime {
    double wall_seconds;
    double cpu_seconds;
};

// The first word is a path. The environment is empty, so that its size favours no program.
inline ProcessTime time_process(std::vector<std::string> command,
                                const std::filesystem::path& input = "/dev/null",
                                const std::filesystem::path& output = "/dev/null", int exit_code = 0) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, input.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    char* environment[] = {nullptr};
    pid_t child = 0;
    int status = -1;
    rusage used{};

    const auto start = std::chrono::steady_clock::now();
    const int error = posix_spawn(&child, words[0], &files, nullptr, words.data(), environment);
    if (error == 0) wait4(child, &status, 0, &used);
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;

    posix_spawn_file_actions_destroy(&files);
    if (status != W_EXITCODE(exit_code, 0)) throw std::runtime_error(command[0] + " did not end as expected");
    const auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
    return {wall.count(), seconds(used.ru_utime) + seconds(used.ru_stime)};
}

}  // namespace descent
