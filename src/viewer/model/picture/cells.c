/* The bytes that the grid is coloured from. Edits redo only the cells that they changed. */
#include "model/viewer.h"

#include "arguments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Regions and fields take the whole grid, so above this many cells they wait for the end of a drag. */
#define MOST_LIVE_TINT_CELLS (512 * 512)
enum { LONGEST_RUN = 512, MOST_CHANGES = 64, COST_OF_ONE = 64 };

void cells_free(cell_planes *self) {
    for (int kind = 0; kind < PLANE_COUNT; kind++) free(self->planes[kind].bytes);
    ng_field_destroy(self->field);
    memset(self, 0, sizeof *self);
}

ng_status cells_resize(cell_planes *self, int32_t width, int32_t depth, ng_error *error) {
    if (width == self->width && depth == self->depth) return NG_OK;
    cells_free(self);
    for (int kind = 0; kind < PLANE_COUNT; kind++) {
        self->planes[kind].bytes = calloc((size_t)width, (size_t)depth);
        if (!self->planes[kind].bytes) return REFUSE(error, "out of memory");
    }
    self->width = width;
    self->depth = depth;
    return NG_OK;
}

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static void mark_dirty(cell_plane *plane, ng_rect rect) {
    ng_rect old = plane->dirty.width > 0 ? plane->dirty : rect;
    int32_t i = least(old.i, rect.i), k = least(old.k, rect.k);
    int32_t end_i = -least(-old.i - old.width, -rect.i - rect.width);
    int32_t end_k = -least(-old.k - old.depth, -rect.k - rect.depth);
    plane->dirty = (ng_rect){i, k, end_i - i, end_k - k};
}

static ng_rect whole_rect(const cell_planes *self) {
    return (ng_rect){0, 0, self->width, self->depth};
}

static uint8_t *bytes_at(cell_planes *self, plane_kind kind, ng_rect run) {
    return self->planes[kind].bytes + (size_t)run.k * (size_t)self->width + (size_t)run.i;
}

typedef void run_reader(viewer *self, ng_rect run, void *context);

/* Runs are short enough for their readers to use the stack. */
static void for_each_run(viewer *self, ng_rect rect, run_reader *read, void *context) {
    for (int32_t k = rect.k; k < rect.k + rect.depth; k++) {
        for (int32_t i = rect.i; i < rect.i + rect.width; i += LONGEST_RUN)
            read(self, (ng_rect){i, k, least(LONGEST_RUN, rect.i + rect.width - i), 1}, context);
    }
}

static void read_flags_and_flash(viewer *self, ng_rect run, void *context) {
    (void)context;
    cell_planes *cells = &self->cells;
    uint8_t now[LONGEST_RUN], *kept = bytes_at(cells, PLANE_WALKABLE, run);
    if (ng_grid_read_walkable(self->grid, run, now, NULL) != NG_OK) return;
    for (int32_t n = 0; self->layers[LAYER_CHANGES] && n < run.width && cells->flash_count < MOST_FLASHES; n++) {
        if (now[n] != kept[n]) cells->flashes[cells->flash_count++] = (cell_flash){{run.i + n, run.k}, self->clock};
    }
    memcpy(kept, now, (size_t)run.width);
}

/* Sixteen steps for each doubling, which grid.frag undoes. */
static void read_costs(viewer *self, ng_rect run, void *context) {
    (void)context;
    float factors[LONGEST_RUN];
    uint8_t *kept = bytes_at(&self->cells, PLANE_COST, run);
    if (ng_grid_read_costs(self->grid, run, factors, NULL) != NG_OK) return;
    for (int32_t n = 0; n < run.width; n++)
        kept[n] = factors[n] == 1 ? COST_OF_ONE : (uint8_t)fminf(255, COST_OF_ONE + roundf(16 * log2f(factors[n])));
}

static void read_everything(viewer *self) {
    cell_planes *cells = &self->cells;
    ng_grid_read_walkable(self->grid, whole_rect(cells), cells->planes[PLANE_WALKABLE].bytes, NULL);
    for_each_run(self, whole_rect(cells), read_costs, NULL);
    cells->planes[PLANE_WALKABLE].dirty = cells->planes[PLANE_COST].dirty = whole_rect(cells);
    cells->flash_count = 0;
    self->stale.cells = false;
    self->stale.tint = true;
}

static void read_changes(viewer *self) {
    cell_planes *cells = &self->cells;
    ng_change changes[MOST_CHANGES];
    uint32_t count = ng_grid_changes(self->grid, cells->revision, changes, MOST_CHANGES);
    for (uint32_t n = 0; n < count; n++) {
        for_each_run(self, changes[n].cells, read_flags_and_flash, NULL);
        for_each_run(self, changes[n].cells, read_costs, NULL);
        mark_dirty(&cells->planes[PLANE_WALKABLE], changes[n].cells);
        mark_dirty(&cells->planes[PLANE_COST], changes[n].cells);
        self->stale.tint = true;
    }
}

static void read_states(viewer *self) {
    cell_planes *cells = &self->cells;
    cell_plane *plane = &cells->planes[PLANE_STATE];
    const sliced_search *shown = &self->routes.shown;
    /* The last sets stay up while a new search runs in the background, which would otherwise flicker. */
    if (!self->routes.is_stepping && shown->is_running) return;
    if (!shown->is_begun || ng_search_read_states(shown->search, whole_rect(cells), plane->bytes, NULL) != NG_OK)
        memset(plane->bytes, NG_NODE_UNSEEN, (size_t)cells->width * (size_t)cells->depth);
    plane->dirty = whole_rect(cells);
    self->stale.states = false;
}

static uint32_t selected_diagonals(const viewer *self) {
    ng_options options;
    if (!get_selected_options(self, &options)) ng_scene_get_search(scene_of(self), &options, sizeof options);
    return options.flags & NG_OPTION_CLASSIC ? NG_DIAGONALS_ALWAYS : options.diagonals;
}

static bool read_regions(viewer *self) {
    cell_planes *cells = &self->cells;
    size_t count = (size_t)cells->width * (size_t)cells->depth;
    uint32_t *numbers = malloc(count * sizeof *numbers);
    bool ok = numbers &&
              ng_grid_read_regions(self->grid, whole_rect(cells), selected_diagonals(self), numbers, NULL) == NG_OK;
    for (size_t n = 0; ok && n < count; n++)
        cells->planes[PLANE_TINT].bytes[n] = numbers[n] ? (uint8_t)(1 + (numbers[n] - 1) % 255) : 0;
    free(numbers);
    return ok;
}

static void find_highest_cost(viewer *self, ng_rect run, void *context) {
    double *highest_cost = context;
    ng_field_sample samples[LONGEST_RUN];
    if (ng_field_read(self->cells.field, run, samples, NULL) != NG_OK) return;
    for (int32_t n = 0; n < run.width; n++) {
        if (isfinite(samples[n].cost) && samples[n].cost > *highest_cost) *highest_cost = samples[n].cost;
    }
}

static void read_field_tint(viewer *self, ng_rect run, void *context) {
    double highest_cost = *(double *)context;
    ng_field_sample samples[LONGEST_RUN];
    uint8_t *kept = bytes_at(&self->cells, PLANE_TINT, run);
    if (ng_field_read(self->cells.field, run, samples, NULL) != NG_OK) return;
    for (int32_t n = 0; n < run.width; n++)
        kept[n] = isfinite(samples[n].cost) ? (uint8_t)(1 + 254 * samples[n].cost / highest_cost) : 0;
}

static bool read_field(viewer *self) {
    cell_planes *cells = &self->cells;
    ng_scene_path path;
    ng_field_options options;
    ng_field_options_init(&options, sizeof options);
    options.diagonals = selected_diagonals(self);
    if (!get_selected_path(self, &path)) return false;
    ng_status status = cells->field
                           ? ng_field_update(cells->field, NULL)
                           : ng_field_create(self->grid, (ng_points){&path.goal, 1}, &options, &cells->field, NULL);
    if (status != NG_OK) return false;
    double highest_cost = self->world_info.cell_size;
    for_each_run(self, whole_rect(cells), find_highest_cost, &highest_cost);
    for_each_run(self, whole_rect(cells), read_field_tint, &highest_cost);
    return true;
}

static void read_tint(viewer *self) {
    cell_planes *cells = &self->cells;
    layer_kind wanted = self->layers[LAYER_FIELD]     ? LAYER_FIELD
                        : self->layers[LAYER_REGIONS] ? LAYER_REGIONS
                                                      : LAYER_COUNT;
    bool must_wait = self->pointer.grip != GRIP_NONE && cells->width * cells->depth > MOST_LIVE_TINT_CELLS;
    if (wanted == cells->tint && (!self->stale.tint || must_wait)) return;
    cells->tint = wanted;
    if (wanted == LAYER_COUNT) return;
    if (!(wanted == LAYER_FIELD ? read_field(self) : read_regions(self)))
        memset(cells->planes[PLANE_TINT].bytes, 0, (size_t)cells->width * (size_t)cells->depth);
    cells->planes[PLANE_TINT].dirty = whole_rect(cells);
    self->stale.tint = false;
}

void cells_update(viewer *self) {
    if (!self->stage || self->cells.width != self->world_info.width) return;
    uint64_t revision = ng_world_revision(ng_stage_world(self->stage));
    if (self->stale.cells || revision != self->cells.revision)
        self->blocking_floor = ng_stage_find_floor(self->stage, self->grid);
    if (self->stale.cells)
        read_everything(self);
    else
        read_changes(self);
    self->cells.revision = revision;
    if (self->stale.states && self->layers[LAYER_SETS]) read_states(self);
    read_tint(self);
}
