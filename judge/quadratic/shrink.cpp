#include "judge/quadratic/shrink.h"

#include <algorithm>
#include <set>
#include <vector>

#include "judge/quadratic/simpler.h"
#include "judge/quadratic/validate.h"

namespace descent::judge {
namespace {

using Clock = std::chrono::steady_clock;
using Lines = std::vector<std::string>;

class Shrinker {
  public:
    Shrinker(std::string_view input, const StillFails& still_fails, std::chrono::milliseconds budget)
        : still_fails_(still_fails), deadline_(Clock::now() + budget) {
        Reader reader(input);
        for (std::string_view line; !(line = reader.line()).empty();) lines_.emplace_back(line);
    }

    std::string input() const { return join(lines_); }

    // A wrong answer comes from its own case, from state left by the one before, or from an earlier one.
    void cut_to_suspect(std::size_t index) {
        if (index >= lines_.size() || keep(index, 1) || (index > 0 && keep(index - 1, 2))) return;
        keep(0, index + 1);
    }

    void remove_lines() {
        // Most faults hit many cases, and then this finds one at the price of a single failing try.
        constexpr std::size_t single_tries = 8;
        for (std::size_t index = 0; index < std::min(single_tries, lines_.size()); ++index) keep(index, 1);
        keep_fewest([&](std::size_t count) { return keep(0, count); });
        keep_fewest([&](std::size_t count) { return keep(lines_.size() - count, count); });
        if (lines_.size() > 2) attempt({lines_.front(), lines_.back()});
        for (std::size_t width = lines_.size() / 2; width > 0; width /= 2) remove_runs(width);
    }

    // Returns whether any line became simpler.
    bool simplify_lines() {
        bool changed = false;
        for (std::size_t index = 0; index < lines_.size() && in_time(); ++index) {
            while (simplify_line(index)) changed = true;
        }
        return changed;
    }

  private:
    static std::string join(const Lines& lines) {
        std::string text;
        for (const std::string& line : lines) text += line;
        return text;
    }

    bool in_time() const { return Clock::now() < deadline_; }

    bool attempt(Lines candidate) {
        if (candidate.empty() || candidate == lines_ || !in_time()) return false;
        const std::string text = join(candidate);
        if (!tried_.insert(std::hash<std::string>()(text)).second || !still_fails_(text)) return false;
        lines_ = std::move(candidate);
        return true;
    }

    bool keep(std::size_t first, std::size_t count) {
        return attempt({lines_.begin() + first, lines_.begin() + first + count});
    }

    // Doubles the count until that many lines fail, then bisects.
    void keep_fewest(const std::function<bool(std::size_t count)>& keep_count) {
        std::size_t passing = 0;
        while (passing + 1 < lines_.size() && in_time()) {
            const std::size_t count = std::min(2 * passing + 1, (passing + lines_.size()) / 2);
            if (!keep_count(count)) passing = count;
        }
    }

    void remove_runs(std::size_t width) {
        for (std::size_t first = 0; first + width <= lines_.size() && in_time();) {
            Lines candidate = lines_;
            candidate.erase(candidate.begin() + first, candidate.begin() + first + width);
            if (!attempt(std::move(candidate))) first += width;
        }
    }

    bool simplify_line(std::size_t index) {
        for (std::string& line : simpler_lines(read_valid_case(lines_[index]))) {
            if (!in_time()) break;
            Lines candidate = lines_;
            candidate[index] = std::move(line);
            if (attempt(std::move(candidate))) return true;
        }
        return false;
    }

    const StillFails& still_fails_;
    Clock::time_point deadline_;
    Lines lines_;
    std::set<std::size_t> tried_;
};

}  // namespace

std::string shrink(std::string_view input, const StillFails& still_fails, std::chrono::milliseconds budget,
                   std::optional<std::size_t> suspect) {
    Shrinker shrinker(input, still_fails, budget);
    if (suspect) shrinker.cut_to_suspect(*suspect);
    do {
        shrinker.remove_lines();
    } while (shrinker.simplify_lines());
    return shrinker.input();
}

}  // namespace descent::judge
