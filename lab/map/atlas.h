// What a map knows of its surface, so that most cells need no search of their own.
#pragma once

#include <unordered_map>

#include "lab/diagnose/verdict.h"

namespace descent::lab {

// Remembers the floor under each corner of a lattice, which is even within the view and widens beyond it.
// The answers depend on the view alone, not on the order of the questions.
class Atlas {
  public:
    Atlas(const Terrain& terrain, const View& view) : terrain_(terrain), view_(view) {}

    // From the lattice where that is safe, and otherwise by a search from the run's end.
    Ground ground_under(const Case& run);

  private:
    const std::optional<Floor>& corner_floor(int column, int row);

    Terrain terrain_;
    View view_;
    std::unordered_map<std::int64_t, std::optional<Floor>> corners_;
};

}  // namespace descent::lab
