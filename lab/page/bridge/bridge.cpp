#include "lab/page/bridge/bridge.h"

#include <map>
#include <utility>

#include "lab/page/bridge/replies.h"
#include "lab/plot/losses.h"
#include "lab/plot/plot.h"
#include "lab/plot/view.h"
#include "lab/remedy/remedy.h"

namespace descent::lab::page {
namespace {

std::string request_text;
std::string reply_text;
std::optional<Stage> current;

Stage& stage() {
    if (!current) throw InputError("nothing has been launched");
    return *current;
}

Json launch(const Json& request) {
    std::deque<Change> planned;
    for (const Json& change : request.at("changes")) {
        const Json& step = change.at("step");
        if (!step.is_number_unsigned() || step > max_steps)
            throw InputError("a change needs a whole step number");
        planned.push_back({step, field(change, "settings", as::list_of(as::a<Settings>))});
    }
    current = Stage(Session(field(request, "setup", as::a<Setup>)), std::move(planned));
    return state_json(stage());
}

// Looks ahead on a copy, so that the view suits the runs before they have been seen.
Json look_ahead(const Json& fit_to_runs) {
    constexpr std::size_t steps_of_all_runs = 20'000;
    const Session& session = stage().session();
    const int steps = steps_of_all_runs / session.runs().size();
    std::optional<Stage> ahead;
    if (session.clock() < steps) ahead.emplace(stage()).advance(steps);
    const plot::Race race = (ahead ? *ahead : stage()).race(max_steps, Pace::at_rest);
    const View view = fit_to_runs ? plot::with_heights(plot::fitted_view(race), race) : plot::view_of(race);
    return {{"view", view}, {"steps", race.time}};
}

Json advance(const Json& steps) {
    stage().advance(steps);
    const Session& session = stage().session();
    const auto under_way = [](const Run& run) { return run.stop == Stop::none; };
    return {{"clock", session.clock()},
            {"finished", session.finished()},
            {"planned", stage().planned().size()},
            {"canGoOn", std::any_of(session.runs().begin(), session.runs().end(), under_way)}};
}

Json change(const Json& settings) {
    stage().change(as::list_of(as::a<Settings>)(settings));
    return state_json(stage());
}

Json set_optimizers(const Json& names) {
    std::vector<Optimizer> optimizers;
    for (const Json& name : names) optimizers.push_back(optimizer_named(name.get<std::string>()));
    stage().set_optimizers(optimizers);
    return state_json(stage());
}

Json set_step_limit(const Json& steps) {
    stage().set_step_limit(field(Json{{"steps", steps}}, "steps", as::Whole{max_steps}));
    return state_json(stage());
}

Json picture(const Json& request) {
    const Session& session = stage().session();
    const std::vector<Diagnosis> diagnoses = assess(session);
    std::optional<Map> map;
    if (request.contains("overlay"))
        map = overlay_map(request["overlay"].at("request"), request["overlay"].at("cells"));
    return plot::runs_svg({{session, diagnoses, "", view_from(request.at("view")), map ? &*map : nullptr}},
                          request.at("title").get<std::string>());
}

Json step_at(const Json& fraction) {
    return std::lround(plot::step_axis(stage().session().clock()).value(std::clamp<double>(fraction, 0, 1)));
}

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

// A run file can be huge, so it travels as it is, and not inside other JSON.
std::string answer(std::string_view name, std::string_view argument) {
    if (name == "save") return write_checkpoint(stage().session(), assess(stage().session()));
    if (name == "open") {
        current = Stage(read_checkpoint(argument));
        return text_of(state_json(stage()));
    }
    static const std::map<std::string_view, Json (*)(const Json&)> handlers{
        {"catalog", [](const Json&) { return catalog_json(); }},
        {"variables", [](const Json& text) { return Json(Formula(text.get<std::string>()).variables()); }},
        {"launch", launch},
        {"state", [](const Json&) { return state_json(stage()); }},
        {"lookAhead", look_ahead},
        {"advance", advance},
        {"change", change},
        {"setOptimizers", set_optimizers},
        {"setStepLimit", set_step_limit},
        {"frame", [](const Json& request) { return frame_json(stage(), request); }},
        {"stepAt", step_at},
        {"overlay", overlay_json},
        {"picture", picture},
    };
    return text_of(handlers.at(name)(Json::parse(argument)));
}

bool call() {
    const std::string request = std::exchange(request_text, {});
    const std::string_view name = std::string_view(request).substr(0, request.find('\n'));
    try {
        reply_text = answer(name, std::string_view(request).substr(name.size() + 1));
        return true;
    } catch (const FormulaError& error) {
        reply_text = text_of({{"message", error.problem}, {"column", error.column}});
    } catch (const std::bad_alloc&) {
        reply_text =
            R"({"message": "the page has run out of memory; the descent-lab command can take longer runs"})";
    } catch (const std::exception& error) {
        reply_text = text_of({{"message", error.what()}});
    }
    return false;
}

}  // namespace
}  // namespace descent::lab::page

char* descent_request(std::size_t bytes) {
    std::string& text = descent::lab::page::request_text;
    try {
        text.assign(bytes, '\0');
        return text.data();
    } catch (const std::exception&) {
        return nullptr;
    }
}

bool descent_call() { return descent::lab::page::call(); }
const char* descent_reply() { return descent::lab::page::reply_text.data(); }
std::size_t descent_reply_bytes() { return descent::lab::page::reply_text.size(); }
