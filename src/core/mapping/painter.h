/* Finding the cells that one convex shape blocks or, if it is a cost area, covers. */
#ifndef NG_MAPPING_PAINTER_H
#define NG_MAPPING_PAINTER_H

#include "core/cells/bitmap.h"
#include "core/geometry/coverage.h"
#include "core/geometry/parts.h"
#include "core/mapping/ground/terrain.h"
#include "core/mapping/probe.h"

/* Goes through the rows of one shape, COVERAGE_ROWS at a time. */
typedef struct painter {
    convex_part part;
    footprint outline;
    bool from_above;
    double padding;
    cell_bounds cells;
    coverage rows; /* The answer for the rows at hand. */
} painter;

/* For the centres on the plane that are within `padding` of a part, in 3D. The part must outlive the painter. */
void ng_painter_begin(painter *made, convex_part part, double padding, cell_bounds cells, bool wide_vectors);
/* For those within `padding` of what lies between two heights, seen from above. */
void ng_painter_begin_from_above(painter *made, convex_part part, band heights, double padding, cell_bounds cells,
                                 bool wide_vectors);
/* False after the last rows. */
bool ng_paint_more_rows(painter *self);

/* Rows of bits, in which blocked cells are cleared. Each row has a spare word after it. */
typedef struct canvas {
    uint64_t *words;
    ptrdiff_t stride;
    ng_cell corner; /* The cell of the first bit. */
} canvas;

/* Blocking some cells of the lattice, in one sheet. */
typedef struct paint_job {
    const probe *probe;
    const lattice *lattice;
    const terrain *terrain; /* NULL for a flat world. */
    sheet sheet;
    bool wide_vectors;
    cell_bounds cells;
    canvas canvas;
} paint_job;

static inline uint64_t *canvas_row(canvas self, int32_t k) {
    return self.words + (k - self.corner.k) * self.stride;
}

static inline bool canvas_get(canvas self, ng_cell cell) {
    int32_t bit = cell.i - self.corner.i;
    return canvas_row(self, cell.k)[bit >> 6] >> (bit & 63) & 1;
}

static inline void canvas_clear_rows(canvas self, const coverage *rows) {
    uint64_t *words = canvas_row(self, rows->first_k);
    for (int32_t row = 0, last = rows->last_k - rows->first_k; row <= last; row++, words += self.stride)
        bits_clear(words, rows->first_i[row] - self.corner.i, rows->count[row]);
}

/* Those whose centres are within `padding` of a box, seen from above, and some more. */
static inline cell_bounds cells_around_box(bounding_box bounds, double padding) {
    return bounds_around(from_above(bounds.low), from_above(bounds.high), NG_MAX(padding - 0.5, 0) + TOUCH);
}

/* Blocking the cells that are near written tiles, in a time that does not depend on how many tiles there are. */

/* Clears the bits among `cells` whose centres are within `radius` of a set tile. `scratch` is a bitmap of one row. */
void ng_paint_tiles(const bitmap *tiles, double radius, cell_bounds cells, const bitmap *scratch, bitmap *walkable);

#endif
