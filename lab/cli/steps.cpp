#include "lab/cli/steps.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "lab/cli/report.h"
#include "support/files.h"
#include "support/output_file.h"

namespace descent::lab {
namespace {

constexpr int steps_per_block = 1 << 12;  // about half a megabyte of text

bool has_one_rate(const Session& session) {
    const Rate& rate = session.setup().methods[0].settings.rate;
    const auto all_have_it = [&](const std::vector<Settings>& settings) {
        return std::all_of(settings.begin(), settings.end(),
                           [&](const Settings& each) { return each.rate == rate; });
    };
    const auto keeps_it = [&](const Change& change) { return all_have_it(change.settings); };
    return !rate.is_schedule() && all_have_it(settings_of(session.setup().methods)) &&
           std::all_of(session.changes().begin(), session.changes().end(), keeps_it);
}

// The point, the loss, the gradient before noise and, where it varies, the rate of the step from there.
class Columns {
  public:
    explicit Columns(const Session& session) : session_(session), with_rate_(!has_one_rate(session)) {}

    std::vector<std::string> names() const {
        const std::vector<std::string>& variables = session_.formula().names();
        std::vector<std::string> names;
        for (const std::string& name : variables) {
            constexpr std::array taken = {"run", "optimizer", "step", "loss", "gradient", "lr"};
            names.push_back(std::count(taken.begin(), taken.end(), name) > 0 ? name + "_" : name);
        }
        names.emplace_back("loss");
        for (const std::string& name : variables)
            names.push_back(variables.size() == 1 ? "gradient" : "gradient_" + name);
        if (with_rate_) names.emplace_back("lr");
        return names;
    }

    // Calls use(step, its numbers) for each step of the run.
    template <class Use>
    void for_each_step(const Run& run, Use use) const {
        const int variables = session_.formula().variables();
        std::vector<double> numbers(1 + 2 * variables + (with_rate_ ? 1 : 0));
        for (int first = 0; first <= run.steps();) {
            const int last =
                std::min({first + steps_per_block, session_.next_change(first), run.steps() + 1});
            const Course course = session_.course_at(run, first);
            const std::vector<Point> gradients = gradients_along(run, course, first, last);
            for (int step = first; step < last; ++step) {
                std::copy_n(run.path[step].begin(), variables, numbers.begin());
                numbers[variables] = run.losses[step];
                std::copy_n(gradients[step - first].begin(), variables, numbers.begin() + variables + 1);
                if (with_rate_) numbers.back() = course.settings.rate.at(step);
                use(step, numbers);
            }
            first = last;
        }
    }

  private:
    const Session& session_;
    bool with_rate_;
};

}  // namespace

void write_csv(const Session& session, const std::string& path) {
    Progress progress("Writing");
    OutputFile file(path);
    const Columns columns(session);
    std::string text = fmt::format("run,optimizer,step,{}\n", fmt::join(columns.names(), ","));
    std::size_t lines = 0;
    for (const Run& run : session.runs()) lines += run.path.size();
    std::size_t written = 0;
    for (std::size_t index = 0; index < session.runs().size(); ++index) {
        const Run& run = session.runs()[index];
        const std::string_view name = session.optimizer_of(run)->name;
        columns.for_each_step(run, [&](int step, const std::vector<double>& numbers) {
            char line[200];  // six numbers of up to 24 characters, and their labels
            char* end = fmt::format_to(line, FMT_COMPILE("{},{},{}"), index + 1, name, step);
            for (const double value : numbers) {
                *end++ = ',';
                if (std::isfinite(value)) end = fmt::format_to(end, FMT_COMPILE("{}"), value);
            }
            text.append(line, end) += '\n';
            ++written;
            if (written % steps_per_block != 0) return;
            file.write(text);
            text.clear();
            progress.update(1.0 * written / lines, "CSV");
        });
    }
    file.write(text);
    file.finish();
}

void print_trace(const Session& session) {
    const Columns columns(session);
    const std::vector<std::string> labels = run_labels(session);
    for (std::size_t index = 0; index < labels.size(); ++index) {
        std::string text =
            fmt::format("{}\n{:>8} {:>13}\n", labels[index], "step", fmt::join(columns.names(), " "));
        columns.for_each_step(session.runs()[index], [&](int step, const std::vector<double>& numbers) {
            char line[100];  // six numbers of up to 15 characters, and the step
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
