// The layout of a slide of a map.
#include <fmt/format.h>

#include <algorithm>

#include "lab/plot/ground.h"
#include "lab/plot/map_picture.h"
#include "lab/plot/plot.h"
#include "lab/plot/typeset.h"

namespace descent::lab::plot {
namespace {

std::string key_svg(const Map& map, Box space, const Look& look) {
    const std::vector<double> shares = map.shares();
    const auto shown = std::count_if(shares.begin(), shares.end(), [](double share) { return share > 0; });
    const double pitch = std::min(2.1 * look.em, (space.height - 4 * look.em) / shown);
    const Theme& theme = look.theme;
    double y = space.top + look.em;
    std::string svg =
        label({space.left, y}, "Where the runs end", {1.1 * look.em, theme.ink, Anchor::start, true});
    bool any_valley = false;
    for (std::size_t ending = 0; ending < shares.size(); ++ending) {
        if (shares[ending] == 0) continue;
        any_valley |= is_minimum(map.endings[ending].outcome);
        y += pitch;
        const std::string name = shortened(map.endings[ending].label, look.em, space.width - 5.4 * look.em);
        svg += badge_svg(map.endings, ending, {space.left + 0.7 * look.em, y - 0.35 * look.em}, look.em) +
               label({space.left + 2 * look.em, y}, name, {look.em, theme.ink}) +
               label({space.right(), y}, share_label(shares[ending]), {look.em, theme.muted, Anchor::end});
    }
    if (!any_valley) return svg;
    return svg + label({space.left, y + 2.1 * look.em},
                       "○ is a valley's bottom. Paler cells took more steps.", {0.9 * look.em, theme.muted});
}

// A ring on each valley that some run reached; with one variable, on the bottom edge.
std::string valleys_svg(const Map& map, const Frame& frame, const Look& look) {
    const std::vector<double> shares = map.shares();
    PathData rings;
    for (std::size_t ending = 0; ending < shares.size(); ++ending) {
        const std::optional<Point>& minimum = map.endings[ending].minimum;
        if (!minimum || shares[ending] == 0) continue;
        const Pixel place = frame.project((*minimum)[0], map.variables == 1 ? frame.up.low : (*minimum)[1]);
        if (frame.box.grown(1).contains(place)) rings.marker(circle_style, place, 0.25 * look.em);
    }
    return outlined(rings, look.theme.paper, look.theme.ink, 1.5);
}

}  // namespace

std::string map_svg(const Map& map, std::string_view title) {
    constexpr double key_width = 450;
    const Look look{light_theme, 17};
    const Box& body = slide_body;
    const Box space{body.left, body.top, body.width - key_width - 36, body.height};
    const Frame frame = map_frame(map, inside_axes(space, map_frame(map, {}).up, look));
    const bool flat = map.variables == 2;

    const std::string formula = formula_label(Formula(map.setup.formula));
    std::vector<std::string> facts;
    if (!title.empty()) facts.push_back(shortened(formula, 19, body.width / 2));
    facts.emplace_back(map.setup.methods.at(0).optimizer->label);
    const std::string settings = settings_label(map.setup.methods.at(0).settings, flat);
    if (!settings.empty()) facts.push_back(settings);
    facts.push_back(
        fmt::format("{} × {} runs of up to {}", map.columns, map.rows, counted(map.setup.steps, "step")));

    return slide(
        title.empty() ? formula : title, fmt::format("{}", fmt::join(facts, " · ")),
        cells_svg(map, frame.box, 1) + badges_svg(map, frame.box, look.em) +
            axes_svg(frame, "start x", flat ? "start y" : "rate", look) + valleys_svg(map, frame, look) +
            key_svg(map, {body.right() - key_width, frame.box.top, key_width, frame.box.height}, look));
}

}  // namespace descent::lab::plot
