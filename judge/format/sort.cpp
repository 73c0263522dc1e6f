#include <algorithm>

#include "judge/format/passes.h"

namespace descent::judge::format {
namespace {

Columns with_sorted(const Columns& columns, const Run& run) {
    std::vector<std::pair<std::vector<Number>, std::size_t>> elements;
    for (std::size_t index = 0; index < run.length; ++index)
        elements.emplace_back(run.values_of_element(index, columns), index);
    std::ranges::sort(elements);
    Columns sorted = columns;
    for (int slot = run.slots.first; slot < run.slots.end; ++slot) {
        auto place = run.whole(slot).in(sorted).begin();
        for (const auto& element : elements)
            place = std::ranges::copy(run.element(element.second, slot).in(columns), place).out;
    }
    return sorted;
}

Columns with_rising_edges(Columns columns, const std::vector<Statement>& statements) {
    for (const Statement& statement : statements) {
        columns = with_rising_edges(std::move(columns), statement.body);
        if (!statement.graph || statement.graph->directed) continue;
        std::vector<Number>& from = columns[statement.slots.first];
        std::vector<Number>& to = columns[statement.slots.first + 1];
        for (std::size_t edge = 0; edge < from.size(); ++edge) {
            if (from[edge] > to[edge]) std::swap(from[edge], to[edge]);
        }
    }
    return columns;
}

}  // namespace

void sort_runs(BestInput& best) {
    best.attempt(with_rising_edges(best.columns(), best.format().statements));
    for (std::size_t index = 0; best.shrinker().in_time() && index < best.layout().runs.size(); ++index) {
        best.attempt(with_sorted(best.columns(), best.layout().runs[index]));
    }
}

}  // namespace descent::judge::format
