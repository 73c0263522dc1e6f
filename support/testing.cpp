#include "support/testing.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <system_error>

#include "support/files.h"
#include "support/text.h"

namespace descent {

std::uint64_t test_seed() {
    const char* text = std::getenv("DESCENT_SEED");
    const std::uint64_t seed = text == nullptr ? 1 : std::stoull(text);
    fmt::print("DESCENT_SEED={}\n", seed);
    std::fflush(stdout);
    return seed;
}

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(DESCENT_SOURCE_DIR) / relative;
}

TestFolder::TestFolder() {
    std::string name = std::filesystem::temp_directory_path() / "descent-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
    path_ = name;
}

TestFolder::~TestFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

ShellResult run_shell(std::string_view command, std::string_view input, const std::filesystem::path& folder) {
    const TestFolder streams;
    const TestFolder fresh;
    write_file(streams.path() / "in", input);
    const std::string script = fmt::format("PATH={0}:$PATH; cd {1} && ({2}\n) <{3}/in >{3}/out 2>{3}/err",
                                           shell_quote(DESCENT_BIN_DIR),
                                           shell_quote((folder.empty() ? fresh.path() : folder).string()),
                                           command, shell_quote(streams.path().string()));
    const int status = std::system(script.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            read_file(streams.path() / "out"), read_file(streams.path() / "err")};
}

}  // namespace descent
