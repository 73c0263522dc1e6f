// The submitted file as a library: its descent, rounding and parser, without its main.
#pragma once

#define DESCENT_NO_MAIN
#include "solution/solution.cpp"  // NOLINT(bugprone-suspicious-include)
#undef DESCENT_NO_MAIN
