#include "lab/diagnose/terrain.h"

namespace descent::lab {
namespace {

Curvature curvature_at(const Terrain& terrain, Point point) {
    const Curvature bare = terrain.formula.curvature(point, terrain.time);
    const double decay = terrain.weight_decay;
    return {moved(bare.gradient, point, decay), bare.xx + decay, bare.xy, bare.yy + decay};
}

Shape shape_of(const Curvature& curvature, int variables) {
    const double xx = curvature.xx, xy = curvature.xy, yy = curvature.yy;
    Shape shape = {variables, curvature.gradient, {xx, yy}, {{{1, 0}, {0, 1}}}};
    if (variables == 1 || !is_finite({xx + yy, xy}) || (xy == 0 && xx >= yy)) return shape;
    if (xy == 0) return {2, shape.gradient, {yy, xx}, {{{0, 1}, {1, 0}}}};
    const double mean = (xx + yy) / 2, half_gap = (xx - yy) / 2, radius = std::hypot(half_gap, xy);
    const Point axis = half_gap >= 0 ? Point{half_gap + radius, xy} : Point{xy, radius - half_gap};
    const double length = std::hypot(axis[0], axis[1]);
    shape.bends = {mean + radius, mean - radius};
    shape.axes = {{{axis[0] / length, axis[1] / length}, {-axis[1] / length, axis[0] / length}}};
    return shape;
}

std::optional<Point> step_by_axes(const Shape& shape, Heading heading) {
    const auto [variables, gradient, bends, axes] = shape;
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

}  // namespace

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

Shape Terrain::shape(Point point) const { return shape_of(curvature_at(*this, point), variables()); }

std::optional<Point> Terrain::newton_step(Point point, Heading heading) const {
    const Curvature curvature = curvature_at(*this, point);
    const auto [gradient, xx, xy, yy] = curvature;
    // Cramer's rule, where both bends are well clear of 0 and so the axes are not needed.
    const double determinant = xx * yy - xy * xy;
    const bool clear =
        std::isnormal(determinant) && std::abs(determinant) > 1e-6 * (xx * xx + xy * xy + yy * yy);
    if (variables() == 2 && clear && (heading == Heading::any || (determinant > 0 && xx > 0))) {
        const Point step = {(xy * gradient[1] - yy * gradient[0]) / determinant,
                            (xy * gradient[0] - xx * gradient[1]) / determinant};
        if (is_finite(step)) return step;
    }
    return step_by_axes(shape_of(curvature, variables()), heading);
}

}  // namespace descent::lab
