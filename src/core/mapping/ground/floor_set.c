#include "core/mapping/ground/floor_set.h"

#include "core/mapping/ground/boundaries.h"
#include "core/mapping/ground/floors.h"

#include <string.h>

enum { PLOT_SIDE = 128 };

/*
 * A plot must know which floors are kept one cell beyond its own. Their hazards are met from floors up to two cells
 * further than the reach, and those need their neighbours, and the far sides of two cracks that cross.
 */
static int32_t apron_of(const gait *body) {
    return ceil_cell(gait_reach(body)) + 3 + 2 * gait_cells_in_crack(body);
}

int32_t ng_survey_reach(const gait *body) {
    return apron_of(body) + ceil_cell(gait_longest_stretch(body));
}

static bool clear_plot(plot *self, cell_bounds cells) {
    size_t count = (size_t)bounds_size(cells);
    if (!NG_RESERVE(self->allocator, self->cells, count) || !NG_RESERVE(self->allocator, self->hits, count) ||
        !NG_RESERVE(self->allocator, self->floors, count) ||
        !NG_RESERVE(self->allocator, self->tried, REMEMBERED_CORNERS))
        return false;
    memset(self->cells.items, 0, count * sizeof *self->cells.items);
    for (size_t n = 0; n < REMEMBERED_CORNERS; n++) self->tried.items[n].point.x = NAN;
    self->rect = rect_of_bounds(cells);
    self->floors.items[0] = (plot_floor){0};
    self->hits.count = 1;
    self->floors.count = 1;
    self->hazards.count = 0;
    return true;
}

static void destroy_plot(plot *self) {
    ng_site_destroy(&self->site);
    void *owned[] = {self->strider.sections.items, self->cells.items, self->hits.items,  self->floors.items,
                     self->hazards.items,          self->queue.items, self->tried.items, self->bridges.items,
                     self->crossings.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(self->allocator, owned[n]);
}

static ng_status number_floors(const plot *self, cell_bounds cells, ng_error *error) {
    const double berth = self->gait->berth;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            int count = 0;
            for (uint32_t n = plot_cell_at(self, (ng_cell){i - self->rect.i, k - self->rect.k})->floors; n;
                 n = self->floors.items[n].above) {
                if (self->floors.items[n].room_squared >= berth * berth)
                    self->floors.items[n].ordinal = (uint8_t)++count;
            }
            if (count > NG_MAX_FLOORS)
                return NG_FAIL(error, NG_ERROR_LIMIT, "cell (%d, %d) has %d floors; the limit is %d", i, k, count,
                               NG_MAX_FLOORS);
        }
    }
    return NG_OK;
}

static surveyed_floor describe(const plot *self, const plot_floor *floor) {
    surveyed_floor made = {.height = (float)floor->height};
    for (int d = 0; d < STRAIGHTS; d++) made.links[d] = self->floors.items[floor->links[d]].ordinal;
    if (!floor->is_uneven) made.slope_level = self->site.facets.items[floor->facet].slope_level;
    if (self->gait->margin > 0) made.margin_level = gait_margin_level(self->gait, sqrt((double)floor->room_squared));
    return made;
}

static bool keep_floors(survey *self, const plot *from, cell_bounds cells) {
    size_t most = self->floors.count + from->floors.count;
    if (most >= UINT32_MAX || !NG_RESERVE(self->allocator, self->floors, most)) return false;
    ng_rect whole = rect_of_bounds(self->cells);
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        size_t index = (size_t)(k - whole.k) * (size_t)whole.width + (size_t)(cells.first_i - whole.i);
        for (int32_t i = cells.first_i; i <= cells.last_i; i++, index++) {
            size_t first = self->floors.count;
            for (uint32_t n = plot_cell_at(from, (ng_cell){i - from->rect.i, k - from->rect.k})->floors; n;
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

/* A plot at the lattice's edge keeps the hazards beyond that too, as far as they can matter. */
static bool keep_hazards(survey *self, const plot *from, cell_bounds cells, cell_bounds lattice_cells) {
    if (!NG_RESERVE(self->allocator, self->hazards, self->hazards.count + from->hazards.count)) return false;
    cell_bounds wanted = bounds_grow(lattice_cells, ceil_cell(from->gait->berth) + 1);
    for (size_t n = 0; n < from->hazards.count; n++) {
        hazard found = from->hazards.items[n].found;
        ng_cell cell = {floor_cell(found.point.x), floor_cell(found.point.z)};
        ng_cell nearest = {NG_MIN(NG_MAX(cell.i, 0), lattice_cells.last_i),
                           NG_MIN(NG_MAX(cell.k, 0), lattice_cells.last_k)};
        if (bounds_hold(cells, nearest) && bounds_hold(wanted, cell))
            self->hazards.items[self->hazards.count++] = found;
    }
    return true;
}

static ng_status survey_plot(survey *self, plot *work, facet_source source, cell_bounds cells,
                             cell_bounds lattice_cells, ng_error *error) {
    if (!ng_site_gather(&work->site, source, bounds_grow(cells, ng_survey_reach(work->gait))))
        return NG_OUT_OF_MEMORY(error);
    if (work->site.facets.count == 0) return NG_OK;
    if (!clear_plot(work, bounds_grow(cells, apron_of(work->gait)))) return NG_OUT_OF_MEMORY(error);
    ng_note_edges(work);
    ng_find_floors(work);
    ng_bridge_cracks(work);
    ng_find_borders(work);
    if (work->out_of_memory || work->strider.out_of_memory) return NG_OUT_OF_MEMORY(error);
    NG_TRY(number_floors(work, bounds_intersect(bounds_grow(cells, 1), lattice_cells), error));
    return keep_floors(self, work, cells) && keep_hazards(self, work, cells, lattice_cells) ? NG_OK
                                                                                            : NG_OUT_OF_MEMORY(error);
}

/* Plots of about equal size, so that none is all apron. */
static int32_t plot_side_for(int32_t cells, const gait *body) {
    int32_t largest = NG_MAX(PLOT_SIDE, 4 * apron_of(body));
    int32_t count = (cells + largest - 1) / largest;
    return (cells + count - 1) / count;
}

ng_status ng_survey_ground(survey *made, const ng_allocator *allocator, facet_source source, const gait *body,
                           cell_bounds cells, cell_bounds lattice_cells, ng_error *error) {
    size_t count = (size_t)bounds_size(cells);
    *made = (survey){.allocator = allocator,
                     .cells = cells,
                     .firsts = ng_allocate_zeroed(allocator, count, sizeof *made->firsts),
                     .counts = ng_allocate_zeroed(allocator, count, sizeof *made->counts)};
    if (!made->firsts || !made->counts || !NG_RESERVE(allocator, made->floors, count + 2 * PLOT_SIDE * PLOT_SIDE))
        return NG_OUT_OF_MEMORY(error);
    plot work = {.allocator = allocator, .gait = body, .site = {.allocator = allocator, .gait = body}};
    work.strider.site = &work.site;
    int32_t width = plot_side_for(rect_of_bounds(cells).width, body);
    int32_t depth = plot_side_for(rect_of_bounds(cells).depth, body);
    ng_status status = NG_OK;
    for (int32_t k = cells.first_k; k <= cells.last_k; k += depth) {
        for (int32_t i = cells.first_i; status == NG_OK && i <= cells.last_i; i += width)
            status =
                survey_plot(made, &work, source, bounds_intersect(bounds_of_rect((ng_rect){i, k, width, depth}), cells),
                            lattice_cells, error);
    }
    destroy_plot(&work);
    return status;
}

void ng_survey_destroy(survey *self) {
    void *owned[] = {self->firsts, self->counts, self->floors.items, self->hazards.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(self->allocator, owned[n]);
}
