#include "judge/quadratic/generate.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "judge/base/text.h"
#include "judge/quadratic/answer.h"
#include "judge/quadratic/naive_case.h"
#include "judge/quadratic/validate.h"
#include "support/files.h"
#include "support/testing.h"

namespace descent::judge {
namespace {

constexpr int case_count = 2000;

std::vector<NaiveCase> draw(std::string_view group) {
    const std::string input = generate(find_group(group), case_count, test_seed()).input;
    std::vector<NaiveCase> cases;
    for (const std::string_view line : split_lines(input))
        cases.push_back(NaiveCase::read(std::string(line)).value());
    return cases;
}

template <class Property>
int percent(std::string_view group, Property property) {
    return std::ranges::count_if(draw(group), property) * 100 / case_count;
}

double error_in_doubles(const NaiveCase& drawn) {
    const double b = drawn.b.get_d();
    return std::abs(mpq_class(drawn.c.get_d() - b * b / (4 * drawn.a.get_d()) - drawn.minimum()).get_d());
}

TEST(Generate, EveryGroupIsValidAndItsAnswersAreTheClosedFormInRationals) {
    for (const Group& group : groups()) {
        SCOPED_TRACE(group.name);
        const TestData test = generate(group, case_count, test_seed());
        Reader input(test.input);
        EXPECT_EQ(validate(input), case_count);
        std::string answers;
        for (const NaiveCase& drawn : draw(group.name)) {
            ASSERT_TRUE(drawn.is_valid());
            answers += drawn.answer();
        }
        EXPECT_TRUE(test.answer == answers);
        EXPECT_TRUE(answer(test.input) == answers);
    }
}

TEST(Generate, ContestGroupsStayWhereDoublesPass) {
    for (const Group& group : groups()) {
        if (group.tier != Tier::contest) continue;
        for (const NaiveCase& drawn : draw(group.name)) {
            for (const mpq_class& term : {drawn.a, drawn.b, drawn.c}) {
                ASSERT_TRUE(term == 0 || (term * 1000 >= 1 && term <= 1000)) << group.name << ": " << term;
            }
            ASSERT_LT(error_in_doubles(drawn), 4e-7) << group.name;
        }
    }
}

TEST(Generate, GroupsHoldWhatTheirNamesSay) {
    using Drawn = const NaiveCase&;
    EXPECT_EQ(percent("integers", [](Drawn drawn) { return drawn.y.get_den() == 1; }), 100);
    EXPECT_NEAR(percent("decimals", [](Drawn drawn) { return drawn.x < 0; }), 50, 6);
    EXPECT_EQ(percent("steep", [](Drawn drawn) { return drawn.a >= 2; }), 100);
    EXPECT_EQ(percent("flat", [](Drawn drawn) { return drawn.a * 10 <= 1; }), 100);
    EXPECT_GT(percent("edges", [](Drawn drawn) { return abs(drawn.x) >= 199; }), 8);
    EXPECT_GT(percent("edges", [](Drawn drawn) { return 2 * drawn.a * drawn.x == -drawn.b; }), 8);
    EXPECT_GT(percent("edges", [](Drawn drawn) { return drawn.a == drawn.b && drawn.b == drawn.c; }), 8);
    EXPECT_GT(percent("edges", [](Drawn drawn) { return drawn.minimum() == 0; }), 8);
    EXPECT_GT(
        percent("edges", [](Drawn drawn) { return drawn.minimum() < 0 && drawn.answer() == "0.000000\n"; }),
        3);
    EXPECT_GT(percent("wide", [](Drawn drawn) { return error_in_doubles(drawn) > 1e-6; }), 5);
    EXPECT_GT(percent("huge", [](Drawn drawn) { return error_in_doubles(drawn) > 1; }), 40);
    EXPECT_GT(
        percent("ties", [](Drawn drawn) { return mpq_class(drawn.minimum() * 1000000).get_den() == 2; }), 65);
    EXPECT_EQ(
        percent("near", [](Drawn drawn) { return abs(drawn.x + drawn.b / (2 * drawn.a)) * 1000000 < 1; }),
        100);
}

TEST(Generate, ShapesHasEveryWayToLeaveSomethingOut) {
    std::istringstream lines(generate(find_group("shapes"), case_count, test_seed()).input);
    const std::regex coefficient(R"([\d.]+\*|\+[\d.]+$)");
    std::set<std::string> shapes;
    for (std::string formula, point; lines >> formula >> point;)
        shapes.insert(std::regex_replace(formula, coefficient, "N"));
    EXPECT_EQ(shapes.size(), 2 * 3 * 2);  // a written or not; b written, implied or missing; c or none
}

TEST(Generate, SeedsDifferAndCountsShareTheirFirstLines) {
    const Group& group = find_group("decimals");
    EXPECT_TRUE(generate(group, 9, 5).input.starts_with(generate(group, 4, 5).input));
    EXPECT_NE(generate(group, 4, 5).input, generate(group, 4, 6).input);
}

TEST(BuiltInTests, AreTheSampleAndThenEachGroupOfTheTier) {
    const std::vector<TestData> tests = built_in_tests();
    ASSERT_EQ(tests.size(), 1 + std::ranges::count(groups(), Tier::contest, &Group::tier));
    EXPECT_EQ(tests[0].input, read_file(source_path("testdata/sample.in")));
    EXPECT_EQ(tests[0].answer, read_file(source_path("testdata/sample.ans")));
    EXPECT_TRUE(tests[1].input == generate(find_group("integers"), 10000, 1).input);
    EXPECT_EQ(built_in_tests(Tier::extreme).size(), 1 + groups().size());
}

}  // namespace
}  // namespace descent::judge
