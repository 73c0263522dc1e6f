// The grammar of a formula. Every token takes the space after it. Once a rule has read its first token it
// either matches or raises an error, so the parser never backs out of an action.
#pragma once

#include <tao/pegtl.hpp>

#include "lab/formula/tape.h"

namespace descent::lab::grammar {

namespace peg = tao::pegtl;
using peg::if_must, peg::one, peg::opt, peg::plus, peg::seq, peg::sor, peg::star;

// With what pasting leaves behind: no-break, thin and zero-width spaces, and MathML's invisible operators.
struct Space : star<sor<peg::space, peg::utf8::one<0xa0, 0x202f, 0x205f, 0x2061, 0x2062, 0x3000, 0xfeff>,
                        peg::utf8::range<0x2000, 0x200b>>> {};
template <class... Rules>
struct Token : seq<Rules..., Space> {};
template <char32_t... Signs>
struct Sign : Token<peg::utf8::one<Signs...>> {};
template <char... Letters>
struct Word : Token<peg::istring<Letters...>> {};

struct Minus : Sign<'-', U'−', U'–', U'—', U'‐', U'‑'> {};
struct Times : Sign<'*', U'×', U'·', U'⋅', U'∗', U'∙'> {};
struct Over : Sign<'/', U'÷', U'∕', U'⁄'> {};
struct Caret : sor<Sign<'^', U'ˆ'>, Word<'*', '*'>> {};

struct Digits : plus<peg::digit> {};
struct Number : seq<sor<seq<Digits, opt<one<'.'>, opt<Digits>>>, seq<one<'.'>, Digits>>,
                    opt<one<'e', 'E'>, opt<one<'+', '-'>>, Digits>> {};
struct Superscript : seq<opt<peg::utf8::one<U'⁻'>>,
                         plus<sor<peg::utf8::one<U'⁰', U'¹', U'²', U'³'>, peg::utf8::range<U'⁴', U'⁹'>>>> {};
template <int Slot, char32_t... Signs>
struct Variable : Sign<Signs...> {};
using X = Variable<Tape::x_slot, 'x', 'X', U'𝑥'>;
using Y = Variable<Tape::y_slot, 'y', 'Y', U'𝑦'>;
using Time = Variable<Tape::time_slot, 't'>;
struct Pi : sor<Word<'p', 'i'>, Sign<U'π', U'𝜋'>> {};
struct Euler : Sign<'e', U'𝑒'> {};
struct Half : Sign<U'½'> {};

struct Signed;
struct Power;

// Rules whose action applies an operation to the last operand, or to the last two.
template <Operation, class Rule>
struct Applied : seq<Rule> {};
template <Operation, class Rule>
struct Combined : seq<Rule> {};

struct Operand : seq<Signed> {};
// The x of 2x. A number will not do: x2 is a power that lost its caret, and "1 000" is one number.
struct Adjacent : seq<peg::not_at<Number>, Power> {};
struct Product : seq<Operand, star<sor<Combined<Operation::multiply, if_must<Times, Operand>>,
                                       Combined<Operation::divide, if_must<Over, Operand>>,
                                       Combined<Operation::multiply, Adjacent>>>> {};
struct Sum : seq<Product, star<sor<Combined<Operation::add, if_must<Sign<'+'>, Product>>,
                                   Combined<Operation::subtract, if_must<Minus, Product>>>>> {};

template <char Bracket>
struct Open : Sign<Bracket> {};
template <char Bracket>
struct Close : Sign<Bracket> {};
template <char Left, char Right>
struct Enclosed : if_must<Open<Left>, Sum, Close<Right>> {};
struct Group : sor<Enclosed<'(', ')'>, Enclosed<'[', ']'>, Enclosed<'{', '}'>> {};

// sin(x), and sin^2(x) for sin(x)^2.
struct CallPower : sor<Token<Superscript>, seq<Caret, Token<Number>>> {};
struct Argument : seq<Group> {};
template <Operation Function>
struct RaisedCall : seq<CallPower, Applied<Function, peg::must<Argument>>> {};
template <Operation Function, char... Letters>
struct Call : seq<Word<Letters...>, sor<RaisedCall<Function>, Applied<Function, peg::must<Argument>>>> {};
struct Function : sor<Call<Operation::sin, 's', 'i', 'n'>, Call<Operation::cos, 'c', 'o', 's'>,
                      Call<Operation::tanh, 't', 'a', 'n', 'h'>, Call<Operation::tan, 't', 'a', 'n'>,
                      Call<Operation::exp, 'e', 'x', 'p'>, Call<Operation::log, 'l', 'o', 'g'>,
                      Call<Operation::log, 'l', 'n'>, Call<Operation::sqrt, 's', 'q', 'r', 't'>,
                      Call<Operation::abs, 'a', 'b', 's'>> {};

struct Simple : sor<Token<Number>, Group, Function, X, Y, Time, Pi, Euler, Half> {};
struct Radicand : seq<Simple> {};
struct Atom : sor<Simple, Applied<Operation::abs, Enclosed<'|', '|'>>,
                  Applied<Operation::sqrt, if_must<Sign<U'√'>, Radicand>>> {};
struct Exponent : if_must<Caret, Operand> {};
struct Power : seq<Atom, opt<Combined<Operation::power, Token<Superscript>>>, opt<Exponent>> {};
struct Signed : sor<Applied<Operation::negate, if_must<Minus, Operand>>, if_must<Sign<'+'>, Operand>, Power> {
};

// "y =", "f(x) =", "L(x, y) =".
struct SecondParameter : seq<Sign<','>, Sign<'y', 'Y', U'𝑦'>> {};
struct Name : sor<plus<peg::alpha>, peg::utf8::one<U'𝑓', U'𝑦', U'𝑧'>> {};
struct Heading
    : seq<Token<Name>, opt<Sign<'('>, Sign<'x', 'X', U'𝑥'>, opt<SecondParameter>, Sign<')'>>, Sign<'='>> {};

struct End : peg::eof {};
struct Whole : seq<Space, opt<peg::at<Heading>, Heading>, peg::must<Sum, End>> {};

}  // namespace descent::lab::grammar
