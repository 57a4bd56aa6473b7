#include "viewer/model/update.h"

#include "viewer/model/picture/links.h"
#include "viewer/model/picture/markers.h"
#include "viewer/model/playback.h"
#include "viewer/model/roaming.h"

void viewer_pass_time(viewer *self, double seconds) {
    self->clock += seconds;
    self->notice.seconds_left -= seconds;
}

static void update_cells(viewer *self, const picture_sources *from, double milliseconds) {
    document *doc = &self->doc;
    if (cells_are_behind(&self->cells, doc) || (doc->grid && !has_cells(doc))) document_check_grid(doc);
    if (self->routes.has_new_sets) self->cells.states_are_stale = true;
    self->routes.has_new_sets = false;
    cells_update(&self->cells, from, milliseconds);
    flashes_expire(&self->cells.flashes, self->clock);
}

static void update_route_markers(viewer *self, const picture_sources *from) {
    float pixel_size = camera_pixel_size(&self->camera);
    bool looks_the_same =
        self->routes_pixel_size == pixel_size && self->routes_selected_link == self->doc.selected_link;
    if (!self->routes.has_new_answers && looks_the_same) return;
    markers_build_routes(&self->shapes, from);
    links_build(&self->shapes, from);
    self->routes_selected_link = self->doc.selected_link;
    self->routes.has_new_answers = false;
    self->routes_pixel_size = pixel_size;
}

void viewer_update(viewer *self, double seconds, double search_ms) {
    viewer_pass_time(self, seconds);
    if (notice_has_expired(&self->notice)) notice_clear(&self->notice);
    playback_advance(self, seconds);
    roam_advance(self, seconds);
    routes_advance_replay(&self->routes, seconds);
    routes_work(&self->routes, &self->doc, search_ms);
    routes_seek_barrier(&self->routes, &self->doc, seconds);

    picture_sources from = viewer_sources(self);
    update_cells(self, &from, search_ms / 2);
    viewer_build_solids(self);
    update_route_markers(self, &from);
    polygons_update(&self->polygons, &self->shapes, &from, search_ms / 2);
    markers_build_walkers(&self->shapes, &from);
    overlays_build(&self->shapes, &self->labels, &self->cells, &from);
}

void viewer_catch_up(viewer *self, double milliseconds) {
    picture_sources from = viewer_sources(self);
    routes_work(&self->routes, &self->doc, milliseconds);
    if (cells_are_pending(&self->cells, &from)) update_cells(self, &from, milliseconds / 2);
}

bool viewer_is_busy(const viewer *self) {
    picture_sources from = viewer_sources(self);
    return self->flying || self->timeline.is_playing || self->routes.is_playing || self->routes.awaits_barrier ||
           routes_are_pending(&self->routes, &self->doc) || self->cells.flashes.count > 0 ||
           self->polygons.is_pending || cells_are_pending(&self->cells, &from);
}
