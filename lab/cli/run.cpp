// run, resume and lesson: three ways to a session, and one way to report it.
#include <fmt/format.h>

#include "lab/cli/commands.h"
#include "lab/cli/report.h"
#include "lab/optimize/catalog.h"
#include "lab/plot/plot.h"
#include "lab/record/checkpoint.h"
#include "lab/record/command.h"
#include "lab/remedy/remedy.h"
#include "support/files.h"

namespace descent::lab {
namespace {

Result finish(Session session) {
    Progress progress("Running");
    const int steps_per_update = std::max<int>(1, 20'000 / session.runs().size());
    while (!session.finished()) {
        session.advance(steps_per_update);
        progress.update(static_cast<double>(session.clock()) / session.setup().steps);
    }
    std::vector<Diagnosis> diagnoses =
        assess(session, [&](double done) { progress.update(done, "judging"); });
    return {std::move(session), std::move(diagnoses)};
}

// The files come first: a closed pipe must not cost them.
void write_files(const std::vector<Result>& results, const Outputs& outputs, std::string_view title,
                 std::optional<View> view) {
    Progress progress("Writing");
    if (outputs.plot) {
        progress.update("the picture");
        std::vector<plot::Panel> panels;
        panels.reserve(results.size());
        for (const Result& result : results)
            panels.push_back({result.session, result.diagnoses, result.caption, view});
        write_file(*outputs.plot, plot::runs_svg(panels, title));
    }
    if (outputs.csv && outputs.csv != "-") write_file(*outputs.csv, steps_csv(results[0].session, progress));
}

void print_data(const Result& result, const Outputs& outputs) {
    if (outputs.json && outputs.csv == "-") throw InputError("--json and --csv - cannot both be printed");
    std::string text;
    {
        Progress progress("Writing");
        const auto report = [&](double done) { progress.update(done, "JSON"); };
        text = outputs.json ? write_checkpoint(result.session, result.diagnoses, report)
                            : steps_csv(result.session, progress);
    }
    write_stdout(text);
}

void print_text(const Result& result, const Outputs& outputs, std::optional<View> view) {
    if (outputs.trace) print_trace(result.session);
    write_stdout(plot::runs_text({result.session, result.diagnoses, "", view}, use_colour()) + '\n' +
                 summary_text(result));
}

std::optional<View> view_option(const SetupOptions& options, const Session& session) {
    const std::optional<std::string> text = options["view"];
    if (!text) return std::nullopt;
    const View view = view_from(*text);
    validate(view, session.formula().variables());
    return view;
}

void finish_and_report(Session session, const SetupOptions& options, const Outputs& outputs) {
    const std::optional<View> view = view_option(options, session);
    std::vector<Result> results;
    results.push_back(finish(std::move(session)));
    write_files(results, outputs, "", view);
    if (outputs.json || outputs.csv == "-") return print_data(results[0], outputs);
    print_text(results[0], outputs, view);
}

Session open_session(const std::string& file) {
    Progress progress("Reading");
    const std::string json = read_file(file == "-" ? "/dev/stdin" : file, max_checkpoint_bytes + 1);
    try {
        return read_checkpoint(json, [&](double done) { progress.update(done); });
    } catch (const InputError& error) {
        throw RunFileError(fmt::format("{}: {}", file, error.what()));
    }
}

std::string catalog_text() {
    std::vector<std::vector<std::string>> rows;
    for (const Lesson& lesson : lessons())
        rows.push_back({"  " + lesson.name, lesson.scenes[0].setup.formula});
    std::string text = "Lessons, for descent-lab lesson NAME:\n" + table(rows);
    rows.clear();
    for (const Surface& surface : surfaces()) rows.push_back({"  " + surface.name, surface.setup.formula});
    return text + "\nSurfaces, for descent-lab run --surface NAME:\n" + table(rows);
}

}  // namespace

void run_command(const SetupOptions& options, const Outputs& outputs) {
    Setup setup = setup_from(options);
    if (setup.starts.empty()) {
        throw InputError(fmt::format("say where to start, as in --start {}",
                                     Formula(setup.formula).variables() == 1 ? "3" : "3,-1"));
    }
    finish_and_report(Session(std::move(setup)), options, outputs);
}

void resume_command(const std::string& file, const SetupOptions& options, const Outputs& outputs) {
    const int more = whole_from("steps", options["steps"].value_or("1000"), 0, max_steps);
    Session session = open_session(file);
    session.set_step_limit(session.clock() + more);
    if (more > 0 && session.finished())
        std::fputs("Every run in the file has already stopped, so none takes a step.\n", stderr);
    finish_and_report(std::move(session), options, outputs);
}

void lesson_command(const std::optional<std::string>& name, const SetupOptions& options,
                    const Outputs& outputs) {
    if (!name && (outputs.json || outputs.trace || outputs.csv || outputs.plot))
        throw InputError("name a lesson");
    if (!name) return write_stdout(catalog_text());
    const Lesson& lesson = lesson_named(*name);
    std::vector<Scene> scenes = lesson.scenes;
    if (const auto text = options["scene"])
        scenes = {lesson.scenes[whole_from("scene", *text, 1, scenes.size()) - 1]};
    if (scenes.size() > 1 && (outputs.json || outputs.csv)) {
        throw InputError(fmt::format(
            "a JSON or CSV file holds one scene: add --scene with a number from 1 to {}", scenes.size()));
    }
    std::vector<Result> results;
    for (const Scene& scene : scenes) {
        results.push_back(finish(Session(scene.setup)));
        results.back().caption = scene.caption;
    }
    const std::optional<View> view = view_option(options, results[0].session);
    write_files(results, outputs, lesson.title, view);
    if (outputs.json || outputs.csv == "-") return print_data(results[0], outputs);
    write_stdout(lesson.title + "\n\n" + wrapped("", lesson.explanation));
    for (const Result& result : results) {
        write_stdout(fmt::format("\n{}:\n$ {}\n\n", result.caption, command_for(result.session.setup())));
        print_text(result, outputs, view);
    }
}

}  // namespace descent::lab
