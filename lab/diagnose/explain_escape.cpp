// Runs that fall for ever, or step out of the domain.
#include <fmt/format.h>

#include "lab/diagnose/explain.h"

namespace descent::lab {
namespace {

const char* fault_text(Fault fault) {
    // clang-format off
    switch (fault) {
        case Fault::division_by_zero: return "divides by zero";
        case Fault::log_domain:       return "takes the log of a number that is not positive";
        case Fault::sqrt_domain:      return "takes the square root of a negative number";
        case Fault::power_domain:     return "raises a negative number to a fractional power";
        default:                      return "overflows";
    }
    // clang-format on
}

std::string outlook(const Findings& found) {
    const Floor& floor = found.ground.floor;
    if (found.judged.track.stop == Stop::not_finite) return "the next step overflows";
    if (floor.bottom == Bottom::pole) return "it falls without limit towards " + found.place(floor.point);
    if (floor.bottom == Bottom::abyss) return "a search downhill from there finds no bottom";
    if (floor.is_minimum()) return "there is still no bottom in sight, only a slope too small for a double";
    const double gap = found.judged.track.loss - floor.height;
    return fmt::format("farther on it sinks towards {} with no bottom in sight",
                       number_text(std::abs(floor.height) < 1e-6 * gap ? 0 : floor.plain_height(), 3));
}

}  // namespace

void explain_unbounded(const Findings& found, Diagnosis& diagnosis) {
    const Track& track = found.judged.track;
    const std::string loss = number_text(track.loss), start_loss = number_text(track.start_loss);
    const bool fell = track.loss < track.start_loss && loss != start_loss;
    diagnosis.evidence =
        fmt::format("The loss {} after {}, at {}, and {}.",
                    fell ? fmt::format("fell from {} to {}", start_loss, loss) : "is " + loss,
                    steps_text(track.steps), found.place(track.end), outlook(found));
    const Floor from_start = find_floor(found.judged.terrain(), track.start);
    diagnosis.advice = from_start.is_minimum() && !from_start.faded
                           ? fmt::format(
                                 "No rate helps out here, but it passed over a valley at {}: smaller steps "
                                 "from the start may stay in it.",
                                 found.place(from_start.point))
                           : "The rate is not to blame: start elsewhere, or check the formula.";
}

void explain_undefined(const Findings& found, Diagnosis& diagnosis) {
    const Track& track = found.judged.track;
    const auto [fault, point] = found.judged.fault();
    const std::string place = found.place(point);
    if (!std::isfinite(track.start_loss)) {
        diagnosis.evidence = fmt::format("At the start, {}, the formula {}.", place, fault_text(fault));
        diagnosis.advice = "Start where the formula has a value.";
    } else if (fault == Fault::none) {
        diagnosis.evidence = fmt::format("At {} a gradient of 0 is divided by 0, because eps is 0.", place);
        diagnosis.advice = "Use an eps above 0.";
    } else if (point == track.end || fault == Fault::overflow) {
        diagnosis.evidence =
            fmt::format("The loss has a value at {}, but {}.", found.place(track.end),
                        fault == Fault::overflow ? "its gradient overflows" : "no finite gradient");
        diagnosis.advice =
            track.steps == 0 ? "Start elsewhere." : "Start elsewhere, or change the rate to miss that point.";
    } else if (point != track.refused) {
        diagnosis.evidence = fmt::format(
            "Estimating the gradient needs the loss at {}, where the formula {}.", place, fault_text(fault));
        diagnosis.advice = "Make h smaller, or use exact gradients.";
    } else {
        diagnosis.evidence = fmt::format("Step {} would go from {} to {}, where the formula {}.",
                                         track.steps + 1, found.place(track.end), place, fault_text(fault));
        const Floor& floor = found.ground.floor;
        diagnosis.advice =
            floor.is_minimum() && !floor.edge
                ? fmt::format("Lower the rate: there is a minimum inside the domain, at {}.",
                              found.place(floor.point))
                : "The loss falls right up to the domain's edge, so a lower rate only delays this.";
    }
}

}  // namespace descent::lab
