#include "lab/plot/trails.h"

#include <algorithm>
#include <set>
#include <utility>

#include "lab/plot/landmarks.h"

namespace descent::lab::plot {
namespace {

// Draws one path, leaving out what would not show: moves within a pixel or so, and repeats of a cycle.
class Pen {
  public:
    Pen(Box box, const Trail& trail, double em, bool hops)
        : box_(box), style_(trail.style), em_(em), hops_(hops) {}

    double ink() const { return ink_; }  // pixels of line so far
    void lift() { at_ = {NAN, NAN}; }  // the next place begins a new line, as no box holds a segment from NaN

    // A stride over several steps is no step, so it gets no dot, and is drawn only if it is long.
    void draw(Pixel to, bool is_stride) {
        if ((to - at_).length() < (is_stride ? 0.5 * em_ : 1.5)) return;
        const Segment whole{at_, to};
        at_ = to;
        const std::optional<Segment> part = box_.clip(whole);
        if (!part || !drawn_.insert({cell(part->from), cell(part->to)}).second) return;
        const Pixel change = part->to - part->from;
        const double length = change.length();
        const Pixel middle = part->from + change * 0.5;
        const Pixel bend =
            hops_ && length > em_ && box_.contains(whole.from) && box_.contains(to) ? hop(change) : Pixel{};
        if (bend.length() > 0) {
            line.move(part->from).curve(middle + bend, part->to);
        } else {
            line.segment(*part);
        }
        ink_ += length;
        since_arrow_ += length;
        if (length > (hops_ ? 1.6 : 3) * em_ || (since_arrow_ > 7 * em_ && length < 0.6 * em_)) {
            const Pixel tip = middle + bend * 0.5 + change * (0.35 * em_ / std::max(length, 0.1));
            if (is_clear(tip, arrow_cells_, em_)) arrows.arrowhead(tip, change, 0.75 * em_);
            since_arrow_ = 0;
        }
        if (!is_stride && box_.contains(to) && length > 0.3 * em_ && is_clear(to, dot_cells_, 0.3 * em_)) {
            dots.marker(style_, to, std::clamp(0.3 * length, 0.15 * em_, 0.22 * em_));
        }
    }

    PathData line, dots, arrows;

  private:
    static int cell(Pixel at, double size = 2) { return static_cast<int>(at.y / size) * 16384 + at.x / size; }

    static bool is_clear(Pixel at, std::set<int>& taken, double size) {
        return taken.size() < 250 && taken.insert(cell(at, size)).second;
    }

    // Along a curve, steps arch above it; by how much depends on the direction, so a return is seen apart.
    Pixel hop(Pixel change) const {
        const double height = (change.x > 0 ? -0.36 : 0.2) * (1 + 0.12 * style_);
        return Pixel{-change.y, change.x} * (height * std::min(1.0, std::sqrt(5 * em_ / change.length())));
    }

    Box box_;
    std::size_t style_;
    double em_;
    bool hops_;
    Pixel at_{NAN, NAN};
    double ink_ = 0;
    double since_arrow_ = 0;
    std::set<std::pair<int, int>> drawn_;
    std::set<int> dot_cells_, arrow_cells_;
};

// Past its share of ink a path is a blot, so it skips to its last steps. It also skips its thinned middle on
// a moving surface, where a block of steps may hold whole laps.
std::string path_svg(const Race& race, const Trail& trail, const Frame& frame, const Look& look) {
    const bool faint = trail.name.empty();
    const double max_ink = (frame.box.width + frame.box.height) * 24 / std::sqrt(race.trails.size());
    const int last = trail.steps.back();
    const bool moves = race.session.formula().moves();
    Pen pen(frame.box, trail, look.em, race.variables() == 1);
    int steps_outside = 0;
    for (const int step : trail.steps) {
        const bool thinned = step >= Outline::whole_head && step <= last - Outline::whole_tail;
        if ((pen.ink() > max_ink && step < last - 8) || (moves && thinned)) {
            pen.lift();
            continue;
        }
        const Pixel place = place_of(race, trail.run, step, frame);
        steps_outside = frame.box.contains(place) ? 0 : steps_outside + 1;
        // A diverging run would cross the whole picture at every step.
        if (trail.diagnosis.outcome == Outcome::diverged && steps_outside > 1) pen.lift();
        pen.draw(place, thinned);
    }
    const Colour colour = look.theme.run(trail.style);
    if (faint) return stroked(pen.line, colour, 0.08 * look.em, "opacity='.4'");
    // The more line there is, the finer it is drawn.
    const double tangle = std::max(1.0, pen.ink() / (2 * (frame.box.width + frame.box.height)));
    const double width = std::max(0.055, 0.13 / std::sqrt(tangle)) * look.em;
    return stroked(pen.line, colour, width, tangle > 4 ? "opacity='.7'" : "") + filled(pen.arrows, colour) +
           filled(pen.dots, colour);
}

// The step that was refused, as a dashed line to a cross.
std::string refusal_svg(const Race& race, const Trail& trail, Pixel from, const Frame& frame,
                        const Look& look) {
    if (trail.diagnosis.outcome != Outcome::undefined || !trail.at_its_end() ||
        trail.run.stop != Stop::not_finite) {
        return "";
    }
    const Point next = race.session.next_point(trail.run);
    const Pixel to = frame.project(next[0], race.variables() == 1 ? trail.run.loss() : next[1]);
    const std::optional<Segment> part = frame.box.clip({from, to});
    if (!part) return "";
    const double arm = 0.35 * look.em;
    PathData cross;
    for (const Pixel way : {Pixel{arm, arm}, Pixel{arm, -arm}})
        cross.move(part->to - way).line(part->to + way);
    const Colour colour = look.theme.run(trail.style);
    return stroked(PathData().segment(*part), colour, 0.1 * look.em, "stroke-dasharray='4 4'") +
           (frame.box.contains(to) ? stroked(cross, colour, 0.18 * look.em) : "");
}

// The run's marker or, once it has left the box, an arrow on the border that points to where it is.
std::string head_svg(const Race& race, const Trail& trail, const Frame& frame, const Look& look) {
    const Pixel head = place_of(race, trail.run, trail.steps.back(), frame);
    const Colour colour = look.theme.run(trail.style);
    if (frame.box.contains(head)) {
        const double radius = (trail.name.empty() ? 0.22 : 0.42) * look.em;
        return refusal_svg(race, trail, head, frame, look) +
               outlined(PathData().marker(trail.style, head, radius), colour, look.theme.paper,
                        0.1 * look.em);
    }
    const auto seen = std::find_if(trail.steps.rbegin(), trail.steps.rend(), [&](int step) {
        return frame.box.contains(place_of(race, trail.run, step, frame));
    });
    if (trail.name.empty() || seen == trail.steps.rend()) return "";
    const Segment way_out{place_of(race, trail.run, *seen, frame),
                          place_of(race, trail.run, *(seen - 1), frame)};
    const Pixel exit = frame.box.clip(way_out).value_or(way_out).to;
    return outlined(PathData().arrowhead(exit, way_out.to - way_out.from, 1.3 * look.em), colour,
                    look.theme.paper, 0.08 * look.em);
}

}  // namespace

Pixel place_of(const Race& race, const Run& run, int step, const Frame& frame) {
    if (race.variables() == 2) return frame.project(run.path[step][0], run.path[step][1]);
    // A start outside the domain has no height of its own.
    return frame.project(run.path[step][0],
                         std::isnan(run.losses[step]) ? frame.up.value(0.25) : run.losses[step]);
}

std::string trails_svg(const Race& race, const Frame& frame, const Look& look) {
    std::string paths;
    std::string heads;
    for (const Trail& trail : race.trails) {
        paths += path_svg(race, trail, frame, look);
        heads += head_svg(race, trail, frame, look);
    }
    return clipped(frame.box, paths + landmarks_svg(race, frame, look) + heads);
}

std::string sample_svg(std::size_t style, Pixel centre, const Look& look) {
    const Colour colour = look.theme.run(style);
    const Pixel arm{look.em, 0};
    return stroked(PathData().move(centre - arm).line(centre + arm), colour, 0.13 * look.em) +
           filled(PathData().marker(style, centre, 0.36 * look.em), colour);
}

}  // namespace descent::lab::plot
