#include "lab/diagnose/floor.h"

#include "lab/diagnose/search.h"

namespace descent::lab {
namespace {

bool is_clearly_below(const Terrain& terrain, Point point, Point other) {
    return terrain.height(point) + terrain.rounding(point) < terrain.height(other) - terrain.rounding(other);
}

// Beside a smooth minimum the loss grows at least as the square of the distance; beside a kink, in
// proportion.
bool is_kink(const Terrain& terrain, Point centre, const Neighbours& neighbours) {
    return std::any_of(neighbours.sides.begin(), neighbours.sides.end(), [&](Point side) {
        const double rise = terrain.height(side) - terrain.height(centre);
        return rise > 0 && dot(terrain.shape(side).gradient, difference(side, centre)) < 1.6 * rise;
    });
}

// Newton's method where it works and the simplex where it does not, until nothing nearby is lower.
Floor slide(const Terrain& terrain, Point from) {
    Floor floor = {.point = from};
    for (int round = 0; round < 12; ++round) {
        const std::optional<Point> stationary = find_stationary(terrain, floor.point, Heading::downhill);
        floor.point = stationary.value_or(floor.point);
        const Neighbours neighbours = probe(terrain, floor.point, resolution(from, floor.point));
        // Newton's method can also land exactly on a kink, where the derivatives are taken to be 0.
        floor.kinked = (!stationary || terrain.shape(floor.point).sharpest() == 0) &&
                       is_kink(terrain, floor.point, neighbours);
        floor.smooth = stationary && !neighbours.lower && !floor.kinked;
        floor.edge = neighbours.edge;
        floor.level = neighbours.level;
        floor.faded = neighbours.open && terrain.formula.loss_tape().saturates(floor.point, terrain.time);
        if (floor.smooth) break;
        const Point next = simplex_search(terrain, floor.point, neighbours);
        if (!is_clearly_below(terrain, next, floor.point)) break;
        const bool refined_only =
            !neighbours.lower && distance(floor.point, next) <= 100 * resolution(from, next);
        floor.point = next;
        if (refined_only || terrain.height(next) == -HUGE_VAL || magnitude(next) > horizon(from)) break;
    }
    floor.height = terrain.height(floor.point);
    return floor;
}

// A search leaves 3e-17 where the answer is 0.
void snap_to_zero(const Terrain& terrain, Point from, Floor& floor) {
    const double tiny = 1e-4 * std::max(distance(from, floor.point), magnitude(floor.point));
    const Point found = floor.point;
    for (const Point& snapped : {Point{0, 0}, Point{0, found[1]}, Point{found[0], 0}}) {
        if (snapped == found || distance(snapped, found) > tiny) continue;
        if (distance(snapped, found) > resolution(from, found) && is_clearly_below(terrain, found, snapped))
            continue;
        floor.point = snapped;
        if (const double height = terrain.height(snapped); height < floor.height) floor.height = height;
        return;
    }
}

// Towards a minimum, each hundredfold approach gains less than the one before. Towards a pole it does not.
bool is_pole(const Terrain& terrain, Point from, const Floor& floor) {
    const auto height_at = [&](double fraction) {
        return terrain.height(between(floor.point, from, fraction));
    };
    const double first_gain = height_at(1e-3) - height_at(1e-5),
                 second_gain = height_at(1e-5) - height_at(1e-7);
    return second_gain >= 0.9 * first_gain &&
           first_gain > 1e3 * terrain.rounding(between(floor.point, from, 1e-7)) &&
           first_gain > 1e-9 * (terrain.height(from) - height_at(1e-3));
}

// Far from 0, doubles are too coarse for that approach. There a pole has nearly all of the drop in its last
// step, unlike a cusp, and is steep at the very bottom, unlike a jump.
bool is_coarse_pole(const Terrain& terrain, Point from, const Floor& floor) {
    const double step = resolution(from, floor.point), travel = distance(from, floor.point);
    const double drop = terrain.height(from) - floor.height;
    return travel > 2 * step && drop > 1e3 * terrain.rounding(floor.point) &&
           terrain.height(between(floor.point, from, step / travel)) - floor.height > 0.9 * drop &&
           magnitude(terrain.shape(floor.point).gradient) * step > drop;
}

// Whether going straight across the valley, by Newton's method on the sharper axis, already reaches `level`.
bool reaches_across(const Terrain& terrain, Point from, double level) {
    Point point = from;
    for (int iteration = 0; iteration < 100 && terrain.variables() == 2; ++iteration) {
        const Shape shape = terrain.shape(point);
        const double step = -dot(shape.gradient, shape.axes[0]) / std::abs(shape.sharpest());
        point = moved(point, shape.axes[0], step);
        if (!(std::abs(step) > resolution(from, point)))
            return terrain.height(point) <= level + terrain.rounding(point);
    }
    return false;
}

// Far away, in no bowl, and deeper than anything at `from` accounts for: it ran along a line of poles.
bool has_plunged(const Terrain& terrain, Point from, const Floor& floor) {
    if (floor.is_strict() || magnitude(floor.point) < 1e6 * size_of(from)) return false;
    const double relief =
        std::abs(terrain.height(from)) + magnitude(terrain.shape(from).gradient) * size_of(from);
    return floor.height < -1e12 * relief;
}

// Whether the search ended far away, in a valley that is narrower than doubles can follow, or that is level
// for half of the way back.
bool is_out_of_sight(const Terrain& terrain, Point from, const Floor& floor) {
    const double travel = distance(from, floor.point), size = size_of(from);
    if (travel < 20 * size) return false;
    const Shape shape = terrain.shape(floor.point);
    const double drop = terrain.height(from) - floor.height;
    if (!floor.is_strict() && shape.sharpest() * travel * travel > 1e15 * drop) return true;
    const Point along = shape.axes[terrain.variables() - 1];
    const Point halfway = moved(floor.point, along, dot(difference(from, floor.point), along) / 2);
    return distance(halfway, floor.point) > 1e9 * size &&
           terrain.height(halfway) - floor.height < 1e-9 * drop;
}

// A search stops on an asymptote once the gains are lost in rounding. Set down farther on, it stays there.
bool is_asymptote(const Terrain& terrain, Point from, const Floor& floor) {
    const double level = floor.height + floor.margin, drop = terrain.height(from) - floor.height;
    if (floor.edge || drop <= floor.margin) return false;
    if (floor.faded || floor.smooth) return floor.faded;
    // It would also stay on a level floor, as that of x + |x|, and on a line of minima.
    if (terrain.shape(floor.point).gradient == Point{0, 0} &&
        !terrain.formula.loss_tape().saturates(floor.point, terrain.time))
        return false;
    if (reaches_across(terrain, from, level + 1e-13 * drop)) return false;
    // Or on a line of kinks, which Newton's method cannot find; but that is met within sight.
    if (floor.kinked && distance(from, floor.point) < 3 * size_of(from)) return false;
    const Point beyond = between(from, floor.point, 1.125);
    if (!std::isfinite(terrain.height(beyond))) return false;
    const Floor again = slide(terrain, beyond);
    return again.height <= level + terrain.rounding(again.point) &&
           distance(from, again.point) > 1.06 * distance(from, floor.point);
}

Bottom bottom_of(const Terrain& terrain, Point from, const Floor& floor) {
    if (magnitude(floor.point) > horizon(from)) {
        const double last_gain = terrain.height(between(from, floor.point, 0.1)) - floor.height;
        return last_gain < 1e-6 * (terrain.height(from) - floor.height) ? Bottom::asymptote : Bottom::abyss;
    }
    if (floor.height == -HUGE_VAL) {
        const bool overflows =
            terrain.formula.loss_tape().fault(floor.point, terrain.time) == Fault::overflow;
        return overflows && magnitude(floor.point) > magnitude(from) ? Bottom::abyss : Bottom::pole;
    }
    if (has_plunged(terrain, from, floor)) return Bottom::abyss;
    if (is_out_of_sight(terrain, from, floor)) return Bottom::asymptote;
    if (floor.is_strict()) return Bottom::minimum;
    if (!floor.smooth && (is_pole(terrain, from, floor) || is_coarse_pole(terrain, from, floor)))
        return Bottom::pole;
    return is_asymptote(terrain, from, floor) ? Bottom::asymptote : Bottom::minimum;
}

}  // namespace

Floor find_floor(const Terrain& terrain, Point from) {
    Floor floor = slide(terrain, from);
    if (magnitude(floor.point) <= horizon(from)) snap_to_zero(terrain, from, floor);
    floor.margin = terrain.uncertainty(floor.point, 10 * resolution(from, floor.point));
    if (floor.smooth) {
        const Shape shape = terrain.shape(floor.point);
        floor.sharpest = shape.sharpest();
        floor.gentlest = shape.gentlest();
        floor.level = floor.level && floor.sharpest == 0;
    }
    floor.bottom = bottom_of(terrain, from, floor);
    if (floor.bottom == Bottom::pole || floor.bottom == Bottom::abyss) {
        floor.height = -HUGE_VAL;
        floor.margin = 0;
    }
    return floor;
}

std::optional<Point> find_stall(const Terrain& terrain, Point from, const Floor& floor) {
    std::optional<Point> stall = find_stationary(terrain, from, Heading::any);
    if (!stall) return std::nullopt;
    const double precision = resolution(from, *stall);
    if (floor.is_minimum() && terrain.height(*stall) <= floor.height + floor.margin) return std::nullopt;
    const Neighbours neighbours = probe(terrain, *stall, precision);
    if (!neighbours.lower || neighbours.level) return std::nullopt;
    for (double& coordinate : *stall) coordinate = std::abs(coordinate) <= 10 * precision ? 0 : coordinate;
    return stall;
}

}  // namespace descent::lab
