#include "lab/plot/contours.h"

#include <algorithm>
#include <functional>
#include <limits>

#include "lab/diagnose/basin.h"

namespace descent::lab::plot {
namespace {

constexpr double overflowed = 1e307;  // leaves room for a difference of two heights

struct Node {
    int column;
    int row;

    Node operator+(Node other) const { return {column + other.column, row + other.row}; }
    bool operator==(const Node&) const = default;
};

// The surface at the corners of a grid, inside a ring of undefined nodes that closes every loop.
class Field {
  public:
    Field(const Formula& formula, double time, const Frame& frame, double cell_pixels)
        : formula_(formula),
          time_(time),
          frame_(frame),
          columns_(std::max(2, static_cast<int>(frame.box.width / cell_pixels))),
          rows_(std::max(2, static_cast<int>(frame.box.height / cell_pixels))),
          heights_((columns_ + 3) * (rows_ + 3), NAN) {
        for (int row = 0; row <= rows_; ++row) {
            for (int column = 0; column <= columns_; ++column) {
                heights_[index({column, row})] = height(place({column, row}));
            }
        }
    }

    const std::vector<double>& heights() const { return heights_; }

    // The formula must be defined somewhere.
    Point lowest_point() const { return point_at(extreme(std::less())); }

    // A compass search from the highest node, with ever shorter steps. It runs off the scale on a pole.
    double summit() const {
        Pixel best = extreme(std::greater());
        for (int halving = 0; halving < 30; ++halving) {
            const double step = std::ldexp(0.5 / std::min(columns_, rows_), -halving);
            for (const Pixel way : {Pixel{step, 0}, Pixel{-step, 0}, Pixel{0, step}, Pixel{0, -step}}) {
                if (Box{0, 0, 1, 1}.contains(best + way) && height(best + way) > height(best))
                    best = best + way;
            }
        }
        return std::max(height(best), highest_on_edge());
    }

    // Every loop has an edge with its inside on the left, which is where it is picked up.
    std::vector<Line> loops_below(double level, std::size_t& points) const {
        std::vector<Line> loops;
        std::vector<bool> traced(heights_.size());
        for (int row = 0; row <= rows_; ++row) {
            for (int column = 0; column <= columns_; ++column) {
                const std::size_t at = index({column, row});
                if (!(heights_[at] < level) || heights_[at + 1] < level || traced[at]) continue;
                const Line loop = trace({column, row}, level, traced);
                points += loop.size();
                loops.push_back(simplified(loop));
            }
        }
        return loops;
    }

  private:
    std::size_t index(Node node) const { return (node.row + 1) * (columns_ + 3) + node.column + 1; }

    // In shares of the box, from its top left. The ring lies on the border.
    Pixel place(Node node) const {
        return {std::clamp(node.column, 0, columns_) / static_cast<double>(columns_),
                std::clamp(node.row, 0, rows_) / static_cast<double>(rows_)};
    }

    template <class Order>
    Pixel extreme(Order is_beyond) const {
        Node best{-1, -1};
        for (int row = 0; row <= rows_; ++row) {
            for (int column = 0; column <= columns_; ++column) {
                const double record = heights_[index(best)];
                if (is_beyond(heights_[index({column, row})], record) || std::isnan(record))
                    best = {column, row};
            }
        }
        return place(best);
    }

    // A wall along the domain's edge can be thinner than a cell.
    double highest_on_edge() const {
        double highest = -overflowed;
        for (int row = 0; row < rows_; ++row) {
            for (int column = 0; column < columns_; ++column) {
                const Node node{column, row};
                for (const Node other : {node + Node{1, 0}, node + Node{0, 1}}) {
                    const bool is_outside = std::isnan(heights_[index(node)]);
                    if (is_outside == std::isnan(heights_[index(other)])) continue;
                    highest = std::max(
                        highest, is_outside ? height_at_edge(other, node) : height_at_edge(node, other));
                }
            }
        }
        return highest;
    }

    double height_at_edge(Node inner, Node outer) const {
        Pixel inside = place(inner);
        Pixel outside = place(outer);
        for (int halving = 0; halving < 30; ++halving) {
            const Pixel middle = (inside + outside) * 0.5;
            (std::isnan(height(middle)) ? outside : inside) = middle;
        }
        return height(inside);
    }

    Point point_at(Pixel place) const { return {frame_.across.value(place.x), frame_.up.value(1 - place.y)}; }

    // An overflow is high or low ground, not a gap in the domain.
    double height(Pixel place) const {
        return std::clamp(formula_.loss(point_at(place), time_), -overflowed, overflowed);
    }

    // Bisection first, since interpolation alone goes wrong at a pole and cannot find the domain's edge.
    Pixel crossing(Node inner, Node outer, double level) const {
        Pixel inside = place(inner);
        Pixel outside = place(outer);
        double below = heights_[index(inner)];
        double above = heights_[index(outer)];
        for (int halving = 0; halving < (std::isnan(above) ? 5 : 2); ++halving) {
            const Pixel middle = (inside + outside) * 0.5;
            const double found = height(middle);
            (found < level ? inside : outside) = middle;
            (found < level ? below : above) = found;
        }
        const Pixel at =
            inside + (outside - inside) * (std::isnan(above) ? 0.5 : (level - below) / (above - below));
        return {frame_.box.left + at.x * frame_.box.width, frame_.box.top + at.y * frame_.box.height};
    }

    // Marching squares: walks with one foot inside and one outside until both are back.
    Line trace(Node start, double level, std::vector<bool>& traced) const {
        const auto is_inside = [&](Node node) { return heights_[index(node)] < level; };
        const Node right{1, 0};
        Node inner = start;
        Node outer = start + right;
        Line loop;
        do {
            if (outer == inner + right) traced[index(inner)] = true;
            loop.push_back(crossing(inner, outer, level));
            const Node forward{inner.row - outer.row, outer.column - inner.column};
            const Node near = inner + forward;
            const Node far = outer + forward;
            if (is_inside(far) && (is_inside(near) || height((place(inner) + place(far)) * 0.5) < level)) {
                inner = far;
            } else if (is_inside(near)) {
                inner = near;
                outer = far;
            } else {
                outer = near;
            }
        } while (inner != start || outer != start + right);
        return loop;
    }

    const Formula& formula_;
    double time_;
    const Frame& frame_;
    int columns_;
    int rows_;
    std::vector<double> heights_;
};

}  // namespace

Relief relief_of(const Formula& formula, double time, const Frame& frame, int count) {
    constexpr int samples = 53;  // a prime, so that few of them fall on round numbers, where poles are
    const Field field(formula, time, frame, std::max(frame.box.width, frame.box.height) / samples);
    std::vector<double> heights = field.heights();
    std::erase_if(heights, [](double height) { return std::isnan(height); });
    if (heights.empty()) return {};
    std::sort(heights.begin(), heights.end());
    // A smooth peak between the samples is barely higher than they are.
    constexpr double pole_gain = 1e6;
    const double summit = field.summit();
    const bool has_pole =
        summit == overflowed || summit - heights.back() > pole_gain * (heights.back() - heights.front());
    Relief relief = {heights.front() > -overflowed ? heights.front() : -HUGE_VAL,
                     has_pole ? HUGE_VAL : summit};
    for (int band = 1; band <= count; ++band) {
        // The square would space a bowl's rings evenly; a little less leaves enough for a saddle's high
        // sides.
        const double level = heights[std::pow(band / (count + 0.7), 1.8) * heights.size()];
        if (level > (relief.levels.empty() ? heights.front() : relief.levels.back()))
            relief.levels.push_back(level);
    }
    // The bottom of a valley lies between the samples.
    if (std::abs(heights.front()) < overflowed) {
        const Basin basin = find_basin({formula, time}, field.lowest_point());
        const bool in_view = frame.box.contains(frame.project(basin.point[0], basin.point[1]));
        if (in_view) relief.lowest = std::min(relief.lowest, basin.plain_loss());
    }
    return relief;
}

std::vector<Band> contour_bands(const Formula& formula, double time, const Frame& frame,
                                const std::vector<double>& levels, double cell_pixels) {
    constexpr std::size_t max_points = 60'000;
    const Field field(formula, time, frame, cell_pixels);
    std::vector<Band> bands;
    std::size_t points = 0;
    for (std::size_t band = 0; band <= levels.size(); ++band) {
        const double level = band < levels.size() ? levels[band] : std::numeric_limits<double>::infinity();
        bands.push_back({level, field.loops_below(level, points)});
        if (points > max_points) return contour_bands(formula, time, frame, levels, 1.7 * cell_pixels);
    }
    return bands;
}

}  // namespace descent::lab::plot
