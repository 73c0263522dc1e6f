#include "judge/problem/helpers.h"

#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/run/ending.h"
#include "judge/run/fork_server.h"

namespace descent::judge {
namespace {

constexpr std::int64_t max_output_bytes = 256 * megabyte;  // packages are asked to keep each file under 100

// None of these programs is timed, so a Python one may be forked.
class Helper {
  public:
    explicit Helper(const Later<JuryProgram>& jury)
        : jury_(jury), servers_([jury] { return std::make_shared<ForkServers>(jury.get().program); }) {}

    const JuryProgram& jury() const { return jury_.get(); }

    Limits limits() const {
        Limits limits = jury().limits;
        limits.output_bytes = max_output_bytes;
        return limits;
    }

    Run run(const Test& test, const Limits& limits) const {
        const Call call{limits, test.input, test.arguments};
        return test.files.empty() ? servers_.get()->run(call) : run_with_files(jury().program, test, call);
    }

  private:
    Later<JuryProgram> jury_;
    Later<std::shared_ptr<ForkServers>> servers_;
};

// A package's flags for this validator come before the test's own arguments.
Test with_validator_flags(Test test, const std::filesystem::path& validator) {
    CommandLine flags;
    for (const std::filesystem::path& name : {std::filesystem::path(), validator, validator.stem()}) {
        if (test.validator_arguments.contains(name)) flags = test.validator_arguments.at(name);
    }
    test.arguments.insert(test.arguments.begin(), flags.begin(), flags.end());
    return test;
}

}  // namespace

std::function<std::string(std::uint64_t seed)> program_generator(const Later<JuryProgram>& generator) {
    return [helper = Helper(generator)](std::uint64_t seed) {
        const Test test{.name = fmt::format("seed {}", seed), .arguments = {std::to_string(seed)}};
        const Run run = helper.run(test, helper.limits());
        if (run.ending != Ending::success) throw helper.jury().fault(test, run, run.error_tail);
        if (run.output.size() == 0)
            throw ProblemFault(fmt::format("{} printed nothing on {}", helper.jury().title, test.name));
        return run.output.text();
    };
}

Validator program_validator(const Later<JuryProgram>& validator, Protocol protocol) {
    return [helper = Helper(validator),
            is_icpc = protocol == Protocol::icpc](const Test& test) -> std::optional<std::string> {
        const JuryProgram& jury = helper.jury();
        const std::filesystem::path name = jury.program.origin.filename();
        const Run run =
            helper.run(is_icpc ? with_validator_flags(test, name) : Test{test.name, test.input}, jury.limits);
        if (run.exited() && (run.code == icpc_accepted || (run.code == 0 && !is_icpc))) return std::nullopt;
        const std::string message = run.error_tail + run.output.text(max_message_bytes);
        // A failed assertion is the usual way to reject an input, so only a limit is the validator's fault.
        if (!run.exited() && run.ending != Ending::signal) throw jury.fault(test, run, message);
        const std::string cause = run.code == 0 ? "exit code 0, not 42" : ending_text(run, jury.limits);
        return trimmed(fmt::format("{} rejects it ({})\n{}", name.string(), cause, message));
    };
}

Reference program_reference(const Later<JuryProgram>& reference) {
    return [helper = Helper(reference)](const Test& test, std::optional<Microseconds> timeout) {
        Limits limits = helper.limits();
        if (timeout) {
            // A language's allowance is several times what it needs to start.
            const Microseconds start = helper.jury().program.language->allowance.extra_time / 4;
            limits.cpu = std::min(limits.cpu, *timeout + start);
            limits.idle = std::min(limits.idle, *timeout + start);
        }
        const Run run = helper.run(test, limits);
        const bool finished = run.ending == Ending::success || run.ending == Ending::late;
        if (finished && run.code == 0) return run.output;
        JuryProgram limited = helper.jury();
        limited.limits = limits;
        const bool crashed = run.ending == Ending::exit_code || run.ending == Ending::signal;
        throw ReferenceFault(limited.fault(test, run, run.error_tail), !crashed);
    };
}

}  // namespace descent::judge
