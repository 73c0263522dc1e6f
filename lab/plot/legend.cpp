#include "lab/plot/legend.h"

#include <fmt/format.h>

#include <algorithm>

#include "lab/plot/trails.h"
#include "lab/plot/typeset.h"
#include "lab/race/ranking.h"

namespace descent::lab::plot {
namespace {

// From the most to the least that is said of each run.
enum class Detail { advice, evidence, figures, none };

struct Entry {
    const Track* track;  // none for a note
    std::string result = {};
    std::vector<std::string> lines = {};
};

constexpr double indent_ems = 2.4;
constexpr double small_ems = 0.88;
constexpr double note_ems = 0.78;
constexpr double heading_ems = 1.35;
constexpr double line_ems = 1.15;

// Text shrinks to this share before a name is cut short.
constexpr double least_scale = 0.75;

// For the ten places that a legend can hold.
std::string ordinal(int place) {
    constexpr std::array endings{"st", "nd", "rd"};
    return fmt::format("{}{}", place, place <= 3 ? endings.at(place - 1) : "th");
}

bool is_contest(const Race& race) {
    const std::size_t methods = race.session.setup().methods.size();
    return methods > 1 && methods <= run_styles && methods == race.session.runs().size();
}

std::vector<Entry> headings_of(const Race& race, const std::vector<Diagnosis>& diagnoses, bool verdict) {
    std::vector<Entry> entries;
    for (const Track& track : race.tracks) {
        if (track.name.empty()) continue;
        entries.push_back({&track, std::string(verdict ? name_of(track.diagnosis.outcome) : "")});
    }
    if (!verdict || !is_contest(race)) return entries;
    const std::vector<Standing> places = standings(race.session, diagnoses);
    std::vector<Entry> in_order;
    for (const std::size_t index : finishing_order(race.session, places)) {
        Entry& entry = in_order.emplace_back(entries[index]);
        const auto& [place, arrival] = places[index];
        if (arrival) entry.result = typeset(fmt::format("{}, step {}", ordinal(place), *arrival));
    }
    return in_order;
}

std::string account_of(const Track& track, int variables, Detail detail) {
    const Diagnosis& diagnosis = track.diagnosis;
    if (detail == Detail::advice) return typeset(diagnosis.evidence + " " + diagnosis.advice);
    if (detail == Detail::evidence) return typeset(diagnosis.evidence);
    if (detail == Detail::none) return "";
    return fmt::format("{} to {}, loss {}", counted(track.run.steps(), "step"),
                       point_label(track.run.point(), variables, 4), number_label(track.run.loss()));
}

double heading_width(const Entry& entry, double em) {
    return (indent_ems + 0.5) * em + text_width(entry.track->name, em) +
           text_width(entry.result, bold_widening * em);
}

double height_of(const std::vector<Entry>& entries, double em) {
    double ems = 0;
    for (const Entry& entry : entries) ems += (entry.track ? heading_ems : 0) + line_ems * entry.lines.size();
    return ems * em;
}

std::string entries_svg(const std::vector<Entry>& entries, Box space, const Look& look) {
    const double em = look.em;
    const double gap = std::min(0.6 * em, (space.height - height_of(entries, em)) / entries.size());
    std::string svg;
    double y = space.top - 0.3 * em;
    for (const Entry& entry : entries) {
        if (entry.track) {
            y += heading_ems * em;
            const double room = text_width(entry.track->name, em) + space.width - heading_width(entry, em);
            svg += sample_svg(entry.track->style, {space.left + em, y - 0.36 * em}, look) +
                   label({space.left + indent_ems * em, y}, shortened(entry.track->name, em, room + 1),
                         {em, look.theme.ink}) +
                   label({space.right(), y}, entry.result, {em, look.theme.ink, Anchor::end, true});
        }
        if (!entry.lines.empty()) y += gap / 3;
        for (const std::string& line : entry.lines) {
            y += line_ems * em;
            svg +=
                label({space.left, y}, line, {(entry.track ? small_ems : note_ems) * em, look.theme.muted});
        }
        y += entry.lines.empty() ? gap : 2 * gap / 3;
    }
    return svg;
}

}  // namespace

std::string legend_svg(const Race& race, const std::vector<Diagnosis>& diagnoses,
                       std::vector<std::string> notes, Box space, const Look& look) {
    std::vector<Entry> entries = headings_of(race, diagnoses, look.verdict);
    double em = look.em;
    for (const Entry& entry : entries) em = std::min(em, space.width / heading_width(entry, 1));
    em = std::max(em, least_scale * look.em);
    if (entries.front().result.starts_with(ordinal(1))) notes.emplace(notes.begin(), race_caveat);
    for (const std::string& note : notes)
        entries.push_back({nullptr, "", wrapped(note, note_ems * em, space.width)});
    for (const Detail detail : {Detail::advice, Detail::evidence, Detail::figures, Detail::none}) {
        if (!look.verdict && detail < Detail::figures) continue;
        for (Entry& entry : entries) {
            if (entry.track == nullptr) continue;
            entry.lines =
                wrapped(account_of(*entry.track, race.variables(), detail), small_ems * em, space.width);
        }
        if (height_of(entries, em) <= space.height) break;
    }
    em *= std::min(1.0, space.height / height_of(entries, em));
    return entries_svg(entries, space, {look.theme, em});
}

}  // namespace descent::lab::plot
