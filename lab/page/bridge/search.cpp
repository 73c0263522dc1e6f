// The requests that search, and so are made of an engine in a worker: verdicts, remedies, best rates, files.
#include "lab/diagnose/wording.h"
#include "lab/page/bridge/replies.h"
#include "lab/plot/plot.h"
#include "lab/plot/typeset.h"
#include "lab/plot/view.h"
#include "lab/race/best_rate.h"
#include "lab/race/ranking.h"
#include "lab/remedy/remedy.h"

namespace descent::lab::page {
namespace {

// A run is judged by its last two quarters, and a hop there and back takes two steps of each.
constexpr int fewest_steps_to_judge = 8;

// Long enough for a swing of momentum to show whether it dies down.
constexpr int steps_to_confirm = 200;

// A run under way is `slow` by nature, and its first swings can look like anything. So its steps count as
// evidence only of an outcome that it would keep if it went on as it is. One that is about to settle has
// not arrived yet.
bool shows_outcome(const Session& session, const Run& run, Outcome outcome) {
    if (run.steps() < fewest_steps_to_judge || outcome == Outcome::slow) return false;
    const Course course = findings_of(session, run).course;
    Run longer = run;
    descend(longer, course, run.steps() + steps_to_confirm);
    const Outcome later = Findings(longer, course).outcome;
    return is_minimum(outcome) ? is_minimum(later) && longer.stop == Stop::none : later == outcome;
}

}  // namespace

Json verdict_json(Stage& stage, const Json& request) {
    const Session& session = stage.shown();
    const std::size_t index = request.at("run");
    Diagnosis diagnosis = stage.diagnose_in_full(index);
    const Run& run = session.runs()[index];
    const bool ended = stage.has_ended(run);
    Json verdict = {{"outcome", {}}, {"sentence", ""}, {"arrival", {}}, {"wider", {}}, {"cured", {}}};
    if (!ended && !shows_outcome(session, run, diagnosis.outcome)) return verdict;

    if (request.at("cure")) prescribe(session, run, diagnosis);
    verdict["outcome"] = name_of(diagnosis.outcome);
    verdict["sentence"] = plot::typeset(sentences(diagnosis.evidence, diagnosis.advice));
    if (diagnosis.outcome == Outcome::converged)
        verdict["arrival"] = or_null(resting_step(run, session.course_at(run, run.steps())));
    if (ended && diagnosis.lower_point() && !session.setup().view) {
        const plot::Race race = stage.race(Pace::at_rest);
        verdict["wider"] = plot::with_heights(plot::fitted_view(race), race);
    }
    if (diagnosis.remedy) {
        const Plan cured =
            with_remedy(afresh(stage.plan(), stage.settings_step()), run, diagnosis.remedy->setup);
        verdict["cured"] = json_of(link_of(cured));
    }
    return verdict;
}

Json tuned_json(Stage& stage, const Json& methods) {
    Plan plan = stage.plan();
    for (const std::size_t method : methods) {
        const Rate rate = best_rate(plan.setup, method).rate;
        plan = with_first_rate(plan, method, rate);
    }
    return json_of(link_of(plan));
}

Json picture_json(Stage& stage, const Json& request) {
    const Session& session = stage.shown();
    const std::vector<Diagnosis> diagnoses = assess(session);
    std::optional<Map> map;
    if (request.contains("overlay"))
        map = overlay_map(request["overlay"].at("request"), request["overlay"].at("cells"));
    const plot::Box box = box_from(request.at("box"));
    plot::Panel panel = {session, diagnoses, "", view_from(request.at("view")), map ? &*map : nullptr};
    panel.aspect = box.width / box.height;
    const Plan plan = stage.plan();
    const bool is_altered = !plan.topic.title.empty() && !altered_keys(plan).empty();
    return plot::runs_svg({panel}, plan.topic.title + (is_altered ? ", altered" : ""));
}

std::string run_file(const Stage& stage, std::string_view link) {
    return write_checkpoint(stage.latest(), assess(stage.latest()), {}, link);
}

}  // namespace descent::lab::page
