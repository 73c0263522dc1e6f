#include "lab/plot/race.h"

#include <algorithm>

#include "lab/plot/theme.h"
#include "lab/plot/typeset.h"

namespace descent::lab::plot {
namespace {

constexpr std::size_t max_named = light_theme.runs.size();
constexpr std::size_t max_faint = 40;

// Runs go by start and then by optimizer, so one optimizer's are a stride apart.
std::vector<bool> best_of_each_optimizer(const Session& session) {
    const std::vector<Run>& runs = session.runs();
    const std::size_t stride = session.setup().methods.size();
    std::vector<bool> is_best(runs.size());
    for (std::size_t first = 0; first < stride; ++first) {
        std::size_t best = first;
        for (std::size_t index = first; index < runs.size(); index += stride) {
            if (runs[index].loss() < runs[best].loss() || !std::isfinite(runs[best].loss())) best = index;
        }
        is_best[best] = true;
    }
    return is_best;
}

}  // namespace

bool Track::runs_away() const {
    return diagnosis.outcome == Outcome::diverged || diagnosis.outcome == Outcome::unbounded;
}

Race race_at(const Session& session, const std::vector<Diagnosis>& diagnoses, int time, Outlines& outlines) {
    const std::vector<Run>& runs = session.runs();
    const bool crowded = runs.size() > max_named;
    const bool one_start = runs.size() == session.setup().methods.size();
    const std::vector<bool> is_best = best_of_each_optimizer(session);
    Race race{session, time, {}};
    for (const bool named : {false, true}) {
        for (std::size_t index = 0; index < runs.size(); ++index) {
            if (named != (!crowded || is_best[index]) || (!named && index >= max_faint)) continue;
            const Run& run = runs[index];
            std::string name(named ? session.optimizer_of(run)->label : "");
            if (named && !one_start) {
                name += (crowded ? ", best from " : " from ") + point_label(run.path[0], race.variables());
            }
            const std::size_t style = crowded || one_start ? session.optimizer_of(run).row() : index;
            race.tracks.push_back({index, run, diagnoses.at(index), name, style,
                                   outlines[index].steps(run, std::min(time, run.steps()))});
        }
    }
    return race;
}

Race whole_race(const Session& session, const std::vector<Diagnosis>& diagnoses) {
    Outlines outlines;
    return race_at(session, diagnoses, session.clock(), outlines);
}

}  // namespace descent::lab::plot
