#include "viewer/model/ui/tools.h"

#include <math.h>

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
