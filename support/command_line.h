// What the two commands with subcommands do alike. Only their main files include it, for CLI11's sake.
#pragma once

#include <CLI/CLI.hpp>
#include <csignal>
#include <sstream>

#include "support/files.h"

namespace descent {

// A closed pipe or a file past its size limit becomes a failed write, which is reported.
inline void survive_failed_writes() {
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

// Answers --help or --version, and returns the exit status.
inline int answer_request(const CLI::App& app, const CLI::Success& request) {
    std::ostringstream reply;
    app.exit(request, reply);
    write_stdout(reply.str());
    return 0;
}

}  // namespace descent
