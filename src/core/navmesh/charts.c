#include "core/navmesh/charts.h"

#include "core/base/containers.h"
#include "core/queries/clearance.h"

static const ng_allocator *allocator_of(const chart_set *self) {
    return &self->grid->world->allocator;
}

static bool leads(const cell_map *map, table_cell floor, int direction) {
    return map->neighbours[map_index(map, floor.i, floor.k)] >> direction & 1;
}

static bool add_run(chart_set *self, table_cell floor, int32_t sheet_number) {
    const cell_map *map = &self->grid->map;
    floor_run run = {.first_i = floor.i,
                     .k = lattice_cell_of(map->stack, floor).k,
                     .height = (float)grid_floor_height(self->grid, floor),
                     .first_span = (uint32_t)self->spans.count,
                     .chart = NOWHERE};
    for (;;) {
        run.last_i = ng_bits_next(bitmap_row(&map->walkable, floor.k), floor.i, self->cells.last_i, false) - 1;
        if (!NG_APPEND(allocator_of(self), self->spans, (run_span){floor.i, run.last_i, sheet_number})) return false;
        floor.i = run.last_i;
        if (floor.i == self->cells.last_i || !leads(map, floor, EAST)) break;
        sheet_number = seam_at(map->stack, floor)->sheets[EAST] - 1;
        floor = straight_step_over(map->stack, floor, EAST);
    }
    run.end_span = (uint32_t)self->spans.count;
    return NG_APPEND(allocator_of(self), self->runs, run);
}

static bool add_runs_of_sheet(chart_set *self, int32_t sheet_number, int32_t k) {
    const cell_map *map = &self->grid->map;
    sheet within = map_sheet(map, sheet_number);
    if (k < within.first_k || k > within.last_k) return true;
    const uint64_t *row = bitmap_row(&map->walkable, k + within.shift);
    int32_t last = self->cells.last_i;
    for (int32_t i = self->cells.first_i; (i = ng_bits_next(row, i, last, true)) <= last;) {
        table_cell floor = {i, k + within.shift};
        bool is_part_of_another = i > self->cells.first_i && leads(map, floor, WEST);
        if (!is_part_of_another && !add_run(self, floor, sheet_number)) return false;
        i = ng_bits_next(row, i, last, false);
    }
    return true;
}

static bool run_precedes(const void *first, const void *second) {
    const floor_run *a = first;
    const floor_run *b = second;
    return a->first_i != b->first_i ? a->first_i < b->first_i : a->height < b->height;
}

static bool add_row(chart_set *self, int32_t k) {
    size_t first = self->runs.count;
    int32_t sheets = map_sheet_count(&self->grid->map);
    for (int32_t n = 0; n < sheets; n++) {
        if (!add_runs_of_sheet(self, n, k)) return false;
    }
    self->row_starts[k - self->cells.first_k + 1] = (uint32_t)self->runs.count;
    if (sheets == 1 || self->runs.count < first + 2) return true;
    floor_run *runs = self->runs.items;
    ng_sort(runs + first, self->runs.count - first, sizeof *runs, run_precedes);
    for (size_t n = first + 1; n < self->runs.count; n++) self->is_stacked |= runs[n].first_i <= runs[n - 1].last_i;
    return true;
}

static int32_t count_joined(const chart_set *self, run_span south, run_span north, int32_t k) {
    const cell_map *map = &self->grid->map;
    int32_t first = NG_MAX(south.first_i, north.first_i);
    int32_t last = NG_MIN(south.last_i, north.last_i);
    if (last < first || south.sheet == north.sheet) return NG_MAX(last - first + 1, 0);
    k += map_sheet(map, south.sheet).shift;
    const uint64_t *seams = bitmap_row(&map->stack->seam_cells, k);
    int32_t count = 0;
    for (int32_t i = first; (i = ng_bits_next(seams, i, last, true)) <= last; i++)
        count += seam_at(map->stack, (table_cell){i, k})->sheets[NORTH] == north.sheet + 1;
    return count;
}

/* For runs in neighbouring rows: whether they are joined wherever they are side by side. */
static bool are_joined(const chart_set *self, const floor_run *a, const floor_run *b) {
    if (a->k > b->k) NG_SWAP(const floor_run *, a, b);
    int32_t count = 0;
    for (uint32_t south = a->first_span; south < a->end_span; south++) {
        for (uint32_t north = b->first_span; north < b->end_span; north++)
            count += count_joined(self, self->spans.items[south], self->spans.items[north], a->k);
    }
    return count == NG_MIN(a->last_i, b->last_i) - NG_MAX(a->first_i, b->first_i) + 1;
}

/* Goes through the runs of a row that have a column in common with one run. */
typedef struct runs_beside {
    floor_run *next, *end;
    const floor_run *run;
} runs_beside;

static runs_beside runs_in_row(const chart_set *self, const floor_run *run, int32_t k) {
    if (k < self->cells.first_k || k > self->cells.last_k) return (runs_beside){NULL, NULL, run};
    const uint32_t *starts = &self->row_starts[k - self->cells.first_k];
    return (runs_beside){self->runs.items + starts[0], self->runs.items + starts[1], run};
}

static floor_run *next_run_beside(runs_beside *self) {
    for (; self->next != self->end && self->next->first_i <= self->run->last_i; self->next++) {
        if (self->next->last_i >= self->run->first_i) return self->next++;
    }
    return NULL;
}

/* Within a chart, floors that are side by side in two rows must be joined. */
static bool fits_in(const chart_set *self, const floor_run *run, uint32_t number) {
    for (int32_t k = run->k - 1; !rules_of(self->grid)->is_flat && k <= run->k + 1; k++) {
        runs_beside row = runs_in_row(self, run, k);
        for (const floor_run *other; (other = next_run_beside(&row));) {
            if (other->chart == number && (k == run->k || !are_joined(self, run, other))) return false;
        }
    }
    return true;
}

static void take_run(chart_set *self, floor_run *run) {
    chart *own = &self->charts.items[self->charts.count - 1];
    run->chart = (uint32_t)self->charts.count - 1;
    self->order.items[self->order.count++] = (uint32_t)(run - self->runs.items);
    own->end++;
    own->cells = bounds_union(own->cells, (cell_bounds){run->first_i, run->k, run->last_i, run->k});
}

static bool grow_chart(chart_set *self, floor_run *seed) {
    uint32_t first = (uint32_t)self->order.count;
    if (!NG_APPEND(allocator_of(self), self->charts, (chart){first, first, EMPTY_BOUNDS})) return false;
    take_run(self, seed);
    for (size_t n = first; n < self->order.count; n++) {
        const floor_run *run = &self->runs.items[self->order.items[n]];
        for (int32_t k = run->k - 1; k <= run->k + 1; k += 2) {
            runs_beside row = runs_in_row(self, run, k);
            for (floor_run *other; (other = next_run_beside(&row));) {
                if (other->chart == NOWHERE && are_joined(self, run, other) && fits_in(self, other, run->chart))
                    take_run(self, other);
            }
        }
    }
    return true;
}

bool ng_find_charts(chart_set *self, const ng_grid *grid, cell_bounds cells) {
    self->grid = grid;
    self->cells = cells;
    self->spans.count = self->runs.count = self->order.count = self->charts.count = 0;
    self->is_stacked = false;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        if (!add_row(self, k)) return false;
    }
    if (!NG_RESERVE(allocator_of(self), self->order, self->runs.count)) return false;
    for (size_t n = 0; n < self->runs.count; n++) {
        if (self->runs.items[n].chart == NOWHERE && !grow_chart(self, &self->runs.items[n])) return false;
    }
    return true;
}

void ng_charts_destroy(chart_set *self, const ng_allocator *allocator) {
    void *owned[] = {self->spans.items, self->runs.items, self->order.items, self->charts.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}
