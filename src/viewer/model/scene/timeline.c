#include "model/scene/timeline.h"

#include "arguments.h"

#include <math.h>
#include <stdlib.h>

#define TICK_SECONDS 0.05
/* A long jump takes longer ticks, so that scrubbing stays quick. */
#define MOST_TICKS 1000
/* A guess at how far one walks for each unit climbed, with the way to the stairs. */
#define WALK_PER_RISE 10

static void free_walkers(event_timeline *self) {
    while (self->walker_count > 0) ng_walker_destroy(self->walkers[--self->walker_count]);
    free(self->walkers);
    free(self->positions);
    self->walkers = NULL;
    self->positions = NULL;
}

void timeline_free(event_timeline *self) {
    free_walkers(self);
    ng_search_destroy(self->walker_search);
    *self = (event_timeline){.speed = self->speed};
}

void timeline_renew_walkers(event_timeline *self, const document *doc) {
    if (!self->has_begun) return;
    uint32_t count = doc->scene_info.path_count;
    ng_walker **walkers = calloc((size_t)count + 1, sizeof(ng_walker *));
    ng_vec3 *positions = calloc((size_t)count + 1, sizeof *positions);
    if (!walkers || !positions) count = 0;
    for (uint32_t n = 0; n < count; n++) {
        if (ng_stage_create_walker(doc->stage, n, &walkers[n], NULL) != NG_OK) continue;
        if (count == self->walker_count && self->walkers[n])
            ng_walker_set_position(walkers[n], self->positions[n], NULL);
        /* A walker plans at its first step, and the one on show must have its route even while time stands still. */
        if (n == doc->selected_path) ng_walker_step(walkers[n], self->walker_search, 0, NULL);
        positions[n] = ng_walker_position(walkers[n]);
    }
    free_walkers(self);
    self->walkers = walkers;
    self->positions = positions;
    self->walker_count = count;
}

static void chase(event_timeline *self, const document *doc, uint32_t number) {
    ng_scene_path path;
    if (get_path(doc, number, &path) && (path.flags & NG_SCENE_PATH_FOLLOWS))
        ng_stage_chase(doc->stage, number, self->walkers[number], self->walkers[path.followed], NULL);
}

static ng_status tick(event_timeline *self, document *doc, double time, ng_error *error) {
    TRY(ng_stage_set_time(doc->stage, time, error));
    for (uint32_t n = 0; n < self->walker_count; n++) {
        /* One whose options the grid refuses stands still; the status of its path tells why. */
        if (!self->walkers[n]) continue;
        chase(self, doc, n);
        ng_walker_step(self->walkers[n], self->walker_search, time - self->time, NULL);
        self->positions[n] = ng_walker_position(self->walkers[n]);
    }
    self->time = time;
    return NG_OK;
}

static ng_status start_over(event_timeline *self, document *doc, ng_error *error) {
    if (!self->walker_search) TRY(ng_search_create(ng_stage_world(doc->stage), &self->walker_search, error));
    free_walkers(self);
    self->time = 0;
    self->has_begun = true;
    timeline_renew_walkers(self, doc);
    return tick(self, doc, 0, error);
}

/* Walkers cannot go backwards, so an earlier time is played again from the start. */
static ng_status play_until(event_timeline *self, document *doc, double time, ng_error *error) {
    if (!self->has_begun || time < self->time) TRY(start_over(self, doc, error));
    double from = self->time;
    int ticks = (int)fmin(ceil((time - from) / TICK_SECONDS), MOST_TICKS);
    for (int n = 1; n <= ticks; n++) {
        double next = n == ticks ? time : from + (time - from) * n / ticks;
        TRY(tick(self, doc, next, error));
    }
    return NG_OK;
}

ng_status timeline_seek(event_timeline *self, document *doc, double time, ng_error *error) {
    ng_status status = play_until(self, doc, fmin(fmax(time, 0), NG_MAX_LENGTH), error);
    if (status != NG_OK) self->is_playing = false;
    return status;
}

bool timeline_is_over(const event_timeline *self, const document *doc) {
    for (uint32_t n = 0; n < self->walker_count; n++) {
        if (self->walkers[n] && ng_walker_state(self->walkers[n]) != NG_WALKER_ARRIVED) return false;
    }
    return self->has_begun && self->time >= doc->scene_info.duration;
}

/* Twice the straight line: a path's own length would change under the slider as it is dragged. */
static double likely_length(const document *doc, const ng_scene_path *ends) {
    double rise = is_on_ground(doc) ? fabs(ends->goal.y - ends->start.y) : 0;
    return 2 * hypot(ends->goal.x - ends->start.x, ends->goal.z - ends->start.z) + WALK_PER_RISE * rise;
}

double timeline_length(const document *doc) {
    double longest = 1;
    ng_scene_path ends;
    for (uint32_t n = 0; get_path(doc, n, &ends); n++) longest = fmax(longest, likely_length(doc, &ends) / ends.speed);
    return ceil(fmax(doc->scene_info.duration + longest / 2, longest));
}
