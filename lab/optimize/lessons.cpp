#include "lab/optimize/catalog.h"
#include "lab/optimize/names.h"

namespace descent::lab {
namespace {

Lesson where_you_start() {
    return {
        "where-you-start",
        "Where you start",
        "Each step goes downhill by the rate times the slope, so the steps shrink as the curve levels out. "
        "A bowl has one bottom, and every start finds it. A nearer start only gets there sooner: 22 steps "
        "from -1, against 31 from 3.",
        {{"From 3 and from -1",
          {.formula = "x^2 + x + 1",
           .starts = {{3, 0}, {-1, 0}},
           .methods = sgd_with({.tolerance = 1e-3}),
           .view = View{-3, 3.5}}}}};
}

Lesson no_bottom() {
    return {
        "no-bottom",
        "No bottom",
        "Descent follows the slope under its feet and knows nothing else. This curve has a valley at 1.6, "
        "but to the left of 0 it falls for ever, and ever more steeply. The steps grow although nothing "
        "overshoots, so no rate would help.",
        {{"From -0.4 at rate 0.01",
          {.formula = "x^5 - 2x^4 + 2",
           .starts = {{-0.4, 0}},
           .methods = sgd_with({.rate = 0.01}),
           .steps = 30,
           .view = View{-2, 2.4, -22, 9}}}}};
}

Lesson step_size() {
    const auto scene = [](const char* caption, double start, double rate) {
        return Scene{caption,
                     {.formula = "x^4 - 4x^2 + 5",
                      .starts = {{start, 0}},
                      .methods = sgd_with({.rate = rate}),
                      .steps = 100,
                      .view = View{-start - 0.2, start + 0.2}}};
    };
    return {
        "step-size",
        "Step size",
        "One curve, three rates. At 0.001 the run is still on its way after 100 steps. At 0.01 it reaches "
        "the minimum at √2 in 65. The valleys curve so sharply that only rates below 0.125 can settle in "
        "them, "
        "and at 0.2 the run is thrown from one to the other.",
        {scene("Too small: rate 0.001", 3, 0.001), scene("About right: rate 0.01", 3, 0.01),
         scene("Too large: rate 0.2", 2, 0.2)}};
}

Lesson wrong_valley() {
    const auto setup = [](std::vector<Point> starts, int restarts) {
        return Setup{.formula = "x^4 - 4x^2 + 0.5x + 5",
                     .starts = std::move(starts),
                     .methods = sgd_with({.rate = 0.01}),
                     .restarts = restarts,
                     .seed = 3,
                     .view = View{-2.4, 2.4}};
    };
    return {
        "wrong-valley",
        "Wrong valley",
        "Descent stops in the first valley that it finds. From -0.5 that is the deep one; from 0.5 it is the "
        "shallow one, where the slope gives no hint of anything better. The usual cure is to try a few "
        "random starts and keep the best.",
        {{"From -0.5 and from 0.5", setup({{-0.5, 0}, {0.5, 0}}, 0)},
         {"From 0.5, with four random restarts", setup({{0.5, 0}}, 4)}}};
}

Lesson judges_sample() {
    const auto setup = [](const char* formula) {
        return Setup{.formula = formula,
                     .starts = {{3, 0}},
                     .methods = sgd_with({.rate = 0.5}),
                     .steps = 20,
                     .view = View{-4, 4}};
    };
    return {
        "judges-sample",
        "The judge's sample",
        "On ax² + bx + c, a step multiplies the distance to the minimum by 1 - 2a·rate. With a = 2 and rate "
        "0.5 that is -1, so the run hops between 3 and -3 for ever. Dividing the function by a leaves the "
        "minimum where it is and makes the factor 0: the first step lands on it.",
        {{"On f, at rate 0.5", setup("2x^2 + 1")}, {"On f/a, at rate 0.5", setup("(2x^2 + 1)/2")}}};
}

Lesson saddle() {
    Setup setup = surface_named("saddle").setup;
    setup.methods = each_with({optimizer<Sgd>, optimizer<Adam>}, {.gradient = Gradient::forward});
    return {
        "saddle",
        "Saddle",
        "The surface rises along x and falls along y. Plain descent steps in proportion to the slope, so it "
        "speeds up as it falls. Adam divides by the slope's recent size, so it moves each coordinate by "
        "about the rate. Both leave the view with the loss falling: there is no minimum to miss.",
        {{"SGD and Adam, with forward differences", setup}}};
}

}  // namespace

const std::vector<Lesson>& lessons() {
    static const std::vector<Lesson> all = {where_you_start(), no_bottom(),     step_size(),
                                            wrong_valley(),    judges_sample(), saddle()};
    return all;
}

const Lesson& lesson_named(std::string_view name) {
    for (const Lesson& lesson : lessons()) {
        if (letters_of(lesson.title) == letters_of(name)) return lesson;
    }
    return entry_named("lesson", name, lessons());
}

}  // namespace descent::lab
