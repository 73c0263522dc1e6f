// Every step of every run, for people and for spreadsheets.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <utility>

#include "lab/cli/report.h"
#include "lab/diagnose/wording.h"
#include "lab/optimize/step.h"
#include "support/files.h"

namespace descent::lab {
namespace {

constexpr int steps_per_block = 1 << 14;

// The gradient is the one that the optimizer is given, before noise.
std::vector<std::string_view> column_names(int variables) {
    if (variables == 1) return {"x", "loss", "gradient"};
    return {"x", "y", "loss", "gradient_x", "gradient_y"};
}

template <class Use>
void for_each_column(const Session& session, const Run& run, int step, Use use) {
    const int variables = session.formula().variables();
    const Point point = run.path[step];
    const Slope slope =
        slope_at({session.formula(), session.settings_at(step), session.setup().seed}, point, step);
    for (int axis = 0; axis < variables; ++axis) use(point[axis]);
    use(run.losses[step]);
    for (int axis = 0; axis < variables; ++axis) use(slope.gradient[axis]);
}

}  // namespace

std::string steps_csv(const Session& session, Progress& progress) {
    const std::vector<std::string_view> names = column_names(session.formula().variables());
    std::string text = fmt::format("run,optimizer,step,{}\n", fmt::join(names, ","));
    std::size_t lines = 0, written = 0;
    for (const Run& run : session.runs()) lines += run.path.size();
    text.reserve(lines * (25 + 25 * names.size()));  // only the pages that get used take memory
    for (std::size_t index = 0; index < session.runs().size(); ++index) {
        const Run& run = session.runs()[index];
        for (int step = 0; step <= run.steps(); ++step) {
            char line[200];  // five numbers of up to 24 characters, and their labels
            char* end =
                fmt::format_to(line, FMT_COMPILE("{},{},{}"), index + 1, name_of(run.optimizer), step);
            for_each_column(session, run, step, [&](double value) {
                *end++ = ',';
                if (std::isfinite(value)) end = fmt::format_to(end, FMT_COMPILE("{}"), value);
            });
            text.append(line, end) += '\n';
            if (++written % steps_per_block == 0)
                progress.update(static_cast<double>(written) / lines, "CSV");
        }
    }
    return text;
}

void print_trace(const Session& session) {
    const int variables = session.formula().variables();
    for (const Run& run : session.runs()) {
        std::string text =
            fmt::format("{} from {}\n{:>8} {:>13}\n", name_of(run.optimizer),
                        point_text(run.path[0], variables), "step", fmt::join(column_names(variables), " "));
        for (int step = 0; step <= run.steps(); ++step) {
            char line[100];
            char* end = fmt::format_to(line, FMT_COMPILE("{:8}"), step);
            for_each_column(session, run, step, [&](double value) {
                end = fmt::format_to(end, FMT_COMPILE(" {:13.7g}"), value);
            });
            text.append(line, end) += '\n';
            if ((step + 1) % steps_per_block == 0) write_stdout(std::exchange(text, {}));
        }
        write_stdout(text + '\n');
    }
}

}  // namespace descent::lab
