// A tape evaluated at many points at once, in loops that the compiler turns into vector instructions.
#pragma once

#include <cmath>
#include <vector>

// glibc has vector forms of these, within 4 units in the last place, but declares them only under
// -ffast-math, which would give up infinities and NaN.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#if __GLIBC_PREREQ(2, 35)
extern "C" {
[[gnu::simd("notinbranch")]] double exp(double) noexcept;
[[gnu::simd("notinbranch")]] double log(double) noexcept;
[[gnu::simd("notinbranch")]] double sin(double) noexcept;
[[gnu::simd("notinbranch")]] double cos(double) noexcept;
[[gnu::simd("notinbranch")]] double tan(double) noexcept;
[[gnu::simd("notinbranch")]] double tanh(double) noexcept;
[[gnu::simd("notinbranch")]] double pow(double, double) noexcept;
}
#endif
#endif

#include "lab/formula/tape.h"

namespace descent::lab {

// Enough that choosing an instruction costs little beside running it, and few enough that a usual formula's
// slots and the optimizer's state stay in a 32 KiB cache.
constexpr int lane_count = 64;

struct alignas(64) Lanes : std::array<double, lane_count> {};
using PointLanes = std::array<Lanes, 2>;

// No lane may depend on another.
template <class Body>
void for_each_lane(Body body) {
#pragma omp simd
    for (int lane = 0; lane < lane_count; ++lane) body(lane);
}

class LaneTape {
  public:
    explicit LaneTape(const Tape& tape) : tape_(tape), values_(tape.slots()) {
        for (std::size_t index = 0; index < tape.constants.size(); ++index) {
            values_[Tape::variable_slots + index].fill(tape.constants[index]);
        }
        for (const Lanes& values : values_) slots_.push_back(&values);
    }

    void set_time(double time) { values_[Tape::time_slot].fill(time); }

    // x and y are read in place, so a result may be one of them.
    const Lanes& result(int index) const { return *slots_[tape_.results[index]]; }

    void evaluate(const Lanes& x, const Lanes& y) {
        const Lanes** const slots = slots_.data();
        slots[Tape::x_slot] = &x;
        slots[Tape::y_slot] = &y;
        Lanes* next = values_.data() + tape_.first_result_slot();
        for (const Instruction& step : tape_.instructions) {
            const double *left = slots[step.left]->data(), *right = slots[step.right]->data();
            double* const out = next++->data();
            with_operation(step.operation, [=](auto function) {
                for_each_lane([=](int lane) { out[lane] = function(left[lane], right[lane]); });
            });
        }
    }

  private:
    const Tape& tape_;
    std::vector<Lanes> values_;
    std::vector<const Lanes*> slots_;
};

}  // namespace descent::lab
