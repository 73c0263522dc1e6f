// A second opinion on a C or C++ failure, from ASan, UBSan and libstdc++'s assertions.
#pragma once

#include <future>
#include <optional>

#include "judge/run/sanitizer.h"
#include "judge/workflow/referee.h"

namespace descent::judge {

class Sanitized {
  public:
    // Starts to compile, beside whatever the caller does next. The referee must outlive it.
    explicit Sanitized(const Referee& referee);

    // Nothing in another language, or where the compiler lacks the sanitizers.
    std::optional<SanitizerFinding> finding_on(const Test& test);

  private:
    const Referee& referee_;
    std::future<Build> build_;
};

}  // namespace descent::judge
