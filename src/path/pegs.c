#include "path/pegs.h"

#include "clearance/sweep.h"

/* In cells. A blocked centre is within the probe's radius of a shape, and the line is within a diagonal of one. */
#define FURTHEST_PULL 2.2

typedef struct leg {
    smoother *work;
    vec2 from, to, way;
    double length;
    double along;  /* Of its start. */
    vec2 next_way; /* Zero on the last leg. */
    bool is_first;
    bool out_of_memory;
} leg;

static void offer(leg *self, vec2 center, double shape_radius) {
    double radius = shape_radius + self->work->grid->probe.body_radius + 2 * SPARE_ROOM;
    vec2 offset = vec2_sub(center, self->from);
    double ahead = vec2_dot(offset, self->way);
    double aside = vec2_cross(self->way, offset);
    double reach = radius + FURTHEST_PULL;
    /* What lies behind this leg is the last one's, and what lies beside the next is the next one's. */
    if (fabs(aside) > reach || (ahead < 0 && !self->is_first)) return;
    if (ahead > self->length && vec2_dot(vec2_sub(center, self->to), self->next_way) > 0) return;
    if (ng_point_segment_distance_squared(center, self->from, self->to) > reach * reach) return;
    /* Past the end of the leg, it is on the outside of the bend. */
    double turn = vec2_cross(self->way, self->next_way);
    if (ahead > self->length && turn != 0) aside = -turn;
    peg made = {center, aside > 0 ? radius : -radius, self->along + ng_clamp(ahead, 0, self->length)};
    if (!NG_APPEND(self->work->allocator, self->work->pegs, made)) self->out_of_memory = true;
}

static bool offer_part(void *context, convex_part part) {
    leg *self = context;
    footprint outline;
    if (!outline_of_part(&outline, part, self->work->grid->probe.heights)) return false;
    for (int n = 0; n < outline.count; n++) offer(self, outline.points[n], outline.radius);
    return false;
}

/* Only a corner that juts out can be wrapped. */
static bool offer_tile(void *context, ng_cell tile) {
    leg *self = context;
    const ng_world *world = self->work->grid->world;
    for (int d = 0; d < STRAIGHTS; d++) {
        if (world_tile_is_blocked(world, cell_step(tile, d)) ||
            world_tile_is_blocked(world, cell_step(tile, (d + 1) % STRAIGHTS)))
            continue;
        offer(self, vec2_along(center_of(tile), (vec2){step_i[STRAIGHTS + d], step_k[STRAIGHTS + d]}, 0.5), 0);
    }
    return false;
}

/* They come nearly in order already. */
static void sort_pegs(peg *pegs, size_t count) {
    for (size_t n = 1; n < count; n++) {
        for (size_t at = n; at > 0 && pegs[at].along < pegs[at - 1].along; at--) NG_SWAP(peg, pegs[at], pegs[at - 1]);
    }
}

bool ng_find_pegs(smoother *self) {
    const ng_vec3 *line = self->line.items;
    leg each = {.work = self, .next_way = way_from_above(line[0], line[1])};
    self->pegs.count = 0;
    if (!NG_RESERVE(self->allocator, self->pegs, 1)) return false;
    for (size_t n = 0; n + 1 < self->line.count; n++) {
        each.is_first = n == 0;
        each.from = from_above(line[n]);
        each.to = from_above(line[n + 1]);
        each.way = each.next_way;
        each.next_way = n + 2 < self->line.count ? way_from_above(line[n + 1], line[n + 2]) : (vec2){0, 0};
        each.along += each.length;
        each.length = vec2_distance(each.from, each.to);
        sweep near = sweep_of(self->grid, each.from, each.to, self->grid->probe.body_radius + FURTHEST_PULL);
        ng_sweep_parts(&near, offer_part, &each);
        ng_sweep_tiles(&near, offer_tile, &each);
    }
    sort_pegs(self->pegs.items, self->pegs.count);
    return !each.out_of_memory;
}
