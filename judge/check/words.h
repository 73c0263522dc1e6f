// Words off a reader, and the fast path over runs of short numbers.
#pragma once

#include <cstdint>
#include <string_view>

#include "judge/check/check.h"

namespace descent::judge {

inline bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

// Consumes white space. Returns whether a line ended in it.
bool skip_space(Reader& reader);

// Skips space and returns the word at the front of the window; empty at the end of the input.
std::string_view peek_word(Reader& reader);

// Accepts pairs of numbers with up to 16 digits on each side of the point, in 64-bit arithmetic.
// It never rejects: it stops at the first pair that it cannot accept, for the exact path to decide.
class ShortNumberSkipper {
  public:
    explicit ShortNumberSkipper(const Comparison& comparison);

    // Returns how many of the answer's lines it finished.
    std::uint64_t skip_close_pairs(Reader& output, Reader& answer) const;

  private:
    std::int64_t tolerance_units_;
};

}  // namespace descent::judge
