/*
 * Sheets: how floors above one another fit in one table of cells.
 *
 * A sheet is some rows of the lattice, with at most one floor in each cell, and floors that are side by side in it are
 * joined. The sheets lie one after another in the table, with a blank row between them. So a cell of the table has the
 * i of its cell in the lattice, and its k plus the sheet's shift. Where a floor is joined to one in another sheet,
 * there is a seam. A flat world is one sheet, and needs none of this.
 */
#ifndef NG_CELLS_SHEETS_H
#define NG_CELLS_SHEETS_H

#include "core/cells/bitmap.h"
#include "core/cells/directions.h"

enum { MAX_SHEETS = 255, MOST_TABLE_ROWS = 65536 };
/* Shifts are multiples of this, so that blocks of cells line up from sheet to sheet. */
enum { SHEET_ALIGNMENT = 32 };

typedef struct sheet {
    int32_t first_k, last_k; /* In the lattice. */
    int32_t shift;
} sheet;

typedef struct sheet_list {
    int32_t count;
    sheet items[MAX_SHEETS];
} sheet_list;

/* For each straight direction, the sheet that a step leads to, counted from 1; 0 for the cell's own. */
typedef struct seam {
    uint8_t sheets[STRAIGHTS];
} seam;

typedef struct sheet_stack {
    sheet_list sheets;
    int32_t shifts[MOST_TABLE_ROWS / SHEET_ALIGNMENT]; /* For each block of the table's rows. */
    seam *seams;                                       /* For each cell, and for a border of one round the table. */
    int32_t stride;
    bitmap seam_cells; /* Those with a step, straight or diagonal, that has to do with a seam. */
    bool has_seams;
} sheet_stack;

/* The part of some cells of the lattice that a sheet has. */
static inline cell_bounds sheet_part(sheet within, cell_bounds cells) {
    return bounds_intersect(cells, (cell_bounds){cells.first_i, within.first_k, cells.last_i, within.last_k});
}

static inline cell_bounds bounds_shift(cell_bounds cells, int32_t rows) {
    return (cell_bounds){cells.first_i, cells.first_k + rows, cells.last_i, cells.last_k + rows};
}

static inline int32_t stack_shift(const sheet_stack *self, int32_t table_row) {
    NG_ASSERT(table_row >= 0 && table_row < MOST_TABLE_ROWS);
    return self->shifts[(uint32_t)table_row / SHEET_ALIGNMENT];
}

/* A table cell's place in the lattice. `self` is NULL for a flat world. */
static inline ng_cell lattice_cell_of(const sheet_stack *self, table_cell cell) {
    return (ng_cell){cell.i, self ? cell.k - stack_shift(self, cell.k) : cell.k};
}

static inline seam *seam_at(const sheet_stack *self, table_cell cell) {
    return &self->seams[(ptrdiff_t)cell.k * self->stride + cell.i];
}

static inline table_cell straight_step_over(const sheet_stack *self, table_cell cell, int direction) {
    table_cell next = cell_step(cell, direction);
    int number = seam_at(self, cell)->sheets[direction];
    if (number) next.k += self->sheets.items[number - 1].shift - stack_shift(self, cell.k);
    return next;
}

static inline bool is_seam_cell(const sheet_stack *self, table_cell cell) {
    return self && bitmap_get(&self->seam_cells, cell.i, cell.k);
}

/* The cell of the table that a step leads to. `self` is NULL for a flat world. */
static inline table_cell step_over(const sheet_stack *self, table_cell cell, int direction) {
    if (!is_seam_cell(self, cell)) return cell_step(cell, direction);
    if (direction < STRAIGHTS) return straight_step_over(self, cell, direction);
    return straight_step_over(self, straight_step_over(self, cell, first_side_of(direction)),
                              second_side_of(direction));
}

/* A bit for each direction in which a step from a seam cell crosses a seam or passes the end of one. */
static inline unsigned seam_directions(const sheet_stack *self, table_cell cell) {
    unsigned directions = 0;
    for (int first = 0; first < STRAIGHTS; first++) {
        int second = (first + 1) % STRAIGHTS;
        const seam *own = seam_at(self, cell);
        bool is_on_the_way = own->sheets[first] || own->sheets[second] ||
                             seam_at(self, cell_step(cell, first))->sheets[second] ||
                             seam_at(self, cell_step(cell, second))->sheets[first];
        directions |= (unsigned)(own->sheets[first] != 0) << first | (unsigned)is_on_the_way << (STRAIGHTS + first);
    }
    return directions;
}

/* Goes through the cells that seams join to some bits of a word. */
typedef struct seam_contacts {
    const sheet_stack *stack;
    contact left;
    int direction;
} seam_contacts;

static inline seam_contacts contacts_over_seams(const sheet_stack *stack, contact bits) {
    return (seam_contacts){stack, {bits.word, stack ? bits.bits & stack->seam_cells.words[bits.word] : 0}, 0};
}

/* False after the last. */
static inline bool next_seam_contact(seam_contacts *self, contact *found) {
    for (; self->left.bits; self->left.bits &= self->left.bits - 1) {
        const bitmap *layout = &self->stack->seam_cells;
        table_cell cell = cell_of_bit(layout, self->left.word, lowest_bit(self->left.bits));
        while (self->direction < STRAIGHTS) {
            int direction = self->direction++;
            if (!seam_at(self->stack, cell)->sheets[direction]) continue;
            *found = contact_of_cell(layout, straight_step_over(self->stack, cell, direction));
            return true;
        }
        self->direction = 0;
    }
    return false;
}

/* The first step of the way between two cells of the table, whatever sheets they are in. */
static inline int direction_between(const sheet_stack *self, table_cell from, table_cell to) {
    return direction_towards(lattice_cell_of(self, from), lattice_cell_of(self, to));
}

#endif
