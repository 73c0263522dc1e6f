#include "lab/map/map.h"

#include <gtest/gtest.h>

#include "lab/diagnose/diagnose.h"
#include "lab/map/batch.h"
#include "lab/optimize/catalog.h"
#include "support/random.h"
#include "support/testing.h"

namespace descent::lab {
namespace {

void expect_same_steps(const Setup& setup, double tolerance) {
    Session session(setup);
    session.advance();
    for (const VectorSet vectors : {VectorSet::portable, VectorSet::avx2, VectorSet::avx512}) {
        const std::vector<Track> tracks = run_batches(session.formula(), setup, vectors);
        for (std::size_t index = 0; index < tracks.size(); ++index) {
            const Run& run = session.runs()[index];
            ASSERT_LE(distance(tracks[index].end, run.point()), tolerance)
                << setup.formula << name_of(run.optimizer);
            ASSERT_EQ(tracks[index].steps, run.steps());
            ASSERT_EQ(tracks[index].stop, run.stop);
        }
    }
}

// Starts that fill one batch and part of another, with runs that settle, overflow and leave the domain.
TEST(Batch, TakesTheStepsOfASingleRun) {
    Random random{test_seed()};
    lab::Setup setup = {.formula = "", .steps = 150};
    for (int count = 0; count < 70; ++count)
        setup.starts.push_back({8 * random.unit() - 4, 8 * random.unit() - 4});
    for (std::size_t kind = 0; kind < optimizer_names.size(); ++kind) {
        setup.optimizers = {static_cast<Optimizer>(kind)};
        for (const Gradient gradient : {Gradient::exact, Gradient::forward, Gradient::central}) {
            for (const char* formula :
                 {"x^4 - 4x^2 + y^2 + xy", "sqrt(x + 3) + abs(y)/x", "xy", "y", "(x - t/50)^2 + y^2"}) {
                setup.formula = formula;
                setup.settings = {.noise = kind % 3 == 2 ? 0.1 : 0, .gradient = gradient, .tolerance = 1e-3};
                expect_same_steps(setup, 0);
            }
        }
    }
    setup.formula = "sin(x)cos(y) + exp(x/2) + tanh(y) + log(y^2 + 1) + tan(x/9) + (x^2 + 1)^0.3";
    setup.optimizers = {Optimizer::sgd};
    setup.settings = {.rate = 0.01, .tolerance = 0};
    expect_same_steps(setup, 1e-8);
}

TEST(Map, AgreesWithSingleRuns) {
    constexpr int grid = 12;
    for (const char* formula : {"x^4 - 4x^2 + 0.5x", "x^3", "abs(x)", "x log(x)", "x^2y^2", "x^2 - y^2",
                                "x^3 + y^3 - 3xy", "(x^2 + y - 11)^2 + (x + y^2 - 7)^2"}) {
        lab::Setup setup = {.formula = formula, .settings = {.rate = 0.012}, .steps = 300};
        const bool by_rate = Formula(formula).variables() == 1;
        Mapper mapper(setup, by_rate ? View{-4, 5, 1e-3, 1} : View{-4, 5, -4, 5});
        for (int row = 0; row < grid; ++row) {
            const double up = 1 - (row + 0.5) / grid;
            const std::vector<Cell> cells = mapper.row(row, grid, grid);
            if (by_rate) setup.settings.rate = std::pow(1e-3, 1 - up);
            for (int column = 0; column < grid; ++column) {
                setup.starts = {{-4 + 9 * (column + 0.5) / grid, by_rate ? 0 : -4 + 9 * up}};
                Session session(setup);
                session.advance();
                const Diagnosis diagnosis = diagnose(session)[0];
                const Ending& ending = mapper.endings()[cells[column].ending];
                EXPECT_EQ(name_of(ending.outcome), name_of(diagnosis.outcome))
                    << formula << ": " << diagnosis.evidence;
                if (ending.minimum && ending.label.starts_with("valley")) {
                    EXPECT_LT(distance(*ending.minimum, diagnosis.minimum.value()), 1e-6);
                }
            }
        }
    }
}

TEST(Map, NamesEachValleyOnce) {
    const auto named = [](const std::string& formula) {
        return Mapper({.formula = formula}, {-5, 5, 0.1, 5}).endings().size() - outcome_names.size();
    };
    EXPECT_EQ(named("x^4 + 1"), 1);
    EXPECT_EQ(named("abs(x^2 - 2)"), 2);
    EXPECT_EQ(named("(x^2 + y^2 - 4)^2"), 1);
    EXPECT_EQ(named("x^2 - y^2"), 0);
    EXPECT_EQ(named("sin(3x) + sin(3y)"), max_named_valleys);
}

TEST(Map, RowsDoNotDependOnTheirOrder) {
    lab::Setup setup = surface_named("beale").setup;
    setup.steps = 100;
    Mapper downwards(setup, *setup.view), upwards(setup, *setup.view);
    constexpr int grid = 16;
    std::vector<std::vector<Cell>> rows(grid);
    for (int row = 0; row < grid; ++row) rows[row] = downwards.row(row, grid, grid);
    for (int row = grid - 1; row >= 0; --row) {
        const std::vector<Cell> cells = upwards.row(row, grid, grid);
        for (int column = 0; column < grid; ++column)
            EXPECT_EQ(cells[column].ending, rows[row][column].ending);
    }
}

}  // namespace
}  // namespace descent::lab
