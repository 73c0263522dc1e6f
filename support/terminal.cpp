#include "support/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "support/text.h"

namespace descent {
namespace {

using namespace std::chrono_literals;

bool is_terminal(int descriptor) {
    const char* kind = std::getenv("TERM");
    return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

bool use_colour() {
    const char* no_colour = std::getenv("NO_COLOR");
    return is_terminal(STDOUT_FILENO) && (no_colour == nullptr || *no_colour == '\0');
}

Progress::Progress(std::string label)
    : label_(std::move(label)),
      on_terminal_(is_terminal(STDERR_FILENO)),
      next_draw_(std::chrono::steady_clock::now() + 300ms) {}  // a shorter job feels instant

Progress::~Progress() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
}

void Progress::update(double fraction_done, std::string_view detail) {
    if (!on_terminal_) return;
    const int percent = static_cast<int>(std::clamp(fraction_done, 0.0, 1.0) * 100);
    update(fmt::format("[{:<20}] {:3}% {}", std::string(percent / 5, '#'), percent, detail));
}

void Progress::update(std::string_view detail) {
    if (!on_terminal_) return;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now < next_draw_) return;
    next_draw_ = now + 100ms;  // as fast as a number can be read
    shown_ = true;
    // Cut to fit 80 columns: a line that wraps cannot be erased.
    std::fputs(fmt::format("\r{:.79}\x1b[K", printable(fmt::format("{} {}", label_, detail))).c_str(),
               stderr);
}

}  // namespace descent
