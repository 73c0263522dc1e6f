#include "lab/plot/view.h"

#include <algorithm>

namespace descent::lab::plot {
namespace {

// The steps that set the view. A runaway gives its first three places, unless they fly far, and then those
// that stay near.
std::vector<Point> places_of(const Track& track) {
    const Point start = track.run.path[0];
    const double size = std::max(magnitude(start), 1.0);
    std::vector<Point> places;
    for (const int step : track.steps) {
        const double reach = size * (step <= 2 ? 12 : 3);
        if (track.runs_away() && distance(start, track.run.path[step]) > reach) break;
        places.push_back(track.run.path[step]);
    }
    const Point last = places.back();
    if (track.diagnosis.outcome == Outcome::undefined) {
        // The domain's edge, and some ground on both sides of it.
        const double reach = track.run.steps() == 0 ? 2 * size : distance(start, last) / 2;
        for (const double sign : {-1, 1}) places.push_back(moved(last, {reach, reach}, sign));
    }
    // The far side of a valley shows that it is one.
    const Point rest = track.diagnosis.minimum.value_or(last);
    if (!track.runs_away() && distance(start, rest) <= 20 * std::max(size, distance(start, last))) {
        places.push_back(between(start, rest, 1.25));
    }
    if (const std::optional<Point> lower = track.diagnosis.lower_point()) {
        if (distance(rest, *lower) <= 8 * std::max(size, magnitude(rest))) places.push_back(*lower);
    }
    return places;
}

std::vector<double> sorted_heights(const Race& race, View view) {
    constexpr int samples = 400;
    std::vector<double> heights;
    for (int sample = 0; sample <= samples; ++sample) {
        const double x = view.x0 + (view.x1 - view.x0) / samples * sample;
        const double height = race.session.formula().loss({x, 0}, race.time);
        if (std::isfinite(height)) heights.push_back(height);
    }
    std::sort(heights.begin(), heights.end());
    return heights;
}

}  // namespace

View view_of(const Race& race) {
    const std::optional<View>& given = race.session.setup().view;
    return with_heights(given ? *given : fitted_view(race), race);
}

View fitted_view(const Race& race) {
    Point low = race.tracks.front().run.path[0];
    Point high = low;
    for (const Track& track : race.tracks) {
        for (const Point& place : places_of(track)) {
            low = {std::min(low[0], place[0]), std::min(low[1], place[1])};
            high = {std::max(high[0], place[0]), std::max(high[1], place[1])};
        }
    }
    // A run that barely moved still shows its surroundings, and a straight one the ground to its sides.
    const double length = distance(low, high);
    const double size = magnitude(high);
    const double least = length < 0.02 * size && length < 0.1 ? std::min(size, 2.0) : length / 2;
    const auto axis = [&](int coordinate) {
        const double lacking = std::max(0.0, least - (high[coordinate] - low[coordinate])) / 2;
        return padded_axis(low[coordinate] - lacking, high[coordinate] + lacking, 0.14);
    };
    if (race.variables() == 1) return {axis(0).low, axis(0).high};
    return {axis(0).low, axis(0).high, axis(1).low, axis(1).high};
}

View with_heights(View view, const Race& race) {
    if (view.y0 != view.y1) return view;
    const std::vector<double> heights = sorted_heights(race, view);
    if (heights.empty()) return {view.x0, view.x1, -1, 1};
    const auto quantile = [&](double share) { return heights[std::lround(share * (heights.size() - 1))]; };

    // The bulk of the curve sets the scale; its steep ends and its poles may leave the picture.
    const double bulk = quantile(0.8) - quantile(0.15);
    double low = std::max(heights.front(), quantile(0.15) - 1.5 * bulk);
    double highest_step = -INFINITY;
    for (const Track& track : race.tracks) {
        for (const int step : track.steps) {
            const double x = track.run.path[step][0];
            const double loss = track.run.losses[step];
            if (x < view.x0 || x > view.x1 || !std::isfinite(loss)) continue;
            const bool wild = loss < quantile(0.02) - 4 * bulk || loss > quantile(0.98) + 4 * bulk;
            if (wild && step > 0 && track.diagnosis.outcome != Outcome::converged) continue;
            low = std::min(low, loss);
            highest_step = std::max(highest_step, loss);
        }
    }
    const double above_steps = std::max(quantile(0.65), highest_step + 0.6 * (highest_step - low));
    const double high =
        std::max(highest_step, std::min({heights.back(), quantile(0.8) + 0.5 * bulk, above_steps}));
    const Axis axis = padded_axis(low, high, 0.13);
    return {view.x0, view.x1, axis.low, axis.high};
}

View with_equal_scales(View view, Box box) {
    const double stretch = ((view.y1 - view.y0) / box.height) / ((view.x1 - view.x0) / box.width);
    if (stretch > 4 || stretch < 0.25 || std::isnan(stretch)) return view;
    const Axis across = padded_axis(view.x0, view.x1, std::max(stretch - 1, 0.0) / 2);
    const Axis up = padded_axis(view.y0, view.y1, std::max(1 / stretch - 1, 0.0) / 2);
    return {across.low, across.high, up.low, up.high};
}

Frame frame_of(View view, Box box) {
    return {box, padded_axis(view.x0, view.x1, 0), padded_axis(view.y0, view.y1, 0)};
}

}  // namespace descent::lab::plot
