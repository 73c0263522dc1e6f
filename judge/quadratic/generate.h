// Tests with their answers. A group and a seed give the same bytes on every platform, and a smaller
// count gives the first lines of a larger one.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/quadratic/groups.h"

namespace descent::judge {

inline constexpr std::size_t lines_per_test = 10'000;

struct TestData {
    std::string name;
    std::string input;
    std::string answer;
};

// The source of `group.draw` for this seed. Groups do not share their numbers.
Random seeded_random(const Group& group, std::uint64_t seed);

// Named after the group.
TestData generate(const Group& group, std::size_t count, std::uint64_t seed);

// The sample, then one test for each group up to `last_tier`.
std::vector<TestData> built_in_tests(Tier last_tier = Tier::contest);

}  // namespace descent::judge
