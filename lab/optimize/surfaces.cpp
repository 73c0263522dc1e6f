#include "lab/optimize/catalog.h"
#include "lab/optimize/names.h"

namespace descent::lab {
namespace {

Surface surface(const char* name, const char* title, const char* explanation, Setup setup) {
    setup.surface = name;
    return {name, title, explanation, std::move(setup)};
}

}  // namespace

const std::vector<Surface>& surfaces() {
    static const std::vector<Surface> all = {
        surface("saddle", "Saddle",
                "Uphill along x and downhill along y, with no bottom. Every optimizer slides off it; they "
                "differ in how fast.",
                {.formula = "x^2 - y^2", .starts = {{-1.8, 1.5}}, .steps = 100, .view = View{-4, 4, -4, 4}}),
        surface(
            "ravine", "Ravine",
            "Nearly twenty times as steep across as along. At rate 0.1 plain descent zigzags from wall to "
            "wall while it creeps along the floor.",
            {.formula = "0.5x^2 + 9.8y^2", .starts = {{-4, 1.5}}, .view = View{-5, 3, -2.5, 2.5}}),
        surface("noisy-cliff", "Noisy cliff",
                "A gentle shelf, a cliff, then a bowl, all seen through noisy gradients. Plain descent slows "
                "on the shelf and leaps down the cliff, Adam keeps an even pace, momentum flies past the "
                "bowl and keeps the noise ringing, and Adagrad stalls before the edge.",
                {.formula = "0.1(x - 2)^2 + 0.4y^2 - 1.5tanh(3x)",
                 .starts = {{-4, 2}},
                 .methods = sgd_with({.noise = 0.3, .tolerance = 0}),
                 .steps = 400,
                 .view = View{-5, 7, -3.5, 3.5}}),
        surface("moving-minimum", "Moving minimum",
                "A bowl whose bottom circles the origin once in 314 steps. Momentum keeps up, plain descent "
                "trails by a fixed distance, and Adagrad, whose steps only shrink, falls behind.",
                {.formula = "0.5(x - 2cos(t/50))^2 + 0.5(y - 2sin(t/50))^2",
                 .starts = {{-3, -2.5}},
                 .methods = sgd_with({.tolerance = 0}),
                 .steps = 600,
                 .view = View{-4, 4, -4, 4}}),
        surface("rosenbrock", "Rosenbrock",
                "A narrow, curved valley. Finding it is easy; following it to the minimum at (1, 1) is not.",
                {.formula = "(1 - x)^2 + 100(y - x^2)^2",
                 .starts = {{-1.2, 1}},
                 .methods = sgd_with({.rate = 0.001}),
                 .steps = 10'000,
                 .view = View{-2, 2, -1, 3}}),
        surface(
            "himmelblau", "Himmelblau",
            "Four equally deep valleys around a hill. The start and the optimizer decide which is reached.",
            {.formula = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
             .starts = {{-0.5, 0.5}},
             .methods = sgd_with({.rate = 0.01}),
             .steps = 2000,
             .view = View{-5, 5, -5, 5}}),
        surface("beale", "Beale",
                "Steep corners around long, flat floors. One floor leads to the minimum at (3, 0.5); others "
                "run on for ever.",
                {.formula = "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2",
                 .starts = {{1, 1.5}},
                 .methods = sgd_with({.rate = 0.01}),
                 .steps = 5000,
                 .view = View{-4.5, 4.5, -4.5, 4.5}}),
    };
    return all;
}

const Surface& surface_named(std::string_view name) { return entry_named("surface", name, surfaces()); }

}  // namespace descent::lab
