/* Numbers as text, the same in every locale. */
#include "scene/io/spelling.h"
#include "scene/io/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUND_TRIP_DIGITS = 17, LONGEST_SCALED = 48 };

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
