#include "lab/remedy/trials.h"

#include <utility>

#include "lab/remedy/candidates.h"
#include "lab/remedy/decimal.h"

namespace descent::lab {
namespace {

// The share of the budget that one trial may take: one of the hundred or two in searches for rates, or one
// of the few long ones.
constexpr Work usual_share = 100;
constexpr Work long_share = 5;

// However costly the formula, fewer steps would show nothing.
constexpr int fewest_steps = 100;

// Each round of patience multiplies the steps, or divides the tolerance, by this much.
constexpr int more_steps = 10;
constexpr double finer_tolerance = 1e3;
constexpr int rounds_of_patience = 6;

// With fewer, an optimizer gets less than it does by default.
constexpr int patient_steps = default_steps;

int round_steps_below(double steps) { return static_cast<int>(value_of_rung(rung_below(steps))); }

// A run that has not settled may be at its minimum only in passing: between two bursts, or as a moving one
// sweeps by. So it is judged again after each of the next few steps, and at intervals through half as many
// steps again.
bool stays_converged(Run& run, const Course& course) {
    constexpr int next_steps = 3;
    constexpr int intervals = 4;
    const int steps = run.steps();
    const int interval = std::max(steps / 2 / intervals, 1);
    for (int look = 0; look < next_steps + intervals && run.stop == Stop::none; ++look) {
        descend(run, course, run.steps() + (look < next_steps ? 1 : interval));
        if (Findings(run, course).outcome != Outcome::converged) return false;
    }
    return true;
}

}  // namespace

Trials::Trials(const Formula& formula, Setup setup, Work work)
    : formula_(formula), setup_(std::move(setup)), work_(work), budget_(work) {}

int Trials::affordable_steps(Work share) const {
    const Method& method = setup_.methods[0];
    const Work steps = work_ / share / step_cost({formula_, method.optimizer, method.settings, setup_.seed});
    return round_steps_below(std::max<Work>(steps, fewest_steps));
}

int Trials::usual_steps() const { return affordable_steps(usual_share); }

// The limit of steps in the trial's command.
int Trials::steps_to_allow(const Trial& trial) const {
    if (trial.stop != Stop::settled) return trial.steps;
    if (trial.steps <= setup_.steps) return setup_.steps;
    return static_cast<int>(value_of_rung(rung_below(trial.steps) + 1));
}

Trial Trials::attempt(const Plan& plan) {
    ++count_;
    const Course course = {formula_, plan.method.optimizer, plan.method.settings, setup_.seed};
    Run run = launch(formula_, plan.start);
    descend(run, course, plan.steps);
    const Track track = track_of(run, course);
    Trial trial = {plan,
                   Outcome::diverged,
                   {},
                   run.stop,
                   run.steps(),
                   track.loss,
                   track.stop == Stop::none ? std::optional(track.later.highest_loss) : std::nullopt,
                   track.last_move,
                   HUGE_VAL,
                   false};
    if (judge_motion({course, track}))
        return trial;  // no need to look for its basin, or which kind of runaway
    const Findings found(run, course);
    trial.outcome = found.outcome;
    trial.basin = found.basin();
    trial.away = distance(track.end, trial.basin.point);
    const bool short_of_aim = goal_.aim && goal_.aim->is_below(trial.basin);
    trial.works =
        found.outcome == Outcome::converged && !trial.basin.faded && !(trial.basin.level && short_of_aim) &&
        (!goal_.below || (trial.basin.is_below(*goal_.below) && !short_of_aim)) && track.loss < goal_.ceiling;
    trial.works = trial.works && plan.method.settings.rate.lasts(steps_to_allow(trial));
    if (trial.works) trial.works = stays_converged(run, course);
    return trial;
}

// Makes the run once more, exactly as its command will, and judges it in full.
bool Trials::confirm(const Trial& trial) {
    if (!trial.works) return false;
    Setup setup = setup_;
    setup.starts = {trial.plan.start};
    setup.methods = {trial.plan.method};
    setup.steps = steps_to_allow(trial);
    Session session(setup);
    session.advance();
    const Outcome outcome = diagnose(session)[0].outcome;
    if (is_minimum(outcome)) found_ = {{setup, outcome, session.runs()[0].steps()}, trial};
    return found_.has_value();
}

bool Trials::run(const Plan& plan) { return is_over() ? found_.has_value() : confirm(attempt(plan)); }

bool Trials::run_patiently(Plan plan) {
    const int most_steps = affordable_steps(long_share);
    for (int round = 0; round < rounds_of_patience && !is_over(); ++round) {
        const Trial trial = attempt(plan);
        if (trial.works) return confirm(shortest_from(trial));
        if (trial.outcome != Outcome::slow && trial.outcome != Outcome::not_a_minimum) break;
        const bool out_of_reach = trial.basin.has_minimum() && trial.away > most_steps * trial.last_move;
        if (out_of_reach && trial.outcome == Outcome::slow && !trial.plan.method.optimizer->inertial) break;
        if (trial.stop == Stop::settled) {
            const double tolerance = trial.last_move / finer_tolerance;
            if (!std::isnormal(tolerance)) break;
            plan.method.settings.tolerance = value_of_rung(rung_below(tolerance));
        } else {
            if (plan.steps >= most_steps || trial.outcome != Outcome::slow) break;
            plan.steps = std::min(std::max(more_steps * plan.steps, patient_steps), most_steps);
        }
    }
    return found_.has_value();
}

// The first rate that works often only just does. Its neighbours are taken while they arrive sooner or, under
// noise, stay lower.
Trial Trials::quickest_from(Trial trial) {
    for (const int direction : {-1, 1}) {
        while (!budget_.is_spent()) {
            Plan plan = trial.plan;
            const double rate = value_of_rung(rung_below(plan.method.settings.rate.at(0)) + direction);
            if (!std::isnormal(rate)) break;
            plan.method.settings.rate = rate;
            const Trial next = attempt(plan);
            const bool jitters = plan.method.settings.noise > 0 && next.late_loss && trial.late_loss;
            const bool is_better = jitters ? next.late_loss < trial.late_loss : next.steps < trial.steps;
            if (!next.works || !is_better || trial.basin.is_below(next.basin)) break;
            trial = next;
        }
    }
    return trial;
}

// A run that never settles takes all the steps that it is given, so it is given fewer while they do.
Trial Trials::shortest_from(Trial trial) {
    while (trial.stop != Stop::settled && !budget_.is_spent()) {
        Plan plan = trial.plan;
        plan.steps = round_steps_below(std::max(plan.steps - 1, 1));
        if (plan.steps <= setup_.steps || plan.steps == trial.plan.steps) break;
        const Trial next = attempt(plan);
        if (!next.works) break;
        trial = next;
    }
    return trial;
}

bool Trials::run_at_rates(const Plan& plan, bool near_its_own) {
    const Settings& settings = plan.method.settings;
    const Course course = {formula_, plan.method.optimizer, settings, setup_.seed};
    const double own = settings.rate.at(0);  // a schedule may begin at 0
    const auto preferred = near_its_own && own > 0 ? std::optional(own) : std::nullopt;
    for (const double rate : rates_for(course, plan.start, goal_.aim, preferred)) {
        if (is_over()) break;
        Plan changed = plan;
        changed.method.settings.rate = rate;
        const Trial trial = attempt(changed);
        if (trial.works && confirm(quickest_from(trial))) break;
        const bool promising =
            trial.outcome == Outcome::slow && (!goal_.below || trial.basin.is_below(*goal_.below));
        if (promising && (!most_promising_ || trial.loss < most_promising_->loss)) most_promising_ = trial;
    }
    return found_.has_value();
}

bool Trials::run_with_decays(Point start, const Method& method, const Basin& minimum) {
    const Course course = {formula_, method.optimizer, method.settings, setup_.seed};
    for (const Decay& decay : decays_for(course, start, minimum)) {
        Plan plan = {start, method, std::min(decay.steps, affordable_steps(long_share))};
        plan.method.settings.rate = decay.rate;
        if (run(plan)) break;
    }
    return found_.has_value();
}

std::optional<Plan> Trials::take_most_promising() {
    const std::optional<Trial> trial = std::exchange(most_promising_, std::nullopt);
    return trial ? std::optional(trial->plan) : std::nullopt;
}

}  // namespace descent::lab
