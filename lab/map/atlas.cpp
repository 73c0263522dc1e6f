#include "lab/map/atlas.h"

namespace descent::lab {
namespace {

// Lines of the lattice for each doubling of the distance from the view.
constexpr double lines_per_octave = 12;

// The last line at or below a coordinate; the view spans lines -12 to 12.
int line_below(double coordinate, double low, double high) {
    const double offset = std::clamp((2 * coordinate - low - high) / (high - low), -1e100, 1e100);
    const double size = std::abs(offset);
    return static_cast<int>(
        std::floor(lines_per_octave * std::copysign(size <= 1 ? size : 1 + std::log2(size), offset)));
}

double coordinate_of(int line, double low, double high) {
    const double octaves = std::abs(line) / lines_per_octave;
    const double offset = std::copysign(octaves <= 1 ? octaves : std::exp2(octaves - 1), line);
    return (low + high + offset * (high - low)) / 2;
}

}  // namespace

const std::optional<Floor>& Atlas::corner_floor(int column, int row) {
    const auto [place, is_new] = corners_.try_emplace(std::int64_t{column} * 0x10000 + row);
    if (is_new) {
        const Point corner = {coordinate_of(column, view_.x0, view_.x1),
                              terrain_.variables() == 2 ? coordinate_of(row, view_.y0, view_.y1) : 0};
        if (std::isfinite(terrain_.height(corner))) place->second = find_floor(terrain_, corner);
    }
    return place->second;
}

Ground Atlas::ground_under(const Case& run) {
    const Terrain terrain = run.terrain();
    const Point end = run.track.end;
    if (terrain.formula.moves() && terrain.time != terrain_.time) return examine(terrain, end);
    const int column = line_below(end[0], view_.x0, view_.x1);
    const int row = terrain.variables() == 2 ? line_below(end[1], view_.y0, view_.y1) : 0;
    const bool planar = terrain.variables() == 2;
    const Floor* nearest = nullptr;
    bool alike = true;  // all corners lead to a minimum, or none does
    double spread = 0;  // of their floors
    for (int corner = 0; corner < 2 * terrain.variables(); ++corner) {
        const std::optional<Floor>& floor = corner_floor(column + corner % 2, row + corner / 2);
        if (!floor) continue;
        if (nearest == nullptr) nearest = &*floor;
        alike = alike && nearest->is_minimum() == floor->is_minimum();
        spread = std::max(spread, distance(nearest->point, floor->point));
        if (distance(end, floor->point) < distance(end, nearest->point)) nearest = &*floor;
    }
    if (nearest == nullptr) return examine(terrain, end);
    // On a line of minima, every run has a floor of its own.
    if (planar && nearest->is_minimum() && !nearest->is_strict() && spread > 1e-5 * (view_.x1 - view_.x0))
        return examine(terrain, end);
    // Newton's step shows which stationary point the run is near, if any. If that is the corner's floor, or
    // there is none, no search could find the run at rest anywhere else.
    const std::optional<Point> step = terrain.newton_step(end, Heading::any);
    const double away = distance(end, nearest->point);
    const bool points_there =
        step && nearest->is_minimum() &&
        distance(moved(end, *step, 1), nearest->point) <= 0.8 * away + resolution(end, end);
    // A run counts as resting on a flat shelf from farther away, and Newton's step falls short there.
    const bool far_from_rest =
        alike && (!step || !run.is_close(moved(end, *step, 1),
                                         (planar && nearest->is_minimum() ? 0.5 : 0.05) * magnitude(*step)));
    return points_there || far_from_rest ? Ground{*nearest} : examine(terrain, end);
}

}  // namespace descent::lab
