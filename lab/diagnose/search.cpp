#include "lab/diagnose/search.h"

namespace descent::lab {
namespace {

struct Vertex {
    Point point;
    double height;
};

Vertex vertex_at(const Terrain& terrain, Point point) { return {point, terrain.height(point)}; }

// The first point along `direction` that is clearly above or below the centre; failing that, the centre.
Vertex first_change(const Terrain& terrain, Vertex centre, double rounding, Point direction, double radius) {
    const double limit = horizon(centre.point), far = 1e4 * size_of(centre.point);
    for (; radius < limit; radius *= radius < far ? 4 : 1e4) {
        const Vertex there = vertex_at(terrain, moved(centre.point, direction, radius));
        if (there.height > centre.height + rounding) return there;
        if (there.height < centre.height - rounding &&
            there.height + terrain.rounding(there.point) < centre.height - rounding) {
            return there;
        }
    }
    return centre;
}

// Replaces the worst of the `count` sorted vertices, or else shrinks them all towards the best.
void improve(const Terrain& terrain, std::array<Vertex, 3>& simplex, int count) {
    Vertex& worst = simplex[count - 1];
    const Point pivot = between(simplex[0].point, simplex[count - 2].point, 0.5);
    const auto beyond_pivot = [&](double times) {
        return vertex_at(terrain, between(pivot, worst.point, -times));
    };
    const Vertex mirrored = beyond_pivot(1);
    if (mirrored.height < simplex[0].height) {
        const Vertex stretched = beyond_pivot(2);
        worst = stretched.height < mirrored.height ? stretched : mirrored;
    } else if (mirrored.height < simplex[count - 2].height) {
        worst = mirrored;
    } else if (const Vertex closer = beyond_pivot(mirrored.height < worst.height ? 0.5 : -0.5);
               closer.height < std::min(mirrored.height, worst.height)) {
        worst = closer;
    } else {
        for (int index = 1; index < count; ++index) {
            simplex[index] = vertex_at(terrain, between(simplex[0].point, simplex[index].point, 0.5));
        }
    }
}

}  // namespace

std::optional<Point> find_stationary(const Terrain& terrain, Point from, Heading heading) {
    Vertex here = vertex_at(terrain, from);
    double last_length = HUGE_VAL;
    // Towards the flat bottom of x^n a step covers 1/n of the way, so 100 are enough up to x^4.
    for (int iteration = 0, setbacks = 0; iteration < 100; ++iteration) {
        const std::optional<Point> step = terrain.newton_step(here.point, heading);
        if (!step) return std::nullopt;
        const double length = magnitude(*step), precision = resolution(from, here.point);
        const Vertex next = vertex_at(terrain, moved(here.point, *step, 1));
        if (length <= precision) return next.height <= here.height ? next.point : here.point;
        if (length >= 0.99 * last_length) {
            // The gradient is down to its rounding error.
            if (length <= 1e-5 * distance(from, here.point)) return here.point;
            if (++setbacks == 4) return std::nullopt;
        }
        if (!std::isfinite(next.height) || (heading == Heading::downhill && next.height > here.height &&
                                            next.height > here.height + terrain.rounding(here.point))) {
            return std::nullopt;
        }
        here = next;
        last_length = length;
    }
    return std::nullopt;
}

Neighbours probe(const Terrain& terrain, Point centre, double resolution) {
    const Vertex middle = vertex_at(terrain, centre);
    const double rounding = terrain.uncertainty(centre, resolution);
    const double radius = resolution > 0 ? std::max(100 * resolution, 1e-300) : 1e-20;
    const auto [first, second] = terrain.shape(centre).axes;
    const std::array<Point, 4> lines = {first, second, moved(first, second, 1), moved(first, second, -1)};
    Neighbours neighbours = {{centre, centre}, std::nullopt};
    for (int line = 0; line < (terrain.variables() == 1 ? 1 : 4); ++line) {
        double lowest = HUGE_VAL;
        for (const double sign : {1.0, -1.0}) {
            const Vertex found =
                first_change(terrain, middle, rounding, moved({0, 0}, lines[line], sign), radius);
            const double length = distance(centre, found.point);
            neighbours.open = neighbours.open || length == 0;
            if (length == 0) continue;
            if (found.height < middle.height &&
                (!neighbours.lower || length < distance(centre, *neighbours.lower))) {
                neighbours.lower = found.point;
            }
            if (line < 2 && found.height <= lowest) neighbours.sides[line] = found.point;
            lowest = found.height;
            neighbours.edge = neighbours.edge || (found.height == HUGE_VAL && length < 1e3 * radius);
            neighbours.level = neighbours.level && length > 0.01 * size_of(centre);
        }
    }
    // An axis along which little changes still needs a side that makes a sound triangle with the other.
    for (int axis = 0; axis < 2 && terrain.variables() == 2; ++axis) {
        const double length = distance(centre, neighbours.sides[axis]),
                     other = distance(centre, neighbours.sides[1 - axis]);
        if (length == 0 ||
            (other > 0 && length > other && terrain.height(neighbours.sides[axis]) > middle.height)) {
            neighbours.sides[axis] = moved(centre, lines[axis], other);
        }
    }
    return neighbours;
}

Point simplex_search(const Terrain& terrain, Point from, const Neighbours& neighbours) {
    const int count = terrain.variables() + 1;
    std::array<Vertex, 3> simplex = {vertex_at(terrain, from), vertex_at(terrain, neighbours.sides[0]),
                                     vertex_at(terrain, neighbours.sides[1])};
    if (const auto lower = neighbours.lower;
        lower && *lower != simplex[1].point && *lower != simplex[2].point) {
        simplex[0] = vertex_at(terrain, *lower);
    }
    const auto by_height = [](const Vertex& one, const Vertex& other) { return one.height < other.height; };
    for (int iteration = 1;; ++iteration) {
        std::partial_sort(simplex.begin(), simplex.begin() + count, simplex.begin() + count, by_height);
        const Vertex &best = simplex[0], &worst = simplex[count - 1];
        const double size =
            std::max(distance(best.point, simplex[1].point), distance(best.point, worst.point));
        if (iteration == 500 || size <= 0.01 * resolution(from, best.point) || best.height == -HUGE_VAL ||
            magnitude(best.point) > horizon(from) ||
            (iteration % 16 == 0 && worst.height - best.height <= terrain.rounding(best.point))) {
            return best.point;
        }
        improve(terrain, simplex, count);
    }
}

}  // namespace descent::lab
