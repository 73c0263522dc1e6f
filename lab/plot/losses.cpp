#include "lab/plot/losses.h"

#include <algorithm>

#include "lab/plot/ground.h"
#include "lab/plot/typeset.h"

namespace descent::lab::plot {
namespace {

// Beside runs that stay, a runaway gets room for this many times its first height: enough to show its way.
constexpr double runaway_room = 50;

// Sixteen decades below the start, a loss is as good as zero.
constexpr double least_share = 1e-16;

// With no minimum to measure from, losses that differ by these factors get a logarithmic scale.
constexpr double wide_span = 300;
constexpr double wide_growth = 1000;

// What the heights of a chart are measured from.
struct Baseline {
    Landscape landscape;  // its weight decay is part of the loss that has the minimum
    double loss = 0;
    double margin = 0;  // heights below this are rounding
    bool is_minimum = false;

    double height(const Run& run, int step) const {
        return run.losses[step] + landscape.penalty(run.path[step]) - loss;
    }
};

double decay_at(const Race& race, const Run& run, int step) {
    return landscape_at(race.session.course_at(run, step), step).weight_decay;
}

// The lowest of the runs' minima, if it holds still and no run goes below it.
Baseline baseline_of(const Race& race) {
    const Baseline zero = {{race.session.formula()}};
    const Basin* lowest = nullptr;
    for (const Trail& trail : race.trails) {
        const std::optional<Basin>& basin = trail.diagnosis.basin;
        if (basin && (lowest == nullptr || basin->loss < lowest->loss)) lowest = &*basin;
    }
    if (lowest == nullptr || race.session.formula().moves()) return zero;
    const Landscape landscape = {race.session.formula(), 0, decay_at(race, race.trails[0].run, 0)};
    const Baseline minimum = {landscape, lowest->plain_loss(), lowest->margin, true};
    bool any_above = false;
    for (const Trail& trail : race.trails) {
        for (const int step : {0, trail.steps.back()}) {
            if (decay_at(race, trail.run, step) != landscape.weight_decay) return zero;
        }
        for (const int step : trail.steps) {
            const double height = minimum.height(trail.run, step);
            if (height < -2 * minimum.margin) return zero;
            any_above = any_above || height > minimum.margin;
        }
    }
    return any_above ? minimum : zero;
}

Axis loss_axis(const Race& race, const Baseline& baseline) {
    const bool any_stays = race.any_stays();
    double low = INFINITY;
    double high = -INFINITY;
    double first_size = 0;
    for (const Trail& trail : race.trails) {
        const double first = std::abs(baseline.height(trail.run, 0));
        if (!std::isfinite(first)) continue;
        first_size = std::max(first_size, first);
        for (const int step : trail.steps) {
            const double height = baseline.height(trail.run, step);
            const bool is_cut = any_stays && trail.runs_away() && std::abs(height) > runaway_room * first;
            low = std::min(low, is_cut ? std::copysign(runaway_room * first, height) : height);
            high = std::max(high, is_cut ? std::copysign(runaway_room * first, height) : height);
            if (is_cut) break;
        }
    }
    if (low > high) return {};
    Axis axis = padded_axis(low, high, 0.08);
    const bool spans_decades = low >= 0 && high > wide_span * low && first_size > 0;
    if ((baseline.is_minimum || spans_decades) && high > 1e-280) {
        // At least a decade, or a run that barely moves would seem to plunge.
        const double least = std::max({low, first_size * least_share, baseline.margin});
        axis = {std::clamp(std::min(least, high / 10), 1e-290, 1e280), high, Scale::logarithmic};
    } else if (std::max(-low, high) > wide_growth * std::max(first_size, 1.0)) {
        const double unit = std::pow(10, std::floor(std::log10(std::max(first_size, 1.0))));
        axis = {low, high, Scale::signed_logarithmic, unit};
    } else {
        return axis;
    }
    return {std::max(axis.value(-0.05), -1e300), std::min(axis.value(1.05), 1e300), axis.scale, axis.unit};
}

std::string name_of_axis(const Baseline& baseline, const Frame& frame, const Look& look) {
    std::string name = baseline.loss == 0 ? "loss" : "loss above minimum";
    if (frame.up.scale == Scale::linear) return name;
    return name + (text_width(name + " (log scale)", look.em) <= frame.box.width ? " (log scale)" : " (log)");
}

// Keeps the first, last, highest and lowest point of each column two pixels wide, which draws the same line.
Line by_columns(const Line& line) {
    Line kept;
    const auto higher = [](Pixel a, Pixel b) { return a.y < b.y; };
    for (auto start = line.begin(); start != line.end();) {
        const auto end = std::find_if(start, line.end(), [&](Pixel at) { return at.x >= start->x + 2; });
        const auto extremes = std::minmax_element(start, end, higher);
        std::array chosen{start, extremes.first, extremes.second, end - 1};
        std::sort(chosen.begin(), chosen.end());
        std::for_each(chosen.begin(), std::unique(chosen.begin(), chosen.end()),
                      [&](auto at) { kept.push_back(*at); });
        start = end;
    }
    return kept;
}

LossLine loss_line(const Trail& trail, const Baseline& baseline, const Frame& frame, double em) {
    const Box& box = frame.box;
    LossLine result{trail, {}, 0.04 * em, {}};
    if (!std::isfinite(trail.run.losses[0])) return result;
    std::vector<double> losses(trail.steps.size());
    for (std::size_t at = 0; at < losses.size(); ++at)
        losses[at] = baseline.height(trail.run, trail.steps[at]);
    const std::vector<double> across = frame.across.fractions({trail.steps.begin(), trail.steps.end()});
    const std::vector<double> up = frame.up.fractions(losses);
    Line whole(losses.size());
    for (std::size_t at = 0; at < whole.size(); ++at) {
        // A height of zero lies along the bottom of a logarithmic chart.
        const bool rests = frame.up.scale == Scale::logarithmic && losses[at] >= -2 * baseline.margin;
        const double floor = rests ? 0.02 : -20;
        whole[at] = {box.left + across[at] * box.width,
                     box.bottom() - std::clamp(up[at], floor, 20.0) * box.height};
    }
    result.line = simplified(by_columns(whole));
    if (trail.name.empty()) return result;
    result.width = (result.line.size() > 80 ? 0.065 : 0.13) * em;
    if (box.grown(1).contains(whole.back())) result.end = whole.back();
    return result;
}

// The changes of settings, and where each line ends.
std::string loss_marks_svg(const LossChart& chart, const Look& look) {
    const Box& box = chart.frame.box;
    PathData changes;
    for (const double x : chart.changes) changes.move({x, box.top}).line({x, box.bottom()});
    std::string svg = stroked(changes, look.theme.muted, 1, "stroke-dasharray='4 4'");
    for (const LossLine& loss : chart.lines) {
        PathData markers;
        if (loss.end) markers.marker(loss.trail.style, *loss.end, 0.3 * look.em);
        svg += outlined(markers, look.theme.run(loss.trail.style), look.theme.paper, 1);
    }
    return svg;
}

}  // namespace

Axis step_axis(int last_step) { return {0, static_cast<double>(std::max(last_step, 5))}; }

LossChart loss_chart(const Race& race, int last_step, Box space, const Look& look, const Axis& shared) {
    const Baseline baseline = baseline_of(race);
    Axis up = loss_axis(race, baseline);
    if (up.scale == Scale::logarithmic && shared.scale == Scale::logarithmic) {
        up.low = std::min(up.low, shared.low);
        up.high = std::max(up.high, shared.high);
    }
    const Frame frame{inside_axes(space, up, look), step_axis(last_step), up};
    LossChart chart{frame, name_of_axis(baseline, frame, look), {}, {}};
    for (const Trail& trail : race.trails) chart.lines.push_back(loss_line(trail, baseline, frame, look.em));
    for (const Change& change : race.session.changes()) {
        const double x = frame.box.left + frame.across.fraction(change.step) * frame.box.width;
        if (change.step > race.time) break;
        if (chart.changes.empty() || x > chart.changes.back() + look.em / 2) chart.changes.push_back(x);
    }
    return chart;
}

std::string losses_svg(const LossChart& chart, const Look& look) {
    const Box& box = chart.frame.box;
    std::string lines = grid_svg(chart.frame, look);
    for (const LossLine& loss : chart.lines) {
        lines +=
            stroked(PathData().visible_part(loss.line, box), look.theme.run(loss.trail.style), loss.width);
    }
    return clipped(box, lines) + axes_svg(chart.frame, "step", chart.name, look) +
           loss_marks_svg(chart, look);
}

}  // namespace descent::lab::plot
