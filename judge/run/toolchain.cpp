#include "judge/run/toolchain.h"

#include <fmt/format.h>
#include <unistd.h>

#include <sstream>

#include "judge/run/sandbox.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

// No submitted code runs here, and version managers need the user's environment and files. It runs
// in /, so a settings file among the submissions cannot choose what runs.
std::string probe(const Language& language, const fs::path& tool) {
    Confinement none{.environment = {}};
    for (char** variable = environ; *variable != nullptr; ++variable)
        none.environment.emplace_back(*variable);
    CommandLine command(language.probe.begin(), language.probe.end());
    command[0] = tool;
    const Limits generous{.cpu = std::chrono::seconds(30), .memory_bytes = 2048 * megabyte};
    const Run run = Sandbox(none).run(command, "", generous, "/");
    if (run.ending != Ending::success) {
        throw std::runtime_error(fmt::format("{} does not start:\n{}", tool.string(), run.error_tail));
    }
    return run.output + run.error_head;
}

std::string stamp(const fs::path& path) {
    std::error_code absent;
    return fmt::format("{} {}\n", fs::canonical(path, absent).string(),
                       fs::last_write_time(path, absent).time_since_epoch().count());
}

}  // namespace

fs::path find_on_path(std::string_view name) {
    const char* variable = std::getenv("PATH");
    std::istringstream folders(variable == nullptr ? "/usr/bin:/bin" : variable);
    for (std::string folder; std::getline(folders, folder, ':');) {
        const fs::path path = fs::path(folder) / name;
        if (access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path)) return fs::absolute(path);
    }
    return {};
}

Toolchain find_toolchain(const Language& language) {
    Toolchain toolchain{find_on_path(language.probe[0]), {}, {}};
    if (toolchain.tool.empty()) {
        throw std::runtime_error(fmt::format("{} needs {}, which is not on PATH; install it and try again",
                                             language.name, language.probe[0]));
    }
    toolchain.identity = probe(language, toolchain.tool);
    std::istringstream lines(toolchain.identity);
    const std::string start = std::string(language.home_marker) + '/';
    for (std::string line; std::getline(lines >> std::ws, line);) {
        if (line.starts_with(start)) toolchain.files.emplace_back(line.substr(start.size() - 1));
    }
    if (toolchain.files.empty()) {  // PREFIX/bin/gcc keeps its parts beside bin
        const fs::path prefix = fs::canonical(toolchain.tool).parent_path().parent_path();
        toolchain.files = {toolchain.tool, prefix / "bin",   prefix / "include",
                           prefix / "lib", prefix / "lib64", prefix / "libexec"};
        std::error_code unlisted;
        for (const fs::directory_entry& entry : fs::directory_iterator(prefix, unlisted)) {
            if (entry.path().filename().string().ends_with("-linux-gnu")) toolchain.files.push_back(entry);
        }
    }
    toolchain.identity += stamp(toolchain.tool) + stamp(toolchain.files[0]);
    return toolchain;
}

}  // namespace descent::judge
