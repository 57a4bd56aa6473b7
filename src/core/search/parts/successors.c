#include "core/search/parts/successors.h"

static unsigned straight(int direction) {
    return 1u << direction % STRAIGHTS;
}

/* The diagonal between a straight direction and the next. */
static unsigned diagonal(int direction) {
    return straight(direction) << STRAIGHTS;
}

static unsigned after_straight(int ahead, unsigned open, uint32_t diagonals) {
    int left = ahead + 1, behind = ahead + 2, right = ahead + 3;
    unsigned steps = straight(ahead);
    if (diagonals == NG_DIAGONALS_NONE) return steps | straight(left) | straight(right);
    if (diagonals == NG_DIAGONALS_STRICT) {
        if (!(open & diagonal(left))) steps |= straight(left) | diagonal(ahead);
        if (!(open & diagonal(behind))) steps |= straight(right) | diagonal(right);
        return steps;
    }
    if (!(open & straight(left))) steps |= diagonal(ahead);
    if (!(open & straight(right))) steps |= diagonal(right);
    return steps;
}

static unsigned after_diagonal(int first, unsigned open, uint32_t diagonals) {
    unsigned steps = diagonal(first) | straight(first) | straight(first + 1);
    if (diagonals == NG_DIAGONALS_STRICT) return steps;
    if (!(open & straight(first + 2))) steps |= diagonal(first + 1);
    if (!(open & straight(first + 3))) steps |= diagonal(first + 3);
    return steps;
}

static void build(successor_table *table, uint32_t diagonals, bool for_jumps) {
    if (table->is_built && table->diagonals == diagonals) return;
    for (unsigned open = 0; open < 256; open++) {
        unsigned allowed = for_jumps ? open : allowed_steps(open, diagonals);
        for (int d = 0; d < STRAIGHTS; d++) {
            table->steps[d][open] = (uint8_t)(allowed & after_straight(d, open, diagonals));
            table->steps[STRAIGHTS + d][open] = (uint8_t)(allowed & after_diagonal(d, open, diagonals));
        }
        table->steps[NO_DIRECTION][open] = (uint8_t)allowed;
    }
    table->diagonals = diagonals;
    table->is_built = true;
}

void ng_successors_for_cells(successor_table *table, uint32_t diagonals) {
    build(table, diagonals, false);
}

void ng_successors_for_jumps(successor_table *table) {
    build(table, NG_DIAGONALS_STRICT, true);
}
