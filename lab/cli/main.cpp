#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "lab/cli/commands.h"
#include "lab/diagnose/wording.h"
#include "lab/map/map.h"
#include "support/command_line.h"
#include "support/text.h"

namespace descent::lab {
namespace {

constexpr const char* version = "descent-lab " DESCENT_VERSION;

// CLI11 takes -x^2 for an option. We have no short options but -h, so any other word with one dash in front
// is a value. It goes through the parser behind this mark, which no formula or number holds.
constexpr char value_mark = '\x1f';

std::vector<std::string> marked_in_reverse(int count, char** arguments) {
    std::vector<std::string> words;
    for (int index = count - 1; index > 0; --index) {
        const std::string word = arguments[index];
        const bool looks_short = word.starts_with('-') && !word.starts_with("--") && word != "-h";
        words.push_back(looks_short ? value_mark + word : word);
    }
    return words;
}

std::string unmarked(std::string text) {
    std::erase(text, value_mark);
    return text;
}

// Declares the options of one subcommand. They are kept as text, and commands.h reads them.
class Declarer {
  public:
    Declarer(CLI::App& app, SetupOptions& options, Outputs& outputs)
        : app_(app), options_(options), outputs_(outputs) {}

    CLI::App& command(const char* name, const char* summary, const char* examples) {
        command_ = app_.add_subcommand(name, summary);
        command_->set_version_flag("--version", version);
        command_->footer(fmt::format("Examples:\n{}", examples));
        return *command_;
    }

    CLI::Option* text(const std::string& name, std::optional<std::string>& place, const char* kind,
                      const std::string& help) {
        const auto store = [&place](const CLI::results_t& words) {
            return (place = unmarked(words.back())).has_value();
        };
        return command_->add_option(name, store, help)->type_name(kind)->take_last();
    }

    void named(const std::string& name, const char* kind, const std::string& help) {
        text("--" + name, options_.named[name], kind, help);
    }

    void descent() {
        text("formula", options_.formula, "", "In x, or x and y, such as 'x^4 - 4x^2 + 5'");
        named("surface", "NAME", "A built-in surface instead; `descent-lab lesson` lists them");
        named("optimizer", "NAME",
              fmt::format("{} (sgd){}", fmt::join(optimizer_names(), ", "),
                          command_->get_name() == "run"
                              ? "; several with commas, or all; adam:lr=0.5 sets one apart"
                              : ""));
        named("steps", "N", fmt::format("Stop after this many ({}; at most {})", Setup{}.steps, max_steps));
        named("gradient", "KIND", "exact, or estimated by forward or central differences (exact)");
        const auto number = [&](const NumberSetting& setting, const auto& usual) {
            const std::optional<double> value = usual;
            named(std::string(setting.name), "NUMBER",
                  fmt::format("{}{}", setting.help, value ? " (" + number_text(*value) + ")" : ""));
        };
        const Settings defaults;
        for_each_number(number, defaults);
        named("seed", "N", "For the noise and the random starts (1)");
    }

    void starts() {
        const auto store = [this](const CLI::results_t& words) {
            for (const std::string& word : words) options_.starts.push_back(unmarked(word));
            return true;
        };
        command_->add_option("--start", store, "Where to start; repeat it for more runs")
            ->type_name("X[,Y]")
            ->take_all();
        named("restarts", "N",
              fmt::format("Add this many random starts and report the best (at most {})", max_starts));
    }

    void plot() {
        text("--plot", outputs_.plot, "FILE.svg", "Draw a picture for a slide")
            ->check([](const std::string& file) {
                const std::string ending = CLI::detail::to_lower(std::filesystem::path(file).extension());
                return ending.empty() || ending == ".svg"
                           ? ""
                           : "the picture is SVG, so its name should end in .svg";
            });
    }

    void reports() {
        named("view", "X0,X1[,Y0,Y1]", "The range to draw");
        plot();
        text("--csv", outputs_.csv, "FILE", "Write every step; - prints them alone");
        command_->add_flag("--json", outputs_.json, "Print the results as JSON, which `resume` reads")
            ->excludes(command_->add_flag("--trace", outputs_.trace, "List every step"));
    }

  private:
    CLI::App& app_;
    SetupOptions& options_;
    Outputs& outputs_;
    CLI::App* command_ = nullptr;
};

void declare_commands(CLI::App& app, SetupOptions& options, Outputs& outputs,
                      std::optional<std::string>& subject) {
    Declarer declare(app, options, outputs);
    declare
        .command("run", "Descend on a formula, draw it, and say how it ended",
                 "  descent-lab run 'x^4 - 4x^2 + 5' --start 2 --lr 0.2 --plot chaos.svg\n"
                 "  descent-lab run --surface ravine --optimizer sgd,momentum,adam")
        .callback([&] { run_command(options, outputs); });
    declare.starts();
    declare.descent();
    declare.reports();

    declare
        .command("lesson", "List the lessons and surfaces, or show one lesson",
                 "  descent-lab lesson\n  descent-lab lesson step-size --plot step-size.svg")
        .callback([&] { lesson_command(subject, options, outputs); });
    declare.text("name", subject, "", "The lesson");
    declare.named("scene", "N", "Only this one of its scenes");
    declare.reports();

    declare
        .command("resume", "Go on from a run's JSON, exactly as the unbroken run would",
                 "  descent-lab run 'x^2' --start 3 --steps 10 --json > run.json\n"
                 "  descent-lab resume run.json --steps 100")
        .callback([&] { resume_command(*subject, options, outputs); });
    declare.text("file", subject, "", "Written by --json or saved from the page; - is standard input")
        ->required();
    declare.named("steps", "N", "Take this many more (1000)");
    declare.reports();

    declare
        .command("map", "Run a grid of starts, and show where each ends",
                 "  descent-lab map 'x^4 - 4x^2 + 0.5x + 5' --view -3,3,0.001,0.5 --plot rates.svg\n"
                 "  descent-lab map --surface himmelblau --optimizer momentum --plot basins.svg")
        .callback([&] { map_command(options, outputs); });
    declare.named("view", "X0,X1[,Y0,Y1]", "Starts (-5,5); with one variable, Y is the rate (0.001,1)");
    declare.named("grid", "N", fmt::format("Cells a side (512; at most {})", max_grid));
    declare.named("jobs", "N", "Threads (one for each core)");
    declare.descent();
    declare.plot();
}

bool is_rejected_input(const std::exception& fault) {
    return dynamic_cast<const FormulaError*>(&fault) != nullptr ||
           dynamic_cast<const RunFileError*>(&fault) != nullptr;
}

int run(int count, char** arguments) {
    CLI::App app("Runs gradient descent on any formula, draws every step, and says why it failed.",
                 "descent-lab");
    app.set_version_flag("--version", version);
    app.require_subcommand(0, 1);
    app.footer(
        "Examples:\n  descent-lab lesson step-size\n  descent-lab run 'x^2 - y^2' --start -1.8,1.5 "
        "--optimizer sgd,adam");
    SetupOptions options;
    Outputs outputs;
    std::optional<std::string> subject;
    declare_commands(app, options, outputs, subject);
    try {
        app.parse(marked_in_reverse(count, arguments));
    } catch (const CLI::Success& request) {
        return answer_request(app, request);
    } catch (const CLI::ParseError& error) {
        const std::vector<CLI::App*> chosen = app.get_subcommands();
        const bool split = dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr && options.formula;
        throw std::invalid_argument(
            fmt::format("{}\n{}See descent-lab {}--help.", unmarked(error.what()),
                        split ? "A formula or a start with spaces in it needs quotes. " : "",
                        chosen.empty() ? "" : chosen[0]->get_name() + " "));
    }
    if (!app.get_subcommands().empty()) return 0;
    std::fputs(app.help().c_str(), stderr);
    return 2;
}

}  // namespace
}  // namespace descent::lab

int main(int count, char** arguments) {
    descent::survive_failed_writes();
    try {
        return descent::lab::run(count, arguments);
    } catch (const std::exception& fault) {
        const std::string text = descent::fault_text(fault, "use fewer --steps or runs, or a smaller --grid");
        std::fprintf(stderr, "descent-lab: %s\n", descent::printable(text).c_str());
        return descent::lab::is_rejected_input(fault) ? 1 : 2;
    }
}
