#include "judge/run/build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <sstream>

#include "judge/run/build_cache.h"
#include "judge/run/java.h"
#include "judge/run/toolchain.h"
#include "judge/run/words.h"
#include "support/files.h"
#include "support/terminal.h"

namespace descent::judge {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_source_bytes = 16 * megabyte;
constexpr Limits compile_limits{
    .cpu = std::chrono::seconds(60), .memory_bytes = 2048 * megabyte, .file_bytes = 512 * megabyte};

// Keys, tokens and a repository's history live under such names.
void hide_dot_files(const fs::path& folder, FileAccess& access) {
    std::error_code unlisted;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(fs::canonical(folder, unlisted), unlisted)) {
        if (entry.path().filename().string().starts_with('.')) access.hidden.insert(entry.path());
    }
}

Confinement run_confinement(const BuildOptions& options, const std::vector<fs::path>& own_files) {
    Confinement confinement{options.guards, options.access};
    std::vector<fs::path>& readable = confinement.access.readable;
    readable.insert(readable.end(), own_files.begin(), own_files.end());
    const char* libraries = std::getenv("LD_LIBRARY_PATH");
    std::istringstream folders(libraries == nullptr ? "" : libraries);
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (folder.starts_with('/')) readable.emplace_back(folder);
    }
    return confinement;
}

// Headers may be anywhere, so a compiler reads all that is not kept from it.
Confinement compile_confinement(Confinement confinement, const fs::path& source) {
    FileAccess& access = confinement.access;
    access.readable.insert(access.readable.end(), {"/", source.parent_path(), source});
    access.hidden.insert({"/dev", "/run"});
    if (const char* home = std::getenv("HOME")) {
        hide_dot_files(home, access);
        for (const char* part : {"", ".local/include", ".local/lib"})
            access.readable.push_back(fs::path(home) / part);
    }
    return confinement;
}

// `copy` is what the compiler was given in place of `source`, if anything.
std::string compile_error(const Run& run, const std::string& source, const std::string& copy) {
    std::string message = run.output.substr(0, 4 * kilobyte) + run.error_head;
    if (run.error_head != run.error_tail) message += "\n...\n";
    for (std::size_t at = 0; (at = message.find(copy, at)) != std::string::npos; at += source.size()) {
        message.replace(at, copy.size(), source);
    }
    if (message.find("No space left on device") != std::string::npos) {
        throw std::runtime_error("the compiler found the disk full (set TMPDIR to another):\n" + message);
    }
    if (run.ending == Ending::exit_code || run.ending == Ending::signal) return message;
    return message + "The compiler was stopped at its limit of 60 s, 2 GB of memory or 512 MB of files.\n";
}

// The source, what it included, and the files that the flags name.
std::vector<std::string> inputs_read(const Fields& fields, const fs::path& rules) {
    std::vector<std::string> inputs = fields.at("{source}");
    for (const std::string& flag : fields.at("{flags}")) {
        std::error_code not_a_path;
        if (fs::is_regular_file(flag, not_a_path)) inputs.push_back(flag);
    }
    if (!fs::is_regular_file(fs::symlink_status(rules))) return inputs;
    for (std::string& input : prerequisites(read_file(rules))) inputs.push_back(std::move(input));
    return inputs;
}

// Returns the folder of what was made.
fs::path compile(const fs::path& source, const fs::path& working_folder, const CacheEntry& cache,
                 Build& built) {
    Program& program = built.program;
    program.workshop = std::make_shared<Sandbox>(compile_confinement(program.confinement, source));
    const fs::path& scratch = program.workshop->scratch();
    fs::path out = scratch / "out";
    fs::create_directory(out);
    const auto started = fs::file_time_type::clock::now();
    Fields fields = program.fields;
    fields["{out}"] = {out};
    if (program.language->names_file_after_class) fields["{source}"] = {stage_java_source(source, scratch)};
    Progress progress("Compiling");
    const auto show = [&] { progress.update(source.filename().string()); };
    const Run run = program.workshop->run(fill_in(program.language->compile, fields), "", compile_limits,
                                          working_folder, show);
    if (run.ending != Ending::success) {
        built.compile_error = compile_error(run, source, fields["{source}"][0]);
        return out;
    }
    if (cache.store(out, inputs_read(program.fields, out / "inputs.d"), started)) {
        program.workshop.reset();
        return cache.folder();
    }
    std::error_code no_such_file;  // the compiler itself cannot change a mode
    if (!fs::is_symlink(out / "main")) fs::permissions(out / "main", fs::perms::owner_all, no_such_file);
    return out;
}

Build build_source(const fs::path& source, const Language& language, const BuildOptions& options) {
    if (fs::file_size(source) > max_source_bytes)
        throw std::runtime_error(source.string() + " is over 16 MB");
    const Toolchain toolchain = find_toolchain(language);
    const CommandLine flags = split_flags(options.flags.value_or(std::string(language.flags)));
    Build built{{&language,
                 {{"{tool}", {toolchain.tool}},
                  {"{home}", {toolchain.files[0]}},
                  {"{source}", {source}},
                  {"{flags}", flags}},
                 run_confinement(options, toolchain.files)}};
    Program& program = built.program;
    const fs::path working_folder =
        options.flags ? fs::current_path() : "";  // flags may name paths from here
    // A build made when the answers could be read may hold them.
    const std::size_t hidden_hash = std::hash<std::string>()(fmt::format("{}", options.access.hidden));
    const CacheEntry cache(fmt::format("{}{}\n{}\n{}\n{:?} {} {}\n{}", toolchain.identity, language.compile,
                                       program.fields, search_paths(), working_folder.string(),
                                       options.guards.landlock_version, hidden_hash, read_file(source)));
    built.cached = cache.is_current();
    const fs::path out = built.cached ? cache.folder() : compile(source, working_folder, cache, built);
    program.fields["{out}"] = {out};
    program.static_bytes = loaded_bytes(out / "main");
    if (language.names_file_after_class) program.fields["{main}"] = {java_main_class(source, out)};
    FileAccess& access = program.confinement.access;
    access.readable.push_back(out);
    if (language.reads_source_folder) {
        const fs::path real = fs::canonical(source);
        access.readable.insert(access.readable.end(), {real, real.parent_path()});
        hide_dot_files(real.parent_path(), access);
    }
    return built;
}

Build take_executable(const fs::path& path, const BuildOptions& options) {
    static const Language executable{
        .name = "executable", .run = {"{source}"}, .out_of_memory = "std::bad_alloc"};
    if (!allows_programs(path))
        throw std::runtime_error(path.string() + " is on a file system mounted noexec");
    if (access(path.c_str(), X_OK) != 0) {
        std::vector<std::string_view> extensions;
        for (const Language& language : languages()) extensions.push_back(language.extensions[0]);
        throw std::runtime_error(fmt::format("{} is neither an executable nor a source file ({})",
                                             path.string(), fmt::join(extensions, ", ")));
    }
    return {{&executable, {{"{source}", {path}}}, run_confinement(options, {path}), loaded_bytes(path)}};
}

}  // namespace

Build build(const fs::path& submission, const BuildOptions& options) {
    fs::path path = submission;
    if (!fs::exists(path) && !path.has_parent_path()) path = find_on_path(submission.string());
    if (!fs::is_regular_file(path)) {
        throw std::runtime_error(submission.string() +
                                 (fs::exists(path) ? " is not a file" : " does not exist"));
    }
    path = fs::canonical(fs::absolute(path).parent_path()) / path.filename();
    const Language* language = find_language(path);
    return language == nullptr ? take_executable(path, options) : build_source(path, *language, options);
}

}  // namespace descent::judge
