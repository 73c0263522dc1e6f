#include <gtest/gtest.h>

#include "judge/workflow/failure.h"
#include "support/files.h"
#include "support/testing.h"
#include "support/text.h"

namespace descent::judge {
namespace {

using namespace std::chrono_literals;

// Runs a shell script unconfined, so that it can keep a log of its runs in $LOG.
class Scripted : public testing::Test {
  protected:
    Referee referee_of(const std::string& script, const Limits& limits) const {
        const std::filesystem::path path = folder.path() / "script";
        write_file(path, "#!/bin/sh\nLOG=" + shell_quote(log) + "\n" + script);
        std::filesystem::permissions(path, std::filesystem::perms::owner_all);
        Settings settings;
        settings.build.guards = {};
        settings.limits = limits;
        return {path, settings};
    }

    std::size_t runs() const { return count_lines(read_file(log)); }

    TestFolder folder;
    std::string log = folder.path() / "log";
    TestData test{"one", "y=x^2 (2,4)\n", "0.000000\n"};
};

TEST_F(Scripted, ATimeOutAmongNeighboursIsRunAgainAlone) {
    Referee referee =
        referee_of("[ -e \"$LOG\" ] || { echo >\"$LOG\"; sleep 15; }; echo 0", {.cpu = 15s, .idle = 100ms});
    Sandbox sandbox = referee.new_sandbox();
    EXPECT_EQ(referee.judge(sandbox, test, true).verdict, Verdict::accepted);
}

TEST_F(Scripted, AHangIsConfirmedOnlyOnce) {
    Referee referee = referee_of("echo >>\"$LOG\"; sleep 15", {.cpu = 15s, .idle = 100ms});
    Sandbox sandbox = referee.new_sandbox();
    for (int count = 0; count < 2; ++count)
        EXPECT_EQ(referee.judge(sandbox, test, true).verdict, Verdict::time_limit);
    EXPECT_EQ(runs(), 3);
}

TEST_F(Scripted, ANearMissIsRunAgainEvenWithNoNeighbours) {
    Referee referee = referee_of("echo >>\"$LOG\"", {.cpu = 1us, .idle = 15s});
    Sandbox sandbox = referee.new_sandbox();
    EXPECT_EQ(referee.judge(sandbox, test, false).verdict, Verdict::time_limit);
    EXPECT_EQ(runs(), 2);
}

TEST_F(Scripted, AFailureThatDoesNotRecurIsNotPassedOffAsShrunk) {
    // Wrong on the first two runs: the test itself and one try of the shrinker's.
    Referee referee =
        referee_of("echo >>\"$LOG\"; [ $(wc -l <\"$LOG\") -le 2 ] || sed s/.*/0/", {.cpu = 15s});
    test = {"two", "y=x^2 (2,4)\ny=x^2 (3,9)\n", "0.000000\n0.000000\n"};
    Sandbox sandbox = referee.new_sandbox();
    const Failure failure = shrink_failure(referee, {test, referee.judge(sandbox, test, false)});
    EXPECT_EQ(failure.outcome.verdict, Verdict::wrong_answer);
    EXPECT_EQ(failure.test.input, test.input);
    EXPECT_EQ(failure.shrunk_from_lines, 0);
}

}  // namespace
}  // namespace descent::judge
