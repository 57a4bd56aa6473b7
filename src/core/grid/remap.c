#include "core/grid/remap.h"

#include "core/cells/cell_map.h"
#include "core/mapping/cost_mapper.h"
#include "core/mapping/floor_painter.h"

/* In the table. */
typedef struct difference {
    cell_bounds cells;
    uint32_t kinds;
} difference;

static difference combine(difference a, difference b) {
    return (difference){bounds_union(a.cells, b.cells), a.kinds | b.kinds};
}

static difference store_row(ng_grid *grid, int32_t k, int32_t shift, int32_t first_i, int32_t last_i) {
    uint64_t *row = bitmap_row(&grid->map.walkable, k), any_opened = 0, any_closed = 0;
    const uint64_t *draft = bitmap_row(&grid->world->draft, k - shift);
    cell_bounds changed = {INT32_MAX, k, -1, k};
    int64_t gained = 0;
    for (int32_t word = first_i >> 6; word <= last_i >> 6; word++) {
        uint64_t flipped = (row[word] ^ draft[word]) & word_mask(word, first_i, last_i);
        if (!flipped) continue;
        uint64_t opened = flipped & draft[word], closed = flipped & row[word];
        row[word] ^= flipped;
        gained += count_bits(opened) - (closed ? count_bits(closed) : 0);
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
        found = combine(found, store_row(grid, k + how->sheet.shift, how->sheet.shift, cells.first_i, cells.last_i));
    return found;
}

static cell_bounds store_costs(ng_grid *grid, const cost_mapper *painted) {
    cell_bounds cells = bounds_shift(painted->cells, painted->solids.sheet.shift);
    cell_bounds changed = EMPTY_BOUNDS;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            size_t index = map_index(&grid->map, i, k);
            uint32_t old = grid->map.factors[index];
            uint32_t fresh = pack_factor(painted->factors[k - cells.first_k][i - cells.first_i]);
            if (old == fresh) continue;
            grid->map.factors[index] = fresh;
            changed = bounds_union(changed, (cell_bounds){i, k, i, k});
        }
    }
    return changed;
}

static difference remap_costs(ng_grid *grid, const mapper *how, cell_bounds cells) {
    cell_bounds all_changed = EMPTY_BOUNDS;
    cost_mapper painted;
    ng_cost_mapper_begin(&painted, *how, &grid->map, cells);
    while (ng_map_more_costs(&painted)) {
        cell_bounds changed = store_costs(grid, &painted);
        if (!bounds_is_empty(changed)) ng_factors_derive(&grid->map, changed);
        all_changed = bounds_union(all_changed, changed);
    }
    return (difference){all_changed, bounds_is_empty(all_changed) ? 0 : NG_CHANGE_COST};
}

static cell_bounds strip_of(const mapper *how, const edit *place, cell_bounds rows, double reach) {
    cell_bounds strip = ng_edit_strip(place, rows.first_k, rows.last_k, reach);
    return sheet_part(how->sheet, bounds_intersect(strip, lattice_bounds(&how->world->lattice)));
}

static bool can_block(const probe *tested_by, const edit *place) {
    return (place->kinds & EDIT_TILES) || (place->layers & tested_by->unwalkable);
}

/* Returns the cells whose flags have changed. */
static cell_bounds remap_rows(ng_grid *grid, const mapper *how, const edit *place, cell_bounds rows) {
    const probe *tested_by = &grid->probe;
    bool blocks = can_block(tested_by, place);
    cell_bounds reach = blocks ? strip_of(how, place, rows, tested_by->radius) : EMPTY_BOUNDS;
    difference flags = {EMPTY_BOUNDS, 0};
    if (!bounds_is_empty(reach)) flags = remap_walkable(grid, how, reach);

    difference found = flags;
    bool moves_margin = blocks && tested_by->margin > 0;
    if (grid->map.factors && ((place->kinds & EDIT_COST) || moves_margin))
        found = combine(
            found, remap_costs(grid, how,
                               strip_of(how, place, rows, moves_margin ? tested_by->radius + tested_by->margin : 0)));
    if (found.kinds) ng_cell_map_derive(&grid->map, found.cells);
    if (probe_shape_change(tested_by) && !bounds_is_empty(reach))
        found = combine(found, (difference){bounds_shift(reach, how->sheet.shift), NG_CHANGE_SHAPE});
    /* A query may avoid a cost area, or give it a cost of its own, though it changes no factor. */
    cell_bounds covered = place->kinds & EDIT_COST ? strip_of(how, place, rows, 0) : EMPTY_BOUNDS;
    if (probe_shape_change(tested_by) && !bounds_is_empty(covered))
        found = combine(found, (difference){bounds_shift(covered, how->sheet.shift), NG_CHANGE_SHAPE});
    if (found.kinds) grid_log_change(grid, bounds_shift(found.cells, -how->sheet.shift), found.kinds);
    return flags.kinds ? flags.cells : EMPTY_BOUNDS;
}

static void remap_sheet(ng_grid *grid, const mapper *how, const edit *place, cell_bounds all, bool mends_regions) {
    enum { FEWEST_STRIP_ROWS = 32, MOST_STRIPS = 64 };
    int32_t strip_rows = NG_MAX(FEWEST_STRIP_ROWS, rect_of_bounds(all).depth / MOST_STRIPS + 1);
    cell_bounds flipped[MOST_STRIPS];
    size_t count = 0;
    for (cell_bounds rows = all; rows.first_k <= all.last_k; rows.first_k = rows.last_k + 1) {
        if (place->is_slender) rows.last_k = rows.first_k + strip_rows - 1;
        flipped[count] = remap_rows(grid, how, place, rows);
        count += !bounds_is_empty(flipped[count]);
    }
    if (count > 0 && mends_regions) ng_regions_update(&grid->regions, &grid->map.walkable, flipped, count);
}

/* Whether a sheet may have floors that are near the heights of an edit. */
static bool is_within_heights(const mapper *how, const edit *place, cell_bounds cells) {
    if (place->is_slender || isinf(place->heights.low) || how->terrain->stack.sheets.count == 1) return true;
    const walk_limits *body = &how->probe.limits;
    band floors = ng_floor_heights(how->terrain, how->sheet, bounds_grow(cells, 2));
    double rise = limits_rise_within(body, 2 * (how->probe.radius + body->margin) + 1);
    return floors.low - rise <= place->heights.high && floors.high + rise + body->height >= place->heights.low;
}

void ng_grid_remap(ng_grid *grid, edit place) {
    cell_bounds all = ng_mapper_reach(grid->world, place.bounds, grid->probe.radius + grid->probe.margin);
    bool labels_afresh =
        map_sheet_count(&grid->map) > 1 && ng_edit_size(&place) > bounds_size(lattice_bounds(grid_lattice(grid))) / 2;
    for (int32_t n = 0; n < map_sheet_count(&grid->map); n++) {
        cell_bounds cells = sheet_part(map_sheet(&grid->map, n), all);
        if (bounds_is_empty(cells)) continue;
        mapper how = mapper_of(grid, n, false);
        if (!grid->terrain || is_within_heights(&how, &place, cells))
            remap_sheet(grid, &how, &place, cells, !labels_afresh);
    }
    if (labels_afresh) ng_regions_rebuild(&grid->regions, &grid->map.walkable);
    if (grid->regions.has_relabelled) ng_note_change(&grid->changes, CHANGE_LABELS);
    grid->regions.has_relabelled = false;
}
