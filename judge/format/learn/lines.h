// All the lines that one part of an outline stands for, and what can be seen in them.
#pragma once

#include <functional>
#include <map>

#include "judge/format/learn/outline.h"

namespace descent::judge::format {

struct Line {
    Row row;
    const Instance* instance;
};
using Lines = std::vector<Line>;

// A part before the tests is shared by all the instances of a sample, and counts once. Of more than
// `most` lines, about that many are taken, evenly spaced.
Lines lines_of(std::size_t part, const std::vector<Instance>& instances, bool is_before_tests,
               std::size_t most);

using Measure = std::function<std::size_t(Row)>;
bool varies(const Lines& lines, const Measure& measure);
std::size_t width_of(Row row);

// Among the words from `first` on in each line, at most `count`. Nothing if one is not a number.
std::optional<int> most_places(const Lines& lines, std::size_t first, std::size_t count);

// The lines by their first word. Empty if they are not of a few kinds.
std::map<std::string_view, Lines> kinds_of(const Lines& lines);

// In lines of one width, whether the first word is a kind of query rather than a vertex or a small value.
bool starts_with_kind(const Lines& lines, std::size_t kinds);

}  // namespace descent::judge::format
