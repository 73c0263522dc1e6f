// The last steps of learning: from a sketch to bounds, orders, graphs and names.
#pragma once

#include "judge/format/best_input.h"
#include "judge/format/learn/evidence.h"

namespace descent::judge::format {

void find_graphs(Format& format, const std::vector<Evidence>& evidence);

// Fixed bounds only. A size may go below the smallest seen, since shrinking is for nothing else. If
// `is_checked`, by a validator or the user, every size may go down to 1.
void set_ranges(Format& format, const std::vector<Evidence>& evidence, bool is_checked);

// After both of those: bounds by earlier numbers, and `distinct`, `sorted`, `except` and `parents`.
void set_relations(Format& format, std::vector<Evidence> evidence, bool is_checked);

// What every sample does that the notation cannot say: one S in each maze, balanced brackets, an even n.
// Each may be a rule of the statement, so a case that nothing else checks keeps them all.
Admits learn_invariants(const Format& format, const std::vector<Columns>& samples);

// The letters that statements use.
void set_names(Format& format);

// The earlier number that the item's values are indices into, or are kept below, if there is one.
const Comparison* upper_anchor(const Format& format, int slot, const Evidence& seen, bool may_share_line);

}  // namespace descent::judge::format
