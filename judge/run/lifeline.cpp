#include "judge/run/lifeline.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "judge/run/system_call.h"

namespace descent::judge {
namespace {

std::array<int, 2> ends;
std::atomic<bool> interrupted;

void clear_up_and_die(int signal) {
    if (interrupted.exchange(true)) return;
    close(ends[1]);
    while (wait(nullptr) > 0 || errno == EINTR) {
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

int open_lifeline() {
    checked(pipe2(ends.data(), O_CLOEXEC), "cannot open a pipe");
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        if (std::signal(signal, clear_up_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
    }
    return ends[0];
}

}  // namespace

int lifeline() {
    static const int read_end = open_lifeline();
    return read_end;
}

void stop_if_interrupted() {
    while (interrupted) pause();
}

}  // namespace descent::judge
