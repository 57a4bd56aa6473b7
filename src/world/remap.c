#include "world/remap.h"

#include "world/mapper.h"

typedef struct difference {
    cell_bounds cells;
    uint32_t kinds;
} difference;

static difference combine(difference a, difference b) {
    return (difference){bounds_union(a.cells, b.cells), a.kinds | b.kinds};
}

/* The finaliser of SplitMix64, over a value and where it is. */
static uint64_t scramble(uint64_t place, uint64_t value) {
    uint64_t bits = value + (place + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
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

static difference remap_walkable(ng_grid *grid, const mapper *how, cell_bounds cells) {
    difference found = {EMPTY_BOUNDS, 0};
    ng_mapper_walkable(how, cells, &grid->world->draft);
    for (int32_t k = cells.first_k; k <= cells.last_k; k++)
        found = combine(found, store_row(grid, k, cells.first_i, cells.last_i));
    if (found.kinds) {
        ng_cell_map_derive(&grid->map, found.cells);
        ng_regions_update(&grid->regions, &grid->map.walkable, found.cells);
    }
    return found;
}

static cell_bounds store_costs(ng_grid *grid, cell_bounds tile, float factors[COST_TILE][COST_TILE]) {
    cell_bounds changed = EMPTY_BOUNDS;
    for (int32_t k = tile.first_k; k <= tile.last_k; k++) {
        float *row = grid->map.factors + map_index(&grid->map, 0, k);
        for (int32_t i = tile.first_i; i <= tile.last_i; i++) {
            float old = fabsf(row[i]), fresh = factors[k - tile.first_k][i - tile.first_i];
            if (old == fresh) continue;
            refresh_fingerprint(grid, 2 * map_index(&grid->map, i, k) + 1, (uint64_t)(old * 0x1p32),
                                (uint64_t)(fresh * 0x1p32));
            row[i] = fresh;
            changed = bounds_union(changed, (cell_bounds){i, k, i, k});
            if (!grid->index) continue;
            double in_index = map_factor(&grid->index->map, (ng_cell){i, k});
            grid->index->violations += (fresh < in_index) - (old < in_index);
        }
    }
    return changed;
}

static difference remap_costs(ng_grid *grid, const mapper *how, cell_bounds cells) {
    cell_bounds changed = EMPTY_BOUNDS;
    for (cell_bounds tile = next_cost_tile(cells, EMPTY_BOUNDS); !bounds_is_empty(tile);
         tile = next_cost_tile(cells, tile)) {
        float factors[COST_TILE][COST_TILE];
        ng_mapper_costs(how, tile, &grid->world->draft, factors);
        changed = bounds_union(changed, store_costs(grid, tile, factors));
    }
    if (bounds_is_empty(changed)) return (difference){changed, 0};
    ng_cell_map_derive_costs(&grid->map, changed);
    return (difference){changed, NG_CHANGE_COST};
}

void ng_grid_remap(ng_grid *grid, edit place) {
    const probe *tested_by = &grid->probe;
    mapper how = ng_mapper_of(grid, false);
    bool blocking =
        (place.kinds & EDIT_TILES) || ((place.kinds & EDIT_SOLID) && (place.layers & tested_by->unwalkable));
    cell_bounds reach = ng_mapper_reach(grid->world, place.bounds, blocking ? tested_by->radius : 0);
    cell_bounds cost_reach =
        blocking ? ng_mapper_reach(grid->world, place.bounds, tested_by->radius + tested_by->margin) : reach;

    difference found = {EMPTY_BOUNDS, 0};
    if (blocking && !bounds_is_empty(reach)) found = remap_walkable(grid, &how, reach);
    if (grid->map.factors && ((place.kinds & EDIT_COST) || (blocking && tested_by->margin > 0)))
        found = combine(found, remap_costs(grid, &how, cost_reach));
    if (found.kinds) grid->cell_revision++;
    if (blocking && probe_shape_change(tested_by) && !bounds_is_empty(reach))
        found = combine(found, (difference){reach, NG_CHANGE_SHAPE});
    if (!found.kinds) return;
    grid->epoch++;
    ng_change_log_add(&grid->changes, (change){grid->world->revision, found.cells, found.kinds, grid->fingerprint});
}
