// What the page shows beside the picture: the built-in lessons and surfaces, and the session's settings.
#include "lab/optimize/catalog.h"
#include "lab/page/bridge/replies.h"
#include "lab/plot/trails.h"
#include "lab/plot/typeset.h"
#include "lab/record/command.h"

namespace descent::lab::page {
namespace {

Json theme_json(const plot::Theme& theme) {
    Json samples = Json::array();
    for (std::size_t style = 0; style < theme.runs.size(); ++style) {
        samples.push_back(plot::sample_svg(style, {16, 10}, {theme, 16}));
    }
    return {{"colours",
             {{"paper", plot::css(theme.paper)},
              {"ink", plot::css(theme.ink)},
              {"muted", plot::css(theme.muted)},
              {"rule", plot::css(theme.rule)}}},
            {"samples", samples}};
}

}  // namespace

Json catalog_json() {
    Json catalog{{"version", DESCENT_VERSION},
                 {"defaults", Setup{.formula = "x^2", .starts = {{2, 0}}}},
                 {"light", theme_json(plot::light_theme)},
                 {"dark", theme_json(plot::dark_theme)}};
    for (const Lesson& lesson : lessons()) {
        Json scenes = Json::array();
        for (const Scene& scene : lesson.scenes)
            scenes.push_back({{"caption", scene.caption}, {"setup", scene.setup}});
        catalog["lessons"].push_back({{"name", lesson.name},
                                      {"title", lesson.title},
                                      {"explanation", lesson.explanation},
                                      {"scenes", scenes}});
    }
    for (const Surface& surface : surfaces()) {
        catalog["surfaces"].push_back({{"name", surface.name},
                                       {"title", surface.title},
                                       {"explanation", surface.explanation},
                                       {"setup", surface.setup}});
    }
    for (const Optimizer each : all_optimizers()) {
        catalog["optimizers"].push_back({{"name", each->name}, {"label", each->label}});
    }
    return catalog;
}

Json state_json(const Stage& stage) {
    const Session& session = stage.session();
    Json changes = Json::array();
    const auto add = [&](const Change& change) {
        changes.push_back({{"step", change.step}, {"settings", change.settings}});
    };
    std::for_each(session.changes().begin(), session.changes().end(), add);
    std::for_each(stage.planned().begin(), stage.planned().end(), add);
    const Setup afresh = session.afresh();
    return {{"setup", session.setup()},
            {"methods", afresh.methods},
            {"changes", changes},
            {"variables", session.formula().variables()},
            {"moves", session.formula().moves()},
            {"title", plot::formula_label(session.formula())},
            {"command", command_for(afresh)}};
}

}  // namespace descent::lab::page
