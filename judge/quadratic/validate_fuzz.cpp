// The validator must agree with the statement written as a regular expression and rational arithmetic.
// On what it accepts, so must the tolerant reader; and the shrinker and the diagnosis must hold up.
#include <cstdlib>

#include "judge/quadratic/answer.h"
#include "judge/quadratic/literal.h"
#include "judge/quadratic/naive_case.h"
#include "judge/quadratic/shrink.h"
#include "judge/quadratic/validate.h"

namespace descent::judge {
namespace {

template <class Read>
auto unless_rejected(Read read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void examine(const std::string& line) {
    const std::optional<NaiveCase> naive = NaiveCase::read(line);
    const std::optional<Case> strict = unless_rejected([&] { return read_valid_case(line); });
    if (strict.has_value() != (naive && naive->is_valid())) std::abort();
    const std::optional<std::string> answered = unless_rejected([&] { return answer(line); });
    if (naive && naive->a > 0 && answered != naive->answer()) std::abort();
    if (!strict) return;
    literal_failures(line);
    const std::vector<std::string> simpler = simpler_lines(*strict);
    if (!simpler.empty() && !NaiveCase::read(simpler.back()).value().is_valid()) std::abort();
}

}  // namespace
}  // namespace descent::judge

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    descent::judge::Reader input({reinterpret_cast<const char*>(data), size});
    for (std::string_view line = input.line(); !line.empty(); line = input.line())
        descent::judge::examine(std::string(line));
    return 0;
}
