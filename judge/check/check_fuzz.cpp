// The input is an output, a "|" and an answer. The checker must agree with a naive one.
#include <cstdlib>
#include <regex>
#include <sstream>

#include "judge/base/rational_oracle.h"
#include "judge/base/text.h"
#include "judge/check/check.h"

namespace descent::judge {
namespace {

std::optional<mpq_class> naive_number(const std::string& word) {
    static const std::regex number(R"((?:\+|(-))?(\d+\.?\d*|\.\d+)(?:[eE]([-+]?0*\d{1,4}))?)");
    std::smatch parts;
    if (!std::regex_match(word, parts, number)) return std::nullopt;
    const mpq_class digits = rational(parts.str(1) + parts.str(2));
    const int exponent = parts[3].matched ? std::stoi(parts.str(3)) : 0;
    if (exponent < 0) return digits / power_of_ten(-exponent);
    return digits * power_of_ten(exponent);
}

std::string bare_text(std::string_view text) {
    static const std::regex line_end(R"([ \t\v\f]*\n)");
    std::string bare(text);
    std::erase(bare, '\r');
    bare = std::regex_replace(bare + "\n", line_end, "\n");
    return bare.substr(0, bare.find_last_not_of('\n') + 1);
}

bool naive_accepts(std::string_view output, std::string_view answer, bool is_relative) {
    std::istringstream output_words{std::string(without_byte_order_mark(output))};
    std::istringstream answer_words{std::string(without_byte_order_mark(answer))};
    for (;;) {
        std::string got, expected;
        output_words >> got;
        answer_words >> expected;
        if (got.empty() && expected.empty()) return true;
        if (got == expected) continue;
        const std::optional<mpq_class> got_number = naive_number(got);
        const std::optional<mpq_class> expected_number = naive_number(expected);
        if (!got_number || !expected_number) return false;
        const mpq_class millionths = abs(*got_number - *expected_number) * 1000000;
        if (millionths > 1 && (!is_relative || millionths > abs(*expected_number))) return false;
    }
}

void compare_checkers(std::string_view output, std::string_view answer) {
    if (is_utf16(answer)) return;
    for (const bool is_relative : {false, true}) {
        const Comparison comparison{Decimal(1, 6), is_relative ? std::optional(Decimal(1, 6)) : std::nullopt};
        const bool accepts = !check(output, answer, comparison);
        if (accepts != naive_accepts(output, answer, is_relative)) std::abort();
    }
    const bool same_text = !check(output, answer, {.spacing = Spacing::lines});
    if (same_text != (bare_text(output) == bare_text(without_byte_order_mark(answer)))) std::abort();
}

}  // namespace
}  // namespace descent::judge

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const std::size_t bar = text.find('|');
    if (bar != std::string_view::npos)
        descent::judge::compare_checkers(text.substr(0, bar), text.substr(bar + 1));
    return 0;
}
