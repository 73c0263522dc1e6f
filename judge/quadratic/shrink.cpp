#include "judge/quadratic/shrink.h"

#include <vector>

#include "judge/quadratic/simpler.h"
#include "judge/quadratic/validate.h"
#include "judge/shrink/sequence.h"

namespace descent::judge {
namespace {

using Lines = std::vector<std::string>;

class Reducer {
  public:
    explicit Reducer(Shrinker& shrinker) : shrinker_(shrinker) {
        Reader reader(shrinker.best());
        for (std::string_view line; !(line = reader.line()).empty();) lines_.emplace_back(line);
    }

    // A wrong answer comes from its own case, from state left by the one before, or from an earlier one.
    void cut_to_suspect(std::size_t index) {
        if (index >= lines_.size() || keep(index, 1) || (index > 0 && keep(index - 1, 2))) return;
        keep(0, index + 1);
    }

    void remove_lines() {
        const Sequence lines{[this] { return lines_.size(); }, std::bind_front(&Reducer::keep, this),
                             std::bind_front(&Reducer::remove, this)};
        keep_short_run(shrinker_, lines);
        remove_runs(shrinker_, lines);
    }

    void simplify_lines() {
        for (std::size_t index = 0; index < lines_.size() && shrinker_.in_time();) {
            if (!simplify_line(index)) ++index;
        }
    }

  private:
    bool attempt(Lines candidate) {
        std::string text;
        for (const std::string& line : candidate) text += line;
        if (!shrinker_.attempt(std::move(text))) return false;
        lines_ = std::move(candidate);
        return true;
    }

    bool keep(std::size_t first, std::size_t count) {
        return attempt({lines_.begin() + first, lines_.begin() + first + count});
    }

    bool remove(std::size_t first, std::size_t count) {
        Lines candidate = lines_;
        candidate.erase(candidate.begin() + first, candidate.begin() + first + count);
        return attempt(std::move(candidate));
    }

    bool simplify_line(std::size_t index) {
        for (std::string& line : simpler_lines(read_valid_case(lines_[index]))) {
            if (!shrinker_.in_time()) break;
            Lines candidate = lines_;
            candidate[index] = std::move(line);
            if (attempt(std::move(candidate))) return true;
        }
        return false;
    }

    Shrinker& shrinker_;
    Lines lines_;  // of the best input
};

}  // namespace

std::string shrink(std::string_view input, const StillFails& still_fails, std::chrono::milliseconds budget,
                   std::optional<std::size_t> suspect) {
    Shrinker shrinker(std::string(input), still_fails, budget);
    Reducer reducer(shrinker);
    if (suspect) reducer.cut_to_suspect(*suspect);
    shrinker.settle({[&] { reducer.remove_lines(); }, [&] { reducer.simplify_lines(); }});
    return shrinker.best();
}

}  // namespace descent::judge
