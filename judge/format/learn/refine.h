// The last steps of learning: from a sketch to bounds, orders, graphs and names.
#pragma once

#include "judge/format/learn/evidence.h"

namespace descent::judge::format {

void find_graphs(Format& format, const std::vector<Evidence>& evidence);

// Fixed bounds only. A size may go below the smallest seen, since shrinking is for nothing else. If `bold`,
// something else will check the result, and every size may go down to 1.
void set_ranges(Format& format, const std::vector<Evidence>& evidence, bool bold);

// After both of those: bounds by earlier numbers, and `distinct`, `sorted`, `except` and `parents`.
void set_relations(Format& format, std::vector<Evidence> evidence, bool bold);

// The letters that statements use.
void set_names(Format& format);

// The earlier number that the item's values are indices into, or are kept below, if there is one.
const Comparison* upper_anchor(const Format& format, int slot, const Evidence& seen, bool may_share_line);

}  // namespace descent::judge::format
