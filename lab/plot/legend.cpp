#include "lab/plot/legend.h"

#include <fmt/format.h>

#include <algorithm>

#include "lab/plot/trails.h"
#include "lab/plot/typeset.h"

namespace descent::lab::plot {
namespace {

enum class Detail { advice, evidence, figures, none };

struct Entry {
    const Track* track;  // none for a note
    std::vector<std::string> lines;
};

constexpr double indent_ems = 2.6;
constexpr double small_ems = 0.94;
constexpr double heading_ems = 1.5;
constexpr double line_ems = 1.25;

std::vector<Entry> entries_of(const Race& race, const std::vector<std::string>& notes, Detail detail,
                              double width, double em) {
    std::vector<Entry> entries;
    const auto add = [&](std::string_view text) {
        const double indent = entries.back().track ? indent_ems * em : 0;
        for (const std::string& line : wrapped(text, small_ems * em, width - indent)) {
            entries.back().lines.push_back(line);
        }
    };
    for (const Track& track : race.tracks) {
        if (track.name.empty()) continue;
        entries.push_back({&track, {}});
        if (detail <= Detail::evidence) add(track.diagnosis.evidence);
        if (detail == Detail::advice) add(track.diagnosis.advice);
        if (detail != Detail::figures) continue;
        add(fmt::format("{} to {}, loss {}", counted(track.run.steps(), "step"),
                        point_label(track.run.point(), race.variables(), 4), number_label(track.run.loss())));
    }
    for (const std::string& note : notes) {
        entries.push_back({nullptr, {}});
        add(note);
    }
    return entries;
}

double height_of(const std::vector<Entry>& entries, double em) {
    double ems = 0;
    for (const Entry& entry : entries) ems += (entry.track ? heading_ems : 0) + line_ems * entry.lines.size();
    return ems * em;
}

}  // namespace

std::string legend_svg(const Race& race, const std::vector<std::string>& notes, Box space, const Look& look) {
    std::vector<Entry> entries;
    for (const Detail detail : {Detail::advice, Detail::evidence, Detail::figures, Detail::none}) {
        entries = entries_of(race, notes, detail, space.width, look.em);
        if (height_of(entries, look.em) <= space.height) break;
    }
    const double em = look.em * std::min(1.0, space.height / height_of(entries, look.em));
    const double gap = std::min(0.7 * em, (space.height - height_of(entries, em)) / entries.size());
    std::string svg;
    double y = space.top - 0.4 * em;
    for (const Entry& entry : entries) {
        const double left = space.left + (entry.track ? indent_ems * em : 0);
        if (entry.track) {
            y += heading_ems * em;
            const std::string_view outcome = name_of(entry.track->diagnosis.outcome);
            const double room = space.right() - left - text_width(outcome, 1.2 * em);
            svg +=
                sample_svg(entry.track->style, {space.left + em, y - 0.36 * em}, {look.theme, em}) +
                label({left, y}, shortened(entry.track->name, 1.05 * em, room), {1.05 * em, look.theme.ink}) +
                label({space.right(), y}, outcome, {1.05 * em, look.theme.ink, Anchor::end, true});
        }
        for (const std::string& line : entry.lines) {
            svg += label({left, y += line_ems * em}, line, {small_ems * em, look.theme.muted});
        }
        y += gap;
    }
    return svg;
}

}  // namespace descent::lab::plot
