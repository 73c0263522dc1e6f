// What the commands do only on a terminal.
#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace descent {

// Whether stdout is a terminal that wants colour.
bool use_colour();

// One line on stderr that appears once a job is no longer instant and is erased at its end.
// Any thread may update it.
class Progress {
  public:
    explicit Progress(std::string label);
    ~Progress();

    void update(double fraction_done, std::string_view detail = "");  // with a bar
    void update(std::string_view detail);                             // for a job of unknown length

  private:
    std::string label_;
    bool on_terminal_;
    bool shown_ = false;
    std::chrono::steady_clock::time_point next_draw_;
    std::mutex mutex_;
};

}  // namespace descent
