// One submission against one input that has no answer.
#pragma once

#include <optional>

#include "judge/workflow/failure.h"

namespace descent::judge {

struct ShrinkRecord : Judgement {
    std::string test_name{};
    double seconds = 0;
    std::vector<std::string> notes{};           // whole sentences
    bool lacks_format = false;                  // so its failure could not be shrunk
    std::optional<std::string> next_command{};  // then this is the command with a learned format
};

// Shrinks the input if it fails and the problem has a reducer. Throws ProblemFault if it is not valid, and
// ReferenceFault if the reference answers neither it nor any smaller input that fails.
ShrinkRecord shrink_test(const Source& submission, const Problem& problem, const Settings& settings,
                         Test test);

}  // namespace descent::judge
