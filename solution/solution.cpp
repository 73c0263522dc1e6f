// Mr.Lin and gradient descent: prints each parabola's minimum, as in  y=2*x^2+1 (3,19) -> 1.000000
// A descent in floating point finds it. Where its error could change the sixth place, integers
// decide. A bad case prints nan, and its place and cause on stderr.
#if __GNUC__ && !__clang__ && !defined(DESCENT_NO_MAIN)
#pragma GCC optimize("O3", "inline")  // The judge passes no -O.
#endif

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <functional>
#include <string>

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

constexpr Real ten_to[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                           1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};  // all exact

// An integer >= 0, in limbs of six digits.
class Big {
  public:
    static constexpr int base = 1000000;

    Big(uint64_t value = 0) { assign(value); }
    void assign(uint64_t value) {
        for (size_ = 0; value > 0; value /= base) limbs_[size_++] = value % base;
    }
    int size() const { return size_; }
    int64_t limb(int i) const { return size_t(i) < size_t(size_) ? limbs_[i] : 0; }

    // Adds other * factor * base^shift, for |factor| <= base^2 and a result >= 0.
    Big& add(const Big& other, int64_t factor, int shift) {
        int64_t carry = 0;
        for (int i = 0; i < other.size_ || carry != 0; ++i) {
            while (size_ <= shift + i) limbs_[size_++] = 0;
            const int64_t sum = limbs_[shift + i] + other.limb(i) * factor + carry;
            carry = sum / base - (sum % base < 0);  // rounded down
            limbs_[shift + i] = sum - carry * base;
        }
        while (size_ > 0 && limbs_[size_ - 1] == 0) --size_;
        return *this;
    }
    Big operator+(const Big& other) const { return Big(*this).add(other, 1, 0); }
    Big operator-(const Big& other) const { return Big(*this).add(other, -1, 0); }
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
    // Takes off multiples of the divisor. A guess rounds the rest down and the divisor up, so it is
    // never too high. The shift is so low that one multiple always fits.
    Big operator/(const Big& divisor) const {
        Big rest = *this, quotient;
        while (!(rest < divisor)) {
            const int shift = std::max(rest.size_ - divisor.size_ - 1, 0);
            const int64_t guess = rest.lead(divisor.size_ + shift) / (divisor.lead(divisor.size_) + 1);
            const int64_t times = std::max<int64_t>(guess, 1);
            rest.add(divisor, -times, shift);
            quotient.add(1, times, shift);
        }
        return quotient;
    }

  private:
    int64_t lead(int i) const { return (limb(i) * base + limb(i - 1)) * base + limb(i - 2); }
    int size_, limbs_[100];  // The largest value is 4ac + b^2 <= 5e200, in units of 1e-398.
};

inline bool is_odd(const Big& value) { return value.limb(0) % 2 != 0; }
inline Big times_ten_to(const Big& value, int n) { return Big().add(value, ten_to[n % 6], n / 6); }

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

// Writes from the right. Limb 0 is the fraction.
inline void append_answer(bool is_negative, const Big& micros, std::string& answers) {
    char text[309];  // The lowest minimum, -2.5e299, fills it.
    char* start = std::end(text);
    *--start = '\n';
    for (int i = 0; i < std::max(micros.size(), 2); ++i) {
        if (i == 1) *--start = '.';
        unsigned limb = micros.limb(i);
        for (int place = 0; place < 6; ++place) {
            *--start = '0' + limb % 10;
            limb /= 10;
        }
    }
    while (start[0] == '0' && start[1] != '.') ++start;
    if (is_negative && micros.size() > 0) *--start = '-';  // Zero has no sign.
    answers.append(start, std::end(text) - start);
}

struct Number : Decimal<Big> {
    Real value;      // to a relative 9u
    int64_t column;  // 0 for a missing term
};

// A fault, or else numbers that last until the next case.
struct Case {
    const char* cause;
    long long column;
    const Number *term[3], *start;  // by power of x
};

inline void solve(const Case& read, std::string& answers) {
    const Real a = read.term[2]->value, b = read.term[1]->value, c = read.term[0]->value;
    const Real x = descend(read.start->value, b / a);
    const Real micros = micros_at(x, a, b, c), size = std::fabs(micros), error = error_at(x, a, b, c);
    const int64_t nearest = error < 0.5 ? size + 0.5 : 0;  // Then size < 2^48.
    // Unless a tie lies within the error, that is the answer.
    if (std::fabs(size - nearest) + error < 0.5) return append_answer(micros < 0, nearest, answers);
    const auto minimum = exact_minimum<Big>(*read.term[2], *read.term[1], *read.term[0]);
    append_answer(minimum.is_negative, minimum.digits, answers);
}

// ---- 3. The scanner ----

using Source = std::function<size_t(char* bytes, size_t size)>;  // like `read`

// The ASCII twin of the character with these bytes of UTF-8, or else one of these.
enum : char { not_text, squared, other };
inline char twin(uint32_t bytes) {
    if (bytes == '\n' || bytes == '\r') return '\n';
    if (bytes >= ' ' && bytes < 0x80) return bytes;
    if (bytes >= 0xefbc81 && bytes <= 0xefbcbf) return bytes - 0xefbc81 + '!';  // full-width ! to _
    if (bytes >= 0xefbd80 && bytes <= 0xefbd9e) return bytes - 0xefbd80 + '`';  // and ` to ~
    // tab, Ctrl-Z, no-break space, full-width space, byte order mark
    if (bytes == 9 || bytes == 26 || bytes == 0xc2a0 || bytes == 0xe38080 || bytes == 0xefbbbf) return ' ';
    if (bytes == 0xe28892 || bytes == 0xe28093) return '-';  // minus sign, en dash
    if (bytes == 0xc397) return '*';
    if (bytes == 0xc2b2) return squared;
    return bytes == 0 || (bytes >= 0x80 && bytes <= 0xff) ? not_text : other;  // as in UTF-16 or GBK
}

// Shows one character at a time. A '\n' stands before the input and after it.
class Scanner {
  public:
    explicit Scanner(Source source) : source_(std::move(source)) { strcpy(buffer_, "\n"); }
    const char* text() const { return at_; }  // this character's twin, then raw bytes up to a 0
    int64_t line() const { return line_; }
    int64_t column() const { return column_; }

    void advance(int count = 1) {
        at_ += count;
        column_ += count;
        if (int8_t(*at_) < ' ') decode();  // a control, not ASCII, or the 0 at the buffer's end
    }
    // Passes a '\n', unless it is the last.
    bool next_line() {
        if (has_ended_) return false;
        ++line_;
        column_ = 0;
        advance();
        return true;
    }

  private:
    // Takes all the bytes of this character, and puts its twin in the place of the last.
    [[gnu::noinline]] void decode() {
        if (column_ == 1 && bytes_ == '\r' && fetch() == '\n') ++at_;  // the rest of a CRLF
        bytes_ = fetch();
        for (++at_; bytes_ >= 0xc2 && (fetch() & 0xc0) == 0x80; ++at_) bytes_ = bytes_ << 8 | fetch();
        --at_;
        *at_ = twin(bytes_);
    }
    // The byte at at_, which may have to be read.
    uint8_t fetch() {
        if (at_ < end_) return *at_;
        at_ = buffer_ + 1;  // A character cut in two needs a place before.
        end_ = has_ended_ ? at_ : at_ + source_(at_, capacity);
        *end_ = 0;
        has_ended_ = at_ == end_;
        return has_ended_ ? '\n' : *at_;
    }

    static constexpr int capacity = 1 << 16;  // a pipe's
    Source source_;
    uint32_t bytes_ = 0;  // of the last character decoded
    bool has_ended_ = false;
    int64_t line_ = 0, column_ = 0;
    char *at_ = buffer_, *end_ = buffer_ + 1;
    char buffer_[1 + capacity + 8];  // read_digits looks at eight bytes.
};

// ---- 4. The parser ----

// These keep memory flat: a number's characters, significant digits and power of ten.
constexpr int max_length = 1000, max_digits = 100, max_order = 100;
constexpr int max_messages = 20;  // a screenful

// Appends a run of digits to `value`, modulo 2^64, and returns its end. It takes eight bytes at
// once, since a loop over bytes would mispredict the end of most numbers.
inline const char* read_digits(const char* at, uint64_t& value) {
    constexpr uint64_t ones = 0x0101010101010101;
    for (;; at += 8) {
        uint64_t word;
        memcpy(&word, at, 8);
        if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) word = __builtin_bswap64(word);
        word ^= '0' * ones;  // Digits become 0 to 9. Any other byte passes 15 now, or with 6 more.
        const uint64_t others = (word | (word + 6 * ones)) & 0xf0 * ones;
        const int count = others == 0 ? 8 : __builtin_ctzll(others) / 8;
        word = word << (32 - 4 * count) << (32 - 4 * count);  // drops the rest; << 64 is undefined
        const uint64_t twos = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
        const uint64_t fours = (twos * 100 + (twos >> 16)) & 0x0000ffff0000ffff;
        value = value * int64_t(ten_to[count]) + uint32_t(fours * 10000 + (fours >> 32));
        if (count < 8) return at + count;
    }
}

// After a fault it keeps the first cause and reads on. That loses no later case, as no rule for a
// term or a point takes a y or a line's end.
class Parser {
  public:
    explicit Parser(Source source) : in_(std::move(source)) {}
    long long line() const { return in_.line(); }

    // Passes blank lines. False at the end of the input.
    bool find_case() {
        while (!is_opened_ && at('\n') && in_.next_line()) skip_blanks();
        return is_opened_ || !at('\n');
    }

    // The first line may hold just a count of the cases.
    void skip_count() {
        if (!find_case() || !at_digit()) return;
        const int64_t column = in_.column();
        while (at_digit()) in_.advance();
        skip_blanks();
        if (!at('\n')) refuse("expected y=", column);
    }

    // "y" "=" term {term} ["(" point]
    Case read_case() {
        if (!is_opened_ && !(accept('y') && accept('='))) {
            refuse("expected y=");
            while (!at('\n') && !accept('=')) in_.advance();  // so that "1) y=x^2" is one case
        }
        for (Number& term : terms_) {
            read_term(term);
            if (!at('+') && !at('-')) break;
        }
        if (accept('(')) read_point();
        read_end();
        if (case_.term[2] == &zero_) refuse("no minimum: x^2 is missing", terms_[0].column);
        const Case read = case_;
        case_ = blank_;
        return read;
    }

  private:
    void refuse(const char* cause, int64_t column) {
        if (at(not_text) && column == in_.column()) cause = "the input must be UTF-8 text";
        if (!case_.cause) case_ = {cause, column, {nullptr}, nullptr};
    }
    void refuse(const char* cause) { refuse(cause, in_.column()); }
    // The bit of ' ' makes a capital small.
    bool at(char wanted) const { return (*in_.text() | (wanted >= 'a' ? ' ' : 0)) == wanted; }
    bool at_digit() const { return *in_.text() >= '0' && *in_.text() <= '9'; }
    void skip_blanks() {
        while (at(' ')) in_.advance();
    }
    bool accept(char wanted) {
        if (!at(wanted)) return false;
        in_.advance();
        skip_blanks();
        return true;
    }

    // Goes to the end of the line, or past the "y=" that opens its next case.
    void read_end() {
        is_opened_ = false;
        while (!is_opened_ && !at('\n')) {
            const int64_t column = in_.column();
            is_opened_ = accept('y') && accept('=');
            if (!is_opened_) refuse("unexpected character", column);
            if (in_.column() == column) in_.advance();
        }
    }

    // ["+"] ["-"] (number | [number ["*"]] "x" power)
    void read_term(Number& number) {
        accept('+');
        number.is_negative = accept('-');
        set_short(number, 1, 0);  // unless a coefficient is written
        if (!at('x')) read_number(number);
        if (accept('*') && !at('x')) refuse("expected x");
        const int power = accept('x') ? read_power() : 0;
        if (case_.term[power] != &zero_) refuse("this power came before", number.column);
        if (power == 2 && number.value <= 0)
            refuse("no minimum: x^2 needs a coefficient above 0", number.column);
        case_.term[power] = &number;
    }

    // [("^" | "**") digit | squared]
    int read_power() {
        const bool has_stars = accept('*');
        if (has_stars && !accept('*')) refuse("expected ** or ^");
        if (!has_stars && !accept('^')) return accept(squared) ? 2 : 1;
        const int64_t column = in_.column();
        const int power = *in_.text() - '0';
        if (power >= 0 && power <= 2 && accept('0' + power) && !at_digit()) return power;
        refuse("the power must be 0, 1 or 2", column);
        return 0;
    }

    // The formula fixes y, so only its spelling matters.
    void read_point() {
        accept('+');
        x_.is_negative = accept('-');
        read_number(x_);
        case_.start = &x_;
        if (!accept(',')) refuse("expected a comma");
        accept('+');
        accept('-');
        read_number(y_);
        if (!accept(')')) refuse("expected )");
    }

    void set_short(Number& number, int64_t digits, int places) {
        number.digits.assign(digits);
        number.exponent = -places;
        number.value = (number.is_negative ? -digits : digits) / ten_to[places];
        number.column = in_.column();
    }

    // A shortcut for up to 18 digits, which fit 63 bits, if the next byte plainly ends them.
    void read_number(Number& number) {
        uint64_t digits = 0;
        const char* dot = read_digits(in_.text(), digits);
        const char* fraction = dot + (*dot == '.');
        const char* end = read_digits(fraction, digits);
        const int places = end - fraction, count = dot - in_.text() + places;
        if (count == 0 || count > 18 || int8_t(*end) <= 0 || *end == 'e' || *end == 'E')
            return read_any(number);
        if (&number != &y_) set_short(number, digits, places);
        in_.advance(end - in_.text());
        skip_blanks();
    }

    // [digits] ["." [digits]] ["e" [sign] digits]
    void read_any(Number& number) {
        set_short(number, 0, 0);
        char digits[max_length];
        int point = copy_digits(digits, 0);
        if (at('.')) in_.advance();
        const int count = copy_digits(digits, point);
        if (count == 0) refuse("expected a number", number.column);
        if (at('e')) point += read_exponent();
        if (in_.column() - number.column > max_length)
            refuse("a number is over 1000 characters long", number.column);
        skip_blanks();
        if (&number != &y_) set_long(number, digits, count, point);
    }

    int copy_digits(char* digits, int count) {
        for (; at_digit(); in_.advance())
            if (count < max_length) digits[count++] = *in_.text() - '0';
        return count;
    }

    int read_exponent() {
        in_.advance();
        const int sign = at('-') ? -1 : 1;
        if (at('-') || at('+')) in_.advance();
        if (!at_digit()) refuse("expected an exponent");
        int size = 0;  // When capped, it is still out of range.
        for (; at_digit(); in_.advance()) size = std::min(size * 10 + (*in_.text() - '0'), 2 * max_length);
        return sign * size;
    }

    // The decimal point stands before digits[point], which may lie outside them.
    void set_long(Number& number, const char* digits, int end, int point) {
        while (end > 0 && digits[end - 1] == 0) --end;
        if (end == 0) return;
        int first = 0;
        while (digits[first] == 0) ++first;
        const int count = end - first, order = point - first - 1;
        const int ceiling = count == 1 && digits[first] == 1 ? order : order + 1;
        if (count > max_digits || order < -max_order || ceiling > max_order)
            return refuse("a number is over 100 digits, or outside 1e-100 to 1e100", number.column);
        for (int i = 0; i < count; ++i) number.digits.add(digits[end - 1 - i], ten_to[i % 6], i / 6);
        number.exponent = point - end;
        int64_t head = 0;
        for (int i = first; i < first + 18; ++i) head = head * 10 + (i < end ? digits[i] : 0);
        number.value = (number.is_negative ? -head : head) * __builtin_powil(10, order - 17);
    }

    Scanner in_;
    Number zero_{}, x_, y_{}, terms_[4];  // A fourth term repeats a power.
    const Case blank_ = {nullptr, 0, {&zero_, &zero_, &zero_}, &zero_};
    Case case_ = blank_;
    bool is_opened_ = false;  // past the next case's "y="
};

}  // namespace solution

// ---- 5. The program ----
#ifndef DESCENT_NO_MAIN
void give_up(const char* message) {
    perror(message);
    _exit(2);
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
    parser.skip_count();
    while (parser.find_case()) {
        const Case next = parser.read_case();
        if (!next.cause) {
            solve(next, answers);
            continue;
        }
        answers += "nan\n";
        ++bad;
        if (bad > max_messages) continue;
        flush(answers);
        fprintf(stderr, "line %lld, column %lld: %s\n", parser.line(), next.column, next.cause);
    }
    flush(answers);
    if (bad > max_messages) fprintf(stderr, "and %lld more bad cases\n", bad - max_messages);
    return bad > 0;
}
#endif
