#include "lab/page/bridge/stage.h"

#include <algorithm>

namespace descent::lab::page {

Stage::Stage(Session session, std::deque<Change> planned)
    : session_(std::move(session)), planned_(std::move(planned)) {
    int last_step = 0;
    for (const Change& change : planned_) {
        if (change.step <= last_step) throw InputError("the changes of settings are out of order");
        validate(change.settings);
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

void Stage::change(const Settings& settings) {
    session_.change(settings);
    planned_.clear();
    judged_at_.assign(judged_at_.size(), -1);
}

void Stage::set_optimizers(const std::vector<Optimizer>& optimizers) {
    session_.set_optimizers(optimizers);
    outlines_.clear();
    forget_diagnoses();
}

void Stage::forget_diagnoses() {
    diagnoses_.assign(session_.runs().size(), {});
    judged_at_.assign(session_.runs().size(), -1);
}

plot::Race Stage::race(int time, bool in_a_hurry) {
    plot::Race race = plot::race_at(session_, diagnoses_, std::clamp(time, 0, session_.clock()), outlines_);
    const plot::Track& in_turn = race.tracks[turn_++ % race.tracks.size()];
    for (const plot::Track& track : race.tracks) {
        const bool stopped = track.run.stop != Stop::none;
        const int state = 2 * track.run.steps() + stopped;  // a run can stop without another step
        const bool can_wait = in_a_hurry && !stopped && !session_.finished() && &track != &in_turn;
        if (can_wait || judged_at_[track.index] == state) continue;
        diagnoses_[track.index] = diagnose(session_, track.run);
        judged_at_[track.index] = state;
    }
    return race;
}

}  // namespace descent::lab::page
