#include "ground/borders.h"
#include "ground/corners.h"
#include "ground/edges.h"

static double rise_of(const plot *self, const plot_floor *floor, int direction) {
    vec2 gradient = self->site.facets.items[floor->facet].gradient;
    return direction == EAST ? gradient.x : gradient.z;
}

/* The floor to the east or north that needs no stride: their planes agree, and there is no edge in the body's way. */
NG_INLINE uint32_t plainly_joined(const plot *self, const plot_floor *from, int direction) {
    const gait *body = self->gait;
    const plot_cell *own = plot_cell_at(self, place_of(from));
    uint32_t number = own[direction == EAST ? 1 : self->rect.width].floors;
    if (number && !own->edge_heights && self->floors.items[number].facet == from->facet && !from->is_uneven &&
        !self->floors.items[number].is_uneven)
        return number;
    number = plot_floor_near(self, cell_step(place_of(from), direction), from->height + rise_of(self, from, direction),
                             body->step);
    const plot_floor *to = &self->floors.items[number];
    if (!number || from->is_uneven || to->is_uneven) return 0;
    if (to->facet != from->facet && fabs(to->height - rise_of(self, to, direction) - from->height) > body->step)
        return 0;
    uint64_t edges = own->edge_heights;
    if (!edges) return number;
    double low = NG_MIN(from->height, to->height) + body->step;
    return edges & slices_between(body, low, NG_MAX(from->height, to->height) + body->height) ? 0 : number;
}

/* The floor that a stride to the next centre ends on. If there is none, it notes the hazard and returns 0. */
static uint32_t stride_on(plot *self, uint32_t number, int direction) {
    const plot_floor *from = &self->floors.items[number];
    ng_cell place = cell_step(place_of(from), direction);
    stride taken = ng_stride_to(&self->strider, plot_floor_point(self, from), plot_center(self, place));
    uint32_t reached = taken.arrives ? plot_floor_near(self, place, taken.height, self->gait->step) : 0;
    if (!reached) plot_add_hazard(self, number, taken.last_safe, taken.trouble);
    return reached;
}

NG_INLINE void link_onwards(plot *self, uint32_t number, int direction) {
    plot_floor *from = &self->floors.items[number];
    if (!plot_holds(self, cell_step(place_of(from), direction))) return;
    uint32_t to = plainly_joined(self, from, direction);
    if (!to) to = stride_on(self, number, direction);
    if (!to) return;
    uint32_t *back = &self->floors.items[to].links[opposite_of(direction)];
    if (*back) {
        plot_add_hazard(self, number, plot_floor_point(self, from), NG_PLACE_TOO_LOW);
        return;
    }
    *back = number;
    from->links[direction] = to;
}

/* Where a link is missing although a stride gets through, as it may over a sliver, the body is kept away all the same.
 */
static void fence_off(plot *self, uint32_t number, int direction) {
    const plot_floor *from = &self->floors.items[number];
    ng_cell place = cell_step(place_of(from), direction);
    if (!plot_holds(self, place) || !stride_on(self, number, direction) || direction >= STRAIGHTS) return;
    plot_add_hazard(self, number,
                    at_height(vec2_mix(plot_center(self, place_of(from)), plot_center(self, place), 0.5), from->height),
                    NG_PLACE_NEAR_WALL);
}

static void find_other_hazards(plot *self, uint32_t number) {
    const plot_floor *floors = self->floors.items;
    const uint32_t *links = floors[number].links;
    if (!links[WEST]) fence_off(self, number, WEST);
    if (!links[SOUTH]) fence_off(self, number, SOUTH);
    if (links[EAST] && links[WEST] && floors[links[EAST]].links[NORTH] && floors[links[EAST]].links[SOUTH] &&
        floors[links[WEST]].links[NORTH] && floors[links[WEST]].links[SOUTH])
        return;
    /* Something may jut into a square of four centres, and leave two of its sides open. */
    for (int first = 0; first < STRAIGHTS; first++) {
        int second = (first + 1) % STRAIGHTS;
        if (links[first] && links[second] && !floors[links[first]].links[second] && !floors[links[second]].links[first])
            fence_off(self, number, STRAIGHTS + first);
    }
}

/* Spreads along links, so that a hazard has no say over another storey. */
static void spread_hazard(const plot *self, const plot_hazard *from, uint32_t visit) {
    const double reach = NG_MAX(gait_reach(self->gait), NG_SQRT2);
    const vec2 point = vec2_sub(from_above(from->found.point), plot_center(self, (ng_cell){0, 0}));
    plot_floor *floors = self->floors.items;
    uint32_t *waiting = self->queue.items;
    size_t count = 1;
    waiting[0] = from->floor;
    floors[0].visit = visit;
    floors[from->floor].visit = visit;
    while (count > 0) {
        plot_floor *each = &floors[waiting[--count]];
        double squared = vec2_distance_squared((vec2){each->i, each->k}, point);
        if (squared > reach * reach + TOUCH) continue;
        each->room_squared = NG_MIN(each->room_squared, (float)squared);
        for (int d = 0; d < STRAIGHTS; d++) {
            uint32_t next = each->links[d];
            waiting[count] = next;
            count += floors[next].visit != visit;
            floors[next].visit = visit;
        }
    }
}

void ng_find_borders(plot *self) {

    for (uint32_t number = 1; number < self->floors.count; number++) {
        link_onwards(self, number, EAST);
        link_onwards(self, number, NORTH);
    }
    for (uint32_t number = 1; number < self->floors.count; number++) find_other_hazards(self, number);
    ng_find_corners(self);
    if (!NG_RESERVE(self->allocator, self->queue, self->floors.count + 1)) self->out_of_memory = true;
    for (size_t n = 0; !self->out_of_memory && n < self->hazards.count; n++)
        spread_hazard(self, &self->hazards.items[n], (uint32_t)n + 1);
}
