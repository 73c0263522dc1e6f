#include <fmt/format.h>

#include <csignal>

#include "judge/cli/command.h"
#include "judge/cli/units.h"
#include "judge/workflow/export/export.h"
#include "support/files.h"
#include "support/text.h"

namespace descent::judge {
namespace {

struct Options {
    std::string folder;
    std::string time_limit = "100ms";
    std::string memory_limit = "128MB";
};

std::string report(const Package& package, const std::string& folder, std::chrono::microseconds time_limit) {
    const auto count = [&](std::string_view prefix, std::string_view suffix) {
        return std::count_if(package.begin(), package.end(), [&](const auto& file) {
            return file.first.starts_with(prefix) && file.first.ends_with(suffix);
        });
    };
    std::string text =
        fmt::format("Wrote {}: the statement, {} tests, an input validator and {} submissions.\n",
                    printable(folder), count("data/", ".in"), count("submissions/", ""));
    const std::string name = std::filesystem::canonical(folder).filename();
    if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos) {
        text += "For Kattis, rename the folder: a problem's short name has only a-z and 0-9.\n";
    }
    if (time_limit < std::chrono::seconds(1)) {
        text +=
            "On DOMjudge, Python and Java need more time: raise their time factor, or use --time-limit 2s.\n";
    }
    return text;
}

Action declare_export(CLI::App& command) {
    const auto options = std::make_shared<Options>();
    command.add_option("DIR", options->folder, "A new or empty folder")->type_name("")->required();
    command.add_option("--time-limit", options->time_limit, "DOMjudge's, as in 1s (default 100ms)")
        ->type_name("TIME");
    command.add_option("--memory-limit", options->memory_limit, "Rounded up to whole MB (default 128MB)")
        ->type_name("SIZE");

    return [options] {
        const std::chrono::microseconds time_limit = parse_time(options->time_limit);
        const Package package = problem_package(time_limit, parse_bytes(options->memory_limit));
        // Writing takes milliseconds, so an interruption might as well be ignored as leave half a package.
        for (const int signal : {SIGHUP, SIGINT, SIGTERM}) std::signal(signal, SIG_IGN);
        write_package(package, options->folder);
        write_stdout(report(package, options->folder, time_limit));
        return 0;
    };
}

const bool registered =
    register_command({40, "export", "Write an ICPC problem package for DOMjudge or Kattis",
                      "descent-judge export descent\n"
                      "descent-judge export mixed --time-limit 2s --memory-limit 1GB",
                      declare_export});

}  // namespace
}  // namespace descent::judge
