// Seeded random cases from every group through the real binaries, byte for byte.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "judge/quadratic/groups.h"
#include "support/testing.h"

namespace descent {
namespace {

class RandomCases : public testing::TestWithParam<std::string> {};

TEST_P(RandomCases, MatchTheReference) {
    const ShellResult result = run_shell(fmt::format(
        "descent-judge generate --group {} --count 100000 --seed {} >in && descent-judge answer in >ans && "
        "descent-solve <in | cmp - ans && sed 's/$/\\r/' in | descent-solve | cmp - ans && "
        "tr '\\n' ' ' <in | descent-solve | cmp - ans && wc -l <ans",
        GetParam(), test_seed()));
    EXPECT_EQ(result.out, "100000\n");
    EXPECT_EQ(result.err, "");
}

std::vector<std::string> group_names() {
    std::vector<std::string> names;
    for (const judge::Group& group : judge::groups()) names.emplace_back(group.name);
    return names;
}

INSTANTIATE_TEST_SUITE_P(Solver, RandomCases, testing::ValuesIn(group_names()),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace descent
