#include "lab/plot/typeset.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lab/optimize/labels.h"

namespace descent::lab::plot {
namespace {

std::string superscript(std::string_view integer) {
    constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text;
    for (const char letter : integer) text += letter == '-' ? "⁻" : digits.at(letter - '0');
    return text;
}

// The digits that `text` begins with, if raising them alone keeps the meaning.
std::string_view plain_exponent(std::string_view text) {
    const std::size_t length = std::min(text.find_first_not_of("0123456789"), text.size());
    const std::string_view rest = text.substr(std::min(text.find_first_not_of(' ', length), text.size()));
    const bool goes_on = rest.starts_with("**") || rest.find_first_of(".^eE\xc2\xe2") == 0;
    return text.substr(0, goes_on ? 0 : length);
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// In ems. A character's first byte carries its width.
double letter_width(char letter) {
    if ((letter & 0xc0) == 0x80) return 0;
    if (std::string_view(" .,:;'()/fijlrt-I").find(letter) != std::string_view::npos) return 0.31;
    return letter == 'm' || letter == 'w' || (letter >= '@' && letter <= 'Z') ? 0.8 : 0.57;
}

}  // namespace

std::string number_label(double value, int digits) {
    if (std::isnan(value)) return "undefined";
    if (value < 0) return "−" + number_label(-value, digits);
    if (value == 0) return "0";
    if (std::isinf(value)) return "∞";
    const std::string scientific = fmt::format("{:.{}e}", value, digits - 1);
    const std::size_t split = scientific.find('e');
    const int exponent = std::atoi(&scientific[split + 1]);
    if (digits == 1 ? std::abs(exponent) <= 3 : exponent >= -4 && exponent < std::max(6, digits)) {
        return fmt::format("{:.{}g}", value, std::max(digits, exponent + 1));
    }
    const std::string leading = scientific.substr(0, scientific.find_last_not_of("0.", split - 1) + 1);
    return (leading == "1" ? "10" : leading + "×10") + superscript(std::to_string(exponent));
}

std::string point_label(Point point, int variables, int digits) {
    if (variables == 1) return number_label(point[0], digits);
    return fmt::format("({}, {})", number_label(point[0], digits), number_label(point[1], digits));
}

std::string formula_label(const Formula& formula) {
    const std::string_view text = formula.text();
    std::string result;
    if (text.find('=') == std::string_view::npos) {
        result =
            fmt::format("f(x{}{}) = ", formula.variables() == 2 ? ", y" : "", formula.moves() ? ", t" : "");
    }
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const std::string_view exponent = letter == '^' ? plain_exponent(text.substr(at + 1)) : "";
        const bool in_number = at >= 2 && (text[at - 1] | 0x20) == 'e' && is_digit(text[at - 2]);
        const bool is_sign = (letter == '+' || letter == '-') && !in_number;
        if (!exponent.empty()) {
            result += superscript(exponent);
            at += exponent.size();
        } else if (is_sign) {
            const bool spaced =
                at > 0 && std::string_view(" (^*/=+-").find(text[at - 1]) == std::string_view::npos;
            result += fmt::format(fmt::runtime(spaced ? " {} " : "{}"), letter == '-' ? "−" : "+");
        } else {
            result += letter == '\n' || letter == '\r' || letter == '\t' ? ' ' : letter;
        }
    }
    return result;
}

std::string settings_label(const Settings& settings, bool with_rate) {
    std::vector<std::string> parts;
    for (const Setting& setting : all_settings) {
        const bool differs = setting.text(settings) != setting.text({}) && setting.name != "tol";
        if (setting.name == "lr" ? with_rate : differs) parts.push_back(setting_label(setting, settings));
    }
    return fmt::format("{}", fmt::join(parts, " · "));
}

std::string settings_label(const std::vector<Method>& methods) {
    const auto as_first = [&](const Method& method) { return method.settings == methods[0].settings; };
    if (std::all_of(methods.begin(), methods.end(), as_first)) return settings_label(methods[0].settings);
    std::vector<std::string> parts;
    parts.reserve(methods.size());
    for (const Method& method : methods) {
        parts.push_back(fmt::format("{}: {}", method.optimizer->label, settings_label(method.settings)));
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

double text_width(std::string_view text, double size) {
    double ems = 0;
    for (const char letter : text) ems += letter_width(letter);
    return ems * size;
}

std::string shortened(std::string_view text, double size, double width) {
    if (text_width(text, size) <= width) return std::string(text);
    std::size_t length = 0;
    for (double used = size; length < text.size(); ++length) {
        used += letter_width(text[length]) * size;
        if (used > width) break;
    }
    return std::string(text.substr(0, length)) + "…";
}

std::vector<std::string> wrapped(std::string_view text, double size, double width) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::string word(text.substr(0, text.find(' ')));
        if (!lines.empty() && text_width(lines.back() + " " + word, size) <= width) {
            lines.back() += " " + word;
        } else {
            lines.push_back(word);
        }
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return lines;
}

}  // namespace descent::lab::plot
