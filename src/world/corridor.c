#include "world/corridor.h"

typedef struct corridor_visit {
    const obstacles *all;
    corridor wanted;
    cell_bounds cells; /* Its bounding box. */
    vec2 way;
    double slope; /* In x for each row. */
    double slack; /* Infinite for a line that is too level to go by its slope. */
    obstacle_visitor *visit;
    void *context;
} corridor_visit;

/* Whether a box lies wholly to one side of the corridor, or beyond its ends. */
static bool misses(const corridor_visit *self, cell_bounds bounds) {
    vec2 half = {(bounds.last_i + 1 - bounds.first_i) / 2.0, (bounds.last_k + 1 - bounds.first_k) / 2.0};
    vec2 middle = {bounds.first_i + half.x, bounds.first_k + half.z};
    double reach = fabs(self->way.z) * half.x + fabs(self->way.x) * half.z + self->wanted.radius;
    bool is_aside = fabs(vec2_cross(self->way, vec2_sub(middle, self->wanted.from))) > reach;
    bool is_beyond = !bounds_overlap(bounds, self->cells);
    return is_aside || is_beyond;
}

static bool visit_bucket(const corridor_visit *self, uint32_t head) {
    for (const obstacle_slot *slot; head; head = slot->next) {
        slot = &self->all->slots.items[head - 1];
        if (misses(self, slot->bounds) || !(self->wanted.layers >> slot->obstacle.layer & 1)) continue;
        if (self->visit(self->context, &slot->obstacle)) return true;
    }
    return false;
}

/* An obstacle is filed by its least corner, and reaches at most one bucket further. */
static bool visit_level(const corridor_visit *self, int level) {
    int32_t side = 1 << (FINEST_SHIFT + level);
    int32_t first_row = bucket_coordinate(self->cells.first_k - side + 1, level);
    int32_t last_row = bucket_coordinate(self->cells.last_k, level);
    /* Where the corridor crosses the middle of the cells that a row of buckets can reach, and its width among them. */
    double middle = self->wanted.from.x + self->slope * ((first_row + 1) * side - 1 - self->wanted.from.z);
    double half = fabs(self->slope) * (side + self->wanted.radius) + self->wanted.radius + self->slack;
    for (int32_t row = first_row; row <= last_row; row++) {
        int32_t first_i = (int32_t)NG_MAX(middle - half - 1, self->cells.first_i);
        int32_t last_column = bucket_coordinate((int32_t)NG_MIN(middle + half, self->cells.last_i), level);
        const uint32_t *heads = bucket_at(self->all, &self->all->levels[SOLIDS][level], 0, row);
        for (int32_t column = bucket_coordinate(first_i - side + 1, level); column <= last_column; column++) {
            if (heads[column] && visit_bucket(self, heads[column])) return true;
        }
        middle += self->slope * side;
    }
    return false;
}

bool ng_visit_solids_along(const obstacles *all, corridor wanted, obstacle_visitor *visit, void *context) {
    cell_bounds cells = bounds_intersect(bounds_around(wanted.from, wanted.to, wanted.radius), all->limits);
    vec2 along = vec2_sub(wanted.to, wanted.from);
    bool is_level = fabs(along.z) < 1;
    corridor_visit self = {
        all,   wanted, cells, vec2_unit(along), is_level ? 0 : along.x / along.z, is_level ? INFINITY : 0,
        visit, context};
    /* Large ones first, as they are the likeliest to end the visit. */
    for (int level = all->top_level[SOLIDS]; level >= 0; level--) {
        if (all->levels[SOLIDS][level].population > 0 && visit_level(&self, level)) return true;
    }
    return false;
}
