// One frame of the page: the picture's layers, the loss chart and the table.
#include <fmt/format.h>

#include <numbers>

#include "lab/page/bridge/replies.h"
#include "lab/plot/ground.h"
#include "lab/plot/losses.h"
#include "lab/plot/trails.h"
#include "lab/plot/typeset.h"
#include "lab/plot/view.h"

namespace descent::lab::page {
namespace {

using namespace plot;

// No smaller than its axes need.
Box space_from(const Json& size, const Look& look) {
    const auto side = [&](int index) {
        return std::clamp(size.at(index).get<double>(), 14 * look.em - 8 * look.em * index, 8000.0);
    };
    return {0, 0, side(0), side(1)};
}

std::string way_out(Pixel head, Box box) {
    constexpr std::array ways{"← left",  "↖ up and left",    "↑ up",   "↗ up and right",
                              "→ right", "↘ down and right", "↓ down", "↙ down and left"};
    if (box.grown(0.5).contains(head)) return "";
    const Pixel offset = head - box.centre();
    return ways.at(std::lround(4 + 4 * std::atan2(offset.y, offset.x) / std::numbers::pi) % ways.size());
}

Json row_json(const Stage& stage, const Race& race, const plot::Trail& trail, const Frame& frame) {
    const Run& run = trail.run;
    const bool ended = stage.has_ended(run);
    const Point point = run.point();
    Json warnings = Json::array();
    for (const Warning& warning : trail.diagnosis.warnings)
        warnings.push_back({{"name", warning.name}, {"text", warning.text}});
    // Two coordinates must fit in one column.
    const int digits = race.variables() == 1 ? 5 : 4;
    return {{"run", trail.index},
            {"fingerprint", fmt::format("{} {} {} {} {} {}", stage.launch(), trail.index, run.steps(), ended,
                                        point[0], point[1])},
            {"name", trail.name},
            {"style", trail.style % run_styles},
            {"best", trail.best && race.session.setup().restarts > 0},
            {"step", run.steps()},
            {"position", point_label(point, race.variables(), digits)},
            {"loss", number_label(run.loss(), 5)},
            {"wayOut", way_out(place_of(race, run, run.steps(), frame), frame.box)},
            {"reversals", run.reversals},
            {"warnings", warnings},
            {"ended", ended}};
}

}  // namespace

Json frame_json(Stage& stage, const Json& request) {
    const Look look{request.at("dark") ? dark_theme : light_theme,
                    std::clamp(request.at("em").get<double>(), 8.0, 64.0)};
    const bool in_a_hurry = request.at("hurry");
    const Race race = stage.race(in_a_hurry ? Pace::hurried : Pace::at_rest);
    const Formula& formula = race.session.formula();

    View view = view_from(request.at("view"));
    const Box box = inside_axes(space_from(request.at("picture"), look), frame_of(view, {}).up, look);
    if (race.variables() == 2) view = with_equal_scales(view, box);
    const Frame frame = frame_of(view, box);
    const LossChart chart =
        loss_chart(race, stage.latest().clock(), space_from(request.at("chart"), look), look);

    Json reply{{"view", view},
               {"box", json_of(box)},
               {"trails", trails_svg(race, frame, look)},
               {"chart", losses_svg(chart, look)},
               {"chartBox", json_of(chart.frame.box)},
               {"runs", race.session.runs().size()}};
    if (request.at("ground")) {
        const double cell_pixels =
            std::max(box.width, box.height) / (formula.moves() && in_a_hurry ? 60 : 200);
        reply["ground"] = ground_svg(formula, race.time, frame, look, cell_pixels);
    }
    for (const plot::Trail& trail : race.trails) {
        if (!trail.name.empty()) reply["rows"].push_back(row_json(stage, race, trail, frame));
    }
    return reply;
}

}  // namespace descent::lab::page
