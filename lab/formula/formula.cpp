#include "lab/formula/formula.h"

#include <fmt/format.h>

#include "lab/formula/parse.h"
#include "support/text.h"

namespace descent::lab {
namespace {

bool starts_code_point(char byte) { return (byte & 0xc0) != 0x80; }

std::size_t code_points(std::string_view text) {
    return std::count_if(text.begin(), text.end(), starts_code_point);
}

std::string on_one_line(std::string_view text) {
    std::string line = printable(text);
    std::replace_if(
        line.begin(), line.end(), [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
    return line;
}

// Shows only the stretch around the place: a line that wraps would put the caret astray.
std::string with_caret(std::string_view text, std::size_t place, std::string_view problem) {
    constexpr std::size_t bytes_before = 50, bytes_after = 20;
    std::size_t first = place - std::min(place, bytes_before),
                last = std::min(place + bytes_after, text.size());
    while (first < place && !starts_code_point(text[first])) ++first;
    while (last > place && last < text.size() && !starts_code_point(text[last])) --last;
    const std::string before = (first > 0 ? "..." : "") + on_one_line(text.substr(first, place - first));
    return fmt::format("{}\n  {}{}{}\n  {}^", problem, before, on_one_line(text.substr(place, last - place)),
                       last < text.size() ? "..." : "", std::string(code_points(before), ' '));
}

}  // namespace

FormulaError::FormulaError(std::string_view text, std::size_t byte_offset, const std::string& problem)
    : InputError(with_caret(text, byte_offset, problem)),
      problem(problem),
      column(code_points(text.substr(0, byte_offset))) {}

Formula::Formula(std::string_view text) : text_(text) {
    auto [graph, root, variables, moves] = parse(text_);
    variables_ = variables;
    moves_ = moves;
    const auto [by_x, by_y] = graph.differentiate(root);
    const auto [by_xx, by_xy] = graph.differentiate(by_x);
    const int by_yy = graph.differentiate(by_y)[1];
    loss_ = graph.compile({root});
    slope_ = graph.compile({root, by_x, by_y});
    curvature_ = graph.compile({by_x, by_y, by_xx, by_xy, by_yy});
}

double Formula::loss(Point point, double time) const { return loss_.evaluate(point, time)[loss_.results[0]]; }

Slope Formula::slope(Point point, double time) const {
    const double* values = slope_.evaluate(point, time);
    const std::vector<int>& slots = slope_.results;
    return {values[slots[0]], {values[slots[1]], values[slots[2]]}};
}

Curvature Formula::curvature(Point point, double time) const {
    const double* values = curvature_.evaluate(point, time);
    const std::vector<int>& slots = curvature_.results;
    return {{values[slots[0]], values[slots[1]]}, values[slots[2]], values[slots[3]], values[slots[4]]};
}

}  // namespace descent::lab
