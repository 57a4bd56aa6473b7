#include "halls.h"

throng open_hall(hall_kind kind, double half_x, double half_z) {
    ng_world_desc desc = yard_desc(half_x, half_z);
    bool has_ground = kind == ON_GROUND || kind == SPARSE_GROUND;
    if (kind >= SPARSE) desc.flags |= NG_WORLD_SPARSE;
    if (has_ground) desc.ground = 1 << GROUND_LAYER;
    throng self = throng_on(open_world(desc));
    self.has_level_floor = true;
    ng_obstacle floor = box_at(0, -0.5, 0, 2 * half_x + 8, 1, 2 * half_z + 8);
    floor.layer = GROUND_LAYER;
    if (has_ground) add(&self.f, floor);
    return self;
}

void add_wall_with_doors(throng *self, double thickness, double width, const double *doors, int count) {
    double half = self->f.desc.size_z / 2 + 1;
    for (int n = 0; n <= count; n++) {
        double from = n == 0 ? -half : doors[n - 1] + width / 2;
        double to = n == count ? half : doors[n] - width / 2;
        add(&self->f, box_at(0, 1.5, (from + to) / 2, thickness, 3, to - from));
    }
}

double run_until_through(throng *self, double limit, double *crossed_at) {
    for (int n = 0; n < self->count; n++) crossed_at[n] = NAN;
    for (int left = self->count; left > 0;) {
        tick(self);
        left = 0;
        for (int n = 0; n < self->count; n++) {
            const body *each = &self->bodies[n];
            bool is_through = each->place.x * each->start.x <= 0;
            if (is_through && isnan(crossed_at[n])) crossed_at[n] = each->place.z;
            left += !is_through;
        }
        if (left > 0 && self->ticks * TICK > limit) fail_msg("%d are not through after %g s", left, limit);
    }
    return self->ticks * TICK;
}
