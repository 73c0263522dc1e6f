// From a verdict through the shrunk case to its picture.
#include <gtest/gtest.h>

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

}  // namespace
}  // namespace descent
