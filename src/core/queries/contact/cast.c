#include "core/queries/contact/cast.h"

#include "core/mapping/mapper.h"
#include "core/queries/ends.h"
#include "core/queries/flat/cell_lines.h"
#include "core/queries/ground/heights.h"
#include "core/queries/ground/trail.h"
#include "core/queries/rules.h"
#include "core/queries/sparse/mesh_trail.h"
#include "core/world/rays.h"

#include <stddef.h>

static void take_if_sooner(void *context, const barrier *found) {
    cast *self = context;
    if (found->is_boundary && self->passes_boundary) return;
    if (!ng_footprint_first_touch(found->outline, from_above(self->from), self->way, found->padding, &self->first))
        return;
    self->met = found->met;
    self->obstacle = found->obstacle;
    self->padding = found->padding;
    self->is_boundary = found->is_boundary;
}

static vec2 point_at(const cast *self, double distance) {
    return vec2_along(from_above(self->from), self->way, distance);
}

/* Returns whether it has met something by the end of a stretch. */
static bool try_stretch(cast *self, ng_vec3 from, vec2 to, table_cell floor) {
    ng_visit_barriers(&(barrier_search){self->grid, from, to, floor, 0, self->is_ray, take_if_sooner, self});
    return self->met != NG_MET_NOTHING &&
           self->first.distance <= vec2_dot(self->way, vec2_sub(to, from_above(self->from)));
}

static void stop_at_fence(cast *self) {
    fence limits = ng_fence_of(self->grid, self->is_ray);
    const double room[STRAIGHTS] = {limits.high.x - self->from.x, limits.high.z - self->from.z,
                                    self->from.x - limits.low.x, self->from.z - limits.low.z};
    for (int d = 0; d < STRAIGHTS; d++) {
        double towards = self->way.x * step_i[d] + self->way.z * step_k[d];
        if (towards <= 0 || NG_MAX(room[d], 0) >= towards * self->first.distance) continue;
        self->first = (touch){NG_MAX(room[d], 0) / towards, {-step_i[d], -step_k[d]}};
        self->met = NG_MET_EDGE;
        self->padding = limits.low.x;
    }
}

/* A shape may be too small to block a cell of the CheckSphere grid, so a ray there cannot go by the cells. */
static void cast_among_shapes(cast *self) {
    const double stride = 32;
    for (int n = 0; n * stride < self->first.distance; n++) {
        vec2 end = point_at(self, NG_MIN((n + 1) * stride, self->first.distance));
        try_stretch(self, at_height(point_at(self, n * stride), 0), end, (table_cell){0, 0});
    }
}

static void cast_on_plane(cast *self) {
    vec2 end = point_at(self, self->first.distance);
    doubtful_stretch stretch = {.to = from_above(self->from)};
    while (ng_find_doubtful_stretch(&self->grid->map, stretch.to, end, &stretch)) {
        if (try_stretch(self, at_height(stretch.from, 0), stretch.to, (table_cell){0, 0}) ||
            vec2_equal(stretch.to, end))
            return;
    }
}

/* A level ray that is just over a step high. */
static const obstacle_slot *find_wall(const ng_grid *grid, vec2 from, vec2 to, double height, ray_hit *hit) {
    height += grid->probe.limits.step;
    const obstacle_slot *met =
        ng_first_solid_on(grid->world, at_height(from, height), at_height(to, height), grid->world->ground, hit);
    return met && vec2_distance((vec2){0, 0}, from_above(hit->normal)) >
                       grid->probe.limits.gradient * fabs(hit->normal.y)
               ? met
               : NULL;
}

static void try_walls(cast *self, vec2 from, vec2 to, double height) {
    ray_hit hit;
    const obstacle_slot *met = find_wall(self->grid, from, to, height, &hit);
    double distance = NG_MAX(vec2_dot(self->way, vec2_sub(vec2_mix(from, to, hit.share), from_above(self->from))), 0);
    if (!met || distance >= self->first.distance) return;
    self->first = (touch){distance, vec2_unit(from_above(hit.normal))};
    self->met = NG_MET_OBSTACLE;
    self->obstacle = &met->obstacle;
    self->padding = 0;
    self->is_boundary = false;
}

static void stop_at_once(cast *self) {
    self->first = (touch){0, {-self->way.x, -self->way.z}};
    self->met = is_unloaded_at(self->grid, self->from) ? NG_MET_EDGE : NG_MET_LEDGE;
}

/* Nothing stops it while it is on the mesh. */
static void cast_on_mesh(cast *self) {
    mesh_trail at;
    if (!ng_mesh_trail_begin(&at, self->grid, self->from, point_at(self, self->first.distance)) && at.last == 0) {
        stop_at_once(self);
        return;
    }
    for (;; ng_mesh_trail_advance(&at)) {
        vec2 from = mesh_trail_point(&at, at.first);
        vec2 to = mesh_trail_point(&at, at.last);
        if (!at.is_on_mesh || is_last_stretch(&at)) self->height = ng_mesh_trail_height(&at);
        if (!at.is_on_mesh && self->is_ray) try_walls(self, from, to, self->height);
        if (!at.is_on_mesh && try_stretch(self, at_height(from, self->height), to, (table_cell){0, 0})) return;
        if (is_last_stretch(&at)) return;
    }
}

/* Where the floors end, the last one stands in for the ground. */
static void cast_on_ground(cast *self) {
    enum { SAMPLES_AT_ONCE = 3 };
    trail at;
    if (!ng_trail_begin(&at, self->grid, self->from, point_at(self, self->first.distance))) {
        stop_at_once(self);
        return;
    }
    for (bool is_over = false; !is_over;) {
        if (map_is_walkable(&self->grid->map, at.floor)) trail_cross_open(&at, false);
        ng_vec3 from =
            at_height(trail_point_at(&at, at.number), at.number > 0 ? trail_floor_height(&at) : self->from.y);
        table_cell floor = at.floor;
        double highest = from.y;
        for (int n = 0; n < SAMPLES_AT_ONCE && at.number < at.last; n++) {
            trail_advance(&at);
            highest = NG_MAX(highest, trail_floor_height(&at));
        }
        vec2 to = trail_point_at(&at, at.number);
        /* Beyond a wall or a ledge the trail is on another floor, which the body does not get to. */
        double rise = trail_floor_height(&at) - from.y;
        bool is_same_floor =
            fabs(rise) <= limits_rise_within(&self->grid->probe.limits, vec2_distance(from_above(from), to));
        self->height = is_same_floor ? from.y + rise / 2 : from.y;
        if (self->is_ray) try_walls(self, from_above(from), to, highest);
        is_over = try_stretch(self, at_height(from_above(from), self->height), to, floor) || at.number == at.last;
    }
}

void ng_cast(cast *self) {
    self->height = self->from.y;
    stop_at_fence(self);
    if (grid_is_on_ground(self->grid))
        (self->grid->sparse ? cast_on_mesh : cast_on_ground)(self);
    else if (self->grid->sparse || (self->is_ray && self->grid->probe.kind == PROBE_SPHERE))
        cast_among_shapes(self);
    else
        cast_on_plane(self);
}

typedef struct boundary_line {
    vec2 point;
    double reach;
    vec2 away; /* Weighted by nearness. */
} boundary_line;

static void add_boundary_point(void *context, vec2 boundary_place, uint32_t reason) {
    (void)reason;
    boundary_line *self = context;
    double weight = NG_MAX(self->reach - vec2_distance(self->point, boundary_place), 0);
    self->away = vec2_along(self->away, vec2_sub(self->point, boundary_place), weight);
}

/* A row of boundary points is bumpy, where the wall or the ledge that it stands for is not. */
static void look_behind_boundary(cast *self) {
    const ng_grid *grid = self->grid;
    vec2 stop = point_at(self, self->first.distance);
    vec2 touched = vec2_along(stop, self->first.normal, -self->padding);
    boundary_line row = {stop, self->padding + 2, {0, 0}};
    if (!grid->sparse)
        ng_visit_boundary(&grid->terrain->boundary, &grid->probe.limits, at_height(stop, self->height), stop, row.reach,
                          add_boundary_point, &row);
    if (vec2_dot(row.away, self->first.normal) > 0) self->first.normal = vec2_unit(row.away);
    self->padding = vec2_dot(vec2_sub(stop, touched), self->first.normal);
    if (self->is_ray) {
        self->first.distance += self->padding / NG_MAX(-vec2_dot(self->way, self->first.normal), 0.5);
        self->padding = 0;
    }
    if (self->met != NG_MET_OBSTACLE) return;
    ray_hit hit;
    vec2 beyond = vec2_along(touched, self->first.normal, -1);
    const obstacle_slot *met = find_wall(grid, stop, beyond, self->height, &hit);
    if (met)
        self->first.normal = vec2_unit(from_above(hit.normal));
    else
        met = ng_first_solid_on(grid->world, at_height(beyond, self->height + grid->probe.limits.step),
                                at_height(beyond, self->height + 2 * grid->probe.limits.height), grid->world->ground,
                                &hit);
    self->obstacle = met ? &met->obstacle : NULL;
}

/* A ray touches a row of boundary points before the ledge that it stands for, and may end or meet something in between.
 */
static void go_on_to_boundary(cast *self, double length) {
    cast rest = {.grid = self->grid, .is_ray = true, .passes_boundary = true, .from = self->from, .way = self->way};
    rest.first.distance = NG_MIN(self->first.distance, length);
    ng_cast(&rest);
    if (rest.met != NG_MET_NOTHING || self->first.distance > length) *self = rest;
}

static ng_obstacle_id id_of_met(const cast *self, vec2 touched) {
    const ng_grid *grid = self->grid;
    if (self->obstacle) return ng_obstacles_id(&grid->world->obstacles, slot_of_obstacle(self->obstacle));
    if (self->met != NG_MET_OBSTACLE || grid_is_on_ground(grid)) return 0;
    return ng_grid_blocker(grid, lattice_to_world(grid_lattice(grid), vec2_along(touched, self->first.normal, -0.25)));
}

static ng_status cast_for_caller(cast self, ng_vec3 from, ng_vec3 to, ng_contact *found, size_t size, ng_error *error) {
    const ng_grid *grid = self.grid;
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_REQUIRE(found, error);
    NG_TRY(ng_check_point(from, NG_MAX_LENGTH, "from", error));
    NG_TRY(ng_check_point(to, NG_MAX_LENGTH, "to", error));
    const lattice *layout = grid_lattice(grid);
    self.from = grid_point_of(grid, from);
    self.height = self.from.y;
    vec2 along = vec2_sub(lattice_to_cells(layout, to), from_above(self.from));
    self.way = vec2_unit(along);
    if (!ng_world_cell_at(grid->world, from, NULL)) {
        self.met = NG_MET_EDGE;
        self.first.normal = (vec2){-self.way.x, -self.way.z};
    } else {
        ng_put_near_ground(grid, &self.from);
        self.first.distance = vec2_dot(along, self.way);
        ng_cast(&self);
    }
    if (self.is_boundary) look_behind_boundary(&self);
    if (self.is_boundary && self.is_ray) go_on_to_boundary(&self, vec2_dot(along, self.way));
    /* A hair short, so that the body can set out again from there. */
    if (self.met != NG_MET_NOTHING && !self.is_ray) self.first.distance = NG_MAX(self.first.distance - SPARE_ROOM, 0);
    ng_vec3 stop = at_height(point_at(&self, self.first.distance), self.height);
    stop = ng_quickly_on_ground(grid, stop);
    vec2 touched = vec2_along(from_above(stop), self.first.normal, -self.padding);
    ng_contact ours = {.met = self.met,
                       .obstacle = id_of_met(&self, touched),
                       .stop = lattice_point_in_world(layout, stop),
                       .point = lattice_point_in_world(layout, at_height(touched, stop.y)),
                       .normal = at_height(self.first.normal, 0),
                       .distance = self.first.distance * layout->cell_size};
    ng_struct_export(found, size, &ours, sizeof ours);
    return NG_OK;
}

ng_status ng_grid_cast_ray(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_contact *found, size_t size,
                           ng_error *error) {
    return cast_for_caller((cast){.grid = grid, .is_ray = true}, from, to, found, size, error);
}

ng_status ng_grid_cast_body(const ng_grid *grid, ng_vec3 from, ng_vec3 to, ng_contact *found, size_t size,
                            ng_error *error) {
    return cast_for_caller((cast){.grid = grid}, from, to, found, size, error);
}
