// The first step of learning: which numbers count lines.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/format/learn/sample.h"

namespace descent::judge::format {

struct Part {
    enum class Kind {
        line,
        rows,   // as many lines as its count says
        tests,  // all the later parts, as many times as its count says
    };

    Kind kind = Kind::line;
    // The count is a word of an earlier line, plus the addend.
    std::size_t source = 0;
    std::size_t word = 0;
    Number addend = 0;
};

using Outline = std::vector<Part>;

// One sample, or one test of it.
struct Instance {
    const Sample* sample;
    std::vector<std::size_t> starts;  // the first line of each part, and the line after the last

    Row first_row(std::size_t part) const { return sample->row(starts[part]); }
};

// Calls `found` with the outlines that account for every line of every sample, the shortest first, until it
// returns false or the search has been long enough.
void find_outlines(const std::vector<Sample>& samples,
                   const std::function<bool(const Outline&, const std::vector<Instance>&)>& found);

}  // namespace descent::judge::format
