// What the strict and the tolerant reader of cases share.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace descent::judge {

// Input that is not the problem's. what() is "line 3, column 7: the cause".
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A place in one line of input.
struct Cursor {
    std::string_view line;
    std::uint64_t line_number;
    std::string_view rest = line;

    bool take(std::string_view token) {
        if (!rest.starts_with(token)) return false;
        rest.remove_prefix(token.size());
        return true;
    }

    void refuse_endless_line() const;
    [[noreturn]] void fail(const std::string& cause) const;
    [[noreturn]] void fail_expecting(std::string_view wanted) const;  // and says what is there instead
};

}  // namespace descent::judge
