/* Numbers to and from text, the same in every locale. */
#include "scene/io/text.h"

#include <navgrid/scene.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Each is exact as a double. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

enum { EXACT_DIGITS = 15, ROUND_TRIP_DIGITS = 17, LONGEST_SCALED = 48, MOST_DIGITS = 400 };

/* Spells value × 10^-decimals backwards from `end`, and returns where it starts. */
static char *spell_scaled(char *end, bool negative, uint64_t value, int decimals) {
    char *at = end;
    negative = negative && value > 0;
    for (int strip = 8; strip > 0; strip /= 2) {
        uint64_t power = (uint64_t)powers_of_ten[strip];
        for (; decimals >= strip && value % power == 0; decimals -= strip) value /= power;
    }
    for (int place = 0; value > 0 || place <= decimals; place++, value /= 10) {
        if (place == decimals && place > 0) *--at = '.';
        *--at = (char)('0' + value % 10);
    }
    if (negative) *--at = '-';
    return at;
}

static void add_scaled(text *self, bool negative, uint64_t value, int decimals) {
    char spelt[LONGEST_SCALED];
    char *end = spelt + sizeof spelt;
    const char *start = spell_scaled(end, negative, value, decimals);
    ng_text_add_bytes(self, start, (size_t)(end - start));
}

static size_t count_digits(const char *string) {
    size_t count = 0;
    while (is_digit(string[count])) count++;
    return count;
}

static uint64_t append_digits(uint64_t value, const char *digits, size_t count) {
    for (size_t n = 0; n < count; n++) value = value * 10 + (uint64_t)(digits[n] - '0');
    return value;
}

/* The decimal point is all that strtod takes from the locale, so it gets 1.25e3 as 125e1. NaN for no number. */
static double parse_unsigned(const char *whole) {
    size_t whole_digits = count_digits(whole);
    const char *fraction = whole + whole_digits + (whole[whole_digits] == '.');
    size_t decimals = count_digits(fraction);
    const char *rest = fraction + decimals;
    long exponent = 0;
    if (lower_case(*rest) == 'e' && is_digit(rest[1 + (rest[1] == '-' || rest[1] == '+')])) {
        char *end;
        exponent = (long)ng_clamp((double)strtol(rest + 1, &end, 10), -1e6, 1e6);
        rest = end;
    }
    if (*rest || whole_digits + decimals == 0 || whole_digits > MOST_DIGITS) return NAN;
    decimals = NG_MIN(decimals, MOST_DIGITS);
    exponent -= (long)decimals;
    /* Both sides of this division are exact, so it rounds as strtod would, in a fraction of the time. */
    if (whole_digits + decimals <= EXACT_DIGITS && exponent <= 0 && -exponent < (long)NG_COUNT(powers_of_ten))
        return (double)append_digits(append_digits(0, whole, whole_digits), fraction, decimals) /
               powers_of_ten[-exponent];

    char spelt[2 * MOST_DIGITS + LONGEST_SCALED];
    char *at = spelt + sizeof spelt;
    *--at = '\0';
    at = spell_scaled(at, exponent < 0, (uint64_t)labs(exponent), 0);
    *--at = 'e';
    at = memcpy(at - decimals, fraction, decimals);
    at = memcpy(at - whole_digits, whole, whole_digits);
    return strtod(at, NULL);
}

int32_t ng_parse_number(const char *string, double *value) {
    static const char minus_sign[] = "\xe2\x88\x92";
    if (!string || !value) return 0;
    bool is_negative = *string == '-';
    if (*string == '-' || *string == '+') {
        string++;
    } else if (starts_with(string, minus_sign)) {
        is_negative = true;
        string += strlen(minus_sign);
    }
    double magnitude = parse_unsigned(string);
    if (!isfinite(magnitude)) return 0;
    *value = is_negative ? -magnitude : magnitude;
    return 1;
}

void ng_text_add_integer(text *self, int64_t value) {
    add_scaled(self, value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
}

void ng_text_add_rounded(text *self, double value, int decimals) {
    double magnitude = fabs(value);
    while (decimals > 0 && magnitude * powers_of_ten[decimals] >= powers_of_ten[EXACT_DIGITS]) decimals--;
    if (magnitude < 1e18)
        add_scaled(self, value < 0, (uint64_t)llround(magnitude * powers_of_ten[decimals]), decimals);
    else
        ng_text_add_exact(self, value);
}

typedef struct decimal {
    uint64_t digits;
    int digit_count;
    int leading_place; /* The power of ten of the first digit. */
} decimal;

/* printf and strtod share the locale, and only the digits are taken from what they spell. */
static decimal shortest_decimal(double magnitude) {
    char spelt[LONGEST_SCALED];
    for (int digits = EXACT_DIGITS; digits <= ROUND_TRIP_DIGITS; digits++) {
        snprintf(spelt, sizeof spelt, "%.*e", digits - 1, magnitude);
        if (strtod(spelt, NULL) == magnitude) break;
    }
    decimal number = {0};
    const char *at = spelt;
    for (; *at && *at != 'e'; at++) {
        if (!is_digit(*at)) continue;
        number.digits = number.digits * 10 + (uint64_t)(*at - '0');
        number.digit_count++;
    }
    for (; number.digit_count > 1 && number.digits % 10 == 0; number.digit_count--) number.digits /= 10;
    if (*at) number.leading_place = (int)strtol(at + 1, NULL, 10);
    return number;
}

void ng_text_add_exact(text *self, double value) {
    decimal number = shortest_decimal(fabs(value));
    if (number.leading_place < -7 || number.leading_place > 15) {
        add_scaled(self, value < 0, number.digits, number.digit_count - 1);
        ng_text_format(self, "%se%+d", number.digit_count == 1 ? ".0" : "", number.leading_place);
        return;
    }
    int decimals = number.digit_count - 1 - number.leading_place;
    for (; decimals < 0; decimals++) number.digits *= 10;
    add_scaled(self, value < 0, number.digits, decimals);
}
