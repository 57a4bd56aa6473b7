#include "viewer/model/scene/routes.h"

#include "cli/arguments.h"
#include "viewer/model/scene/timeline.h"

#include <navgrid/ground.h>

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* A path names only its cells. Floors lie a body apart, so the next one is the nearest in height to the last. */
static double next_height(const ng_grid *grid, ng_cell cell, double last) {
    ng_floor floors[NG_MAX_FLOORS];
    size_t count;
    double nearest = INFINITY;
    if (ng_grid_read_floors(grid, (ng_rect){cell.i, cell.k, 1, 1}, floors, NG_MAX_FLOORS, &count, NULL) != NG_OK)
        return last;
    for (size_t n = 0; n < count; n++) {
        if (fabs(floors[n].height - last) < fabs(nearest - last)) nearest = floors[n].height;
    }
    return count > 0 ? nearest : last;
}

static bool lies_in(const ng_world *world, ng_vec3 point, ng_cell cell) {
    ng_cell under;
    return ng_world_cell_at(world, point, &under) && under.i == cell.i && under.k == cell.k;
}

/* `ends` are the two points of a leap, and `cells` two that follow each other on the path. */
static bool is_leap_between(const ng_world *world, const ng_vec3 *ends, const ng_cell *cells) {
    return lies_in(world, ends[0], cells[0]) && lies_in(world, ends[1], cells[1]);
}

static void place_nodes(path_nodes *self, const ng_cell *cells, const ng_grid *grid, const ng_vec3 *points) {
    const ng_world *world = ng_grid_world(grid);
    ng_world_info info;
    ng_world_get_info(world, &info, sizeof info);
    double height = points[0].y;
    size_t leaps_taken = 0;
    for (size_t n = 0; n < self->count; n++) {
        self->centres[n] = ng_world_cell_center(world, cells[n]);
        if (!info.ground) continue;
        const ng_vec3 *leap = leaps_taken < self->leap_count ? &points[self->leaps[leaps_taken].point] : NULL;
        if (n > 0 && leap && is_leap_between(world, leap, &cells[n - 1])) {
            height = leap[1].y;
            leaps_taken++;
        }
        height = next_height(grid, cells[n], height);
        self->centres[n].y = height;
    }
}

/* A line over the mesh has no cells of its own, so its spheres lie evenly along it. */
static void place_along_line(path_nodes *self, const ng_path *path, size_t most) {
    const ng_vec3 *points = ng_path_points(path);
    ng_path_info info;
    ng_path_get_info(path, &info, sizeof info);
    double gap = 1.5 * info.length / (double)most;
    double ahead = 0;
    self->count = 0;
    for (size_t n = 0, leaps_taken = 0; n + 1 < ng_path_point_count(path); n++) {
        ng_vec3 from = points[n];
        ng_vec3 leg = {points[n + 1].x - from.x, points[n + 1].y - from.y, points[n + 1].z - from.z};
        bool is_leap = leaps_taken < self->leap_count && self->leaps[leaps_taken].point == n;
        double length = is_leap ? 0 : hypot(hypot(leg.x, leg.z), leg.y);
        leaps_taken += is_leap;
        while (ahead < length && self->count < most) {
            self->centres[self->count++] = (ng_vec3){from.x + leg.x * ahead / length, from.y + leg.y * ahead / length,
                                                     from.z + leg.z * ahead / length};
            ahead += gap;
        }
        ahead -= length;
    }
}

/* A path of a sparse world lists no cells, so it gets as many nodes as would fit along it. */
static size_t count_nodes(const ng_path *path, const ng_grid *grid) {
    ng_path_info info;
    ng_world_info world;
    ng_path_get_info(path, &info, sizeof info);
    ng_world_get_info(ng_grid_world(grid), &world, sizeof world);
    return world.flags & NG_WORLD_SPARSE ? 1 + (size_t)(info.length / world.cell_size)
                                         : ng_path_copy_cells(path, NULL, 0);
}

path_nodes nodes_of_path(const ng_path *path, const ng_grid *grid) {
    path_nodes made = {.count = 0};
    size_t count = ng_path_point_count(path) > 0 ? count_nodes(path, grid) : 0;
    size_t leap_count = ng_path_copy_links(path, NULL, 0);
    if (count == 0) return made;
    ng_cell *cells = malloc(count * sizeof *cells);
    made.centres = malloc(count * sizeof *made.centres);
    made.leaps = malloc((leap_count + 1) * sizeof *made.leaps);
    if (cells && made.centres && made.leaps) {
        made.count = ng_path_copy_cells(path, cells, count);
        made.leap_count = ng_path_copy_links(path, made.leaps, leap_count);
        ng_path_info info;
        ng_path_get_info(path, &info, sizeof info);
        if (info.algorithm == NG_ALGORITHM_NAVMESH)
            place_along_line(&made, path, count);
        else
            place_nodes(&made, cells, grid, ng_path_points(path));
    }
    free(cells);
    return made;
}

void nodes_free(path_nodes *self) {
    free(self->centres);
    free(self->leaps);
    *self = (path_nodes){.count = 0};
}

enum { EXPANSIONS_PER_SLICE = 128, MOST_CELLS_FOR_BARRIER = 1 << 22 };
#define QUIET_SECONDS 0.4

static void free_paths(route_table *self) {
    for (uint32_t n = 0; n < self->count; n++) {
        ng_path_destroy(self->items[n].path);
        nodes_free(&self->items[n].nodes);
    }
    self->count = 0;
    free(self->items);
    self->items = NULL;
}

void routes_free(route_table *self) {
    free_paths(self);
    ng_search_destroy(self->shown.search);
    ng_search_destroy(self->others.search);
}

ng_status routes_reset(route_table *self, const document *doc, ng_error *error) {
    const ng_world *world = ng_stage_world(doc->stage);
    free_paths(self);
    if (!self->shown.search) TRY(ng_search_create(world, &self->shown.search, error));
    if (!self->others.search) TRY(ng_search_create(world, &self->others.search, error));
    self->items = calloc((size_t)doc->scene_info.path_count + 1, sizeof *self->items);
    if (!self->items) return REFUSE(error, "out of memory");
    for (; self->count < doc->scene_info.path_count; self->count++)
        TRY(ng_path_create(world, &self->items[self->count].path, error));
    return NG_OK;
}

void routes_invalidate(route_table *self) {
    for (uint32_t n = 0; n < self->count; n++) self->items[n].is_stale = true;
    self->next_stale = 0;
    self->shown.is_begun = self->shown.is_running = self->others.is_running = false;
    self->is_stepping = self->is_playing = false;
    self->refusal[0] = '\0';
    self->barrier = (ng_barrier){0};
    self->awaits_barrier = false;
    self->unchanged_for = 0;
    self->has_new_answers = self->has_new_sets = true;
}

static void record_answer(route_table *self, sliced_search *job, ng_status status, const ng_error *error) {
    route *answer = &self->items[job->path_number];
    nodes_free(&answer->nodes);
    *answer = (route){.path = answer->path, .milliseconds = job->milliseconds, .is_answered = status == NG_OK};
    if (answer->is_answered) answer->nodes = nodes_of_path(answer->path, job->grid);
    job->is_running = false;
    self->has_new_answers = true;
    if (job != &self->shown) return;
    self->has_new_sets = true;
    self->is_stepping = self->is_playing = false;
    self->awaits_barrier = status == NG_OK && ng_path_outcome(answer->path) == NG_NO_PATH;
    if (status != NG_OK) snprintf(self->refusal, sizeof self->refusal, "%s", error->message);
}

typedef struct query {
    ng_scene_path ends;
    ng_options options;
    ng_grid *grid;
} query;

static ng_status get_query(const document *doc, uint32_t number, query *made, ng_error *error) {
    TRY(ng_stage_get_path(doc->stage, number, &made->ends, sizeof made->ends, error));
    TRY(ng_scene_get_path_options(scene_of(doc), number, &made->options, sizeof made->options, error));
    return ng_stage_grid(doc->stage, made->ends.agent, &made->grid, error);
}

static ng_status begin_query(const document *doc, sliced_search *job, ng_error *error) {
    query asked;
    TRY(get_query(doc, job->path_number, &asked, error));
    job->grid = asked.grid;
    double began = milliseconds_now();
    TRY(ng_search_begin(job->search, asked.grid, asked.ends.start, asked.ends.goal, &asked.options, error));
    job->milliseconds = milliseconds_now() - began;
    return NG_OK;
}

static void begin(route_table *self, const document *doc, sliced_search *job, uint32_t number) {
    ng_error error;
    job->path_number = number;
    ng_status status = begin_query(doc, job, &error);
    job->is_begun = job->is_running = status == NG_OK;
    if (status != NG_OK) record_answer(self, job, status, &error);
}

static void expand(route_table *self, sliced_search *job, uint64_t expansions) {
    if (!job->is_running) return;
    ng_error error;
    uint32_t progress = NG_SEARCH_RUNNING;
    double began = milliseconds_now();
    ng_status status = ng_search_step(job->search, expansions, &progress, &error);
    bool is_done = status == NG_OK && progress == NG_SEARCH_DONE;
    if (is_done) status = ng_search_finish(job->search, self->items[job->path_number].path, &error);
    job->milliseconds += milliseconds_now() - began;
    if (is_done || status != NG_OK) record_answer(self, job, status, &error);
}

static bool selected_is_pending(const route_table *self, const document *doc) {
    return doc->selected_path < self->count && self->items[doc->selected_path].is_stale && !self->is_stepping;
}

bool routes_are_pending(const route_table *self, const document *doc) {
    return selected_is_pending(self, doc) || self->next_stale < self->count;
}

static void work_on(route_table *self, const document *doc, sliced_search *job, uint32_t number) {
    if (!job->is_running) begin(self, doc, job, number);
    expand(self, job, EXPANSIONS_PER_SLICE);
}

void routes_work(route_table *self, const document *doc, double milliseconds) {
    double ends = milliseconds_now() + milliseconds;
    while (routes_are_pending(self, doc) && milliseconds_now() < ends) {
        if (selected_is_pending(self, doc))
            work_on(self, doc, &self->shown, doc->selected_path);
        else if (self->next_stale == doc->selected_path || !self->items[self->next_stale].is_stale)
            self->next_stale++;
        else
            work_on(self, doc, &self->others, self->next_stale);
    }
}

void routes_seek_barrier(route_table *self, const document *doc, double seconds) {
    self->unchanged_for += seconds;
    ng_options options;
    if (self->awaits_barrier && !doc->world_info.ground)
        self->awaits_barrier = get_selected_options(doc, &options) && options.avoid;
    if (!self->awaits_barrier || self->unchanged_for < QUIET_SECONDS) return;
    self->awaits_barrier = false;
    self->has_new_answers = true;
    query asked;
    if (get_query(doc, doc->selected_path, &asked, NULL) == NG_OK)
        ng_find_barrier(asked.grid, asked.ends.start, asked.ends.goal, &asked.options, MOST_CELLS_FOR_BARRIER,
                        &self->barrier, sizeof self->barrier, NULL);
}

const ng_path *route_path(const route_table *self, uint32_t number) {
    if (number >= self->count || !self->items[number].is_answered) return NULL;
    return self->items[number].path;
}

bool routes_begin_replay(route_table *self, const document *doc) {
    if (doc->selected_path >= self->count) return false;
    self->items[doc->selected_path].is_answered = false;
    self->items[doc->selected_path].is_stale = true;
    self->is_stepping = self->is_playing = true;
    self->nodes_due = 0;
    self->has_new_answers = self->has_new_sets = true;
    begin(self, doc, &self->shown, doc->selected_path);
    return true;
}

void routes_advance_replay(route_table *self, double seconds) {
    if (!self->is_playing) return;
    self->nodes_due += seconds * self->nodes_per_second;
    uint64_t nodes = (uint64_t)self->nodes_due;
    if (nodes == 0) return;
    self->nodes_due -= (double)nodes;
    expand(self, &self->shown, nodes);
    self->has_new_sets = true;
}

void routes_step_replay(route_table *self) {

    self->is_playing = false;
    expand(self, &self->shown, 1);
    self->has_new_sets = true;
}

void routes_end_replay(route_table *self) {
    self->is_stepping = self->is_playing = false;
}
