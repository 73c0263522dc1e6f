// One frame of the page: the picture's layers, the loss chart and the table.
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

Json row_json(const Race& race, const plot::Track& track, const Frame& frame) {
    const int step = track.steps.back();
    Json warnings = Json::array();
    for (const Warning& warning : track.diagnosis.warnings)
        warnings.push_back({{"name", warning.name}, {"text", warning.text}});
    return {{"name", track.name},
            {"style", track.style % light_theme.runs.size()},
            {"step", step},
            {"position", point_label(track.run.path[step], race.variables(), 5)},
            {"loss", number_label(track.run.losses[step], 5)},
            {"wayOut", way_out(place_of(race, track.run, step, frame), frame.box)},
            {"reversals", track.run.reversals},
            {"warnings", warnings},
            {"ended", track.run.stop != Stop::none || race.session.finished()},
            {"outcome", name_of(track.diagnosis.outcome)},
            {"evidence", track.diagnosis.evidence},
            {"advice", track.diagnosis.advice}};
}

Json ticks_json(const std::vector<Tick>& ticks) {
    Json json = Json::array();
    for (const Tick& tick : ticks) json.push_back({{"fraction", tick.fraction}, {"label", tick.label}});
    return json;
}

// Finer than a pixel, in a third of the text.
double short_number(double share) { return std::rint(share * 1e4) / 1e4; }

Json chart_json(const LossChart& chart, const Look& look) {
    const Box& box = chart.frame.box;
    Json lines = Json::array();
    for (const LossLine& loss : chart.lines) {
        std::vector<double> across;
        std::vector<double> up;
        for (const Pixel at : loss.line) {
            across.push_back(short_number((at.x - box.left) / box.width));
            up.push_back(short_number((box.bottom() - at.y) / box.height));
        }
        lines.push_back({{"colour", css(look.theme.run(loss.track.style))},
                         {"width", loss.width},
                         {"across", across},
                         {"up", up}});
    }
    return {{"box", json_of(box)},
            {"name", chart.name},
            {"stepTicks", ticks_json(ticks_across(chart.frame, look))},
            {"lossTicks", ticks_json(ticks_up(chart.frame, look))},
            {"lines", lines},
            {"marks", loss_marks_svg(chart, look)}};
}

}  // namespace

Json frame_json(Stage& stage, const Json& request) {
    const Look look{request.at("dark") ? dark_theme : light_theme,
                    std::clamp(request.at("em").get<double>(), 8.0, 64.0)};
    const bool in_a_hurry = request.at("hurry");
    const Race race = stage.race(request.at("time"), in_a_hurry ? Pace::hurried : Pace::at_rest);
    stage.prescribe_one(race);
    const Formula& formula = race.session.formula();

    View view = view_from(request.at("view"));
    const Box box = inside_axes(space_from(request.at("picture"), look), frame_of(view, {}).up, look);
    if (race.variables() == 2) view = with_equal_scales(view, box);
    const Frame frame = frame_of(view, box);

    Json reply{{"view", view},
               {"box", json_of(box)},
               {"trails", trails_svg(race, frame, look)},
               {"chart", chart_json(loss_chart(race, race.session.clock(),
                                               space_from(request.at("chart"), look), look),
                                    look)},
               {"runs", race.session.runs().size()},
               {"unfinished", stage.owes_remedies()}};
    if (request.at("ground")) {
        const double cell_pixels =
            std::max(box.width, box.height) / (formula.moves() && in_a_hurry ? 60 : 200);
        reply["ground"] = ground_svg(formula, race.time, frame, look, cell_pixels);
    }
    for (const plot::Track& track : race.tracks) {
        if (!track.name.empty()) reply["rows"].push_back(row_json(race, track, frame));
    }
    return reply;
}

}  // namespace descent::lab::page
