/*
 * What parts two ends. The place where the two sides come nearest is often a mere wall, with the stairs that were meant
 * far off. So abler bodies are tried first, and the least change that joins the ends is the answer.
 */
#include <navgrid/barrier.h>

#include "path/sides.h"
#include "search/options.h"
#include "search/query.h"
#include "world/create.h"

/* Settings are numbered as the kinds of barrier that they open. */
enum { FIRST_SETTING = NG_BARRIER_RISE, SETTINGS_END = NG_BARRIER_FALL + 1, HALVINGS = 9 };
/* How far all settings go at once, where none opens the way alone. */
static const double shares_together[] = {0.4, 0.75};

/* It is too large for the stack of a fiber, on top of what mapping takes. */
typedef struct trial {
    ng_grid *grid;
    ng_vec3 start, goal;
    ng_options options;
    ng_search *search;
    ng_path *path;
    uint64_t maps_left;
    ng_agent ablest_barred; /* The body that fell just short of the value that was found. */
    ng_agent body;          /* The next to be tried. */
    ng_error cause;
    ng_status status;
    ng_error *error;
} trial;

const char *ng_barrier_name(uint32_t kind) {
    static const char *const names[] = {"none", "rise", "slope", "ceiling", "narrows", "fall", "gap", "wall"};
    return kind < NG_COUNT(names) ? names[kind] : "unknown";
}

const char *ng_barrier_setting(uint32_t kind) {
    static const char *const names[] = {"", "step", "max_slope", "height", "radius", "drop"};
    return kind < NG_COUNT(names) ? names[kind] : "";
}

static double *setting_of(ng_agent *body, uint32_t kind) {
    double *const settings[] = {&body->step, &body->max_slope, &body->height, &body->radius, &body->drop};
    return settings[kind - FIRST_SETTING];
}

static double ablest(const trial *self, uint32_t kind) {
    const ng_agent *own = &self->grid->agent;
    const double limits[] = {NG_MAX(own->step, 0.95 * own->height), 89,
                             NG_MIN(own->height, NG_MAX(own->height / 4, 1.1 * own->step)), own->radius / 4,
                             NG_MAX(own->drop, fabs(self->start.y - self->goal.y) + own->height)};
    return limits[kind - FIRST_SETTING];
}

/* To two digits, as people would type it. */
static double rounded(double value) {
    double unit = 1;
    while (value >= 100 * unit) unit *= 10;
    if (unit > 1) return floor(value / unit + 0.5) * unit;
    double scale = 1;
    while (value > 0 && value * scale < 10) scale *= 10;
    return floor(value * scale + 0.5) / scale;
}

/* `share` is of the way from the agent's own value to the ablest. */
static double value_at(const trial *self, uint32_t kind, double share) {
    ng_agent own = self->grid->agent;
    double from = *setting_of(&own, kind);
    double to = ablest(self, kind);
    return share == 0 ? from : ng_clamp(rounded(from + share * (to - from)), NG_MIN(from, to), NG_MAX(from, to));
}

/* If the body has a path, it is left in self->path. */
static bool joins_ends(trial *self) {
    if (self->status != NG_OK || self->maps_left == 0 || ng_agent_check(&self->body, NULL) != NG_OK) return false;
    self->maps_left--;
    ng_grid *grid = NULL;
    ng_status status = ng_world_add_grid(self->grid->world, &self->body, NULL, &grid, &self->cause);
    if (status == NG_OK)
        status = ng_search_begin(self->search, grid, self->start, self->goal, &self->options, &self->cause);
    bool joins = status == NG_OK && outcome_has_path(self->search->query.outcome);
    if (joins) status = ng_search_finish(self->search, self->path, &self->cause);
    ng_grid_destroy(grid);
    /* A lower body may have more storeys than there is room for. */
    if (status != NG_OK && status != NG_ERROR_LIMIT)
        self->status = NG_FAIL(self->error, status, "%s", self->cause.message);
    return joins && status == NG_OK;
}

static bool applies(const trial *self, uint32_t kind) {
    return self->grid->terrain || (kind != NG_BARRIER_SLOPE && kind != NG_BARRIER_FALL);
}

/* Of some kinds, a bit for each, those whose setting opens the way at a share. The path is the first one's. */
static uint32_t kinds_that_open(trial *self, uint32_t kinds, double share) {
    uint32_t opening = 0;
    for (uint32_t kind = SETTINGS_END - 1; kind >= FIRST_SETTING; kind--) {
        self->body = self->grid->agent;
        *setting_of(&self->body, kind) = value_at(self, kind, share);
        if ((kinds >> kind & 1) && applies(self, kind) && joins_ends(self)) opening |= 1u << kind;
    }
    return opening;
}

/* Of kinds that all open the way at their ablest, the one that does so at the least share. */
static void narrow_down(trial *self, uint32_t kinds, ng_barrier *found) {
    double low = 0;
    double high = 1;
    for (int n = 0; n < HALVINGS; n++) {
        double middle = (low + high) / 2;
        uint32_t first = (uint32_t)lowest_bit(kinds);
        double value = value_at(self, first, middle);
        bool is_alone = kinds == 1u << first;
        uint32_t opening = 0;
        if (is_alone && value == value_at(self, first, high))
            opening = kinds;
        else if (!is_alone || value != value_at(self, first, low))
            opening = kinds_that_open(self, kinds, middle);
        *(opening ? &high : &low) = middle;
        if (opening) kinds = opening;
    }
    found->kind = (uint32_t)lowest_bit(kinds);
    found->flags = NG_BARRIER_OPENS;
    found->value = value_at(self, found->kind, high);
    self->ablest_barred = self->grid->agent;
    *setting_of(&self->ablest_barred, found->kind) = value_at(self, found->kind, low);
}

static bool try_each_setting(trial *self, uint32_t kinds, ng_barrier *found) {
    kinds = kinds_that_open(self, kinds, 1);
    if (kinds != 0) narrow_down(self, kinds, found);
    return kinds != 0;
}

static bool joins_with_all_settings(trial *self) {
    for (size_t n = 0; n < NG_COUNT(shares_together); n++) {
        self->body = self->grid->agent;
        for (uint32_t kind = FIRST_SETTING; kind < NG_BARRIER_FALL; kind++)
            *setting_of(&self->body, kind) = value_at(self, kind, shares_together[n]);
        self->body.step = NG_MIN(self->body.step, 0.95 * self->body.height);
        if (joins_ends(self)) return true;
    }
    return false;
}

/* A door that is shut, say. */
static bool joins_without_props(trial *self) {
    self->body = self->grid->agent;
    self->body.flags |= NG_AGENT_OWN_LAYERS;
    self->body.unwalkable = 0;
    return self->grid->terrain && joins_ends(self);
}

/* Returns whether self->path gets past the barrier. A drop comes last, as it would open nearly any way down, and none
 * back. */
static bool try_settings(trial *self, side_cells ends, ng_barrier *found) {
    const uint32_t fall = 1u << NG_BARRIER_FALL;
    if (try_each_setting(self, fall - 1, found) || joins_without_props(self)) return true;
    if (!joins_with_all_settings(self)) return try_each_setting(self, fall, found);
    /* Several things are in the way, so the place beyond the first is made the goal. */
    ng_barrier first = {0};
    if (!ng_place_barrier(self->grid, ends, self->path, &first)) self->status = NG_OUT_OF_MEMORY(self->error);
    self->goal = first.beyond;
    if (try_each_setting(self, fall - 1, found)) found->flags |= NG_BARRIER_HAS_MORE;
    return found->flags != 0;
}

static ng_vec3 point_of_end(const ng_grid *grid, query_end end) {
    return lattice_point_in_world(grid_lattice(grid), end.point);
}

/* Of several stairs the value is for the highest, which is where a body that falls just short is stopped. */
static ng_status place_worst(trial *self, uint32_t diagonals, ng_barrier *found) {
    ng_grid *grid = NULL;
    if (self->maps_left == 0 ||
        *setting_of(&self->grid->agent, found->kind) == *setting_of(&self->ablest_barred, found->kind))
        return NG_OK;
    ng_status status = ng_world_add_grid(self->grid->world, &self->ablest_barred, NULL, &grid, NULL);
    if (status != NG_OK) return status == NG_ERROR_MEMORY ? NG_OUT_OF_MEMORY(self->error) : NG_OK;
    query_end start = ng_locate_end(grid, grid_point_of(grid, self->start), 0);
    query_end goal = ng_locate_end(grid, grid_point_of(grid, self->goal), 0);
    bool has_memory = start.state != END_READY || goal.state != END_READY ||
                      ng_place_barrier(grid, (side_cells){start.cell, goal.cell, diagonals}, self->path, found);
    ng_grid_destroy(grid);
    return has_memory ? NG_OK : NG_OUT_OF_MEMORY(self->error);
}

static ng_status examine(trial *self, ng_barrier *found) {
    const ng_grid *grid = self->grid;
    NG_TRY(ng_check_point(self->start, INFINITY, "start", self->error));
    NG_TRY(ng_check_point(self->goal, INFINITY, "goal", self->error));
    NG_TRY(ng_query_settle(self->search, grid, self->start, self->goal, &self->options, self->error));
    const query *asked = &self->search->query;
    if (asked->outcome != NG_NO_PATH) return NG_OK;
    double reach = NG_MAX(self->options.snap, self->options.within) / grid_lattice(grid)->cell_size;
    query_end start = asked->start;
    query_end goal = ng_locate_end(grid, grid_point_of(grid, self->goal), reach);
    if (goal.state != END_READY) return NG_OK;
    /* Another body might take the ends as given to be on other floors. */
    self->start = point_of_end(grid, start);
    self->goal = point_of_end(grid, goal);
    self->options.snap = self->options.within = 0;
    side_cells ends = {start.cell, goal.cell, diagonals_of(&self->options)};
    bool opens = grid->probe.kind != PROBE_SPHERE && try_settings(self, ends, found);
    NG_TRY(self->status);
    if (!ng_place_barrier(grid, ends, opens ? self->path : NULL, found)) return NG_OUT_OF_MEMORY(self->error);
    return found->flags ? place_worst(self, ends.diagonals, found) : NG_OK;
}

ng_status ng_find_barrier(ng_grid *grid, ng_vec3 start, ng_vec3 goal, const ng_options *options, uint64_t max_cells,
                          ng_barrier *barrier, size_t size, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_REQUIRE(barrier, error);
    ng_options given;
    NG_TRY(ng_options_import(&given, options, grid, error));
    trial *self = ng_allocate_zeroed(&grid->world->allocator, 1, sizeof *self);
    if (!self) return NG_OUT_OF_MEMORY(error);
    self->grid = grid;
    self->start = start;
    self->goal = goal;
    self->error = error;
    ng_options_init(&self->options, sizeof self->options);
    self->options.diagonals = diagonals_of(&given);
    self->options.snap = given.snap;
    self->options.within = given.within;
    int64_t cells = (int64_t)grid_lattice(grid)->width * grid_lattice(grid)->depth;
    self->maps_left = max_cells / (uint64_t)NG_MAX(cells, grid->map.walkable_count + 1);
    ng_barrier ours = {0};
    ng_status status = ng_search_create(grid->world, &self->search, error);
    if (status == NG_OK) status = ng_path_create(grid->world, &self->path, error);
    if (status == NG_OK) status = examine(self, &ours);
    ng_path_destroy(self->path);
    ng_search_destroy(self->search);
    ng_release(&grid->world->allocator, self);
    if (status == NG_OK) ng_struct_export(barrier, size, &ours, sizeof ours);
    return status;
}
