// Whole processes in turn, by CPU time. Prints the ratio table of docs/performance.md.
#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>

#include "judge/quadratic/generate.h"
#include "support/testing.h"

namespace descent {
namespace {

struct Race {
    const char* group;
    long lines;
    const char* contender = "solution";
    const char* line_end = "\n";
};

constexpr long usual_lines = 3'000'000;
constexpr const char* peers[] = {"typical", "library", "expert"};

double cpu_seconds(const char* name, const std::filesystem::path& input) {
    std::string program = fmt::format("{}/{}", CONTENDERS, name);
    char* arguments[] = {program.data(), nullptr};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, input.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = posix_spawn(&child, arguments[0], &files, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    rusage used{};
    if (status != 0 || wait4(child, &status, 0, &used) < 0 || status != 0) throw std::runtime_error(program);
    return used.ru_utime.tv_sec + used.ru_stime.tv_sec +
           (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

void write_input(const Race& race, const std::filesystem::path& path) {
    std::ofstream file(path);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    for (long done = 0, seed = 2027; done < race.lines; done += 100'000, ++seed) {
        const long count = std::min(race.lines - done, 100'000L);
        std::string text;
        for (const char letter : judge::generate(judge::find_group(race.group), count, seed).input) {
            if (letter == '\n')
                text += race.line_end;
            else
                text += letter;
        }
        file << text;
    }
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

// Only `typical` is raced on the groups whose numbers are too long for the others.
bool can_solve(std::string_view peer, std::string_view group) {
    return peer == "typical" || (group != "ties" && group != "wide");
}

void run(benchmark::State& state, const Race& race) {
    const TestFolder folder;
    const auto input = folder.path() / "in";
    write_input(race, input);
    std::map<std::string, std::vector<double>> samples;
    while (state.KeepRunning()) {
        const double ours = cpu_seconds(race.contender, input);
        state.SetIterationTime(ours);
        samples["ns"].push_back(ours * 1e9 / race.lines);
        for (const char* peer : peers) {
            if (can_solve(peer, race.group)) samples[peer].push_back(cpu_seconds(peer, input) / ours);
        }
    }
    for (const auto& [name, values] : samples) {
        const double middle = state.counters[name] = median(values);
        std::vector<double> deviations;
        for (const double value : values) deviations.push_back(std::abs(value - middle));
        state.counters[name + "_spread"] = median(deviations);
    }
}

class Table : public benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override {
        fmt::print("| {:42} | ns a line | x typical    | x library    | x expert     |\n", "input");
        fmt::print("|{:-<44}|----------:|-------------:|-------------:|-------------:|\n", "");
        return true;
    }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (Run each : runs) {
            fmt::print("| {:42} | {:9.1f} |", each.run_name.function_name, each.counters["ns"].value);
            for (const std::string peer : peers) {
                const double ratio = each.counters[peer], spread = each.counters[peer + "_spread"];
                fmt::print(" {:>12} |", ratio > 0 ? fmt::format("{:.2f} ± {:.2f}", ratio, spread) : "");
            }
            fmt::print("\n");
            std::fflush(stdout);
        }
    }
};

void add(const Race& race, const char* remark = "") {
    const std::string name = fmt::format("{}, {} lines{}", race.group, race.lines, remark);
    const long rounds = std::clamp(usual_lines / race.lines * 5, 5L, 301L);
    benchmark::RegisterBenchmark(name.c_str(), run, race)->UseManualTime()->Iterations(rounds);
}

}  // namespace
}  // namespace descent

int main(int count, char** arguments) {
    using descent::add, descent::usual_lines;
    benchmark::Initialize(&count, arguments);
    for (const char* group : {"integers", "decimals", "printf"}) {
        add({group, usual_lines});
        add({group, usual_lines, "solution", "\r\n"}, ", CRLF");
        add({group, usual_lines, "solution_unoptimised"}, ", no -O");
    }
    add({"decimals", usual_lines, "solution_plain"}, ", plain path");
    for (const char* group : {"repr", "wide", "ties"}) add({group, usual_lines});
    for (const long lines : {2, 1000, 10'000, 100'000, 1'000'000, 10'000'000}) add({"decimals", lines});
    descent::Table table;
    benchmark::RunSpecifiedBenchmarks(&table);
}
