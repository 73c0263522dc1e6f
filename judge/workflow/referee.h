// One run of a submission, to a verdict.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string>

#include "judge/check/check.h"
#include "judge/quadratic/generate.h"
#include "judge/run/build.h"
#include "support/parallel.h"

namespace descent::judge {

enum class Verdict {
    accepted,
    wrong_answer,
    time_limit,
    memory_limit,
    output_limit,
    run_time_error,
    compile_error
};

// What test, stress and bench share.
struct Settings {
    BuildOptions build;
    Limits limits;                   // before the language's allowance
    bool output_limit_grows = true;  // to twice the answer, where that is more
    Comparison comparison;
    Tier tier = Tier::contest;
    int jobs = core_count();
};

// How a submission was judged, for the head of a report.
struct Setup {
    std::string submission;
    std::string_view language;
    Limits limits;  // with the allowance
    bool has_allowance = false;
    Guards guards;
    bool cached = false;
    std::optional<std::string> compile_error;
};

struct Outcome {
    Verdict verdict = Verdict::accepted;
    Run run;
    std::optional<Mismatch> mismatch;  // with a wrong answer
    std::optional<Mismatch> inexact;   // where accepted output differs as text
};

// Any thread may use it, each with its own sandbox.
class Referee {
  public:
    Referee(const std::filesystem::path& submission, const Settings& settings);

    const Setup& setup() const { return setup_; }
    Sandbox new_sandbox() const { return Sandbox(program_.confinement); }

    Outcome judge_once(Sandbox& sandbox, const TestData& test, Limits limits, const Tick& tick = {}) const;

    // Neighbours slow a program even in CPU time, so a doubtful time-out is run again with the others paused.
    Outcome judge(Sandbox& sandbox, const TestData& test, bool has_neighbours, const Tick& tick = {});

  private:
    Referee(const std::filesystem::path& submission, const Settings& settings, Build built);

    Program program_;
    Setup setup_;
    Comparison comparison_;
    bool output_limit_grows_;
    std::mutex turnstile_;  // lets a run that wants the machine alone stop new ones from starting
    std::shared_mutex machine_;
    std::atomic<bool> known_to_time_out_ = false;
};

}  // namespace descent::judge
