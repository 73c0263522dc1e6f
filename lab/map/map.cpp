#include "lab/map/map.h"

#include <fmt/format.h>

#include "lab/diagnose/wording.h"
#include "lab/map/atlas.h"
#include "lab/map/batch.h"
#include "lab/map/valleys.h"

namespace descent::lab {
namespace {

Setup checked(Setup setup, const Formula& formula) {
    setup.starts = {{0, 0}};
    setup.restarts = 0;
    setup.view.reset();
    if (setup.optimizers.size() > 1) setup.optimizers.resize(1);
    validate(setup, formula.variables());
    return setup;
}

View checked(View view, const Formula& formula) {
    if (formula.variables() == 1 && view.y0 == view.y1) view = {view.x0, view.x1, 1e-3, 1};
    if (formula.variables() == 1 && view.y0 == 0) view.y0 = view.y1 / 1000;  // a logarithmic scale has no 0
    validate(view, formula.variables());
    if (formula.variables() == 1 && view.y0 <= 0) {
        throw InputError("with one variable, the view's second range is of rates, which must be above 0");
    }
    return view;
}

Terrain final_terrain(const Formula& formula, const Setup& setup) {
    Track whole_run = {};
    whole_run.steps = setup.steps;
    return Case{formula, setup.optimizers[0], setup.settings, whole_run}.terrain();
}

// After the named valleys there is one ending for each outcome, in their order.
std::vector<Ending> endings_of(const Valleys& valleys, int variables) {
    std::vector<Ending> endings;
    for (const Valley& valley : valleys.named()) {
        endings.push_back(
            {valley.outcome,
             fmt::format("{} {}, loss {}", valley.extended ? "level floor through" : "valley at",
                         place_text(valley.floor.point, variables),
                         number_text(valley.floor.plain_height(), 4)),
             valley.floor.point});
    }
    endings.push_back({Outcome::converged, "another valley", std::nullopt});
    endings.push_back({Outcome::local_minimum, "another, higher valley", std::nullopt});
    for (std::size_t failure = 2; failure < outcome_names.size(); ++failure) {
        endings.push_back({static_cast<Outcome>(failure), std::string(outcome_names[failure]), std::nullopt});
    }
    return endings;
}

}  // namespace

struct Mapper::State {
    State(const Setup& given, View range, VectorSet vectors)
        : formula(given.formula),
          setup(checked(given, formula)),
          view(checked(range, formula)),
          vectors(vectors),
          valleys(final_terrain(formula, setup), view),
          atlas(final_terrain(formula, setup), view),
          endings(endings_of(valleys, formula.variables())) {}

    std::size_t ending_of(const Case& run) {
        const std::size_t named = valleys.named().size();
        std::optional<Outcome> outcome = judge_motion(run);
        if (!outcome) {
            const Ground ground = atlas.ground_under(run);
            outcome = judge_ground(run, ground);
            if (outcome == Outcome::converged) {
                if (const std::size_t valley = valleys.index_of(ground.floor); valley < named) return valley;
                outcome = valleys.outcome_at(ground.floor);
            }
        }
        return named + static_cast<std::size_t>(*outcome);
    }

    Formula formula;
    Setup setup;
    View view;
    VectorSet vectors;
    Valleys valleys;
    Atlas atlas;
    std::vector<Ending> endings;
};

Mapper::Mapper(const Setup& setup, View view, VectorSet vectors)
    : state_(std::make_unique<State>(setup, view, vectors)) {}
Mapper::Mapper(Mapper&& other) noexcept = default;
Mapper::~Mapper() = default;

const View& Mapper::view() const { return state_->view; }
const std::vector<Ending>& Mapper::endings() const { return state_->endings; }

std::vector<Cell> Mapper::row(int row, int columns, int rows) {
    State& state = *state_;
    const View& view = state.view;
    const double up = 1 - (row + 0.5) / rows;
    const bool by_rate = state.formula.variables() == 1;
    Setup setup = state.setup;
    if (by_rate) setup.settings.rate = std::pow(view.y0, 1 - up) * std::pow(view.y1, up);
    setup.starts.resize(columns);
    for (int column = 0; column < columns; ++column) {
        setup.starts[column] = {view.x0 + (view.x1 - view.x0) * (column + 0.5) / columns,
                                by_rate ? 0 : view.y0 + up * (view.y1 - view.y0)};
    }
    std::vector<Cell> cells;
    cells.reserve(columns);
    for (const Track& track : run_batches(state.formula, setup, state.vectors)) {
        const std::size_t ending =
            state.ending_of({state.formula, setup.optimizers[0], setup.settings, track});
        cells.push_back({static_cast<std::uint8_t>(ending), track.steps});
    }
    return cells;
}

Map Mapper::blank(int columns, int rows) const {
    if (std::min(columns, rows) < 1 || std::max(columns, rows) > max_grid) {
        throw InputError(fmt::format("the grid must be from 1 to {} cells a side", max_grid));
    }
    return {state_->setup, state_->formula.variables(),      view(), columns, rows,
            endings(),     std::vector<Cell>(columns * rows)};
}

std::vector<double> Map::shares() const {
    std::vector<double> shares(endings.size());
    for (const Cell& cell : cells) ++shares[cell.ending];
    for (double& share : shares) share /= static_cast<double>(cells.size());
    return shares;
}

}  // namespace descent::lab
