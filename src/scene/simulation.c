#include "scene/simulation.h"

/* Ticks times walkers. Every track is held in memory. */
#define MOST_SAMPLES 2e7

static bool add_sample(const simulation *self, walk *each, const ng_walker_info *info) {
    const ng_allocator *allocator = &self->scene->allocator;
    ng_vec3 at = info->position;
    if (!self->scene->world.ground) at.y = self->scene->world.origin.y;
    return NG_APPEND(allocator, each->track, at) && NG_APPEND(allocator, each->headings, info->heading);
}

/* One that has arrived is stepped too, as it may be built over. Its track pauses for as long as it stands. */
static ng_status step_walk(simulation *self, walk *each, double seconds) {
    ng_walker_info before = each->info;
    uint32_t number = (uint32_t)(each - self->walks.items);
    const ng_scene_path *asked = &self->scene->paths.items[number].ends;
    if (asked->flags & NG_SCENE_PATH_FOLLOWS)
        NG_TRY(
            ng_stage_chase(self->stage, number, each->walker, self->walks.items[asked->followed].walker, self->error));
    NG_TRY(ng_walker_step(each->walker, self->search, seconds, self->error));
    ng_walker_get_info(each->walker, &each->info, sizeof each->info);
    ng_vec3 at = each->info.position;
    double rise = self->scene->world.ground ? at.y - before.position.y : 0;
    double moved = hypot(hypot(at.x - before.position.x, at.z - before.position.z), rise);
    if (before.state == NG_WALKER_ARRIVED && each->info.state == NG_WALKER_ARRIVED && moved == 0) return NG_OK;
    if (each->track.count > 0) each->distance += moved;
    while (each->track.count < self->ticks) {
        if (!add_sample(self, each, &before)) return NG_OUT_OF_MEMORY(self->error);
    }
    return add_sample(self, each, &each->info) ? NG_OK : NG_OUT_OF_MEMORY(self->error);
}

static ng_status check_length(const simulation *self, double ticks) {
    if (ticks * (double)NG_MAX(self->walks.count, 1) <= MOST_SAMPLES) return NG_OK;
    return NG_FAIL(self->error, NG_ERROR_LIMIT,
                   "the run is over the limit of %.0f ticks times walkers; raise dt or shorten the duration",
                   MOST_SAMPLES);
}

/* Once the events are over a route is final, so a walk that is too long is refused before its track is stored. */
static ng_status check_route_ahead(const simulation *self, size_t number) {
    const walk *each = &self->walks.items[number];
    size_t count = ng_walker_copy_route(each->walker, NULL, 0);
    if (each->info.state != NG_WALKER_MOVING || count == 0) return NG_OK;
    ng_vec3 *route = ng_allocate(&self->scene->allocator, count, sizeof *route), at = each->info.position;
    if (!route) return NG_OUT_OF_MEMORY(self->error);
    ng_walker_copy_route(each->walker, route, count);
    double length = 0;
    for (size_t n = 0; n < count; at = route[n++]) length += hypot(route[n].x - at.x, route[n].z - at.z);
    ng_release(&self->scene->allocator, route);
    return check_length(self, (double)self->ticks + length / self->scene->paths.items[number].ends.speed / self->dt);
}

/* A chaser may have to wait half a second for its next search. */
static bool awaits_search(const simulation *self, size_t last_moved) {
    const double longest_wait = 0.5;
    for (size_t n = 0;
         n < self->walks.count && (double)(self->ticks - last_moved - 1) * self->dt <= longest_wait + self->dt; n++) {
        bool follows = self->scene->paths.items[n].ends.flags & NG_SCENE_PATH_FOLLOWS;
        if (follows && (self->walks.items[n].info.state == NG_WALKER_WAITING || self->ticks == last_moved + 1))
            return true;
    }
    return false;
}

static ng_status run_ticks(simulation *self, double duration) {
    ng_scene_info scene;
    ng_scene_get_info(self->scene, &scene, sizeof scene);
    double last_tick = isinf(duration) ? ceil(scene.duration / self->dt - 1e-9) : floor(duration / self->dt + 1e-9);
    NG_TRY(check_length(self, last_tick));
    size_t last_moved = SIZE_MAX;
    for (bool goes_on = true; goes_on; self->ticks++) {
        NG_TRY(check_length(self, (double)self->ticks));
        NG_TRY(ng_stage_set_time(self->stage, (double)self->ticks * self->dt, self->error));
        goes_on = (double)self->ticks < last_tick;
        for (size_t n = 0; n < self->walks.count; n++) {
            NG_TRY(step_walk(self, &self->walks.items[n], self->ticks ? self->dt : 0));
            if (isinf(duration) && (double)self->ticks == last_tick) NG_TRY(check_route_ahead(self, n));
            if (self->walks.items[n].info.state == NG_WALKER_MOVING) last_moved = self->ticks;
        }
        goes_on = goes_on || (isinf(duration) && last_moved != SIZE_MAX &&
                              (last_moved == self->ticks || awaits_search(self, last_moved)));
    }
    return NG_OK;
}

static ng_status simulate(simulation *self, double duration) {
    ng_error *error = self->error;
    NG_TRY(ng_check_positive(self->dt, NG_MAX_LENGTH, "dt", error));
    NG_TRY(ng_check_range(duration, 0, INFINITY, "duration", error));
    NG_TRY(ng_stage_set_time(self->stage, 0, error));
    NG_TRY(ng_search_create(ng_stage_world(self->stage), &self->search, error));
    for (uint32_t n = 0; n < self->scene->paths.count; n++) {
        if (!NG_APPEND(&self->scene->allocator, self->walks, (walk){.walker = NULL})) return NG_OUT_OF_MEMORY(error);
        NG_TRY(ng_stage_create_walker(self->stage, n, &self->walks.items[n].walker, error));
    }
    return run_ticks(self, duration);
}

ng_status ng_simulate(simulation *made, ng_stage *stage, double dt, double duration, ng_error *error) {
    *made = (simulation){.stage = stage, .scene = ng_stage_scene(stage), .error = error, .dt = dt};
    return simulate(made, duration);
}

void ng_simulation_free(simulation *self) {
    const ng_allocator *allocator = &self->scene->allocator;
    for (size_t n = 0; n < self->walks.count; n++) {
        ng_walker_destroy(self->walks.items[n].walker);
        ng_release(allocator, self->walks.items[n].track.items);
        ng_release(allocator, self->walks.items[n].headings.items);
    }
    ng_release(allocator, self->walks.items);
    ng_search_destroy(self->search);
}
