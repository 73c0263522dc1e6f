#include "judge/format/learn/learn.h"

#include <algorithm>

#include "judge/format/learn/habits.h"
#include "judge/format/learn/refine.h"
#include "judge/format/learn/sketch.h"
#include "judge/format/text.h"

namespace descent::judge::format {
namespace {

constexpr std::size_t most_guesses = 3;
constexpr double tie_cost = 0.5;  // less than one item more

std::vector<Sketch> find_sketches(const std::vector<std::string>& texts, bool keeps_blank_lines) {
    constexpr std::size_t most_words = 20'000'000;  // sketched in all, which takes about a second
    std::vector<Sample> samples;
    std::size_t words_each = 0;
    for (const std::string& text : texts) {
        samples.emplace_back(text, keeps_blank_lines);
        words_each += samples.back().word_count();
    }
    std::vector<Sketch> sketches;
    std::size_t words = 0;
    find_outlines(samples, [&](const Outline& outline, const std::vector<Instance>& instances) {
        for (const bool reuses_counts : {false, true}) {
            std::optional<Sketch> found = sketch(outline, instances, reuses_counts);
            if (!found) break;
            sketches.push_back(std::move(*found));
        }
        constexpr std::size_t words_to_start = 5000;  // what a sketch costs before it reads any
        words += 2 * (words_each + words_to_start);
        return words < most_words;
    });
    std::ranges::stable_sort(sketches, {}, &Sketch::cost);
    return sketches;
}

std::optional<std::vector<Columns>> read_all(const Format& format, const std::vector<std::string>& texts) {
    std::vector<Columns> samples;
    for (const std::string& text : texts) {
        std::variant<Columns, Flaw> result = read(format, text);
        if (std::holds_alternative<Flaw>(result)) return std::nullopt;
        samples.push_back(std::get<Columns>(std::move(result)));
    }
    return samples;
}

// Through its text, so that what the user sees is what we use.
Format finished(Format format) {
    set_names(format);
    return parse(print(format));
}

std::optional<Guess> refine(Format format, const std::vector<std::string>& texts, bool bold) {
    const std::optional<std::vector<Columns>> samples = read_all(format, texts);
    if (!samples) return std::nullopt;
    std::vector<Evidence> evidence = gather(format, *samples);
    Format loose = format;
    set_ranges(loose, evidence, bold);
    find_graphs(format, evidence);
    set_ranges(format, evidence, bold);
    set_relations(format, std::move(evidence), bold);
    format = finished(format);
    const std::optional<std::vector<Columns>> checked = read_all(format, texts);
    if (!checked) return std::nullopt;
    Admits habits = learn_habits(format, *checked);
    return Guess{std::move(format), finished(std::move(loose)), std::move(habits)};
}

}  // namespace

std::vector<Guess> learn(const std::vector<std::string>& samples, bool bold) {
    if (std::ranges::all_of(samples, [](const std::string& text) { return count_words(text) == 0; }))
        return {};
    // A blank line may be an empty array, or stand between tests, or mean nothing.
    std::vector<Sketch> sketches = find_sketches(samples, true);
    const auto has_blank_line = [](const std::string& text) {
        return Sample(text, true).line_count() > Sample(text, false).line_count();
    };
    if (std::ranges::any_of(samples, has_blank_line)) {
        std::vector<Sketch> without = find_sketches(samples, false);
        constexpr double most_blank_cost = 2;  // two blank lines in each test
        const bool is_better =
            !without.empty() && (sketches.empty() || without[0].cost + most_blank_cost < sketches[0].cost);
        if (is_better) sketches = std::move(without);
    }
    std::vector<Guess> guesses;
    std::vector<std::string> tried;
    for (Sketch& one : sketches) {
        if (guesses.size() == most_guesses || one.cost > sketches[0].cost + tie_cost) break;
        set_names(one.format);
        const std::string outline = print(one.format);
        if (std::ranges::count(tried, outline) > 0) continue;
        tried.push_back(outline);
        if (std::optional<Guess> guess = refine(one.format, samples, bold))
            guesses.push_back(std::move(*guess));
    }
    return guesses;
}

}  // namespace descent::judge::format
