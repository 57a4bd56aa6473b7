#include "viewer/model/ui/pointer.h"

#include "viewer/model/scene/ground.h"

bool pointer_on_ground(const pointer_state *self, const orbit_camera *camera, const document *doc, ng_vec3 *point) {
    return self->is_inside && sight_meets_ground(doc, camera_sight(camera, self->at), point);
}

bool pointer_cell(const pointer_state *self, const orbit_camera *camera, const document *doc, ng_cell *cell) {
    ng_vec3 point;
    return pointer_on_ground(self, camera, doc, &point) && ng_world_cell_at(ng_stage_world(doc->stage), point, cell);
}
