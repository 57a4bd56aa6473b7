#include "scene/io/spelling.h"

#include "scene/io/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_WORD = 40, MOST_DIGITS = 400 };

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

    char spelt[2 * MOST_DIGITS + 32];
    snprintf(spelt, sizeof spelt, "%.*s%.*se%ld", (int)whole_digits, whole, (int)decimals, fraction, exponent);
    return strtod(spelt, NULL);
}

bool ng_parse_number(const char *string, double *value) {
    static const char minus_sign[] = "\xe2\x88\x92";
    if (!string) return false;
    bool is_negative = *string == '-';
    if (*string == '-' || *string == '+') {
        string++;
    } else if (starts_with(string, minus_sign)) {
        is_negative = true;
        string += strlen(minus_sign);
    }
    double magnitude = parse_unsigned(string);
    if (!isfinite(magnitude)) return false;
    *value = is_negative ? -magnitude : magnitude;
    return true;
}

/* Edits to turn one word into the other, where swapping two neighbours is one edit and case is none. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = NG_MIN(strlen(a), LONGEST_WORD), columns = NG_MIN(strlen(b), LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t r = 0; r <= rows; r++) {
        for (size_t c = 0; c <= columns; c++) {
            cost[r][c] = r + c;
            if (r == 0 || c == 0) continue;
            size_t replaced = cost[r - 1][c - 1] + (lower_case(a[r - 1]) != lower_case(b[c - 1]));
            cost[r][c] = NG_MIN(replaced, NG_MIN(cost[r - 1][c], cost[r][c - 1]) + 1);
            if (r > 1 && c > 1 && a[r - 1] == b[c - 2] && a[r - 2] == b[c - 1])
                cost[r][c] = NG_MIN(cost[r][c], cost[r - 2][c - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *ng_nearest_word(const char *word, const char *const *words, size_t count) {
    const char *nearest = NULL;
    size_t least = word && words ? 2 + strlen(word) / 3 : 0;
    for (size_t n = 0; n < count && least > 0; n++) {
        size_t distance = strlen(word) >= 3 && strstr(words[n], word) ? 2 : LONGEST_WORD;
        distance = NG_MIN(distance, edit_distance(word, words[n]));
        if (distance < least) {
            least = distance;
            nearest = words[n];
        }
    }
    return nearest;
}
