// The step at x is 0.5 * f'(x) = a*x + b/2, which is a times the distance to the minimum. Taking it
// multiplies both by 1 - a, and a point whose step is s lies s^2 / a above the minimum.
#include "judge/quadratic/literal.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "judge/quadratic/validate.h"
#include "support/text.h"

namespace descent::judge {
namespace {

using Kind = LiteralFailure::Kind;

constexpr double epsilon = 1e-6;
// A full test of such cases is over ten million steps, each waiting on the last: most of the time limit.
constexpr double crawl_steps = 1000;

double to_double(const Decimal& number) { return std::strtod(number.text().c_str(), nullptr); }

std::string about(double steps) {
    return steps < 1e9 ? fmt::format("about {:.0f}", steps) : fmt::format("about {:.1e}", steps);
}

std::optional<std::pair<Kind, std::string>> diagnose(const Case& problem) {
    const Decimal first_step = problem.a * problem.x + problem.b * Decimal(5, 1);
    const std::string factor = fmt::format("each step multiplies the distance to the minimum by 1 - a = {}",
                                           (Decimal(1) - problem.a).trimmed().text());
    const double a = to_double(problem.a);
    double step = to_double(first_step.abs());
    double steps = 0;
    if (first_step.abs() >= Decimal(1, answer_places)) {
        if (problem.a == 2) {
            return {
                {Kind::swings, fmt::format("swings between x = {} and x = {} for ever: {}", problem.x.text(),
                                           (problem.x - first_step).trimmed().text(), factor)}};
        }
        if (problem.a == 1) return std::nullopt;
        const double log_factor = std::log1p(to_double((Decimal(1) - problem.a).abs() - 1));
        if (problem.a > 2) {
            steps =
                std::ceil((std::log(std::numeric_limits<double>::max()) - std::log(step / a)) / log_factor);
            return {{Kind::overflows,
                     fmt::format("overflows a double after {} steps: {}", about(steps), factor)}};
        }
        steps = std::floor(std::log(epsilon / step) / log_factor) + 1;
        if (steps > crawl_steps)
            return {{Kind::crawls, fmt::format("needs {} steps to stop: {}", about(steps), factor)}};
        step *= std::exp(steps * log_factor);
    }
    const double height = step * step / a;
    if (height <= epsilon) return std::nullopt;
    return {{Kind::stops_short, fmt::format("stops {:.3g} above the minimum, after {} steps: the curve is so "
                                            "flat that the step is already under 1e-6",
                                            height, steps)}};
}

}  // namespace

std::optional<LiteralFailure> literal_failure(std::string_view input) {
    Reader reader(input);
    for (std::string_view line; !(line = reader.line()).empty();) {
        const Case problem = read_valid_case(line);
        const auto found = diagnose(problem);
        if (!found) continue;
        const bool only_case = line.size() == input.size();
        return LiteralFailure{
            found->first,
            fmt::format("On {} the statement's algorithm, taken literally, {}.",
                        only_case ? "this case" : line.substr(0, line.size() - 1), found->second),
            fmt::format("descent-lab run {} --start {} --lr 0.5", shell_quote(problem.formula()),
                        problem.x.text())};
    }
    return std::nullopt;
}

}  // namespace descent::judge
