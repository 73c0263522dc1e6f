#include "judge/cli/json_report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/cli/wording.h"

namespace descent::judge {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t max_text_bytes = megabyte;

// In ASCII, so that no output can steer a terminal. Bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& json) { return json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n'; }

Json to_json(const Mismatch& mismatch) {
    return {{"line", mismatch.case_index + 1}, {"expected", mismatch.expected}, {"got", mismatch.got}};
}

Json to_json(const Failure& failure, const Limits& limits) {
    const TestData& test = failure.test;
    const Run& run = failure.outcome.run;
    Json json{
        {"input", test.input.substr(0, max_text_bytes)},
        {"expected", test.answer.substr(0, max_text_bytes)},
        {"got", run.output.substr(0, max_text_bytes)},
        {"truncated", std::max({test.input.size(), test.answer.size(), run.output.size()}) > max_text_bytes},
        {"test", test.name},
        {"shrunk", failure.shrunk_from_lines > 0},
        {"reason", reason(failure.outcome, limits)},
        {"stderr", run.error_tail}};
    if (run.ending == Ending::exit_code) json["exit_code"] = run.code;
    if (run.ending == Ending::signal) json["signal"] = run.code;
    if (failure.outcome.mismatch) json["mismatch"] = to_json(*failure.outcome.mismatch);
    if (failure.literal)
        json["literal"] = {{"fact", failure.literal->fact}, {"command", failure.literal->lab_command}};
    return json;
}

Json summary(const Setup& setup, Verdict verdict, const std::optional<Failure>& failure) {
    Json json{{"verdict", short_name(verdict)},
              {"submission", setup.submission},
              {"language", setup.language},
              {"cached_build", setup.cached},
              {"limits",
               {{"cpu_ms", in_milliseconds(setup.limits.cpu)},
                {"memory_kb", setup.limits.memory_bytes / kilobyte}}},
              {"confinement",
               {{"landlock", setup.guards.landlock_version > 0}, {"seccomp", setup.guards.seccomp}}}};
    if (setup.compile_error) json["compile_error"] = *setup.compile_error;
    if (failure) json["failure"] = to_json(*failure, setup.limits);
    return json;
}

Json to_json(const Timing& timing, const Race& race, const Entrant& entrant) {
    const double seconds = timing.cpu_ms.mean / 1000;
    return {
        {"submission", entrant.setup.submission},           {"speed", timing.speed.mean},
        {"speed_deviation", timing.speed.deviation},        {"cpu_ms", timing.cpu_ms.mean},
        {"cpu_ms_deviation", timing.cpu_ms.deviation},      {"lines_per_second", race.lines / seconds},
        {"mb_per_second", race.bytes / seconds / megabyte}, {"memory_kb", timing.memory_bytes / kilobyte}};
}

}  // namespace

std::string json_report(const TestRecord& record) {
    Json json = summary(record.setup, record.verdict, record.failure);
    Json tests = Json::array();
    Microseconds total{};
    for (const TestResult& test : record.tests) {
        tests.push_back({{"name", test.name},
                         {"verdict", short_name(test.verdict)},
                         {"cpu_ms", in_milliseconds(test.usage.cpu)},
                         {"wall_ms", in_milliseconds(test.usage.wall)},
                         {"memory_kb", test.usage.memory_bytes / kilobyte}});
        if (test.inexact) tests.back()["inexact"] = to_json(*test.inexact);
        total += test.usage.cpu;
    }
    json["total_cpu_ms"] = in_milliseconds(total);
    json["tests"] = std::move(tests);
    return dump(json);
}

std::string json_report(const StressRecord& record, std::string_view replay_command) {
    Json json = summary(record.setup, record.verdict, record.failure);
    json.update({{"cases", record.cases}, {"seconds", record.seconds}, {"seed", record.seed}});
    if (record.inexact) json["inexact"] = to_json(*record.inexact);
    if (record.failure) json["replay"] = replay_command;
    return dump(json);
}

std::string json_report(const BenchRecord& record) {
    Json json{{"submissions", Json::array()}, {"inputs", Json::array()}};
    for (const Entrant& entrant : std::span(record.entrants).subspan(1)) {
        json["submissions"].push_back(summary(entrant.setup, entrant.verdict, entrant.failure));
    }
    for (const Race& race : record.races) {
        Json timings;
        for (const Timing& timing : race.timings)
            timings.push_back(to_json(timing, race, record.entrants[timing.entrant]));
        json["inputs"].push_back(
            {{"group", race.group}, {"lines", race.lines}, {"bytes", race.bytes}, {"timings", timings}});
    }
    return dump(json);
}

}  // namespace descent::judge
