#include "core/navmesh/patches.h"

#include "core/base/containers.h"

static const ng_allocator *allocator_of(const chart_picture *self) {
    return &self->charts->grid->world->allocator;
}

static area_cost cost_of_area(const chart_picture *self, const ng_obstacle *area) {
    return (area_cost){probe_cost_of(&self->charts->grid->probe, area), area->priority};
}

/* The one that prevails comes first, so that a cover needs only the first of each layer. */
static bool area_precedes(const chart_picture *self, const ng_obstacle *a, const ng_obstacle *b) {
    return a->layer != b->layer ? a->layer < b->layer : area_prevails(cost_of_area(self, a), cost_of_area(self, b));
}

static bool add_cover(chart_picture *self, cover added) {
    return NG_APPEND(allocator_of(self), self->uses, (cover_use){0}) &&
           NG_APPEND(allocator_of(self), self->tile->covers, added);
}

bool ng_picture_begin_tile(chart_picture *self, const chart_set *charts, mesh_tile *tile) {
    self->charts = charts;
    self->tile = tile;
    self->areas.count = self->uses.count = 0;
    obstacle_iterator near = ng_cost_areas_near(&charts->grid->world->obstacles, tile->cells);
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
        if (!NG_APPEND(allocator_of(self), self->areas, slot)) return false;
        const obstacle_slot **at = self->areas.items + self->areas.count - 1;
        for (; at > self->areas.items && area_precedes(self, &slot->obstacle, &at[-1]->obstacle); at--) *at = at[-1];
        *at = slot;
    }
    return add_cover(self, (cover){0});
}

/* Goes through the spans of a chart. */
typedef struct span_iterator {
    const chart_set *charts;
    uint32_t run, end;
    uint32_t offset;
    /* The span at hand. */
    ng_cell first;
    int32_t count, sheet;
} span_iterator;

static span_iterator spans_of(const chart_picture *self, const chart *drawn) {
    return (span_iterator){.charts = self->charts, .run = drawn->first, .end = drawn->end};
}

static bool next_span(span_iterator *self) {
    if (self->run == self->end) return false;
    const floor_run *run = &self->charts->runs.items[self->charts->order.items[self->run]];
    run_span span = self->charts->spans.items[run->first_span + self->offset++];
    if (run->first_span + self->offset == run->end_span) {
        self->run++;
        self->offset = 0;
    }
    self->first = (ng_cell){span.first_i, run->k};
    self->count = span.last_i - span.first_i + 1;
    self->sheet = span.sheet;
    return true;
}

typedef struct area_painter {
    chart_picture *picture;
    int32_t sheet;
    bool is_out_of_memory;
} area_painter;

static bool is_same_cover(cover a, cover b) {
    return a.rest == b.rest && a.layer == b.layer && a.area.cost == b.area.cost && a.area.priority == b.area.priority;
}

static uint32_t cover_with(area_painter *self, uint32_t number, const ng_obstacle *area) {
    chart_picture *picture = self->picture;
    cover old = picture->tile->covers.items[number];
    if (old.layers >> area->layer & 1) return number;
    if (picture->uses.items[number].with_area) return picture->uses.items[number].with_area;
    cover wanted = {number, area->layer, cost_of_area(picture, area), old.layers | 1u << area->layer};
    uint32_t found = number + 1;
    const cover_list *all = &picture->tile->covers;
    while (found < all->count && !is_same_cover(all->items[found], wanted)) found++;
    if (found < all->count || add_cover(picture, wanted)) return picture->uses.items[number].with_area = found;
    self->is_out_of_memory = true;
    return number;
}

static void lay_area(void *context, const ng_obstacle *area, ng_cell first, int32_t count) {
    area_painter *self = context;
    chart_picture *picture = self->picture;
    for (uint32_t at = picture_index(picture, first); count-- > 0; at++) {
        if (picture->patches[at] && picture->sheets[at] == self->sheet)
            picture->covers[at] = cover_with(self, picture->covers[at], area);
    }
}

/* `in_sheets` holds the chart's cells in each sheet. */
static bool lay_areas(chart_picture *self, const cell_bounds *in_sheets) {
    const ng_grid *grid = self->charts->grid;
    for (int32_t number = 0; number < map_sheet_count(&grid->map); number++) {
        area_painter brush = {self, number, false};
        mapper solids = mapper_of(grid, number, false);
        for (size_t n = 0; n < self->areas.count; n++) {
            if (!bounds_overlap(self->areas.items[n]->bounds, in_sheets[number])) continue;
            for (size_t each = 0; each < self->uses.count; each++) self->uses.items[each].with_area = 0;
            ng_visit_covered_cells(&solids, self->areas.items[n], in_sheets[number], lay_area, &brush);
        }
        if (brush.is_out_of_memory) return false;
    }
    return true;
}

/*
 * Classes are parts of an octave, which are the leading bits of a float. 1 has a class to itself. The rings of a margin
 * are many and thin, so there classes are wide.
 */
static int32_t class_of(const chart_picture *self, float factor) {
    uint32_t bits;
    memcpy(&bits, &factor, sizeof bits);
    int dropped = self->charts->grid->probe.margin > 0 ? 23 : 21;
    return factor == 1 ? 0 : (int32_t)((bits - (factor > 1)) >> dropped);
}

/* Counts from 1. Gives 0 when there is no memory. */
static uint32_t patch_for(chart_picture *self, ng_cell cell, float factor) {
    mesh_tile *tile = self->tile;
    uint32_t at = picture_index(self, cell);
    patch wanted = {.cover = self->areas.count > 0 ? self->covers[at] : 0, .chart = (uint32_t)tile->charts.count};
    wanted.cost_class = class_of(self, factor / ng_cover_factor(tile->covers.items, wanted.cover, 0, NULL));
    uint32_t *last = &self->uses.items[wanted.cover].last_patch;
    for (uint32_t number = *last; number; number = self->sums.items[number - 1].next) {
        if (picture_patch(self, number)->cost_class == wanted.cost_class) return number;
    }
    mapper solids = mapper_of(self->charts->grid, self->sheets[at], false);
    wanted.written_cost = ng_written_factor(&solids, cell);
    if (!NG_APPEND(allocator_of(self), tile->patches, wanted) ||
        !NG_APPEND(allocator_of(self), self->sums, (patch_sum){0, 0, *last}))
        return 0;
    return *last = (uint32_t)self->sums.count;
}

/* How many of `most` cells have the factor and the cover of the first. */
static int32_t count_alike(const chart_picture *self, ng_cell first, int32_t most) {
    const cell_map *map = &self->charts->grid->map;
    if (self->areas.count == 0 && !map_has_costs(map)) return most;
    table_cell floor = picture_floor(self, first);
    const uint32_t *factors = map->factors + map_index(map, floor.i, floor.k);
    const uint32_t *covers = self->covers + picture_index(self, first);
    int32_t count = 1;
    while (count < most && factors[count] == *factors && (self->areas.count == 0 || covers[count] == *covers)) count++;
    return count;
}

static bool assign_patches(chart_picture *self, ng_cell cell, int32_t count) {
    for (int32_t alike; count > 0; cell.i += alike, count -= alike) {
        alike = count_alike(self, cell, count);
        double factor = map_factor(&self->charts->grid->map, picture_floor(self, cell));
        uint32_t number = patch_for(self, cell, (float)factor);
        uint32_t at = picture_index(self, cell);
        if (number == 0 || !NG_APPEND(allocator_of(self), self->starts, at)) return false;
        self->sums.items[number - 1].cost += factor * alike;
        self->sums.items[number - 1].cells += alike;
        for (uint16_t *each = self->patches + at; each < self->patches + at + alike; each++) *each = (uint16_t)number;
    }
    return true;
}

static bool draw_floors(chart_picture *self, const chart *drawn) {
    const cell_map *map = &self->charts->grid->map;
    cell_bounds in_sheets[MAX_SHEETS];
    for (int32_t n = 0; n < map_sheet_count(map); n++) in_sheets[n] = EMPTY_BOUNDS;
    for (span_iterator each = spans_of(self, drawn); next_span(&each);) {
        uint32_t at = picture_index(self, each.first);
        size_t count = (size_t)each.count;
        memset(self->sheets + at, each.sheet, count);
        table_cell floor = picture_floor(self, each.first);
        memcpy(self->neighbours + at, map->neighbours + map_index(map, floor.i, floor.k), count);
        if (self->areas.count == 0) continue;
        memset(self->patches + at, 1, count * sizeof *self->patches);
        memset(self->covers + at, 0, count * sizeof *self->covers);
        cell_bounds cells = {each.first.i, each.first.k, each.first.i + each.count - 1, each.first.k};
        in_sheets[each.sheet] = bounds_union(in_sheets[each.sheet], cells);
    }
    return lay_areas(self, in_sheets);
}

bool ng_picture_draw(chart_picture *self, const chart *drawn) {
    self->first_patch = self->tile->patches.count;
    self->starts.count = self->sums.count = 0;
    for (size_t n = 0; n < self->uses.count; n++) self->uses.items[n].last_patch = 0;
    if (!draw_floors(self, drawn)) return false;
    for (span_iterator each = spans_of(self, drawn); next_span(&each);) {
        if (!assign_patches(self, each.first, each.count)) return false;
    }
    for (size_t n = 0; n < self->sums.count; n++) {
        patch_sum sum = self->sums.items[n];
        self->tile->patches.items[self->first_patch + n].cost = (float)(sum.cost / sum.cells);
    }
    return true;
}

void ng_picture_erase(chart_picture *self, const chart *drawn) {
    for (span_iterator each = spans_of(self, drawn); next_span(&each);)
        memset(self->patches + picture_index(self, each.first), 0, (size_t)each.count * sizeof *self->patches);
}

void ng_picture_destroy(chart_picture *self, const ng_allocator *allocator) {
    void *owned[] = {(void *)self->areas.items, self->starts.items, self->sums.items, self->uses.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}
