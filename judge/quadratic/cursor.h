// What the strict and the tolerant reader of cases share.
#pragma once

#include <cstdint>
#include <cstring>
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
    std::uint64_t columns_before = 0;  // if `line` is a later piece of a long one

    // `token` is a literal, so that its length is known and the comparison needs no call.
    template <std::size_t Size>
    bool take(const char (&token)[Size]) {
        if (rest.size() < Size - 1 || std::memcmp(rest.data(), token, Size - 1) != 0) return false;
        rest.remove_prefix(Size - 1);
        return true;
    }

    std::uint64_t column() const;
    void refuse_endless_line() const;
    [[noreturn]] void fail(const std::string& cause) const;
    [[noreturn]] void fail_expecting(std::string_view wanted) const;  // and says what is there instead
};

}  // namespace descent::judge
