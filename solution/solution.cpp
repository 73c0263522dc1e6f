// Mr.Lin and gradient descent: prints each parabola's minimum, as in  y=2*x^2+1 (3,19) -> 1.000000
// A descent in floating point finds it. Where its error could change the sixth place, integers
// decide. A bad case prints nan, and its place and cause on stderr.
#if __GNUC__ && !__clang__ && !defined(DESCENT_NO_MAIN)
#pragma GCC optimize("O3", "inline")  // The judge passes no -O.
#endif

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <string>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace solution {

// ---- 1. The descent ----
// The statement's step, alpha * f'(x), multiplies the distance to the minimum by 1 - a: it fails
// for a >= 2 and crawls for tiny a. We descend on f/a, which has the same minimiser and the slope
// 2x + b/a. With u = 2^-53, a step then leaves at most 2u of the way, so the loop ends.

using Real = double_t;  // double, or on x87 the wider type that its registers hold

constexpr Real alpha = 0.5;
constexpr Real epsilon = 1e-6;

inline Real step_at(Real x, Real b_over_a) { return alpha * (2 * x + b_over_a); }

inline Real descend(Real x, Real b_over_a) {
    for (;;) {
        const Real step = step_at(x, b_over_a);
        x -= step;  // The last small step too: a steep parabola magnifies it.
        if (std::fabs(step) < epsilon) return x;
    }
}

// f(x) in millionths.
inline Real micros_at(Real x, Real a, Real b, Real c) { return ((a * x + b) * x + c) * 1e6; }

// Its error. Reading and evaluating cost under 16u of ax^2 + |bx| + |c| <= 2|bx| + |c|, and
// 32u * 1e6 < 3.6e-9. Ending within 2u * epsilon of the vertex adds under 1e-36 * a.
inline Real error_at(Real x, Real a, Real b, Real c) {
    return 3.6e-9 * (std::fabs(b * x) + std::fabs(c)) + 1e-36 * a;
}

// ---- 2. The rounding ----

// Our limits: a number's digits, power of ten and characters, and a screenful of messages.
constexpr int max_digits = 100, max_order = 100, max_length = 1000, max_messages = 20;
// All are exact, and 18 digits fit 63 bits.
constexpr Real ten_to[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                           1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};

// An integer >= 0. The largest is 4ac + b^2 <= 5e200 in units of 1e-398, which has 599 digits.
class Big {
  public:
    static constexpr int base = 1000000000, width = 9;

    Big(uint64_t value = 0) { set(value); }
    void set(uint64_t value) {
        for (size_ = 0; value != 0; value /= base) limbs_[size_++] = value % base;
    }
    int size() const { return size_; }
    int64_t limb(int i) const { return size_t(i) < size_t(size_) ? limbs_[i] : 0; }

    // Adds other * factor * base^shift, for |factor| <= base and a result >= 0.
    Big& add(const Big& other, int64_t factor, int shift = 0) {
        for (int64_t i = shift, carry = 0; i < other.size_ + shift || carry != 0; ++i) {
            while (size_ <= i) limbs_[size_++] = 0;
            const int64_t sum = limbs_[i] + other.limb(i - shift) * factor + carry;
            carry = (sum + 2ULL * base * base) / base - 2 * base;  // rounds down, as |sum| < 2e18
            limbs_[i] = sum - carry * base;
        }
        while (size_ > 0 && limbs_[size_ - 1] == 0) --size_;
        return *this;
    }
    Big operator+(const Big& other) const { return Big(*this).add(other, 1); }
    Big operator-(const Big& other) const { return Big(*this).add(other, -1); }
    bool operator<(const Big& other) const {
        int i = std::max(size_, other.size_);
        while (i > 0 && limb(i) == other.limb(i)) --i;
        return limb(i) < other.limb(i);
    }
    Big operator*(const Big& other) const {
        Big product;
        for (int i = 0; i < other.size_; ++i) product.add(*this, other.limbs_[i], i);
        return product;
    }
    // Takes off multiples of the divisor, each guessed a little low: `lead` is good to 1e-9.
    Big operator/(const Big& divisor) const {
        Big rest = *this, quotient;
        while (!(rest < divisor)) {
            const Real ratio = rest.lead() / divisor.lead() * (1 - 2e-9);
            const bool borrows = ratio < 1 && rest.size_ > divisor.size_;
            const int shift = rest.size_ - divisor.size_ - borrows;
            const int64_t times = std::max<int64_t>(borrows ? ratio * base : ratio, 1);
            rest.add(divisor, -times, shift);
            quotient.add(1, times, shift);
        }
        return quotient;
    }

  private:
    Real lead() const { return limb(size_ - 1) * base + limb(size_ - 2); }
    int size_, limbs_[599 / width + 1];
};

inline bool is_odd(const Big& value) { return value.limb(0) % 2 != 0; }
inline Big times_ten_to(const Big& value, int exponent) {
    return Big().add(value, ten_to[exponent % Big::width], exponent / Big::width);
}

template <class Integer>
struct Decimal {  // digits * 10^exponent
    bool is_negative;
    Integer digits;
    int exponent;
};

// Without rounding errors the descent ends at -b/2a, where f is (4ac - b^2) / 4a.
template <class Integer>
Decimal<Integer> exact_minimum(Decimal<Integer> a, Decimal<Integer> b, Decimal<Integer> c) {
    // 4ac, b^2 and a millionth of 4a are whole multiples of 10^unit.
    const int unit = std::min(a.exponent + std::min(c.exponent, -6), 2 * b.exponent);
    const Integer four_a = a.digits * 4;
    const Integer product = times_ten_to(four_a * c.digits, a.exponent + c.exponent - unit);
    const Integer square = times_ten_to(b.digits * b.digits, 2 * b.exponent - unit);
    const Integer divisor = times_ten_to(four_a, a.exponent - 6 - unit);
    const Integer gap = product < square ? square - product : product - square;
    const Integer size = c.is_negative ? square + product : gap;
    const Integer micros = size / divisor, rest = size - micros * divisor;
    const bool rounds_up = divisor < rest + rest + is_odd(micros);  // A tie goes to even.
    return {c.is_negative || product < square, micros + rounds_up, -6};
}

// Writes backwards from `at`, and returns the start.
inline char* put_digits(uint32_t value, int at_least, char* at) {
    for (char* goal = at - at_least; at > goal || value != 0; value /= 10) *--at = '0' + value % 10;
    return at;
}

// In billionths, limb 0 is the fraction.
inline void append_answer(bool is_negative, const Big& nanos, std::string& answers) {
    char text[309];  // The lowest minimum, -2.5e299, fills it.
    char* const end = text + sizeof text;
    end[-1] = '\n';
    char* at = put_digits(nanos.limb(0) / 1000, 6, end - 1);
    *--at = '.';
    for (int i = 1; i + 1 < nanos.size(); ++i) at = put_digits(nanos.limb(i), Big::width, at);
    at = put_digits(nanos.limb(std::max(nanos.size() - 1, 1)), 1, at);
    at[-1] = '-';
    at -= is_negative & (nanos.size() > 0);  // Zero has no sign.
    answers.append(at, end - at);
}

struct Number : Decimal<Big> {
    Real value;      // rounded at most twice
    int64_t column;  // 0 if left out
};

// A cause and its place, or else numbers, which last until the next case.
struct Case {
    const char* cause;
    long long line, column;
    const Number *term[3], *start;  // by power of x
};

inline void solve(const Case& read, std::string& answers) {
    const Real a = read.term[2]->value, b = read.term[1]->value, c = read.term[0]->value;
    const Real x = descend(read.start->value, b / a);
    const Real micros = micros_at(x, a, b, c), size = std::fabs(micros), error = error_at(x, a, b, c);
    const int64_t nearest = error < 0.5 ? size + 0.5 : 0;  // Then size < 2^48.
    if (std::fabs(size - nearest) + error < 0.5) return append_answer(micros < 0, nearest * 1000, answers);
    const Decimal<Big> minimum = exact_minimum<Big>(*read.term[2], *read.term[1], *read.term[0]);
    append_answer(minimum.is_negative, minimum.digits * 1000, answers);
}

// ---- 3. The scanner ----

using Source = std::function<size_t(char* bytes, size_t size)>;  // like `read`

enum : char { not_text, squared, cubed, other };  // characters with no ASCII twin

// The lower-case ASCII twin of the character with these bytes of UTF-8.
inline char twin(uint32_t bytes) {
    if (bytes >= ' ' && bytes < 0x80) return tolower(bytes);
    switch (bytes) {  // clang-format off
        case '\n': case '\r': return '\n';
        // tab, Ctrl-Z, no-break space, full-width space, byte order mark
        case '\t': case 0x1a: case 0xc2a0: case 0xe38080: case 0xefbbbf: return ' ';
        case 0xefbc88: case 0xefbc89: case 0xefbc8c: return bytes - 0xefbc88 + '(';  // full-width (),
        case 0xe28892: return '-';
        case 0xc397: return '*';
        case 0xc2b2: case 0xc2b3: return bytes == 0xc2b2 ? squared : cubed;
        case 0x00: case 0xfe: case 0xff: return not_text;  // as in UTF-16
        default: return other;
    }  // clang-format on
}

class Scanner {
  public:
    explicit Scanner(Source source) : source_(std::move(source)) { buffer_[0] = '\n'; }
    // The rest of the line with its '\n', or at least `lookahead` characters of it.
    const char* text() const { return next_; }
    int64_t line() const { return line_; }
    int64_t column() const { return next_ - buffer_ - origin_; }

    // Passes `count` characters and the blanks after them. Only this moves the text.
    void skip(int count) {
        for (next_ += count;; ++next_) {
            while (next_ >= safe_end_) read_more();
            if (*next_ != ' ') return;
        }
    }

    // Passes a '\n'; one stands before the first line. False at the end of the input.
    bool next_line() {
        if (has_ended_) return false;
        origin_ = next_ - buffer_;
        ++line_;
        skip(1);
        return true;
    }

  private:
    static constexpr int lookahead = 3 * max_length, capacity = 1 << 16, padding = 8;

    [[gnu::noinline]] void read_more() {
        origin_ -= next_ - buffer_;
        memmove(buffer_, next_, end_ - next_);
        end_ -= next_ - buffer_;
        next_ = buffer_;
        const size_t count = source_(end_, buffer_ + capacity - end_);
        translate(end_, count);
        has_ended_ = count == 0;
        if (has_ended_) *end_++ = '\n';
        memset(end_, not_text, padding);
        safe_end_ = end_;
        while (safe_end_ > next_ && safe_end_[-1] != '\n' && end_ - safe_end_ < lookahead) --safe_end_;
    }

    // Makes each new character one byte, and each line end one '\n'.
    void translate(const char* fresh, size_t count) {
        uint8_t is_plain = last_ != '\r' && last_ < 0x80;
        for (size_t i = 0; i < count; ++i) {  // Most text is its own twin.
            const int8_t byte = fresh[i];
            is_plain &= (byte == '\n') | (byte > 'Z') | ((byte >= ' ') & (byte < 'A'));
        }
        if (is_plain) end_ += count;
        for (size_t i = 0; i < count && !is_plain; ++i) {
            const bool ends_crlf = last_ == '\r' && fresh[i] == '\n';
            const bool continues = last_ >= 0x80 && (fresh[i] & 0xc0) == 0x80;  // 10xxxxxx
            last_ = (continues ? last_ << 8 : 0) | uint8_t(fresh[i]);
            if (continues) --end_;
            if (!ends_crlf) *end_++ = twin(last_);
        }
    }

    Source source_;
    uint32_t last_ = 0;  // the last character's bytes
    bool has_ended_ = false;
    int64_t line_ = 0, origin_ = 0;  // the index of column 0
    char *next_ = buffer_, *safe_end_ = buffer_ + 1, *end_ = buffer_ + 1;
    char buffer_[capacity + padding];
};

// ---- 4. The parser ----

// Appends a run of digits to `value`, modulo 2^64, and returns its end. Taking eight characters
// at once spares a mispredicted branch.
inline const char* read_digits(const char* at, uint64_t& value) {
    constexpr uint64_t ones = 0x0101010101010101;
    for (;; at += 8) {
        uint64_t word;
        memcpy(&word, at, 8);
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
        word = __builtin_bswap64(word);
#endif
        word ^= '0' * ones;  // Digits become the bytes 0 to 9.
        const uint64_t others = (word + (128 - 10) * ones) >> 7 & ones;
        const int count = ((others - 1) & ~others & ones) * ones >> 56;  // bytes before any other
        word = word << (32 - 4 * count) << (32 - 4 * count);
        const uint64_t twos = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
        const uint64_t fours = (twos * 100 + (twos >> 16)) & 0x0000ffff0000ffff;
        value = value * int64_t(ten_to[count]) + uint32_t(fours * 10000 + (fours >> 32));
        if (count < 8) return at + count;
    }
}

// After a fault it keeps the first cause and reads on. That is safe, as no rule takes a line's
// end or another case's "y=".
class Parser {
  public:
    explicit Parser(Source source, bool at_top = true) : in_(std::move(source)), at_top_(at_top) {}
    bool at_top() const { return at_top_; }  // Only blank lines have passed.
    int64_t line() const { return in_.line(); }

    // Passes blank lines, and a count of cases at the top. False at the end of the input.
    bool find_case() {
        while (at('\n') && in_.next_line()) {
            if (!at_top_ || at('\n')) continue;
            at_top_ = false;
            const int count_end = run_end(0, "0123456789");
            if (in_.text()[run_end(count_end, " ")] == '\n') in_.skip(count_end);
        }
        return !at('\n');
    }

    const Case& read_case() {
        case_ = {nullptr, 0, 0, {&zero_, &zero_, &zero_}, &zero_};
        if (accept('y') && accept('=')) {
            read_body();
        } else {
            refuse("expected y=");
            while (!at('\n') && !accept('=') && !accept(')')) in_.skip(1);  // as in "Case 1: y=x^2"
        }
        while (!at_boundary()) in_.skip(1);
        return case_;
    }

  private:
    void refuse(const char* cause) {
        refuse(at(not_text) ? "the input must be UTF-8 text" : cause, in_.column());
    }
    void refuse(const char* cause, int64_t column) {
        if (!case_.cause) case_ = {cause, in_.line(), column, {nullptr}, nullptr};
    }
    bool at(char wanted) const { return *in_.text() == wanted; }
    bool accept(char wanted) {
        if (!at(wanted)) return false;
        in_.skip(1);
        return true;
    }
    int run_end(int from, const char* characters) const {
        return from + std::min<int>(strspn(in_.text() + from, characters), max_length + 1);
    }
    bool at_boundary() const { return at('\n') || (at('y') && in_.text()[run_end(1, " ")] == '='); }

    // term {term} ["(" coordinate "," coordinate ")"]
    void read_body() {
        for (Number& term : terms_) {
            read_term(term);
            if (!at('+') && !at('-')) break;
        }
        const int64_t formula_end = in_.column();
        if (accept('(')) {
            case_.start = &x_;
            read_coordinate(x_);
            if (!accept(',')) refuse("expected a comma");
            read_coordinate(y_);
            if (!accept(')')) refuse("expected )");
        }
        if (!at_boundary()) refuse("unexpected character");
        if (case_.term[2] == &zero_) refuse("no minimum: x^2 is missing", formula_end);
    }

    // ["+"] ["-"] (number | [number ["*"]] "x" power)
    void read_term(Number& number) {
        accept('+');
        number.is_negative = accept('-');
        if (at('x')) {
            set_short(number, 1, 0);
        } else {
            read_number(number);
            if (accept('*') && !at('x')) refuse("expected x");
        }
        const int power = accept('x') ? read_power() : 0;
        if (case_.term[power] != &zero_) refuse("this power came before", number.column);
        const bool has_minimum = power < 2 || number.value > 0;
        if (!has_minimum) refuse("no minimum: x^2 needs a coefficient above 0", number.column);
        case_.term[power] = &number;
    }

    // [("^" | "**") digit | squared]
    int read_power() {
        const bool has_stars = at('*') && in_.text()[1] == '*';
        if (has_stars) in_.skip(2);
        if (!has_stars && !accept('^') && !at(cubed)) return accept(squared) ? 2 : 1;
        const int power = *in_.text() - '0';
        if (power >= 0 && power <= 2 && !isdigit(in_.text()[1])) {
            in_.skip(1);
            return power;
        }
        refuse("the power must be 0, 1 or 2");
        return 0;
    }

    void read_coordinate(Number& number) {
        number.is_negative = at('-');
        in_.skip(at('-') + at('+'));
        read_number(number);
    }

    void set_short(Number& number, int64_t digits, int places) {
        number.digits.set(digits);
        number.exponent = -places;
        number.value = (1 - 2 * number.is_negative) * digits / ten_to[places];
        number.column = in_.column();
    }

    // [digits] ["." [digits]] ["e" [sign] digits]
    void read_number(Number& number) {
        uint64_t digits = 0;
        const char* dot = read_digits(in_.text(), digits);
        const char* fraction = dot + (*dot == '.');
        const char* last = read_digits(fraction, digits);
        const int places = last - fraction, count = dot - in_.text() + places;
        if (count == 0) return refuse("expected a number");
        if (count > 18 || *last == 'e') return read_long(number, dot, last);
        if (&number != &y_) set_short(number, digits, places);
        in_.skip(last - in_.text());
    }

    void read_long(Number& number, const char* dot, const char* last) {
        const char* first = in_.text();
        const bool has_e = *last == 'e';
        int length = last - first;
        if (has_e) length = run_end(length + 1 + (last[1] == '+' || last[1] == '-'), "0123456789");
        if (length > max_length) return refuse("a number is over 1000 characters long");
        if (has_e && !isdigit(first[length - 1])) refuse("expected an exponent", in_.column() + length);
        const Real exponent = has_e ? strtol(last + 1, nullptr, 10) : 0;
        while (first < last && (*first == '0' || *first == '.')) ++first;
        while (first < last && (last[-1] == '0' || last[-1] == '.')) --last;
        const int count = last - first - (first < dot && dot < last);
        set_short(number, 0, 0);
        if (count == 0 || &number == &y_) return in_.skip(length);  // The formula fixes y.
        if (count > max_digits) return refuse("a number has over 100 significant digits");
        const Real order = exponent + (dot - first) - (first < dot);  // of the first digit
        const Real ceiling = count == 1 && *first == '1' ? order : order + 1;
        if (order < -max_order || ceiling > max_order) return refuse("a number is outside 1e-100 to 1e100");
        for (int place = count; first < last; ++first) {
            if (first == dot) continue;
            --place;
            number.digits.add(*first - '0', ten_to[place % Big::width], place / Big::width);
        }
        number.exponent = order + 1 - count;
        number.value = (1 - 2 * number.is_negative) * strtod(in_.text(), nullptr);
        in_.skip(length);
    }

    Scanner in_;
    bool at_top_;
    Number zero_{}, x_{}, y_{}, terms_[4]{};  // A fourth term repeats a power.
    Case case_;
};

}  // namespace solution

// ---- 5. The program ----
#ifndef DESCENT_NO_MAIN
void give_up(const char* message) {
    perror(message);
    exit(2);
}

void flush(std::string& answers) {
    fwrite(answers.data(), 1, answers.size(), stdout);
    if (fflush(stdout) != 0 || ferror(stdout)) give_up("cannot write the answers");
    answers.clear();
}

int main() {
    using namespace solution;
#ifdef _WIN32
    for (int stream : {0, 1}) _setmode(stream, _O_BINARY);
#endif
    std::string answers;
    Parser parser([&](char* bytes, size_t size) {
        flush(answers);
        const int count = read(0, bytes, size);  // fread would wait for a full buffer.
        if (count < 0) give_up("cannot read the input");
        return count;
    });
    long long bad = 0;
    while (parser.find_case()) {
        const Case& next = parser.read_case();
        if (!next.cause) {
            solve(next, answers);
            continue;
        }
        answers += "nan\n";
        ++bad;
        if (bad > max_messages) continue;
        flush(answers);
        fprintf(stderr, "line %lld, column %lld: %s\n", next.line, next.column, next.cause);
    }
    flush(answers);
    if (bad > max_messages) fprintf(stderr, "and %lld more bad cases\n", bad - max_messages);
    return bad > 0;
}
#endif
