#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace descent::lab {

// {x, y}. With one variable, y stays 0.
using Point = std::array<double, 2>;

inline bool is_finite(Point point) { return std::isfinite(point[0]) && std::isfinite(point[1]); }

// Lengths are the largest coordinate's, as in the rule for stopping; they cannot overflow.
inline double magnitude(Point point) { return std::max(std::abs(point[0]), std::abs(point[1])); }
inline Point difference(Point to, Point from) { return {to[0] - from[0], to[1] - from[1]}; }
inline double distance(Point from, Point to) { return magnitude(difference(to, from)); }

inline double dot(Point one, Point other) { return one[0] * other[0] + one[1] * other[1]; }

inline Point moved(Point from, Point direction, double times) {
    return {from[0] + times * direction[0], from[1] + times * direction[1]};
}

// The point `fraction` of the way along.
inline Point between(Point from, Point to, double fraction) {
    return moved(from, difference(to, from), fraction);
}

}  // namespace descent::lab
