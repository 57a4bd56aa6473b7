#include "search/split.h"

#include "world/painter.h"

static void close_cells(run_flood *flood, const ng_grid *grid, const ng_obstacle *obstacle) {
    if (!probe_is_blocked_by(&grid->probe, obstacle)) return;
    painter brush;
    ng_painter_begin(&brush, &grid->probe, grid_lattice(grid), obstacle, map_bounds(&grid->map),
                     grid->map.wide_vectors);
    while (ng_paint_more_rows(&brush)) {
        for (int32_t row = 0; row <= brush.rows.last_k - brush.rows.first_k; row++) {
            int32_t first = brush.rows.first_i[row];
            int32_t last = first + brush.rows.count[row] - 1;
            for (int32_t word = first >> 6; first <= last && word <= last >> 6; word++) {
                uint32_t place = contact_of_cell(flood->open, (ng_cell){64 * word, brush.rows.first_k + row}).word;
                ng_run_flood_mark(flood, (contact){place, word_mask(word, first, last)});
            }
        }
    }
}

/* Every piece of a split region touches a closed cell. */
static bool list_seeds(split_scratch *self, const run_flood *flood, const ng_grid *grid, uint32_t diagonals) {
    self->seeds.count = 0;
    for (size_t n = 0; n < flood->marked.count; n++) {
        contact closed = flood->marked.items[n];
        contact around[MAX_CONTACTS + 1] = {{closed.word, closed.bits << 1 | closed.bits >> 1}};
        int count = 1 + list_contacts(flood->open, closed.word, closed.bits, flood->corners, around + 1);
        for (const contact *next = around; next < around + count; next++) {
            uint64_t open = next->bits & flood->open->words[next->word] & ~flood->reached[next->word];
            for (uint64_t starts = run_starts(open); starts; starts &= starts - 1) {
                ng_cell cell = cell_of_bit(flood->open, next->word, lowest_bit(starts));
                split_seed seed = {.bit = {next->word, starts & -starts},
                                   .region = regions_label(&grid->regions, cell, diagonals)};
                if (!NG_APPEND(flood->allocator, self->seeds, seed)) return false;
            }
        }
    }
    return true;
}

static void name_piece(split_scratch *self, const run_flood *flood, uint32_t piece) {
    for (size_t n = 0; n < self->asked.count; n++) {
        placed_cell *each = &self->asked.items[n];
        if (each->region && each->piece == 0 && run_flood_has_reached(flood, contact_of_cell(flood->open, each->cell)))
            each->piece = piece;
    }
}

/* Notes that the flood from one seed goes on and on. False if another in its region does too. */
static bool note_unbounded(split_scratch *self, const run_flood *flood, split_seed *origin) {
    for (split_seed *seed = self->seeds.items; seed < self->seeds.items + self->seeds.count; seed++) {
        if (seed->is_unbounded && seed->region == origin->region) return false;
        seed->is_reached = seed->is_reached || run_flood_has_reached(flood, seed->bit);
    }
    origin->is_unbounded = true;
    return true;
}

/* A flood that runs dry has found a piece, and keeps its marks. What is left of a region is its piece 0. */
static bool settle_within(split_scratch *self, run_flood *flood, size_t budget) {
    for (size_t n = 0; n < self->seeds.count; n++)
        self->seeds.items[n].is_reached = self->seeds.items[n].is_unbounded = false;
    bool is_settled = true;
    for (size_t n = 0; n < self->seeds.count; n++) {
        split_seed *seed = &self->seeds.items[n];
        if (seed->is_reached || run_flood_has_reached(flood, seed->bit)) continue;
        size_t marks_before = flood->marked.count;
        if (ng_run_flood_spread(flood, seed->bit, budget)) {
            name_piece(self, flood, (uint32_t)n + 1);
            continue;
        }
        is_settled = note_unbounded(self, flood, seed);
        ng_run_flood_undo(flood, marks_before);
        if (!is_settled) break;
    }
    return is_settled;
}

bool ng_split_regions(split_scratch *self, run_flood *flood, const ng_allocator *allocator, const ng_grid *grid,
                      const ng_obstacle *obstacle, uint32_t diagonals) {
    if (!ng_run_flood_begin(flood, allocator, &grid->map.walkable, diagonals == NG_DIAGONALS_ALWAYS)) return false;
    close_cells(flood, grid, obstacle);
    if (!list_seeds(self, flood, grid, diagonals)) return false;
    size_t budget = 16 + 4 * flood->marked.count;
    while (!flood->out_of_memory && !settle_within(self, flood, budget)) budget *= 4;
    return !flood->out_of_memory;
}
