#include "viewer/model/scene/timeline.h"

#include "cli/arguments.h"

#include <math.h>
#include <stdlib.h>

#define TICK_SECONDS 0.05
/* A long jump takes longer ticks, so that scrubbing stays quick. */
#define MOST_TICKS 1000
/* A guess at how far one walks for each unit climbed, with the way to the stairs. */
#define WALK_PER_RISE 10

static void free_walkers(event_timeline *self) {
    ng_troupe_destroy(self->troupe);
    free(self->notes);
    self->troupe = NULL;
    self->notes = NULL;
    self->walker_count = 0;
}

void timeline_free(event_timeline *self) {
    free_walkers(self);
    *self = (event_timeline){.speed = self->speed};
}

ng_walker *walker_of_path(const event_timeline *self, uint32_t path) {
    ng_troupe_group group = ng_troupe_group_of(self->troupe, path);
    return group.count > 0 ? ng_troupe_walker(self->troupe, group.first) : NULL;
}

static void take_over(ng_walker *walker, const walker_note *old, const document *doc) {
    ng_options options;
    ng_walker_set_position(walker, old->position, NULL);
    if (old->is_ordered && ng_scene_get_path_options(scene_of(doc), old->path, &options, sizeof options, NULL) == NG_OK)
        ng_walker_set_goal(walker, old->goal, &options, NULL);
}

/* A group takes over from the old one of its path, if that was as large. At the start, the scene has the say. */
static void renew_group(event_timeline *self, const event_timeline *old, const document *doc, uint32_t path) {
    ng_troupe_group group = ng_troupe_group_of(self->troupe, path);
    ng_troupe_group before = ng_troupe_group_of(old->troupe, path);
    bool has_lost_paths = ng_troupe_group_of(old->troupe, doc->scene_info.path_count).count > 0;
    bool goes_on = old->notes && before.count == group.count && !has_lost_paths && self->time > 0;
    for (uint32_t n = 0; n < group.count; n++) {
        ng_walker *walker = ng_troupe_walker(self->troupe, group.first + n);
        walker_note *note = &self->notes[group.first + n];
        *note = goes_on ? old->notes[before.first + n] : (walker_note){.path = path};
        if (goes_on) take_over(walker, note, doc);
        note->position = ng_walker_position(walker);
    }
}

void timeline_renew_walkers(event_timeline *self, const document *doc) {
    if (!self->has_begun) return;
    event_timeline old = *self;
    self->troupe = NULL;
    ng_troupe_create(doc->stage, NG_TROUPE_SKIP_REFUSED, &self->troupe, NULL);
    self->walker_count = ng_troupe_count(self->troupe);
    self->notes = calloc((size_t)self->walker_count + 1, sizeof *self->notes);
    if (!self->notes) free_walkers(self);
    for (uint32_t path = 0; self->notes && path < doc->scene_info.path_count; path++)
        renew_group(self, &old, doc, path);
    free_walkers(&old);
    /* A walker plans at its first step, and the one on show must have its route even while time stands still. */
    ng_troupe_step(self->troupe, 0, NULL, NULL);
}

static ng_status tick(event_timeline *self, document *doc, double time, ng_error *error) {
    TRY(ng_stage_set_time(doc->stage, time, error));
    if (self->troupe) TRY(ng_troupe_step(self->troupe, time - self->time, NULL, error));
    for (uint32_t n = 0; n < self->walker_count; n++)
        self->notes[n].position = ng_walker_position(ng_troupe_walker(self->troupe, n));
    self->time = time;
    return NG_OK;
}

static ng_status start_over(event_timeline *self, document *doc, ng_error *error) {
    free_walkers(self);
    self->time = 0;
    self->has_begun = true;
    TRY(ng_stage_set_time(doc->stage, 0, error));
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
        uint32_t state = ng_walker_state(ng_troupe_walker(self->troupe, n));
        if (state != NG_WALKER_ARRIVED && state != NG_WALKER_BLOCKED) return false;
    }
    ng_crowd_info crowd;
    ng_crowd_get_info(ng_troupe_crowd(self->troupe), &crowd, sizeof crowd);
    return self->has_begun && crowd.busy_count == 0 && self->time >= doc->scene_info.duration;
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
