#include "judge/run/sandbox.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>

#include "judge/run/launcher.h"
#include "judge/run/lifeline.h"
#include "judge/run/system_call.h"

namespace descent::judge {
namespace {

constexpr std::int64_t error_excerpt_bytes = 16 * kilobyte;

Descriptor memory_file() {
    return Descriptor(
        checked(memfd_create("stream", MFD_CLOEXEC | MFD_ALLOW_SEALING), "cannot make a stream"));
}

Descriptor sealed_file(std::string_view content) {
    Descriptor file = memory_file();
    for (std::size_t done = 0; done < content.size();) {
        done +=
            checked(pwrite(file.get(), &content[done], content.size() - done, done), "cannot hold the input");
    }
    checked(fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK),
            "cannot seal the input");
    return file;
}

enum class Side { head, tail };

std::string read_stream(const Descriptor& file, std::int64_t max_bytes, Side side) {
    const std::int64_t size = checked(lseek(file.get(), 0, SEEK_END), "cannot read the output");
    std::string text(std::min(size, max_bytes), '\0');
    const std::int64_t start = side == Side::head ? 0 : size - text.size();
    for (std::size_t done = 0; done < text.size();) {
        const ssize_t got = pread(file.get(), &text[done], text.size() - done, start + done);
        done += checked(got == 0 ? -1 : got, "cannot read the output");
    }
    return text;
}

std::vector<std::string> variables(std::initializer_list<const char*> names) {
    std::vector<std::string> settings;
    for (const char* name : names) {
        if (const char* value = std::getenv(name)) settings.push_back(std::string(name) + '=' + value);
    }
    return settings;
}

}  // namespace

std::vector<std::string> search_paths() {
    return variables({"LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"});
}

std::vector<std::string> plain_environment() {
    std::vector<std::string> environment = search_paths();
    std::ranges::copy(variables({"PATH"}), std::back_inserter(environment));
    environment.insert(environment.end(), {"LANG=C.UTF-8", "CCACHE_DISABLE=1"});
    return environment;
}

Sandbox::Sandbox(Confinement confinement) : confinement_(std::move(confinement)) {
    try {
        start();
    } catch (...) {
        stop();
        throw;
    }
}

Sandbox::~Sandbox() { stop(); }

void Sandbox::start() {
    const Guards guards = confinement_.guards;
    const Descriptor ruleset =
        guards.landlock_version > 0 ? make_ruleset(confinement_.access, guards) : Descriptor();
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "cannot launch");
    channel_ = Descriptor(ends[0]);
    keeper_ = start_launcher(Descriptor(ends[1]).get(), ruleset.get(), guards, confinement_.environment);
    scratch_ = await_reply().text.data();
    fresh_ = true;
}

void Sandbox::stop() {
    channel_ = Descriptor();
    if (keeper_ > 0) TEMP_FAILURE_RETRY(waitpid(keeper_, nullptr, 0));
    keeper_ = 0;
}

Reply Sandbox::await_reply() {
    const std::optional<Reply> reply = receive_reply(channel_.get());
    stop_if_interrupted();
    if (!reply) throw std::runtime_error("the process that watches the submission was killed");
    if (reply->failed) throw std::runtime_error(reply->text.data());
    return *reply;
}

Run Sandbox::run(const CommandLine& command, std::string_view input, const Limits& limits,
                 const std::filesystem::path& folder, const Tick& tick) {
    if (!fresh_) {
        stop();
        start();
    }
    Request request{
        limits, {folder.empty() ? scratch_ : folder}, {sealed_file(input), memory_file(), memory_file()}};
    request.words.insert(request.words.end(), command.begin(), command.end());
    fresh_ = false;
    if (!send_request(channel_.get(), request)) shutdown(channel_.get(), SHUT_RDWR);
    for (pollfd answer{channel_.get(), POLLIN, 0}; tick && poll(&answer, 1, 100) == 0;) tick();
    const Reply reply = await_reply();
    fresh_ = !reply.left_files;
    return {reply.ending,
            reply.code,
            reply.usage,
            read_stream(request.streams[1], limits.output_bytes, Side::head),
            read_stream(request.streams[2], error_excerpt_bytes, Side::tail),
            read_stream(request.streams[2], error_excerpt_bytes, Side::head)};
}

}  // namespace descent::judge
