/* Guessing which word a user meant. */
#include "scene/io/text.h"

#include <navgrid/scene.h>

enum { LONGEST_WORD = 40 };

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
