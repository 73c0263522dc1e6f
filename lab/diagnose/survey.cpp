#include "lab/diagnose/survey.h"

#include <vector>

namespace descent::lab {
namespace {

struct Sample {
    Point point;
    double height;
};

// Ring by ring, each a fixed factor wider than the last.
struct Rings {
    int spokes;
    std::vector<Sample> samples = {};

    Rings(const Terrain& terrain, Point centre, double size) : spokes(terrain.variables() == 1 ? 2 : 24) {
        const int count = spokes == 2 ? 600 : 90;
        const double inner = 1e-3 * std::clamp(size, 1e-30, 1.0), outer = 1e6 * std::clamp(size, 1.0, 1e30);
        const double growth = std::pow(outer / inner, 1.0 / count);
        samples.resize(count * spokes);
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const double angle = 2 * M_PI * spoke / spokes;
            const Point direction = {std::cos(angle), spokes == 2 ? 0 : std::sin(angle)};
            double radius = inner;
            for (int ring = 0; ring < count; ++ring, radius *= growth) {
                const Point point = moved(centre, direction, radius);
                samples[ring * spokes + spoke] = {point, terrain.height(point)};
            }
        }
    }

    // Whether the sample is lower than those next to it, and so may lie in a valley of its own.
    bool is_dip(int index) const {
        const int ring = index / spokes * spokes, count = static_cast<int>(samples.size());
        const double height = samples[index].height;
        if (ring == 0 || !std::isfinite(height) || height >= samples[index - spokes].height) return false;
        if (index + spokes < count && height > samples[index + spokes].height) return false;
        return spokes == 2 || (height <= samples[ring + (index + 1) % spokes].height &&
                               height <= samples[ring + (index - 1) % spokes].height);
    }
};

bool is_below(const Terrain& terrain, const Sample& sample, const Floor& minimum) {
    const double ceiling = minimum.height - minimum.margin;
    return std::isfinite(sample.height) && sample.height < ceiling &&
           sample.height + terrain.rounding(sample.point) < ceiling;
}

// The lowest dips, the nearest dips, the nearest sample that is already below the minimum, and the origin.
std::vector<Sample> promising_samples(const Terrain& terrain, const Floor& minimum, Point start) {
    constexpr std::size_t of_each_kind = 8;
    const double size = std::max(magnitude(minimum.point), magnitude(start));
    const auto nearer = [&](const Sample& one, const Sample& other) {
        return distance(one.point, minimum.point) < distance(other.point, minimum.point);
    };
    std::vector<Sample> dips;
    std::optional<Sample> nearest_below;
    for (const Point& centre : {minimum.point, Point{0, 0}}) {
        const Rings rings(terrain, centre, size > 0 ? size : 1);
        for (std::size_t index = 0; index < rings.samples.size(); ++index) {
            const Sample& sample = rings.samples[index];
            if (rings.is_dip(static_cast<int>(index))) dips.push_back(sample);
            if ((!nearest_below || nearer(sample, *nearest_below)) && is_below(terrain, sample, minimum)) {
                nearest_below = sample;
            }
        }
    }
    if (dips.size() > 2 * of_each_kind) {
        std::stable_sort(dips.begin(), dips.end(), nearer);
        std::stable_sort(dips.begin() + of_each_kind, dips.end(),
                         [](const Sample& one, const Sample& other) { return one.height < other.height; });
        dips.resize(2 * of_each_kind);
    }
    if (nearest_below) dips.push_back(*nearest_below);
    if (const double height = terrain.height({0, 0}); std::isfinite(height)) dips.push_back({{0, 0}, height});
    return dips;
}

}  // namespace

std::optional<LowerGround> find_lower_ground(const Terrain& terrain, const Floor& minimum, Point start) {
    std::vector<LowerGround> found;
    double nearest = HUGE_VAL;
    for (const Sample& sample : promising_samples(terrain, minimum, start)) {
        const Floor floor = find_floor(terrain, sample.point);
        if (!floor.is_below(minimum)) continue;
        const bool name_sample = !floor.is_minimum() && is_below(terrain, sample, minimum);
        found.push_back(name_sample ? LowerGround{sample.point, sample.height, floor}
                                    : LowerGround{floor.point, floor.height, floor});
        nearest = std::min(nearest, distance(found.back().point, minimum.point));
    }
    if (found.empty()) return std::nullopt;
    // The deepest valley in the neighbourhood says more than a point a million away.
    const auto rank = [&](const LowerGround& ground) {
        const double away = distance(ground.point, minimum.point);
        const bool named_valley = ground.floor.is_minimum() && away <= 10 * nearest;
        return std::pair(named_valley ? ground.height + ground.floor.margin : HUGE_VAL, away);
    };
    return *std::min_element(found.begin(), found.end(),
                             [&](const auto& one, const auto& other) { return rank(one) < rank(other); });
}

}  // namespace descent::lab
