#include "judge/problem/helpers.h"

#include <fmt/format.h>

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

Validator program_validator(const Later<JuryProgram>& validator) {
    return [helper = Helper(validator)](const Test& test) -> std::optional<std::string> {
        constexpr int valid_in_a_package = 42;
        constexpr std::size_t max_message_bytes = 2000;
        const Run run = helper.run({test.name, test.input}, helper.limits());
        if (run.exited() && (run.code == 0 || run.code == valid_in_a_package)) return std::nullopt;
        // A failed assertion is the usual way to reject an input, so only a limit is the validator's own
        // fault.
        if (!run.exited() && run.ending != Ending::signal)
            throw helper.jury().fault(test, run, run.error_tail);
        std::string complaint =
            fmt::format("{} rejects it ({})\n{}{}", helper.jury().title, ending_text(run, helper.limits()),
                        run.error_tail, run.output.text(max_message_bytes));
        complaint.erase(complaint.find_last_not_of('\n') + 1);
        return complaint;
    };
}

Reference program_reference(const Later<JuryProgram>& reference) {
    return [helper = Helper(reference)](const Test& test, std::optional<Microseconds> patience) {
        Limits limits = helper.limits();
        if (patience) {
            // A language's allowance is several times what it needs to start.
            const Microseconds start = helper.jury().program.language->allowance.extra_time / 4;
            limits.cpu = std::min(limits.cpu, *patience + start);
            limits.idle = std::min(limits.idle, *patience + start);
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
