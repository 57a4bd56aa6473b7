#include "core/crowd/chains.h"

#include "core/queries/contact/cast.h"
#include "core/queries/contact/room.h"
#include "core/queries/ground/heights.h"

enum { MOST_NEAR = 64 };

typedef struct chain_search {
    ng_crowd *crowd;
    ng_vec3 goal;
    double radius;    /* Of the largest who claims it. */
    chain_link limit; /* The last that is near enough, once there is room. */
    free_room *room;
    bool out_of_memory;

    /* Round the body at hand. */
    const disc *near[MOST_NEAR];
    uint32_t near_count;
} chain_search;

static ng_vec3 feet_of(const disc *body) {
    return at_height(body->place, body->low);
}

static const ng_grid *grid_of(const chain_search *self, const disc *body) {
    return walker_at(self->crowd, body->number)->grid;
}

static bool precedes(const chain_link *a, const chain_link *b) {
    return a->doorways != b->doorways ? a->doorways < b->doorways : a->distance < b->distance;
}

static void enqueue(chain_search *self, uint32_t number) {
    const chain_link *own = &self->crowd->chain.items[number];
    heap_item item = {own->doorways, (uint64_t)(own->distance / TOUCH), number, number};
    if (!ng_heap_push(&self->crowd->chain_order, &self->crowd->allocator, item)) self->out_of_memory = true;
}

static bool has_wall_between(const ng_grid *grid, ng_vec3 from, vec2 to) {
    vec2 way = vec2_unit(vec2_sub(to, from_above(from)));
    double distance = vec2_distance(from_above(from), to);
    if (ng_has_plain_room(grid, from, way, distance - 1)) return false;
    cast ray = {.grid = grid, .is_ray = true, .passes_boundary = true, .from = from, .way = way};
    ray.first.distance = distance;
    ng_cast(&ray);
    return ray.first.distance < distance;
}

static void offer(chain_search *self, const disc *body, chain_link offered, vec2 from) {
    chain_link *own = &self->crowd->chain.items[body->number];
    offered.search = self->crowd->chain_searches;
    offered.distance += vec2_distance(body->place, from);
    bool is_known = own->search == offered.search;
    if (is_known && (own->is_measured || !precedes(&offered, own))) return;
    if (has_wall_between(grid_of(self, body), feet_of(body), from)) return;
    *own = offered;
    enqueue(self, body->number);
}

static void gather_near(chain_search *self, const disc *body, double reach) {
    const disc_table *table = &self->crowd->table;
    disc_iterator all = discs_near(table, body->place, body->radius + table->widest + reach);
    self->near_count = 0;
    for (const disc *other; self->near_count < MOST_NEAR && (other = next_disc(&all));) {
        double most = body->radius + other->radius + reach;
        if (other->number != body->number && !(other->flags & DISC_CROSSING) && disc_minds(body, other) &&
            vec2_distance_squared(body->place, other->place) < most * most)
            self->near[self->near_count++] = other;
    }
}

/* Two who are each on the other's goal would both be content. They get a few tries to change places. */
static bool is_in_wrong_place(const chain_search *self, const disc *body, const claim *first) {
    enum { TRIES = 3 };
    const member *claimant = &self->crowd->members.items[first->number];
    const member *own = &self->crowd->members.items[body->number];
    const ng_walker *walker = walker_at(self->crowd, body->number);
    return !claimant->gathering.has_company && claimant->home.retries < TRIES && !own->gathering.has_company &&
           walker->goal_state != GOAL_NONE && !own->is_pinned && !ng_walker_has_range(walker) &&
           !vec3_equal(own->end, self->goal) && !member_is_at_end(own, walker);
}

/* One who is alone beside its goal could as well stand on it. */
static void offer_those_on_goal(chain_search *self, const claim *first) {
    const disc *claimant = &self->crowd->discs.items[first->number];
    disc place = {.place = from_above(self->goal), .low = (float)self->goal.y, .number = NOBODY};
    place.ignored_teams = claimant->ignored_teams;
    place.high = place.low + (claimant->high - claimant->low);
    gather_near(self, &place, self->radius);
    for (uint32_t n = 0; n < self->near_count; n++) {
        const disc *body = self->near[n];
        /* A small one that is as far off as the largest may be could still close up. */
        bool covers_goal = vec2_distance(body->place, place.place) < 2 * body->radius;
        if (covers_goal && (self->near_count > 1 || body->number != first->number) &&
            !is_in_wrong_place(self, body, first))
            offer(self, body, (chain_link){.from = NOBODY}, place.place);
    }
}

static bool is_in_touch(const disc *body, const disc *other) {
    double most = body->radius + other->radius + TOUCHING_GAP * NG_MIN(body->radius, other->radius);
    return vec2_distance_squared(body->place, other->place) <= most * most;
}

static vec2 place_before(const chain_search *self, const chain_link *own) {
    return own->from == NOBODY ? from_above(self->goal) : self->crowd->discs.items[own->from].place;
}

/* Right by a wall, the narrowest section may run along that. A stride away from it, it spans the door. */
static cross_section section_off_wall(const ng_grid *grid, ng_vec3 place, double stride) {
    cross_section found = ng_cross_section_at(grid, place, stride);
    if (section_width(&found) > 0) return found;
    int free_sides = 0;
    for (int side = -1; side <= 1; side += 2) {
        ng_vec3 beside = found.point;
        table_cell cell;
        if (!ng_step_to_cell(grid, &beside, vec2_scale(left_of(found.stride), side), &cell)) continue;
        place = beside;
        free_sides++;
    }
    return free_sides == 1 ? ng_cross_section_at(grid, place, stride) : found;
}

/* `widest` is the most width that has been met since the goal or the last doorway, and is brought up to date. */
static bool is_doorway_at(const ng_grid *grid, ng_vec3 place, double radius, int *widest) {
    cross_section found = section_off_wall(grid, place, NG_MAX(radius, 1));
    int width = section_width(&found);
    bool is_doorway = width <= WIDEST_DOORWAY && width + 1 <= NARROWING * *widest && ng_is_doorway(grid, &found);
    *widest = is_doorway ? 0 : NG_MAX(*widest, width);
    return is_doorway;
}

/* Half way to the body before it, or beside that where the two touch round a jamb. */
static ng_vec3 place_between(const ng_grid *grid, const disc *body, vec2 before) {
    vec2 half = vec2_scale(vec2_sub(before, body->place), 0.5);
    vec2 aside = vec2_scale(vec2_unit(left_of(half)), body->radius);
    const vec2 moves[] = {half, vec2_add(half, aside), vec2_sub(half, aside)};
    for (size_t n = 0; n < NG_COUNT(moves); n++) {
        ng_vec3 place = feet_of(body);
        table_cell cell;
        if (ng_step_to_cell(grid, &place, moves[n], &cell)) return place;
    }
    return feet_of(body);
}

/* The doorway may be thinner than the gap to the body before, so that is tried too. */
static bool stands_in_doorway(const chain_search *self, const disc *body, chain_link *own) {
    const ng_grid *grid = grid_of(self, body);
    ng_vec3 between = place_between(grid, body, place_before(self, own));
    own->is_measured = true;
    return is_doorway_at(grid, between, body->radius, &own->widest) ||
           is_doorway_at(grid, feet_of(body), body->radius, &own->widest);
}

/* A wide door has room in it, which would draw those inside out again. */
static bool leads_into_doorway(const chain_search *self, const disc *body, vec2 way, int widest) {
    const ng_grid *grid = grid_of(self, body);
    for (int n = 1; n <= 3; n++) {
        vec2 place = vec2_along(body->place, way, n * (body->radius + self->radius) / 2);
        if (is_doorway_at(grid, point_towards(grid, feet_of(body), place), body->radius, &widest)) return true;
    }
    return false;
}

/* Of all bodies but the one at hand. Those that touch that are the likeliest to be in the way. */
static bool is_free(const chain_search *self, const disc *body, vec2 way, double radius) {
    vec2 spot = vec2_along(body->place, way, body->radius + radius);
    for (uint32_t n = 0; n < self->near_count; n++) {
        double least = radius + self->near[n]->radius;
        if (vec2_distance_squared(spot, self->near[n]->place) < least * least) return false;
    }
    const disc_table *table = &self->crowd->table;
    disc_iterator all = discs_near(table, spot, radius + table->widest);
    for (const disc *other; (other = next_disc(&all));) {
        double least = radius + other->radius;
        if (vec2_distance_squared(spot, other->place) < least * least && other->number != body->number &&
            !(other->flags & DISC_CROSSING) && disc_minds(body, other))
            return false;
    }
    return true;
}

/* Straight on comes first, as in a lane there is no other way. */
static void look_for_room(chain_search *self, const disc *body, const chain_link *own) {
    vec2 before = place_before(self, own);
    vec2 onward = vec2_equal(before, body->place) ? (vec2){1, 0} : vec2_unit(vec2_sub(body->place, before));
    vec2 way = onward;
    for (int n = 0; n < DIRECTIONS; n++, way = vec2_scale(vec2_add(way, left_of(way)), NG_SQRT2 / 2)) {
        if (!is_free(self, body, way, ROOMY * self->radius) ||
            !ng_has_room(grid_of(self, body), feet_of(body), way, body->radius + self->radius))
            continue;
        double distance = vec2_length(vec2_along(vec2_scale(onward, own->distance), way, body->radius + self->radius));
        chain_link limit = {.doorways = own->doorways, .distance = UNEVENNESS * distance + 2 * self->radius};
        double wide = ROOMY_SHARE * own->distance;
        if (!precedes(&limit, &self->limit) || (wide > ROOMY * self->radius && !is_free(self, body, way, wide)))
            continue;
        limit.doorways += leads_into_doorway(self, body, way, own->widest);
        if (!precedes(&limit, &self->limit)) continue;
        self->limit = limit;
        *self->room = (free_room){limit.doorways, distance, vec2_along(body->place, way, body->radius + self->radius)};
    }
}

static void follow(chain_search *self, const disc *body, chain_link *own) {
    gather_near(self, body, TOUCHING_GAP * body->radius + TOUCH);
    own->is_closed = true;
    look_for_room(self, body, own);
    chain_link onward = {
        .from = body->number, .doorways = own->doorways, .distance = own->distance, .widest = own->widest};
    for (uint32_t n = 0; n < self->near_count; n++) {
        if (is_in_touch(body, self->near[n])) offer(self, self->near[n], onward, body->place);
    }
}

/* One in a doorway goes back into the queue, behind all who are on the goal's side. */
static void take_up(chain_search *self, uint32_t number) {
    const disc *body = &self->crowd->discs.items[number];
    chain_link *own = &self->crowd->chain.items[number];
    if (precedes(&self->limit, own)) return;
    if (!own->is_measured && stands_in_doorway(self, body, own)) {
        own->doorways++;
        enqueue(self, number);
    } else {
        follow(self, body, own);
    }
}

bool ng_follow_chains(ng_crowd *crowd, const claim *claims, size_t count, free_room *nearest) {
    *nearest = (free_room){.doorways = UINT32_MAX, .distance = INFINITY};
    chain_search self = {.crowd = crowd, .room = nearest, .goal = claims->goal, .limit = {.doorways = UINT32_MAX}};
    for (size_t n = 0; n < count; n++) self.radius = NG_MAX(self.radius, crowd->discs.items[claims[n].number].radius);
    crowd->chain_searches++;
    crowd->chain_order.count = 0;
    offer_those_on_goal(&self, claims);
    for (size_t reached = 0; reached < count && crowd->chain_order.count > 0 && !self.out_of_memory;) {
        heap_item next = ng_heap_pop(&crowd->chain_order);
        const chain_link *own = &crowd->chain.items[next.payload];
        if (!own->is_closed && next.key == own->doorways) take_up(&self, next.payload);
        while (reached < count && fills_goal(crowd, claims[reached].number)) reached++;
    }
    return !self.out_of_memory;
}

/* In strides: what reaches no further than this from where it is met is a post, which is soon walked round. */
enum { LONGEST_POST = 8, WINDOW = 2 * LONGEST_POST + 1 };

enum { AXES = 8 };

static vec2 next_axis(vec2 way) {
    const double cosine = 0.9238795325112867;
    const double sine = 0.3826834323650898;
    return vec2_along(vec2_scale(way, cosine), left_of(way), sine);
}

static int strides_of_room(const ng_grid *grid, ng_vec3 point, vec2 stride, int most) {
    table_cell cell;
    int strides = 0;
    while (strides < most && ng_step_to_cell(grid, &point, stride, &cell)) strides++;
    return strides;
}

cross_section ng_cross_section_at(const ng_grid *grid, ng_vec3 point, double stride) {
    cross_section found = {.point = point, .strides = {WIDEST_SECTION, 0}};
    if (ng_is_plainly_open(grid, from_above(point), from_above(point), stride * WIDEST_SECTION / 2)) return found;
    vec2 way = {stride, 0};
    for (int n = 0; n < AXES; n++, way = next_axis(way)) {
        int ahead = strides_of_room(grid, point, way, section_width(&found));
        int behind = strides_of_room(grid, point, vec2_scale(way, -1), section_width(&found) - ahead);
        if (ahead + behind < section_width(&found)) found = (cross_section){point, way, {ahead, behind}};
    }
    return found;
}

/* A flood over the blocked places of a square. Places count strides from the section's point, along it and across. */
typedef struct wall_flood {
    const ng_grid *grid;
    const cross_section *section;
    ng_cell middle;
    int32_t half_side;
    uint32_t reached[WINDOW];
    bool meets_border;
} wall_flood;

static bool is_blocked(const wall_flood *self, ng_cell place) {
    vec2 stride = self->section->stride;
    ng_vec3 point = self->section->point;
    table_cell cell;
    return !ng_step_to_cell(self->grid, &point, vec2_along(vec2_scale(stride, place.i), left_of(stride), place.k),
                            &cell);
}

static bool has_reached(const wall_flood *self, ng_cell place) {
    return self->reached[place.k - self->middle.k + self->half_side] >> (place.i - self->middle.i + self->half_side) &
           1;
}

static void spread_from(wall_flood *self, ng_cell first) {
    ng_cell waiting[WINDOW * WINDOW] = {first};
    cell_bounds square = bounds_grow(bounds_of_cell(self->middle), self->half_side);
    self->reached[first.k - square.first_k] = 1u << (first.i - square.first_i);
    for (int count = 1; count > 0;) {
        ng_cell place = waiting[--count];
        for (int d = 0; d < DIRECTIONS; d++) {
            ng_cell next = cell_step(place, d);
            self->meets_border = self->meets_border || !bounds_hold(square, next);
            if (!bounds_hold(square, next) || has_reached(self, next) || !is_blocked(self, next)) continue;
            self->reached[next.k - square.first_k] |= 1u << (next.i - square.first_i);
            waiting[count++] = next;
        }
    }
}

/* The flood would step over a way that is narrower than a stride. */
static bool is_narrow_way_through(const ng_grid *grid, const cross_section *section) {
    enum { DEPTH = 2 };
    vec2 way = section->stride;
    for (int n = 0; n < AXES && section_width(section) <= 1; n++, way = next_axis(way)) {
        if (strides_of_room(grid, section->point, way, DEPTH) == DEPTH &&
            strides_of_room(grid, section->point, vec2_scale(way, -1), DEPTH) == DEPTH)
            return true;
    }
    return false;
}

bool ng_is_doorway(const ng_grid *grid, const cross_section *section) {
    const ng_cell jambs[2] = {{section->strides[0] + 1, 0}, {-section->strides[1] - 1, 0}};
    for (int side = 0; side < 2; side++) {
        wall_flood jamb = {.grid = grid, .section = section, .middle = jambs[side], .half_side = LONGEST_POST};
        spread_from(&jamb, jambs[side]);
        if (!jamb.meets_border) return false;
    }
    wall_flood corner = {.grid = grid,
                         .section = section,
                         .middle = {(jambs[0].i + jambs[1].i) / 2, 0},
                         .half_side = section_width(section) / 2 + 3};
    spread_from(&corner, jambs[0]);
    return !has_reached(&corner, jambs[1]) || is_narrow_way_through(grid, section);
}
