#include "core/mapping/ground/floor_set.h"

#include "core/base/containers.h"
#include "core/mapping/ground/boundaries.h"
#include "core/mapping/ground/floors.h"

#include <navgrid/ground.h>

#include <string.h>

enum { COLUMNS = 3, FEW_ROWS = 4, ROWS_APART = 8 };

typedef struct crossing {
    double height;
    int entry; /* What passing it upwards adds to the number of solids that the line is in. */
} crossing;

typedef struct sounding {
    const ng_world *world;
    facet_source ground;
    const walk_limits *body;
    vec2 point;
    NG_ARRAY(crossing) crossings;
} sounding;

/* Without memory it counts too few, which refuses nothing. */
static bool take_crossing(void *context, const facet *met) {
    sounding *self = context;
    row_cut cut;
    return facet_cut_row(met, self->point.z, &cut) && cut_holds(&cut, self->point.x) &&
           !NG_APPEND(&self->world->allocator, self->crossings,
                      (crossing){cut_height(&cut, self->point.x), cut_entry(met, &cut)});
}

static bool is_lower(const void *a, const void *b) {
    return ((const crossing *)a)->height < ((const crossing *)b)->height;
}

static int32_t count_floors_at(sounding *self, vec2 point) {
    self->point = point;
    self->crossings.count = 0;
    facet_search upright = {
        {at_height(point, -INFINITY), at_height(point, INFINITY)}, .visit = take_crossing, .context = self};
    if (self->ground.visit(self->ground.context, &upright)) return 0;
    NG_SORT(self->crossings, is_lower);
    const crossing *all = self->crossings.items;
    int32_t floors = 0;
    int solids = 0;
    for (size_t n = 0; n < self->crossings.count; n++) {
        solids += all[n].entry;
        floors +=
            solids <= 0 && (n + 1 == self->crossings.count || all[n + 1].height - all[n].height >= self->body->height);
    }
    return floors;
}

/* Those with no room round them are no floors. */
static int32_t count_roomy_floors(sounding *self, vec2 point) {
    int32_t floors = count_floors_at(self, point);
    for (int corner = 0; corner < 4 && floors > 1; corner++) {
        vec2 way = {corner % 2 ? 1 : -1, corner / 2 ? 1 : -1};
        int32_t there = count_floors_at(self, vec2_along(point, way, self->body->min_clearance));
        floors = NG_MIN(floors, there);
    }
    return floors;
}

/* Returns the most floors that one line has, and writes the rows that their storeys come to. */
static int32_t sound_rows(sounding *self, int32_t rows_apart, int64_t *rows) {
    const lattice *on = &self->world->lattice;
    int32_t most = 0;
    *rows = 0;
    for (int32_t k = rows_apart / 2; k < on->depth && most <= NG_MAX_FLOORS; k += rows_apart) {
        int32_t floors = 0;
        for (int32_t column = 1; column <= COLUMNS; column++) {
            int32_t there = count_roomy_floors(self, center_of((ng_cell){on->width * column / (COLUMNS + 1), k}));
            floors = NG_MAX(floors, there);
        }
        most = NG_MAX(most, floors);
        *rows += (int64_t)floors * rows_apart;
    }
    return most;
}

ng_status ng_check_storeys(const ng_world *world, facet_source ground, const walk_limits *body, ng_error *error) {
    const lattice *on = &world->lattice;
    sounding self = {world, ground, body, .crossings = {0}};
    int64_t rows;
    int32_t floors = sound_rows(&self, on->depth / FEW_ROWS + 1, &rows);
    if (floors <= NG_MAX_FLOORS && rows > most_table_rows(on)) floors = sound_rows(&self, ROWS_APART, &rows);
    ng_release(&world->allocator, self.crossings.items);
    if (floors > NG_MAX_FLOORS)
        return NG_FAIL(error, NG_ERROR_LIMIT, "a cell has %d floors; the limit is %d", floors, NG_MAX_FLOORS);
    if (rows <= most_table_rows(on) + (int64_t)floors * ROWS_APART) return NG_OK;
    return NG_FAIL(
        error, NG_ERROR_LIMIT,
        "the ground's %d storeys come to about %lld rows of %d cells; the limit is %d rows, so use larger cells",
        floors, (long long)rows, on->width, most_table_rows(on));
}

enum { TILE_SIDE = 128 };

/*
 * A tile must know which floors are kept one cell beyond its own. Their boundary points are met from floors up to two
 * cells further than the reach, and those need their neighbours, and the far sides of two cracks that cross.
 */
static int32_t border_of(const walk_limits *body) {
    return ceil_cell(limits_reach(body)) + 3 + 2 * limits_cells_in_crack(body);
}

int32_t ng_floor_set_reach(const walk_limits *body) {
    return border_of(body) + ceil_cell(limits_longest_stretch(body));
}

static bool clear_tile(build_tile *self, cell_bounds cells) {
    size_t count = (size_t)bounds_size(cells);
    if (!NG_RESERVE(self->allocator, self->cells, count) || !NG_RESERVE(self->allocator, self->hits, count) ||
        !NG_RESERVE(self->allocator, self->floors, count) ||
        !NG_RESERVE(self->allocator, self->tried, REMEMBERED_CORNERS))
        return false;
    memset(self->cells.items, 0, count * sizeof *self->cells.items);
    for (size_t n = 0; n < REMEMBERED_CORNERS; n++) self->tried.items[n].point.x = NAN;
    self->rect = rect_of_bounds(cells);
    self->floors.items[0] = (tile_floor){.height = INFINITY};
    self->hits.count = 1;
    self->floors.count = 1;
    self->boundary.count = 0;
    return true;
}

static void destroy_tile(build_tile *self) {
    ng_bins_destroy(&self->bins);
    void *owned[] = {self->tester.sections.items, self->tester.near.items, self->cells.items, self->hits.items,
                     self->floors.items,          self->boundary.items,    self->queue.items, self->tried.items,
                     self->bridges.items,         self->crossings.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(self->allocator, owned[n]);
}

static ng_status number_floors(const build_tile *self, cell_bounds cells, ng_error *error) {
    const double min_clearance = self->limits->min_clearance;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            int count = 0;
            for (uint32_t n = tile_cell_at(self, (ng_cell){i - self->rect.i, k - self->rect.k})->floors; n;
                 n = self->floors.items[n].above) {
                if (self->floors.items[n].room_squared >= min_clearance * min_clearance)
                    self->floors.items[n].ordinal = (uint8_t)++count;
            }
            if (count > NG_MAX_FLOORS)
                return NG_FAIL(error, NG_ERROR_LIMIT, "cell (%d, %d) has %d floors; the limit is %d", i, k, count,
                               NG_MAX_FLOORS);
        }
    }
    return NG_OK;
}

static found_floor describe(const build_tile *self, const tile_floor *floor) {
    found_floor made = {.height = (float)floor->height};
    for (int d = 0; d < STRAIGHTS; d++) made.links[d] = self->floors.items[floor->links[d]].ordinal;
    if (!floor->is_uneven) made.slope_level = self->bins.facets.items[floor->facet].slope_level;
    if (self->limits->margin > 0)
        made.margin_level = limits_margin_level(self->limits, sqrt((double)floor->room_squared));
    return made;
}

static bool keep_floors(floor_set *self, const build_tile *from, cell_bounds cells) {
    size_t most = self->floors.count + from->floors.count;
    if (most >= UINT32_MAX || !NG_RESERVE(self->allocator, self->floors, most)) return false;
    ng_rect whole = rect_of_bounds(self->cells);
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        size_t index = (size_t)(k - whole.k) * (size_t)whole.width + (size_t)(cells.first_i - whole.i);
        for (int32_t i = cells.first_i; i <= cells.last_i; i++, index++) {
            size_t first = self->floors.count;
            for (uint32_t n = tile_cell_at(from, (ng_cell){i - from->rect.i, k - from->rect.k})->floors; n;
                 n = from->floors.items[n].above) {
                if (from->floors.items[n].ordinal)
                    self->floors.items[self->floors.count++] = describe(from, &from->floors.items[n]);
            }
            self->firsts[index] = (uint32_t)first;
            self->counts[index] = (uint8_t)(self->floors.count - first);
        }
    }
    return true;
}

/* A tile at the lattice's edge keeps the boundary points beyond that too, as far as they can matter. */
static bool keep_boundary(floor_set *self, const build_tile *from, cell_bounds cells, cell_bounds lattice_cells) {
    if (!NG_RESERVE(self->allocator, self->boundary, self->boundary.count + from->boundary.count)) return false;
    cell_bounds wanted = bounds_grow(lattice_cells, ceil_cell(from->limits->min_clearance) + 1);
    for (size_t n = 0; n < from->boundary.count; n++) {
        boundary_point found = from->boundary.items[n].found;
        ng_cell cell = {floor_cell(found.point.x), floor_cell(found.point.z)};
        ng_cell nearest = {NG_MIN(NG_MAX(cell.i, 0), lattice_cells.last_i),
                           NG_MIN(NG_MAX(cell.k, 0), lattice_cells.last_k)};
        if (bounds_hold(cells, nearest) && bounds_hold(wanted, cell))
            self->boundary.items[self->boundary.count++] = found;
    }
    return true;
}

static ng_status survey_tile(floor_set *self, build_tile *work, facet_source source, cell_bounds cells,
                             cell_bounds lattice_cells, ng_error *error) {
    if (!ng_bins_gather(&work->bins, source, bounds_grow(cells, ng_floor_set_reach(work->limits))))
        return NG_OUT_OF_MEMORY(error);
    if (work->bins.facets.count == 0) return NG_OK;
    if (!clear_tile(work, bounds_grow(cells, border_of(work->limits)))) return NG_OUT_OF_MEMORY(error);
    ng_note_edges(work);
    ng_find_floors(work);
    ng_bridge_cracks(work);
    ng_find_borders(work);
    if (work->out_of_memory || work->tester.out_of_memory) return NG_OUT_OF_MEMORY(error);
    NG_TRY(number_floors(work, bounds_intersect(bounds_grow(cells, 1), lattice_cells), error));
    return keep_floors(self, work, cells) && keep_boundary(self, work, cells, lattice_cells) ? NG_OK
                                                                                             : NG_OUT_OF_MEMORY(error);
}

/* Tiles of about equal size, so that none is all border. */
static int32_t tile_side_for(int32_t cells, const walk_limits *body) {
    int32_t largest = NG_MAX(TILE_SIDE, 4 * border_of(body));
    int32_t count = (cells + largest - 1) / largest;
    return (cells + count - 1) / count;
}

ng_status ng_find_floor_set(floor_set *made, const ng_allocator *allocator, facet_source source,
                            const walk_limits *body, cell_bounds cells, cell_bounds lattice_cells, ng_error *error) {
    size_t count = (size_t)bounds_size(cells);
    *made = (floor_set){.allocator = allocator,
                        .cells = cells,
                        .firsts = ng_allocate_zeroed(allocator, count, sizeof *made->firsts),
                        .counts = ng_allocate_zeroed(allocator, count, sizeof *made->counts)};
    if (!made->firsts || !made->counts || !NG_RESERVE(allocator, made->floors, count + 2 * TILE_SIDE * TILE_SIDE))
        return NG_OUT_OF_MEMORY(error);
    build_tile work = {.allocator = allocator, .limits = body, .bins = {.allocator = allocator, .limits = body}};
    work.tester.bins = &work.bins;
    int32_t width = tile_side_for(rect_of_bounds(cells).width, body);
    int32_t depth = tile_side_for(rect_of_bounds(cells).depth, body);
    ng_status status = NG_OK;
    for (int32_t k = cells.first_k; k <= cells.last_k; k += depth) {
        for (int32_t i = cells.first_i; status == NG_OK && i <= cells.last_i; i += width)
            status =
                survey_tile(made, &work, source, bounds_intersect(bounds_of_rect((ng_rect){i, k, width, depth}), cells),
                            lattice_cells, error);
    }
    destroy_tile(&work);
    return status;
}

void ng_floor_set_destroy(floor_set *self) {
    void *owned[] = {self->firsts, self->counts, self->floors.items, self->boundary.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(self->allocator, owned[n]);
}
