#include <fmt/format.h>

#include <climits>

#include "lab/optimize/catalog.h"
#include "lab/optimize/names.h"
#include "lab/record/checkpoint.h"
#include "lab/record/document.h"
#include "lab/record/format.h"

namespace descent::lab {
namespace {

// A setup on its own may leave out what has a default. A checkpoint that lacks something is damaged.
enum class Defaults { allowed, refused };

bool given(const Field& object, std::string_view key, Defaults defaults) {
    return defaults == Defaults::refused || object.has(key);
}

Settings settings_of(const Field& object, Defaults defaults) {
    Settings settings;
    const auto read = [&](const NumberSetting& setting, auto& member) {
        const bool optional = !std::is_same_v<decltype(member), double&>;
        if (given(object, setting.name, optional ? Defaults::allowed : defaults))
            member = object[setting.name].number();
    };
    for_each_number(read, settings);
    if (given(object, "gradient", defaults)) settings.gradient = gradient_named(object["gradient"].text());
    validate(settings);
    return settings;
}

View view_of(const Field& list) {
    const std::vector<Field> bounds = list.items();
    list.require(bounds.size() == 4, "four numbers");
    return {bounds[0].number(), bounds[1].number(), bounds[2].number(), bounds[3].number()};
}

Setup setup_of(const Field& object, Defaults defaults) {
    Setup setup = {object["formula"].text()};
    const int variables = Formula(setup.formula).variables();
    for (const Field& start : object["starts"].items()) setup.starts.push_back(start.point(variables));
    if (given(object, "optimizers", defaults)) {
        setup.optimizers.clear();
        for (const Field& name : object["optimizers"].items())
            setup.optimizers.push_back(optimizer_named(name.text()));
    }
    if (given(object, "settings", defaults)) setup.settings = settings_of(object["settings"], defaults);
    if (given(object, "steps", defaults)) setup.steps = object["steps"].whole(max_steps);
    if (given(object, "restarts", defaults)) setup.restarts = object["restarts"].whole(max_starts);
    if (given(object, "seed", defaults)) setup.seed = object["seed"].whole(max_seed);
    if (object.has("view")) setup.view = view_of(object["view"]);
    // Only a label, and one that a later release may not know.
    for (const Surface& surface : surfaces()) {
        if (object.has("surface") && object["surface"].text() == surface.name) setup.surface = surface.name;
    }
    validate(setup, variables);
    return setup;
}

std::vector<Point> path_of(const Field& run, Document& document, int variables) {
    const Field field = run["path"];
    const double index = field.number();
    field.require(index >= 0 && index < static_cast<double>(document.paths.size()), "a list of points");
    std::vector<Point> path = std::move(document.paths[static_cast<std::size_t>(index)]);
    for (Point& point : path) {
        field.require(std::isnan(point[1]) == (variables == 1), "points with a number for each variable");
        if (variables == 1) point[1] = 0;
    }
    field.require(static_cast<std::int64_t>(path.size()) == run["steps"].whole(max_steps) + 1,
                  "one point longer than the run's steps");
    field.require(path.back() == run["point"].point(variables), "a path that ends at the run's point");
    return path;
}

Run run_of(const Field& object, Document& document, int variables) {
    const Field state = object["state"];
    Run run = {optimizer_named(object["optimizer"].text()), path_of(object, document, variables), {}};
    run.stop = static_cast<Stop>(index_of_name("stop", state["stop"].text(), stop_names));
    const Point first = state["first_moment"].point(variables),
                second = state["second_moment"].point(variables);
    const Point peak = state["peak_second_moment"].point(variables), powers = state["beta_powers"].point(2);
    run.moments = {{{first[0], second[0], peak[0]}, {first[1], second[1], peak[1]}}};
    run.powers = {powers[0], powers[1]};
    run.last_gradient = state["last_gradient"].point(variables);
    run.reversals = object["reversals"].whole(max_steps);
    run.early_reversals = state["early_reversals"].whole(max_steps);
    run.left_view = state["left_view"].flag();
    return run;
}

Session session_of(Document& document) {
    const Field root(document.root, "");
    Setup setup = setup_of(root["setup"], Defaults::refused);
    const int variables = Formula(setup.formula).variables();
    std::vector<Change> changes;
    for (const Field& change : root["changes"].items()) {
        changes.push_back({static_cast<int>(change["step"].whole(max_steps)),
                           settings_of(change["settings"], Defaults::refused)});
    }
    const std::vector<Field> saved = root["runs"].items();
    std::vector<Run> runs;
    runs.reserve(saved.size());
    for (const Field& run : saved) runs.push_back(run_of(run, document, variables));
    Session session(std::move(setup), std::move(changes), root["clock"].whole(max_steps), std::move(runs));
    // Catches an edited formula. C libraries differ in the last digits of sin and exp, so not to the bit.
    for (std::size_t index = 0; index < saved.size(); ++index) {
        const Run& run = session.runs()[index];
        if (!std::isfinite(run.loss())) continue;
        const double slack = 1e-9 * std::abs(run.loss()) +
                             1e3 * session.formula().loss_tape().rounding(run.point(), run.steps());
        const Field loss = saved[index]["loss"];
        loss.require(!(std::abs(loss.number() - run.loss()) > slack),
                     "the formula's value at the run's point");
    }
    return session;
}

}  // namespace

Session read_checkpoint(std::string_view json, const OnProgress& on_progress) {
    std::int64_t format = 0;
    try {
        if (json.size() > max_checkpoint_bytes)
            throw InputError(fmt::format("it is over {} bytes", max_checkpoint_bytes));
        Document document(json, on_progress);
        const Field version = Field(document.root, "")["format"];
        format = version.whole(INT_MAX);
        version.require(format > 0, "at least 1");
        if (format == checkpoint_format) return session_of(document);
    } catch (const InputError& error) {
        throw InputError(fmt::format("not a run file, or a damaged one: {}", error.what()));
    }
    throw InputError(
        fmt::format("this run file has format {}, from a newer release; this one reads format {}", format,
                    checkpoint_format));
}

Setup read_setup(std::string_view json) {
    return setup_of({Document(json).root, "setup"}, Defaults::allowed);
}

Settings read_settings(std::string_view json) {
    return settings_of({Document(json).root, "settings"}, Defaults::allowed);
}

}  // namespace descent::lab
