/* Playing the scene's events, with a walker on each path. */
#include "model/viewer.h"

#include <math.h>
#include <stdlib.h>

#define TICK_SECONDS 0.05
/* A long jump takes longer ticks, so that scrubbing stays quick. */
#define MOST_TICKS 1000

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

void timeline_renew_walkers(viewer *self) {
    event_timeline *timeline = &self->timeline;
    if (!timeline->has_begun) return;
    uint32_t count = self->scene_info.path_count;
    ng_walker **walkers = calloc((size_t)count + 1, sizeof(ng_walker *));
    ng_vec3 *positions = calloc((size_t)count + 1, sizeof *positions);
    if (!walkers || !positions) count = 0;
    for (uint32_t n = 0; n < count; n++) {
        if (ng_stage_create_walker(self->stage, n, &walkers[n], NULL) != NG_OK) continue;
        if (count == timeline->walker_count && timeline->walkers[n])
            ng_walker_set_position(walkers[n], timeline->positions[n], NULL);
        /* A walker plans at its first step, and the one on show must have its route even while time stands still. */
        if (n == self->selected_path) ng_walker_step(walkers[n], timeline->walker_search, 0, NULL);
        positions[n] = ng_walker_position(walkers[n]);
    }
    free_walkers(timeline);
    timeline->walkers = walkers;
    timeline->positions = positions;
    timeline->walker_count = count;
}

static bool tick(viewer *self, double time) {
    event_timeline *timeline = &self->timeline;
    ng_error error;
    if (!viewer_accepts(self, ng_stage_set_time(self->stage, time, &error), &error)) return false;
    for (uint32_t n = 0; n < timeline->walker_count; n++) {
        /* One whose options the grid refuses stands still; the status of its path tells why. */
        if (!timeline->walkers[n]) continue;
        ng_walker_step(timeline->walkers[n], timeline->walker_search, time - timeline->time, NULL);
        timeline->positions[n] = ng_walker_position(timeline->walkers[n]);
    }
    timeline->time = time;
    return true;
}

static bool start_over(viewer *self) {
    event_timeline *timeline = &self->timeline;
    ng_error error;
    if (!timeline->walker_search &&
        !viewer_accepts(self, ng_search_create(ng_stage_world(self->stage), &timeline->walker_search, &error), &error))
        return false;
    free_walkers(timeline);
    timeline->time = 0;
    timeline->has_begun = true;
    timeline_renew_walkers(self);
    return tick(self, 0);
}

/* Walkers cannot go backwards, so an earlier time is played again from the start. */
void timeline_seek(viewer *self, double time) {
    event_timeline *timeline = &self->timeline;
    uint64_t revision = ng_world_revision(ng_stage_world(self->stage));
    time = fmin(fmax(time, 0), NG_MAX_LENGTH);
    bool ok = (timeline->has_begun && time >= timeline->time) || start_over(self);
    double from = timeline->time;
    int ticks = (int)fmin(ceil((time - from) / TICK_SECONDS), MOST_TICKS);
    for (int n = 1; ok && n <= ticks; n++) ok = tick(self, n == ticks ? time : from + (time - from) * n / ticks);
    timeline->is_playing = timeline->is_playing && ok;
    if (self->scene_info.event_count == 0 || revision == ng_world_revision(ng_stage_world(self->stage))) return;
    self->stale.obstacles = true;
    routes_invalidate(self);
}

static bool is_over(const viewer *self) {
    const event_timeline *timeline = &self->timeline;
    for (uint32_t n = 0; n < timeline->walker_count; n++) {
        if (timeline->walkers[n] && ng_walker_state(timeline->walkers[n]) != NG_WALKER_ARRIVED) return false;
    }
    return timeline->has_begun && timeline->time >= self->scene_info.duration;
}

void timeline_play(viewer *self, double seconds) {
    if (!self->timeline.is_playing) return;
    timeline_seek(self, self->timeline.time + seconds * self->timeline.speed);
    if (is_over(self)) self->timeline.is_playing = false;
}

void timeline_toggle(viewer *self) {
    if (!self->timeline.is_playing && is_over(self)) timeline_seek(self, 0);
    self->timeline.is_playing = !self->timeline.is_playing;
}

/* Only a new stage stands before the events of time 0. */
void timeline_rewind(viewer *self) {
    ng_error error;
    timeline_free(&self->timeline);
    viewer_accepts(self, viewer_restage(self, &error), &error);
}

double timeline_length(const viewer *self) {
    double longest = 1;
    ng_scene_path ends;
    /* Twice the straight line: the paths' own lengths would change under the slider as it is dragged. */
    for (uint32_t n = 0; ng_scene_get_path(scene_of(self), n, &ends, sizeof ends, NULL) == NG_OK; n++)
        longest = fmax(longest, 2 * hypot(ends.goal.x - ends.start.x, ends.goal.z - ends.start.z) / ends.speed);
    return ceil(fmax(self->scene_info.duration + longest / 2, longest));
}
