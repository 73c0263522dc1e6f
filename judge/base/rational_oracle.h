// Naive arithmetic in GMP rationals, for tests and fuzzers to hold Decimal and its users to.
#pragma once

#include <gmpxx.h>

#include <string>

namespace descent::judge {

inline mpz_class power_of_ten(unsigned long exponent) {
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
    return power;
}

// `text` is digits, perhaps with a minus and a point.
inline mpq_class rational(std::string text) {
    const std::size_t point = text.find('.');
    const std::size_t places = point == std::string::npos ? 0 : text.size() - point - 1;
    std::erase(text, '.');
    return mpq_class(mpz_class(text, 10)) / power_of_ten(places);
}

inline std::string rounded_text(const mpq_class& value, int places) {
    const mpq_class raised = abs(value) * power_of_ten(places) + mpq_class(1, 2);
    mpz_class digits = raised.get_num() / raised.get_den();
    if (raised.get_den() == 1 && digits % 2 == 1) --digits;
    std::string text = digits.get_str();
    while (static_cast<int>(text.size()) <= places) text.insert(0, "0");
    if (places > 0) text.insert(text.size() - places, ".");
    return (value < 0 && digits != 0 ? "-" : "") + text;
}

}  // namespace descent::judge
