#include "lab/diagnose/terrain.h"

namespace descent::lab {
namespace {

// hypot is slow, and needed only where the squares leave the range of a double.
double length_of(Point vector) {
    const double square = dot(vector, vector);
    return std::isnormal(square) ? std::sqrt(square) : std::hypot(vector[0], vector[1]);
}

}  // namespace

std::optional<Point> Shape::newton_step(Heading heading) const {
    // Along a slanted axis, a bend this much gentler than the other is rounding error.
    const bool slanted = axes[0][0] != 0 && axes[0][1] != 0;
    const double least_bend = slanted ? 1e-13 * magnitude(bends) : 0;
    Point step = {0, 0};
    for (int axis = 0; axis < variables; ++axis) {
        const double slope = dot(gradient, axes[axis]);
        if (heading == Heading::downhill && bends[axis] < -least_bend) {
            if (std::abs(slope) > 0.5 * magnitude(gradient)) return std::nullopt;
        } else if (std::abs(bends[axis]) > least_bend) {
            step = moved(step, axes[axis], -slope / bends[axis]);
        } else if (!(std::abs(slope) <= 1e-9 * magnitude(gradient))) {
            return std::nullopt;
        }
    }
    return is_finite(step) ? std::optional(step) : std::nullopt;
}

double Terrain::penalty(Point point) const {
    return weight_decay == 0 ? 0 : weight_decay / 2 * dot(point, point);
}

double Terrain::height(Point point) const {
    const double value = formula.loss(point, time) + penalty(point);
    return std::isnan(value) ? HUGE_VAL : value;
}

double Terrain::rounding(Point point) const {
    const double bound = 2 * formula.loss_tape().rounding(point, time) + 0x1p-50 * penalty(point);
    return std::isfinite(bound) ? bound : 0;
}

double Terrain::uncertainty(Point point, double blur) const {
    const double centre = height(point);
    double rise = 0;
    for (int side = 0; side < 2 * variables(); ++side) {
        Point beside = point;
        beside[side / 2] += side % 2 == 0 ? blur : -blur;
        const double change = std::abs(height(beside) - centre);
        if (std::isfinite(change)) rise = std::max(rise, change);
    }
    return rise + rounding(point);
}

Shape Terrain::shape(Point point) const {
    const Curvature curvature = formula.curvature(point, time);
    const double xx = curvature.xx + weight_decay, yy = curvature.yy + weight_decay, xy = curvature.xy;
    Shape shape = {variables(), moved(curvature.gradient, point, weight_decay), {xx, yy}, {{{1, 0}, {0, 1}}}};
    if (variables() == 1 || !is_finite({xx + yy, xy}) || (xy == 0 && xx >= yy)) return shape;
    if (xy == 0) return {2, shape.gradient, {yy, xx}, {{{0, 1}, {1, 0}}}};
    const double mean = (xx + yy) / 2, half_gap = (xx - yy) / 2, radius = length_of({half_gap, xy});
    const Point axis = half_gap >= 0 ? Point{half_gap + radius, xy} : Point{xy, radius - half_gap};
    const double length = length_of(axis);
    shape.bends = {mean + radius, mean - radius};
    shape.axes = {{{axis[0] / length, axis[1] / length}, {-axis[1] / length, axis[0] / length}}};
    return shape;
}

}  // namespace descent::lab
