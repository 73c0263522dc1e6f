// What the statement's algorithm, taken literally, does on a case.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace descent::judge {

struct LiteralFailure {
    enum class Kind { swings, overflows, stops_short, crawls };

    Kind kind;
    double steps;       // as the lab counts them; infinite if it swings
    std::string fact;   // a whole sentence about the case, which claims nothing about a submission
    double height = 0;  // of the point where it stops short, above the minimum
    std::size_t case_index = 0;
    std::string lab_command{};  // "descent-lab run ...", quoted for a shell
};

// One for each case of the valid `input` on which the algorithm fails.
std::vector<LiteralFailure> literal_failures(std::string_view input);

}  // namespace descent::judge
