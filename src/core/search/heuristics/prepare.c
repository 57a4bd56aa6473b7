#include "core/search/heuristics/prepare.h"
#include "core/navmesh/navmesh.h"

#include "core/cells/cell_map.h"
#include "core/mapping/cost_mapper.h"
#include "core/queries/clearance.h"
#include "core/search/heuristics/landmarks.h"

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

static bool follow(derived *base, const ng_grid *grid) {
    grid_index *self = (grid_index *)base;
    const change_log *log = &grid->changes;
    if (has_changed(log, base->cursor, CHANGE_FLOORS)) {
        landmarks_destroy(self->landmarks, &grid->world->allocator);
        self->landmarks = NULL;
    }
    if (self->landmarks)
        compare(self->landmarks, grid, ng_changes_since(log, base->cursor),
                has_changed(log, base->cursor, CHANGE_LINK_EDGES));
    return true;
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

#define LEAST_USEFUL_DETOUR 1.005

typedef struct placer {
    landmarks *index;
    flood *flood;
    int32_t *nearest; /* For each sample, its distance from the nearest landmark so far. */
} placer;

static table_cell cell_of_sample(const landmarks *index, size_t sample) {
    size_t word = 0;
    while (index->ranks[word] + (size_t)count_bits(index->sampled.words[word]) <= sample) word++;
    uint64_t bits = index->sampled.words[word];
    for (size_t skipped = index->ranks[word]; skipped < sample; skipped++) bits &= bits - 1;
    return cell_of_bit(&index->sampled, word, lowest_bit(bits));
}

static bool flood_from(flood *scratch, table_cell cell) {
    cell_list source = {&cell, 1, 1};
    return ng_flood_run(scratch, &source);
}

/* The mean distance, in coarse units, from the middle sample to the others that it reaches. False when there is no
 * memory. */
static bool measure_spread(const landmarks *index, flood *scratch, double *spread) {
    *spread = 0;
    if (index->sample_count == 0) return true;
    if (!flood_from(scratch, cell_of_sample(index, index->sample_count / 2))) return false;
    size_t reached = 0;
    for (size_t at = 0; at < map_size(&index->map); at++) {
        if (!nodes_have_seen(&scratch->nodes, at)) continue;
        *spread += (double)(mark_cost(nodes_get(&scratch->nodes, at)) >> FINE_BITS);
        reached++;
    }
    *spread /= (double)reached;
    return true;
}

static int32_t distance_of(const landmarks *index, size_t sample, int32_t landmark) {
    return landmarks_distance(index, (const char *)index->distances + sample * index->row_bytes, landmark);
}

static void record_distance(placer *self, size_t sample, int32_t landmark, uint64_t cost) {
    landmarks *index = self->index;
    int32_t distance = (int32_t)NG_MIN(1 + (cost >> (FINE_BITS + index->shift)), FARTHEST_LANDMARK);
    size_t entry = sample * (size_t)index->count + (size_t)landmark;
    if (index->has_short_rows)
        ((uint16_t *)index->distances)[entry] = (uint16_t)NG_MIN(distance, UINT16_MAX);
    else
        ((int32_t *)index->distances)[entry] = distance;
    if (self->nearest[sample] == 0 || distance < self->nearest[sample]) self->nearest[sample] = distance;
}

static bool place_landmark(placer *self, int32_t number, size_t at_sample) {
    landmarks *index = self->index;
    index->cells[number] = cell_of_sample(index, at_sample);
    if (!flood_from(self->flood, index->cells[number])) return false;
    const nodes *seen = &self->flood->nodes;
    size_t sample = 0;
    for (size_t word = 0; word < bitmap_size(&index->sampled); word++) {
        if (!index->sampled.words[word]) continue;
        table_cell first = cell_of_bit(&index->sampled, word, 0);
        for (uint64_t bits = index->sampled.words[word]; bits; bits &= bits - 1, sample++) {
            size_t at = map_index(&index->map, first.i + lowest_bit(bits), first.k);
            if (nodes_have_seen(seen, at)) record_distance(self, sample, number, mark_cost(nodes_get(seen, at)));
        }
    }
    return true;
}

/* Of the samples in the region of `seed`, which has a landmark, the one that is furthest from any. */
static size_t loneliest_sample(const placer *self, size_t seed) {
    int32_t same_region = 0;
    while (distance_of(self->index, seed, same_region) == 0) same_region++;
    size_t chosen = seed;
    for (size_t sample = 0; sample < self->index->sample_count; sample++) {
        if (self->nearest[sample] > self->nearest[chosen] && distance_of(self->index, sample, same_region))
            chosen = sample;
    }
    return chosen;
}

/* Evenly spaced seeds share the landmarks out among the regions by size. */
static bool place_all(placer *self) {
    landmarks *index = self->index;
    for (int32_t number = 0; number < index->count && index->sample_count > 0; number++) {
        size_t seed =
            (size_t)((uint64_t)index->sample_count * (uint64_t)(2 * number + 1) / (uint64_t)(2 * index->count));
        /* A landmark in the midst of a region guides few queries, so the first stands there only to find an edge. */
        bool is_first = self->nearest[seed] == 0;
        if (is_first && !place_landmark(self, number, seed)) return false;
        size_t chosen = loneliest_sample(self, seed);
        for (size_t sample = 0; is_first && sample < index->sample_count; sample++) {
            if (distance_of(index, sample, number)) self->nearest[sample] = 0;
        }
        if (!place_landmark(self, number, chosen)) return false;
    }
    return true;
}

/* How many times dearer the ways to the landmarks are than they would be in the open at the least factor. */
static double mean_detour(const landmarks *index) {
    enum { PROBES = 256 };
    step_costs steps = cheapest_steps(&index->map, index->diagonals);
    uint64_t measured = 1;
    uint64_t direct = 1;
    for (uint64_t taken = 0; taken < PROBES && index->sample_count > 0; taken++) {
        size_t sample = (size_t)(taken * index->sample_count / PROBES);
        table_cell cell = cell_of_sample(index, sample);
        for (int32_t n = 0; n < index->count; n++) {
            uint64_t distance = (uint64_t)distance_of(index, sample, n);
            measured += distance << index->shift;
            direct += distance ? octile(lattice_cell_of(index->map.stack, cell),
                                        lattice_cell_of(index->map.stack, index->cells[n]), steps) >>
                                     FINE_BITS
                               : 0;
        }
    }
    /* Over teleports the ways are shorter than in the open, and the landmarks may know more all the same. */
    return map_has_link_edges(&index->map) ? INFINITY : (double)measured / (double)direct;
}

/* Fills in the landmarks' cells and the table, which must be all zero. False when there is no memory. */
static bool place_landmarks(landmarks *index, flood *scratch) {
    placer self = {index, scratch, ng_allocate_zeroed(scratch->allocator, index->sample_count, sizeof(int32_t))};
    bool ok = self.nearest && place_all(&self);
    ng_release(scratch->allocator, self.nearest);
    index->is_worth_reading = ok && mean_detour(index) > LEAST_USEFUL_DETOUR;
    return ok;
}

/* Preparing a grid: what its index samples, and how many landmarks fit its budget. */

/* Unless the caller says otherwise, an index may take whichever of these is more. */
enum { BYTES_A_CELL = 24, LEAST_BUDGET = 32 << 20 };
enum { FEWEST_LANDMARKS = 4, FEWEST_BY_TIME = 8 };
/* Cells flooded in all, which keeps preparing a large map to a second or two. */
#define FLOOD_BUDGET 8e7
/* Short rows round distances to at most a ninth of a cell. */
enum { LARGEST_SHIFT = 8 };

static const ng_prepare_options default_options = {.struct_size = sizeof(ng_prepare_options),
                                                   .max_bytes = NG_INDEX_BYTES_AUTO};

void ng_prepare_options_init(ng_prepare_options *options, size_t size) {
    ng_struct_export(options, size, &default_options, sizeof default_options);
}

static int64_t count_set_bits(const bitmap *bits) {
    int64_t count = 0;
    for (size_t word = 0; word < bitmap_size(bits); word++) count += count_bits(bits->words[word]);
    return count;
}

static void map_fixed_costs(const mapper *how, cell_bounds wanted, cell_map *map) {
    cost_mapper painted;
    ng_cost_mapper_begin(&painted, *how, map, wanted);
    while (ng_map_more_costs(&painted)) {
        ng_rect cells = rect_of_bounds(bounds_shift(painted.cells, how->sheet.shift));
        for (int32_t k = 0; k < cells.depth; k++) {
            uint32_t *row = map->factors + map_index(map, cells.i, cells.k + k);
            for (int32_t i = 0; i < cells.width; i++) row[i] = pack_factor(painted.factors[k][i]);
        }
        ng_factors_derive(map, bounds_of_rect(cells));
    }
}

/* Drops that are shut count too, unless a cell of theirs is blocked for good. */
static bool copy_link_edges(landmarks *index, const ng_grid *grid) {
    const link_edge_list *live = &grid->edges.ways[FORWARDS];
    link_edge_list *kept = &index->edges.ways[FORWARDS];
    if (!ng_link_edges_reserve(&index->edges, &grid->world->allocator, live->count)) return false;
    for (size_t n = 0; n < live->count; n++) {
        link_edge each = live->items[n];
        each.is_shut = false;
        if (map_is_walkable(&index->map, unpack_cell(each.near)) && map_is_walkable(&index->map, unpack_cell(each.far)))
            kept->items[kept->count++] = each;
    }
    return true;
}

static bool map_fixed_world(landmarks *index, const ng_grid *grid) {
    cell_map *map = &index->map;
    for (int32_t n = 0; n < map_sheet_count(map); n++) {
        mapper how = mapper_of(grid, n, true);
        cell_bounds cells = sheet_part(how.sheet, map_lattice_bounds(map));
        bitmap rows = map->walkable;
        rows.words += (ptrdiff_t)how.sheet.shift * rows.stride;
        ng_mapper_walkable(&how, cells, &rows);
        if (map->factors) map_fixed_costs(&how, cells, map);
    }
    return copy_link_edges(index, grid);
}

static void derive_tables(landmarks *index) {
    cell_map *map = &index->map;
    ng_link_edges_sort(&index->edges);
    for (int way = 0; way < SEARCH_WAYS; way++) {
        for (size_t n = 0; n < index->edges.ways[way].count; n++)
            ng_factors_mark_link_edge_end(map, unpack_cell(index->edges.ways[way].items[n].near));
    }
    if (map->stack) ng_factors_mark_seams(map, map_bounds(map));
    map->walkable_count = count_set_bits(&map->walkable);
    ng_cell_map_derive(map, map_bounds(map));
}

/* Then jumps are so short that rounded distances serve as well, and their short rows are quicker to read. */
static bool has_many_stops(const cell_map *map) {
    enum { FEWEST_CELLS_A_STOP = 30 };
    return map->stops.words && count_set_bits(&map->stops) * FEWEST_CELLS_A_STOP > bounds_size(map_lattice_bounds(map));
}

static bool choose_samples(landmarks *index, const ng_grid *grid) {
    const cell_map *map = &index->map;
    const ng_allocator *allocator = &grid->world->allocator;
    index->every_cell = index->every_cell || index->diagonals != NG_DIAGONALS_STRICT || has_many_stops(map);
    if (!ng_bitmap_create(&index->sampled, allocator, map->width, map->depth)) return false;
    size_t words = bitmap_size(&index->sampled);
    index->ranks = ng_allocate(allocator, words, sizeof *index->ranks);
    index->better_words = ng_allocate_zeroed(allocator, words, 1);
    if (!index->ranks || !index->better_words) return false;
    for (size_t word = 0; word < words; word++) {
        uint64_t bits = map->walkable.words[word];
        if (bits && !index->every_cell && cell_of_bit(&index->sampled, word, 0).k % SAMPLED_ROW_PITCH != 0) bits = 0;
        for (int d = 0; d < STRAIGHTS; d++) bits |= map->jump_points[d].words[word];
        if (map_has_link_edges(map)) bits |= map->link_edge_ends.words[word];
        index->sampled.words[word] = bits;
        index->ranks[word] = (uint32_t)index->sample_count;
        index->sample_count += (size_t)count_bits(bits);
    }
    index->bytes = words * (sizeof(uint64_t) + sizeof(uint32_t) + 1) + cell_map_frozen_bytes(map) +
                   SEARCH_WAYS * index->edges.ways[FORWARDS].count * sizeof(link_edge);
    return true;
}

/* Jumping gains by distances that tie exactly, so only an index of every cell rounds them. The few that do not fit are
 * capped. */
static bool choose_precision(landmarks *index, flood *scratch) {
    double spread;
    if (!index->every_cell) return true;
    if (!measure_spread(index, scratch, &spread)) return false;
    int shift = highest_bit((uint64_t)(4 * spread) / UINT16_MAX * 2 + 1);
    index->has_short_rows = shift <= LARGEST_SHIFT;
    index->shift = index->has_short_rows ? shift : 0;
    return true;
}

static ng_status choose_count(landmarks *index, int64_t max_bytes, ng_error *error) {
    size_t entry_bytes = index->has_short_rows ? sizeof(uint16_t) : sizeof(int32_t);
    double bytes_a_landmark = (double)(NG_MAX(index->sample_count, 1) * entry_bytes);
    double least = (double)index->bytes + FEWEST_LANDMARKS * bytes_a_landmark;
    double budget = NG_MAX((double)bounds_size(map_bounds(&index->map)) * BYTES_A_CELL, LEAST_BUDGET);
    if (max_bytes != NG_INDEX_BYTES_AUTO) budget = (double)max_bytes;
    if (max_bytes != NG_INDEX_BYTES_AUTO && budget < least)
        return NG_FAIL_FIELD(error, NG_ERROR_LIMIT, "max_bytes is %.0f, but the smallest index of this grid takes %.0f",
                             budget, least);
    double by_memory = (budget - (double)index->bytes) / bytes_a_landmark;
    double by_time = NG_MAX(FLOOD_BUDGET / (double)NG_MAX(index->map.walkable_count, 1), FEWEST_BY_TIME);
    int32_t count = (int32_t)ng_clamp(NG_MIN(by_memory, by_time), FEWEST_LANDMARKS, MAX_LANDMARKS);
    index->count = count - count % (count < 16 ? 4 : 8);
    index->row_bytes = (size_t)index->count * entry_bytes;
    return NG_OK;
}

static bool make_table(landmarks *index, const ng_allocator *allocator) {
    if (index->sample_count > (SIZE_MAX - CACHE_LINE) / index->row_bytes) return false;
    size_t bytes = index->sample_count * index->row_bytes;
    index->distance_memory = ng_allocate_dense(allocator, bytes + CACHE_LINE, 1);
    if (!index->distance_memory) return false;
    index->distances =
        memset((char *)index->distance_memory + -(uintptr_t)index->distance_memory % CACHE_LINE, 0, bytes);
    index->bytes += bytes;
    return true;
}

static ng_status build(landmarks *index, const ng_grid *grid, int64_t max_bytes, flood *scratch, ng_error *error) {
    derive_tables(index);
    if (!choose_samples(index, grid) || !choose_precision(index, scratch)) return NG_OUT_OF_MEMORY(error);
    NG_TRY(choose_count(index, max_bytes, error));
    if (!make_table(index, scratch->allocator) || !place_landmarks(index, scratch)) return NG_OUT_OF_MEMORY(error);
    ng_cell_map_freeze(&index->map, scratch->allocator);
    return NG_OK;
}

/* A flood is too large to share the stack with the mapping of costs. */
ng_status ng_index_measure(landmarks *index, const ng_grid *grid, int64_t max_bytes, ng_error *error) {
    const ng_allocator *allocator = &grid->world->allocator;
    flood *scratch = ng_allocate_zeroed(allocator, 1, sizeof *scratch);
    if (!scratch) return NG_OUT_OF_MEMORY(error);
    scratch->allocator = allocator;
    scratch->map = &index->map;
    scratch->diagonals = index->diagonals;
    scratch->limit = UNREACHED;
    scratch->link_edges_both_ways = true;
    ng_status status = build(index, grid, max_bytes, scratch, error);
    ng_flood_destroy(scratch);
    ng_release(allocator, scratch);
    return status;
}

landmarks *ng_index_create(const ng_grid *grid, bool has_factors) {
    const ng_allocator *allocator = &grid->world->allocator;
    landmarks *made = ng_allocate_zeroed(allocator, 1, sizeof *made);
    if (!made) return NULL;
    if (!ng_cell_map_create(&made->map, allocator, grid->map.width, grid->map.depth) ||
        (has_factors && !ng_factors_reserve(&made->map, allocator))) {
        landmarks_destroy(made, allocator);
        return NULL;
    }
    made->map.stack = grid->map.stack;
    made->map.edges = &made->edges;
    return made;
}

static ng_status prepare_navmesh(ng_grid *grid, ng_error *error) {
    NG_TRY(ng_navmesh_check_grid(grid, "algorithm navmesh", error));
    return ng_navmesh_prepare(grid) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_grid_prepare(ng_grid *grid, const ng_prepare_options *options, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    ng_prepare_options ours = default_options;
    if (options) NG_TRY(ng_struct_import(&ours, sizeof ours, options, "options", error));
    NG_TRY(ng_check_diagonals(ours.diagonals, grid, error));
    if (ours.max_bytes != NG_INDEX_BYTES_AUTO)
        NG_TRY(ng_check_range((double)ours.max_bytes, 0, INFINITY, "max_bytes", error));
    NG_TRY(ng_check_choice(ours.algorithm, NG_ALGORITHM_NAVMESH, "algorithm", error));
    NG_TRY(ng_check_flags(ours.reserved, 0, "reserved", error));
    if (ours.algorithm == NG_ALGORITHM_NAVMESH || grid->sparse) return prepare_navmesh(grid, error);
    const ng_allocator *allocator = &grid->world->allocator;
    landmarks *index = ng_index_create(grid, grid->map.factors != NULL);
    if (!index) return NG_OUT_OF_MEMORY(error);
    index->diagonals = ours.diagonals;

    index->every_cell = has_many_stops(&grid->map);
    ng_status status =
        map_fixed_world(index, grid) ? ng_index_measure(index, grid, ours.max_bytes, error) : NG_OUT_OF_MEMORY(error);
    if (status == NG_OK && !ng_index_keep(grid, index, &ours, false)) status = NG_OUT_OF_MEMORY(error);
    if (status == NG_OK)
        ng_note_change(&grid->changes, CHANGE_INDEX);
    else
        landmarks_destroy(index, allocator);
    return status;
}
