#include "judge/workflow/sanitized.h"

#include "judge/problem/protocol.h"

namespace descent::judge {
namespace {

using namespace std::chrono_literals;

// An optimizer would remove some faults, and take longer.
constexpr std::string_view sanitizing_flags = "-O0 -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS";

// A failed assertion aborts, and ASan then adds the stack that names the program's line.
void name_the_assertion(const Run& run, SanitizerFinding& finding) {
    const std::size_t start = run.error_head.find("Assertion ");
    if (!finding.error.starts_with("ABRT") || start == std::string::npos) return;
    finding.error = run.error_head.substr(start, run.error_head.find('\n', start) - start);
    if (finding.error.find("size()") != std::string::npos)
        finding.error = "index out of range: " + finding.error;
}

}  // namespace

Sanitized::Sanitized(const Referee& referee) : referee_(referee) {
    const Language& language = *referee.program().language;
    if (!referee.problem().uses_sanitizers || (language.name != "C" && language.name != "C++")) return;
    build_ = std::async(std::launch::async, &Referee::build_with, &referee, sanitizing_flags);
}

std::optional<SanitizerFinding> Sanitized::finding_on(const Test& test) {
    if (!build_.valid()) return std::nullopt;
    Build built = build_.get();
    if (built.compile_error) return std::nullopt;
    built.program.confinement.environment.emplace_back("ASAN_OPTIONS=detect_leaks=0:handle_abort=1");
    // What makes a short case hang shows at once, and naming a line takes ASan a few tenths of a second.
    Limits limits = referee_.setup().limits;
    limits.cpu = 1s;
    limits.idle = 1s;
    limits.memory_bytes = 3 * limits.memory_bytes + 256 * megabyte;  // for ASan's shadow and red zones
    const Run run = run_with_files(built.program, test, {limits, test.input, test.arguments});
    std::optional<SanitizerFinding> finding = sanitizer_finding(run, referee_.setup().submission);
    if (finding) name_the_assertion(run, *finding);
    // A plain abort, as after an uncaught exception, is in the report already.
    return finding && finding->error.starts_with("ABRT") ? std::nullopt : finding;
}

}  // namespace descent::judge
