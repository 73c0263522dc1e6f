#include "lab/page/bridge/stage.h"

#include <algorithm>

#include "lab/remedy/remedy.h"

namespace descent::lab::page {

Stage::Stage(Session session, std::deque<Change> planned)
    : session_(std::move(session)), planned_(std::move(planned)) {
    int last_step = 0;
    for (const Change& change : planned_) {
        if (change.step <= last_step) throw InputError("the changes of settings are out of order");
        session_.check(change.settings);
        last_step = change.step;
    }
    forget_diagnoses();
}

void Stage::advance(int steps) {
    const int target = session_.clock() + std::clamp(steps, 0, max_steps);
    for (; !planned_.empty() && planned_.front().step <= target; planned_.pop_front()) {
        session_.advance(planned_.front().step - session_.clock());
        if (session_.clock() < planned_.front().step) return;
        session_.change(planned_.front().settings);
    }
    session_.advance(target - session_.clock());
}

void Stage::change(const std::vector<Settings>& settings) {
    session_.change(settings);
    planned_.clear();
    judged_.assign(judged_.size(), {});
}

void Stage::set_optimizers(const std::vector<Optimizer>& optimizers) {
    const std::vector<std::size_t> sources = sources_of(optimizers, session_.setup().methods);
    session_.set_optimizers(optimizers);
    for (Change& change : planned_) change.settings = picked(change.settings, sources);
    outlines_.clear();
    forget_diagnoses();
}

void Stage::forget_diagnoses() {
    diagnoses_.assign(session_.runs().size(), {});
    judged_.assign(session_.runs().size(), {});
}

plot::Race Stage::race(int time, Pace pace) {
    plot::Race race = plot::race_at(session_, diagnoses_, std::clamp(time, 0, session_.clock()), outlines_);
    const plot::Track& in_turn = race.tracks[turn_++ % race.tracks.size()];
    Prover prover;
    for (const plot::Track& track : race.tracks) {
        const bool stopped = track.run.stop != Stop::none;
        const int state = 2 * track.run.steps() + stopped;  // a run can stop without another step
        const bool in_full = pace == Pace::at_rest || has_ended(track.run);
        Judged& judged = judged_[track.index];
        const bool up_to_date = judged.state == state && (judged.proved || !in_full);
        if (up_to_date || (!in_full && &track != &in_turn)) continue;
        diagnoses_[track.index] =
            in_full ? diagnose(session_, track.run, prover) : diagnose_locally(session_, track.run);
        judged = {state, in_full};
    }
    return race;
}

void Stage::prescribe_one(const plot::Race& race) {
    const auto is_owed = [&](const plot::Track& track) {
        return !track.name.empty() && has_ended(track.run) && !judged_[track.index].prescribed &&
               track.diagnosis.outcome != Outcome::converged;
    };
    const auto next = std::find_if(race.tracks.begin(), race.tracks.end(), is_owed);
    if (next != race.tracks.end()) {
        prescribe(session_, next->run, diagnoses_[next->index]);
        judged_[next->index].prescribed = true;
    }
    owes_remedies_ = std::any_of(next, race.tracks.end(), is_owed);
}

}  // namespace descent::lab::page
