#include "viewer/model/command.h"

#include "viewer/model/edits.h"
#include "viewer/model/picture/bodies.h"
#include "viewer/model/shapes/picking.h"

#include <math.h>
#include <stdlib.h>

void command_toggle(viewer *self) {
    self->is_commanding = !self->is_commanding;
    if (self->is_commanding && !is_crowd(&self->doc)) edit_crowd(self, true);
    command_deselect(self);
}

void command_deselect(viewer *self) {
    for (uint32_t n = 0; n < self->timeline.walker_count; n++) self->timeline.notes[n].is_selected = false;
}

static bool is_between(float value, float end, float other_end) {
    return value >= fminf(end, other_end) && value <= fmaxf(end, other_end);
}

void command_select_box(viewer *self, vec2s corner, vec2s opposite, bool adds) {
    picture_sources from = viewer_sources(self);
    if (!adds) command_deselect(self);
    for (uint32_t n = 0; n < self->timeline.walker_count; n++) {
        vec3s middle = body_shape(&from, n).position;
        vec2s at;
        self->timeline.notes[n].is_selected |=
            middle.y <= self->camera.cut && camera_project(&self->camera, middle, &at) &&
            is_between(at.x, corner.x, opposite.x) && is_between(at.y, corner.y, opposite.y);
    }
}

/* The number of walkers if there is none. */
static uint32_t body_under_pointer(viewer *self) {
    picture_sources from = viewer_sources(self);
    sight_ray ray = camera_sight(&self->camera, self->pointer.at);
    uint32_t nearest = self->timeline.walker_count;
    float least = INFINITY;
    for (uint32_t n = 0; n < self->timeline.walker_count; n++) {
        instance body = body_shape(&from, n);
        float distance = instance_hit(&body, MESH_ROUND, ray);
        if (distance >= least) continue;
        least = distance;
        nearest = n;
    }
    return nearest;
}

static size_t list_selected(const event_timeline *timeline, ng_member_id *ids) {
    size_t count = 0;
    for (uint32_t n = 0; ids && n < timeline->walker_count; n++) {
        if (timeline->notes[n].is_selected) ids[count++] = ng_walker_member(ng_troupe_walker(timeline->troupe, n));
    }
    return count;
}

static void send(viewer *self, ng_members group, ng_vec3 goal, bool keeps_formation) {
    event_timeline *timeline = &self->timeline;
    ng_error error;
    ng_options options;
    ng_options_init(&options, sizeof options);
    options.flags = NG_OPTION_PARTIAL;
    ng_status status = ng_crowd_order(ng_troupe_crowd(timeline->troupe), group, goal, &options,
                                      keeps_formation ? NG_ORDER_KEEP_FORMATION : 0, &error);
    if (!notice_check(&self->notice, status, &error)) return;
    for (uint32_t n = 0; n < timeline->walker_count; n++) {
        if (!timeline->notes[n].is_selected) continue;
        ng_walker_info info;
        ng_walker_get_info(ng_troupe_walker(timeline->troupe, n), &info, sizeof info);
        timeline->notes[n].is_ordered = true;
        timeline->notes[n].goal = info.goal;
    }
    timeline->is_playing = true;
}

void command_click(viewer *self, bool is_shifted) {
    uint32_t hit = body_under_pointer(self);
    if (hit < self->timeline.walker_count) {
        if (!is_shifted) command_deselect(self);
        self->timeline.notes[hit].is_selected = true;
        return;
    }
    ng_vec3 point;
    ng_cell cell;
    if (!pointer_cell(&self->pointer, &self->camera, &self->doc, &cell) ||
        !pointer_on_ground(&self->pointer, &self->camera, &self->doc, &point))
        return;
    ng_member_id *ids = calloc((size_t)self->timeline.walker_count + 1, sizeof *ids);
    if (!ids) return;
    ng_members group = {ids, list_selected(&self->timeline, ids)};
    if (group.count > 0)
        send(self, group, point, is_shifted);
    else
        edit_add_group(self, point);
    free(ids);
}
