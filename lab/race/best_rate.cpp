// The steps that a run takes jump about as its rate changes, so no bracketing search can be trusted. This one
// scans: ever finer, outwards from the best rate so far, and giving no run more steps than that one took.
#include "lab/race/best_rate.h"

#include <cfloat>

#include "lab/map/batch.h"
#include "lab/race/ranking.h"
#include "lab/remedy/candidates.h"
#include "lab/remedy/decimal.h"

namespace descent::lab {
namespace {

// Under 0.1 s, so that all ten optimizers take under a second on one core.
constexpr Work search_work = 40'000'000;

// A step in a batch takes about this many times less work than a single one.
constexpr Work batch_gain = 8;

// Of making a rate, and launching and retiring its run.
constexpr Work rate_work = 200;

// Rates are tried from this many powers of ten below those that suit the start, to this many above.
constexpr int decades_below = 4;
constexpr int decades_above = 3;

struct Pass {
    int digits;  // significant ones, in each rate
    int rates_per_decade;
};
constexpr Pass coarse_pass = {1, 10};
constexpr std::array finer_passes = {Pass{2, 100}, Pass{3, 1000}};
constexpr Pass finest_pass = {4, 4000};  // only for steps: a loss gains next to nothing from it

// A rate with another digit must take less than this share of the steps, or the rounder one is kept.
constexpr double worth_a_digit = 0.97;

// A rate is lucky if the rates this much higher and lower both take half as many steps again, and ten more.
constexpr double nearby = 0.02;
constexpr double lucky_share = 1.5;
constexpr int lucky_steps = 10;

// The first scan is given this many times the steps, again and again, until some run arrives.
constexpr int more_steps = 4;

// A run at rest in a minimum.
struct Arrival {
    double rate;
    int steps;
    Basin basin;
    bool is_lowest = false;  // no lower point was found
};

// The run with the lowest loss.
struct Lowest {
    double rate;
    double loss = HUGE_VAL;
};

class Search {
  public:
    Search(const Setup& setup, const Method& method)
        : setup_(setup),
          formula_(setup.formula),
          method_(method),
          start_(setup.starts[0]),
          budget_(search_work) {}

    BestRate find() {
        if (!std::isfinite(formula_.loss(start_))) return {method_.settings.rate.at(0)};
        choose_range();
        int steps = std::min(setup_.steps, default_steps);
        scan(coarse_pass, steps);
        while (steps < setup_.steps && !has_won()) {
            steps = std::min(more_steps * steps, setup_.steps);
            scan(coarse_pass, steps);
        }
        for (const Pass pass : finer_passes) scan(pass, setup_.steps);
        if (arrival_) scan(finest_pass, setup_.steps);
        if (!arrival_ || (!has_won() && leads_deeper(lowest_.rate))) return {lowest_.rate};
        return {arrival_->rate, arrival_->steps, is_lucky(*arrival_)};
    }

  private:
    bool has_won() const { return arrival_ && arrival_->is_lowest; }
    bool is_restless() const { return method_.settings.noise > 0 || formula_.moves(); }

    Settings settings_at(double rate) const {
        Settings settings = method_.settings;
        settings.rate = rate;
        return settings;
    }

    Course course_with(const Settings& settings) const {
        return {formula_, method_.optimizer, settings, setup_.seed};
    }

    void choose_range() {
        const Course course = course_with(method_.settings);
        const Basin basin = find_basin(landscape_at(course, 0), start_);
        std::vector<double> rates =
            suitable_rates(course, start_, basin.has_true_minimum() ? std::optional(basin) : std::nullopt);
        if (rates.empty()) rates = {Settings().rate.at(0)};
        const auto [least, most] = std::minmax_element(rates.begin(), rates.end());
        first_decade_ = std::max<int>(std::floor(std::log10(*least)) - decades_below, DBL_MIN_10_EXP);
        last_decade_ = std::min<int>(std::ceil(std::log10(*most)) + decades_above, DBL_MAX_10_EXP);
        lowest_ = {significant(rates[0], 1)};
    }

    // The coarse pass is always finished. The others stop when the budget is spent.
    void scan(Pass pass, int steps) {
        const bool coarse = pass.digits == coarse_pass.digits;
        const int first = first_decade_ * pass.rates_per_decade;
        const int last = last_decade_ * pass.rates_per_decade;
        const int centre =
            std::lround(std::log10(arrival_ ? arrival_->rate : lowest_.rate) * pass.rates_per_decade);
        const int reach = std::max(centre - first, last - centre);
        to_beat_ = arrival_ ? std::ceil(worth_a_digit * arrival_->steps) : 0;
        std::vector<double> rates;
        for (int turn = 0; turn <= 2 * reach && (coarse || !budget_.is_spent()); ++turn) {
            const int index = turn % 2 == 0 ? centre - turn / 2 : centre + (turn + 1) / 2;
            if (index < first || index > last) continue;
            rates.push_back(significant(std::pow(10.0, 1.0 * index / pass.rates_per_decade), pass.digits));
            if (rates.size() < batch_width) continue;
            try_rates(rates, steps);
            rates.clear();
        }
        if (!rates.empty()) try_rates(rates, steps);
    }

    void try_rates(const std::vector<double>& rates, int steps) {
        if (has_won()) steps = std::min(steps, to_beat_ - 1);
        Settings settings = settings_at(rates[0]);
        // A run with no tolerance comes to rest where the default one would have stopped it, or later.
        if (!is_restless()) settings.tolerance = tolerance_of(settings);
        const auto tracks = run_rates(course_with(settings), start_, rates, steps);
        int longest = 0;
        std::vector<std::size_t> settled;
        for (std::size_t index = 0; index < rates.size(); ++index) {
            const auto& track = tracks[index];
            longest = std::max(longest, track.steps);
            // With noise as large as this, a step is short only by chance.
            const bool by_chance =
                track.stop == Stop::settled && rates[index] * settings.noise > settings.tolerance;
            if (track.stop == Stop::not_finite || by_chance) continue;
            if (track.stop == Stop::settled) settled.push_back(index);
            // Where a run cannot rest, its last loss is luck. The highest of its last stretch is not.
            const double loss = is_restless() && track.stop == Stop::none
                                    ? std::max(track.later.highest_loss, track.loss)
                                    : track.loss;
            if (steps == setup_.steps && loss < lowest_.loss) lowest_ = {rates[index], loss};
        }
        work_done += batch_width * (rate_work + longest * step_cost(course_with(settings)) / batch_gain);
        std::stable_sort(settled.begin(), settled.end(), [&](std::size_t one, std::size_t other) {
            return tracks[one].steps < tracks[other].steps;
        });
        for (const std::size_t index : settled) {
            if (has_won() && tracks[index].steps >= to_beat_) break;
            settings.rate = rates[index];
            if (is_promising({course_with(settings), tracks[index]})) confirm(rates[index]);
        }
    }

    bool would_lead(const Basin& basin, int steps) const {
        if (!basin.has_true_minimum()) return false;
        if (!arrival_ || basin.is_below(arrival_->basin)) return true;
        return !arrival_->basin.is_below(basin) && steps < to_beat_;
    }

    bool is_promising(const Case& run) const {
        const Surroundings around = surroundings_of(run.landscape(), run.track.end);
        return would_lead(around.basin, run.track.steps) &&
               judge_surroundings(run, around) == Outcome::converged;
    }

    // A batch's sin and exp can differ in the last digit, so only the run itself counts.
    std::optional<Arrival> arrival_at(double rate) const {
        const Settings settings = settings_at(rate);
        Run run = launch(formula_, start_);
        descend(run, course_with(settings), setup_.steps);
        const Findings found(run, course_with(settings));
        const std::optional<int> rest = resting_step(run, settings);
        if (!rest || found.outcome != Outcome::converged) return std::nullopt;
        return Arrival{rate, *rest, found.basin()};
    }

    void confirm(double rate) {
        std::optional<Arrival> arrival = arrival_at(rate);
        if (!arrival || !would_lead(arrival->basin, arrival->steps)) return;
        const bool is_deeper = !arrival_ || arrival->basin.is_below(arrival_->basin);
        arrival->is_lowest =
            is_deeper ? diagnosis_at(rate).outcome == Outcome::converged : arrival_->is_lowest;
        arrival_ = arrival;
        to_beat_ = arrival->steps;
    }

    Diagnosis diagnosis_at(double rate) const {
        Setup setup = setup_;
        setup.methods = {{method_.optimizer, settings_at(rate)}};
        setup.starts = {start_};
        setup.restarts = 0;
        Session session(std::move(setup));
        session.advance();
        return diagnose(session)[0];
    }

    // Whether that run has got below the best valley that any came to rest in, on its way to a deeper one.
    bool leads_deeper(double rate) const {
        return lowest_.loss < arrival_->basin.loss - arrival_->basin.margin &&
               diagnosis_at(rate).minimum.has_value();
    }

    bool is_lucky(const Arrival& best) const {
        for (const double factor : {1 - nearby, 1 + nearby}) {
            const std::optional<Arrival> beside = arrival_at(factor * best.rate);
            if (!beside || best.basin.is_below(beside->basin)) continue;
            if (beside->steps < lucky_share * best.steps + lucky_steps) return false;
        }
        return true;
    }

    const Setup& setup_;
    Formula formula_;
    const Method& method_;
    Point start_;
    Budget budget_;
    int first_decade_ = 0;
    int last_decade_ = 0;
    std::optional<Arrival> arrival_;
    int to_beat_ = 0;  // in steps, by a run that is as deep as that one
    Lowest lowest_ = {};
};

}  // namespace

BestRate best_rate(const Setup& setup, std::size_t method) {
    validate(setup, Formula(setup.formula).variables());
    return Search(setup, setup.methods.at(method)).find();
}

}  // namespace descent::lab
