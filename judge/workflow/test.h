#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/workflow/failure.h"

namespace descent::judge {

struct TestResult {
    std::string name;
    Verdict verdict = Verdict::accepted;
    Usage usage;
    std::optional<Mismatch> inexact;
};

struct TestRecord {
    Setup setup;
    // That of the first test that crashed or passed a limit, or else of the first wrong one.
    Verdict verdict = Verdict::accepted;
    std::vector<TestResult> tests{};
    std::optional<Failure> failure{};
};

// Runs every built-in test, and shrinks the failure.
TestRecord test_built_in(Referee& referee, const Settings& settings);

// Runs every test in the folder, whose files the submission and its compiler cannot read.
TestRecord test_folder(const std::filesystem::path& submission, const std::filesystem::path& folder,
                       Settings settings);

}  // namespace descent::judge
