#include "lab/race/rate_walk.h"

#include "lab/remedy/decimal.h"

namespace descent::lab {

RateWalk::RateWalk(RateGrid grid, RateRange range, double centre, std::unordered_set<double>& tried)
    : grid_(grid),
      first_(index_of(range.least)),
      last_(index_of(range.most)),
      centre_(index_of(centre)),
      tried_(tried) {}

int RateWalk::index_of(double rate) const { return std::lround(std::log10(rate) * grid_.rates_per_decade); }

std::vector<double> RateWalk::next(std::size_t count) {
    const int turns = 2 * std::max(centre_ - first_, last_ - centre_);
    std::vector<double> rates;
    for (; turn_ <= turns && rates.size() < count; ++turn_) {
        const int index = turn_ % 2 == 0 ? centre_ - turn_ / 2 : centre_ + (turn_ + 1) / 2;
        if (index < first_ || index > last_) continue;
        const double rate = significant(std::pow(10.0, 1.0 * index / grid_.rates_per_decade), grid_.digits);
        if (tried_.insert(rate).second) rates.push_back(rate);
    }
    return rates;
}

}  // namespace descent::lab
