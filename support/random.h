#pragma once

#include <cstdint>

namespace descent {

// SplitMix64. The standard distributions differ between libraries; this gives the same numbers anywhere.
// `state` is all there is to save.
struct Random {
    std::uint64_t state;

    std::uint64_t next() {
        std::uint64_t bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    // In [0, count), for count > 0; the bias is below count / 2^64.
    std::uint64_t below(std::uint64_t count) {
        return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * count) >> 64);
    }

    // In [low, high], for 0 <= high - low < 2^63.
    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(below(static_cast<std::uint64_t>(high - low) + 1));
    }

    // In [0, 1).
    double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
};

}  // namespace descent
