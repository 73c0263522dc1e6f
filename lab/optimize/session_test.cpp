#include "lab/optimize/session.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "lab/optimize/noise.h"
#include "support/files.h"
#include "support/testing.h"

namespace descent::lab {
namespace {

// Where a run has PyTorch's default eps or weight decay, ours is left to its default too.
Settings settings_from(Optimizer rule, const nlohmann::json& given) {
    Settings settings = {.rate = given["lr"].get<double>(),
                         .momentum = given.value("momentum", 0.0),
                         .beta1 = given.value("beta1", 0.0),
                         .beta2 = given.value("beta2", 0.0),
                         .rho = given.value("alpha", 0.0),
                         .tolerance = 0};
    if (given.value("eps", 1e-8) != (rule == optimizer<Adagrad> ? 1e-10 : 1e-8)) settings.eps = given["eps"];
    if (given["weight_decay"] != (rule == optimizer<AdamW> ? 0.01 : 0))
        settings.weight_decay = given["weight_decay"];
    return settings;
}

TEST(Session, MatchesPyTorch) {
    const auto runs =
        nlohmann::json::parse(read_file(source_path("testdata/torch_trajectories.json")))["runs"];
    ASSERT_EQ(runs.size(), 48);
    for (const auto& expected : runs) {
        const Optimizer rule = optimizer_named(expected["optimizer"].get<std::string>());
        const Session session = played({.formula = expected["function"],
                                        .starts = {expected["start"].get<Point>()},
                                        .methods = each_with({rule}, settings_from(rule, expected["params"])),
                                        .steps = 200});
        for (const auto& [step, point] : expected["points"].items()) {
            EXPECT_LT(distance(session.runs()[0].path.at(std::stoi(step)), point.get<Point>()), 1e-10)
                << expected["function"] << expected["optimizer"] << " step " << step;
        }
    }
}

TEST(Session, EstimatesGradients) {
    const auto first_step = [](Gradient kind) {
        return played({.formula = "x^3",
                       .starts = {{1, 0}},
                       .methods = sgd_with({.rate = 1, .gradient = kind, .h = 0.5}),
                       .steps = 1})
            .runs()[0]
            .point()[0];
    };
    EXPECT_EQ(first_step(Gradient::exact), 1 - 3);
    EXPECT_EQ(first_step(Gradient::forward), 1 - 4.75);
    EXPECT_EQ(first_step(Gradient::central), 1 - 3.25);
}

TEST(Session, AddsWeightDecayToTheGradient) {
    const Session session =
        played({.formula = "(x - 5)^2", .starts = {{0, 0}}, .methods = sgd_with({.weight_decay = 0.5})});
    EXPECT_NEAR(session.runs()[0].point()[0], 4, 1e-5);
}

TEST(Session, StopsBeforeAValueIsNotFinite) {
    const Session session =
        played({.formula = "log(x) + y", .starts = {{0.5, 0}, {-1, 0}}, .methods = sgd_with({.rate = 0.2})});
    EXPECT_EQ(session.clock(), 1);
    EXPECT_EQ(session.runs()[0].stop, Stop::not_finite);
    EXPECT_EQ(session.runs()[0].loss(), session.formula().loss(session.runs()[0].point()));
    EXPECT_EQ(session.runs()[1].steps(), 0);
    EXPECT_EQ(session.best_run(), 0);
}

TEST(Session, StopsEarlyOnlyWhenEveryCoordinateHasSettled) {
    lab::Setup setup = {.formula = "x^2 + y^2", .starts = {{0, 0}, {0, 1}}, .steps = 500};
    EXPECT_EQ(played(setup).runs()[0].steps(), 1);
    EXPECT_EQ(played(setup).runs()[1].steps(), 56);
    setup.methods[0].settings.tolerance = 0;
    EXPECT_EQ(played(setup).runs()[0].steps(), 500);
}

TEST(Session, KeepsMomentsThroughAChange) {
    Session session({.formula = "x",
                     .starts = {{0, 0}},
                     .methods = each_with({optimizer<Momentum>}, {.rate = 1, .momentum = 0.5})});
    session.advance(2);
    session.plan({{2, {{.rate = 7}}}});
    session.plan({{2, {{.rate = 2, .momentum = 0.5}}}});
    session.advance(1);
    EXPECT_EQ(session.runs()[0].point()[0], -1 - 1.5 - 2 * 1.75);
    EXPECT_EQ(session.changes(), (std::vector<Change>{{2, {{.rate = 2, .momentum = 0.5}}}}));
    EXPECT_THROW(session.plan({{3, {{.rate = -1}}}}), InputError);
    EXPECT_THROW(session.plan({{3, {{}, {}}}}), InputError);
    EXPECT_EQ(session.afresh().methods[0].settings.rate, Rate(2));
}

TEST(Session, MakesPlannedChangesAsTheClockReachesThem) {
    Session session({.formula = "x", .starts = {{0, 0}}, .methods = sgd_with({.rate = 1})});
    session.plan({{2, {{.rate = 10}}}, {3, {{.rate = 100}}}});
    session.advance(2);
    EXPECT_EQ(session.afresh().methods[0].settings.rate, Rate(10));
    session.advance(2);
    EXPECT_EQ(session.runs()[0].point()[0], -112);
    EXPECT_THROW(session.plan({{3, {{}}}}), InputError);
    EXPECT_THROW(session.plan({{9, {{}}}, {8, {{}}}}), InputError);
}

Run run_of(const char* formula, Point start, const Method& method, int steps = default_steps) {
    return played({.formula = formula, .starts = {start}, .methods = {method}, .steps = steps}).runs()[0];
}

// Adam's 111th step is at the turn of a swing, and moves less than the tolerance.
TEST(Session, DoesNotStopAtTheTurnOfASwing) {
    const lab::Setup setup = {
        .formula = "x^2", .starts = {{3, 0}}, .methods = {{optimizer<Adam>, {.rate = 2.66}}}};
    const lab::Run run = played(setup).runs()[0];
    ASSERT_LT(run.move(111), 1e-6);
    EXPECT_EQ(run.stop, Stop::settled);
    EXPECT_LT(magnitude(run.point()), 1e-5);
}

TEST(Session, StopsAtTheSameStepHoweverItIsAdvanced) {
    const Settings fading = {.rate = Rate::read("0.1min(t/20, 0.97^t)"), .noise = 0.01};
    const lab::Setup setup = {
        .formula = "x^2", .starts = {{3, 0}}, .methods = {{optimizer<Adam>}, {optimizer<Sgd>, fading}}};
    const Session whole = played(setup);
    Session stepwise(setup);
    while (!stepwise.finished()) stepwise.advance(1);
    for (const std::size_t index : {0, 1}) {
        EXPECT_EQ(whole.runs()[index].stop, Stop::settled);
        EXPECT_EQ(stepwise.runs()[index].path, whole.runs()[index].path);
    }
}

Method scheduled(const char* schedule) { return {optimizer<Sgd>, {.rate = Rate::read(schedule)}}; }

TEST(Schedule, CountsTheStepsTakenFromZero) {
    EXPECT_EQ(run_of("x", {0, 0}, scheduled("1/2^t"), 3).point()[0], -1.75);
}

TEST(Schedule, DoesNotEndARunWhileItIsLowAndWillRise) {
    for (const char* schedule : {"0.1min(1, t/50)", "0.01(1 + cos(pi t/20))^2"}) {
        const lab::Run run = run_of("x^2", {3, 0}, scheduled(schedule));
        EXPECT_EQ(run.stop, Stop::settled) << schedule;
        EXPECT_LT(run.point()[0], 1e-3) << schedule;
    }
    EXPECT_EQ(run_of("x", {0, 0}, scheduled("1/2^t")).steps(), 21);
}

TEST(Schedule, IsRefusedWhereItHasNoRate) {
    EXPECT_THROW(run_of("x", {0, 0}, scheduled("1/t")), OptionError);
    EXPECT_EQ(run_of("x", {0, 0}, scheduled("0.7 - 0.01t"), 71).steps(), 71);  // it rounds to below 0
    Session session({.formula = "x", .starts = {{0, 0}}, .methods = {scheduled("1 - t/10")}, .steps = 11});
    EXPECT_THROW(session.set_step_limit(12), OptionError);
    EXPECT_THROW(session.plan({{5, {scheduled("1 - t/9").settings}}}), OptionError);
}

TEST(Newton, GoesToWhereTheParabolaIsLevel) {
    const Method newton = {optimizer<Newton>, {.rate = 1}};
    EXPECT_EQ(run_of("x^2 + xy + y^2 - 3x", {7, 9}, newton, 1).point(), (Point{2, -1}));
    EXPECT_EQ(run_of("x^2 - y^2", {7, 9}, newton, 1).point(), (Point{0, 0}));
    EXPECT_EQ(run_of("x^4", {3, 0}, newton, 1).point()[0], 2);
    EXPECT_EQ(run_of("(x + y)^2", {3, 1}, newton, 1).point(),
              (Point{1, -1}));  // the nearest of a line of minima
    EXPECT_NEAR(run_of("1e-200x^2 + 1e-200y^2", {3, 1}, newton, 1).point()[0], 0, 1e-15);
    EXPECT_EQ(run_of("x^2 + y", {3, 1}, newton).stop, Stop::not_finite);
    EXPECT_EQ(
        run_of("(x - 5)^2", {0, 0}, {optimizer<Newton>, {.rate = 0.5, .weight_decay = 0.5}}, 1).point()[0],
        2);
}

TEST(Backtracking, HalvesItsStepUntilTheLossFallsEnough) {
    const Method search = {optimizer<Backtracking>, {.rate = 1}};
    // The slope is 20. Rates down to 1/8 raise the loss, and 1/16 passes.
    EXPECT_EQ(run_of("10x^2", {1, 0}, search, 1).point()[0], -0.25);
    // Rate 1 lowers the loss, but by a twentieth of what the slope promises.
    EXPECT_NEAR(run_of("0.95x^2", {1, 0}, search, 1).point()[0], 0.05, 1e-15);
    EXPECT_NEAR(run_of("x^2 - log(x)", {5, 0}, search).point()[0], M_SQRT1_2,
                1e-6);  // its first try has no loss
    const lab::Run run = run_of("(1 - x)^2 + 100(y - x^2)^2", {-1.2, 1}, search);
    EXPECT_TRUE(std::is_sorted(run.losses.rbegin(), run.losses.rend()));
}

TEST(Session, EachRunHasItsOwnSettings) {
    const Method slow = {optimizer<Sgd>, {.rate = 0.01, .tolerance = 1e-3}};
    const Method quick = {optimizer<Adam>, {.rate = 0.5, .noise = 0.1, .gradient = Gradient::central}};
    const auto paths = [](std::vector<Method> methods) {
        return played({.formula = "x^4 + y^2", .starts = {{1, 2}}, .methods = std::move(methods)}).runs();
    };
    EXPECT_EQ(paths({slow, quick})[0].path, paths({slow})[0].path);
    EXPECT_EQ(paths({slow, quick})[1].path, paths({quick})[0].path);
}

TEST(Noise, IsStandardAndTheSameForEveryOptimizer) {
    const std::uint64_t seed = test_seed() % max_seed;
    constexpr int count = 20'000;
    double sum = 0, squares = 0, products = 0;
    for (int step = 0; step < count; ++step) {
        const Point noise = noise_at(seed, step, 2);
        sum += noise[0];
        squares += noise[1] * noise[1];
        products += noise[0] * (noise[1] + noise_at(seed, step + 1, 2)[0]);
    }
    EXPECT_NEAR(sum / count, 0, 0.1);
    EXPECT_NEAR(squares / count, 4, 0.3);
    EXPECT_NEAR(products / count, 0, 0.3);
    const Session session =
        played({.formula = "x",
                .starts = {{0, 0}},
                .methods = each_with({optimizer<Sgd>, optimizer<Adam>}, {.noise = 2, .tolerance = 0}),
                .steps = 9,
                .seed = seed});
    for (const lab::Run& run : session.runs()) EXPECT_EQ(run.last_gradient[0], 1 + noise_at(seed, 8, 2)[0]);
}

TEST(Setup, IsRefusedOutsideItsRanges) {
    const std::vector<void (*)(lab::Setup&)> faults = {
        [](auto& setup) { setup.methods[0].settings.rate = NAN; },
        [](auto& setup) { setup.methods[0].settings.beta2 = 1; },
        [](auto& setup) { setup.methods[0].settings.eps = -1; },
        [](auto& setup) { setup.steps = max_steps + 1; },
        [](auto& setup) { setup.restarts = 2, setup.steps = max_steps; },
        [](auto& setup) {
            setup.starts = {{1, 1}};
        },
        [](auto& setup) { setup.methods[0].settings.rate = Rate::read("1 - t/100"); },
        [](auto& setup) {
            setup.view = View{2, 1};
        }};
    for (const auto fault : faults) {
        lab::Setup setup = {.formula = "x", .starts = {{0, 0}}};
        fault(setup);
        EXPECT_THROW(Session{setup}, InputError);
    }
}

}  // namespace
}  // namespace descent::lab
