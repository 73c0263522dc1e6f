#include "judge/workflow/stress.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/parallel.h"
#include "support/terminal.h"

namespace descent::judge {
namespace {

TestData batch(Tier last_tier, std::uint64_t seed) {
    const std::size_t count =
        std::ranges::count_if(groups(), [&](auto& group) { return group.tier <= last_tier; });
    return generate(groups()[seed % count], batch_lines, seed);
}

void send_batches(Referee& referee, const Settings& settings, std::chrono::duration<double> duration,
                  StressRecord& record) {
    const auto start = std::chrono::steady_clock::now();
    Progress progress("Stressing");
    std::mutex mutex;
    std::atomic<std::uint64_t> next = 0;
    std::atomic<bool> over = false;
    in_parallel(settings.jobs, [&](const std::atomic<bool>& stop) {
        Sandbox sandbox = referee.new_sandbox();
        while (!stop && !over) {
            const std::uint64_t index = next++;
            TestData test = batch(settings.tier, record.seed + index);
            Outcome outcome = referee.judge(sandbox, test, settings.jobs > 1);
            const std::lock_guard lock(mutex);
            if (outcome.verdict == Verdict::accepted) {
                record.cases += batch_lines;
                if (!record.inexact) record.inexact = outcome.inexact;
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

StressRecord stress(const std::filesystem::path& submission, const Settings& settings,
                    std::chrono::duration<double> duration, std::uint64_t seed) {
    Referee referee(submission, settings);
    StressRecord record{referee.setup(), Verdict::accepted, seed};
    if (record.setup.compile_error) return {record.setup, Verdict::compile_error, seed};
    send_batches(referee, settings, duration, record);
    if (record.failure) record.failure = shrink_failure(referee, std::move(*record.failure));
    return record;
}

}  // namespace descent::judge
