#include <fmt/format.h>

#include <csignal>

#include "judge/cli/command.h"
#include "judge/cli/units.h"
#include "judge/quadratic/export/export.h"
#include "judge/run/ending.h"
#include "support/files.h"
#include "support/text.h"

namespace descent::judge {
namespace {

struct Options {
    std::string folder;
    std::string time_limit = "100ms";
    std::string memory_limit = "256MB";
};

std::string report(const PackageFiles& package, const std::string& folder, const Limits& limits) {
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
    for (const Language* language : languages_left_out(limits)) {
        const Allowance& extra = language->allowance;
        text += fmt::format("Its {} submissions are left out: they need limits of {} and {}.\n",
                            language->name, time_text(extra.extra_time),
                            size_text(statement_memory_bytes + extra.extra_memory_bytes));
    }
    return text;
}

Action declare_export(CLI::App& command) {
    const auto options = std::make_shared<Options>();
    command.add_option("DIR", options->folder, "A new or empty folder")->type_name("")->required();
    command.add_option("--time-limit", options->time_limit, "DOMjudge's, as in 1s (default 100ms)")
        ->type_name("TIME");
    command.add_option("--memory-limit", options->memory_limit, "Rounded up to whole MB (default 256MB)")
        ->type_name("SIZE");

    return [options] {
        const Limits limits{.cpu = parse_time(options->time_limit),
                            .memory_bytes = parse_bytes(options->memory_limit)};
        const PackageFiles package = problem_package(limits);
        // Writing takes milliseconds, so an interruption might as well be ignored as leave half a package.
        for (const int signal : {SIGHUP, SIGINT, SIGTERM}) std::signal(signal, SIG_IGN);
        write_package(package, options->folder);
        write_stdout(report(package, options->folder, limits));
        return 0;
    };
}

}  // namespace

const Command export_command{"export", "Write the built-in problem as a package for DOMjudge or Kattis",
                             "descent-judge export descent\n"
                             "descent-judge export mixed --time-limit 2s --memory-limit 1GB",
                             declare_export};

}  // namespace descent::judge
