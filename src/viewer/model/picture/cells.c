#include "viewer/model/picture/cells.h"

#include "viewer/model/cells/encoding.h"
#include "viewer/model/cells/floor_tints.h"

#include "cli/arguments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Regions and fields take the whole grid, so above this many cells they wait for the end of a drag. */
#define MOST_LIVE_TINT_CELLS (512 * 512)
enum { LONGEST_RUN = 512, MOST_CHANGES = 64 };

void cells_free(cell_planes *self) {
    for (int kind = 0; kind < PLANE_COUNT; kind++) free(self->planes[kind].bytes);
    floor_reader_free(&self->floors);
    reach_list_free(&self->reached);
    ng_field_destroy(self->field);
    memset(self, 0, sizeof *self);
}

static bool make_planes(cell_planes *self, int32_t width, int32_t depth) {
    for (int kind = 0; kind < PLANE_COUNT; kind++) {
        self->planes[kind].bytes = calloc((size_t)width, (size_t)depth);
        if (!self->planes[kind].bytes) return false;
    }
    return true;
}

ng_status cells_resize(cell_planes *self, const ng_world_info *world, ng_error *error) {
    if (world->flags & NG_WORLD_SPARSE) {
        cells_free(self);
        return NG_OK;
    }
    bool has_floors = world->ground != 0;
    if (world->width == self->width && world->depth == self->depth && has_floors == self->has_floors) return NG_OK;
    cells_free(self);
    bool is_made = has_floors ? floor_reader_init(&self->floors, world->width, world->depth)
                              : make_planes(self, world->width, world->depth);
    if (!is_made) return REFUSE(error, "out of memory");
    self->has_floors = has_floors;
    self->width = world->width;
    self->depth = world->depth;
    return NG_OK;
}

void cells_forget_field(cell_planes *self) {
    ng_field_destroy(self->field);
    self->field = NULL;
    self->tint_is_stale = true;
}

static int32_t greatest(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static void mark_dirty(cell_plane *plane, ng_rect rect) {
    ng_rect old = plane->dirty.width > 0 ? plane->dirty : rect;
    int32_t i = least(old.i, rect.i);
    int32_t k = least(old.k, rect.k);
    int32_t end_i = greatest(old.i + old.width, rect.i + rect.width);
    int32_t end_k = greatest(old.k + old.depth, rect.k + rect.depth);
    plane->dirty = (ng_rect){i, k, end_i - i, end_k - k};
}

static ng_rect whole_rect(const cell_planes *self) {
    return (ng_rect){0, 0, self->width, self->depth};
}

static uint8_t *bytes_at(cell_planes *self, plane_kind kind, ng_rect run) {
    return self->planes[kind].bytes + (size_t)run.k * (size_t)self->width + (size_t)run.i;
}

typedef void run_reader(cell_planes *self, ng_rect run, void *context);

/* Runs are short enough for their readers to use the stack. */
static void for_each_run(cell_planes *self, ng_rect rect, run_reader *read, void *context) {
    for (int32_t k = rect.k; k < rect.k + rect.depth; k++) {
        for (int32_t i = rect.i; i < rect.i + rect.width; i += LONGEST_RUN)
            read(self, (ng_rect){i, k, least(LONGEST_RUN, rect.i + rect.width - i), 1}, context);
    }
}

static void read_flags_and_flash(cell_planes *self, ng_rect run, void *context) {
    const picture_sources *from = context;
    uint8_t now[LONGEST_RUN];
    uint8_t *kept = bytes_at(self, PLANE_WALKABLE, run);
    if (ng_grid_read_walkable(from->doc->grid, run, now, NULL) != NG_OK) return;
    for (int32_t n = 0; from->layers[LAYER_CHANGES] && n < run.width; n++) {
        if (now[n] != kept[n])
            flashes_add(&self->flashes, cell_centre(from->doc, (ng_cell){run.i + n, run.k}), from->clock);
    }
    memcpy(kept, now, (size_t)run.width);
}

static void read_costs(cell_planes *self, ng_rect run, void *context) {
    const ng_grid *grid = context;
    float factors[LONGEST_RUN];
    uint8_t *kept = bytes_at(self, PLANE_COST, run);
    if (ng_grid_read_costs(grid, run, factors, NULL) != NG_OK) return;
    for (int32_t n = 0; n < run.width; n++) kept[n] = cost_byte(factors[n]);
}

static void read_whole_planes(cell_planes *self, const document *doc) {
    ng_grid_read_walkable(doc->grid, whole_rect(self), self->planes[PLANE_WALKABLE].bytes, NULL);
    for_each_run(self, whole_rect(self), read_costs, doc->grid);
    self->planes[PLANE_WALKABLE].dirty = self->planes[PLANE_COST].dirty = whole_rect(self);
}

static void read_everything(cell_planes *self, const document *doc) {
    if (self->has_floors)
        floor_reader_read_all(&self->floors, doc);
    else
        read_whole_planes(self, doc);
    self->flashes.count = 0;
    self->grid_is_stale = false;
    self->tint_is_stale = true;
}

static void read_part_of_planes(cell_planes *self, picture_sources from, ng_rect part) {
    for_each_run(self, part, read_flags_and_flash, &from);
    for_each_run(self, part, read_costs, from.doc->grid);
    mark_dirty(&self->planes[PLANE_WALKABLE], part);
    mark_dirty(&self->planes[PLANE_COST], part);
}

static void read_changes(cell_planes *self, const picture_sources *from) {
    ng_change changes[MOST_CHANGES];
    uint32_t count = ng_grid_changes(from->doc->grid, self->revision, changes, MOST_CHANGES);
    for (uint32_t n = 0; n < count; n++) {
        if (self->has_floors)
            floor_reader_request(&self->floors, NEED_EDIT, changes[n].cells);
        else
            read_part_of_planes(self, *from, changes[n].cells);
        self->tint_is_stale = true;
    }
}

/* The last sets stay up while a new search runs in the background, which would otherwise flicker. */
static bool states_must_wait(const picture_sources *from) {
    return !from->layers[LAYER_SETS] || (!from->routes->is_stepping && from->routes->shown.is_running);
}

static void read_state_plane(cell_planes *self, const sliced_search *shown) {
    cell_plane *plane = &self->planes[PLANE_STATE];
    if (!shown->is_begun || ng_search_read_states(shown->search, whole_rect(self), plane->bytes, NULL) != NG_OK)
        memset(plane->bytes, NG_NODE_UNSEEN, (size_t)self->width * (size_t)self->depth);
    plane->dirty = whole_rect(self);
}

static void read_states(cell_planes *self, const route_table *routes) {
    if (self->has_floors)
        floor_reader_request(&self->floors, NEED_STATES, whole_rect(self));
    else
        read_state_plane(self, &routes->shown);
    self->states_are_stale = false;
}

static void read_floors(cell_planes *self, const picture_sources *from, double milliseconds) {
    const sliced_search *shown = &from->routes->shown;
    floor_sources sources = {.doc = from->doc,
                             .search = shown->is_begun ? shown->search : NULL,
                             .states_must_wait = states_must_wait(from),
                             .flashes = from->layers[LAYER_CHANGES] ? &self->flashes : NULL,
                             .clock = from->clock};
    floor_reader_work(&self->floors, &sources, milliseconds);
}

static uint32_t selected_diagonals(const document *doc) {
    ng_options options;
    if (!get_selected_options(doc, &options)) ng_scene_get_search(scene_of(doc), &options, sizeof options);
    return options.flags & NG_OPTION_CLASSIC ? NG_DIAGONALS_ALWAYS : options.diagonals;
}

static bool read_regions(cell_planes *self, const document *doc) {
    size_t count = (size_t)self->width * (size_t)self->depth;
    uint32_t *numbers = malloc(count * sizeof *numbers);
    bool ok =
        numbers && ng_grid_read_regions(doc->grid, whole_rect(self), selected_diagonals(doc), numbers, NULL) == NG_OK;
    for (size_t n = 0; ok && n < count; n++) self->planes[PLANE_TINT].bytes[n] = region_byte(numbers[n]);
    free(numbers);
    return ok;
}

static void find_highest_cost(cell_planes *self, ng_rect run, void *context) {
    double *highest_cost = context;
    ng_field_sample samples[LONGEST_RUN];
    if (ng_field_read(self->field, run, samples, NULL) != NG_OK) return;
    for (int32_t n = 0; n < run.width; n++) {
        if (isfinite(samples[n].cost) && samples[n].cost > *highest_cost) *highest_cost = samples[n].cost;
    }
}

static void read_field_tint(cell_planes *self, ng_rect run, void *context) {
    double highest_cost = *(double *)context;
    ng_field_sample samples[LONGEST_RUN];
    uint8_t *kept = bytes_at(self, PLANE_TINT, run);
    if (ng_field_read(self->field, run, samples, NULL) != NG_OK) return;
    for (int32_t n = 0; n < run.width; n++) kept[n] = field_byte(samples[n].cost, highest_cost);
}

static bool update_field(cell_planes *self, const document *doc) {
    ng_scene_path path;
    ng_field_options options;
    ng_field_options_init(&options, sizeof options);
    options.diagonals = selected_diagonals(doc);
    if (!get_placed_path(doc, doc->selected_path, &path)) return false;
    ng_options search;
    options.within = get_selected_options(doc, &search) ? search.within : 0;
    options.flags = NG_FIELD_TO_WALLS;
    ng_status status = self->field
                           ? ng_field_update(self->field, NULL)
                           : ng_field_create(doc->grid, (ng_points){&path.goal, 1}, &options, &self->field, NULL);
    return status == NG_OK;
}

static bool read_field(cell_planes *self, const document *doc) {
    if (!update_field(self, doc)) return false;
    double highest_cost = doc->world_info.cell_size;
    for_each_run(self, whole_rect(self), find_highest_cost, &highest_cost);
    for_each_run(self, whole_rect(self), read_field_tint, &highest_cost);
    return true;
}

static tint_kind wanted_tint(const bool *layers) {
    if (layers[LAYER_REACH]) return TINT_REACH;
    if (layers[LAYER_FIELD]) return TINT_FIELD;
    if (layers[LAYER_REGIONS]) return TINT_REGIONS;
    return TINT_NONE;
}

static void read_tint_plane(cell_planes *self, const document *doc) {
    bool is_read = self->tint == TINT_FIELD ? read_field(self, doc) : read_regions(self, doc);
    if (!is_read) memset(self->planes[PLANE_TINT].bytes, NO_TINT, (size_t)self->width * (size_t)self->depth);
    self->planes[PLANE_TINT].dirty = whole_rect(self);
}

static void read_reach(cell_planes *self, const document *doc) {
    reach_list_read(&self->reached, doc, selected_diagonals(doc));
    if (self->has_floors) {
        tint_floors_by_reach(&self->floors.table, doc->grid, &self->reached, doc->reach);
        return;
    }
    memset(self->planes[PLANE_TINT].bytes, NO_TINT, (size_t)self->width * (size_t)self->depth);
    for (size_t n = 0; n < self->reached.count; n++) {
        const ng_reached *each = &self->reached.items[n];
        *bytes_at(self, PLANE_TINT, (ng_rect){each->cell.i, each->cell.k, 1, 1}) = field_byte(each->cost, doc->reach);
    }
    self->planes[PLANE_TINT].dirty = whole_rect(self);
}

static void read_floor_tints(cell_planes *self, const document *doc) {
    if (self->tint == TINT_FIELD)
        tint_floors_by_field(&self->floors.table, doc->grid, update_field(self, doc) ? self->field : NULL);
    else
        tint_floors_by_region(&self->floors.table, doc->grid);
}

static void read_tint(cell_planes *self, const picture_sources *from) {
    tint_kind wanted = wanted_tint(from->layers);
    bool must_wait = from->pointer->grip != GRIP_NONE && self->width * self->depth > MOST_LIVE_TINT_CELLS;
    if (floor_reader_is_behind(&self->floors)) return;
    if (wanted == self->tint && (!self->tint_is_stale || must_wait)) return;
    self->tint = wanted;
    if (wanted == TINT_NONE) return;
    if (wanted == TINT_REACH)
        read_reach(self, from->doc);
    else if (self->has_floors)
        read_floor_tints(self, from->doc);
    else
        read_tint_plane(self, from->doc);
    self->tint_is_stale = false;
}

/* False in a sparse world, and after the stage or the planes could not be made. */
static bool can_be_read(const cell_planes *self, const document *doc) {
    return doc->grid && self->width == doc->world_info.width;
}

bool cells_are_behind(const cell_planes *self, const document *doc) {
    if (!can_be_read(self, doc)) return false;
    return self->grid_is_stale || self->revision != ng_world_revision(ng_stage_world(doc->stage));
}

void cells_update(cell_planes *self, const picture_sources *from, double milliseconds) {
    if (!can_be_read(self, from->doc)) return;
    if (self->grid_is_stale)
        read_everything(self, from->doc);
    else
        read_changes(self, from);
    self->revision = ng_world_revision(ng_stage_world(from->doc->stage));
    if (self->states_are_stale && !states_must_wait(from)) read_states(self, from->routes);
    if (self->has_floors) read_floors(self, from, milliseconds);
    read_tint(self, from);
}

bool cells_are_pending(const cell_planes *self, const picture_sources *from) {
    if (!can_be_read(self, from->doc)) return false;
    bool has_states_due = self->floors.queues[NEED_STATES].count > 0 && !states_must_wait(from);
    return has_states_due || floor_reader_is_behind(&self->floors);
}
