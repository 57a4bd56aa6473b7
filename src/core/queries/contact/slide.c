#include "core/queries/contact/slide.h"

#include "core/queries/contact/cast.h"
#include "core/queries/ends.h"
#include "core/queries/filter.h"
#include "core/queries/ground/heights.h"
#include "core/queries/ground/trail.h"
#include "core/queries/rules.h"
#include "core/queries/sweep.h"

typedef struct wall_finder {
    walls *found;
    vec2 point;
    bool has_cover;
    wall cover; /* What lies wholly behind this wall is left out. */
} wall_finder;

void ng_add_wall(walls *self, wall added) {
    if (added.gap >= self->reach) return;
    int furthest = 0;
    for (int n = 0; n < self->count; n++) {
        wall *own = &self->items[n];
        if (own->gap > self->items[furthest].gap) furthest = n;
        if (vec2_dot(own->normal, added.normal) < 1 - 1e-12) continue;
        own->gap = NG_MIN(own->gap, added.gap);
        return;
    }
    if (self->count < MAX_WALLS) {
        self->items[self->count++] = added;
        return;
    }
    if (added.gap < self->items[furthest].gap) NG_SWAP(wall, added, self->items[furthest]);
    self->reach = NG_MAX(added.gap, 0);
}

/* The next tile of a straight wall would otherwise catch the body on its corner. */
static bool is_covered(const wall_finder *self, const barrier *found) {
    const footprint *outline = found->outline;
    if (!self->has_cover || outline->tapered) return false;
    double least = self->cover.gap + outline->radius + found->padding + SPARE_ROOM;
    for (int n = 0; n < outline->count; n++)
        if (vec2_dot(self->cover.normal, vec2_sub(self->point, outline->points[n])) < least) return false;
    return true;
}

/* What the body is inside does not hold it. */
static void take_barrier(void *context, const barrier *found) {
    const wall_finder *self = context;
    if (is_covered(self, found)) return;
    touch near = ng_footprint_gap(found->outline, self->point);
    if (near.distance > 0)
        ng_add_wall(self->found, (wall){near.normal, near.distance - found->padding - 2 * SPARE_ROOM});
}

static void add_fence(walls *self, const ng_grid *grid, ng_vec3 point) {
    fence limits = ng_fence_of(grid, false);
    const double room[STRAIGHTS] = {limits.high.x - point.x, limits.high.z - point.z, point.x - limits.low.x,
                                    point.z - limits.low.z};
    for (int d = 0; d < STRAIGHTS; d++) ng_add_wall(self, (wall){{-step_i[d], -step_k[d]}, room[d] - 2 * SPARE_ROOM});
}

static wall nearest_wall(const walls *self) {
    wall nearest = self->items[0];
    for (int n = 1; n < self->count; n++)
        if (self->items[n].gap < nearest.gap) nearest = self->items[n];
    return nearest;
}

/* There nothing is known of the walls. */
static bool is_far_from_mesh(const ng_grid *grid, ng_vec3 point) {
    return (grid_is_on_ground(grid) || is_unloaded_at(grid, point)) &&
           !ng_polygon_near(grid, point, MESH_REACH).polygon;
}

void ng_find_walls(walls *made, const ng_grid *grid, ng_vec3 point, double reach) {
    made->count = 0;
    made->reach = reach;
    trail at = {.floor = {0, 0}};
    if (grid->sparse ? is_far_from_mesh(grid, point)
                     : grid->terrain && !ng_trail_begin(&at, grid, point, from_above(point))) {
        made->reach = 0;
        return;
    }
    wall_finder finder = {.found = made, .point = from_above(point)};
    barrier_search search = {grid, point, finder.point, at.floor, reach + 2 * SPARE_ROOM, false, take_barrier, &finder};
    ng_visit_barriers(&search);
    if (made->count > 1) {
        finder.has_cover = true;
        finder.cover = nearest_wall(made);
        made->count = 0;
        made->reach = reach;
        ng_add_wall(made, finder.cover);
        ng_visit_barriers(&search);
    }
    add_fence(made, grid, point);
}

typedef struct area_wall_finder {
    walls *found;
    sweep around;
} area_wall_finder;

static bool take_part_of_area(void *context, convex_part part) {
    const area_wall_finder *self = context;
    footprint outline;
    if (outline_of_part(&outline, part, self->around.heights))
        take_barrier(&(wall_finder){.found = self->found, .point = self->around.from}, &(barrier){.outline = &outline});
    return false;
}

void ng_add_avoided_walls(walls *self, const ng_grid *grid, uint32_t avoid, ng_vec3 point) {
    vec2 place = from_above(point);
    double rise = HEIGHT_SLACK + (grid_is_on_ground(grid) ? grid->probe.limits.gradient * self->reach : 0);
    uint32_t layers = avoid & ~ng_avoided_at(grid, avoid, point);
    area_wall_finder finder = {self, {grid, place, place, self->reach, {point.y - rise, point.y + rise}, layers}};
    obstacle_iterator near = ng_cost_areas_near(&grid->world->obstacles, bounds_around(place, place, self->reach));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if (layers >> slot->obstacle.layer & 1)
            ng_sweep_parts_of(&finder.around, &slot->obstacle, take_part_of_area, &finder);
    }
}

/* The point of one wall's line that is nearest to `wanted` and in front of the walls before it. */
static bool keep_to_wall(const walls *self, int number, double least_gap, vec2 wanted, vec2 *move) {
    const wall *own = &self->items[number];
    vec2 foot = vec2_along((vec2){0, 0}, own->normal, -NG_MAX(own->gap, least_gap));
    vec2 along = left_of(own->normal);
    double low = -INFINITY;
    double high = INFINITY;
    for (const wall *other = self->items; other < own; other++) {
        double rate = vec2_dot(other->normal, along);
        double room = vec2_dot(other->normal, foot) + NG_MAX(other->gap, least_gap);
        if (rate > 1e-9)
            low = NG_MAX(low, -room / rate);
        else if (rate < -1e-9)
            high = NG_MIN(high, -room / rate);
        else if (room < -1e-9)
            return false;
    }
    *move = vec2_along(foot, along, ng_clamp(vec2_dot(along, wanted), low, high));
    return low <= high + 1e-9;
}

static bool find_move(const walls *self, double least_gap, vec2 wanted, vec2 *move) {
    *move = wanted;
    for (int n = 0; n < self->count; n++) {
        bool is_behind = vec2_dot(self->items[n].normal, *move) + NG_MAX(self->items[n].gap, least_gap) < 0;
        if (is_behind && !keep_to_wall(self, n, least_gap, wanted, move)) return false;
    }
    return vec2_dot(*move, *move) <= self->reach * self->reach * (1 + 1e-9);
}

vec2 ng_keep_off_walls(const walls *self, vec2 wanted) {
    if (vec2_dot(wanted, wanted) > self->reach * self->reach)
        wanted = vec2_along((vec2){0, 0}, vec2_unit(wanted), self->reach);
    vec2 move;
    return find_move(self, -WAY_OUT, wanted, &move) || find_move(self, 0, wanted, &move) ? move : (vec2){0, 0};
}

/* Such a move keeps between walkable centres. */
bool ng_is_in_the_open(const ng_grid *grid, ng_vec3 point) {
    table_cell cell;
    if (grid->sparse) return ng_are_cells_open(grid, bounds_around(from_above(point), from_above(point), 1));
    return ng_cell_under(grid, point, &cell) && map_is_walkable(&grid->map, cell) &&
           grid->map.neighbours[map_index(&grid->map, cell.i, cell.k)] == ALL_DIRECTION_BITS;
}

static ng_vec3 slide_once(const ng_grid *grid, ng_vec3 from, vec2 move, double length) {
    if (length > OPEN_REACH || !ng_is_in_the_open(grid, from)) {
        walls around;
        ng_find_walls(&around, grid, from, length + WAY_OUT);
        move = ng_keep_off_walls(&around, move);
    }
    return point_towards(grid, from, vec2_along(from_above(from), move, 1));
}

ng_vec3 ng_slide(const ng_grid *grid, ng_vec3 from, vec2 move) {
    const double longest_stride = NG_MAX(grid->probe.body_radius, 0.5);
    vec2 way = vec2_unit(move);
    double left = NG_MIN(vec2_dot(way, move), 4.0 * NG_MAX_SIDE);
    /* It goes straight for as long as it can, and in strides for as long as walls turn it. */
    bool is_free = true;
    const ng_vec3 start = from;
    do {
        if (is_free && left > longest_stride) {
            cast ahead = {.grid = grid, .from = from, .way = way, .first = {.distance = left}};
            ng_cast(&ahead);
            double distance = ahead.met == NG_MET_NOTHING ? left : NG_MAX(ahead.first.distance - TOUCH, 0);
            from = point_towards(grid, from, vec2_along(from_above(from), way, distance));
            left -= distance;
            if (left <= 0) break;
        }
        double length = NG_MIN(left, longest_stride);
        ng_vec3 next = slide_once(grid, from, vec2_along((vec2){0, 0}, way, length), length);
        double gained = vec2_dot(way, from_above(vec3_sub(next, from)));
        is_free = gained > length - 1e-9;
        left = gained > 1e-9 ? left - length : 0;
        from = next;
    } while (left > 0);
    /* On a top that is too small to have a floor, the cells are those of another storey. */
    return ng_quickly_on_ground(grid, is_on_same_floor(grid, start, from) ? from : start);
}

ng_status ng_grid_slide(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_vec3 *end, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_REQUIRE(end, error);
    NG_TRY(ng_check_point(from, NG_MAX_LENGTH, "from", error));
    NG_TRY(ng_check_point(to, NG_MAX_LENGTH, "to", error));
    ng_vec3 start = grid_point_of(grid, from);
    *end = from;
    if (!ng_world_cell_at(grid->world, from, NULL) || !ng_put_near_ground(grid, &start)) return NG_OK;
    const lattice *layout = grid_lattice(grid);
    *end = lattice_point_in_world(layout,
                                  ng_slide(grid, start, vec2_sub(lattice_to_cells(layout, to), from_above(start))));
    return NG_OK;
}
