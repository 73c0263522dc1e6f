// A problem against what its authors say of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/problem/examples.h"
#include "judge/workflow/test.h"

namespace descent::judge {

// How a submission departs from a requirement.
struct Departure {
    Requirement requirement;
    std::optional<std::size_t>
        test{};  // has a verdict that is not permitted; unset if a required one is missing
};

struct ExampleResult {
    std::string name;
    TestRecord record;  // `not_judged` says why it was skipped
    std::optional<Departure> departure{};

    bool is_skipped() const { return record.not_judged.has_value(); }
    bool is_unmet() const { return !is_skipped() && (departure || record.setup.compile_error); }
};

struct VerifyRecord {
    std::optional<Microseconds> time_limit;  // nothing if none is stated and none could be derived
    std::size_t inputs_validated = 0;
    std::vector<std::string> complaints{};  // about the package's files, and what it lacks
    std::vector<ExampleResult> submissions{};

    bool is_sound() const;
};

VerifyRecord verify(const Problem& problem, const Examples& examples, const Settings& settings);

// By the examples' time rule. It is kept in the cache while their files stay the same.
// Throws ProblemFault if none of the submissions that set it can be run.
Microseconds derived_time_limit(const Problem& problem, const Examples& examples, const Settings& settings);

}  // namespace descent::judge
