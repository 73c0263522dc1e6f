#include "lab/formula/parse.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <string>

#include "lab/formula/formula.h"
#include "lab/formula/grammar.h"

namespace descent::lab {
namespace {

using namespace grammar;
using Input = peg::memory_input<peg::tracking_mode::lazy>;

bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

struct Builder {
    std::string_view text;
    Graph graph = {};
    std::vector<int> operands = {};
    std::string brackets = {};  // the open ones
    int nesting = 0;
    std::array<const char*, Tape::variable_slots> first_use = {};
    bool declares_y = false;
    bool named_y = false;

    int pop() {
        const int operand = operands.back();
        operands.pop_back();
        return operand;
    }
    void push(double value) { operands.push_back(graph.constant(value)); }
    void combine(Operation operation) {
        const int right = pop();
        operands.back() = graph.apply(operation, operands.back(), right);
    }
    [[noreturn]] void fail(const char* place, const std::string& problem) const {
        throw FormulaError(text, place - text.data(), problem);
    }
    [[noreturn]] void fail_expecting(const char* place, std::string_view expected) const;
};

// Where the text shows what was meant, that says more than what the grammar expected.
void Builder::fail_expecting(const char* place, std::string_view expected) const {
    const char* const end = text.data() + text.size();
    const char next = place < end ? *place : '\0';
    const bool wants_argument = expected.starts_with("'('");
    const char* first = place;
    while (first > text.data() && is_letter(first[-1])) --first;
    if (is_letter(next) && !(wants_argument && (first == place || next == 'x' || next == 'y'))) {
        const std::string_view name(first, std::find_if_not(place, end, is_letter) - first);
        fail(first, fmt::format("unknown name '{}'; expected x, y, pi, e, sin, cos, tan, tanh, exp, log, "
                                "sqrt or abs",
                                name));
    }
    const bool before_digit = place + 1 < end && is_digit(place[1]);
    if (next == ',' && before_digit) fail(place, "expected a decimal point, not a comma");
    if (is_digit(next) && !wants_argument)
        fail(place, "expected an operator such as ^ or * before the number");
    fail(place, fmt::format("expected {}", expected));
}

template <class Rule>
constexpr std::string_view expectation = "a number, a variable, a function or '('";
template <>
constexpr std::string_view expectation<Argument> = "'(' after the function's name";
template <>
constexpr std::string_view expectation<End> = "an operator or the end of the formula";
template <char Bracket>
constexpr char closing_text[] = {'\'', Bracket, '\'', '\0'};
template <char Bracket>
constexpr std::string_view expectation<Close<Bracket>> = closing_text<Bracket>;

template <class Rule>
struct Control : peg::normal<Rule> {
    // Every recursion passes through one of these.
    static constexpr bool nests = std::is_same_v<Rule, Operand> || std::is_same_v<Rule, Adjacent>;

    template <peg::apply_mode Apply, peg::rewind_mode Rewind, template <class...> class Actions,
              template <class...> class Controls>
    static bool match(Input& input, Builder& builder) {
        // Between bars, a bar after an operand is the closing one.
        if (std::is_same_v<Rule, Adjacent> && builder.brackets.ends_with('|') && !input.empty() &&
            input.peek_char() == '|') {
            return false;
        }
        if (nests && builder.nesting++ > max_formula_nesting) {
            builder.fail(input.current(), fmt::format("nested more than {} deep", max_formula_nesting));
        }
        const bool matched =
            peg::normal<Rule>::template match<Apply, Rewind, Actions, Controls>(input, builder);
        if (nests) --builder.nesting;
        return matched;
    }

    [[noreturn]] static void raise(const Input& input, Builder& builder) {
        builder.fail_expecting(input.current(), expectation<Rule>);
    }
};

// One overload for each rule that builds something; `text` is what the rule matched.
void build(const Pi&, std::string_view, Builder& builder) { builder.push(M_PI); }
void build(const Euler&, std::string_view, Builder& builder) { builder.push(M_E); }
void build(const Half&, std::string_view, Builder& builder) { builder.push(0.5); }
void build(const SecondParameter&, std::string_view, Builder& builder) { builder.declares_y = true; }
void build(const Name&, std::string_view text, Builder& builder) { builder.named_y = text == "y"; }

void build(const Number&, std::string_view text, Builder& builder) {
    double value = 0;
    fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (!std::isfinite(value)) builder.fail(text.data(), "expected a number below 1.8e308");
    builder.push(value);
}

void build(const Superscript&, std::string_view text, Builder& builder) {
    constexpr std::string_view digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    double value = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
        for (int digit = 0; digit < 10; ++digit) {
            if (text.substr(place).starts_with(digits[digit])) value = 10 * value + digit;
        }
    }
    if (!std::isfinite(value)) builder.fail(text.data(), "expected a number below 1.8e308");
    builder.push(text.starts_with("⁻") ? -value : value);
}

// x^2y is plainly x²·y, but e^2x is as likely to mean e^(2x) as e²·x.
void build(const Exponent&, std::string_view text, Builder& builder) {
    const char* const next = text.data() + text.size();
    const auto is_constant = [&](int back) { return builder.graph.value_of(builder.operands.end()[-back]); };
    if (is_constant(1) && is_constant(2) && is_digit(text.back()) &&
        next < builder.text.data() + builder.text.size() && is_letter(*next)) {
        builder.fail(next, "expected brackets or *: write e^(2x) or e^2*x");
    }
    builder.combine(Operation::power);
}

template <int Slot, char32_t... Signs>
void build(const Variable<Slot, Signs...>&, std::string_view text, Builder& builder) {
    if (builder.first_use[Slot] == nullptr) builder.first_use[Slot] = text.data();
    builder.operands.push_back(Slot);
}

template <Operation Function, class Rule>
void build(const Applied<Function, Rule>&, std::string_view, Builder& builder) {
    builder.operands.back() = builder.graph.apply(Function, builder.operands.back());
}

template <Operation Function, class Rule>
void build(const Combined<Function, Rule>&, std::string_view, Builder& builder) {
    builder.combine(Function);
}

template <Operation Function>
void build(const RaisedCall<Function>&, std::string_view text, Builder& builder) {
    if (text.starts_with("⁻")) builder.fail(text.data(), "expected '(': there are no inverse functions");
    std::swap(builder.operands.end()[-1], builder.operands.end()[-2]);
    builder.combine(Operation::power);
}

template <char Bracket>
void build(const Open<Bracket>&, std::string_view, Builder& builder) {
    builder.brackets.push_back(Bracket);
}

template <char Bracket>
void build(const Close<Bracket>&, std::string_view, Builder& builder) {
    builder.brackets.pop_back();
}

template <class Rule>
struct Action : peg::nothing<Rule> {};

template <class Rule>
requires requires(Rule rule, Builder builder) { build(rule, "", builder); }
struct Action<Rule> {
    template <class Match>
    static void apply(const Match& match, Builder& builder) {
        build(Rule{}, match.string_view(), builder);
    }
};

}  // namespace

Parsed parse(std::string_view text, bool is_schedule) {
    Builder builder{text};
    if (text.size() > max_formula_bytes) {
        builder.fail(text.data(), fmt::format("longer than {} bytes", max_formula_bytes));
    }
    Input input(text.data(), text.size(), "formula");
    peg::parse<Whole, Action, Control>(input, builder);
    const auto [x, y, time] = builder.first_use;
    if (y != nullptr && builder.named_y) builder.fail(y, "y is on both sides; expected f(x,y) = on the left");
    if (is_schedule && (x != nullptr || y != nullptr)) {
        builder.fail(x != nullptr ? x : y, "a schedule is a formula in t, the number of steps taken");
    }
    if (!is_schedule && time != nullptr && x == nullptr) {
        builder.fail(time, "expected a formula in x; t is the step count");
    }
    return {std::move(builder.graph), builder.operands.back(), y != nullptr || builder.declares_y ? 2 : 1,
            time != nullptr};
}

}  // namespace descent::lab
