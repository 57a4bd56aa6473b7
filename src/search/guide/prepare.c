/* Preparing a grid: choosing landmarks, and measuring from each to every sampled cell. */
#include "cells/factors.h"
#include "clearance/clearance.h"
#include "search/guide/goal_distances.h"
#include "search/parts/flood.h"
#include "world/cost_mapper.h"

/* The whole index stays under 24 bytes a cell: this for the table and the ground's costs, and the rest for its bits. */
#define BYTES_PER_CELL 21.5
enum { FEWEST_LANDMARKS = 4 };
/* Cells flooded in all, which keeps preparing a large map to a second or two. */
#define FLOOD_BUDGET 8e7
#define LEAST_USEFUL_DETOUR 1.005

static const ng_prepare_options default_options = {.struct_size = sizeof(ng_prepare_options)};

void ng_prepare_options_init(ng_prepare_options *options, size_t size) {
    ng_struct_export(options, size, &default_options, sizeof default_options);
}

typedef struct index_builder {
    ng_grid *grid;
    landmarks *index;
    flood flood;
    size_t samples;
    int32_t *nearest; /* For each sample, its distance from the nearest landmark so far. */
} index_builder;

static int64_t count_set_bits(const bitmap *bits) {
    int64_t count = 0;
    for (size_t word = 0; word < bitmap_size(bits); word++) count += count_bits(bits->words[word]);
    return count;
}

static bool map_fixed_costs(ng_grid *grid, cell_map *map) {
    if (!ng_factors_reserve(map, &grid->world->allocator)) return false;
    cost_mapper painted;
    ng_cost_mapper_begin(&painted, mapper_of(grid, true), map, map_bounds(map));
    while (ng_map_more_costs(&painted)) {
        ng_rect cells = rect_of_bounds(painted.cells);
        for (int32_t k = 0; k < cells.depth; k++) {
            uint32_t *row = map->factors + map_index(map, cells.i, cells.k + k);
            for (int32_t i = 0; i < cells.width; i++) row[i] = pack_factor(painted.factors[k][i]);
        }
        ng_factors_derive(map, painted.cells);
    }
    return true;
}

static bool map_fixed_world(ng_grid *grid, cell_map *map) {
    mapper how = mapper_of(grid, true);
    if (!ng_cell_map_create(map, &grid->world->allocator, grid->map.width, grid->map.depth)) return false;
    ng_mapper_walkable(&how, map_bounds(map), &map->walkable);
    map->walkable_count = count_set_bits(&map->walkable);
    if (grid->map.factors && !map_fixed_costs(grid, map)) return false;
    ng_cell_map_derive(map, map_bounds(map));
    return true;
}

static int32_t affordable_landmarks(const cell_map *map, size_t samples) {
    double bytes = (double)bounds_size(map_bounds(map)) * (BYTES_PER_CELL - (map->factors ? 1.1 * sizeof(float) : 0));
    double by_memory = bytes / sizeof(int32_t) / (double)NG_MAX(samples, 1);
    double by_time = FLOOD_BUDGET / (double)NG_MAX(map->walkable_count, 1);
    int32_t count = (int32_t)ng_clamp(NG_MIN(by_memory, by_time), FEWEST_LANDMARKS, MAX_LANDMARKS);
    return count - count % (count < 16 ? 4 : 8);
}

static bool choose_samples(index_builder *self) {
    landmarks *index = self->index;
    const cell_map *map = &index->map;
    const ng_allocator *allocator = &self->grid->world->allocator;
    index->every_cell =
        index->diagonals != NG_DIAGONALS_STRICT || map_has_costs(map) || map_has_costs(&self->grid->map);
    if (!ng_bitmap_create(&index->sampled, allocator, map->width, map->depth)) return false;
    size_t words = bitmap_size(&index->sampled);
    if (!(index->ranks = ng_allocate(allocator, words, sizeof *index->ranks))) return false;
    for (size_t word = 0; word < words; word++) {
        uint64_t bits = map->walkable.words[word];
        if (bits && !index->every_cell && cell_of_bit(&index->sampled, word, 0).k % SAMPLED_ROW_PITCH != 0) bits = 0;
        for (int d = 0; d < STRAIGHTS; d++) bits |= map->jump_points[d].words[word];
        index->sampled.words[word] = bits;
        index->ranks[word] = (uint32_t)self->samples;
        self->samples += (size_t)count_bits(bits);
    }
    index->count = affordable_landmarks(map, self->samples);
    size_t entries = self->samples * (size_t)index->count;
    index->distance_memory = ng_allocate_dense(allocator, entries + CACHE_LINE / sizeof(int32_t), sizeof(int32_t));
    self->nearest = ng_allocate_zeroed(allocator, self->samples, sizeof *self->nearest);
    if (!index->distance_memory || !self->nearest) return false;
    index->distances =
        (int32_t *)index->distance_memory + -(uintptr_t)index->distance_memory % CACHE_LINE / sizeof(int32_t);
    memset(index->distances, 0, entries * sizeof(int32_t));
    index->bytes = entries * sizeof(int32_t) + words * (sizeof(uint64_t) + sizeof(uint32_t));
    return true;
}

static ng_cell cell_of_sample(const landmarks *index, size_t sample) {
    size_t word = 0;
    while (index->ranks[word] + (size_t)count_bits(index->sampled.words[word]) <= sample) word++;
    uint64_t bits = index->sampled.words[word];
    for (size_t skipped = index->ranks[word]; skipped < sample; skipped++) bits &= bits - 1;
    return cell_of_bit(&index->sampled, word, lowest_bit(bits));
}

static void record_distances(index_builder *self, int32_t number) {
    landmarks *index = self->index;
    const nodes *seen = &self->flood.nodes;
    size_t sample = 0;
    for (size_t word = 0; word < bitmap_size(&index->sampled); word++) {
        if (!index->sampled.words[word]) continue;
        ng_cell first = cell_of_bit(&index->sampled, word, 0);
        for (uint64_t bits = index->sampled.words[word]; bits; bits &= bits - 1, sample++) {
            size_t at = map_index(&index->map, first.i + lowest_bit(bits), first.k);
            if (!nodes_have_seen(seen, at)) continue;
            int32_t distance = (int32_t)NG_MIN(1 + (mark_cost(nodes_get(seen, at)) >> FINE_BITS), FARTHEST_LANDMARK);
            index->distances[sample * (size_t)index->count + (size_t)number] = distance;
            if (self->nearest[sample] == 0 || distance < self->nearest[sample]) self->nearest[sample] = distance;
        }
    }
}

/* How many times dearer the ways to the landmarks are than they would be on open ground. */
static double mean_detour(const index_builder *self) {
    enum { PROBES = 256 };
    const landmarks *index = self->index;
    step_costs steps = cheapest_steps(&index->map, index->diagonals);
    uint64_t measured = 1, direct = 1;
    for (uint64_t taken = 0; taken < PROBES && self->samples > 0; taken++) {
        ng_cell cell = cell_of_sample(index, (size_t)(taken * self->samples / PROBES));
        const int32_t *row = landmarks_row(index, cell.i, cell.k);
        for (int32_t n = 0; n < index->count; n++) {
            measured += (uint64_t)row[n];
            direct += row[n] ? octile(cell, index->cells[n], steps) >> FINE_BITS : 0;
        }
    }
    return (double)measured / (double)direct;
}

static bool place_landmark(index_builder *self, int32_t number, size_t sample) {
    landmarks *index = self->index;
    index->cells[number] = cell_of_sample(index, sample);
    cell_list source = {&index->cells[number], 1, 1};
    if (!ng_flood_run(&self->flood, &source)) return false;
    record_distances(self, number);
    return true;
}

/* Of the samples in the region of `seed`, which has a landmark, the one that is furthest from any. */
static size_t loneliest_sample(const index_builder *self, size_t seed) {
    const int32_t *distances = self->index->distances;
    size_t count = (size_t)self->index->count, same_region = 0, chosen = seed;
    while (distances[seed * count + same_region] == 0) same_region++;
    for (size_t sample = 0; sample < self->samples; sample++) {
        if (self->nearest[sample] > self->nearest[chosen] && distances[sample * count + same_region]) chosen = sample;
    }
    return chosen;
}

/* Evenly spaced seeds share the landmarks out among the regions by size. */
static bool measure(index_builder *self) {
    landmarks *index = self->index;
    size_t count = (size_t)index->count;
    for (size_t number = 0; number < count && self->samples > 0; number++) {
        size_t seed = (size_t)((uint64_t)self->samples * (2 * number + 1) / (2 * count));
        /* A landmark in the midst of a region guides few queries, so the first stands there only to find an edge. */
        bool is_first = self->nearest[seed] == 0;
        if (is_first && !place_landmark(self, (int32_t)number, seed)) return false;
        size_t chosen = loneliest_sample(self, seed);
        for (size_t sample = 0; is_first && sample < self->samples; sample++) {
            if (index->distances[sample * count + number]) self->nearest[sample] = 0;
        }
        if (!place_landmark(self, (int32_t)number, chosen)) return false;
    }
    index->is_worth_reading = mean_detour(self) > LEAST_USEFUL_DETOUR;
    return true;
}

ng_status ng_grid_prepare(ng_grid *grid, const ng_prepare_options *options, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    ng_prepare_options ours = default_options;
    if (options) NG_TRY(ng_struct_import(&ours, sizeof ours, options, "options", error));
    NG_TRY(ng_check_diagonals(ours.diagonals, grid, error));
    const ng_allocator *allocator = &grid->world->allocator;
    index_builder self = {.grid = grid, .index = ng_allocate_zeroed(allocator, 1, sizeof(landmarks))};
    if (!self.index) return NG_OUT_OF_MEMORY(error);
    self.index->diagonals = ours.diagonals;
    self.flood =
        (flood){.allocator = allocator, .map = &self.index->map, .diagonals = ours.diagonals, .limit = UNREACHED};
    bool ok = map_fixed_world(grid, &self.index->map) && choose_samples(&self) && measure(&self);
    ng_flood_destroy(&self.flood);
    ng_release(allocator, self.nearest);
    if (ok) {
        self.index->bytes += ng_cell_map_freeze(&self.index->map, allocator);
        NG_SWAP(landmarks *, grid->index, self.index);
        grid->epoch++;
    }
    landmarks_destroy(self.index, allocator);
    return ok ? NG_OK : NG_OUT_OF_MEMORY(error);
}
