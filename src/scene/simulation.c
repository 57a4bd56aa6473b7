#include "scene/simulation.h"

/* Ticks times walkers. Every track is held in memory. */
#define MOST_SAMPLES 2e7
/* Seconds. It is longer than any member takes to find that it is blocked. */
#define LONGEST_WITHOUT_HEADWAY 120

static bool add_sample(const simulation *self, walk *each, const ng_walker_info *info) {
    const ng_allocator *allocator = &self->scene->allocator;
    ng_vec3 at = info->position;
    if (!self->scene->world.ground) at.y = self->scene->world.origin.y;
    return NG_APPEND(allocator, each->track, at) && NG_APPEND(allocator, each->headings, info->heading);
}

/* The track of one that has arrived pauses for as long as it stands. */
static ng_status record_walk(simulation *self, walk *each) {
    ng_walker_info before = each->info;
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

static ng_status measure_route(simulation *self, const walk *each, double *length) {
    size_t count = ng_walker_copy_route(each->walker, NULL, 0);
    if (!NG_RESERVE(&self->scene->allocator, self->route, count)) return NG_OUT_OF_MEMORY(self->error);
    const ng_vec3 *route = self->route.items;
    ng_walker_copy_route(each->walker, self->route.items, count);
    ng_vec3 at = each->info.position;
    *length = 0;
    for (size_t n = 0; n < count; at = route[n++]) *length += hypot(route[n].x - at.x, route[n].z - at.z);
    return NG_OK;
}

/* Once the events are over a route is final, so a walk that is too long is refused before its track is stored. */
static ng_status check_routes_ahead(simulation *self) {
    for (const walk *each = self->walks.items; each < self->walks.items + self->walks.count; each++) {
        if (each->info.state != NG_WALKER_MOVING) continue;
        double length;
        NG_TRY(measure_route(self, each, &length));
        double speed = self->scene->paths.items[each->path].ends.speed;
        NG_TRY(check_length(self, (double)self->ticks + length / speed / self->dt));
    }
    return NG_OK;
}

/* A chaser may have to wait half a second for its next search. */
static bool awaits_search(const simulation *self, size_t last_moved) {
    const double longest_wait = 0.5;
    if ((double)(self->ticks - last_moved - 1) * self->dt > longest_wait + self->dt) return false;
    for (const walk *each = self->walks.items; each < self->walks.items + self->walks.count; each++) {
        bool follows = self->scene->paths.items[each->path].ends.flags & NG_SCENE_PATH_FOLLOWS;
        if (follows && (each->info.state == NG_WALKER_WAITING || self->ticks == last_moved + 1)) return true;
    }
    return false;
}

static bool is_anyone_moving(const simulation *self) {
    ng_crowd_info crowd;
    ng_crowd_get_info(ng_troupe_crowd(self->troupe), &crowd, sizeof crowd);
    for (size_t n = 0; n < self->walks.count; n++) {
        if (self->walks.items[n].info.state == NG_WALKER_MOVING) return true;
    }
    return crowd.busy_count > 0;
}

/* Whether anyone has less far to go than ever, or is on a link or yet to get a route. */
static ng_status find_headway(simulation *self, bool *has_headway) {
    *has_headway = false;
    for (walk *each = self->walks.items; each < self->walks.items + self->walks.count; each++) {
        double left;
        NG_TRY(measure_route(self, each, &left));
        bool is_nearer = each->info.state == NG_WALKER_MOVING && left < each->least_left;
        ng_vec3 velocity = each->info.velocity;
        bool crosses = each->info.on_link && (velocity.x != 0 || velocity.y != 0 || velocity.z != 0);
        *has_headway = *has_headway || is_nearer || crosses || each->info.state == NG_WALKER_PLANNING;
        if (each->info.state == NG_WALKER_ARRIVED) each->least_left = INFINITY;
        const ng_scene_path *path = &self->scene->paths.items[each->path].ends;
        double slowest = path->flags & NG_SCENE_PATH_SLOWED_BY_COST ? path->speed / NG_MAX_COST : path->speed;
        if (is_nearer) each->least_left = left - slowest;
    }
    return NG_OK;
}

/* Members in a jam may keep each other moving, so that none of them is ever blocked. */
static ng_status check_hope(simulation *self, size_t *last_headway, bool *has_hope) {
    size_t ticks_per_check = (size_t)fmin(ceil(1 / self->dt), UINT32_MAX);
    bool has_headway = false;
    if (self->ticks % ticks_per_check == 0) NG_TRY(find_headway(self, &has_headway));
    if (has_headway) *last_headway = self->ticks;
    *has_hope = (double)(self->ticks - *last_headway) * self->dt <= LONGEST_WITHOUT_HEADWAY;
    return NG_OK;
}

static ng_status run_tick(simulation *self) {
    double began = self->clock_ms ? self->clock_ms() : 0;
    NG_TRY(ng_stage_set_time(self->stage, (double)self->ticks * self->dt, self->error));
    NG_TRY(ng_troupe_step(self->troupe, self->ticks ? self->dt : 0, self->jobs, self->error));
    double taken = self->clock_ms ? self->clock_ms() - began : 0;
    self->total_ms += taken;
    self->worst_ms = NG_MAX(self->worst_ms, taken);
    for (size_t n = 0; n < self->walks.count; n++) NG_TRY(record_walk(self, &self->walks.items[n]));
    return NG_OK;
}

static ng_status run_ticks(simulation *self, double duration) {
    ng_scene_info scene;
    ng_scene_get_info(self->scene, &scene, sizeof scene);
    double last_tick = isinf(duration) ? ceil(scene.duration / self->dt - 1e-9) : floor(duration / self->dt + 1e-9);
    NG_TRY(check_length(self, last_tick));
    size_t last_moved = SIZE_MAX;
    size_t last_headway = (size_t)last_tick;
    for (bool goes_on = true; goes_on; self->ticks++) {
        NG_TRY(check_length(self, (double)self->ticks));
        NG_TRY(run_tick(self));
        if (is_anyone_moving(self)) last_moved = self->ticks;
        goes_on = (double)self->ticks < last_tick;
        if (goes_on || !isinf(duration)) continue;
        if ((double)self->ticks == last_tick) NG_TRY(check_routes_ahead(self));
        goes_on = last_moved != SIZE_MAX && (last_moved == self->ticks || awaits_search(self, last_moved));
        if (goes_on && self->scene->is_crowd) NG_TRY(check_hope(self, &last_headway, &goes_on));
    }
    return NG_OK;
}

static ng_status list_walks(simulation *self) {
    if (!NG_RESERVE(&self->scene->allocator, self->walks, ng_troupe_count(self->troupe)))
        return NG_OUT_OF_MEMORY(self->error);
    for (uint32_t path = 0; path < self->scene->paths.count; path++) {
        ng_troupe_group group = ng_troupe_group_of(self->troupe, path);
        for (uint32_t n = 0; n < group.count; n++)
            self->walks.items[self->walks.count++] = (walk){.walker = ng_troupe_walker(self->troupe, group.first + n),
                                                            .path = path,
                                                            .place = group.count > 1 ? n + 1 : 0,
                                                            .least_left = INFINITY};
    }
    return NG_OK;
}

ng_status ng_simulate(simulation *self, double duration) {
    ng_error *error = self->error;
    self->scene = ng_stage_scene(self->stage);
    NG_TRY(ng_check_positive(self->dt, NG_MAX_LENGTH, "dt", error));
    NG_TRY(ng_check_range(duration, 0, INFINITY, "duration", error));
    NG_TRY(ng_stage_set_time(self->stage, 0, error));
    NG_TRY(ng_troupe_create(self->stage, 0, &self->troupe, error));
    NG_TRY(list_walks(self));
    return run_ticks(self, duration);
}

void ng_simulation_free(simulation *self) {
    const ng_allocator *allocator = &self->scene->allocator;
    for (size_t n = 0; n < self->walks.count; n++) {
        ng_release(allocator, self->walks.items[n].track.items);
        ng_release(allocator, self->walks.items[n].headings.items);
    }
    ng_release(allocator, self->walks.items);
    ng_release(allocator, self->route.items);
    ng_troupe_destroy(self->troupe);
}
