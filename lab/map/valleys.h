// The valleys that a map tells apart.
#pragma once

#include <vector>

#include "lab/diagnose/floor.h"
#include "lab/map/map.h"

namespace descent::lab {

struct Valley {
    Floor floor;
    bool extended;  // a line or an area of minima
    Outcome outcome = Outcome::converged;
    int width = 0;  // how many of the starts that were tried drain into it
};

// The valleys that a lattice of starts across the view drains into.
class Valleys {
  public:
    Valleys(const Terrain& terrain, const View& view);

    const std::vector<Valley>& named() const { return named_; }  // the widest, first

    // The index of a minimum among the named valleys, or their count.
    std::size_t index_of(const Floor& floor) const;

    // For a minimum that is not among them.
    Outcome outcome_at(const Floor& floor) const;

  private:
    void add(const Floor& floor, double view_size);
    void keep_foremost(const View& view);

    Terrain terrain_;
    std::vector<Valley> named_;
    Floor lowest_ = {.height = HUGE_VAL};
};

}  // namespace descent::lab
