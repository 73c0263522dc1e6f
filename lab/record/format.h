// What reading and writing a run file share.
#pragma once

#include <array>
#include <string_view>

namespace descent::lab {

constexpr int checkpoint_format = 3;

// In the order of Stop.
constexpr std::array<std::string_view, 3> stop_names = {"none", "settled", "not-finite"};

}  // namespace descent::lab
