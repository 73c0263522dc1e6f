#include "judge/quadratic/literal.h"

#include <gtest/gtest.h>

#include <cmath>

#include "judge/quadratic/generate.h"
#include "support/testing.h"

namespace descent::judge {
namespace {

using Kind = LiteralFailure::Kind;

bool says(std::string_view line, Kind kind, std::string_view words) {
    const LiteralFailure failure = literal_failures(line).at(0);
    return failure.kind == kind && failure.fact.find(words) != std::string::npos;
}

// The steps that the statement's algorithm really takes, up to `max_steps`.
int steps_taken(const Case& problem, int max_steps) {
    const double a = std::stod(problem.a.text());
    const double b = std::stod(problem.b.text());
    double x = std::stod(problem.x.text());
    int steps = 0;
    for (; steps < max_steps && !(std::abs(a * x + b / 2) < 1e-6); ++steps) x -= a * x + b / 2;
    return steps;
}

TEST(Literal, SwingsOnTheSecondSample) {
    const LiteralFailure failure = literal_failures("y=x^2 (2,4)\ny=2*x^2+1 (3,19)\n").at(0);
    EXPECT_EQ(failure.fact,
              "On y=2*x^2+1 (3,19) the statement's algorithm, taken literally, swings between x = 3 and x = "
              "-3 for ever: each step multiplies the distance to the minimum by 1 - a = -1.");
    EXPECT_EQ(failure.lab_command, "descent-lab run '2*x^2+1' --start 3 --lr 0.5");
}

TEST(Literal, NamesEachWayToFail) {
    EXPECT_TRUE(says("y=3*x^2 (1,3)\n", Kind::overflows, "after 511 steps"));
    EXPECT_TRUE(says("y=0.001*x^2 (1,0.001)\n", Kind::crawls, "needs 6906 steps"));
    EXPECT_TRUE(says("y=0.000000001*x^2 (100,0.00001)\n", Kind::stops_short, "1e-05 above"));
    EXPECT_TRUE(says("y=2." + std::string(90, '0') + "1*x^2 (1,2)\n", Kind::overflows, "3.5e+93"));
}

TEST(Literal, HasNothingToSayWhereItWorks) {
    EXPECT_TRUE(
        literal_failures("y=x^2 (199,39601)\ny=0.5*x^2 (2,2)\ny=1.9*x^2 (1,1.9)\ny=5*x^2+10*x (-1,-5)\n")
            .empty());
}

TEST(Literal, AgreesWithRunningTheAlgorithm) {
    for (const Group& group : groups()) {
        if (group.tier != Tier::contest) continue;
        Random random = seeded_random(group, test_seed());
        for (int round = 0; round < 1000; ++round) {
            const Case problem = group.draw(random);
            std::string line;
            problem.append_line(line);
            const int steps = steps_taken(problem, 1100);
            if (std::abs(steps - 1000) < 10) continue;  // rounding moves the count a little
            ASSERT_EQ(!literal_failures(line).empty(), steps > 1000) << line;
        }
    }
}

}  // namespace
}  // namespace descent::judge
