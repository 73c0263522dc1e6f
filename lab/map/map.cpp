#include "lab/map/map.h"

#include <fmt/format.h>

#include "lab/diagnose/wording.h"
#include "lab/map/basin_cache.h"
#include "lab/map/batch.h"
#include "lab/map/valleys.h"

namespace descent::lab {
namespace {

Setup checked(Setup setup, const Formula& formula) {
    setup.starts = {{0, 0}};
    setup.restarts = 0;
    setup.view.reset();
    if (setup.methods.size() > 1) setup.methods.resize(1);
    validate(setup, formula.variables());
    return setup;
}

bool spans_rates(const View& view, const Formula& formula) {
    return formula.variables() == 1 && view.y0 != view.y1;
}

View checked(View view, const Formula& formula) {
    if (spans_rates(view, formula) && view.y0 == 0) view.y0 = view.y1 / 1000;  // a logarithmic scale has no 0
    validate(view, formula.variables());
    if (spans_rates(view, formula) && view.y0 <= 0) {
        throw OptionError("view",
                          "ends with a range of rates when there is one variable, and they must be above 0");
    }
    return view;
}

Course course_of(const Formula& formula, const Setup& setup, const Settings& settings) {
    return {formula, setup.methods[0].optimizer, settings, setup.seed};
}

Landscape final_landscape(const Formula& formula, const Setup& setup) {
    return landscape_at(course_of(formula, setup, setup.methods[0].settings), setup.steps);
}

// After the named valleys there is one ending for each outcome, in their order.
std::vector<Ending> endings_of(const Valleys& valleys, const Formula& formula) {
    std::vector<Ending> endings;
    for (const Valley& valley : valleys.named()) {
        endings.push_back(
            {valley.outcome,
             fmt::format("{} {}, loss {}", valley.extended ? "minima such as" : "valley at",
                         place_text(valley.basin.point, formula), number_text(valley.basin.plain_loss(), 4)),
             valley.basin.point});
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
          valleys(final_landscape(formula, setup), view),
          basins(final_landscape(formula, setup), view),
          endings(endings_of(valleys, formula)) {}

    std::size_t ending_of(const Case& run) {
        const std::size_t named = valleys.named().size();
        std::optional<Outcome> outcome = judge_motion(run);
        if (!outcome) {
            const Surroundings around = basins.surroundings_of(run);
            outcome = judge_surroundings(run, around);
            if (outcome == Outcome::converged) {
                if (const std::size_t valley = valleys.index_of(around.basin); valley < named) return valley;
                outcome = valleys.outcome_at(around.basin);
            }
        }
        return named + static_cast<std::size_t>(*outcome);
    }

    Formula formula;
    Setup setup;
    View view;
    VectorSet vectors;
    Valleys valleys;
    BasinCache basins;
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
    const bool planar = state.formula.variables() == 2;
    Settings settings = state.setup.methods[0].settings;
    if (spans_rates(view, state.formula)) settings.rate = std::pow(view.y0, 1 - up) * std::pow(view.y1, up);
    std::vector<Point> starts(columns);
    for (int column = 0; column < columns; ++column) {
        starts[column] = {view.x0 + (view.x1 - view.x0) * (column + 0.5) / columns,
                          planar ? view.y0 + up * (view.y1 - view.y0) : 0};
    }
    const Course course = course_of(state.formula, state.setup, settings);
    std::vector<Cell> cells;
    cells.reserve(columns);
    for (const Track& track : run_batches(course, starts, state.setup.steps, state.vectors)) {
        const std::size_t ending = state.ending_of({course, track});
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
