#include "model/update.h"

#include "model/picture/markers.h"
#include "model/playback.h"

void viewer_pass_time(viewer *self, double seconds) {
    self->clock += seconds;
    self->notice.seconds_left -= seconds;
}

static void update_cells(viewer *self, const picture_sources *from) {
    document *doc = &self->doc;
    if (cells_are_behind(&self->cells, doc)) doc->blocking_floor = ng_stage_find_floor(doc->stage, doc->grid);
    if (self->routes.has_new_sets) self->cells.states_are_stale = true;
    self->routes.has_new_sets = false;
    cells_update(&self->cells, from);
    cells_expire_flashes(&self->cells, self->clock);
}

static void update_route_markers(viewer *self, const picture_sources *from) {
    float pixel_size = camera_pixel_size(&self->camera);
    if (!self->routes.has_new_answers && self->routes_pixel_size == pixel_size) return;
    markers_build_routes(&self->shapes, from);
    self->routes.has_new_answers = false;
    self->routes_pixel_size = pixel_size;
}

void viewer_update(viewer *self, double seconds, double search_ms) {
    viewer_pass_time(self, seconds);
    if (notice_has_expired(&self->notice)) notice_clear(&self->notice);
    playback_advance(self, seconds);
    routes_advance_replay(&self->routes, seconds);
    routes_work(&self->routes, &self->doc, search_ms);

    picture_sources from = viewer_sources(self);
    update_cells(self, &from);
    viewer_build_solids(self);
    update_route_markers(self, &from);
    markers_build_walkers(&self->shapes, &from);
    overlays_build(&self->shapes, &self->labels, &self->cells, &from);
}

bool viewer_is_busy(const viewer *self) {
    return self->timeline.is_playing || self->routes.is_playing || routes_are_pending(&self->routes, &self->doc) ||
           self->cells.flash_count > 0;
}
