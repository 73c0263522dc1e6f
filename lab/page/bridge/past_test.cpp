#include "lab/page/bridge/past.h"

#include <gtest/gtest.h>

#include "support/random.h"
#include "support/testing.h"

namespace descent::lab {
namespace {

// With these rates, some runs settle, some blow up and some go on to the end.
Session launched() {
    lab::Setup setup = {.formula = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2", .starts = {{-0.5, 0.5}, {9, 9}}};
    setup.methods = each_with(all_optimizers(), {.rate = 0.01});
    setup.methods.push_back({optimizer<Adam>, {.noise = 0.5}});
    setup.steps = 3000;
    Session session(setup);
    std::vector<Settings> slower = settings_of(setup.methods);
    for (Settings& settings : slower) settings.rate = 0.004;
    session.plan({{700, slower}});
    return session;
}

void expect_same(const Run& run, const Run& expected) {
    EXPECT_EQ(run.path, expected.path);
    EXPECT_EQ(run.losses, expected.losses);
    EXPECT_EQ(run.stop, expected.stop);
    EXPECT_EQ(run.memory.moments, expected.memory.moments);
    EXPECT_EQ(run.reversals, expected.reversals);
    EXPECT_EQ(run.early_reversals, expected.early_reversals);
    EXPECT_EQ(run.left_view, expected.left_view);
}

TEST(Past, IsTheSessionAsItStoodInWhateverOrderItsStepsAreVisited) {
    Session whole = launched();
    whole.advance();
    ASSERT_EQ(whole.clock(), 3000);
    Past past(whole);
    Random random{test_seed()};
    for (int visit = 0; visit < 40; ++visit) {
        // Most runs stop early, so early steps are drawn more often.
        const int step = static_cast<int>(std::pow(random.unit(), 4) * whole.clock());
        SCOPED_TRACE(testing::Message() << "step " << step << ", seed " << test_seed());
        past.go_to(whole, step);
        Session expected = launched();
        expected.advance(step);
        EXPECT_EQ(past.session().clock(), step);
        for (std::size_t run = 0; run < whole.runs().size(); ++run)
            expect_same(past.session().runs()[run], expected.runs()[run]);
    }
}

TEST(Past, KeepsToAPathThatWasRecordedWithOtherRounding) {
    const lab::Setup chaos = {
        .formula = "x^4 - 4x^2 + 5", .starts = {{2, 0}}, .methods = sgd_with({.rate = 0.2})};
    Session ours(chaos);
    ours.advance(1);
    std::vector<lab::Run> runs = ours.runs();
    runs[0].path[1][0] += 1e-13;  // one unit in the last place would be rounded away by the next step
    Session theirs(chaos, {}, 1, runs);
    theirs.advance();
    ours.advance(599);
    Session theirs_then(chaos, {}, 1, runs);
    theirs_then.advance(599);
    ASSERT_NE(ours.runs()[0].point(), theirs_then.runs()[0].point());

    Past past(theirs);
    past.go_to(theirs, 600);
    expect_same(past.session().runs()[0], theirs_then.runs()[0]);
}

}  // namespace
}  // namespace descent::lab
