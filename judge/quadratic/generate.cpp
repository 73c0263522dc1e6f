#include "judge/quadratic/generate.h"

namespace descent::judge {

Random seeded_random(const Group& group, std::uint64_t seed) {
    Random random{seed};
    for (const char letter : group.name) random.state = random.next() + letter;
    return random;
}

TestData generate(const Group& group, std::size_t count, std::uint64_t seed) {
    TestData test{std::string(group.name), "", ""};
    Random random = seeded_random(group, seed);
    for (std::size_t line = 0; line < count; ++line) {
        const Case drawn = group.draw(random);
        drawn.append_line(test.input);
        drawn.append_answer(test.answer);
    }
    return test;
}

std::vector<TestData> built_in_tests(Tier last_tier) {
    constexpr std::uint64_t seed = 1;
    std::vector<TestData> tests = {{"sample", "y=x^2 (2,4)\ny=2*x^2+1 (3,19)\n", "0.000000\n1.000000\n"}};
    for (const Group& group : groups()) {
        if (group.tier <= last_tier) tests.push_back(generate(group, lines_per_test, seed));
    }
    return tests;
}

}  // namespace descent::judge
