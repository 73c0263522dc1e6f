#include "judge/shrink/sequence.h"

#include <algorithm>

namespace descent::judge {
namespace {

// Doubles the count until that many elements fail, then bisects.
void keep_fewest(const Shrinker& shrinker, const Sequence& sequence,
                 const std::function<bool(std::size_t count)>& keep) {
    std::size_t passing = 0;
    while (passing + 1 < sequence.size() && shrinker.in_time()) {
        const std::size_t count = std::min(2 * passing + 1, (passing + sequence.size()) / 2);
        if (!keep(count)) passing = count;
    }
}

}  // namespace

void keep_short_run(const Shrinker& shrinker, const Sequence& sequence) {
    // Most faults hit many cases, and then this finds one at the price of a single failing try.
    constexpr std::size_t single_tries = 8;
    for (std::size_t index = 0; index < std::min(single_tries, sequence.size()); ++index) {
        sequence.keep(index, 1);
    }
    keep_fewest(shrinker, sequence, [&](std::size_t count) { return sequence.keep(0, count); });
    keep_fewest(shrinker, sequence,
                [&](std::size_t count) { return sequence.keep(sequence.size() - count, count); });
    if (sequence.size() > 2) sequence.remove(1, sequence.size() - 2);
}

void remove_runs(const Shrinker& shrinker, const Sequence& sequence, std::size_t most_runs) {
    for (std::size_t width = std::max<std::size_t>(sequence.size() / 2, 1); width > 0; width /= 2) {
        if (sequence.size() / width > most_runs) return;
        for (std::size_t first = 0; first + width <= sequence.size() && shrinker.in_time();) {
            if (!sequence.remove(first, width)) first += width;
        }
    }
}

}  // namespace descent::judge
