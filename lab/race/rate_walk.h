// The order in which rates are tried: round ones, outwards from a centre.
#pragma once

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <vector>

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
};

class RateWalk {
  public:
    // Leaves out the rates in `tried`, and adds its own.
    RateWalk(RateGrid grid, RateRange range, double centre, std::unordered_set<double>& tried);

    // Up to `count` more; none at the end.
    std::vector<double> next(std::size_t count);

  private:
    int index_of(double rate) const;

    RateGrid grid_;
    int first_, last_, centre_;
    int turn_ = 0;
    std::unordered_set<double>& tried_;
};

}  // namespace descent::lab
