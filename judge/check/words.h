// Words off a reader, and the fast path over runs of short numbers.
#pragma once

#include <cstdint>
#include <string_view>

#include "judge/check/check.h"

namespace descent::judge {

inline bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

// Consumes white space. Returns how many lines ended in it.
std::uint64_t skip_space(Reader& reader);

// The next byte, if it is white space.
std::optional<char> peek_space(Reader& reader);

// Skips space and returns the word at the front of the window; empty at the end of the input.
std::string_view peek_word(Reader& reader);

// Accepts pairs of numbers with up to 16 digits on each side of the point, in 64-bit arithmetic.
// It never rejects: it stops at the first pair that it cannot accept, for the exact path to decide.
class ShortNumberSkipper {
  public:
    explicit ShortNumberSkipper(const Decimal& absolute_tolerance);

    // The answer's reader is at the word that `place` names, and both move on together.
    void skip_close_pairs(Reader& output, Reader& answer, Place& place) const;

  private:
    std::int64_t tolerance_units_;
};

}  // namespace descent::judge
