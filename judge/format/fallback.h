// Shrinks an input that no format fits: deletes lines, words and letters, lowers the number that seems to
// count them, and makes the other numbers small.
#pragma once

#include "judge/shrink/shrinker.h"

namespace descent::judge::format {

// Its candidates are guesses. Unless `is_validated`, it makes only the likeliest: it deletes nothing
// that seems counted without its count, and keeps every number's sign and every 1.
void reduce_words(Shrinker& shrinker, bool is_validated);

}  // namespace descent::judge::format
