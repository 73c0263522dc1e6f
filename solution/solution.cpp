// Mr.Lin and gradient descent: prints each quadratic's minimum, as in  y=2*x^2+1 (3,19)  ->  1.000000
//
// The statement's descent multiplies the distance to the minimum by 1 - a at each step, so it fails for
// a >= 2 and crawls for tiny a. We descend on f/a, which has the same minimiser and suits alpha = 0.5.
// Standard C++11 is enough for all but part 6, which only adds speed.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("O3")  // The judge passes no -O.
#endif

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmath>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#elif defined(__has_include)
#if __has_include(<unistd.h>)
#include <unistd.h>
#endif
#endif

#if defined(__x86_64__) && defined(__linux__) && !defined(DESCENT_PLAIN) && \
	((__GNUC__ >= 7 && __GNUC__ <= 16) || (__clang_major__ >= 14 && __clang_major__ <= 23))
#include <immintrin.h>
#define AVX2 __attribute__((target("avx2,bmi,fma")))
#define VECTOR AVX2 INLINE
#endif

#ifdef __GNUC__
#define INLINE inline __attribute__((always_inline))  // Without -O nothing else is inlined.
#else
#define INLINE inline
#endif

namespace {

// ---- 1. The descent ----

using Real = double_t;  // double, or on x87 the wider type that its registers hold

constexpr Real alpha = 0.5;
constexpr Real epsilon = 1e-6;

// The curves a*x^2 + b*x + c and their starts x; then each minimum in millionths, and its greatest error.
template <int Capacity> struct Descents {
	Real a[Capacity], b[Capacity], c[Capacity], x[Capacity], micros[Capacity], doubt[Capacity];

	// With u = 2^-53, a step leaves at most 2u of the way to go, so the loop ends, and its last step lands
	// within 2u * epsilon of the vertex, which adds under 1e-42 * a to f. Reading a coefficient costs up to
	// 9u and evaluating 5u, of a*x^2 + |b*x| + |c| <= 2|b*x| + |c|: under 32u * (|b*x| + |c|) in all.
	INLINE void descend(int count) {
		Real tilt[Capacity];  // (f/a)' = 2x + tilt
		for (int i = 0; i < count; ++i) tilt[i] = b[i] / a[i];
		for (int64_t moving = 1; moving != 0;) {
			moving = 0;
			for (int i = 0; i < count; ++i) {
				const Real step = alpha * (2 * x[i] + tilt[i]);
				x[i] -= step;
				moving += std::fabs(step) >= epsilon;
			}
		}
		for (int i = 0; i < count; ++i) {
			micros[i] = ((a[i] * x[i] + b[i]) * x[i] + c[i]) * 1e6;
			doubt[i] = (std::fabs(b[i] * x[i]) + std::fabs(c[i])) * 3.6e-9 + a[i] * 1e-36;
		}
	}
};

// ---- 2. Printing ----

constexpr int block_bytes = 1 << 16;
constexpr int64_t group_base = 100000000;
constexpr uint64_t each_byte = 0x0101010101010101;
constexpr int64_t fraction_frame = 0x0a3030303030302e;  // ".000000\n"

struct Output {
	char* cursor;
	char bytes[block_bytes + 8192];  // The slack holds a batch of short answers and the longest one.
} out;

void give_up(const char* message) {
	perror(message);
	exit(2);
}

void flush() {
	const size_t size = out.cursor - out.bytes;
	if (fwrite(out.bytes, 1, size, stdout) != size) give_up("cannot write the answers");
	out.cursor = out.bytes;
}

// Digits travel in groups of eight, one word each, the first in the lowest byte.
INLINE uint64_t little_endian(uint64_t word) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
	word = __builtin_bswap64(word);
#endif
	return word;
}

INLINE unsigned low_zero_bits(uint64_t word) {  // word != 0
#ifdef __GNUC__
	return __builtin_ctzll(word);
#else
	return word & 1 ? 0 : 1 + low_zero_bits(word >> 1);
#endif
}

// n * 10486 >> 20 is n / 100 below 10^4, and n * 103 >> 10 is n / 10 below 100.
INLINE uint64_t spread(uint32_t group) {
	const uint64_t fours = group / 10000 | uint64_t{group % 10000} << 32;
	const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007f;
	const uint64_t twos = (fours << 16) - hundreds * (100 * 65536 - 1);
	return (twos << 8) - (twos * 103 >> 10 & 0x000f000f000f000f) * (10 * 256 - 1);
}

INLINE void put(uint64_t word, int length) {
	word = little_endian(word);
	memcpy(out.cursor, &word, 8);
	out.cursor += length;
}

INLINE void put_group(uint32_t group, bool is_first) {
	const unsigned zeros = is_first ? low_zero_bits(spread(group) | 1ULL << 56) / 8 : 0;
	put((spread(group) + '0' * each_byte) >> 8 * zeros, 8 - zeros);
}

template <class Unsigned> void put_whole(Unsigned value) {
	if (value >= group_base) put_whole(value / group_base);
	put_group(value % group_base, value < group_base);
}

template <class Unsigned> INLINE void print(bool negative, Unsigned micros) {
	put('-', negative & (micros != 0));
	put_whole(micros / 1000000);
	put(spread(micros % 1000000 * 10) + fraction_frame, 8);
}

// ---- 3. Exact rounding, for the cases that the bound leaves in doubt ----

int64_t ten_to[19] = {1};  // Each is exact in a double too.
Real tenth_to[19] = {1};

void fill_tables() {
	for (int i = 1; i <= 18; ++i) tenth_to[i] = Real(1) / (ten_to[i] = ten_to[i - 1] * 10);
}

template <class Value> INLINE Value times_ten_to(Value value, int exponent) {  // exponent >= 0
	for (; exponent > 18; exponent -= 18) value *= ten_to[18];
	return value * ten_to[exponent];
}

// An unsigned integer. The largest is 4ac + b^2 <= 5e200 in units of 1e-398: 599 digits.
struct Big {
	int size = 0, groups[78];

	INLINE Big(int64_t value = 0) {
		for (; value != 0; value /= group_base) groups[size++] = value % group_base;
	}
	INLINE int64_t at(int i) const { return unsigned(i) < unsigned(size) ? groups[i] : 0; }
	INLINE double around(int i) const { return at(i + 1) * 1e8 + at(i) + (at(i - 1) + at(i - 2) * 1e-8) * 1e-8; }

	// Adds other * factor, `shift` groups up. |factor| <= 10^8, and the result must not be negative.
	Big& add(const Big& other, int64_t factor, int shift = 0) {
		for (int64_t i = 0, carry = 0; factor != 0 && (i < other.size || carry != 0); ++i) {
			while (size <= i + shift) groups[size++] = 0;
			const uint64_t sum = groups[i + shift] + other.at(i) * factor + carry + 2 * group_base * group_base;
			groups[i + shift] = sum % group_base;
			carry = int64_t(sum / group_base) - 2 * group_base;
		}
		while (size > 0 && groups[size - 1] == 0) --size;
		return *this;
	}
	bool is_below(const Big& other, int shift) const {
		int i = size > other.size + shift ? size : other.size + shift;
		while (i > 0 && at(i) == other.at(i - shift)) --i;
		return at(i) < other.at(i - shift);
	}

	bool operator<(const Big& other) const { return is_below(other, 0); }
	int operator&(int one) const { return at(0) & one; }
	Big operator+(const Big& other) const { return Big(*this).add(other, 1); }
	Big operator-(const Big& other) const { return Big(*this).add(other, -1); }
	Big operator*(const Big& other) const {
		Big product;
		for (int i = 0; i < other.size; ++i) product.add(*this, other.groups[i], i);
		return product;
	}
	Big operator/(const Big& divisor) const {
		Big rest = *this, quotient;
		for (int shift = size - divisor.size, top = divisor.size - 1; shift >= 0; --shift) {
			// The ratio is below 1e8 and good to 1e-6, so the guess is the next group or one less.
			int64_t guess = rest.around(top + shift) / divisor.around(top) - 1e-3;
			rest.add(divisor, -guess, shift);
			if (!rest.is_below(divisor, shift)) rest.add(divisor, -1, shift), ++guess;
			quotient.add(1, guess, shift);
		}
		return quotient;
	}
};

Big times_ten_to(const Big& value, int exponent) { return Big().add(value, ten_to[exponent % 8], exponent / 8); }

void print(bool negative, const Big& micros) {
	const Big value = micros * 100;  // Its lowest group is the fraction.
	const int top = value.size > 1 ? value.size - 1 : 1;
	put('-', negative && value.size > 0);
	for (int i = top; i >= 1; --i) put_group(value.at(i), i == top);
	put(spread(value.at(0) / 10) + fraction_frame, 8);
}

// Exactly digits * 10^exponent, with the sign of `value`. Up to 18 digits are in `head` alone.
struct Number {
	Real value;
	int64_t head;
	int exponent;
	char *first, *dot, *last;  // its place in the input; all three at the x of an unwritten 1
	Big digits;
};

template <class Integer> INLINE Integer digits_of(const Number& number) { return number.head; }
template <> INLINE Big digits_of(const Number& number) { return number.digits.size > 0 ? number.digits : number.head; }

// Without rounding, the descent ends at x = -b/2a, where f is (4ac - b^2) / (4a / 10^6) millionths.
// All three parts are whole multiples of 10^unit.
template <class Integer> INLINE void print_vertex(const Number& a, const Number& b, const Number& c, int unit) {
	const Integer four_a = digits_of<Integer>(a) * 4, whole_b = digits_of<Integer>(b);
	const Integer product = times_ten_to(four_a * digits_of<Integer>(c), a.exponent + c.exponent - unit);
	const Integer square = times_ten_to(whole_b * whole_b, 2 * b.exponent - unit);
	const Integer divisor = times_ten_to(four_a, a.exponent - 6 - unit);
	const bool negative = c.value < 0 || product < square;
	const Integer size = c.value < 0 ? square + product : negative ? square - product : product - square;
	const Integer micros = size / divisor, rest = size - micros * divisor;
	print(negative, micros + (divisor < rest + rest + (micros & 1)));  // A tie rounds up only from odd.
}

struct Tally {  // how the cases ended, outside part 6
	long long in_doubles, in_128_bits, in_groups, refused;
} tally;

INLINE int least(int first, int second) { return first < second ? first : second; }

void print_exactly(const Number& a, const Number& b, const Number& c) {
	const int unit = least(least(a.exponent + least(c.exponent, -6), 2 * b.exponent), 0);
#ifdef __SIZEOF_INT128__
	const Real largest = times_ten_to(4 * a.value * (std::fabs(c.value) + 1) + b.value * b.value, -unit);
	if (largest < 1e38 && a.digits.size + b.digits.size + c.digits.size == 0) {  // 2^128 is 3.4e38.
		++tally.in_128_bits;
		return print_vertex<__uint128_t>(a, b, c, unit);
	}
#endif
	++tally.in_groups;
	print_vertex<Big>(a, b, c, unit);
}

// ---- 4. Parsing ----

constexpr int max_messages = 20;
constexpr int max_number_length = 1000;
constexpr int lookahead = 8192;  // more than a case can span without a blank

struct Input {
	char *cursor, *end, *safe;  // Any place before `safe` is followed by a line end or `lookahead` bytes.
	long long lines_done, origin;  // the address of column 0, if each character took one byte
	bool began, ended;
	alignas(64) char bytes[block_bytes + 4 * lookahead];
} in;

struct Case {
	Number terms[4], start, zero;
	const Number* coefficient[3];  // by power of x
	const char* two;  // the 2 of x^2
	bool is_usual;  // good, with no exponent and no other written power
} current;

INLINE bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
INLINE bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }
INLINE long long column(const char* at) { return intptr_t(at) - in.origin; }
INLINE void start_line(char* at) { in.origin += column(in.cursor = at) - 1; }

size_t read_block(char* bytes) {
#if defined(STDIN_FILENO) && !defined(_WIN32)
	const ssize_t got = read(STDIN_FILENO, bytes, block_bytes);  // Unlike fread, it returns a typed line at once.
	if (got < 0) give_up("cannot read the input");
#else
	const size_t got = fread(bytes, 1, block_bytes, stdin);
	if (ferror(stdin)) give_up("cannot read the input");
#endif
	return got;
}

// Keeps the unread bytes and the one before them, and reads on. The input gains a last line end.
bool refill() {
	flush();
	const size_t kept = in.end - in.cursor;
	char* const front = in.bytes + 2 * lookahead - kept;
	memmove(front - 1, in.cursor - 1, kept + 1);
	in.origin -= in.cursor - front;
	for (in.safe = in.cursor = front, in.end = front + kept; in.safe == front;) {
		if (in.ended) return false;
		const size_t got = read_block(in.end);
		in.end += got;
		if (got == 0) *in.end++ = '\n', in.ended = true;
		*(in.safe = in.end) = 0;
		while (in.safe > front && in.end - in.safe < lookahead && !is_line_end(in.safe[-1])) --in.safe;
	}
	return true;
}

// Steps over this character of several bytes, if it is next.
INLINE bool accept_wide(char*& at, const char* character) {
	const int length = strlen(character);
	if (memcmp(at, character, length) != 0) return false;
	at += length, in.origin += length - 1;
	return true;
}

// On the way, a pasted or full-width character becomes blanks and its ASCII twin.
char* skip_blanks(char* at) {
	static const char twins[][5] = {
		"(\uff08", ",\uff0c", ")\uff09", "-\u2212", "*\u00d7", " \u00a0", " \u3000", " \ufeff"};
	for (;; ++at) {
		if (at >= in.safe) in.cursor = at, refill(), at = in.cursor;
		for (int i = 0; (*at & 0x80) != 0 && i < 8; ++i) {
			char* const first = at;
			if (accept_wide(at, twins[i] + 1)) memset(first, ' ', at - first), *--at = twins[i][0];
		}
		if (*at != ' ' && *at != '\t' && *at != '\x1a') return at;  // The last is Ctrl-Z.
	}
}

INLINE char peek(char*& at) {
	if (int8_t(*at) > ' ') return *at;
	if (*at == ' ' && at[1] == '(') ++at;
	else if (*at != '\n') at = skip_blanks(at);
	return *at;
}

INLINE bool accept(char*& at, char letter) { return (*at == letter || peek(at) == letter) && ++at; }
INLINE bool accept_either_case(char*& at, char letter) { return (*at == letter || (peek(at) | 32) == letter) && ++at; }

char* past(char* at, const char* letters) { return at + least(strspn(at, letters), max_number_length); }
bool begins_case(char* at) { return (*at | 32) == 'y' && *past(at + 1, " \t") == '='; }

// Prints nan and the cause. The reading functions pass the null on, or false.
char* refuse(char* at, const char* cause, long long at_column = 0) {
	put(0x0a6e616e, 4);  // "nan\n"
	if (++tally.refused <= max_messages) {
		flush();
		if (*at == '\0' || (*at & 0xfe) == 0xfe) cause = "the input must be UTF-8 text";
		fprintf(stderr, "line %lld, column %lld: %s\n", in.lines_done + 1, at_column ? at_column : column(at), cause);
	}
	in.cursor = at;
	current.is_usual = false;
	return nullptr;
}

// Appends a run of digits to `head`, modulo 2^64, and returns its end.
INLINE char* read_digits(char* at, uint64_t& head) {
	for (uint64_t word;; at += 8) {
		memcpy(&word, at, 8);
		word = little_endian(word) ^ '0' * each_byte;
		const uint64_t others = ((word + 0x76 * each_byte) | word) & 0x80 * each_byte;  // first byte above 9
		const unsigned length = others != 0 ? low_zero_bits(others) / 8 : 8;
		if (others != 0) word = word << 8 << (63 - low_zero_bits(others));
		const uint64_t twos = word * 10 + (word >> 8), even = twos & 0xff000000ff, odd = twos >> 16 & 0xff000000ff;
		head = head * ten_to[length] + ((even * (1000000ULL << 32 | 100) + odd * (10000ULL << 32 | 1)) >> 32);
		if (others != 0) return at + length;
	}
}

// Finds the significant digits, holds them to the limits, and rounds them at most eight times.
const char* weigh(Number& number) {
	const char *first = number.first, *last = number.last;
	while (first < last && (*first == '0' || *first == '.')) ++first;
	int length = last - first - (first < number.dot && number.dot < last);
	if (length > 18) {
		for (; last[-1] == '0' || last[-1] == '.'; --last) {
			if (last[-1] == '0') --length, ++number.exponent;
		}
		if (length > 100) return "a number has over 100 significant digits";
		int* const groups = number.digits.groups;
		memset(groups, number.head = 0, 13 * sizeof(int));
		for (int left = length; left-- > 0; ++first) {
			first += *first == '.';
			if (length - left <= 18) number.head = number.head * 10 + (*first - '0');
			groups[left / 8] = groups[left / 8] * 10 + (*first - '0');
		}
		if (length > 18) number.digits.size = (length + 7) / 8;
	}
	if (length == 0) number.exponent = 0, length = 1;
	const int order = number.exponent + length - 1, scale = order + 1 - least(length, 18);
	const bool is_power_of_ten = length <= 18 && number.head == ten_to[length - 1];
	if (order < -100 || order + !is_power_of_ten > 100) return "a number is outside 1e-100 to 1e100";
	const Real factor = times_ten_to<Real>(1, abs(scale));
	number.value = scale > 0 ? number.head * factor : number.head / factor;
	return nullptr;
}

// Finishes a number that is empty, long or has an exponent. Returns its end, or null.
char* read_unusual(char* first, char* at, Number* number) {
	int exponent = 0, sign = 1;
	if (!is_digit(first[*first == '.'])) return refuse(first, "expected a number");
	if ((*at | 32) == 'e' && at - first <= max_number_length) {
		if (*++at == '+' || *at == '-') sign = *at++ == '-' ? -1 : 1;
		else if (accept_wide(at, "\u2212")) sign = -1;
		if (!is_digit(*at)) return refuse(at, "expected an exponent");
		for (; is_digit(*at); ++at) exponent = least(exponent * 10 + (*at - '0'), 9999);
	}
	if (at - first > max_number_length) return refuse(first, "a number is over 1000 characters long");
	if (number == nullptr) return at;
	current.is_usual = false;
	number->exponent += sign * exponent;
	const char* const limit = weigh(*number);
	return limit == nullptr ? at : refuse(first, limit);
}

// Without `number`, only checks the spelling.
INLINE bool read_number(char*& at, Number* number) {
	uint64_t head = 0;
	char *const first = at, *const dot = read_digits(first, head), *const fraction = dot + (*dot == '.');
	at = read_digits(fraction, head);
	const size_t places = at - fraction, digits = dot - first + places;
	if (number != nullptr) {
		number->head = head, number->exponent = -places, number->digits.size = 0;
		number->first = first, number->dot = dot, number->last = at;
	}
	if (digits - 1 >= (number ? 18 : 99) || (*at | 32) == 'e') return (at = read_unusual(first, at, number));
	if (number != nullptr) number->value = number->head * tenth_to[places];
	return true;
}

// What follows an x.
INLINE bool read_power(char*& at, int& power) {
	const char* const too_high = "the power must be 0, 1 or 2";
	power = 1;
	if (peek(at) == '^' || (at[0] == '*' && at[1] == '*' && ++at)) {
		power = peek(++at) - '0';
		if (power < 0 || power > 2 || is_digit(at[1])) return refuse(at, too_high);
		current.is_usual &= power == 2;
		current.two = at++;
	} else if ((*at & 0x80) != 0) {
		if (memcmp(at, "\u00b3", 2) == 0) return refuse(at, too_high);
		power += accept_wide(at, "\u00b2");
	}
	return true;
}

INLINE bool read_term(char*& at, Number& number) {
	if (peek(at) == '+') ++at;
	const bool negative = peek(at) == '-';  // also after a plus, as in x^2+-3
	if (negative) peek(++at);
	const long long term_column = column(at);
	bool has_x = (*at | 32) == 'x';
	if (has_x) {
		number.value = number.head = 1, number.exponent = number.digits.size = 0;
		number.first = number.dot = number.last = at++;
	} else {
		if (!read_number(at, &number)) return false;
		const bool has_star = accept(at, '*');
		has_x = accept_either_case(at, 'x');
		if (has_star && !has_x) return refuse(at, "expected x");
	}
	int power = 0;
	if (has_x && !read_power(at, power)) return false;
	if (current.coefficient[power] != &current.zero) return refuse(at, "this power came before", term_column);
	if (negative) number.value = -number.value;
	current.coefficient[power] = &number;
	return power < 2 || number.value > 0 || refuse(at, "no minimum: x^2 needs a coefficient above 0", term_column);
}

INLINE bool read_coordinate(char*& at, Number* number) {
	static const Real factors[] = {1, -1};  // A branch would often be mispredicted.
	const char sign = peek(at);
	at += (sign == '-') | (sign == '+');
	peek(at);
	if (!read_number(at, number)) return false;
	if (number != nullptr) number->value *= factors[sign == '-'];
	return true;
}

// All that follows "y=". The point's y is not used: the formula fixes it.
INLINE bool read_case(char*& at) {
	for (const Number*& each : current.coefficient) each = &current.zero;
	current.start.value = 0;
	Number* term = current.terms;
	do {
		if (!read_term(at, *term++)) return false;
	} while (peek(at) == '+' || *at == '-');
	const long long end_column = column(at);
	if (accept(at, '(')) {
		if (!read_coordinate(at, &current.start)) return false;
		if (!accept(at, ',')) return refuse(at, "expected a comma");
		if (!read_coordinate(at, nullptr)) return false;
		if (!accept(at, ')')) return refuse(at, "expected )");
	}
	if (!is_line_end(peek(at)) && !begins_case(at)) return refuse(at, "unexpected character");
	return current.coefficient[2] != &current.zero || refuse(at, "no minimum: x^2 is missing", end_column);
}

// ---- 5. One case at a time ----

INLINE void solve() {
	const Number &a = *current.coefficient[2], &b = *current.coefficient[1], &c = *current.coefficient[0];
	Descents<1> one = {{a.value}, {b.value}, {c.value}, {current.start.value}, {}, {}};
	one.descend(1);
	const Real size = std::fabs(one.micros[0]), above = size + 0.5;
	const int64_t nearest = one.doubt[0] < 0.5 ? above : 0;  // That keeps the size below 2^48.
	if (std::fabs(size - nearest) + one.doubt[0] >= 0.5) return print_exactly(a, b, c);
	++tally.in_doubles;
	print<uint64_t>(one.micros[0] < 0, nearest);
}

// Moves to the line's end or the next case. Text before a case's own "=" is part of that case.
char* skip_bad_case(bool has_begun) {
	for (char* at = in.cursor;; ++at) {
		at = skip_blanks(at);
		if (is_line_end(*at) || (has_begun && begins_case(at))) return at;
		has_begun |= *at == '=' || *at == ')';
		in.origin += (*at & 0xc0) == 0x80;  // A UTF-8 continuation byte takes no column.
	}
}

// Takes a case, or the count on a first line, and the line end after it.
INLINE void take_next() {
	char* at = in.cursor;
	current.two = nullptr;
	current.is_usual = true;
	if (out.cursor > out.bytes + block_bytes) flush();
	if (!in.began && !is_line_end(peek(at))) {
		char* const after_count = past(past(at, "0123456789"), " \t");
		if (is_line_end(*after_count)) at = after_count;
		in.began = true;
	}
	if (!is_line_end(peek(at))) {
		const bool has_begun = (accept_either_case(at, 'y') && accept(at, '=')) || refuse(at, "expected y=");
		if (has_begun && read_case(at)) solve();
		else at = skip_bad_case(has_begun);
	}
	in.cursor = at;
	if (!is_line_end(*at)) return;
	in.lines_done += *at == '\r' || at[-1] != '\r';
	start_line(at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1));
}

long long take_until(char* const& limit) {
	long long count = 0;
	for (; in.cursor < limit; ++count) take_next();
	return count;
}

// ---- 6. Many lines at a time ----
//
// Blank out the digits, and few different formulas and points remain: their shapes. Once part 5 has taken
// a line, we note where its shapes keep their digits, and later lines of those shapes need no parsing.
// Any other line, and any answer in doubt, goes back to part 5, so the output is the same.
#ifdef AVX2

using Vector = __m256i;
constexpr int batch_lines = 64;

VECTOR Vector load(const void* bytes) { return _mm256_loadu_si256((const Vector*)bytes); }
VECTOR Vector load(const void* low, const void* high) { return _mm256_permute2x128_si256(load(low), load(high), 0x20); }
VECTOR Vector bytes(char value) { return _mm256_set1_epi8(value); }
VECTOR Vector ints(int value) { return _mm256_set1_epi32(value); }

// A bit for each of the next 64 bytes that is `letter`.
VECTOR uint64_t find(const char* text, char letter) {
	const uint32_t low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(load(text), bytes(letter)));
	return low | uint64_t(_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(text + 32), bytes(letter)))) << 32;
}

unsigned char floors[160];  // 96 times 9, then 255
uint64_t hash_factors[8];

// A hash table of shapes up to 32 * Size bytes long, with the batch's keys.
template <int Size, int Numbers> struct Shapes {
	// A number is seen through a window of 16 bytes: 8 whole digits, the dot, 7 places.
	// The weights are 10 and 1 in turn on its digits, with its sign, and 0 elsewhere.
	struct alignas(64) Shape {
		Vector key[Size];
		int8_t weights[Numbers][16], window[Numbers], two;

		bool note(int index, const Number& number, const char* text) {
			const int whole = number.dot - number.first, after = number.last - number.dot;
			const int sign = std::signbit(number.value) ? -1 : 1, is_unwritten = whole + after == 0;
			if (whole > 8 || after > 8 || !number.dot) return !number.dot;
			for (int i = -whole; i < after; ++i) weights[index][8 + i] = i == 0 ? 0 : sign * (i % 2 ? 1 : 10);
			// An unwritten 1 is read off its x: 'x' & 15 is 8, and 8 * 125 thousandths make 1.
			if (is_unwritten) weights[index][11] = sign * 125;
			window[index] = number.dot - text - (is_unwritten ? 11 : 8);
			return true;
		}
	};
	static constexpr int capacity = 4096, slot_bits = 15;
	Shape known[capacity];  // The first stands for the unknown, and reads only zeros.
	Vector keys[batch_lines][Size];
	uint16_t slots[(1 << slot_bits) + capacity], hashes[batch_lines], count;

	// In a key, digits are 9 and bytes past the length are 255.
	VECTOR void make_key(int line, const char* text, int64_t length) {
		Vector hash = {};
		for (int i = 0; i < Size; ++i) {
			keys[line][i] = _mm256_max_epu8(load(text + 32 * i) ^ bytes('0'), load(floors + 96 + 32 * i - length));
			hash = _mm256_add_epi32(hash, _mm256_madd_epi16(keys[line][i], load(hash_factors + 4 * i)));
		}
		const __m128i half = _mm_add_epi32(_mm256_castsi256_si128(hash), _mm256_extracti128_si256(hash, 1));
		hashes[line] = _mm_add_epi32(half, _mm_srli_si128(half, 8))[0] * hash_factors[0] >> (64 - slot_bits);
	}
	// The slot that holds the line's shape, or would.
	VECTOR uint16_t& slot_of(int line) {
		for (uint16_t* slot = slots + hashes[line];; ++slot) {
			Vector differs = {};
			for (int i = 0; i < Size; ++i) differs |= keys[line][i] ^ known[*slot].key[i];
			if (__builtin_expect(_mm256_testz_si256(differs, differs), 1) || *slot == 0) return *slot;
		}
	}
	AVX2 bool learn(int line, const char* text, const Number* const* numbers) {
		uint16_t& slot = slot_of(line);
		if (slot != 0 || count + 1 == capacity) return slot != 0;
		Shape shape = {};
		for (int i = 0; i < Numbers; ++i) {
			if (!shape.note(i, *numbers[i], text)) return false;
		}
		memcpy(shape.key, keys[line], sizeof shape.key);
		shape.two = current.two - text;
		known[slot = ++count] = shape;
		return true;
	}
};

Shapes<2, 3> formulas;  // up to and with the "("
Shapes<1, 1> points;  // the rest of the line

Descents<batch_lines> batch;
char *starts[batch_lines + 68], *rests[batch_lines];  // where each line and its point begin
Vector sums[batch_lines], texts[batch_lines / 2 + 1], lengths[batch_lines / 4];

// Solves a line by part 5. Returns whether its shapes are known now.
AVX2 bool solve_and_learn(int line) {
	char *const start = starts[line], *const rest = rests[line], *const end = starts[line + 1];
	if (in.cursor != start) start_line(start);
	const Number* const x = &current.start;
	return take_until(end) == 1 && current.is_usual && current.two && rest - start <= 64 &&
		size_t(end - rest - 1) < 32 && formulas.learn(line, start, current.coefficient) && points.learn(line, rest, &x);
}

VECTOR Vector sum_in_fours(const char* low, const char* high, Vector weights) {
	return _mm256_madd_epi16(_mm256_maddubs_epi16(load(low, high) & bytes(15), weights), ints(100 | 1 << 16));
}

// Three short loops, since the processor overlaps more lines in each than it would in one.
VECTOR void read_batch(int count) {
	for (int64_t i = 0; i < count; ++i) {  // A part that is too long loses its end, and so matches no shape.
		char *const start = starts[i], *const rest = rests[i] = start + _tzcnt_u64(find(start, '(')) + 1;
		const size_t length = starts[i + 1] - rest;
		formulas.make_key(i, start, rest - start);
		points.make_key(i, rest, length < 32 ? length : 32);
	}
	for (int64_t i = 0; i < count; ++i) {
		const char* const start = starts[i];
		const auto& point = points.known[points.slot_of(i)];
		const auto& formula = formulas.known[formulas.slot_of(i)];
		const Vector c_b = sum_in_fours(start + formula.window[0], start + formula.window[1], load(formula.weights));
		const Vector a_x = sum_in_fours(
			start + formula.window[2], rests[i] + point.window[0], load(formula.weights[2], point.weights));
		sums[i] = _mm256_packs_epi32(c_b, a_x);
		if (&point == points.known || start[formula.two] != '2') sums[i] = Vector{};
	}
	for (int64_t i = 0; i < count; ++i) {
		const Vector eights = _mm256_permutevar8x32_epi32(
			_mm256_madd_epi16(sums[i], ints(10000 | 1 << 16)), _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
		const __m256d read = _mm256_cvtepi32_pd(_mm256_castsi256_si128(eights)) +
			_mm256_cvtepi32_pd(_mm256_extracti128_si256(eights, 1)) * 1e-7;
		batch.c[i] = read[0], batch.a[i] = read[1], batch.b[i] = read[2], batch.x[i] = read[3];
	}
}

// Four groups at once. The factors are 2^40 / 10^4, 2^19 / 100 and 2^16 / 10, rounded up.
VECTOR Vector spread(__m256d groups) {
	const Vector whole = Vector(groups + 4503599627370496.0);  // Adding 2^52 leaves it in the low bits.
	const Vector high = _mm256_srli_epi64(_mm256_mul_epu32(whole, ints(109951163)), 40);
	const Vector fours = high | _mm256_slli_epi64(whole - _mm256_mul_epu32(high, ints(10000)), 32);
	const Vector hundreds = _mm256_srli_epi16(_mm256_mulhi_epu16(fours, ints(5243)), 3);
	const Vector twos = hundreds | (fours - _mm256_madd_epi16(hundreds, ints(100))) << 16;
	const Vector tens = _mm256_mulhi_epu16(twos, ints(6554 * 65537));
	return tens | (twos - _mm256_maddubs_epi16(tens, bytes(10))) << 8;
}

// Four answers, each right-aligned in 16 bytes, and their lengths: 0 if in doubt, or 10^7 and more.
VECTOR void format_four(int group) {
	const __m256d value = _mm256_loadu_pd(batch.micros + 4 * group), nearest = _mm256_round_pd(value, _MM_FROUND_NINT);
	const __m256d sign = -__m256d{}, size = _mm256_andnot_pd(sign, nearest),
				  miss = _mm256_andnot_pd(sign, value - nearest);
	const Vector is_settled = Vector(miss + _mm256_loadu_pd(batch.doubt + 4 * group) < 0.5) & Vector(size < 1e13);
	const __m256d whole = _mm256_floor_pd((size + 0.5) * 1e-6);
	const Vector digits = spread(whole), right = spread((size - whole * 1e6) * 10) + fraction_frame;
	// The leading zeros all turn into minus signs, and a negative answer keeps the last.
	const Vector zeros = _mm256_cmpeq_epi8(digits | 1LL << 56, Vector{}), leading = zeros & ~(zeros + 1);
	const Vector left = digits + bytes('0') - (leading & bytes('0' - '-'));
	lengths[group] = (16 - _mm256_sad_epu8(leading & bytes(1), Vector{}) - Vector(nearest < 0)) & is_settled;
	const Vector even = _mm256_unpacklo_epi64(left, right), odd = _mm256_unpackhi_epi64(left, right);
	texts[2 * group] = _mm256_permute2x128_si256(even, odd, 0x20);
	texts[2 * group + 1] = _mm256_permute2x128_si256(even, odd, 0x31);
}

VECTOR int find_lines() {
	int count = 0;
	for (char *block = starts[0] = in.cursor, *safe = in.safe; block < safe && count < batch_lines; block += 64) {
		uint64_t ends = find(block, '\n');
		char** next = starts + count;
		count += __builtin_popcountll(ends);
		do {  // Three at a time, found or not, spare the branch predictor.
			for (int i = 0; i < 3; ++i, ends &= ends - 1) *++next = block + 1 + _tzcnt_u64(ends);
		} while (ends != 0);
	}
	while (count > batch_lines || starts[count] > in.safe) --count;
	return count;
}

// Returns whether another batch is worth trying. An unknown line has a = 0, so its doubt is NaN.
AVX2 bool solve_batch() {
	const int count = find_lines();
	read_batch(count);
	batch.descend(batch_lines);
	for (int i = 0; 4 * i < count; ++i) format_four(i);
	if (out.cursor > out.bytes + block_bytes) flush();
	const auto* const length = (const long long*)lengths;
	int unknown = 0;
	for (int i = 0; i < count; ++i) {
		const int first = i;
		char* cursor = out.cursor;
		for (; i < count && length[i] != 0; ++i) {
			memcpy(cursor, (const char*)texts + 16 * (i + 1) - length[i], 16);
			cursor += length[i];
		}
		out.cursor = cursor;
		in.lines_done += i - first;
		if (i < count) unknown += !solve_and_learn(i);
	}
	if (count > 0) start_line(starts[count]);
	return unknown * 3 < count;
}

int min_lines = 2000;  // Fewer, at about 32 bytes each, do not repay the learning.

void solve_in_batches() {
	if (in.lines_done + (in.safe - in.cursor) / 32 < min_lines) return;
	if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("fma")) return;
	memset(floors, 9, 96);
	memset(floors + 96, 255, 64);
	uint64_t factor = 1;
	for (uint64_t& each : hash_factors) each = factor *= 0x9e3779b97f4a7c15;
	while (solve_batch()) continue;
}

#else
void solve_in_batches() {}
#endif

}  // namespace

int main() {
#ifdef _WIN32
	_setmode(_fileno(stdin), _O_BINARY);
	_setmode(_fileno(stdout), _O_BINARY);
#endif
	setvbuf(stdout, nullptr, _IONBF, 0);
	fill_tables();
	out.cursor = out.bytes;
	start_line(in.end = in.bytes + 1);
	while (refill()) {
		solve_in_batches();
		take_until(in.safe);
	}
	if (tally.refused > max_messages) fprintf(stderr, "and %lld more bad cases\n", tally.refused - max_messages);
	return tally.refused > 0;
}
