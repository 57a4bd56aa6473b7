/* The answers to the scene's paths. They are searched for in slices, so that no search holds up a frame. */
#include "model/viewer.h"

#include "arguments.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXPANSIONS_PER_SLICE = 128 };

static void free_paths(route_table *self) {
    while (self->count > 0) ng_path_destroy(self->items[--self->count].path);
    free(self->items);
    self->items = NULL;
}

void routes_free(route_table *self) {
    free_paths(self);
    ng_search_destroy(self->shown.search);
    ng_search_destroy(self->others.search);
}

ng_status routes_reset(viewer *self, ng_error *error) {
    route_table *routes = &self->routes;
    const ng_world *world = ng_stage_world(self->stage);
    free_paths(routes);
    if (!routes->shown.search) TRY(ng_search_create(world, &routes->shown.search, error));
    if (!routes->others.search) TRY(ng_search_create(world, &routes->others.search, error));
    routes->items = calloc((size_t)self->scene_info.path_count + 1, sizeof *routes->items);
    if (!routes->items) return REFUSE(error, "out of memory");
    for (; routes->count < self->scene_info.path_count; routes->count++)
        TRY(ng_path_create(world, &routes->items[routes->count].path, error));
    return NG_OK;
}

void routes_invalidate(viewer *self) {
    route_table *routes = &self->routes;
    for (uint32_t n = 0; n < routes->count; n++) routes->items[n].is_stale = true;
    routes->next_stale = 0;
    routes->shown.is_begun = routes->shown.is_running = routes->others.is_running = false;
    routes->is_stepping = routes->is_playing = false;
    routes->refusal[0] = '\0';
    self->stale.routes = self->stale.states = true;
}

static void record_answer(viewer *self, sliced_search *job, ng_status status, const ng_error *error) {
    route *answer = &self->routes.items[job->number];
    *answer = (route){.path = answer->path, .milliseconds = job->milliseconds, .is_answered = status == NG_OK};
    job->is_running = false;
    self->stale.routes = true;
    if (job != &self->routes.shown) return;
    self->stale.states = true;
    self->routes.is_stepping = self->routes.is_playing = false;
    if (status != NG_OK) snprintf(self->routes.refusal, sizeof self->routes.refusal, "%s", error->message);
}

static ng_status begin_query(viewer *self, sliced_search *job, ng_error *error) {
    ng_scene_path ends;
    ng_options options;
    ng_grid *grid;
    TRY(ng_scene_get_path(scene_of(self), job->number, &ends, sizeof ends, error));
    TRY(ng_scene_get_path_options(scene_of(self), job->number, &options, sizeof options, error));
    TRY(ng_stage_grid(self->stage, ends.agent, &grid, error));
    double began = milliseconds_now();
    TRY(ng_search_begin(job->search, grid, ends.start, ends.goal, &options, error));
    job->milliseconds = milliseconds_now() - began;
    return NG_OK;
}

static void begin(viewer *self, sliced_search *job, uint32_t number) {
    ng_error error;
    job->number = number;
    ng_status status = begin_query(self, job, &error);
    job->is_begun = job->is_running = status == NG_OK;
    if (status != NG_OK) record_answer(self, job, status, &error);
}

static void expand(viewer *self, sliced_search *job, uint64_t expansions) {
    if (!job->is_running) return;
    ng_error error;
    uint32_t progress = NG_SEARCH_RUNNING;
    double began = milliseconds_now();
    ng_status status = ng_search_step(job->search, expansions, &progress, &error);
    bool is_done = status == NG_OK && progress == NG_SEARCH_DONE;
    if (is_done) status = ng_search_finish(job->search, self->routes.items[job->number].path, &error);
    job->milliseconds += milliseconds_now() - began;
    if (is_done || status != NG_OK) record_answer(self, job, status, &error);
}

static bool selected_is_pending(const viewer *self) {
    const route_table *routes = &self->routes;
    return self->selected_path < routes->count && routes->items[self->selected_path].is_stale && !routes->is_stepping;
}

bool routes_are_pending(const viewer *self) {
    return selected_is_pending(self) || self->routes.next_stale < self->routes.count;
}

static void work_on(viewer *self, sliced_search *job, uint32_t number) {
    if (!job->is_running) begin(self, job, number);
    expand(self, job, EXPANSIONS_PER_SLICE);
}

void routes_work(viewer *self, double milliseconds) {
    route_table *routes = &self->routes;
    double ends = milliseconds_now() + milliseconds;
    while (routes_are_pending(self) && milliseconds_now() < ends) {
        if (selected_is_pending(self))
            work_on(self, &routes->shown, self->selected_path);
        else if (routes->next_stale == self->selected_path || !routes->items[routes->next_stale].is_stale)
            routes->next_stale++;
        else
            work_on(self, &routes->others, routes->next_stale);
    }
}

void routes_play(viewer *self, double seconds) {
    route_table *routes = &self->routes;
    if (!routes->is_playing) return;
    routes->nodes_due += seconds * routes->nodes_per_second;
    uint64_t nodes = (uint64_t)routes->nodes_due;
    if (nodes == 0) return;
    routes->nodes_due -= (double)nodes;
    expand(self, &routes->shown, nodes);
    self->stale.states = true;
}

const ng_path *route_path(const viewer *self, uint32_t number) {
    return number < self->routes.count && self->routes.items[number].is_answered ? self->routes.items[number].path
                                                                                 : NULL;
}

void search_restart(viewer *self) {
    route_table *routes = &self->routes;
    if (self->selected_path >= routes->count) return;
    routes->items[self->selected_path].is_answered = false;
    routes->items[self->selected_path].is_stale = true;
    routes->is_stepping = routes->is_playing = true;
    routes->nodes_due = 0;
    self->layers[LAYER_SETS] = self->stale.routes = self->stale.states = true;
    begin(self, &routes->shown, self->selected_path);
}

void search_toggle(viewer *self) {
    if (self->routes.is_stepping)
        self->routes.is_playing = !self->routes.is_playing;
    else
        search_restart(self);
}

void search_step(viewer *self) {
    if (!self->routes.is_stepping) search_restart(self);
    self->routes.is_playing = false;
    expand(self, &self->routes.shown, 1);
    self->stale.states = true;
}

void search_finish(viewer *self) {
    self->routes.is_stepping = self->routes.is_playing = false;
}
