#include "world/remap.h"

#include "cells/factors.h"
#include "world/cost_mapper.h"

typedef struct difference {
    cell_bounds cells;
    uint32_t kinds;
} difference;

static difference combine(difference a, difference b) {
    return (difference){bounds_union(a.cells, b.cells), a.kinds | b.kinds};
}

static uint64_t scramble(uint64_t place, uint64_t value) {
    return ng_mix_bits(value + (place + 1) * 0x9e3779b97f4a7c15);
}

static void refresh_fingerprint(ng_grid *grid, uint64_t place, uint64_t old, uint64_t fresh) {
    grid->fingerprint += scramble(place, fresh) - scramble(place, old);
}

static void count_violations(landmarks *index, int32_t word, int32_t k, uint64_t opened, uint64_t closed) {
    uint64_t blocked_in_index = ~bitmap_row(&index->map.walkable, k)[word];
    index->violations += count_bits(opened & blocked_in_index) - count_bits(closed & blocked_in_index);
}

static difference store_row(ng_grid *grid, int32_t k, int32_t first_i, int32_t last_i) {
    uint64_t *row = bitmap_row(&grid->map.walkable, k), any_opened = 0, any_closed = 0;
    const uint64_t *draft = bitmap_row(&grid->world->draft, k);
    cell_bounds changed = {INT32_MAX, k, -1, k};
    int64_t gained = 0;
    for (int32_t word = first_i >> 6; word <= last_i >> 6; word++) {
        uint64_t flipped = (row[word] ^ draft[word]) & word_mask(word, first_i, last_i);
        if (!flipped) continue;
        uint64_t opened = flipped & draft[word], closed = flipped & row[word];
        refresh_fingerprint(grid, 2 * map_index(&grid->map, 64 * word, k), row[word], row[word] ^ flipped);
        row[word] ^= flipped;
        gained += count_bits(opened) - (closed ? count_bits(closed) : 0);
        if (grid->index) count_violations(grid->index, word, k, opened, closed);
        any_opened |= opened;
        any_closed |= closed;
        if (changed.last_i < 0) changed.first_i = word * 64 + lowest_bit(flipped);
        changed.last_i = word * 64 + highest_bit(flipped);
    }
    grid->map.walkable_count += gained;
    return (difference){changed, (any_opened ? NG_CHANGE_OPENED : 0) | (any_closed ? NG_CHANGE_CLOSED : 0)};
}

static difference remap_walkable(ng_grid *grid, cell_bounds cells) {
    difference found = {EMPTY_BOUNDS, 0};
    mapper how = mapper_of(grid, false);
    ng_mapper_walkable(&how, cells, &grid->world->draft);
    for (int32_t k = cells.first_k; k <= cells.last_k; k++)
        found = combine(found, store_row(grid, k, cells.first_i, cells.last_i));
    return found;
}

static cell_bounds store_costs(ng_grid *grid, const cost_mapper *painted) {
    cell_bounds cells = painted->cells;
    cell_bounds changed = EMPTY_BOUNDS;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            size_t index = map_index(&grid->map, i, k);
            uint32_t old = grid->map.factors[index];
            uint32_t fresh = pack_factor(painted->factors[k - cells.first_k][i - cells.first_i]);
            if (old == fresh) continue;
            grid->map.factors[index] = fresh;
            refresh_fingerprint(grid, 2 * index + 1, old, fresh);
            changed = bounds_union(changed, (cell_bounds){i, k, i, k});
            if (!grid->index) continue;
            double in_index = map_factor(&grid->index->map, (ng_cell){i, k});
            grid->index->violations += (unpack_factor(fresh) < in_index) - (unpack_factor(old) < in_index);
        }
    }
    return changed;
}

static difference remap_costs(ng_grid *grid, cell_bounds cells) {
    cell_bounds all_changed = EMPTY_BOUNDS;
    cost_mapper painted;
    ng_cost_mapper_begin(&painted, mapper_of(grid, false), &grid->map, cells);
    while (ng_map_more_costs(&painted)) {
        cell_bounds changed = store_costs(grid, &painted);
        if (!bounds_is_empty(changed)) ng_factors_derive(&grid->map, changed);
        all_changed = bounds_union(all_changed, changed);
    }
    return (difference){all_changed, bounds_is_empty(all_changed) ? 0 : NG_CHANGE_COST};
}

static cell_bounds strip_of(const ng_grid *grid, const edit *place, cell_bounds rows, double reach) {
    return bounds_intersect(ng_edit_strip(place, rows.first_k, rows.last_k, reach), map_bounds(&grid->map));
}

/* Returns the cells whose flags have changed. */
static cell_bounds remap_rows(ng_grid *grid, const edit *place, cell_bounds rows) {
    const probe *tested_by = &grid->probe;
    bool blocks = (place->kinds & EDIT_TILES) || (place->layers & tested_by->unwalkable);
    cell_bounds reach = blocks ? strip_of(grid, place, rows, tested_by->radius) : EMPTY_BOUNDS;
    difference flags = {EMPTY_BOUNDS, 0};
    if (!bounds_is_empty(reach)) flags = remap_walkable(grid, reach);

    difference found = flags;
    bool moves_margin = blocks && tested_by->margin > 0;
    if (grid->map.factors && ((place->kinds & EDIT_COST) || moves_margin))
        found = combine(found, remap_costs(grid, strip_of(grid, place, rows,
                                                          moves_margin ? tested_by->radius + tested_by->margin : 0)));
    if (found.kinds) {
        ng_cell_map_derive(&grid->map, found.cells);
        grid->cell_revision++;
    }
    if (probe_shape_change(tested_by) && !bounds_is_empty(reach))
        found = combine(found, (difference){reach, NG_CHANGE_SHAPE});
    if (found.kinds) {
        grid->epoch++;
        ng_change_log_add(&grid->changes, (change){grid->world->revision, found.cells, found.kinds, grid->fingerprint});
    }
    return flags.kinds ? flags.cells : EMPTY_BOUNDS;
}

void ng_grid_remap(ng_grid *grid, edit place) {
    enum { FEWEST_STRIP_ROWS = 32, MOST_STRIPS = 64 };
    cell_bounds all = ng_mapper_reach(grid->world, place.bounds, grid->probe.radius + grid->probe.margin);
    int32_t strip_rows = NG_MAX(FEWEST_STRIP_ROWS, rect_of_bounds(all).depth / MOST_STRIPS + 1);
    cell_bounds flipped[MOST_STRIPS];
    size_t count = 0;
    for (cell_bounds rows = all; rows.first_k <= all.last_k; rows.first_k = rows.last_k + 1) {
        if (place.is_slender) rows.last_k = rows.first_k + strip_rows - 1;
        flipped[count] = remap_rows(grid, &place, rows);
        count += !bounds_is_empty(flipped[count]);
    }
    if (count > 0) ng_regions_update(&grid->regions, &grid->map.walkable, flipped, count);
}
