#include "core/plan/smoothing/relax.h"

#include "core/plan/smoothing/smoother.h"
#include "core/queries/ends.h"
#include "core/queries/ground/heights.h"

/* In cells: the first move that is tried, and the least. A border is a staircase of cells, and a wall is exact. */
#define FIRST_MOVE 0.49
#define LEAST_MOVE 0.2
#define LEAST_MOVE_BY_WALL 0.03
/* cos 12°. A polygon that turns by no more than that is within 0.4% of the arc inside it. */
#define GENTLE_TURN 0.978
/* A pass that saves less than this share of the cost is the last. Where costs vary, passes are slower and gain less. */
#define LEAST_GAIN 1e-4
#define LEAST_GAIN_OVER_COSTS 4e-3
enum { MOST_PASSES = 12 };
/* A border is worth a corner if the line has the same cost for this many cells on both sides of it. */
enum { SHORTEST_STRETCH = 4 };

/* A corner of the line, which may be cut off by a leg between two points. */
typedef struct corner {
    ng_vec3 previous, first, second, next;
    double first_leg, last_leg; /* The costs before `first` and after `second`. */
    double cost;                /* From previous to next. */
    double least_move;
} corner;

/* Which way each of its two points moves, and how far at most. */
typedef struct move {
    vec2 first_way, second_way;
    double longest;
    bool keeps_first_leg, keeps_last_leg; /* It only gets shorter, and so needs no test. */
} move;

/* A corner on the very border of a cell could be taken to be in either, and one of them may be blocked. */
static bool is_on_border(ng_vec3 point) {
    return fabs(point.x - floor_cell(point.x + 0.5)) < TOUCH || fabs(point.z - floor_cell(point.z + 0.5)) < TOUCH;
}

static ng_vec3 moved_by(const ng_grid *grid, ng_vec3 point, vec2 way, double distance) {
    return point_towards(grid, point, vec2_along(from_above(point), way, distance));
}

static bool try_move(const smoother *self, corner *at, const move *how, double distance) {
    const ng_grid *grid = self->grid;
    corner moved = *at;
    moved.first = moved_by(grid, at->first, how->first_way, distance);
    moved.second = moved_by(grid, at->second, how->second_way, distance);
    if (is_on_border(moved.first)) return false;
    double left = at->cost / NO_DEARER;
    if (how->keeps_first_leg) left -= moved.first_leg -= leg_cost(self, moved.first, at->first);
    if (how->keeps_last_leg) left -= moved.last_leg -= leg_cost(self, at->second, moved.second);
    double between =
        is_same_place(moved.first, moved.second) ? 0 : new_line_cost(self, moved.first, moved.second, left);
    left -= between;
    if (left > 0 && !how->keeps_first_leg)
        left -= moved.first_leg = new_line_cost(self, at->previous, moved.first, left);
    if (left > 0 && !how->keeps_last_leg) left -= moved.last_leg = new_line_cost(self, moved.second, at->next, left);
    if (left <= 0) return false;
    moved.cost = moved.first_leg + between + moved.last_leg;
    *at = moved;
    return true;
}

/* Goes in ever longer strides while they pay, and then in ever shorter ones. Returns whether it moved. */
static bool move_while_it_pays(const smoother *self, corner *at, move how) {
    double moved = 0;
    bool is_speeding_up = true;
    for (double stride = FIRST_MOVE; stride >= at->least_move;) {
        bool pays = moved + stride < how.longest && try_move(self, at, &how, stride);
        if (pays) moved += stride;
        is_speeding_up = is_speeding_up && pays;
        if (is_speeding_up)
            stride *= 2;
        else
            stride /= moved > 0 ? 2 : 16;
    }
    return moved > 0;
}

static bool find_cell(const ng_grid *grid, ng_vec3 point, table_cell *cell) {
    if (!rules_of(grid)->is_flat || grid->sparse) return ng_cell_under(grid, point, cell);
    *cell = map_cell_under(&grid->map, from_above(point));
    return true;
}

/* The way in which costs rise around a point; zero where they do not. */
static vec2 way_to_dearer(const smoother *self, ng_vec3 point) {
    enum { REACH = 2 };
    const ng_grid *grid = self->grid;
    const cell_map *map = &grid->map;
    table_cell middle;
    vec2 rise = {0, 0};
    if (grid->sparse || !filter_has_costs(grid, &self->filter) || !find_cell(grid, point, &middle) ||
        !bounds_hold(bounds_grow(map_bounds(map), -REACH), middle))
        return rise;
    double own = ng_filtered_factor(grid, &self->filter, middle);
    for (int32_t k = -REACH; k <= REACH; k++) {
        for (int32_t i = -REACH; i <= REACH; i++)
            rise = vec2_along(rise, (vec2){i, k},
                              ng_filtered_factor(grid, &self->filter, (table_cell){middle.i + i, middle.k + k}) - own);
    }
    return vec2_unit(rise);
}

static void slide_along_border(const smoother *self, corner *at) {
    vec2 way = left_of(way_to_dearer(self, at->first));
    if (vec2_dot(way, way) == 0) return;
    vec2 back = {-way.x, -way.z};
    if (!move_while_it_pays(self, at, (move){way, way, INFINITY, false, false}))
        move_while_it_pays(self, at, (move){back, back, INFINITY, false, false});
}

static void relax_corner(const smoother *self, corner *at) {
    slide_along_border(self, at);
    vec2 on = way_from_above(at->first, at->next);
    move_while_it_pays(self, at, (move){on, on, distance_from_above(at->first, at->next), false, true});
    vec2 back = way_from_above(at->first, at->previous);
    move_while_it_pays(self, at, (move){back, back, distance_from_above(at->first, at->previous), true, false});
    /* Without a body there is no arc to follow: obstacles have corners, and so has the line. */
    on = way_from_above(at->first, at->next);
    if (!rules_of(self->grid)->has_body || -vec2_dot(back, on) >= GENTLE_TURN) return;
    double room = NG_MIN(distance_from_above(at->first, at->previous), distance_from_above(at->first, at->next));
    move_while_it_pays(self, at, (move){back, on, room, true, true});
}

static double least_move_at(const ng_grid *grid, ng_vec3 point) {
    table_cell cell;
    bool is_in_the_open = !grid->sparse && find_cell(grid, point, &cell) &&
                          grid->map.neighbours[map_index(&grid->map, cell.i, cell.k)] == ALL_DIRECTION_BITS;
    return is_in_the_open ? LEAST_MOVE : LEAST_MOVE_BY_WALL;
}

static corner corner_between(const smoother *self, ng_vec3 previous, ng_vec3 point, ng_vec3 next) {
    corner made = {previous,
                   point,
                   point,
                   next,
                   leg_cost(self, previous, point),
                   leg_cost(self, point, next),
                   0,
                   least_move_at(self->grid, point)};
    made.cost = made.first_leg + made.last_leg;
    return made;
}

void ng_move_corners_to_cheaper_cells(smoother *self) {
    ng_vec3 *line = self->line.items;
    for (size_t n = 1; n + 1 < self->line.count; n++) {
        vec2 way = vec2_scale(way_to_dearer(self, line[n]), -1);
        if (vec2_dot(way, way) == 0) continue;
        corner at = corner_between(self, line[n - 1], line[n], line[n + 1]);
        move how = {way, way, INFINITY, false, false};
        if (try_move(self, &at, &how, 2 * FIRST_MOVE) || try_move(self, &at, &how, FIRST_MOVE)) line[n] = at.first;
    }
}

static bool relax_once(smoother *self) {
    const ng_vec3 *line = self->line.items;
    self->spare.count = 0;
    bool ok = polyline_add(&self->spare, self->allocator, line[0]);
    for (size_t n = 1; ok && n + 1 < self->line.count; n++) {
        corner at = corner_between(self, self->spare.items[self->spare.count - 1], line[n], line[n + 1]);
        relax_corner(self, &at);
        if (new_line_cost(self, at.previous, at.next, NO_DEARER * at.cost) < INFINITY) continue;
        ok = polyline_add(&self->spare, self->allocator, at.first) &&
             polyline_add(&self->spare, self->allocator, at.second);
    }
    return ok && polyline_add(&self->spare, self->allocator, line[self->line.count - 1]) && adopt_spare(self);
}

static double factor_under(const smoother *self, ng_vec3 point) {
    table_cell cell;
    return find_cell(self->grid, point, &cell) ? ng_filtered_factor(self->grid, &self->filter, cell) : 1;
}

/* Zero unless the point is on the border of a polygon that is cheaper than open ground. */
static vec2 way_into_cheap_area(const smoother *self, ng_vec3 point, double distance) {
    vec2 way = {0, 0};
    double least = INFINITY;
    for (int d = 0; d < DIRECTIONS; d++) {
        vec2 aside = vec2_unit((vec2){step_i[d], step_k[d]});
        double factor = factor_under(self, at_height(vec2_along(from_above(point), aside, distance), point.y));
        way = vec2_along(way, aside, -factor);
        least = NG_MIN(least, factor);
    }
    return least < 1 && vec2_length(way) > TOUCH ? vec2_unit(way) : (vec2){0, 0};
}

void ng_move_corners_into_cheap_areas(smoother *self) {
    const double depth = 1.5;
    ng_vec3 *line = self->line.items;
    for (size_t n = 1; n + 1 < self->line.count; n++) {
        vec2 way = way_into_cheap_area(self, line[n], depth);
        if (vec2_is_zero(way)) continue;
        corner at = corner_between(self, line[n - 1], line[n], line[n + 1]);
        at.cost += NG_MIN(2 * depth, at.cost / 50);
        if (try_move(self, &at, &(move){way, way, INFINITY, false, false}, depth)) line[n] = at.first;
    }
}

static bool divide_leg(smoother *self, ng_vec3 from, ng_vec3 to) {
    const ng_grid *grid = self->grid;
    vec2 start = from_above(from);
    vec2 way = way_from_above(from, to);
    int length = (int)distance_from_above(from, to);
    double factor = factor_under(self, from);
    int stretch = 0;
    ng_vec3 at = from;
    for (int n = 1; n + SHORTEST_STRETCH <= length; n++) {
        at = point_towards(grid, at, vec2_along(start, way, n));
        double next = factor_under(self, at);
        stretch++;
        if (next == factor) continue;
        bool is_wide =
            stretch >= SHORTEST_STRETCH &&
            factor_under(self, point_towards(grid, at, vec2_along(start, way, n + SHORTEST_STRETCH))) == next;
        if (is_wide &&
            !polyline_add(&self->spare, self->allocator, point_towards(grid, at, vec2_along(start, way, n - 0.49))))
            return false;
        factor = next;
        stretch = 0;
    }
    return polyline_add(&self->spare, self->allocator, to);
}

/* A line can bend at a border only if it has a corner there. */
static bool add_corners_at_borders(smoother *self) {
    self->spare.count = 0;
    bool ok = polyline_add(&self->spare, self->allocator, self->line.items[0]);
    for (size_t n = 1; ok && n < self->line.count; n++)
        ok = divide_leg(self, self->line.items[n - 1], self->line.items[n]);
    return ok && adopt_spare(self);
}

bool ng_relax_line(smoother *self) {
    bool has_costs = filter_has_costs(self->grid, &self->filter);
    if (has_costs && !self->grid->sparse && !add_corners_at_borders(self)) return false;
    double cost = ng_polyline_cost(self);
    for (int pass = 0; pass < MOST_PASSES && self->line.count > 2; pass++) {
        if (!relax_once(self)) return false;
        double before = cost;
        cost = ng_polyline_cost(self);
        if (cost > before * (1 - (has_costs ? LEAST_GAIN_OVER_COSTS : LEAST_GAIN))) break;
    }
    return true;
}
