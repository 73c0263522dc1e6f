// Each draw is a statement of its own, or in braces: the order of a call's arguments differs between
// compilers.
#include "judge/quadratic/groups.h"

#include <algorithm>
#include <stdexcept>

namespace descent::judge {
namespace {

std::int64_t power_of_ten(int exponent) { return static_cast<std::int64_t>(powers_of_ten[exponent]); }

bool chance(Random& random, int percent) { return random.between(1, 100) <= percent; }

template <class Value>
Value pick(Random& random, std::initializer_list<Value> values) {
    return values.begin()[random.below(values.size())];
}

// In (0, bound], for bound * 10^places < 2^63.
Decimal up_to(Random& random, std::int64_t bound, int places) {
    return {random.between(1, bound * power_of_ten(places)), places};
}

// The same with 0 to `max_places` places, and no zero at the end of them.
Decimal typed(Random& random, std::int64_t bound, int max_places) {
    return up_to(random, bound, random.between(0, max_places)).trimmed();
}

Decimal either_sign(Random& random, const Decimal& number) { return number * pick(random, {-1, 1}); }

// Exactly `count` digits, `places` of them after the point.
Decimal with_digits(Random& random, int count, int places) {
    const int first = std::min(count, 18);
    Decimal digits = random.between(power_of_ten(first - 1), power_of_ten(first) - 1);
    for (int left = count - first; left > 0; left -= 18) {
        const std::int64_t scale = power_of_ten(std::min(left, 18));
        digits = digits * scale + random.between(0, scale - 1);
    }
    return digits * Decimal(1, places);
}

Decimal start(Random& random, int places) {
    const std::int64_t last = start_bound * power_of_ten(places) - 1;
    return {random.between(-last, last), places};
}

Decimal typed_start(Random& random, int max_places) {
    return start(random, random.between(0, max_places)).trimmed();
}

// As people write them: some coefficients are 1 and some terms are missing.
template <class Draw>
Case some_terms(Random& random, Draw coefficient) {
    Case drawn;
    drawn.a = chance(random, 10) ? 1 : coefficient();
    if (chance(random, 85)) drawn.b = chance(random, 10) ? 1 : coefficient();
    if (chance(random, 85)) drawn.c = coefficient();
    return drawn;
}

Case with_point(Case&& drawn) {
    drawn.y = drawn.value_at_start().trimmed();
    return std::move(drawn);
}

Case from(Decimal x, Case&& drawn) {
    drawn.x = std::move(x);
    return with_point(std::move(drawn));
}

// a * (x + shift)^2 + minimum, which has no negative term if the minimum is not too far below zero.
Case parabola(const Decimal& a, const Decimal& shift, const Decimal& minimum) {
    Case drawn;
    drawn.a = a;
    drawn.b = (a * shift * 2).trimmed();
    drawn.c = (a * shift * shift + minimum).trimmed();
    return drawn;
}

Decimal contest_coefficient(Random& random) { return typed(random, pick(random, {10, 100, 1000, 1000}), 3); }

Case integers(Random& random) {
    Case drawn = some_terms(random, [&] { return up_to(random, pick(random, {9, 99, 500, 500}), 0); });
    return from(start(random, 0), std::move(drawn));
}

Case decimal_terms(Random& random) {
    Case drawn = some_terms(random, [&] { return contest_coefficient(random); });
    drawn.x = typed_start(random, 3);
    return drawn;
}

Case decimals(Random& random) { return with_point(decimal_terms(random)); }

Case shapes(Random& random) {
    // 10, 11 and 1.5 begin like the 1 that may be left out.
    const auto coefficient = [&] {
        return pick<Decimal>(random, {1, 1, 1, 2, 10, 11, {15, 1}, typed(random, 20, 1)});
    };
    Case drawn;
    drawn.a = coefficient();
    if (chance(random, 60)) drawn.b = coefficient();
    if (chance(random, 50)) drawn.c = coefficient();
    drawn.writes_ones = chance(random, 30);
    return from(typed_start(random, 1), std::move(drawn));
}

Case steep(Random& random) {
    Case drawn = decimal_terms(random);
    drawn.a = chance(random, 10) ? 2 : typed(random, pick(random, {2, 998}), 3) + 2;
    return with_point(std::move(drawn));
}

Case flat(Random& random) {
    Case drawn = decimal_terms(random);
    const int extra_places = random.between(0, 3);
    const std::int64_t least = power_of_ten(extra_places);
    drawn.a = Decimal(random.between(least, least * pick(random, {2, 10, 100})), 3 + extra_places).trimmed();
    return with_point(std::move(drawn));
}

Case edges(Random& random) {
    // a in [0.01, 10] and shift in [1, 10] keep every coefficient between 0.001 and 1000.
    const Decimal a = typed(random, 9, 2);
    const Decimal shift = typed(random, 9, 2) + 1;
    const auto limit = [&] { return pick<Decimal>(random, {{1, 3}, 1, {999999, 3}, 1000}); };
    Case drawn = decimal_terms(random);
    switch (random.below(7)) {
        case 0:  // a start at a bound
            return from(either_sign(random, Decimal(start_bound) - Decimal(1, pick(random, {0, 1, 3, 6}))),
                        std::move(drawn));
        case 1:  // a start at the minimum
            return from(-shift, parabola(a, shift, typed(random, 100, 3)));
        case 2:  // a start at a minimum far from 0
            drawn.x = -typed(random, start_bound - 1, 2) - Decimal(5, 1);
            drawn.a = typed(random, 2, 2);
            drawn.b = (drawn.a * drawn.x * -2).trimmed();
            return with_point(std::move(drawn));
        case 3:  // equal coefficients
            drawn.b = drawn.a;
            drawn.c = drawn.a;
            return with_point(std::move(drawn));
        case 4:  // an answer of 0
            return from(drawn.x, parabola(a, shift, 0));
        case 5: {  // an answer just under 0, which may round to it
            const Decimal minimum{-random.between(1, 9), static_cast<int>(random.between(6, 8))};
            return from(drawn.x, parabola(a, shift, minimum));
        }
        default:  // coefficients at the limits
            return from(pick<Decimal>(random, {0, drawn.x}), {limit(), limit(), limit(), 0, 0});
    }
}

Case printf_style(Random& random) {
    Case drawn = some_terms(random, [&] { return up_to(random, pick(random, {10, 100, 1000, 1000}), 6); });
    drawn.x = start(random, 6);
    drawn.y = drawn.value_at_start().rounded(6);
    return drawn;
}

Case repr_style(Random& random) {
    Case drawn =
        some_terms(random, [&] { return with_digits(random, 17, random.between(14, 17)).trimmed(); });
    drawn.x = start(random, 14).trimmed();
    const Decimal y = drawn.value_at_start();
    drawn.y = y.rounded(y.places() - std::max(y.digit_count() - 17, 0)).trimmed();
    return drawn;
}

Case wide(Random& random) {
    Case drawn = some_terms(random, [&] { return typed(random, power_of_ten(random.between(1, 9)), 6); });
    drawn.x = typed_start(random, 6);
    drawn.y = drawn.written_value(6);
    return drawn;
}

Case ties(Random& random) {
    const Decimal a = typed(random, 100, 3);
    const Decimal shift = typed(random, 100, 2);
    const Decimal rounded_c = up_to(random, 1000, 6);
    // a * shift^2 has 7 places at most, so c is positive and the minimum ends in 5 at the seventh.
    Decimal minimum = rounded_c - (a * shift * shift).rounded(6) + Decimal(5, 7);
    if (chance(random, 25)) minimum = minimum + either_sign(random, Decimal(1, random.between(12, 30)));
    return from(typed_start(random, 2), parabola(a, shift, minimum));
}

Case huge(Random& random) {
    // Under 1e94, which leaves room for y: x^2 + x + 1 < 1e5.
    const auto coefficient = [&] {
        const int count = random.between(1, max_digits);
        if (chance(random, 25))
            return with_digits(random, std::min(count, 9), random.between(9, max_digits - 1));
        return with_digits(random, count, random.between(std::max(count - 94, 0), max_digits - 1));
    };
    Case drawn = some_terms(random, coefficient);
    if (chance(random, 30)) {  // c and b^2/4a cancel in all but their last digits
        const Decimal a = with_digits(random, random.between(20, 40), 10);
        const Decimal shift = with_digits(random, random.between(10, 25), 5);
        drawn = parabola(a, shift, either_sign(random, up_to(random, 1000, 9)));
    }
    drawn.x = typed_start(random, 15);
    drawn.y = drawn.written_value(6);
    return drawn;
}

Case near(Random& random) {
    const Decimal a = with_digits(random, random.between(7, 13), 0);
    const Decimal shift = typed(random, start_bound - 1, 3);
    const Decimal offset = either_sign(random, Decimal(random.between(1, 999), 9));
    return from((offset - shift).trimmed(), parabola(a, shift, typed(random, 1000, 6)));
}

constexpr Group all_groups[] = {
    {"integers", Tier::contest, "whole coefficients up to 500", integers},
    {"decimals", Tier::contest, "up to 1000, with 0 to 3 places", decimals},
    {"shapes", Tier::contest, "every way to leave out a term or a coefficient of 1", shapes},
    {"steep", Tier::contest, "a from 2 to 1000", steep},
    {"flat", Tier::contest, "a from 0.001 to 0.1", flat},
    {"edges", Tier::contest, "starts at a bound or the minimum, equal coefficients, answers near 0", edges},
    {"printf", Tier::extreme, "every number written with %f", printf_style},
    {"repr", Tier::extreme, "17-digit numbers", repr_style},
    {"wide", Tier::extreme, "up to 1e9, with 0 to 6 places", wide},
    {"ties", Tier::extreme, "minima at or a hair from halfway between two answers", ties},
    {"huge", Tier::extreme, "up to 100 digits, from 1e-99 to 1e94", huge},
    {"near", Tier::extreme, "a from 1e6 to 1e13, and a start within 1e-6 of the minimum", near},
};

}  // namespace

std::span<const Group> groups() { return all_groups; }

const Group& find_group(std::string_view name) {
    std::string names;
    for (const Group& group : all_groups) {
        if (group.name == name) return group;
        names.append(names.empty() ? "" : ", ").append(group.name);
    }
    throw std::invalid_argument("there is no group \"" + std::string(name) + "\"; the groups are " + names);
}

}  // namespace descent::judge
