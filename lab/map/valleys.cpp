#include "lab/map/valleys.h"

#include "lab/diagnose/survey.h"
#include "lab/diagnose/verdict.h"

namespace descent::lab {
namespace {

bool equally_deep(const Floor& one, const Floor& other) {
    return !one.is_below(other) && !other.is_below(one);
}

// Whether a nudge off the floor slides back to another place, equally deep.
bool is_extended(const Terrain& terrain, const Floor& floor, double nudge) {
    if (floor.is_strict()) return false;
    for (const Point& direction : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
        const Point beside = moved(floor.point, direction, nudge);
        if ((terrain.variables() == 1 && direction[1] != 0) || !std::isfinite(terrain.height(beside)))
            continue;
        const Floor other = find_floor(terrain, beside);
        if (other.is_minimum() && equally_deep(floor, other) &&
            distance(floor.point, other.point) > 0.1 * nudge) {
            return true;
        }
    }
    return false;
}

// Two searches for one minimum stop a little apart, with no ridge between them.
bool holds(const Terrain& terrain, const Valley& valley, const Floor& floor) {
    const Point centre = valley.floor.point;
    if (distance(centre, floor.point) <= 1e-9 * magnitude(centre)) return true;
    if (!equally_deep(valley.floor, floor)) return false;
    if (valley.extended) return !floor.is_strict();
    const double rim = std::max(floor.height, valley.floor.height) + floor.margin + valley.floor.margin;
    // Irrational fractions, so that they cannot both fall in further valleys of a periodic surface.
    return terrain.height(between(centre, floor.point, 0.381966)) <= rim &&
           terrain.height(between(centre, floor.point, M_SQRT1_2)) <= rim;
}

}  // namespace

Valleys::Valleys(const Terrain& terrain, const View& view) : terrain_(terrain) {
    const int columns = terrain.variables() == 1 ? 256 : 20, rows = terrain.variables() == 1 ? 1 : 20;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Point start = {view.x0 + (view.x1 - view.x0) * (column + 0.5) / columns,
                                 rows == 1 ? 0 : view.y0 + (view.y1 - view.y0) * (row + 0.5) / rows};
            if (std::isfinite(terrain.height(start))) add(find_floor(terrain, start), view.x1 - view.x0);
        }
    }
    keep_foremost(view);
    for (const Valley& valley : named_) {
        const std::optional<LowerGround> lower = find_lower_ground(terrain, valley.floor, {view.x0, 0});
        if (lower && lower->floor.height < lowest_.height) lowest_ = lower->floor;
    }
    for (Valley& valley : named_) valley.outcome = outcome_at(valley.floor);
    std::erase_if(named_, [](const Valley& valley) { return valley.outcome > Outcome::local_minimum; });
}

// The deepest of those in view, in the order of their widths.
void Valleys::keep_foremost(const View& view) {
    const auto sort_by = [&](auto key) {
        std::stable_sort(named_.begin(), named_.end(),
                         [&](const Valley& one, const Valley& other) { return key(one) < key(other); });
    };
    const auto by_width = [](const Valley& valley) { return -valley.width; };
    sort_by(by_width);
    sort_by([&](const Valley& valley) {
        const auto [x, y] = valley.floor.point;
        const bool in_view =
            x >= view.x0 && x <= view.x1 && (terrain_.variables() == 1 || (y >= view.y0 && y <= view.y1));
        return std::pair(!in_view,
                         static_cast<float>(valley.floor.plain_height()));  // equal but for rounding is equal
    });
    if (named_.size() > max_named_valleys) named_.resize(max_named_valleys);
    sort_by(by_width);
}

void Valleys::add(const Floor& floor, double view_size) {
    if (floor.height < lowest_.height) lowest_ = floor;
    if (!floor.is_minimum()) return;
    const std::size_t index = index_of(floor);
    if (index == named_.size()) named_.push_back({floor, is_extended(terrain_, floor, 0.01 * view_size)});
    Valley& valley = named_[index];
    ++valley.width;
    if (valley.extended && magnitude(floor.point) < magnitude(valley.floor.point))
        valley.floor = floor;  // to name it by
}

std::size_t Valleys::index_of(const Floor& floor) const {
    const auto at_centre = [&](const Valley& valley) {
        return distance(valley.floor.point, floor.point) <= 1e-9 * magnitude(floor.point);
    };
    auto found = std::find_if(named_.begin(), named_.end(), at_centre);  // the usual case, and it costs least
    if (found == named_.end()) {
        found = std::find_if(named_.begin(), named_.end(),
                             [&](const Valley& valley) { return holds(terrain_, valley, floor); });
    }
    return found - named_.begin();
}

Outcome Valleys::outcome_at(const Floor& floor) const {
    return judge_minimum(floor, lowest_.is_below(floor));
}

}  // namespace descent::lab
