/* Reading what a user has typed. The programs compile this in too, as the library does not export it. */
#ifndef NG_IO_SPELLING_H
#define NG_IO_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

/* Each is exact as a double. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

enum { EXACT_DIGITS = 15 };

/* Reads a whole string as a finite decimal number, the same in every locale. */
bool ng_parse_number(const char *string, double *value);
/* The one of `count` words that `word` is most likely a slip for, or NULL if none is near. */
const char *ng_nearest_word(const char *word, const char *const *words, size_t count);

#endif
