// The order in which rates are tried: round ones, outwards from a centre.
#pragma once

#include <cmath>
#include <unordered_set>
#include <vector>

#include "lab/map/batch.h"
#include "lab/remedy/decimal.h"

namespace descent::lab {

struct RateRange {
    double least = HUGE_VAL;
    double most = 0;

    void include(double rate) {
        least = std::min(least, rate);
        most = std::max(most, rate);
    }
};

// Rates that are evenly spaced in their logarithm, and then rounded.
struct RateGrid {
    int digits;  // significant ones
    int rates_per_decade;

    int index_of(double rate) const { return std::lround(std::log10(rate) * rates_per_decade); }
    double rate_at(int index) const {
        return significant(std::pow(10.0, 1.0 * index / rates_per_decade), digits);
    }
};

// Calls `use` with one batch of rates after another, until the range or the budget is used up. It leaves out
// the rates in `tried`, and adds its own.
template <class Use>
void walk_rates(RateGrid grid, RateRange range, double centre, std::unordered_set<double>& tried,
                const Budget& budget, Use use) {
    const int first = grid.index_of(range.least);
    const int last = grid.index_of(range.most);
    const int middle = grid.index_of(centre);
    const int turns = 2 * std::max(middle - first, last - middle);
    for (int turn = 0; turn <= turns && !budget.is_spent();) {
        std::vector<double> rates;
        for (; turn <= turns && rates.size() < batch_width; ++turn) {
            const int index = turn % 2 == 0 ? middle - turn / 2 : middle + (turn + 1) / 2;
            if (index < first || index > last) continue;
            const double rate = grid.rate_at(index);
            if (tried.insert(rate).second) rates.push_back(rate);
        }
        if (!rates.empty()) use(rates);
    }
}

}  // namespace descent::lab
