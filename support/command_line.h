// What the two commands with subcommands do alike. Only their main files include it, for CLI11's sake.
#pragma once

#include <CLI/CLI.hpp>
#include <csignal>
#include <sstream>
#include <system_error>

#include "support/files.h"

namespace descent {

// A closed pipe or a file past its size limit becomes a failed write, which is reported.
inline void survive_failed_writes() {
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

// What to tell the user of a fault. `remedy` says how to make this command's job smaller.
inline std::string fault_text(const std::exception& fault, std::string_view remedy) {
    const auto* system = dynamic_cast<const std::system_error*>(&fault);
    // A thread whose stack cannot be mapped fails with EAGAIN.
    const bool refused = system != nullptr && (system->code() == std::errc::not_enough_memory ||
                                               system->code() == std::errc::resource_unavailable_try_again);
    if (!refused && dynamic_cast<const std::bad_alloc*>(&fault) == nullptr) return fault.what();
    const std::string lacking = refused ? "memory or threads" : "memory";
    return "there is not enough " + lacking + " for this job; " + std::string(remedy);
}

// Answers --help or --version, and returns the exit status.
inline int answer_request(const CLI::App& app, const CLI::Success& request) {
    std::ostringstream reply;
    app.exit(request, reply);
    write_stdout(reply.str());
    return 0;
}

}  // namespace descent
