#include "lab/optimize/optimizers.h"

#include "lab/optimize/names.h"

namespace descent::lab {
namespace {

template <class... Rule>
std::vector<Optimizer> optimizers_of(std::type_identity<std::tuple<Rule...>>) {
    return {optimizer<Rule>...};
}

}  // namespace

const std::vector<Optimizer>& all_optimizers() {
    static const std::vector<Optimizer> all = optimizers_of(std::type_identity<Rules>{});
    return all;
}

std::size_t Optimizer::row() const {
    const std::vector<Optimizer>& all = all_optimizers();
    return std::find(all.begin(), all.end(), *this) - all.begin();
}

std::vector<std::string_view> optimizer_names() {
    std::vector<std::string_view> names;
    for (const Optimizer each : all_optimizers()) names.push_back(each->name);
    return names;
}

Optimizer optimizer_named(std::string_view name) {
    if (letters_of(name) == "gd") return optimizer<Sgd>;
    return all_optimizers()[index_of_name("optimizer", name, optimizer_names())];
}

}  // namespace descent::lab
