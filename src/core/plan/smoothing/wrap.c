#include "core/plan/smoothing/wrap.h"

#include "core/geometry/angles.h"
#include "core/queries/flat/rules.h"
#include "core/queries/sweep.h"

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
    corner_circle made = {center, aside > 0 ? radius : -radius, self->along + ng_clamp(ahead, 0, self->length)};
    if (!NG_APPEND(self->work->allocator, self->work->circles, made)) self->out_of_memory = true;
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
static void sort_circles(corner_circle *circles, size_t count) {
    for (size_t n = 1; n < count; n++) {
        for (size_t at = n; at > 0 && circles[at].along < circles[at - 1].along; at--)
            NG_SWAP(corner_circle, circles[at], circles[at - 1]);
    }
}

/* Fills self->circles for self->line, in order along it. False when there is no memory. */
static bool find_circles(smoother *self) {
    const ng_vec3 *line = self->line.items;
    leg each = {.work = self, .next_way = way_from_above(line[0], line[1])};
    self->circles.count = 0;
    if (!NG_RESERVE(self->allocator, self->circles, 1)) return false;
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
    sort_circles(self->circles.items, self->circles.count);
    return !each.out_of_memory;
}

/*
 * A body's line as a rubber band: a chain of circles, joined by their tangents. A circle that a tangent cuts is taken
 * into the chain, and one that the band bends away from is let go, until neither happens.
 */

/* A polygon that turns by no more than this is within 0.4% of the arc inside it. */
#define TURN_DEGREES 12.0
/* In cells: how far a polygon may stand off its arc, where that is wide. */
#define MOST_BULGE 0.05
/* In cells: how far from their order along the line two circles may come in the band. */
#define ORDER_SLACK 3.0

/* The first circle that is at least this far along. */
static const corner_circle *first_from(const smoother *self, double along) {
    size_t low = 0;
    size_t high = self->circles.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (self->circles.items[middle].along < along)
            low = middle + 1;
        else
            high = middle;
    }
    return self->circles.items + low;
}

/* The circle that reaches furthest over the tangent between two others; NULL if none does. */
static const corner_circle *deepest_between(const smoother *self, const corner_circle *from, const corner_circle *to,
                                            vec2 way) {
    vec2 start = touching_point(from->center, from->radius, way);
    double length = vec2_dot(vec2_sub(to->center, from->center), way);
    const corner_circle *deepest = NULL;
    double most = SPARE_ROOM / 2;
    const corner_circle *end = self->circles.items + self->circles.count;
    for (const corner_circle *each = first_from(self, from->along - ORDER_SLACK);
         each < end && each->along <= to->along + ORDER_SLACK; each++) {
        vec2 offset = vec2_sub(each->center, start);
        double aside = vec2_cross(way, offset);
        double depth = each->radius > 0 ? each->radius - aside : aside - each->radius;
        double ahead = vec2_dot(way, offset);
        if (depth <= most || ahead <= 0 || ahead >= length) continue;
        /* One that is wholly on the wrong side may belong to a stretch of the line that comes back. */
        bool is_in_order = each->along >= from->along && each->along <= to->along;
        if (!is_in_order && fabs(aside) >= fabs(each->radius)) continue;
        most = depth;
        deepest = each;
    }
    return deepest;
}

/* The nearest circle on the inside of a bend of the line on the cells; NULL if there is none. */
static const corner_circle *circle_at_bend(const smoother *self, vec2 corner, double along, double turn) {
    const corner_circle *nearest = NULL;
    double least = INFINITY;
    double slack = ORDER_SLACK + self->grid->probe.body_radius;
    const corner_circle *end = self->circles.items + self->circles.count;
    for (const corner_circle *each = first_from(self, along - slack); each < end && each->along <= along + slack;
         each++) {
        double gap = vec2_distance(each->center, corner) - fabs(each->radius);
        if (each->radius * turn <= 0 || gap >= least) continue;
        least = gap;
        nearest = each;
    }
    return nearest;
}

/* The chain has room for these. */
static void begin_chain(smoother *self) {
    const ng_vec3 *line = self->line.items;
    size_t last = self->line.count - 1;
    corner_circle *chain = self->wrapped.items;
    size_t count = 1;
    double along = 0;
    chain[0] = (corner_circle){from_above(line[0]), 0, 0};
    for (size_t n = 1; n < last; n++) {
        along += distance_from_above(line[n - 1], line[n]);
        double turn = vec2_turn(from_above(line[n - 1]), from_above(line[n]), from_above(line[n + 1]));
        const corner_circle *held = circle_at_bend(self, from_above(line[n]), along, turn);
        if (held && !vec2_equal(held->center, chain[count - 1].center)) chain[count++] = *held;
    }
    chain[count++] =
        (corner_circle){from_above(line[last]), 0, along + distance_from_above(line[last - 1], line[last])};
    self->wrapped.count = count;
}

static vec2 tangent_of(const corner_circle *from, const corner_circle *to) {
    vec2 way = tangent_between(from->center, from->radius, to->center, to->radius);
    if (vec2_dot(way, way) > 0) return way;
    /* An end that stands at the very radius is a hair inside its circle, and sets off along the rim. */
    return vec2_unit(vec2_along((vec2){0, 0}, left_of(vec2_sub(to->center, from->center)), from->radius - to->radius));
}

static bool is_let_go(const corner_circle *chain, size_t n, vec2 out) {
    vec2 in = tangent_of(&chain[n - 1], &chain[n]);
    return vec2_equal(chain[n].center, chain[n + 1].center) ||
           (vec2_cross(in, out) * chain[n].radius <= 0 && vec2_dot(in, out) > 0);
}

static wrap_result settle(smoother *self) {
    size_t budget = 2 * self->circles.count;
    for (size_t n = 0; n + 1 < self->wrapped.count;) {
        if (!NG_RESERVE(self->allocator, self->wrapped, self->wrapped.count + 1)) return WRAP_NO_MEMORY;
        corner_circle *chain = self->wrapped.items;
        size_t after = self->wrapped.count - n - 1;
        vec2 way = tangent_of(&chain[n], &chain[n + 1]);
        if (n > 0 && is_let_go(chain, n, way)) {
            memmove(chain + n, chain + n + 1, after * sizeof *chain);
            self->wrapped.count--;
            n--;
            continue;
        }
        const corner_circle *deepest = deepest_between(self, &chain[n], &chain[n + 1], way);
        if (!deepest) {
            n++;
            continue;
        }
        if (budget-- == 0) return WRAP_GAVE_UP;
        memmove(chain + n + 2, chain + n + 1, after * sizeof *chain);
        chain[n + 1] = *deepest;
        self->wrapped.count++;
    }
    return WRAP_DONE;
}

static bool draw_chain(smoother *self) {
    const corner_circle *chain = self->wrapped.items;
    size_t last = self->wrapped.count - 1;
    self->spare.count = 0;
    bool ok = polyline_add(&self->spare, self->allocator, at_height(chain[0].center, 0));
    vec2 in = tangent_of(&chain[0], &chain[1]);
    for (size_t n = 1; ok && n < last; n++) {
        vec2 out = tangent_of(&chain[n], &chain[n + 1]);
        double least_bulging = sqrt(8 * MOST_BULGE / fabs(chain[n].radius)) * (180 / NG_PI);
        arc_polygon arc = ng_arc_polygon(chain[n].center, chain[n].radius, in, ng_arc_degrees(in, out, chain[n].radius),
                                         ng_clamp(least_bulging, 1, TURN_DEGREES));
        for (int corner = 0; ok && corner < arc.count; corner++)
            ok = polyline_add(&self->spare, self->allocator, at_height(ng_next_arc_corner(&arc), 0));
        in = out;
    }
    return ok && polyline_add(&self->spare, self->allocator, at_height(chain[last].center, 0));
}

static bool is_clear(const ng_grid *grid, const polyline *line) {
    for (size_t n = 1; n < line->count; n++) {
        bool is_at_end = n == 1 || n + 1 == line->count;
        ng_cell cell;
        if (!ng_lattice_cell_at(grid_lattice(grid), from_above(line->items[n]), &cell)) return false;
        const ng_vec3 *ends = line->items + n - 1;
        if (grid->sparse ? !rules_of(grid)->line_has_room(grid, ends[0], ends[1])
                         : !ng_body_may_take(grid, ends[0], ends[1], is_at_end))
            return false;
    }
    return true;
}

wrap_result ng_wrap_shapes(smoother *self) {
    if (!find_circles(self) || !NG_RESERVE(self->allocator, self->wrapped, self->line.count)) return WRAP_NO_MEMORY;
    begin_chain(self);
    wrap_result result = settle(self);
    if (result != WRAP_DONE) return result;
    if (!draw_chain(self)) return WRAP_NO_MEMORY;
    if (length_of(&self->spare) > NO_DEARER * length_of(&self->line) || !is_clear(self->grid, &self->spare))
        return WRAP_GAVE_UP;
    return adopt_spare(self) ? WRAP_DONE : WRAP_NO_MEMORY;
}
