/*
 * The discs of a crowd, sorted into square buckets. The buckets wrap round, so there are as many as the crowd needs,
 * however large the world and however far apart its members.
 */
#ifndef NG_CROWD_DISC_TABLE_H
#define NG_CROWD_DISC_TABLE_H

#include "core/crowd/substep.h"

typedef struct disc_table {
    NG_ARRAY(disc) discs;
    NG_ARRAY(uint32_t) starts; /* Of each bucket's discs, and the end of the last. */
    int side_bits;             /* There are 2^side_bits buckets along each axis. */
    double buckets_per_cell;
    double widest; /* Of the radii. */
} disc_table;

/* Goes through at least the discs whose centres are within some distance of a point. */
typedef struct disc_iterator {
    const disc_table *table;
    const disc *next, *end;
    uint32_t first_column, columns;
    uint32_t row, rows_left;
    uint32_t wrapped_columns; /* Of the row at hand, which are still to come. */
} disc_iterator;

/* False when there is no memory. */
bool ng_disc_table_reserve(disc_table *self, const ng_allocator *allocator, size_t count);
/* Takes those of the discs that are present. There must be room for all. */
void ng_disc_table_fill(disc_table *self, const disc *discs, size_t count, double bucket_size);
void ng_disc_table_destroy(disc_table *self, const ng_allocator *allocator);

static inline uint32_t bucket_along(const disc_table *self, double coordinate) {
    return (uint32_t)floor_cell(coordinate * self->buckets_per_cell);
}

static inline disc_iterator discs_near(const disc_table *self, vec2 point, double distance) {
    uint32_t side = 1u << self->side_bits;
    uint32_t column = bucket_along(self, point.x - distance);
    uint32_t row = bucket_along(self, point.z - distance);
    uint32_t columns = bucket_along(self, point.x + distance) - column + 1;
    uint32_t rows = bucket_along(self, point.z + distance) - row + 1;
    return (disc_iterator){.table = self,
                           .first_column = column & (side - 1),
                           .columns = NG_MIN(columns, side),
                           .row = row - 1,
                           .rows_left = NG_MIN(rows, side)};
}

/* The buckets of a row lie one after another, so it is one run of discs, or two if it wraps. */
NG_INLINE bool begin_disc_run(disc_iterator *self) {
    const disc_table *table = self->table;
    uint32_t side = 1u << table->side_bits;
    uint32_t first = 0;
    uint32_t last = self->wrapped_columns;
    self->wrapped_columns = 0;
    if (last == 0) {
        if (self->rows_left == 0) return false;
        self->rows_left--;
        self->row = (self->row + 1) & (side - 1);
        first = self->first_column;
        last = NG_MIN(first + self->columns, side);
        self->wrapped_columns = first + self->columns - last;
    }
    const uint32_t *starts = table->starts.items + ((size_t)self->row << table->side_bits);
    self->next = table->discs.items + starts[first];
    self->end = table->discs.items + starts[last];
    return true;
}

/* NULL after the last. */
NG_INLINE const disc *next_disc(disc_iterator *self) {
    while (self->next == self->end) {
        if (!begin_disc_run(self)) return NULL;
    }
    return self->next++;
}

enum { MOST_SIFTED = 32 };

/*
 * Lists the next few others whose rims are within `reach` of the body's, and returns how many. A branch on each would
 * be mispredicted half of the time.
 */
NG_INLINE uint32_t sift_discs(disc_iterator *self, const disc *body, double reach, const disc *found[MOST_SIFTED]) {
    const disc own = *body;
    uint32_t count = 0;
    while (count < MOST_SIFTED && (self->next != self->end || begin_disc_run(self))) {
        const disc *end = self->next + NG_MIN(self->end - self->next, (ptrdiff_t)(MOST_SIFTED - count));
        for (const disc *other = self->next; other < end; other++) {
            double most = own.radius + reach + other->radius;
            found[count] = other;
            count += (vec2_distance_squared(other->place, own.place) <= most * most) & (other->number != own.number);
        }
        self->next = end;
    }
    return count;
}

#endif
