#include "lab/remedy/remedy.h"

#include <fmt/format.h>

#include "lab/diagnose/wording.h"
#include "lab/optimize/labels.h"
#include "lab/remedy/candidates.h"
#include "lab/remedy/trials.h"

namespace descent::lab {
namespace {

// About 50 ms, which leaves room for two proofs within 100.
constexpr Work search_work = 30'000'000;

// For all of a session's runs: a second or two. Most searches take a fiftieth of what they may.
constexpr Work session_work = 32 * search_work;

// Of curvatures. Momentum 0.9 is the best for the first; past the second, none arrives within the budget.
constexpr double usual_momentum_ratio = 1500;
constexpr double hopeless_ratio = 1e12;

// The changes, from the smallest to the largest. Each returns whether there is now a remedy.
class Search {
  public:
    Search(Trials& trials, const Plan& failed, Outcome outcome, int variables)
        : trials_(trials), outcome_(outcome), variables_(variables), own_(failed), roomy_(failed) {
        own_.steps = std::min(failed.steps, trials.usual_steps());
        roomy_.steps = std::min(std::max(failed.steps, default_steps), trials.usual_steps());
    }

    bool as_it_is() { return trials_.run(own_); }

    // Before any rate, which could make up for a poor estimate only by luck.
    bool exact_gradient() {
        Plan plan = own_;
        plan.method.settings.gradient = Gradient::exact;
        plan.method.settings.h = Settings().h;
        return own_.method.settings.gradient != Gradient::exact && trials_.run(plan);
    }

    bool rate() { return trials_.run_at_rates(own_, true); }
    bool steps_or_tolerance() { return trials_.run_patiently(own_) || most_promising(); }
    bool rate_and_steps() { return roomy_.steps > own_.steps && at_rates(roomy_, true); }

    // The changes of optimizer, and those of several things at once, build on this one.
    bool plain_settings() {
        const Settings& given = own_.method.settings;
        Settings plain = {.rate = given.rate, .noise = given.noise, .tolerance = given.tolerance};
        const Optimizer optimizer = own_.method.optimizer;
        plain.weight_decay = optimizer->decay_is_penalty ? given.weight_decay : 0.0;
        if (plain == given) return false;
        roomy_.method.settings = plain;
        return trials_.run_patiently(roomy_) || at_rates(roomy_, true);
    }

    // Across a kink the slope never fades, so the rate has to. Adam also copes with a kink that is far
    // steeper than the valley along it.
    bool schedule(const Basin& minimum) {
        if (!minimum.kinked) return false;
        Method method = roomy_.method;
        method.settings.gradient = Gradient::exact;  // an estimate is wrong within h of the kink
        if (method.optimizer->chooses_step) method = replaced(method, lab::optimizer<Sgd>);
        if (trials_.run_with_decays(own_.start, method, minimum)) return true;
        if (method.optimizer == lab::optimizer<Adam>) return false;
        return trials_.run_with_decays(own_.start, replaced(method, lab::optimizer<Adam>), minimum);
    }

    bool nudge() {
        if (outcome_ != Outcome::not_a_minimum && outcome_ != Outcome::undefined) return false;
        return from_any_as_it_is(nudges_of(own_.start, variables_));
    }

    bool start(Point minimum) { return from_any_as_it_is(starts_towards(own_.start, minimum)); }

    bool start_and_rate(Point minimum) {
        return from_any(fewer(starts_towards(own_.start, minimum)),
                        [&](const Plan& plan) { return at_rates(plan, true); });
    }

    bool optimizer() { return with_others(roomy_); }

    // Where the usual momentum is too little for the valley.
    bool heavy_ball(const Basin& minimum) {
        const double ratio = minimum.sharpest / minimum.gentlest;
        if (!(ratio > usual_momentum_ratio && ratio < hopeless_ratio && std::isnormal(minimum.sharpest)))
            return false;
        return trials_.run_patiently(
            {own_.start, heavy_ball_for(minimum, roomy_.method.settings), roomy_.steps});
    }

    bool optimizer_and_steps() { return most_promising(); }

    bool start_and_optimizer(Point minimum) {
        std::vector<Point> starts = fewer(starts_towards(own_.start, minimum));
        std::reverse(starts.begin(), starts.end());
        return from_any(starts, [&](const Plan& plan) { return with_others(plan) || most_promising(); });
    }

  private:
    // Every third and the last, as each of these costs a search for a rate.
    static std::vector<Point> fewer(const std::vector<Point>& starts) {
        std::vector<Point> kept;
        for (std::size_t index = 0; index < starts.size(); ++index) {
            if (index % 3 == 0 || index + 1 == starts.size()) kept.push_back(starts[index]);
        }
        return kept;
    }

    template <class Try>
    bool from_any(const std::vector<Point>& starts, Try attempt) {
        return std::any_of(starts.begin(), starts.end(), [&](Point start) {
            return attempt({start, roomy_.method, roomy_.steps});
        });
    }

    bool from_any_as_it_is(const std::vector<Point>& starts) {
        return from_any(starts, [&](const Plan& plan) {
            return trials_.run({plan.start, own_.method, plan.steps});
        });
    }

    bool most_promising() {
        const std::optional<Plan> plan = trials_.take_most_promising();
        return plan && trials_.run_patiently(*plan);
    }

    bool at_rates(const Plan& plan, bool near_its_own) {
        return trials_.run_at_rates(plan, near_its_own) || most_promising();
    }

    // AdamW's decay is no part of the loss, and must not become one.
    static Method replaced(Method method, Optimizer optimizer) {
        if (!method.optimizer->decay_is_penalty) method.settings.weight_decay.reset();
        method.optimizer = optimizer;
        return method;
    }

    // One of each family: plain, with momentum, and adaptive with and without it. What defeats a line search
    // or Newton's method seldom troubles plain descent.
    static std::array<Optimizer, 4> families_after(Optimizer own) {
        std::array families = {lab::optimizer<Momentum>, lab::optimizer<Adam>, lab::optimizer<Sgd>,
                               lab::optimizer<Adagrad>};
        if (own->chooses_step) std::swap(families[0], families[2]);
        return families;
    }

    bool with_others(const Plan& plan) {
        for (const Optimizer other : families_after(plan.method.optimizer)) {
            if (other == plan.method.optimizer) continue;
            if (trials_.run_at_rates({plan.start, replaced(plan.method, other), plan.steps}, false))
                return true;
        }
        return false;
    }

    Trials& trials_;
    Outcome outcome_;
    int variables_;
    Plan own_;    // the failed run, cut to the steps that a trial may take
    Plan roomy_;  // the same, with at least the default steps and, once those were tried, plain settings
};

// `in_its_basin` is whether the minimum lies downhill from the start. If not, no optimizer is likely to help
// before the start has moved.
bool reach(Search& search, const Basin& minimum, bool in_its_basin) {
    if (search.start(minimum.point)) return true;
    if (in_its_basin && (search.optimizer() || search.heavy_ball(minimum) || search.optimizer_and_steps()))
        return true;
    return search.start_and_rate(minimum.point) || search.start_and_optimizer(minimum.point);
}

void run_trials(Trials& trials, const Findings& found, const Diagnosis& diagnosis, const Plan& failed) {
    const std::optional<LowerPoint> lower = diagnosis.proof ? diagnosis.proof->lower : std::nullopt;
    const std::vector<Basin> minima = minima_for(found, lower);
    const bool can_start = std::isfinite(found.track.start_loss);
    const Basin own = can_start ? find_basin(found.landscape(), failed.start) : Basin{.bottom = Bottom::pole};
    Goal goal;
    if (lower) {
        goal.below = found.basin();
        goal.ceiling = found.track.loss;
    }
    if (!minima.empty()) goal.aim = minima[0];
    if (!lower && own.has_true_minimum() && !own.level) goal.aim = own;
    trials.set_goal(goal);
    Search search(trials, failed, diagnosis.outcome, found.course.formula.variables());
    const bool differs_afresh = found.since > 0 || found.track.stop != found.run.stop ||
                                failed.method.settings != found.course.settings ||
                                failed.steps > found.track.steps;
    if (differs_afresh && search.as_it_is()) return;
    if (search.exact_gradient()) return;
    // A run that hops across a kink is cured by another constant rate only if that happens to hit it.
    const bool hops = diagnosis.outcome == Outcome::oscillating && goal.aim;
    if ((hops && search.schedule(*goal.aim)) || search.rate() || minima.empty()) return;
    if ((!hops && search.schedule(goal.aim.value())) || search.steps_or_tolerance() ||
        search.rate_and_steps())
        return;
    if (search.plain_settings() || search.nudge()) return;
    for (const Basin& minimum : minima) {
        goal.aim = minimum;
        trials.set_goal(goal);
        if (reach(search, minimum, own.has_true_minimum() && !minimum.is_below(own))) return;
    }
}

// Whether the remedy leaves the minimum that the failed run was said to be heading for.
bool ends_elsewhere(const Diagnosis& diagnosis, Point start, const Trial& trial) {
    constexpr double apart = 0.01;  // of the way from the start: less is the same spot in a picture
    if (diagnosis.outcome != Outcome::slow || !diagnosis.minimum ||
        diagnosis.remedy.value().outcome != Outcome::converged)
        return false;
    return distance(*diagnosis.minimum, trial.basin.point) > apart * distance(start, *diagnosis.minimum);
}

// "Adam, rate 0.5 and up to 2000 steps"
std::string changes_text(const Setup& failed, const Setup& remedy) {
    const Method& old = failed.methods[0];
    const Method& method = remedy.methods[0];
    std::vector<std::string> parts;
    if (method.optimizer != old.optimizer) parts.emplace_back(method.optimizer->label);
    const Settings unchanged = in_place_of(old, method.optimizer).settings;
    for (const Setting& setting : all_settings) {
        if (!uses(method, setting.name) || setting.text(method.settings) == setting.text(unchanged)) continue;
        const bool drops_schedule =
            setting.name == "lr" && unchanged.rate.is_schedule() && !method.settings.rate.is_schedule();
        parts.push_back((drops_schedule ? "the constant " : "") + setting_label(setting, method.settings));
    }
    if (remedy.steps != failed.steps) parts.push_back("up to " + steps_text(remedy.steps));
    return list_text(parts);
}

std::string remedy_text(const Setup& failed, const Remedy& remedy, const Trial& trial,
                        const Formula& formula) {
    const std::string changes = changes_text(failed, remedy.setup);
    std::string lead = changes.empty() ? "Started afresh with the present settings" : "With " + changes;
    if (remedy.setup.starts != failed.starts) {
        lead = "From " + place_text(remedy.setup.starts[0], formula) +
               (changes.empty() ? "" : " with " + changes);
    }
    if (remedy.outcome == Outcome::converged && trial.stop != Stop::settled) {
        return fmt::format("{}, it is at the minimum after {}.", lead, steps_text(remedy.steps));
    }
    if (remedy.outcome == Outcome::converged)
        return fmt::format("{}, it converges in {}.", lead, steps_text(remedy.steps));
    return fmt::format("{}, it reaches the local minimum at {} in {}.", lead,
                       place_text(trial.basin.point, formula), steps_text(remedy.steps));
}

}  // namespace

void prescribe(const Session& session, const Run& run, Diagnosis& diagnosis) {
    if (diagnosis.outcome == Outcome::converged) return;
    Setup failed = session.afresh();
    failed.starts = {run.path[0]};
    failed.methods = {failed.methods[run.method]};
    failed.restarts = 0;
    Trials trials(session.formula(), failed, search_work);
    run_trials(trials, findings_of(session, run), diagnosis, {run.path[0], failed.methods[0], failed.steps});
    std::string text =
        fmt::format("No remedy was found: none of {} other runs reached a {}minimum.", trials.count(),
                    diagnosis.outcome == Outcome::local_minimum ? "deeper " : "");
    if (const auto& found = trials.found()) {
        diagnosis.remedy = found->first;
        text = remedy_text(failed, found->first, found->second, session.formula());
        if (!session.formula().moves() && ends_elsewhere(diagnosis, failed.starts[0], found->second)) {
            text += fmt::format(" That is at another minimum, {}.",
                                place_text(found->second.basin.point, session.formula()));
        }
    }
    diagnosis.advice = sentences(diagnosis.advice, text);
}

std::vector<Diagnosis> assess(const Session& session, const std::function<void(double)>& on_progress) {
    const std::vector<Run>& runs = session.runs();
    Prover prover;
    std::vector<Diagnosis> diagnoses;
    diagnoses.reserve(runs.size());
    const auto report = [&](std::size_t done) {
        if (on_progress) on_progress(0.5 * done / runs.size());
    };
    for (const Run& run : runs) {
        diagnoses.push_back(diagnose(session, run, prover));
        report(diagnoses.size());
    }
    const Budget budget(session_work);
    const std::size_t best = session.best_run();
    prescribe(session, runs[best], diagnoses[best]);
    for (std::size_t index = 0; index < runs.size(); ++index) {
        Diagnosis& diagnosis = diagnoses[index];
        if (index == best || diagnosis.outcome == Outcome::converged) continue;
        if (budget.is_spent()) {
            diagnosis.advice =
                sentences(diagnosis.advice, "With so many runs, no remedy was sought for this one.");
        } else {
            prescribe(session, runs[index], diagnosis);
        }
        report(runs.size() + index);
    }
    return diagnoses;
}

}  // namespace descent::lab
