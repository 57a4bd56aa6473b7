#include "viewer/model/editing.h"

#include <math.h>

bool begin_edit(viewer *self) {
    ng_error error;
    return notice_check(&self->notice, history_prepare(&self->doc.history, &error), &error);
}

bool commit_edit(viewer *self, ng_status status, const ng_error *error) {
    if (!notice_check(&self->notice, status, error)) return false;
    history_commit(&self->doc.history);
    if (self->notice.is_fault) notice_clear(&self->notice);
    return true;
}

void restage_after_edit(viewer *self) {
    ng_error error;
    notice_check(&self->notice, viewer_restage(self, &error), &error);
}

uint32_t layer_for_new_solids(const viewer *self) {
    const ng_world_info *world = &self->doc.world_info;
    const uint32_t choices[] = {world->unwalkable & ~world->ground, world->ground};
    for (size_t n = 0; n < sizeof choices / sizeof *choices; n++) {
        for (uint32_t layer = 0; layer < self->doc.scene_info.layer_count; layer++) {
            if (choices[n] >> layer & 1) return layer;
        }
    }
    return 0;
}

double size_for_new_things(const viewer *self) {
    double cell = self->doc.world_info.cell_size;
    return cell * fmax(1, round(50 * camera_pixel_size(&self->camera) / cell));
}

void add_and_select(viewer *self, const char *name, const ng_obstacle *added) {
    ng_error error;
    ng_scene_info before;
    ng_scene_get_info(scene_of(&self->doc), &before, sizeof before);
    if (commit_edit(self, ng_scene_add_obstacle(scene_of(&self->doc), name, added, &error), &error))
        select_obstacle(&self->doc, before.obstacle_count);
    restage_after_edit(self);
}
