#include "core/search/heuristics/patches.h"

/* Four more may be needed, for all that lies beyond the cells that are looked at. */
enum { MOST_FOUND = MAX_PATCHES - 4 };

typedef struct patch_list {
    cell_bounds items[MAX_PATCHES];
    int count;
} patch_list;

/* Joins the patch that it adds least to, if that adds little more than the box itself or there is no room for another.
 */
static void add_box(patch_list *self, cell_bounds box) {
    int best = 0;
    int64_t least_growth = INT64_MAX;
    for (int n = 0; n < self->count; n++) {
        int64_t growth = bounds_size(bounds_union(self->items[n], box)) - bounds_size(self->items[n]);
        if (growth < least_growth) best = n;
        least_growth = NG_MIN(least_growth, growth);
    }
    if (self->count < MOST_FOUND && least_growth > 3 * bounds_size(box))
        self->items[self->count++] = box;
    else
        self->items[best] = bounds_union(self->items[best], box);
}

/* A step is cheap if either of its cells is, so each box is grown by one. */
static void add_cheap_blocks(patch_list *self, const cell_map *map, int32_t sheet_number, cell_bounds window,
                             double usual) {
    cell_bounds cells = map_cells_in_sheet(map, sheet_number, window);
    for (int32_t k = cells.first_k; k <= cells.last_k; k += COST_BLOCK) {
        const cost_block *block = cost_block_at(map, (table_cell){cells.first_i, k});
        for (int32_t i = cells.first_i; i <= cells.last_i; i += COST_BLOCK, block++) {
            if (block->range.low >= usual) continue;
            cell_bounds whole = {i, k, i + COST_BLOCK - 1, k + COST_BLOCK - 1};
            add_box(self, bounds_shift(bounds_grow(usual > 1 ? whole : block->cheap, 1),
                                       -map_sheet(map, sheet_number).shift));
        }
    }
}

/* Whatever lies outside the window is taken to be cheap. */
static void add_surroundings(patch_list *self, cell_bounds all, cell_bounds window) {
    if (window.first_i > all.first_i)
        self->items[self->count++] = (cell_bounds){all.first_i, all.first_k, window.first_i, all.last_k};
    if (window.first_k > all.first_k)
        self->items[self->count++] = (cell_bounds){all.first_i, all.first_k, all.last_i, window.first_k};
    if (window.last_i < all.last_i)
        self->items[self->count++] = (cell_bounds){window.last_i, all.first_k, all.last_i, all.last_k};
    if (window.last_k < all.last_k)
        self->items[self->count++] = (cell_bounds){all.first_i, window.last_k, all.last_i, all.last_k};
}

/* Whole blocks, and wide enough that a way round by its border is no gain. */
static cell_bounds window_around(const cell_map *map, ng_cell source, ng_cell target) {
    int32_t apart = NG_MAX(abs(source.i - target.i), abs(source.k - target.k));
    cell_bounds window = bounds_grow(bounds_union(bounds_of_cell(source), bounds_of_cell(target)), apart + COST_BLOCK);
    window = (cell_bounds){window.first_i & -COST_BLOCK, window.first_k & -COST_BLOCK, window.last_i | (COST_BLOCK - 1),
                           window.last_k | (COST_BLOCK - 1)};
    return bounds_intersect(window, map_lattice_bounds(map));
}

static int32_t distance_between(const cheap_patches *self, cell_bounds a, cell_bounds b) {
    int32_t across = NG_MAX(a.first_i - b.last_i, b.first_i - a.last_i);
    int32_t along = NG_MAX(a.first_k - b.last_k, b.first_k - a.last_k);
    return coarse_distance(self, NG_MAX(across, 0), NG_MAX(along, 0));
}

/* Dijkstra's search among the patches, which sorts them by their distance as it goes. */
static void measure_onward(cheap_patches *made, patch_list *found, ng_cell target) {
    for (int n = 0; n < found->count; n++)
        made->onward[n] = distance_between(made, found->items[n], bounds_of_cell(target));
    for (int settled = 0; settled < found->count; settled++) {
        for (int n = settled + 1; n < found->count; n++) {
            if (made->onward[n] >= made->onward[settled]) continue;
            NG_SWAP(int32_t, made->onward[n], made->onward[settled]);
            NG_SWAP(cell_bounds, found->items[n], found->items[settled]);
        }
        for (int n = settled + 1; n < found->count; n++) {
            int32_t by_way_of = made->onward[settled] + distance_between(made, found->items[n], found->items[settled]);
            made->onward[n] = NG_MIN(made->onward[n], by_way_of);
        }
    }
}

double ng_find_cheap_patches(cheap_patches *made, const cell_map *map, table_cell source, table_cell target,
                             uint32_t diagonals, double most) {
    made->count = 0;
    if (map->costs.low == map->costs.high || map->costs.low >= most) return NG_MIN(map->costs.low, most);
    double usual =
        ng_clamp(NG_MIN(cost_block_at(map, source)->range.low, cost_block_at(map, target)->range.low), 1, most);
    if (usual <= map->costs.low || map->costs.high < 1) return map->costs.low;

    patch_list found = {.count = 0};
    cell_bounds window = window_around(map, lattice_cell_of(map->stack, source), lattice_cell_of(map->stack, target));
    for (int32_t n = 0; n < map_sheet_count(map); n++) add_cheap_blocks(&found, map, n, window, usual);
    add_surroundings(&found, map_lattice_bounds(map), window);
    made->diagonal_extra = diagonals == NG_DIAGONALS_NONE ? COARSE_STRAIGHT : COARSE_DIAGONAL - COARSE_STRAIGHT;
    made->discount = (uint64_t)ceil((usual - map->costs.low) * (1 << FINE_BITS << DISCOUNT_BITS));
    measure_onward(made, &found, lattice_cell_of(map->stack, target));
    /* Spare lanes repeat the last patch. */
    made->count = (found.count + PATCHES_AT_ONCE - 1) / PATCHES_AT_ONCE * PATCHES_AT_ONCE;
    for (int n = 0; n < made->count; n++) {
        int from = NG_MIN(n, found.count - 1);
        made->first_i[n] = found.items[from].first_i;
        made->first_k[n] = found.items[from].first_k;
        made->last_i[n] = found.items[from].last_i;
        made->last_k[n] = found.items[from].last_k;
        made->onward[n] = made->onward[from];
    }
    return usual;
}
