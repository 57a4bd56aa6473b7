#include "core/save/index.h"

#include "core/cells/cell_map.h"
#include "core/queries/clearance.h"
#include "core/search/heuristics/prepare.h"

enum { LEAP_BYTES = 24 };

typedef struct index_head {
    int32_t rows;
    bool has_factors, every_cell;
    uint32_t diagonals;
    int64_t max_bytes;
    size_t size; /* Of all that follows. */
} index_head;

static void archive_head(archive *self, index_head *head) {
    ARCHIVE(self, head->rows);
    ng_archive_flag(self, &head->has_factors);
    ng_archive_flag(self, &head->every_cell);
    ARCHIVE(self, head->diagonals);
    ARCHIVE(self, head->max_bytes);
    ng_archive_count(self, &head->size, 1);
}

static void archive_map(archive *self, landmarks *index) {
    const cell_map *map = &index->map;
    for (int32_t k = 0; k < map->depth; k++) {
        ng_archive_runs(self, bitmap_row(&map->walkable, k), (size_t)map->walkable.row_words, sizeof(uint64_t));
        if (map->factors)
            ng_archive_runs(self, map->factors + map_index(map, 0, k), (size_t)map->width, sizeof *map->factors);
    }
    leap_list *leaps = &index->leaps.ways[FORWARDS];
    ARCHIVE_LENGTH(self, *leaps, LEAP_BYTES);
    for (size_t n = 0; n < leaps->count; n++) {
        leap *each = &leaps->items[n];
        ARCHIVE(self, each->near);
        ARCHIVE(self, each->far);
        ARCHIVE(self, each->link);
        ng_archive_real(self, &each->cost, 2e6);
        if (self->is_reading) each->is_shut = false;
    }
}

void ng_write_index(archive *out, const ng_grid *grid) {
    landmarks *index = grid->index;
    ng_archive_flag(out, &(bool){index != NULL});
    if (!index) return;
    archive counter = {.is_reading = false};
    archive_map(&counter, index);
    archive_head(out, &(index_head){index->map.depth, index->map.factors != NULL, index->every_cell, index->diagonals,
                                    index->max_bytes, counter.at});
    archive_map(out, index);
}

static bool is_walkable_cell(const cell_map *map, uint32_t packed) {
    return bounds_hold(map_bounds(map), unpack_cell(packed)) && map_is_walkable(map, unpack_cell(packed));
}

/* Whether its map could be of this grid. It counts, too, the ways in which the grid is better. */
static bool compare_with_grid(landmarks *index, const ng_grid *grid) {
    const cell_map *map = &index->map;
    for (int32_t k = 0; k < map->depth; k++) {
        for (int32_t word = 0; word < map->walkable.row_words; word++) {
            uint64_t bits = bitmap_row(&map->walkable, k)[word];
            uint64_t possible =
                grid->terrain ? bitmap_row(&grid->terrain->floors, k)[word] : word_mask(word, 0, map->width - 1);
            if (bits & ~possible) return false;
            index->violations += count_bits(bitmap_row(&grid->map.walkable, k)[word] & ~bits);
        }
        for (ng_cell cell = {0, k}; (map->factors || grid->map.factors) && cell.i < map->width; cell.i++) {
            double factor = map_factor(map, cell);
            if (!(factor >= NG_MIN_COST && factor <= NG_MAX_COST)) return false;
            index->violations += map_factor(&grid->map, cell) < factor;
        }
    }
    const leap_list *leaps = &index->leaps.ways[FORWARDS];
    for (size_t n = 0; n < leaps->count; n++) {
        if (!map->factors || leaps->items[n].cost < 0 || !is_walkable_cell(map, leaps->items[n].near) ||
            !is_walkable_cell(map, leaps->items[n].far))
            return false;
    }
    return true;
}

/* False if it does not fit the grid, as when this release maps the world otherwise. That only loses the index. */
static bool fill_index(archive *in, landmarks *index, const ng_grid *grid) {
    archive_map(in, index);
    if (!archive_is_sound(in) || !compare_with_grid(index, grid)) return false;
    if (!archive_allocated(in, ng_leaps_reserve(&index->leaps, in->allocator, index->leaps.ways[FORWARDS].count)))
        return false;
    if (index->map.factors) ng_factors_derive(&index->map, map_bounds(&index->map));
    ng_status status = ng_index_measure(index, grid, NULL);
    const leap_list *live = &grid->leaps.ways[FORWARDS];
    for (size_t n = 0; n < live->count; n++)
        index->violations += !live->items[n].is_shut && !landmarks_know_leap(index, live->items[n]);
    return archive_allocated(in, status != NG_ERROR_MEMORY) && status == NG_OK;
}

void ng_read_index(archive *in, ng_grid *grid) {
    bool is_there = false;
    ng_archive_flag(in, &is_there);
    if (!is_there) return;
    index_head head = {0};
    archive_head(in, &head);
    size_t end = in->at + head.size;
    if (!archive_accepts(in, ng_check_diagonals(head.diagonals, grid, NULL), "an index")) return;
    if (head.rows == grid->map.depth && (head.has_factors || !grid->terrain)) {
        landmarks *index = ng_index_create(grid, head.has_factors);
        if (!index) {
            archive_allocated(in, false);
            return;
        }
        index->every_cell = head.every_cell;
        index->diagonals = head.diagonals;
        index->max_bytes = head.max_bytes;
        if (fill_index(in, index, grid))
            grid->index = index;
        else
            landmarks_destroy(index, in->allocator);
    }
    grid->has_lost_index = !grid->index;
    in->at = end;
}
