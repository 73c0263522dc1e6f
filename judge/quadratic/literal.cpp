// The step at x is 0.5 * f'(x) = a*x + b/2, which is a times the distance to the minimum. Taking it
// multiplies both by 1 - a, and a point whose step is s lies s^2 / a above the minimum.
#include "judge/quadratic/literal.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "judge/base/text.h"
#include "judge/quadratic/validate.h"
#include "support/text.h"

namespace descent::judge {
namespace {

using Kind = LiteralFailure::Kind;

constexpr double epsilon = 1e-6;
// A full test of such cases is over ten million steps, each waiting on the last: most of the time limit.
constexpr double crawl_steps = 1000;
// What descent-lab takes without --steps, and at most.
constexpr double lab_default_steps = 1000;
constexpr double lab_max_steps = 1e7;

double to_double(const Decimal& number) { return std::strtod(number.text().c_str(), nullptr); }

std::string steps_text(double steps) {
    if (steps == 1) return "1 step";
    return steps <= lab_max_steps ? fmt::format("{:.0f} steps", steps)
                                  : fmt::format("about {:.1e} steps", steps);
}

std::optional<LiteralFailure> diagnose(const Case& problem) {
    const Decimal first_step = problem.a * problem.x + problem.b * Decimal(5, 1);
    const std::string factor = fmt::format("each step multiplies the distance to the minimum by 1 - a = {}",
                                           (Decimal(1) - problem.a).trimmed().text());
    const double a = to_double(problem.a);
    double step = to_double(first_step.abs());
    double steps = 1;  // the step that is under epsilon counts too
    if (first_step.abs() >= Decimal(1, answer_places)) {
        if (problem.a == 2) {
            return LiteralFailure{
                Kind::swings, std::numeric_limits<double>::infinity(),
                fmt::format("swings between x = {} and x = {} for ever: {}", problem.x.text(),
                            (problem.x - first_step).trimmed().text(), factor)};
        }
        if (problem.a == 1) return std::nullopt;
        const double log_factor = std::log1p(to_double((Decimal(1) - problem.a).abs() - 1));
        if (problem.a > 2) {
            // The height overflows long before x does, and each step multiplies it by the factor twice.
            const double log_height = 2 * std::log(step) - std::log(a);
            steps =
                std::floor((std::log(std::numeric_limits<double>::max()) - log_height) / (2 * log_factor));
            return LiteralFailure{
                Kind::overflows, steps,
                fmt::format("makes y overflow a double after {}: {}", steps_text(steps), factor)};
        }
        const double large_steps = std::floor(std::log(epsilon / step) / log_factor) + 1;
        steps += large_steps;
        if (large_steps > crawl_steps) {
            return LiteralFailure{Kind::crawls, steps,
                                  fmt::format("needs {} to stop: {}", steps_text(steps), factor)};
        }
        step *= std::exp(large_steps * log_factor);
    }
    const double height = step * step / a;
    if (height <= epsilon) return std::nullopt;
    return LiteralFailure{
        Kind::stops_short, steps,
        fmt::format("stops {:.3g} above the minimum, after {}: the curve is so flat that the step "
                    "is already under 1e-6",
                    height, steps_text(steps)),
        height};
}

// The lab is given room for the last step, where it can take that many.
std::string lab_command(const Case& problem, double steps) {
    std::string command = fmt::format("descent-lab run {} --start {} --lr 0.5",
                                      shell_quote(problem.formula()), problem.x.text());
    if (steps >= lab_default_steps && std::isfinite(steps)) {
        command += fmt::format(" --steps {:.0f}", std::min(2 * steps, lab_max_steps));
    }
    return command;
}

}  // namespace

std::vector<LiteralFailure> literal_failures(std::string_view input) {
    std::vector<LiteralFailure> failures;
    std::size_t case_index = 0;
    for (const std::string_view line : split_lines(input)) {
        const Case problem = read_valid_case(line);
        if (std::optional<LiteralFailure> found = diagnose(problem)) {
            const bool only_case = line.size() == input.size();
            found->case_index = case_index;
            found->fact = fmt::format("On {} the statement's algorithm, taken literally, {}.",
                                      only_case ? "this case" : line.substr(0, line.size() - 1), found->fact);
            found->lab_command = lab_command(problem, found->steps);
            failures.push_back(std::move(*found));
        }
        ++case_index;
    }
    return failures;
}

}  // namespace descent::judge
