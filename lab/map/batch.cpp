#include "lab/map/batch.h"

#include "lab/map/lanes.h"
#include "lab/optimize/rules.h"

namespace descent::lab {
namespace {

struct StretchLanes {
    PointLanes first, low, high;
    Lanes lowest_loss, highest_loss, length;

    Stretch get(int lane) const {
        return {{first[0][lane], first[1][lane]},
                {low[0][lane], low[1][lane]},
                {high[0][lane], high[1][lane]},
                lowest_loss[lane],
                highest_loss[lane],
                length[lane]};
    }

    void begin(const PointLanes& point, const Lanes& loss) {
        first = low = high = point;
        lowest_loss = highest_loss = loss;
        length.fill(0);
    }

    void extend(const PointLanes& point, const Lanes& loss, const Lanes& move) {
        for_each_lane([&](int lane) {
            widen(low[0][lane], high[0][lane], point[0][lane]);
            widen(low[1][lane], high[1][lane], point[1][lane]);
            widen(lowest_loss[lane], highest_loss[lane], loss[lane]);
            length[lane] += move[lane];
        });
    }
};

struct State {
    PointLanes point;
    Lanes loss;

    Point at(int lane) const { return {point[0][lane], point[1][lane]}; }
};

class Batch {
  public:
    Batch(const Formula& formula, const Setup& setup)
        : formula_(formula),
          setup_(setup),
          exact_(setup.settings.gradient == Gradient::exact),
          tape_(exact_ ? formula.slope_tape() : formula.loss_tape()) {}

    // Up to lane_count runs.
    void run(const Point* starts, int count, Track* tracks) {
        tracks_ = tracks;
        launch(starts, count);
        const int stretch = stretch_steps(setup_.steps, formula_);
        const int later_from = setup_.steps - stretch, earlier_from = later_from - stretch;
        BetaPowers powers;
        Coefficients coefficients(setup_.optimizers[0], setup_.settings, powers);
        for (step_ = 0; live_count_ > 0; ++step_) {
            if (step_ == earlier_from) earlier_.begin(now().point, now().loss);
            if (step_ == later_from) later_.begin(now().point, now().loss);
            if (step_ == setup_.steps) return finish();
            propose(coefficients);
            coefficients = {setup_.optimizers[0], setup_.settings,
                            powers};  // early, so that the next step need not wait
            evaluate(next(), step_ + 1);
            if (any_stops()) retire_stopped();
            if (step_ >= earlier_from)
                (step_ < later_from ? earlier_ : later_).extend(next().point, next().loss, move_);
        }
    }

  private:
    State& now() { return states_[step_ % 2]; }
    State& next() { return states_[1 - step_ % 2]; }
    const Lanes& gradient(int axis) const { return exact_ ? tape_.result(1 + axis) : estimates_[axis]; }

    void launch(const Point* starts, int count) {
        step_ = 0;
        first_ = second_ = peak_ = shifts_ = next().point = {};
        move_ = {};
        for (int lane = 0; lane < lane_count; ++lane) {
            const Point start = starts[std::min(lane, count - 1)];
            for (int axis = 0; axis < 2; ++axis) now().point[axis][lane] = start[axis];

            live_[lane] = lane < count ? 1 : 0;
        }
        evaluate(now(), 0);
        live_count_ = count;
        for (int lane = 0; lane < count; ++lane) {
            tracks_[lane].start = now().at(lane);
            tracks_[lane].start_loss = now().loss[lane];
            if (!std::isfinite(now().loss[lane])) retire(lane, now(), 0, Stop::not_finite);
        }
    }

    // The loss and the gradient.
    void evaluate(State& state, int time) {
        if (formula_.moves()) tape_.set_time(time);
        tape_.evaluate(state.point[0], state.point[1]);
        const Lanes& loss = tape_.result(0);
        for_each_lane([&](int lane) { state.loss[lane] = loss[lane]; });
        for (int axis = 0; !exact_ && axis < formula_.variables(); ++axis) estimate(state, axis);
    }

    void estimate(const State& state, int axis) {
        const Settings settings = setup_.settings;
        Lanes behind = state.loss, beside;
        for (int side = settings.gradient == Gradient::central ? -1 : 1; side <= 1; side += 2) {
            for_each_lane([&](int lane) { beside[lane] = state.point[axis][lane] + side * settings.h; });
            tape_.evaluate(axis == 0 ? beside : state.point[0], axis == 1 ? beside : state.point[1]);
            if (side < 0) behind = tape_.result(0);
        }
        const Lanes& ahead = tape_.result(0);
        const double spacing = estimate_spacing(settings);
        for_each_lane([&](int lane) { estimates_[axis][lane] = (ahead[lane] - behind[lane]) / spacing; });
    }

    // Also sets each coordinate's shift, which is NaN if the step is not finite: 0·v is 0 only for a finite
    // v. That comes free here, while the adaptive rules wait for their roots and quotients.
    void propose(const Coefficients coefficients) {
        const Point noises = noise_at(setup_.seed, step_, setup_.settings.noise);
        for (int axis = 0; axis < formula_.variables(); ++axis) {
            const double *from = now().point[axis].data(), *slope = gradient(axis).data();
            double *to = next().point[axis].data(), *shift = shifts_[axis].data();
            double *first = first_[axis].data(), *second = second_[axis].data(), *peak = peak_[axis].data();
            const double noise = noises[axis], rate = setup_.settings.rate;
            with_optimizer(setup_.optimizers[0], [=](auto kind) {
                for_each_lane([=](int lane) {
                    const double before = from[lane];
                    const double after =
                        update<decltype(kind)::value>(before, slope[lane] + noise, rate, first[lane],
                                                      second[lane], peak[lane], coefficients);
                    shift[lane] = std::abs(after - before) + (after * 0 + second[lane] * 0);
                    to[lane] = after;
                });
            });
        }
    }

    // Sets each lane's move, likewise NaN if the step or the loss is not finite.
    bool any_stops() {
        const double tolerance = setup_.settings.tolerance;
        const Lanes& loss = next().loss;
        std::int64_t stopping = 0;
        for (int lane = 0; lane < lane_count; ++lane) {
            const double across = shifts_[0][lane], up = shifts_[1][lane];
            move_[lane] = (across > up ? across : up) + across * 0 + loss[lane] * 0;
            stopping |= live_[lane] & (move_[lane] >= tolerance ? 0 : 1);
        }

        return stopping != 0;
    }

    void retire_stopped() {
        for (int lane = 0; lane < lane_count; ++lane) {
            if (live_[lane] == 0 || move_[lane] >= setup_.settings.tolerance) continue;
            if (std::isnan(move_[lane])) {
                tracks_[lane].refused = next().at(lane);
                retire(lane, now(), step_, Stop::not_finite);
            } else {
                retire(lane, next(), step_ + 1, Stop::settled);
            }
        }
    }

    void retire(int lane, const State& last, int steps, Stop stop) {
        Track& track = tracks_[lane];
        track.end = last.at(lane);
        track.loss = last.loss[lane];
        track.steps = steps;
        track.stop = stop;
        track.last_move = stop == Stop::not_finite ? 0 : move_[lane];
        live_[lane] = 0;
        --live_count_;
    }

    void finish() {
        for (int lane = 0; lane < lane_count; ++lane) {
            if (live_[lane] == 0) continue;
            tracks_[lane].earlier = earlier_.get(lane);
            tracks_[lane].later = later_.get(lane);
            retire(lane, now(), step_, Stop::none);
        }
    }

    std::array<State, 2> states_;  // by the parity of the step
    PointLanes first_, second_, peak_, estimates_, shifts_;
    Lanes move_;
    std::array<std::int64_t, lane_count>
        live_;  // 1 or 0; a lane that has stopped is still computed, and ignored
    StretchLanes earlier_, later_;
    const Formula& formula_;
    const Setup& setup_;
    bool exact_;
    LaneTape tape_;
    Track* tracks_ = nullptr;
    int step_ = 0, live_count_ = 0;
};

// The same code once for each set of instructions.
[[gnu::flatten]] void run_portable(Batch& batch, const Point* starts, int count, Track* tracks) {
    batch.run(starts, count, tracks);
}

#ifdef __x86_64__
[[gnu::flatten, gnu::target("avx2")]] void run_avx2(Batch& batch, const Point* starts, int count,
                                                    Track* tracks) {
    batch.run(starts, count, tracks);
}

[[gnu::flatten, gnu::target("avx512f,avx512dq")]] void run_avx512(Batch& batch, const Point* starts,
                                                                  int count, Track* tracks) {
    batch.run(starts, count, tracks);
}

constexpr std::array runners = {run_portable, run_avx2, run_avx512};
#else
constexpr std::array runners = {run_portable};
#endif

}  // namespace

VectorSet best_vector_set() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) return VectorSet::avx512;
    if (__builtin_cpu_supports("avx2")) return VectorSet::avx2;
#endif
    return VectorSet::portable;
}

std::vector<Track> run_batches(const Formula& formula, const Setup& setup, VectorSet vectors) {
    const auto runner = runners[static_cast<int>(std::min(vectors, best_vector_set()))];
    Batch batch(formula, setup);
    std::vector<Track> tracks(setup.starts.size());
    for (std::size_t first = 0; first < setup.starts.size(); first += lane_count) {
        runner(batch, &setup.starts[first], std::min<std::size_t>(lane_count, setup.starts.size() - first),
               &tracks[first]);
    }
    return tracks;
}

}  // namespace descent::lab
