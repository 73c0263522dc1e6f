// Any formula, start, rate and view must give pictures with nothing but real numbers in their geometry.

#include <cstdlib>

#include "lab/plot/plot.h"

using namespace descent::lab;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // The first bytes are the numbers, and the rest is the formula.
    constexpr std::size_t number_bytes = 16;
    if (size < number_bytes) return 0;
    const auto number = [&](int index) {
        const double digits = (data[2 * index] - 80) / 16.0;
        return digits * std::pow(10, std::pow(static_cast<std::int8_t>(data[2 * index + 1] - 80) / 19.0, 3));
    };
    Setup setup{
        .formula = std::string(data + number_bytes, data + size),
        .starts = {{number(0), number(1)}},
        .methods = {{all_optimizers()[data[14] % all_optimizers().size()], {.rate = std::abs(number(2))}}},
        .steps = 40};
    if (data[15] % 2 == 1) setup.view = View{number(3), number(4), number(5), number(6)};
    try {
        if (Formula(setup.formula).variables() == 1) setup.starts[0][1] = 0;
        validate(setup, Formula(setup.formula).variables());
    } catch (const InputError&) {
        return 0;
    }
    const Session session = played(setup);
    const std::vector<Diagnosis> diagnoses = diagnose(session);
    const std::string svg = plot::runs_svg({{session, diagnoses}});
    // In a path, NaN would have become the least int.
    for (const char* bad : {"nan'", "inf'", "214748364."}) {
        if (svg.find(bad) != std::string::npos) std::abort();
    }
    if (svg.size() > 2'000'000 || plot::runs_text({session, diagnoses}, true).empty()) std::abort();
    return 0;
}
