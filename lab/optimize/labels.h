// The names of runs in tables and legends.
#pragma once

#include <string>
#include <vector>

#include "lab/optimize/setup.h"

namespace descent::lab {

// "A, B and C"; empty for no items.
std::string list_text(const std::vector<std::string>& items);

// "rate 0.01", "forward differences" or "the default eps".
std::string setting_label(const Setting& setting, const Settings& settings);

// One for each method, with only the settings that tell it from the others: "SGD", or "SGD, rate 0.01".
std::vector<std::string> method_labels(const std::vector<Method>& methods);

// What those leave out: the rate and each setting that is not at its default, where all the methods use it
// and agree.
std::vector<std::string> shared_labels(const std::vector<Method>& methods);

}  // namespace descent::lab
