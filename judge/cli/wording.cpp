#include "judge/cli/wording.h"

#include <fmt/format.h>

#include <array>
#include <cstring>

namespace descent::judge {
namespace {

// In the order of Verdict.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> names{
    {{"AC", "accepted"},
     {"WA", "wrong answer"},
     {"TLE", "time limit exceeded"},
     {"MLE", "memory limit exceeded"},
     {"OLE", "output limit exceeded"},
     {"RE", "run-time error"},
     {"CE", "compile error"}}};

std::string describe(const Mismatch& mismatch) {
    const std::uint64_t line = mismatch.case_index + 1;
    if (mismatch.kind == Mismatch::Kind::ends_early) {
        return fmt::format("the output ends before answer {}, which is {}", line, mismatch.expected);
    }
    if (mismatch.kind == Mismatch::Kind::goes_on) {
        return fmt::format("the output goes on after the last answer, with {}", mismatch.got);
    }
    return fmt::format("answer {} should be {}, not {}{}", line, mismatch.expected, mismatch.got,
                       mismatch.difference.empty() ? "" : " (off by " + mismatch.difference + ")");
}

std::string signal_name(int signal) {
    const char* name = sigabbrev_np(signal);
    return name == nullptr ? fmt::format("signal {}", signal)
                           : fmt::format("SIG{} ({})", name, sigdescr_np(signal));
}

}  // namespace

std::string_view short_name(Verdict verdict) { return names.at(static_cast<int>(verdict)).first; }

std::string_view long_name(Verdict verdict) { return names.at(static_cast<int>(verdict)).second; }

std::string time_text(Microseconds time) {
    const double milliseconds = in_milliseconds(time);
    return milliseconds < 1000 ? fmt::format("{:.4g} ms", milliseconds)
                               : fmt::format("{:.4g} s", milliseconds / 1000);
}

std::string size_text(std::int64_t bytes) {
    if (bytes < kilobyte) return fmt::format("{} B", bytes);
    if (bytes < megabyte) return fmt::format("{:.4g} KB", static_cast<double>(bytes) / kilobyte);
    return fmt::format("{:.7g} MB", static_cast<double>(bytes) / megabyte);
}

std::string reason(const Outcome& outcome, const Limits& limits) {
    const Run& run = outcome.run;
    switch (run.ending) {
        case Ending::success:
            break;
        case Ending::exit_code:
            return fmt::format("exit code {}", run.code);
        case Ending::signal:
            return "killed by " + signal_name(run.code);
        case Ending::late:
            return fmt::format("finished, but after {} of CPU time", time_text(run.usage.cpu));
        case Ending::cpu_limit:
            return fmt::format("never finished: stopped after {} of CPU time", time_text(run.usage.cpu));
        case Ending::idle_limit:
            return fmt::format("never finished: stopped after {}, asleep or blocked",
                               time_text(run.usage.wall));
        case Ending::wall_limit:
            return fmt::format("never finished: stopped after {} by the clock", time_text(run.usage.wall));
        case Ending::memory_limit:
            return fmt::format("used more than {} of memory, stack included", size_text(limits.memory_bytes));
        case Ending::memory_refused:
            return "asked for more memory than it could have";
        case Ending::output_limit:
            return fmt::format("printed more than {}", size_text(run.output.size()));
        case Ending::file_limit:
            return fmt::format("wrote more than {} to stderr and files", size_text(limits.file_bytes));
        case Ending::process_limit:
            return fmt::format("had more than {} processes at once", max_processes);
    }
    return outcome.mismatch ? describe(*outcome.mismatch) : "";
}

std::string confinement_gap(Guards guards) {
    if (guards.landlock_version > 0) return guards.seccomp ? "" : "without seccomp the network is open to it";
    if (guards.seccomp) return "without Landlock your files are open to it";
    return "it ran under the limits alone, with your files and the network open to it";
}

}  // namespace descent::judge
