#include "judge/shrink/shrinker.h"

#include <algorithm>
#include <utility>

namespace descent::judge {
namespace {

// A minus sign ranks after the digits, so that 10 is simpler than -1.
bool ranks_before(char left, char right) {
    return std::pair(left == '-', left) < std::pair(right == '-', right);
}

bool is_simpler(std::string_view left, std::size_t left_words, std::string_view right,
                std::size_t right_words) {
    if (left_words != right_words) return left_words < right_words;
    if (left.size() != right.size()) return left.size() < right.size();
    return std::ranges::lexicographical_compare(left, right, ranks_before);
}

}  // namespace

std::size_t count_words(std::string_view text) {
    std::size_t count = 0;
    bool after_space = true;
    for (const unsigned char letter : text) {
        const bool is_space = letter <= ' ';
        count += after_space && !is_space ? 1 : 0;
        after_space = is_space;
    }
    return count;
}

bool is_simpler_input(std::string_view left, std::string_view right) {
    return is_simpler(left, count_words(left), right, count_words(right));
}

Shrinker::Shrinker(std::string input, StillFails still_fails, std::chrono::milliseconds budget)
    : best_(std::move(input)),
      best_words_(count_words(best_)),
      still_fails_(std::move(still_fails)),
      deadline_(Clock::now() + budget) {}

bool Shrinker::attempt(std::string candidate) {
    const std::size_t words = count_words(candidate);
    if (words == 0 || !is_simpler(candidate, words, best_, best_words_) || !in_time()) return false;
    const bool is_new = tried_.insert(std::hash<std::string>()(candidate)).second;
    if (!is_new || !still_fails_(candidate)) return false;
    best_ = std::move(candidate);
    best_words_ = words;
    ++improvements_;
    return true;
}

void Shrinker::settle(std::initializer_list<Pass> passes) {
    std::size_t idle_passes = 0;
    for (std::size_t turn = 0; idle_passes < passes.size() && in_time(); ++turn) {
        const std::size_t before = improvements_;
        std::data(passes)[turn % passes.size()]();
        idle_passes = improvements_ == before ? idle_passes + 1 : 0;
    }
}

}  // namespace descent::judge
