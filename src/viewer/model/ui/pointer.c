#include "model/ui/pointer.h"

bool pointer_on_grid_plane(const pointer_state *self, const orbit_camera *camera, const document *doc, ng_vec3 *point) {
    vec3s hit;
    if (!self->is_inside || !ray_meets_level(camera_ray(camera, self->at), grid_height(doc), &hit)) return false;
    *point = to_world(doc, hit);
    return true;
}

bool pointer_cell(const pointer_state *self, const orbit_camera *camera, const document *doc, ng_cell *cell) {
    ng_vec3 point;
    return pointer_on_grid_plane(self, camera, doc, &point) &&
           ng_world_cell_at(ng_stage_world(doc->stage), point, cell);
}
