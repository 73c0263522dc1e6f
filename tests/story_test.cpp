// From a verdict through the shrunk case to its picture.
#include <gtest/gtest.h>

#include <cmath>

#include "judge/quadratic/literal.h"
#include "support/testing.h"
#include "support/text.h"

namespace descent {
namespace {

TEST(Story, TheLabDrawsTheCaseThatTheJudgeFinds) {
    const std::string literal =
        shell_quote(source_path("judge/submissions/time_limit_exceeded/literal.cpp").string());
    const ShellResult result =
        run_shell("XDG_CACHE_HOME=$PWD descent-judge test " + literal +
                  " | grep '^  descent-lab run' >command; eval \"$(cat command) --plot case.svg\""
                  " && head -c 4 case.svg");
    EXPECT_NE(result.out.find("oscillating"), std::string::npos) << result.out << result.err;
    EXPECT_NE(result.out.find("period 2"), std::string::npos);
    EXPECT_TRUE(result.out.ends_with("<svg"));
}

TEST(Story, TheJudgeAndTheLabCountTheSameSteps) {
    for (const char* line : {"y=3*x^2 (1,3)\n", "y=7.5*x^2+2*x+1 (-10,731)\n", "y=2.01*x^2 (1,2.01)\n",
                             "y=0.001*x^2 (1,0.001)\n", "y=0.000000001*x^2 (100,0.00001)\n"}) {
        const judge::LiteralFailure literal = judge::literal_failures(line).at(0);
        const std::string steps = std::to_string(std::lround(literal.steps));
        const std::string row = run_shell(literal.lab_command + " | grep '^SGD  '").out;
        EXPECT_NE(literal.fact.find(' ' + steps + " step"), std::string::npos) << literal.fact;
        EXPECT_NE(row.find("  " + steps + "  "), std::string::npos) << literal.fact << '\n' << row;
    }
}

}  // namespace
}  // namespace descent
