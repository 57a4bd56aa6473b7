#include "viewer/model/cut.h"

#include <math.h>

cut_range cut_limits(const viewer *self) {
    const document *doc = &self->doc;
    local_box level = self->obstacles.level;
    return (cut_range){to_world(doc, level.least).y + doc->world_info.cell_size, to_world(doc, level.most).y};
}

double cut_height(const viewer *self) {
    return fmin(self->doc.anchor.y + self->camera.cut, cut_limits(self).highest);
}

void cut_set(viewer *self, double height) {
    cut_range limits = cut_limits(self);
    height = fmax(height, limits.lowest);
    /* Steps down and up again may fall short of the top by their rounding. */
    bool cuts = is_on_ground(&self->doc) && height < limits.highest - self->doc.world_info.cell_size / 10;
    self->camera.cut = cuts ? (float)(height - self->doc.anchor.y) : INFINITY;
}

void cut_raise(viewer *self) {
    cut_set(self, cut_height(self) + self->doc.body.height / 2);
}

void cut_lower(viewer *self) {
    cut_set(self, cut_height(self) - self->doc.body.height / 2);
}
