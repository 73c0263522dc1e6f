#include "lab/cli/report.h"

#include <fmt/color.h>
#include <fmt/format.h>

#include "lab/diagnose/wording.h"
#include "lab/record/command.h"
#include "support/text.h"

namespace descent::lab {
namespace {

constexpr std::size_t line_columns = 80;

// Code points, less colour codes.
std::size_t columns_of(std::string_view text) {
    std::size_t columns = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
        if (text[place] == '\x1b') {
            place = std::min(text.find('m', place), text.size());
        } else if ((text[place] & 0xc0) != 0x80) {
            ++columns;
        }
    }
    return columns;
}

bool has_several_starts(const Session& session) {
    return session.runs().size() > session.setup().methods.size();
}

std::string label_of(const Session& session, const Run& run) {
    if (!has_several_starts(session)) return std::string(session.optimizer_of(run)->name);
    return fmt::format("{} from {}", session.optimizer_of(run)->name,
                       point_text(run.path[0], session.formula().variables()));
}

std::string runs_table(const Result& result) {
    const Session& session = result.session;
    const int variables = session.formula().variables();
    std::vector<std::vector<std::string>> rows = {
        {"run", "outcome", "steps", variables == 1 ? "x" : "(x, y)", "loss", ""}};
    for (std::size_t index = 0; index < session.runs().size(); ++index) {
        const Run& run = session.runs()[index];
        std::string warnings;
        for (const Warning& warning : result.diagnoses[index].warnings)
            warnings += (warnings.empty() ? "" : ", ") + warning.name;
        if (!warnings.empty()) rows[0].back() = "warnings";
        rows.push_back({label_of(session, run), outcome_text(result.diagnoses[index].outcome),
                        std::to_string(run.steps()), point_text(run.point(), variables),
                        number_text(run.loss()), warnings});
    }
    return table(rows);
}

std::string explanation(std::string_view label, const Diagnosis& diagnosis) {
    std::string text = "\n" + wrapped("", fmt::format("{}: {}", label, diagnosis.evidence));
    if (!diagnosis.advice.empty()) text += wrapped("  -> ", diagnosis.advice);
    // On one line, so that it can be copied.
    if (diagnosis.remedy) text += fmt::format("     {}\n", printable(command_for(diagnosis.remedy->setup)));
    for (const Warning& warning : diagnosis.warnings)
        text += wrapped("  !  ", warning.name + ": " + warning.text);
    return text;
}

}  // namespace

std::string wrapped(std::string_view lead, std::string_view text) {
    std::string lines, line(lead);
    for (bool fresh = true; !text.empty(); fresh = false) {
        const std::string_view word = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        if (!fresh && columns_of(line) + 1 + columns_of(word) > line_columns) {
            lines += line + '\n';
            line.assign(lead.size(), ' ');
        } else if (!fresh) {
            line += ' ';
        }
        line += word;
    }
    return lines + line + '\n';
}

std::string table(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths(rows.at(0).size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], columns_of(row[column]));
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            text.append(row[column]).append(widths[column] - columns_of(row[column]) + 2, ' ');
        }
        text.resize(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string outcome_text(Outcome outcome) {
    if (!use_colour()) return std::string(name_of(outcome));
    const auto colour = outcome == Outcome::converged ? fmt::terminal_color::green
                        : outcome <= Outcome::slow    ? fmt::terminal_color::yellow
                                                      : fmt::terminal_color::red;
    return fmt::format(fmt::fg(colour), "{}", name_of(outcome));
}

// Random restarts get a row each, but only the best of them a paragraph.
std::string summary_text(const Result& result) {
    const Session& session = result.session;
    const Setup& setup = session.setup();
    std::string text = runs_table(result);
    for (std::size_t index = 0; index < setup.starts.size() * setup.methods.size(); ++index) {
        text += explanation(label_of(session, session.runs()[index]), result.diagnoses[index]);
    }
    if (setup.restarts > 0) {
        const std::size_t best = session.best_run();
        text += explanation(fmt::format("Best of {} runs, {}", session.runs().size(),
                                        label_of(session, session.runs()[best])),
                            result.diagnoses[best]);
    }
    return text;
}

}  // namespace descent::lab
