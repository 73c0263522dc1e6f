#include "lab/page/bridge/stage.h"

#include <algorithm>

namespace descent::lab::page {
namespace {

int launches = 0;

Session session_of(const Plan& plan) {
    Session session(plan.setup);
    session.plan(plan.changes);
    return session;
}

std::vector<Change>::const_iterator first_from(const std::vector<Change>& changes, int step) {
    const auto is_before = [&](const Change& change) { return change.step < step; };
    return std::partition_point(changes.begin(), changes.end(), is_before);
}

bool agree_until(const Plan& plan, const Session& session, int step) {
    Setup setup = plan.setup;
    setup.steps = session.setup().steps;
    setup.surface = session.setup().surface;
    return setup == session.setup() &&
           std::equal(plan.changes.begin(), first_from(plan.changes, step), session.changes().begin(),
                      first_from(session.changes(), step));
}

}  // namespace

Stage::Stage(const Plan& plan) : Stage(plan.topic, session_of(plan)) { seek(0); }

Stage::Stage(Topic topic, Session session)
    : topic_(std::move(topic)),
      latest_(std::move(session)),
      step_(latest_.clock()),
      launch_(++launches),
      diagnoses_(latest_.runs().size()),
      judged_at_(latest_.runs().size()) {}

void Stage::set_topic(Topic topic) {
    if (topic.setup.formula != latest_.setup().formula) throw InputError("it is of another formula");
    topic_ = std::move(topic);
}

bool all_have_stopped(const Session& session) {
    const std::vector<Run>& runs = session.runs();
    return std::all_of(runs.begin(), runs.end(), [](const Run& run) { return run.stop != Stop::none; });
}

int Stage::settings_step() const {
    if (!all_have_stopped(shown())) return step_;
    const std::vector<Change>& changes = latest_.changes();
    return std::max(std::min(step_ + 1, max_steps), changes.empty() ? 0 : changes.back().step);
}

// Whether no run can take another step. They would stop without moving the clock.
bool Stage::is_doomed() const {
    return std::all_of(latest_.runs().begin(), latest_.runs().end(), [&](const Run& run) {
        return run.stop != Stop::none || !next_step(run, latest_.course_at(run, run.steps())).is_finite;
    });
}

void Stage::seek(int step) {
    latest_.advance(step - latest_.clock());
    // What is shown at a step must not depend on whether the next one has been tried.
    if (is_doomed()) latest_.advance(1);
    step_ = std::clamp(step, 0, latest_.clock());
    if (step_ == latest_.clock()) return;
    if (!past_) past_.emplace(latest_);
    past_->go_to(latest_, step_);
}

bool Stage::revise(const Plan& plan) {
    Stage fresh(plan);
    const int step = std::min(step_, plan.setup.steps);
    if (!agree_until(plan, latest_, step)) {
        fresh.seek(step);
        *this = std::move(fresh);
        return false;
    }
    seek(step);
    if (step_ < latest_.clock()) {
        latest_ = std::move(*past_).session();
        outlines_.clear();
    }
    past_.reset();
    latest_.plan({});
    latest_.set_step_limit(plan.setup.steps);
    latest_.plan({first_from(plan.changes, step), plan.changes.end()});
    topic_ = plan.topic;
    judged_at_.assign(judged_at_.size(), std::nullopt);
    seek(step);
    return true;
}

plot::Race Stage::race(Pace pace) {
    plot::Race race = plot::race_at(shown(), diagnoses_, step_, outlines_);
    const plot::Trail& in_turn = race.trails[turn_ % race.trails.size()];
    ++turn_;
    for (const plot::Trail& trail : race.trails) {
        const std::pair state = {trail.run.steps(), trail.run.stop};
        const bool is_due = pace == Pace::at_rest || has_ended(trail.run) || &trail == &in_turn;
        if (!is_due || judged_at_[trail.index] == state) continue;
        diagnoses_[trail.index] = diagnose_locally(shown(), trail.run);
        judged_at_[trail.index] = state;
    }
    return race;
}

const Diagnosis& Stage::diagnose_in_full(std::size_t run) {
    const Run& judged = shown().runs().at(run);
    diagnoses_[run] = diagnose(shown(), judged, prover_);
    judged_at_[run] = {judged.steps(), judged.stop};
    return diagnoses_[run];
}

}  // namespace descent::lab::page
