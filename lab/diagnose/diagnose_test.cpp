// The long table of formulas and outcomes is testdata/lab/outcomes.txt, which cli/cli_test.cpp runs.
#include "lab/diagnose/diagnose.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lab/diagnose/wording.h"
#include "support/random.h"
#include "support/testing.h"

namespace descent::lab {
namespace {

Diagnosis diagnosis_of(const Setup& setup) {
    Session session(setup);
    session.advance();
    return diagnose(session)[0];
}

// Moving, stretching or raising a surface changes no outcome, if the settings move with it.
TEST(Diagnose, DoesNotDependOnScaleOrPlace) {
    Random random{test_seed()};
    const std::vector<std::tuple<double, double, int, Outcome>> cases = {
        {-0.5, 0.01, 1000, Outcome::converged},
        {0.5, 0.01, 1000, Outcome::local_minimum},
        {3, 0.001, 60, Outcome::slow},
        {1, 0.14, 1000, Outcome::oscillating},
        {3, 0.2, 1000, Outcome::diverged}};
    for (int trial = 0; trial < 40; ++trial) {
        const double width = std::pow(10, 8 * random.unit() - 4),
                     height = std::pow(10, 16 * random.unit() - 8);
        const double centre = width * 200 * (random.unit() - 0.5);
        const std::string formula =
            fmt::format("{0}({1}^4 - 4{1}^2 + 0.5{1} + {2})", height,
                        fmt::format("((x - {})/{})", centre, width), 1000 * (random.unit() - 0.5));
        for (const auto& [start, rate, steps, outcome] : cases) {
            const Diagnosis diagnosis =
                diagnosis_of({.formula = formula,
                              .starts = {{centre + start * width, 0}},
                              .settings = {.rate = rate * width * width / height, .tolerance = 1e-6 * width},
                              .steps = steps});
            EXPECT_EQ(name_of(diagnosis.outcome), name_of(outcome)) << formula << ": " << diagnosis.evidence;
        }
    }
}

TEST(Diagnose, TheStableRateIsWhereRunsBeginToDiverge) {
    for (const Optimizer optimizer : {Optimizer::sgd, Optimizer::momentum, Optimizer::nesterov}) {
        const auto at_rate = [&](double rate) {
            return diagnosis_of({.formula = "2x^2 + 3xy + 4y^2",
                                 .starts = {{1, 2}},
                                 .optimizers = {optimizer},
                                 .settings = {.rate = rate},
                                 .steps = 5000});
        };
        const double limit = at_rate(5).stable_rate.value();
        EXPECT_EQ(at_rate(0.99 * limit).outcome, Outcome::converged) << name_of(optimizer);
        EXPECT_EQ(at_rate(1.01 * limit).outcome, Outcome::diverged) << name_of(optimizer);
    }
}

TEST(Diagnose, FindsThePeriod) {
    const auto period = [](double rate) {
        return diagnosis_of({.formula = "x^4 - 4x^2", .starts = {{1, 0}}, .settings = {.rate = rate}}).period;
    };
    EXPECT_EQ(period(0.13), 2);
    EXPECT_EQ(period(0.16), 4);
    EXPECT_EQ(period(0.19), std::nullopt);
}

TEST(Diagnose, JudgesByTheSettingsInForce) {
    Session session({.formula = "x^2", .starts = {{3, 0}}, .settings = {.rate = 0.01}});
    session.advance(100);
    session.change({.rate = 1});
    EXPECT_EQ(diagnose(session)[0].outcome, Outcome::slow);
    session.advance(200);
    EXPECT_EQ(diagnose(session)[0].stable_rate, 1);
}

// The page shows an outcome after every step.
TEST(Diagnose, ARunThatWillConvergeIsNeverCalledAFailure) {
    Session session(
        {.formula = "x^2",
         .starts = {{3, 0}},
         .optimizers = {Optimizer::sgd, Optimizer::momentum, Optimizer::nesterov, Optimizer::adam}});
    while (!session.finished()) {
        session.advance(1);
        for (const Diagnosis& diagnosis : diagnose(session)) {
            EXPECT_TRUE(diagnosis.outcome == Outcome::slow || diagnosis.outcome == Outcome::converged)
                << diagnosis.evidence;
        }
    }
}

TEST(Diagnose, WarnsOnlyPastTheThresholds) {
    const auto warnings = [](const char* formula, double start, int steps) {
        std::string names;
        const lab::Setup setup = {
            .formula = formula, .starts = {{start, 0}}, .settings = {.rate = 1}, .steps = steps};
        for (const Warning& warning : diagnosis_of(setup).warnings) names += warning.name + " ";
        return names;
    };
    EXPECT_EQ(warnings("x^2", 1, 16), "");
    EXPECT_EQ(warnings("x^2", 1, 17), "reversals ");
    EXPECT_EQ(warnings("abs(x)", 95.5, 500), "");
    EXPECT_EQ(warnings("x + 0y", 0, 10), "");
    EXPECT_EQ(warnings("x + 0y", 0, 11), "left-view ");
    EXPECT_EQ(warnings("x", 0, 11), "");
}

TEST(Wording, RoundsNumbersForReading) {
    EXPECT_EQ(number_text(M_SQRT2), "1.4142");
    EXPECT_EQ(number_text(-0.0), "0");
    EXPECT_EQ(number_text(3e-7), "3e-7");
    EXPECT_EQ(number_text(4937, 2), "4900");
    EXPECT_EQ(number_text(1.5e20), "1.5e20");
}

}  // namespace
}  // namespace descent::lab
