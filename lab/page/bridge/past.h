// A session as it stood at an earlier step.
#pragma once

#include <vector>

#include "lab/optimize/session.h"

namespace descent::lab {

// The paths are the recorded ones. What a run keeps only for its latest step, such as its moments and its
// count of reversals, is worked out again. One Past serves one session, whose runs may grow meanwhile.
class Past {
  public:
    explicit Past(const Session& whole);

    // `step` is before the whole session's clock. Steps already passed once cost little to come back to.
    void go_to(const Session& whole, int step);

    const Session& session() const& { return session_; }
    Session session() && { return std::move(session_); }

  private:
    Session session_;
    std::vector<std::vector<Run>> marks_;  // for each run, its state at even intervals, without its path
};

}  // namespace descent::lab
