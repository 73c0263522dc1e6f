#include "judge/workflow/stress.h"

#include <fmt/format.h>

#include <mutex>

#include "support/parallel.h"
#include "support/terminal.h"

namespace descent::judge {
namespace {

void send_batches(Referee& referee, const Settings& settings, std::chrono::duration<double> duration,
                  StressRecord& record) {
    const auto start = std::chrono::steady_clock::now();
    Progress progress("Stressing");
    std::mutex mutex;
    std::atomic<std::uint64_t> next = 0;
    std::atomic<bool> over = false;
    in_parallel(settings.jobs, [&](const std::atomic<bool>& stop) {
        while (!stop && !over) {
            const std::uint64_t index = next++;
            Test test = referee.problem().random_test(record.seed + index);
            Outcome outcome = referee.judge(test, settings.jobs > 1);
            const std::lock_guard lock(mutex);
            if (outcome.verdict == Verdict::accepted) {
                record.cases += referee.problem().cases_per_random_test;
                if (!record.inexact) record.inexact = outcome.ruling.inexact;
                record.remarks.add(outcome.ruling, index);
            } else if (!record.failure || index < record.failing_seed - record.seed) {
                record.verdict = outcome.verdict;
                record.failing_seed = record.seed + index;
                record.failure = {std::move(test), std::move(outcome)};
            }
            record.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            over = record.failure || record.seconds >= duration.count();
            progress.update(record.seconds / duration.count(), fmt::format("{} cases", record.cases));
        }
    });
}

}  // namespace

StressRecord stress(const Source& submission, const Problem& problem, const Settings& settings,
                    std::chrono::duration<double> duration, std::uint64_t seed) {
    Referee referee(submission, problem, settings.build);
    StressRecord record{referee.setup(), Verdict::accepted, seed};
    if (record.setup.compile_error) return {record.setup, Verdict::compile_error, seed};
    send_batches(referee, settings, duration, record);
    if (record.failure) record.failure = shortest_failure(referee, {*record.failure});
    return record;
}

}  // namespace descent::judge
