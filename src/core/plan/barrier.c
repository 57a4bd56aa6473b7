/* Why there is no path. */
#include "core/grid/create.h"
#include "core/grid/grid.h"
#include "core/plan/avoided_barrier.h"
#include "core/queries/clearance.h"
#include "core/queries/ends.h"
#include "core/search/options.h"
#include "core/search/query.h"
#include "core/world/rays.h"

#include <navgrid/barrier.h>
#include <navgrid/path.h>

typedef struct side_cells {
    table_cell start, goal;
    uint32_t diagonals;
} side_cells;

/* Places that are nearer to each other by less than this share are not looked for. */
#define AS_NEAR 0.97

typedef struct sides {
    const ng_grid *grid;
    uint32_t diagonals;
    region_set of_start, of_goal;
    ng_vec3 before, beyond; /* In cells. */
} sides;

static bool is_on_side_of_start(const sides *self, table_cell floor) {
    return ng_reach_holds(&self->of_start, regions_label(&self->grid->regions, floor, self->diagonals));
}

static void follow_way(sides *self, const ng_path *way) {
    const ng_grid *grid = self->grid;
    for (size_t n = ng_path_point_count(way); n-- > 0;) {
        table_cell floor;
        if (!ng_cell_under(grid, grid_point_of(grid, ng_path_points(way)[n]), &floor) ||
            !map_is_walkable(&grid->map, floor))
            continue;
        bool is_before = is_on_side_of_start(self, floor);
        *(is_before ? &self->before : &self->beyond) = grid_center_of(grid, floor);
        if (is_before) return;
    }
}

/* A point that is far from the goal's side rules out those round it, which spares nearly all the scans. */
static void find_nearest_places(sides *self) {
    const ng_grid *grid = self->grid;
    nearest_scan scan = {.grid = grid, .point = self->before, .regions = &self->of_goal, .diagonals = self->diagonals};
    double least = vec3_distance(self->before, self->beyond);
    double room = 0;
    for (table_cell floor = {0, 0}; floor.k < grid->map.depth; floor.k++) {
        const uint64_t *row = bitmap_row(&grid->map.walkable, floor.k);
        int32_t last = grid->map.width - 1;
        for (floor.i = 0; (floor.i = ng_bits_next(row, floor.i, last, true)) <= last; floor.i++) {
            if (grid->map.neighbours[map_index(&grid->map, floor.i, floor.k)] == ALL_DIRECTION_BITS) continue;
            ng_vec3 point = grid_center_of(grid, floor);
            if (room - vec3_distance(point, scan.point) >= AS_NEAR * least || !is_on_side_of_start(self, floor))
                continue;
            scan.point = point;
            room = 2 * least;
            table_cell nearest;
            if (!ng_nearest_cell(scan, room, &nearest)) continue;
            room = vec3_distance(point, grid_center_of(grid, nearest));
            if (room >= least) continue;
            least = room;
            self->before = point;
            self->beyond = grid_center_of(grid, nearest);
        }
    }
}

static void name_what_is_between(const sides *self, ng_barrier *found) {
    const ng_grid *grid = self->grid;
    const ng_world *world = grid->world;
    double lift = grid->probe.kind == PROBE_SPHERE ? 0 : (2 * grid->probe.heights.low + grid->probe.heights.high) / 3;
    ray_hit hit;
    const obstacle_slot *met = ng_first_solid_on(world, raised(self->before, lift), raised(self->beyond, lift),
                                                 world->ground | grid->probe.unwalkable, &hit);
    double rise = self->beyond.y - self->before.y;
    bool is_prop = met && !world_is_ground(world, &met->obstacle);
    uint32_t reason = ng_reason_between(grid, self->before, self->beyond);
    if (is_prop || reason == NG_PLACE_FREE)
        found->kind = NG_BARRIER_WALL;
    else if (reason == NG_PLACE_NEAR_SLOPE)
        found->kind = NG_BARRIER_SLOPE;
    else if (reason == NG_PLACE_TOO_LOW)
        found->kind = NG_BARRIER_CEILING;
    else if (fabs(rise) > grid->probe.limits.step)
        found->kind = rise > 0 ? NG_BARRIER_RISE : NG_BARRIER_FALL;
    else
        found->kind = reason == NG_PLACE_NEAR_LEDGE && !met ? NG_BARRIER_GAP : NG_BARRIER_WALL;
    if (met && found->kind == NG_BARRIER_WALL) found->obstacle = ng_obstacles_id(&world->obstacles, met);
}

/*
 * Fills in `before` and `beyond`, where an abler body's `way` leaves the start's side. If that is NULL they are where
 * the sides come nearest. If the barrier has no kind yet, it gets that of what lies between. False when there is no
 * memory.
 */
static bool place_barrier(const ng_grid *grid, side_cells ends, const ng_path *way, ng_barrier *found) {
    const ng_allocator *allocator = &grid->world->allocator;
    uint32_t diagonals = ends.diagonals;
    sides self = {grid, diagonals, .before = grid_center_of(grid, ends.start),
                  .beyond = grid_center_of(grid, ends.goal)};
    bool has_memory = ng_reach_from(&self.of_start, allocator, grid_region_graph(grid, diagonals),
                                    regions_label(&grid->regions, ends.start, diagonals)) &&
                      NG_APPEND(allocator, self.of_goal.regions, regions_label(&grid->regions, ends.goal, diagonals));
    if (has_memory && way) follow_way(&self, way);
    if (has_memory && !way) find_nearest_places(&self);
    if (has_memory && found->kind == NG_BARRIER_NONE) name_what_is_between(&self, found);
    found->before = lattice_point_in_world(grid_lattice(grid), self.before);
    found->beyond = lattice_point_in_world(grid_lattice(grid), self.beyond);
    ng_reach_destroy(&self.of_start, allocator);
    ng_reach_destroy(&self.of_goal, allocator);
    return has_memory;
}

/*
 * What parts two ends. The place where the two sides come nearest is often a mere wall, with the stairs that were meant
 * far off. So abler bodies are tried first, and the least change that joins the ends is the answer.
 */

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
    static const char *const names[] = {"none", "rise", "slope", "ceiling", "narrows",
                                        "fall", "gap",  "wall",  "avoided"};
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
    return !rules_of(self->grid)->is_flat || (kind != NG_BARRIER_SLOPE && kind != NG_BARRIER_FALL);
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
    return !rules_of(self->grid)->is_flat && joins_ends(self);
}

/* Returns whether self->path gets past the barrier. A drop comes last, as it would open nearly any way down, and none
 * back. */
static bool try_settings(trial *self, side_cells ends, ng_barrier *found) {
    const uint32_t fall = 1u << NG_BARRIER_FALL;
    if (try_each_setting(self, fall - 1, found) || joins_without_props(self)) return true;
    if (!joins_with_all_settings(self)) return try_each_setting(self, fall, found);
    /* Several things are in the way, so the place beyond the first is made the goal. */
    ng_barrier first = {0};
    if (!place_barrier(self->grid, ends, self->path, &first)) self->status = NG_OUT_OF_MEMORY(self->error);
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
                      place_barrier(grid, (side_cells){start.cell, goal.cell, diagonals}, self->path, found);
    ng_grid_destroy(grid);
    return has_memory ? NG_OK : NG_OUT_OF_MEMORY(self->error);
}

static ng_status examine(trial *self, ng_barrier *found) {
    const ng_grid *grid = self->grid;
    NG_TRY(ng_check_point(self->start, INFINITY, "start", self->error));
    NG_TRY(ng_check_point(self->goal, INFINITY, "goal", self->error));
    NG_TRY(ng_query_settle(self->search, grid, self->start, (ng_points){&self->goal, 1}, &self->options, self->error));
    const query *asked = &self->search->query;
    if (asked->outcome == NG_FOUND && self->options.avoid)
        return ng_find_avoided_barrier(self->search, grid, self->start, self->goal, &self->options, self->path, found,
                                       self->error);
    if (asked->outcome != NG_NO_PATH) return NG_OK;
    double reach = NG_MAX(self->options.snap, self->options.within) / grid_lattice(grid)->cell_size;
    query_end start = asked->start;
    query_end goal = ng_locate_end(grid, grid_point_of(grid, self->goal), reach);
    if (goal.state != END_READY) return NG_OK;
    /* Another body might take the ends as given to be on other floors. */
    self->start = point_of_end(grid, start);
    self->goal = point_of_end(grid, goal);
    self->options.snap = self->options.within = 0;
    self->options.avoid = 0;
    side_cells ends = {start.cell, goal.cell, diagonals_of(&self->options)};
    bool opens = grid->probe.kind != PROBE_SPHERE && try_settings(self, ends, found);
    NG_TRY(self->status);
    if (!place_barrier(grid, ends, opens ? self->path : NULL, found)) return NG_OUT_OF_MEMORY(self->error);
    return found->flags ? place_worst(self, ends.diagonals, found) : NG_OK;
}

/* This is apart, so that their copy is off the stack while grids are mapped. */
NG_NOINLINE ng_status take_options(trial *self, const ng_options *options) {
    ng_options given;
    NG_TRY(ng_options_import(&given, options, self->grid, self->error));
    ng_options_init(&self->options, sizeof self->options);
    self->options.diagonals = diagonals_of(&given);
    self->options.snap = given.snap;
    self->options.within = given.within;
    self->options.avoid = given.avoid;
    return NG_OK;
}

ng_status ng_find_barrier(ng_grid *grid, ng_vec3 start, ng_vec3 goal, const ng_options *options, uint64_t max_cells,
                          ng_barrier *barrier, size_t size, ng_error *error) {
    NG_TRY(ng_grid_check_cells(grid, "finding a barrier", error));
    NG_REQUIRE(barrier, error);
    trial *self = ng_allocate_zeroed(&grid->world->allocator, 1, sizeof *self);
    if (!self) return NG_OUT_OF_MEMORY(error);
    self->grid = grid;
    self->start = start;
    self->goal = goal;
    self->error = error;
    int64_t cells = (int64_t)grid_lattice(grid)->width * grid_lattice(grid)->depth;
    self->maps_left = max_cells / (uint64_t)NG_MAX(cells, grid->map.walkable_count + 1);
    ng_barrier ours = {0};
    ng_status status = take_options(self, options);
    if (status == NG_OK) status = ng_search_create(grid->world, &self->search, error);
    if (status == NG_OK) status = ng_path_create(grid->world, &self->path, error);
    if (status == NG_OK) status = examine(self, &ours);
    ng_path_destroy(self->path);
    ng_search_destroy(self->search);
    ng_release(&grid->world->allocator, self);
    if (status == NG_OK) ng_struct_export(barrier, size, &ours, sizeof ours);
    return status;
}
