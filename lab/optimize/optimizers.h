// The table of optimizers, and one of them as a value.
#pragma once

#include <tuple>
#include <type_traits>
#include <vector>

#include "lab/optimize/rules.h"

namespace descent::lab {

// One row for each. The order is that of lists and of colours; nothing else depends on it.
using Rules =
    std::tuple<Sgd, Momentum, Nesterov, Adagrad, RmsProp, Adam, AdamW, AmsGrad, Backtracking, Newton>;

class Optimizer {
  public:
    constexpr Optimizer() = default;
    constexpr explicit Optimizer(const Traits& traits) : traits_(&traits) {}

    const Traits* operator->() const { return traits_; }
    std::size_t row() const;

    // Calls `use` with a std::type_identity of the rule.
    template <std::size_t Row = 0, class Use>
    void with_rule(Use use) const {
        using Rule = std::tuple_element_t<Row, Rules>;
        if (traits_ == &Rule::traits) return use(std::type_identity<Rule>{});
        if constexpr (Row + 1 < std::tuple_size_v<Rules>) with_rule<Row + 1>(use);
    }

    bool operator==(const Optimizer&) const = default;

  private:
    const Traits* traits_ = &Sgd::traits;
};

template <class Rule>
constexpr Optimizer optimizer{Rule::traits};

const std::vector<Optimizer>& all_optimizers();
std::vector<std::string_view> optimizer_names();

// "gd" is another name for "sgd". Throws an OptionError that lists the names.
Optimizer optimizer_named(std::string_view name);

}  // namespace descent::lab
