#include "lab/plot/losses.h"

#include <algorithm>

#include "lab/plot/ground.h"

namespace descent::lab::plot {
namespace {

Axis loss_axis(const Race& race) {
    const auto stays = [](const Track& track) { return !track.runs_away(); };
    const bool any_stays = std::any_of(race.tracks.begin(), race.tracks.end(), stays);
    double low = INFINITY;
    double high = -INFINITY;
    double first_size = 0;
    for (const Track& track : race.tracks) {
        if (!std::isfinite(track.run.losses[0])) continue;
        first_size = std::max(first_size, std::abs(track.run.losses[0]));
        for (const int step : track.steps) {
            // A runaway gets just enough room to show which way it goes.
            const double loss = track.run.losses[step];
            if (any_stays && track.runs_away() && std::abs(loss) > 20 * std::abs(track.run.losses[0]) + 1)
                break;
            low = std::min(low, loss);
            high = std::max(high, loss);
        }
    }
    if (low > high) return {};
    Axis axis = padded_axis(low, high, 0.08);
    if (low >= 0 && high > 300 * low && high > 1e-280 && first_size > 0) {
        // Sixteen decades below the start, a loss is as good as zero.
        axis = {std::clamp(std::max(low, first_size * 1e-16), 1e-290, 1e280), high, Scale::logarithmic};
    } else if (std::max(-low, high) > 1000 * std::max(first_size, 1.0)) {
        const double unit = std::pow(10, std::floor(std::log10(std::max(first_size, 1.0))));
        axis = {low, high, Scale::signed_logarithmic, unit};
    } else {
        return axis;
    }
    return {std::max(axis.value(-0.05), -1e300), std::min(axis.value(1.05), 1e300), axis.scale, axis.unit};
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

LossLine loss_line(const Track& track, const Frame& frame, double em) {
    const Box& box = frame.box;
    LossLine result{track, {}, 0.04 * em, {}};
    if (!std::isfinite(track.run.losses[0])) return result;
    std::vector<double> losses(track.steps.size());
    for (std::size_t at = 0; at < losses.size(); ++at) losses[at] = track.run.losses[track.steps[at]];
    const std::vector<double> across = frame.across.fractions({track.steps.begin(), track.steps.end()});
    const std::vector<double> up = frame.up.fractions(losses);
    Line whole(losses.size());
    for (std::size_t at = 0; at < whole.size(); ++at) {
        // A loss of zero lies on the floor of a logarithmic chart.
        const double floor = frame.up.scale == Scale::logarithmic && losses[at] >= 0 ? 0.01 : -20;
        whole[at] = {box.left + across[at] * box.width,
                     box.bottom() - std::clamp(up[at], floor, 20.0) * box.height};
    }
    result.line = simplified(by_columns(whole));
    if (track.name.empty()) return result;
    result.width = (result.line.size() > 80 ? 0.065 : 0.13) * em;

    // Lines often end together, so each has a second marker at a place of its own.
    const double own_step = frame.across.value(0.12 + 0.09 * (track.style % 8));
    const auto own = std::lower_bound(track.steps.begin(), track.steps.end() - 1, own_step);
    for (const Pixel mark : {whole[own - track.steps.begin()], whole.back()}) {
        if (box.grown(1).contains(mark)) result.marks.push_back(mark);
    }
    return result;
}

}  // namespace

Axis step_axis(int last_step) {
    const Scale scale = last_step > 2 * Outline::whole_head ? Scale::signed_logarithmic : Scale::linear;
    return {0, static_cast<double>(std::max(last_step, 5)), scale};
}

LossChart loss_chart(const Race& race, int last_step, Box space, const Look& look) {
    const Axis up = loss_axis(race);
    const Frame frame{inside_axes(space, up, look), step_axis(last_step), up};
    LossChart chart{frame, up.scale == Scale::linear ? "loss" : "loss (log scale)", {}, {}};
    for (const Track& track : race.tracks) chart.lines.push_back(loss_line(track, frame, look.em));
    for (const Change& change : race.session.changes()) {
        const double x = frame.box.left + frame.across.fraction(change.step) * frame.box.width;
        if (change.step > race.time) break;
        if (chart.changes.empty() || x > chart.changes.back() + look.em / 2) chart.changes.push_back(x);
    }
    return chart;
}

std::string loss_marks_svg(const LossChart& chart, const Look& look) {
    const Box& box = chart.frame.box;
    PathData changes;
    for (const double x : chart.changes) changes.move({x, box.top}).line({x, box.bottom()});
    std::string svg = stroked(changes, look.theme.muted, 1, "stroke-dasharray='4 4'");
    for (const LossLine& loss : chart.lines) {
        PathData markers;
        for (const Pixel mark : loss.marks) markers.marker(loss.track.style, mark, 0.3 * look.em);
        svg += outlined(markers, look.theme.run(loss.track.style), look.theme.paper, 1);
    }
    return svg;
}

std::string losses_svg(const LossChart& chart, const Look& look) {
    const Box& box = chart.frame.box;
    std::string lines = grid_svg(chart.frame, look);
    for (const LossLine& loss : chart.lines) {
        lines +=
            stroked(PathData().visible_part(loss.line, box), look.theme.run(loss.track.style), loss.width);
    }
    return clipped(box, lines) + axes_svg(chart.frame, "step", chart.name, look) +
           loss_marks_svg(chart, look);
}

}  // namespace descent::lab::plot
