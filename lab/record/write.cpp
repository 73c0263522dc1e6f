// Written as text, not through a document: a path of a million points would cost a million allocations.
#include <fmt/compile.h>
#include <fmt/format.h>

#include "lab/record/checkpoint.h"
#include "lab/record/format.h"

namespace descent::lab {
namespace {

// The shortest text that reads back as the same bits. JSON readers take "-0" for the integer 0.
void append_number(std::string& text, double value) {
    if (!std::isfinite(value) || (value == 0 && std::signbit(value))) {
        text += value == 0 ? "-0.0" : "null";
        return;
    }
    char digits[32];
    text.append(digits, fmt::format_to(digits, FMT_COMPILE("{}"), value));
}

void append_point(std::string& text, Point point, int variables) {
    text += '[';
    append_number(text, point[0]);
    if (variables == 2) append_number(text += ',', point[1]);
    text += ']';
}

std::string number(std::optional<double> value) {
    std::string text;
    append_number(text, value.value_or(NAN));
    return text;
}

std::string point(std::optional<Point> value, int variables) {
    std::string text = value ? "" : "null";
    if (value) append_point(text, *value, variables);
    return text;
}

// For valid UTF-8, which a formula that parsed is.
std::string quoted(std::string_view value) {
    std::string text = "\"";
    for (const char byte : value) {
        const bool plain = static_cast<unsigned char>(byte) >= ' ' && byte != '"' && byte != '\\';
        text += plain ? std::string(1, byte) : fmt::format("\\u{:04x}", static_cast<int>(byte));
    }
    return text + '"';
}

template <class Items, class Write>
std::string list(const Items& items, Write write) {
    std::string text;
    for (const auto& item : items) text.append(text.empty() ? "" : ", ").append(write(item));
    return "[" + text + "]";
}

std::string settings_object(const Settings& settings) {
    std::string text = "{";
    const auto member = [&](const NumberSetting& setting, std::optional<double> value) {
        text += fmt::format(R"("{}": {}, )", setting.name, number(value));
    };
    for_each_number(member, settings);
    return text + fmt::format(R"("gradient": "{}"}})", name_of(settings.gradient));
}

std::string setup_object(const Setup& setup, int variables) {
    const View view = setup.view.value_or(View{});
    return fmt::format(
        R"({{"formula": {}, "surface": {}, "starts": {}, "optimizers": {}, "steps": {}, "restarts": {}, "seed": {},
    "view": {}, "settings": {}}})",
        quoted(setup.formula), quoted(setup.surface),
        list(setup.starts, [&](Point start) { return point(start, variables); }),
        list(setup.optimizers, [](Optimizer kind) { return quoted(name_of(kind)); }), setup.steps,
        setup.restarts, setup.seed,
        setup.view ? list(std::array{view.x0, view.x1, view.y0, view.y1}, number) : "null",
        settings_object(setup.settings));
}

std::string state_object(const Run& run, int variables) {
    const auto moment = [&](double Moments::*member) {
        return point(Point{run.moments[0].*member, run.moments[1].*member}, variables);
    };
    return fmt::format(R"({{"stop": "{}", "first_moment": {}, "second_moment": {}, "peak_second_moment": {},
        "beta_powers": {}, "last_gradient": {}, "early_reversals": {}, "left_view": {}}})",
                       stop_names[static_cast<int>(run.stop)], moment(&Moments::first),
                       moment(&Moments::second), moment(&Moments::peak),
                       point(Point{run.powers.beta1, run.powers.beta2}, 2),
                       point(run.last_gradient, variables), run.early_reversals, run.left_view);
}

// A run's members up to the first point of its path.
std::string run_opening(const Run& run, const Diagnosis& diagnosis, int variables) {
    return fmt::format(
        R"(
    {{
      "optimizer": "{}", "outcome": "{}", "warnings": {},
      "steps": {}, "point": {}, "loss": {}, "reversals": {},
      "evidence": {},
      "advice": {},
      "minimum": {}, "lower_ground": {}, "period": {}, "stable_rate": {},
      "state": {},
      "path": [)",
        name_of(run.optimizer), name_of(diagnosis.outcome),
        list(diagnosis.warnings, [](const Warning& warning) { return quoted(warning.name); }), run.steps(),
        point(run.point(), variables), number(run.loss()), run.reversals, quoted(diagnosis.evidence),
        quoted(diagnosis.advice), point(diagnosis.minimum, variables),
        point(diagnosis.lower_ground, variables), number(diagnosis.period), number(diagnosis.stable_rate),
        state_object(run, variables));
}

}  // namespace

std::string write_setup(const Setup& setup) {
    return setup_object(setup, Formula(setup.formula).variables());
}

std::string write_checkpoint(const Session& session, const std::vector<Diagnosis>& diagnoses,
                             const OnProgress& on_progress) {
    const int variables = session.formula().variables();
    const auto change_object = [](const Change& change) {
        return fmt::format(R"({{"step": {}, "settings": {}}})", change.step,
                           settings_object(change.settings));
    };
    std::string text = fmt::format(
        "{{\n  \"format\": {},\n  \"setup\": {},\n  \"changes\": {},\n  \"clock\": {},\n  \"best\": {},\n  "
        "\"runs\": [",
        checkpoint_format, setup_object(session.setup(), variables), list(session.changes(), change_object),
        session.clock(), session.best_run());
    std::size_t points = 0, written = 0;
    for (const Run& run : session.runs()) points += run.path.size();
    text.reserve(text.size() + 2000 * session.runs().size() + points * (2 + 25 * variables));
    for (std::size_t index = 0; index < session.runs().size(); ++index) {
        const Run& run = session.runs()[index];
        text += run_opening(run, diagnoses.at(index), variables);
        for (const Point& step : run.path) {
            append_point(text, step, variables);
            text += ',';
            if (++written % points_per_report == 0 && on_progress)
                on_progress(static_cast<double>(written) / points);
        }
        text.back() = ']';
        text += index + 1 < session.runs().size() ? "\n    }," : "\n    }";
    }
    text += "\n  ]\n}\n";
    return text;
}

}  // namespace descent::lab
