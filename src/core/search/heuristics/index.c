#include "core/search/heuristics/index.h"

/* Whether its distances allow for a link edge. */
static bool knows_link_edge(const landmarks *self, link_edge wanted) {
    for (search_way way = FORWARDS; way < SEARCH_WAYS; way++) {
        link_edge_range here =
            ng_link_edges_between(&self->edges, way, unpack_cell(wanted.near), unpack_cell(wanted.near));
        for (const link_edge *each; (each = next_open_link_edge(&here));) {
            if (each->far == wanted.far && each->cost <= wanted.cost) return true;
        }
    }
    return false;
}

static bool has_new_edge(const landmarks *self, const link_edge_list *live) {
    for (size_t n = 0; n < live->count; n++) {
        if (!live->items[n].is_shut && !knows_link_edge(self, live->items[n])) return true;
    }
    return false;
}

static bool has_cheaper_cell(const landmarks *self, const cell_map *live, int32_t word, int32_t k) {
    bool is_cheaper = false;
    for (table_cell cell = {64 * word, k}; cell.i < NG_MIN(64 * word + 64, live->width); cell.i++)
        is_cheaper |= map_factor(live, cell) < map_factor(&self->map, cell);
    return is_cheaper;
}

static void compare_cells(landmarks *self, const cell_map *live, cell_bounds cells, bool with_costs) {
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint64_t *own = bitmap_row(&self->map.walkable, k);
        for (int32_t word = cells.first_i >> 6; word <= cells.last_i >> 6; word++) {
            uint8_t *kinds = &self->better_words[own + word - self->map.walkable.words];
            bool is_cheaper = with_costs ? has_cheaper_cell(self, live, word, k) : *kinds & NG_CHANGE_COST;
            bool is_more_open = bitmap_row(&live->walkable, k)[word] & ~own[word];
            self->better_count += (is_cheaper || is_more_open) - (*kinds != 0);
            *kinds = (is_cheaper ? NG_CHANGE_COST : 0) | (is_more_open ? NG_CHANGE_OPENED : 0);
        }
    }
    NG_ASSERT(self->better_count >= 0);
}

static void compare(landmarks *self, const ng_grid *grid, change_iterator news, bool with_link_edges) {
    for (const change *next; (next = ng_next_change(&news));) {
        for (int32_t n = 0; (next->kinds & CHANGE_CELLS) && n < map_sheet_count(&grid->map); n++)
            compare_cells(self, &grid->map, map_cells_in_sheet(&grid->map, n, next->cells),
                          next->kinds & NG_CHANGE_COST);
    }
    if (with_link_edges) self->has_new_edge = has_new_edge(self, &grid->edges.ways[FORWARDS]);
}

static void follow(derived *base, const ng_grid *grid) {
    grid_index *self = (grid_index *)base;
    const change_log *log = &grid->changes;
    if (has_changed(log, base->cursor, CHANGE_FLOORS)) {
        landmarks_destroy(self->landmarks, &grid->world->allocator);
        self->landmarks = NULL;
    }
    if (self->landmarks)
        compare(self->landmarks, grid, ng_changes_since(log, base->cursor),
                has_changed(log, base->cursor, CHANGE_LINK_EDGES));
}

static bool is_in_use(const grid_index *self) {
    return self && self->landmarks && self->landmarks->better_count == 0 && !self->landmarks->has_new_edge;
}

static void describe(const derived *base, ng_grid_info *info) {
    const grid_index *self = (const grid_index *)base;
    info->preparation = is_in_use(self) ? NG_PREPARED : NG_PREPARED_STALE;
    info->index_bytes += self->landmarks ? self->landmarks->bytes : 0;
}

static void destroy(derived *base, const ng_allocator *allocator) {
    landmarks_destroy(((grid_index *)base)->landmarks, allocator);
    ng_release(allocator, base);
}

bool ng_index_keep(ng_grid *grid, landmarks *measured, const ng_prepare_options *options, bool may_be_stale) {
    grid_index *made = ng_allocate(&grid->world->allocator, 1, sizeof *made);
    if (!made) return false;
    *made = (grid_index){{follow, describe, destroy, grid->changes.now}, *options, measured};
    if (measured && may_be_stale)
        compare(measured, grid, (change_iterator){&grid->changes, grid->changes.count, true}, true);
    ng_grid_keep_derived(grid, DERIVED_INDEX, &made->base);
    return true;
}

const landmarks *ng_landmarks_in_use(const ng_grid *grid) {
    return is_in_use(index_of(grid)) ? index_of(grid)->landmarks : NULL;
}

int32_t ng_grid_get_prepare_options(const ng_grid *grid, ng_prepare_options *options, size_t size) {
    if (!grid || !index_of(grid)) return 0;
    ng_struct_export(options, size, &index_of(grid)->options, sizeof *options);
    return 1;
}
