#include "core/world/edit_places.h"

/* A box with a side shorter than this is no more than a few words wide, and is mapped whole. */
enum { SHORTEST_SLENDER_SIDE = 128 };

static double slender_size(const edit *self) {
    /* Rows are mapped a word at a time, which makes any strip about this much wider. */
    const double slack = 64;
    return (vec2_distance(self->from, self->to) + 2 * self->thickness) * (2 * self->thickness + slack);
}

int64_t ng_edit_size(const edit *self) {
    return self->is_slender ? (int64_t)slender_size(self) : bounds_size(self->bounds);
}

static void decide_on_slender(edit *self) {
    self->is_slender = slender_size(self) < (double)bounds_size(self->bounds) / 2;
}

/* The line is the solid's longest axis, seen from above. */
static void find_line(edit *made, const solid *shape) {
    double lengths[3];
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        lengths[axis] = vec2_distance((vec2){0, 0}, from_above(shape->axes[axis])) * shape->half[axis];
        if (lengths[axis] > lengths[longest]) longest = axis;
    }
    made->from = from_above(vec3_along(shape->center, shape->axes[longest], -shape->half[longest]));
    made->to = from_above(vec3_along(shape->center, shape->axes[longest], shape->half[longest]));
    made->thickness = shape->radius + lengths[(longest + 1) % 3] + lengths[(longest + 2) % 3];
}

edit ng_edit_of_obstacle(const obstacle_slot *slot, const lattice *on) {
    edit made = edit_of_cells(slot->bounds, EDIT_COST);
    if (!(slot->obstacle.flags & NG_OBSTACLE_COST_AREA)) {
        made.kinds = EDIT_SOLID;
        made.layers = 1u << slot->obstacle.layer;
    }
    ng_rect box = rect_of_bounds(slot->bounds);
    if (NG_MIN(box.width, box.depth) < SHORTEST_SLENDER_SIDE) return made;
    solid shape;
    solid_init(&shape, &slot->obstacle, on);
    find_line(&made, &shape);
    decide_on_slender(&made);
    return made;
}

edit ng_edit_merge(const edit *a, const edit *b) {
    edit made = {.bounds = bounds_union(a->bounds, b->bounds),
                 .kinds = a->kinds | b->kinds,
                 .layers = a->layers | b->layers,
                 .heights = {NG_MIN(a->heights.low, b->heights.low), NG_MAX(a->heights.high, b->heights.high)},
                 .ground = bounds_union(a->ground, b->ground)};
    if (!a->is_slender || !b->is_slender) return made;
    double from_apart = ng_point_segment_distance_squared(b->from, a->from, a->to);
    double to_apart = ng_point_segment_distance_squared(b->to, a->from, a->to);
    made.from = a->from;
    made.to = a->to;
    made.thickness = NG_MAX(a->thickness, b->thickness + sqrt(NG_MAX(from_apart, to_apart)));
    decide_on_slender(&made);
    return made;
}

cell_bounds ng_edit_strip(const edit *self, int32_t first_k, int32_t last_k, double reach) {
    cell_bounds all = bounds_grow(self->bounds, floor_cell(reach + 0.5));
    cell_bounds strip = bounds_intersect(all, (cell_bounds){all.first_i, first_k, all.last_i, last_k});
    if (!self->is_slender || self->from.z == self->to.z) return strip;
    double padding = self->thickness + reach + 1;
    double rise = self->to.z - self->from.z;
    vec2 low = vec2_mix(self->from, self->to, ng_clamp((first_k - padding - self->from.z) / rise, 0, 1));
    vec2 high = vec2_mix(self->from, self->to, ng_clamp((last_k + 1 + padding - self->from.z) / rise, 0, 1));
    return bounds_intersect(strip, bounds_around(low, high, padding));
}
