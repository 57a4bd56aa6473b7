/* Numbers to and from text. The C library sees them only without a decimal point, so the locale plays no part. */
#include "io/text.h"

#include <navgrid/scene.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Each is exact as a double. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

enum { MOST_DIGITS = 40, EXACT_DIGITS = 15 };

/* digits × 10^exponent */
typedef struct decimal {
    char digits[MOST_DIGITS + 1];
    int count, exponent;
} decimal;

static double value_of(decimal number) {
    if (number.count <= EXACT_DIGITS && abs(number.exponent) < (int)NG_COUNT(powers_of_ten)) {
        double whole = 0;
        for (int n = 0; n < number.count; n++) whole = whole * 10 + (number.digits[n] - '0');
        return number.exponent < 0 ? whole / powers_of_ten[-number.exponent] : whole * powers_of_ten[number.exponent];
    }
    char spelt[MOST_DIGITS + 16];
    snprintf(spelt, sizeof spelt, "0%.*se%d", number.count, number.digits, number.exponent);
    return strtod(spelt, NULL);
}

/* Returns where the digits end, or NULL if there are none. */
static const char *read_digits(const char *at, decimal *number) {
    bool after_point = false, any = false;
    for (; is_digit(*at) || (*at == '.' && !after_point); at++) {
        after_point = after_point || *at == '.';
        if (*at == '.') continue;
        any = true;
        bool is_dropped = number->count == MOST_DIGITS;
        if (!is_dropped && (*at != '0' || number->count > 0)) number->digits[number->count++] = *at;
        number->exponent += is_dropped - after_point;
    }
    return any ? at : NULL;
}

int32_t ng_parse_number(const char *string, double *value) {
    if (!string || !value) return 0;
    static const char minus_sign[] = "\xe2\x88\x92";
    bool negative = *string == '-' || starts_with(string, minus_sign);
    string += starts_with(string, minus_sign) ? strlen(minus_sign) : *string == '-' || *string == '+';
    decimal number = {.count = 0};
    const char *at = read_digits(string, &number);
    if (at && lower_case(*at) == 'e' && is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        char *end;
        number.exponent += (int)ng_clamp((double)strtol(at + 1, &end, 10), -1e6, 1e6);
        at = end;
    }
    double magnitude = at && !*at ? value_of(number) : NAN;
    if (isfinite(magnitude)) *value = negative ? -magnitude : magnitude;
    return isfinite(magnitude) != 0;
}

/* Writes value × 10^-decimals. */
static void add_scaled(text *self, bool negative, uint64_t value, int decimals) {
    char spelt[48], *end = spelt + sizeof spelt, *at = end;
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
    ng_text_add_bytes(self, at, (size_t)(end - at));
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

static decimal to_decimal(double magnitude, int digits) {
    char spelt[MOST_DIGITS];
    snprintf(spelt, sizeof spelt, "%.*e", digits - 1, magnitude);
    decimal number = {.count = 0};
    const char *at = spelt;
    for (; *at && *at != 'e'; at++) {
        if (is_digit(*at)) number.digits[number.count++] = *at;
    }
    while (number.count > 1 && number.digits[number.count - 1] == '0') number.count--;
    number.digits[number.count] = '\0';
    number.exponent = (*at ? (int)strtol(at + 1, NULL, 10) : 0) - (number.count - 1);
    return number;
}

void ng_text_add_exact(text *self, double value) {
    decimal number = to_decimal(fabs(value), EXACT_DIGITS);
    for (int digits = EXACT_DIGITS + 1; digits <= 17 && value_of(number) != fabs(value); digits++)
        number = to_decimal(fabs(value), digits);
    uint64_t digits = strtoull(number.digits, NULL, 10);
    int leading_place = number.exponent + number.count - 1;
    if (leading_place < -7 || leading_place > 15) {
        add_scaled(self, value < 0, digits, number.count - 1);
        ng_text_format(self, "%se%+d", number.count == 1 ? ".0" : "", leading_place);
        return;
    }
    for (; number.exponent > 0; number.exponent--) digits *= 10;
    add_scaled(self, value < 0, digits, -number.exponent);
}
