#include "viewer/model/ui/state.h"

#include "viewer/model/scene/ground.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define NOTICE_SECONDS 8

void notice_show(notice_state *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(self->text, sizeof self->text, format, values);
    va_end(values);
    self->is_fault = false;
    self->seconds_left = NOTICE_SECONDS;
}

bool notice_check(notice_state *self, ng_status status, const ng_error *error) {
    if (status == NG_OK) return true;
    notice_show(self, "%s", error->message);
    self->is_fault = true;
    return false;
}

void notice_clear(notice_state *self) {
    self->text[0] = '\0';
}

bool notice_has_expired(const notice_state *self) {
    return *self->text && self->seconds_left < 0;
}

bool pointer_on_ground(const pointer_state *self, const orbit_camera *camera, const document *doc, ng_vec3 *point) {
    return self->is_inside && sight_meets_ground(doc, camera_sight(camera, self->at), point);
}

bool pointer_cell(const pointer_state *self, const orbit_camera *camera, const document *doc, ng_cell *cell) {
    ng_vec3 point;
    return pointer_on_ground(self, camera, doc, &point) && ng_world_cell_at(ng_stage_world(doc->stage), point, cell);
}

tool_settings tools_for(const document *doc) {
    const ng_world_info *world = &doc->world_info;
    double cell = world->cell_size;
    bool has_body = doc->agent != NG_NO_AGENT || is_on_ground(doc);
    double height = has_body ? doc->body.height : 2 * cell;
    double step = cell * fmax(1, round(height / 4 / cell));
    return (tool_settings){.snap_step = step,
                           .wall_height = step * ceil(height / step),
                           .wall_thickness = has_body ? step / 2 : cell / 2,
                           .floor_height = step * ceil(0.75 * height / step),
                           .ramp_width = step * ceil((2 * doc->body.radius + 4 * cell) / step),
                           .brush_radius = fmax(cell, round_for_saving(doc, fmax(world->size_x, world->size_z) / 40)),
                           .brush_cost = 3};
}

double snapped_length(const tool_settings *self, double length) {
    return self->snaps ? self->snap_step * round(length / self->snap_step) : length;
}

ng_vec3 snapped_point(const tool_settings *self, const document *doc, ng_vec3 point) {
    ng_vec3 origin = doc->world_info.origin;
    return (ng_vec3){round_for_saving(doc, origin.x + snapped_length(self, point.x - origin.x)),
                     round_for_saving(doc, point.y),
                     round_for_saving(doc, origin.z + snapped_length(self, point.z - origin.z))};
}
