// Any lines of name=text are refused, or give a setup that runs and whose options read back the same.
#include <cstdlib>
#include <optional>

#include "lab/optimize/labels.h"
#include "lab/optimize/options.h"
#include "lab/optimize/session.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace descent::lab;
    Options options;
    for (const std::string_view line : split({data, size}, '\n')) {
        const std::size_t equals = std::min(line.find('='), line.size());
        options.push_back({std::string(line.substr(0, equals)),
                           std::string(line.substr(std::min(equals + 1, line.size())))});
    }
    const Setup base = {.formula = "x^4 + y^2", .starts = {{1, 2}}};
    std::optional<Session> session;
    try {
        Setup setup = read_options(options, base).setup;
        setup.steps = std::min(setup.steps, 3);
        setup.restarts = std::min(setup.restarts, 1);
        session.emplace(std::move(setup));
    } catch (const OptionError&) {
        return 0;
    }
    session->advance();
    const Setup& setup = session->setup();
    if (read_options(options_for(setup, base), base).setup != setup) std::abort();
    const Request command = read_options(options_for(setup, base, IdleSettings::left_out), base);
    if (!command.idle.empty() || method_labels(command.setup.methods) != method_labels(setup.methods))
        std::abort();
    return 0;
}
