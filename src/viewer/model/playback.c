#include "viewer/model/playback.h"

void playback_seek(viewer *self, double time) {
    document *doc = &self->doc;
    ng_error error;
    uint64_t revision = ng_world_revision(ng_stage_world(doc->stage));
    notice_check(&self->notice, timeline_seek(&self->timeline, doc, time, &error), &error);
    if (doc->scene_info.event_count == 0 || revision == ng_world_revision(ng_stage_world(doc->stage))) return;
    self->obstacles.is_stale = true;
    routes_invalidate(&self->routes);
}

void playback_advance(viewer *self, double seconds) {
    if (!self->timeline.is_playing) return;
    playback_seek(self, self->timeline.time + seconds * self->timeline.speed);
    if (timeline_is_over(&self->timeline, &self->doc)) self->timeline.is_playing = false;
}

void playback_toggle(viewer *self) {
    if (!self->timeline.is_playing && timeline_is_over(&self->timeline, &self->doc)) playback_seek(self, 0);
    self->timeline.is_playing = !self->timeline.is_playing;
}

/* Only a new stage stands before the events of time 0. */
void playback_rewind(viewer *self) {
    ng_error error;
    timeline_free(&self->timeline);
    notice_check(&self->notice, viewer_restage(self, &error), &error);
}

void replay_restart(viewer *self) {
    if (routes_begin_replay(&self->routes, &self->doc)) self->layers[LAYER_SETS] = true;
}

void replay_toggle(viewer *self) {
    if (self->routes.is_stepping)
        self->routes.is_playing = !self->routes.is_playing;
    else
        replay_restart(self);
}

void replay_step(viewer *self) {
    if (!self->routes.is_stepping) replay_restart(self);
    routes_step_replay(&self->routes);
}

void replay_finish(viewer *self) {
    routes_end_replay(&self->routes);
}
