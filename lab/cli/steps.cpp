// Every step of every run, for people and for spreadsheets.
#include <fmt/compile.h>
#include <fmt/format.h>

#include "lab/cli/report.h"
#include "lab/diagnose/wording.h"
#include "support/files.h"

namespace descent::lab {
namespace {

constexpr int steps_per_block = 1 << 14;

// The gradient is the one that the optimizer is given, before noise.
std::vector<std::string_view> column_names(int variables) {
    if (variables == 1) return {"x", "loss", "gradient"};
    return {"x", "y", "loss", "gradient_x", "gradient_y"};
}

// Calls use(step, its numbers) for each step of the run.
template <class Use>
void for_each_step(const Session& session, const Run& run, Use use) {
    const int variables = session.formula().variables();
    std::vector<double> numbers(1 + 2 * variables);
    for (int first = 0; first <= run.steps();) {
        const int last = std::min({first + steps_per_block, session.next_change(first), run.steps() + 1});
        const std::vector<Point> gradients = gradients_along(run, session.course_at(run, first), first, last);
        for (int step = first; step < last; ++step) {
            std::copy_n(run.path[step].begin(), variables, numbers.begin());
            numbers[variables] = run.losses[step];
            std::copy_n(gradients[step - first].begin(), variables, numbers.begin() + variables + 1);
            use(step, numbers);
        }
        first = last;
    }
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
        const std::string_view name = session.optimizer_of(run)->name;
        for_each_step(session, run, [&](int step, const std::vector<double>& numbers) {
            char line[200];  // five numbers of up to 24 characters, and their labels
            char* end = fmt::format_to(line, FMT_COMPILE("{},{},{}"), index + 1, name, step);
            for (const double value : numbers) {
                *end++ = ',';
                if (std::isfinite(value)) end = fmt::format_to(end, FMT_COMPILE("{}"), value);
            }
            text.append(line, end) += '\n';
            ++written;
            if (written % steps_per_block == 0) progress.update(1.0 * written / lines, "CSV");
        });
    }
    return text;
}

void print_trace(const Session& session) {
    const int variables = session.formula().variables();
    for (const Run& run : session.runs()) {
        std::string text =
            fmt::format("{} from {}\n{:>8} {:>13}\n", session.optimizer_of(run)->name,
                        point_text(run.path[0], variables), "step", fmt::join(column_names(variables), " "));
        for_each_step(session, run, [&](int step, const std::vector<double>& numbers) {
            char line[100];
            char* end = fmt::format_to(line, FMT_COMPILE("{:8}"), step);
            for (const double value : numbers) end = fmt::format_to(end, FMT_COMPILE(" {:13.7g}"), value);
            text.append(line, end) += '\n';
            if ((step + 1) % steps_per_block != 0) return;
            write_stdout(text);
            text.clear();
        });
        write_stdout(text + '\n');
    }
}

}  // namespace descent::lab
