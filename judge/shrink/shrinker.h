// The search that every reducer shares, in the style of Hypothesis: small passes propose candidates, and
// run in turn until none of them helps.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_set>

namespace descent::judge {

// Runs the submission on a candidate.
using StillFails = std::function<bool(const std::string& input)>;

std::size_t count_words(std::string_view text);

class Shrinker {
  public:
    using Clock = std::chrono::steady_clock;
    using Pass = std::function<void()>;

    // No try starts after `budget`.
    Shrinker(std::string input, StillFails still_fails, std::chrono::milliseconds budget);

    // The last candidate that failed, or the input if none did.
    const std::string& best() const { return best_; }
    std::size_t best_words() const { return best_words_; }
    std::size_t tries() const { return tried_.size(); }
    std::size_t improvements() const { return improvements_; }
    bool in_time() const { return Clock::now() < deadline_; }

    // Tries a candidate that is new and simpler than the best. Returns whether it became the best.
    // Simpler is fewer words, then fewer bytes, rounder numbers and the smaller text, so every chain ends.
    bool attempt(std::string candidate);

    // Runs the passes in turn, until each has run on the best input without improving it.
    void settle(std::initializer_list<Pass> passes);

  private:
    std::string best_;
    std::size_t best_words_;
    StillFails still_fails_;
    Clock::time_point deadline_;
    std::unordered_set<std::size_t> tried_;  // hashes; a collision only skips a try
    std::size_t improvements_ = 0;
};

}  // namespace descent::judge
