#include "lab/formula/graph.h"

namespace descent::lab {
namespace {

using Op = Operation;

// Whole powers up to this are multiplied out: faster than pow, and rounded alike in every C library.
constexpr double max_whole_exponent = 1024;

// In arithmetic instructions.
constexpr Work setup_cost = 8;
constexpr Work library_call_cost = 10;

}  // namespace

Graph::Graph() {
    for (int slot = 0; slot < Tape::variable_slots; ++slot) {
        nodes_.push_back({{Op::leaf, slot, slot}, std::nullopt, slot != Tape::time_slot});
    }
}

int Graph::constant(double value) {
    const int next = static_cast<int>(nodes_.size());
    const auto [place, is_new] = constants_.try_emplace(value, next);
    if (is_new) nodes_.push_back({{Op::leaf, next, next}, value, false});
    return place->second;
}

// Only rewrites that keep the domain: 0*log(x) must stay undefined below 0.
int Graph::apply(Operation operation, int left, int right) {
    const std::optional<double> left_value = value_of(left), right_value = value_of(right);
    if (operation == Op::power && right_value && *right_value != 0 &&
        std::abs(*right_value) <= max_whole_exponent && *right_value == std::trunc(*right_value)) {
        return whole_power(left, static_cast<int>(*right_value));
    }
    if (folds_ && left_value && right_value) {
        const double value = calculate(operation, *left_value, *right_value);
        if (std::isfinite(value)) return constant(value);
    }
    if (operation == Op::power && left_value == M_E) return apply(Op::exp, right);
    if (operation == Op::multiply && left_value == 1.0) return right;
    if (operation == Op::multiply && right_value == 1.0) return left;
    if (const std::optional<int> node = with_negation_outside(operation, left, right)) return *node;
    if ((operation == Op::add || operation == Op::multiply) && left > right) std::swap(left, right);
    const auto [place, is_new] = applications_.try_emplace({operation, left, right}, nodes_.size());
    if (is_new) {
        nodes_.push_back(
            {{operation, left, right}, std::nullopt, nodes_[left].varies || nodes_[right].varies});
    }
    return place->second;
}

// The chain rule leaves many negations. Moved outwards they cancel, or turn a sum into a difference.
std::optional<int> Graph::with_negation_outside(Operation operation, int left, int right) {
    const Instruction first = nodes_[left].instruction, second = nodes_[right].instruction;
    const bool left_negated = first.operation == Op::negate, right_negated = second.operation == Op::negate;
    if (operation == Op::negate && left_negated) return first.left;
    if (operation == Op::multiply && left_negated)
        return apply(Op::negate, apply(operation, first.left, right));
    if (operation == Op::multiply && right_negated)
        return apply(Op::negate, apply(operation, left, second.left));
    if (operation != Op::add) return std::nullopt;
    if (left_negated && right_negated) return apply(Op::negate, apply(Op::add, first.left, second.left));
    if (left_negated) return apply(Op::subtract, right, first.left);
    if (right_negated) return apply(Op::subtract, left, second.left);
    return std::nullopt;
}

int Graph::whole_power(int base, int exponent) {
    if (exponent < 0) return apply(Op::divide, constant(1), whole_power(base, -exponent));
    if (exponent == 1) return base;
    const int half = whole_power(base, exponent / 2);
    const int square = apply(Op::multiply, half, half);
    return exponent % 2 == 0 ? square : apply(Op::multiply, square, base);
}

// The chain rule: given d root / d node, this node's share of d root / d left operand.
int Graph::through_left(int node, int sensitivity) {
    const Instruction step = nodes_[node].instruction;
    const auto times = [&](int factor) { return apply(Op::multiply, sensitivity, factor); };
    const auto over = [&](int divisor) { return apply(Op::divide, sensitivity, divisor); };
    const auto square = [&] { return apply(Op::multiply, node, node); };
    // clang-format off
    switch (step.operation) {
        case Op::multiply: return times(step.right);
        case Op::divide:   return over(step.right);
        case Op::negate:   return apply(Op::negate, sensitivity);
        case Op::abs:      return times(apply(Op::sign, step.left));
        case Op::sign:     return constant(0);
        case Op::sqrt:     return over(apply(Op::add, node, node));
        case Op::exp:      return times(node);
        case Op::log:      return over(step.left);
        case Op::sin:      return times(apply(Op::cos, step.left));
        case Op::cos:      return apply(Op::negate, times(apply(Op::sin, step.left)));
        case Op::tan:      return times(apply(Op::add, square(), constant(1)));
        case Op::tanh:     return times(apply(Op::subtract, constant(1), square()));
        case Op::power:    break;
        default:           return sensitivity;
    }
    // clang-format on
    if (value_of(step.right) == 0.0) return constant(0);
    const int lowered = apply(Op::power, step.left, apply(Op::subtract, step.right, constant(1)));
    return times(apply(Op::multiply, step.right, lowered));
}

// Likewise for the right operand, or -1 where there is none.
int Graph::through_right(int node, int sensitivity) {
    const Instruction step = nodes_[node].instruction;
    const auto times = [&](int factor) { return apply(Op::multiply, sensitivity, factor); };
    // clang-format off
    switch (step.operation) {
        case Op::add:      return sensitivity;
        case Op::subtract: return apply(Op::negate, sensitivity);
        case Op::multiply: return times(step.left);
        case Op::divide:   return apply(Op::negate, times(apply(Op::divide, node, step.right)));
        case Op::power:    break;
        default:           return -1;
    }
    // clang-format on
    const int logarithm = apply(Op::log, step.left);
    return times(apply(Op::multiply, node, logarithm));
}

std::array<int, 2> Graph::differentiate(int root) {
    // d root / d node, or -1 while nothing has reached the node.
    std::vector<int> sensitivities(std::max(root + 1, Tape::variable_slots), -1);
    sensitivities[root] = constant(1);
    const auto add_share = [&](int operand, int share) {
        if (share < 0 || value_of(share) == 0.0) return;
        int& total = sensitivities[operand];
        total = total < 0 ? share : apply(Op::add, total, share);
    };
    for (int node = root; node >= Tape::variable_slots; --node) {
        const Instruction step = nodes_[node].instruction;
        const int sensitivity = sensitivities[node];
        if (sensitivity < 0 || !nodes_[node].varies) continue;
        if (step.operation == Op::multiply && step.left == step.right) {
            const int twice = apply(Op::add, sensitivity, sensitivity);  // often a constant
            add_share(step.left, through_left(node, twice));
            continue;
        }
        if (nodes_[step.left].varies) add_share(step.left, through_left(node, sensitivity));
        if (nodes_[step.right].varies) add_share(step.right, through_right(node, sensitivity));
    }
    const auto or_zero = [&](int slot) {
        return sensitivities[slot] < 0 ? constant(0) : sensitivities[slot];
    };
    return {or_zero(Tape::x_slot), or_zero(Tape::y_slot)};
}

int Graph::differentiate_forwards(int root, int variable) {
    // d node / d variable, or -1 where the node does not depend on it.
    std::vector<int> tangents(std::max(root + 1, Tape::variable_slots), -1);
    tangents[variable] = constant(1);
    for (int node = Tape::variable_slots; node <= root; ++node) {
        const Instruction step = nodes_[node].instruction;
        const auto add_share = [&](int share) {
            if (share < 0 || value_of(share) == 0.0) return;
            tangents[node] = tangents[node] < 0 ? share : apply(Op::add, tangents[node], share);
        };
        if (tangents[step.left] >= 0) add_share(through_left(node, tangents[step.left]));
        if (tangents[step.right] >= 0) add_share(through_right(node, tangents[step.right]));
    }
    return tangents[root] < 0 ? constant(0) : tangents[root];
}

Tape Graph::compile(const std::vector<int>& results) const {
    const int count = static_cast<int>(nodes_.size());
    std::vector<bool> needed(count);
    for (const int result : results) needed[result] = true;
    for (int node = count - 1; node >= 0; --node) {
        if (needed[node])
            needed[nodes_[node].instruction.left] = needed[nodes_[node].instruction.right] = true;
    }
    Tape tape;
    tape.cost = setup_cost;
    std::vector<int> slots = {Tape::x_slot, Tape::y_slot, Tape::time_slot};
    slots.resize(count);
    for (int node = 0; node < count; ++node) {
        if (!needed[node] || !value_of(node)) continue;
        slots[node] = static_cast<int>(tape.slots());
        tape.constants.push_back(*value_of(node));
    }
    for (int node = 0; node < count; ++node) {
        const Instruction& step = nodes_[node].instruction;
        if (!needed[node] || step.operation == Op::leaf) continue;
        slots[node] = static_cast<int>(tape.slots());
        tape.instructions.push_back({step.operation, slots[step.left], slots[step.right]});
        tape.cost += is_transcendental(step.operation) ? library_call_cost : 1;
    }
    for (const int result : results) tape.results.push_back(slots[result]);
    return tape;
}

}  // namespace descent::lab
