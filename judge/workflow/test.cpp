#include "judge/workflow/test.h"

#include "judge/workflow/test_folder.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/terminal.h"

namespace descent::judge {
namespace {

using LoadTest = std::function<TestData(std::size_t index)>;

// A test is in memory only while it runs, or if it is the failure to report.
TestRecord run_tests(Referee& referee, int jobs, std::size_t count, const LoadTest& load) {
    TestRecord record{referee.setup()};
    if (record.setup.compile_error) return {record.setup, Verdict::compile_error};
    record.tests.resize(count);
    jobs = std::min<std::size_t>(jobs, count);
    Progress progress("Testing");
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::pair<bool, std::size_t> reported_rank{true, count};
    in_parallel(jobs, [&](const std::atomic<bool>& stop) {
        Sandbox sandbox = referee.new_sandbox();
        for (std::size_t index = 0; !stop && (index = next++) < count;) {
            TestData test = load(index);
            const auto show = [&] { progress.update(static_cast<double>(index) / count, test.name); };
            show();
            Outcome outcome = referee.judge(sandbox, test, jobs > 1, show);
            record.tests[index] = {test.name, outcome.verdict, outcome.run.usage, outcome.inexact};
            const std::pair rank(outcome.verdict == Verdict::wrong_answer, index);
            const std::lock_guard lock(mutex);
            if (outcome.verdict == Verdict::accepted || rank > reported_rank) continue;
            reported_rank = rank;
            record.verdict = outcome.verdict;
            record.failure = {std::move(test), std::move(outcome)};
        }
    });
    return record;
}

}  // namespace

TestRecord test_built_in(Referee& referee, const Settings& settings) {
    std::vector<TestData> tests = built_in_tests(settings.tier);
    TestRecord record = run_tests(referee, settings.jobs, tests.size(),
                                  [&](std::size_t index) { return std::move(tests[index]); });
    if (record.failure) record.failure = shrink_failure(referee, std::move(*record.failure));
    return record;
}

TestRecord test_folder(const std::filesystem::path& submission, const std::filesystem::path& folder,
                       Settings settings) {
    FolderTests found = find_tests(folder);
    settings.build.access.hidden.merge(found.files);
    Referee referee(submission, settings);
    return run_tests(referee, settings.jobs, found.tests.size(), [&](std::size_t index) {
        const TestFiles& files = found.tests[index];
        TestData test{files.name, read_file(files.input), read_file(files.answer)};
        if (is_utf16(test.input) || is_utf16(test.answer)) {
            throw std::runtime_error((is_utf16(test.input) ? files.input : files.answer) +
                                     " is UTF-16; save it as UTF-8");
        }
        return test;
    });
}

}  // namespace descent::judge
