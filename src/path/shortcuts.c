#include "path/shortcuts.h"

#define PRECISION 0.02 /* Cells. */

/* cos 12°. A polygon that turns by no more than that is within 0.4% of the arc inside it. */
#define GENTLE_TURN 0.978
enum { MOST_PASSES = 12 };

static bool is_no_dearer(const smoother *self, vec2 from, vec2 to, double cost) {
    return new_line_cost(self, from, to) <= cost * (1 + 1e-12);
}

static bool can_skip(const smoother *self, vec2 from, vec2 corner, vec2 to) {
    return is_no_dearer(self, from, to,
                        ng_known_line_cost(self->grid, from, corner) + ng_known_line_cost(self->grid, corner, to));
}

static double total_cost(const smoother *self) {
    double cost = 0;
    for (size_t n = 1; n < self->line.count; n++)
        cost += ng_known_line_cost(self->grid, self->line.items[n - 1], self->line.items[n]);
    return cost;
}

void ng_take_shortcuts(smoother *self) {
    vec2 *line = self->line.items;
    if (self->line.count < 3) return;
    size_t last = self->line.count - 1, kept = 0;
    bool is_direct = is_no_dearer(self, line[0], line[last], total_cost(self));
    for (size_t n = 1; n < last && !is_direct; n++) {
        if (!can_skip(self, line[kept], line[n], line[n + 1])) line[++kept] = line[n];
    }
    line[++kept] = line[last];
    self->line.count = kept + 1;
}

/* A corner is cut by a line between two points that move out from it, each as far as `*_end` at t = 1. */
typedef struct cut {
    vec2 corner;
    vec2 back_start, back_end, on_end;
} cut;

static vec2 cut_back(const cut *self, double t) {
    return vec2_mix(self->back_start, self->back_end, t);
}

static vec2 cut_on(const cut *self, double t) {
    return vec2_mix(self->corner, self->on_end, t);
}

/* The deepest cut that works, by doubling and then halving; 0 if not even a slight one does. */
static double deepest_cut(const smoother *self, const cut *how) {
    double least = PRECISION / vec2_distance(how->corner, how->on_end), works = 0, fails = 1;
    while (fails - works > least) {
        double t = works == 0 ? least : NG_MIN(16 * works, (works + fails) / 2);
        bool ok = can_skip(self, cut_back(how, t), how->corner, cut_on(how, t));
        works = ok ? t : works;
        fails = ok ? fails : t;
    }
    return works;
}

/* Moves a corner along its way to `towards` for as long as `anchor` can see it. */
static vec2 slide(const smoother *self, vec2 anchor, vec2 corner, vec2 towards) {
    cut how = {corner, anchor, anchor, towards};
    return cut_on(&how, deepest_cut(self, &how));
}

static bool tighten_corner(smoother *self, vec2 corner, vec2 next) {
    vec2 previous = self->spare.items[self->spare.count - 1];
    if (can_skip(self, previous, corner, next)) return true;
    corner = slide(self, next, slide(self, previous, corner, next), previous);
    vec2 back = vec2_unit(vec2_sub(previous, corner)), on = vec2_unit(vec2_sub(next, corner));
    double room = NG_MIN(vec2_distance(corner, previous), vec2_distance(corner, next));
    cut how = {corner, corner, vec2_along(corner, back, room), vec2_along(corner, on, room)};
    /* Without a body there is no arc to follow: obstacles have corners, and so has the line. */
    bool is_sharp = clearance_of(self->grid)->follows_shapes && -vec2_dot(back, on) < GENTLE_TURN;
    double depth = is_sharp ? deepest_cut(self, &how) : 0;
    return polyline_add(&self->spare, self->allocator, cut_back(&how, depth)) &&
           polyline_add(&self->spare, self->allocator, cut_on(&how, depth));
}

bool ng_tighten(smoother *self) {
    ng_take_shortcuts(self);
    double cost = total_cost(self);
    for (int pass = 0; pass < MOST_PASSES && self->line.count > 2; pass++) {
        const vec2 *line = self->line.items;
        self->spare.count = 0;
        bool ok = polyline_add(&self->spare, self->allocator, line[0]);
        for (size_t n = 1; ok && n + 1 < self->line.count; n++) ok = tighten_corner(self, line[n], line[n + 1]);
        if (!ok || !polyline_add(&self->spare, self->allocator, line[self->line.count - 1]) || !adopt_spare(self))
            return false;
        double before = cost;
        cost = total_cost(self);
        if (cost > before * (1 - 1e-4)) break;
    }
    return true;
}
