#pragma once

#include <string_view>

#include "lab/formula/graph.h"

namespace descent::lab {

struct Parsed {
    Graph graph;
    int root;
    int variables;
    bool moves;
};

// Throws FormulaError.
Parsed parse(std::string_view text, bool is_schedule);

}  // namespace descent::lab
