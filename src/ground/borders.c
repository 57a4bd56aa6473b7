#include "ground/borders.h"

/* Heights are noted in slices of this share of the body's, and the 64 bits of a word go round and round. */
enum { SLICES_A_BODY = 16 };
/* In cells: how far apart the points are that are tried along a leaning edge. */
#define EDGE_SPACING 0.5

static uint64_t slices_between(const gait *body, double low, double high) {
    const double far = 1e15;
    int64_t first = (int64_t)(ng_clamp(low * SLICES_A_BODY / body->height, -far, far) + far);
    int64_t last = (int64_t)(ng_clamp(high * SLICES_A_BODY / body->height, -far, far) + far);
    if (last - first >= 63) return ~(uint64_t)0;
    uint64_t slices = ~(~(uint64_t)0 << NG_MAX(last - first + 1, 1));
    return slices << (first & 63) | slices >> (-first & 63);
}

static bool is_edge(const site_facet *found, int number) {
    return found->is_steep || (found->shape.rims >> number & 1);
}

static void note_edge(const plot *self, ng_vec3 a, ng_vec3 b, uint64_t slices) {
    vec2 corner = plot_center(self, (ng_cell){0, 0});
    int32_t first_row = NG_MAX(floor_cell(NG_MIN(a.z, b.z) - corner.z - TOUCH), 0);
    int32_t last_row = NG_MIN(floor_cell(NG_MAX(a.z, b.z) - corner.z + TOUCH), self->rect.depth - 1);
    for (int32_t row = first_row; row <= last_row; row++) {
        double low = INFINITY;
        double high = -INFINITY;
        widen_to_line(a, b, corner.z + row - TOUCH, corner.z + row + 1 + TOUCH, &low, &high);
        int32_t last = NG_MIN(floor_cell(high - corner.x + TOUCH), self->rect.width - 1);
        for (int32_t i = NG_MAX(floor_cell(low - corner.x - TOUCH), 0); i <= last; i++)
            plot_cell_at(self, (ng_cell){i, row})->edge_heights |= slices;
    }
}

/* Whatever lies between two centres and covers neither has an edge there. */
static void note_edges(const plot *self, const site_facet *found) {
    if (!found->is_steep && !found->shape.rims) return;
    bounding_box bounds = facet_bounds(&found->shape);
    uint64_t slices = slices_between(self->gait, bounds.low.y, bounds.high.y);
    for (int n = 0; n < 3; n++) {
        if (is_edge(found, n)) note_edge(self, found->shape.corners[n], found->shape.corners[(n + 1) % 3], slices);
    }
}

static void add_hazard(plot *self, uint32_t floor, ng_vec3 point, uint32_t trouble) {
    if (!NG_APPEND(self->allocator, self->hazards, (plot_hazard){{point, trouble}, floor})) self->out_of_memory = true;
}

static double rise_of(const plot *self, const plot_floor *floor, int direction) {
    vec2 gradient = self->site.facets.items[floor->facet].gradient;
    return direction == EAST ? gradient.x : gradient.z;
}

/* The floor to the east or north that needs no stride: their planes agree, and there is no edge in the body's way. */
static uint32_t plainly_joined(const plot *self, const plot_floor *from, int direction) {
    const gait *body = self->gait;
    uint32_t number = plot_floor_near(self, cell_step(place_of(from), direction),
                                      from->height + rise_of(self, from, direction), body->step);
    const plot_floor *to = &self->floors.items[number];
    if (!number || from->is_uneven || to->is_uneven) return 0;
    if (to->facet != from->facet && fabs(to->height - rise_of(self, to, direction) - from->height) > body->step)
        return 0;
    uint64_t edges = plot_cell_at(self, place_of(from))->edge_heights;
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
    if (!reached) add_hazard(self, number, taken.last_safe, taken.trouble);
    return reached;
}

static void link_onwards(plot *self, uint32_t number, int direction) {
    plot_floor *from = &self->floors.items[number];
    if (!plot_holds(self, cell_step(place_of(from), direction))) return;
    uint32_t to = plainly_joined(self, from, direction);
    if (!to) to = stride_on(self, number, direction);
    if (!to) return;
    uint32_t *back = &self->floors.items[to].links[opposite_of(direction)];
    if (*back) {
        add_hazard(self, number, plot_floor_point(self, from), NG_PLACE_TOO_LOW);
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
    add_hazard(self, number,
               at_height(vec2_mix(plot_center(self, place_of(from)), plot_center(self, place), 0.5), from->height),
               NG_PLACE_NEAR_WALL);
}

static void find_other_hazards(plot *self, uint32_t number) {
    const plot_floor *floors = self->floors.items;
    const uint32_t *links = floors[number].links;
    if (!links[WEST]) fence_off(self, number, WEST);
    if (!links[SOUTH]) fence_off(self, number, SOUTH);
    /* Something may jut into a square of four centres, and leave two of its sides open. */
    for (int first = 0; first < STRAIGHTS; first++) {
        int second = (first + 1) % STRAIGHTS;
        if (links[first] && links[second] && !floors[links[first]].links[second] && !floors[links[second]].links[first])
            fence_off(self, number, STRAIGHTS + first);
    }
}

static bool is_in_the_way(const gait *body, band edge, double floor_height) {
    return edge.high > floor_height + body->step && edge.low < floor_height + body->height;
}

/* Tries a short piece of an edge from the four centres around it. */
static void try_corner(plot *self, vec2 point, band heights) {
    ng_cell first = {floor_cell(point.x - 0.5) - self->rect.i, floor_cell(point.z - 0.5) - self->rect.k};
    for (int corner = 0; corner < 4; corner++) {
        ng_cell place = {first.i + corner % 2, first.k + corner / 2};
        if (!plot_holds(self, place)) continue;
        for (uint32_t n = plot_cell_at(self, place)->floors; n; n = self->floors.items[n].above) {
            const plot_floor *from = &self->floors.items[n];
            vec2 gradient = from->is_uneven ? (vec2){0, 0} : self->site.facets.items[from->facet].gradient;
            if (!is_in_the_way(self->gait, heights,
                               from->height + vec2_dot(gradient, vec2_sub(point, plot_center(self, place)))))
                continue;
            stride taken = ng_stride_to(&self->strider, plot_floor_point(self, from), point);
            if (!taken.arrives)
                add_hazard(self, n, taken.last_safe, taken.trouble);
            else if (is_in_the_way(self->gait, heights, taken.height))
                add_hazard(self, n, taken.last_safe, NG_PLACE_NEAR_WALL);
        }
    }
}

/* The shares of the way along a line, on one axis, between which it is within some cells. */
static band shares_within(band shares, double from, double to, int32_t first, int32_t count) {
    if (from == to) return from >= first && from <= first + count ? shares : (band){1, 0};
    double enters = (first - from) / (to - from);
    double leaves = (first + count - from) / (to - from);
    return (band){NG_MAX(shares.low, NG_MIN(enters, leaves)), NG_MIN(shares.high, NG_MAX(enters, leaves))};
}

/* A corner or a post may stand between the lines of centres. It is at the end of an edge, or along one that leans. */
static void try_edge(plot *self, ng_vec3 a, ng_vec3 b) {
    if (a.y > b.y) NG_SWAP(ng_vec3, a, b);
    double run = vec2_distance(from_above(a), from_above(b));
    if (b.y - a.y <= run * NG_MAX(self->gait->gradient, 1)) {
        try_corner(self, from_above(a), (band){a.y, a.y});
        try_corner(self, from_above(b), (band){b.y, b.y});
        return;
    }
    band shares = shares_within((band){0, 1}, a.x, b.x, self->rect.i, self->rect.width);
    shares = shares_within(shares, a.z, b.z, self->rect.k, self->rect.depth);
    if (shares.low > shares.high) return;
    double pieces = floor(run / EDGE_SPACING) + 1;
    for (int64_t n = (int64_t)(shares.low * pieces); (double)n < NG_MIN(shares.high * pieces + 1, pieces); n++) {
        band heights = {a.y + (b.y - a.y) * ((double)n / pieces), a.y + (b.y - a.y) * ((double)(n + 1) / pieces)};
        try_corner(self, vec2_mix(from_above(a), from_above(b), ((double)n + 0.5) / pieces), heights);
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
    const site *ground = &self->site;
    for (size_t n = 0; n < ground->facets.count; n++) note_edges(self, &ground->facets.items[n]);
    for (uint32_t number = 1; number < self->floors.count; number++) {
        link_onwards(self, number, EAST);
        link_onwards(self, number, NORTH);
    }
    for (uint32_t number = 1; number < self->floors.count; number++) find_other_hazards(self, number);
    for (size_t n = 0; n < 3 * ground->facets.count; n++) {
        const site_facet *found = &ground->facets.items[n / 3];
        if (is_edge(found, (int)(n % 3)))
            try_edge(self, found->shape.corners[n % 3], found->shape.corners[(n + 1) % 3]);
    }
    if (!NG_RESERVE(self->allocator, self->queue, self->floors.count + 1)) self->out_of_memory = true;
    for (size_t n = 0; !self->out_of_memory && n < self->hazards.count; n++)
        spread_hazard(self, &self->hazards.items[n], (uint32_t)n + 1);
}
