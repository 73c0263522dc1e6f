#include "judge/run/language.h"

#include <algorithm>
#include <string>

#include "support/files.h"

namespace descent::judge {

using namespace std::chrono_literals;

Limits Allowance::added_to(Limits limits) const {
    limits.cpu = limits.cpu * time_factor + extra_time;
    limits.idle = limits.idle * time_factor + extra_time;
    limits.memory_bytes += extra_memory_bytes;
    return limits;
}

std::span<const Language> languages() {
    static const Language::Words compile_c{"{tool}", "{source}",       "{flags}", "-MMD",
                                           "-MF",    "{out}/inputs.d", "-o",      "{out}/main"};
    static const std::vector<Language> table{
        {.name = "C",
         .extensions = {".c"},
         .probe = {"gcc", "--version"},
         .flags = "-O2 -std=gnu17 -lm",
         .compile = compile_c,
         .run = {"{out}/main"}},
        {.name = "C++",
         .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP"},
         .probe = {"g++", "--version"},
         .flags = "-O2 -std=gnu++20",
         .compile = compile_c,
         .run = {"{out}/main"},
         .out_of_memory = "std::bad_alloc"},
        {.name = "Python",
         .extensions = {".py"},
         .probe = {"python3", "-Ic",
                   "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"},
         .compile = {"{home}", "-I", "-X", "pycache_prefix={out}", "-m", "py_compile", "{source}"},
         .run = {"{home}", "-B", "{flags}", "{source}"},
         .allowance = {3, 500ms, 32 * megabyte},
         .out_of_memory = "MemoryError",
         .reads_source_folder = true},
        {.name = "Java",
         .extensions = {".java"},
         .probe = {"javac", "-J-XshowSettings:properties", "-version"},
         .home_marker = "java.home = ",
         .flags = "-encoding UTF-8",
         .compile = {"{home}/bin/javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-proc:none",
                     "-cp", "{out}", "{flags}", "-d", "{out}", "{source}"},
         .run = {"{home}/bin/java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx{memory_kb}k", "-Xms16m",
                 "-Xss{stack_kb}k", "-cp", "{out}", "{main}"},
         .allowance = {2, 2000ms, 128 * megabyte},
         .out_of_memory = "java.lang.OutOfMemoryError",
         .names_file_after_class = true},
        {.name = "Rust",
         .extensions = {".rs"},
         .probe = {"rustc", "--print", "sysroot"},
         .flags = "-O --edition 2021",
         .compile = {"{home}/bin/rustc", "{source}", "{flags}", "--crate-name", "main", "--emit",
                     "link={out}/main,dep-info={out}/inputs.d", "--out-dir", "{out}"},
         .run = {"{out}/main"},
         .out_of_memory = "memory allocation of"},
    };
    return table;
}

const Language* find_language(const std::filesystem::path& source) {
    std::string extension = source.extension();
    if (extension.empty()) {
        const std::string start = read_file(source, 256);
        if (start.starts_with("#!") && start.find("python") < start.find('\n')) extension = ".py";
    }
    for (const Language& language : languages()) {
        if (std::ranges::count(language.extensions, extension) > 0) return &language;
    }
    return nullptr;
}

}  // namespace descent::judge
