// The options that say how to make, check and answer inputs, and the Problem that they describe.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "judge/cli/problem_choice.h"
#include "judge/format/generate.h"

namespace descent::judge {

struct HelperChoice {
    std::optional<std::filesystem::path> reference;
    std::optional<std::filesystem::path> generator;
    std::optional<std::filesystem::path> validator;
    std::optional<format::Generator> input;

    bool is_given() const { return reference || generator || validator || input; }
};

// All of a file, or of stdin for "-".
std::string read_input_file(const std::string& file);

// The package's problem or else the described one, with the helpers laid over it. It has a reducer unless
// all that it could go by is the one failing input.
Problem helped_problem(const ProblemChoice& choice, const HelperChoice& helpers, const Settings& settings);

// One with no input or answer, to which a package's programs are applied as to its own tests.
Test test_like(const std::vector<Test>& tests);

// For a problem with no generator: draws from the format that is stated, or that its tests show.
void add_random_tests(Problem& problem, const HelperChoice& helpers);

}  // namespace descent::judge
