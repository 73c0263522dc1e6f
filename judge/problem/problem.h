// All that the workflows know of a problem. Any thread may call its functions.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "judge/problem/test.h"
#include "judge/run/program.h"
#include "judge/run/source.h"

namespace descent::judge {

// One of the problem's own programs or files has failed. That is never a submission's verdict.
struct ProblemFault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

using Checker = std::function<Ruling(const Test& test, const Content& output)>;

// Runs the submission against the interactor. It leaves the verdict to the caller, who ranks a failed run
// above the ruling; a run that the ruling cut short ends as Ending::cancelled.
using Interactor = std::function<Outcome(const Test& test, const Program& submission, const Call& call)>;

// Why the test's input is not valid; nothing if it is.
using Validator = std::function<std::optional<std::string>(const Test& test)>;

// Runs the submission on a candidate.
using InputFails = std::function<bool(const std::string& input)>;

// Returns the last candidate that failed, or else `input`. It offers only valid candidates, and none after
// `budget`. `suspect` is the index of the first answer that is wrong or missing.
using Reducer = std::function<std::string(std::string_view input, const InputFails& still_fails,
                                          std::chrono::milliseconds budget, std::size_t suspect)>;

struct Explanation {
    std::string fact;     // a whole sentence
    std::string command;  // one that shows it, quoted for a shell
};

struct Problem {
    Limits limits{};
    bool gives_allowance = true;     // to slow languages
    bool output_limit_grows = true;  // to twice the answer, where that is more
    std::vector<Test> tests{};
    std::set<std::string> secret_files{};  // canonical paths that no submission, nor its compiler, may read
    std::vector<std::string> notes{};      // whole sentences on what the judge leaves out

    // It has one of these two.
    Checker checker{};
    Interactor interactor{};
    // They compile their programs when first called. These do that early, so that it can be side by side.
    std::vector<std::function<void()>> checker_builds{};

    // The rest are optional.
    std::function<Source(Source)> prepare{};  // adds to a submission, or refuses it with a BuildError
    Validator validator{};
    std::function<Content(const Test& test)> reference{};  // the answer to a test's input
    std::function<Test(std::uint64_t seed)> random_test{};
    std::size_t cases_per_random_test = 1;
    Reducer reducer{};
    std::string trivial_input{};  // a valid input that takes no work, to show what starting up costs
    std::function<std::optional<Explanation>(const Test& test, const Outcome& outcome)> explain{};
};

}  // namespace descent::judge
