// The programs that a contestant writes to test a solution with. Each is built when it is first used.
#pragma once

#include "judge/problem/protocol.h"

namespace descent::judge {

// Gets the seed as its first argument, and prints one input. Throws ProblemFault.
std::function<std::string(std::uint64_t seed)> program_generator(const Later<JuryProgram>& generator);

// Reads stdin, and exits with 0 or 42 if that is valid.
Validator program_validator(const Later<JuryProgram>& validator);

Reference program_reference(const Later<JuryProgram>& reference);

}  // namespace descent::judge
