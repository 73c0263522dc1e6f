// What the statement's algorithm, taken literally, does on a case.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace descent::judge {

struct LiteralFailure {
    enum class Kind { swings, overflows, stops_short, crawls };

    Kind kind;
    std::string fact;         // a whole sentence about the case, which claims nothing about a submission
    std::string lab_command;  // "descent-lab run ...", quoted for a shell
};

// For the first case of the valid `input` on which the algorithm fails; nothing if it solves them all.
std::optional<LiteralFailure> literal_failure(std::string_view input);

}  // namespace descent::judge
