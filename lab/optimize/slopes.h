// The loss and the gradient at each lane's point: exact, or estimated from nearby losses.
#pragma once

#include <cstdint>

#include "lab/formula/formula.h"
#include "lab/optimize/lanes.h"
#include "lab/optimize/settings.h"

namespace descent::lab {

// 1 for each lane whose run is under way. The others are still computed, and ignored.
template <int Width>
using LiveLanes = std::array<std::int64_t, Width>;

template <int Width>
class Slopes {
  public:
    Slopes(const Formula& formula, const Settings& settings)
        : formula_(formula),
          kind_(settings.gradient),
          h_(settings.h),
          tape_(is_exact() ? formula.slope_tape() : formula.loss_tape()) {}

    // These may be read from the points themselves, which must stay as they are meanwhile.
    const Lanes<Width>& loss() const { return is_exact() ? tape_.result(0) : loss_; }
    const Lanes<Width>& gradient(int axis) const {
        return is_exact() ? tape_.result(1 + axis) : estimates_[axis];
    }

    // An exact slope that comes out not finite is left so until `mend`, as looking for one takes time.
    void evaluate(const PointLanes<Width>& points, int time, const LiveLanes<Width>& live) {
        if (formula_.moves()) tape_.set_time(time);
        if (is_exact()) return tape_.evaluate(points[0], points[1]);
        loss_ = mended_loss(points[0], points[1], time, live);
        for (int axis = 0; axis < formula_.variables(); ++axis) estimate(points, axis, time, live);
    }

    // Where the tape gave no finite number, the formula tries its slow and careful way.
    void mend(const PointLanes<Width>& points, int time, const LiveLanes<Width>& live) {
        for (int lane = 0; is_exact() && lane < Width; ++lane) {
            const double sum = loss()[lane] + gradient(0)[lane] + gradient(1)[lane];
            if (live[lane] == 0 || std::isfinite(sum)) continue;
            const Slope slope = formula_.slope({points[0][lane], points[1][lane]}, time);
            tape_.mend(0, lane, slope.loss);
            for (int axis = 0; axis < 2; ++axis) tape_.mend(1 + axis, lane, slope.gradient[axis]);
        }
    }

  private:
    bool is_exact() const { return kind_ == Gradient::exact; }

    const Lanes<Width>& mended_loss(const Lanes<Width>& x, const Lanes<Width>& y, int time,
                                    const LiveLanes<Width>& live) {
        tape_.evaluate(x, y);
        const Lanes<Width>& loss = tape_.result(0);
        const auto is_lost = [&](int lane) { return live[lane] & (std::abs(loss[lane]) < HUGE_VAL ? 0 : 1); };
        std::int64_t any_lost = 0;
        for (int lane = 0; lane < Width; ++lane) any_lost |= is_lost(lane);
        for (int lane = 0; any_lost != 0 && lane < Width; ++lane) {
            if (is_lost(lane) != 0) tape_.mend(0, lane, formula_.loss({x[lane], y[lane]}, time));
        }
        return loss;
    }

    // Compares the loss `h` ahead with that here (forward) or `h` behind (central).
    void estimate(const PointLanes<Width>& points, int axis, int time, const LiveLanes<Width>& live) {
        const bool central = kind_ == Gradient::central;
        Lanes<Width> behind = loss_;
        Lanes<Width> beside;
        for (int side = central ? -1 : 1; side <= 1; side += 2) {
            const double offset = side * h_;
            for_each_lane<Width>([&](int lane) { beside[lane] = points[axis][lane] + offset; });
            mended_loss(axis == 0 ? beside : points[0], axis == 1 ? beside : points[1], time, live);
            if (side < 0) behind = tape_.result(0);
        }
        const Lanes<Width>& ahead = tape_.result(0);
        const double spacing = central ? 2 * h_ : h_;
        for_each_lane<Width>(
            [&](int lane) { estimates_[axis][lane] = (ahead[lane] - behind[lane]) / spacing; });
    }

    Lanes<Width> loss_ = {};
    PointLanes<Width> estimates_ = {};
    const Formula& formula_;
    Gradient kind_;
    double h_;
    LaneTape<Width> tape_;
};

}  // namespace descent::lab
