// The layout of a slide of runs.
#include <fmt/format.h>

#include "lab/plot/ground.h"
#include "lab/plot/legend.h"
#include "lab/plot/losses.h"
#include "lab/plot/map_picture.h"
#include "lab/plot/plot.h"
#include "lab/plot/trails.h"
#include "lab/plot/typeset.h"
#include "lab/plot/view.h"

namespace descent::lab::plot {
namespace {

struct Layout {
    Box ground;
    Box losses;
    Box legend;
};

std::string crowd_note(const std::vector<Diagnosis>& diagnoses) {
    std::map<Outcome, int> counts;
    for (const Diagnosis& diagnosis : diagnoses) ++counts[diagnosis.outcome];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [outcome, count] : counts)
        parts.push_back(fmt::format("{} {}", count, name_of(outcome)));
    return fmt::format("Of {}: {}.", counted(diagnoses.size(), "run"), fmt::join(parts, ", "));
}

std::string map_note(const Map& map) {
    const std::vector<double> shares = map.shares();
    std::vector<std::string> parts;
    for (std::size_t ending = 0; ending < shares.size(); ++ending) {
        if (shares[ending] == 0) continue;
        parts.push_back(fmt::format("{} {}", ending_letter(map.endings, ending), map.endings[ending].label));
    }
    return fmt::format("Where {} ends: {}.", map.setup.methods.at(0).optimizer->label,
                       fmt::join(parts, "; "));
}

std::vector<std::string> notes_of(const Panel& panel, const Race& race) {
    std::vector<std::string> notes;
    if (race.tracks.front().name.empty()) notes.push_back(crowd_note(panel.diagnoses));
    if (!panel.session.changes().empty())
        notes.emplace_back("◇ and dashed lines mark where the settings changed.");
    if (panel.map) notes.push_back(map_note(*panel.map));
    return notes;
}

std::string panel_svg(const Panel& panel, const Layout& layout, const Look& look) {
    const Race race = whole_race(panel.session, panel.diagnoses);
    View view = panel.view ? *panel.view : view_of(race);
    const Box box = inside_axes(layout.ground, frame_of(view, {}).up, look);
    if (race.variables() == 2 && !panel.view && !panel.session.setup().view)
        view = with_equal_scales(view, box);
    const Frame frame = frame_of(view, box);
    return ground_svg(panel.session.formula(), race.time, frame, look) +
           (panel.map ? overlay_svg(*panel.map, box, look.em) : "") + trails_svg(race, frame, look) +
           losses_svg(loss_chart(race, race.time, layout.losses, look), look) +
           legend_svg(race, notes_of(panel, race), layout.legend, look);
}

std::string single_svg(const Panel& panel) {
    const Box& body = slide_body;
    constexpr double side_width = 420;
    const double chart_height = panel.diagnoses.size() == 1 ? 340 : 250;
    const double side = body.right() - side_width;
    const Layout layout{{body.left, body.top, body.width - side_width - 36, body.height},
                        {side, body.top, side_width, chart_height},
                        {side, body.top + chart_height + 20, side_width, body.height - chart_height - 20}};
    return panel_svg(panel, layout, {light_theme, 17});
}

std::string columns_svg(const std::vector<Panel>& panels) {
    constexpr double gutter = 36;
    const Box& body = slide_body;
    const Look look{light_theme, 15};
    const double width = (body.width + gutter) / panels.size() - gutter;
    std::string svg;
    double left = body.left;
    for (const Panel& panel : panels) {
        svg += label({left, body.top + 16}, shortened(panel.caption, 20, width),
                     {19, look.theme.ink, Anchor::start, true});
        const Layout layout{{left, body.top + 24, width, 325},
                            {left, body.top + 349, width, 135},
                            {left, body.top + 492, width, body.height - 486}};
        svg += panel_svg(panel, layout, look);
        left += width + gutter;
    }
    return svg;
}

}  // namespace

std::string runs_svg(const std::vector<Panel>& panels, std::string_view title) {
    const Session& session = panels.at(0).session;
    const std::string formula = formula_label(session.formula());
    std::vector<std::string> facts;
    if (!title.empty()) facts.push_back(shortened(formula, 19, 0.6 * slide_body.width));
    if (panels.size() == 1) {
        facts.push_back(settings_label(session.setup().methods) +
                        (session.changes().empty() ? "" : " at first"));
        facts.push_back(counted(session.clock(), "step"));
    }
    return slide(title.empty() ? formula : title, fmt::format("{}", fmt::join(facts, " · ")),
                 panels.size() == 1 ? single_svg(panels[0]) : columns_svg(panels));
}

}  // namespace descent::lab::plot
