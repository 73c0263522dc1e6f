#include "judge/cli/failure_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/cli/wording.h"
#include "support/text.h"

namespace descent::judge {
namespace {

constexpr std::size_t max_lines = 10;
constexpr std::size_t max_line_bytes = 600;

// The first lines of `text` beside a label.
std::string block(std::string_view label, std::string_view text) {
    std::string result;
    Reader reader(text);
    const auto add = [&](std::string_view line) {
        result += fmt::format("  {:<10}{}\n", result.empty() ? label : "", line);
    };
    for (std::size_t count = 0; count < max_lines; ++count) {
        std::string_view line = reader.line();
        if (line.empty()) return result.empty() ? block(label, "(nothing)") : result;
        line = line.substr(0, line.find_first_of("\r\n"));
        add(printable(line.substr(0, max_line_bytes)) + (line.size() > max_line_bytes ? "..." : ""));
    }
    if (!reader.line().empty()) add("...");
    return result;
}

std::string_view last_lines(std::string_view text) {
    while (count_lines(text) > max_lines) text.remove_prefix(text.find('\n') + 1);
    return text;
}

std::string the_case(const Failure& failure) {
    const TestData& test = failure.test;
    const std::optional<Mismatch>& mismatch = failure.outcome.mismatch;
    const std::size_t lines = count_lines(test.input);
    if (mismatch && lines > max_lines && lines == count_lines(test.answer) && mismatch->case_index < lines) {
        Reader input(test.input);
        return block(fmt::format("case {}", mismatch->case_index + 1),
                     case_line(input, mismatch->case_index)) +
               block("expected", mismatch->expected) + block("got", mismatch->got);
    }
    if (!mismatch && lines > max_lines) return block("input", test.input);
    const std::string& output = failure.outcome.run.output;
    return block("input", test.input) + block("expected", test.answer) +
           (mismatch || !output.empty() ? block("got", output) : "");
}

std::string heading(const Failure& failure) {
    const std::size_t lines = count_lines(failure.test.input);
    const std::string name = printable(failure.test.name);
    if (failure.shrunk_from_lines == 0) return fmt::format("Fails on {}:\n", name);
    return fmt::format("Fails on {}, shrunk from {} lines of {}:\n",
                       lines == 1 ? "this case" : fmt::format("these {} cases together", lines),
                       failure.shrunk_from_lines, name);
}

std::string confinement_hint(const Setup& setup, std::string_view message) {
    const auto mentioned = [&](const char* sign) { return message.find(sign) != std::string_view::npos; };
    const bool refused =
        std::ranges::any_of(std::array{"Permission denied", "not permitted", "shared libraries"}, mentioned);
    if (!refused || setup.guards.landlock_version == 0) return "";
    return "Submissions are confined. To let this one read a file or a folder, add --allow-read PATH.\n";
}

}  // namespace

std::string failure_report(const Setup& setup, const std::optional<Failure>& failure) {
    if (const auto& message = setup.compile_error) {
        return "\n" + printable(*message) + (message->ends_with('\n') ? "" : "\n") +
               confinement_hint(setup, *message);
    }
    if (!failure) return "";
    const std::string& errors = failure->outcome.run.error_tail;
    std::string report = "\n" + heading(*failure) + the_case(*failure);
    report += block(short_name(failure->outcome.verdict), reason(failure->outcome, setup.limits));
    if (!errors.empty()) report += block("stderr", last_lines(errors)) + confinement_hint(setup, errors);
    if (failure->outcome.verdict == Verdict::time_limit && failure->shrunk_from_lines > 0 &&
        count_lines(failure->test.input) > max_lines) {
        report += "\nNo short input was found that times out, so it may be slow rather than stuck.\n";
    }
    if (const auto& literal = failure->literal) {
        report += fmt::format("\n{}\nTo see it:\n  {}\n", literal->fact, literal->lab_command);
    }
    return report;
}

}  // namespace descent::judge
