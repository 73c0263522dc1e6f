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
#include "judge/shrink/shrinker.h"

namespace descent::judge {

// One of the problem's own programs or files has failed. That is never a submission's verdict.
struct ProblemFault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The reference solution did not end normally on an input.
struct ReferenceFault : ProblemFault {
    ReferenceFault(const ProblemFault& fault, bool by_limit) : ProblemFault(fault), passed_limit(by_limit) {}

    bool passed_limit;  // it did not crash, so it may still answer a smaller input
};

using Checker = std::function<Ruling(const Test& test, const Content& output)>;

// Runs the submission against the interactor. It leaves the verdict to the caller, who ranks a failed run
// above the ruling; a run that the ruling cut short ends as Ending::cancelled.
using Interactor = std::function<Outcome(const Test& test, const Program& submission, const Call& call)>;

// Why the test's input is not valid; nothing if it is.
using Validator = std::function<std::optional<std::string>(const Test& test)>;

struct Reduction {
    std::string input;  // the last candidate that failed, or else the original
    std::string learned_format{};
    bool is_guess = false;  // nothing but what was learned says that the input is valid
};

// Tries no candidate after `budget`. It may try invalid ones only if the problem has a validator.
// `suspect` is the index of the first answer that is wrong or missing.
using Reducer = std::function<Reduction(std::string_view input, const StillFails& still_fails,
                                        std::chrono::milliseconds budget, std::size_t suspect)>;

// The answer to a test's input. `timeout` lowers the time that it may take. Throws ReferenceFault.
using Reference = std::function<Content(const Test& test, std::optional<Microseconds> timeout)>;

struct RandomTests {
    std::function<Test(std::uint64_t seed, std::size_t size)> draw{};
    bool have_sizes = false;    // or else `size` means nothing
    bool are_complete = false;  // certainly valid, and with their answers
    std::size_t cases_each = 1;
};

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
    // The problem's own programs are compiled when first used. These jobs do so early, side by side.
    std::vector<std::function<void()>> jury_builds{};

    // The rest are optional.
    std::function<Source(Source)> prepare{};  // adds to a submission, or refuses it with a BuildError
    std::vector<Validator> validators{};
    Reference reference{};
    bool has_answers = true;  // or else the reference gives none, and only crashes and limits count
    RandomTests random_tests{};
    Reducer reducer{};
    std::chrono::milliseconds shrink_budget = std::chrono::seconds(3);  // `test` shrinks unasked, so briefly
    bool uses_sanitizers = false;  // for a second run of a C or C++ failure
    std::string trivial_input{};   // a valid input that takes no work, to show what starting up costs
    std::function<std::optional<Explanation>(const Test& test, const Outcome& outcome)> explain{};

    bool has_validator() const { return !validators.empty(); }

    // Why the first validator that rejects the input does so; nothing if they all accept it.
    std::optional<std::string> complaint_about(const Test& test) const {
        for (const Validator& validator : validators) {
            if (std::optional<std::string> complaint = validator(test)) return complaint;
        }
        return std::nullopt;
    }
};

}  // namespace descent::judge
