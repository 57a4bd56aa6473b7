/*
 * The mesh as triangles, for drawing and for other engines. Each polygon is a fan round its middle. Where the ground
 * bends, sides are halved. Whether one is depends on it alone, so the triangles on its two sides agree.
 */
#include "core/navmesh/locate.h"
#include "core/navmesh/navmesh.h"
#include "core/polygons/portals.h"
#include "core/queries/clearance.h"
#include "core/queries/ground/heights.h"
#include "core/queries/ground/profile.h"
#include "core/queries/ground/trail.h"

#include <navgrid/navmesh.h>

enum { MOST_HALVINGS = 24 };

/* In cells. */
#define SHORTEST_HALVED 2.0

typedef struct triangle_list {
    const ng_grid *grid;
    ng_navmesh_triangle *items;
    size_t count, capacity;
    bool drapes;
    profile_scratch scratch;
    bool out_of_memory;
    ng_navmesh_triangle next; /* Has what the triangles of the polygon at hand share. */
} triangle_list;

typedef struct piece {
    ng_vec3 corners[3];
    uint32_t side;
    int halvings;
} piece;

/* So that a side is followed the same way from both of its triangles. */
static void put_in_order(ng_vec3 *from, ng_vec3 *to) {
    if (from->x > to->x || (from->x == to->x && from->z > to->z)) NG_SWAP(ng_vec3, *from, *to);
}

static bool profile_leaves_ground(triangle_list *self, ng_vec3 from, ng_vec3 to, double most) {
    profile ground;
    self->out_of_memory |=
        !ng_take_profile(&ground, &self->scratch, &self->grid->world->allocator, self->grid, from, to);
    for (int32_t n = 0; !self->out_of_memory && n < ground.count; n++) {
        if (fabs(ground.own[n] - from.y - (to.y - from.y) * n / ground.at.last) > most) return true;
    }
    return false;
}

static bool leaves_ground(triangle_list *self, ng_vec3 from, ng_vec3 to) {
    const ng_grid *grid = self->grid;
    put_in_order(&from, &to);
    double most = NG_MAX(0.75 * grid->probe.limits.step, 0.5);
    if (grid->sparse) return profile_leaves_ground(self, from, to, most);
    trail at;
    for (bool has_floor = ng_trail_begin(&at, grid, from, from_above(to)); has_floor && at.number < at.last;
         has_floor = trail_advance(&at)) {
        if (fabs(trail_height(&at) - from.y - (to.y - from.y) * at.number / at.last) > most) return true;
    }
    return false;
}

/* The longest that leaves the ground; -1 if none does. */
static int side_to_halve(triangle_list *self, const piece *whole) {
    int found = -1;
    double longest = SHORTEST_HALVED;
    for (int n = 0; self->drapes && whole->halvings < MOST_HALVINGS && n < 3; n++) {
        ng_vec3 from = whole->corners[n];
        ng_vec3 to = whole->corners[(n + 1) % 3];
        if (distance_from_above(from, to) <= longest || !leaves_ground(self, from, to)) continue;
        longest = distance_from_above(from, to);
        found = n;
    }
    return found;
}

static ng_vec3 on_ground_towards(const ng_grid *grid, ng_vec3 from, vec2 to) {
    return ng_exactly_on_ground(grid, point_towards(grid, from, to));
}

static void write_piece(triangle_list *self, const piece *done) {
    const lattice *layout = grid_lattice(self->grid);
    self->next.a = lattice_point_in_world(layout, done->corners[0]);
    self->next.b = lattice_point_in_world(layout, done->corners[1]);
    self->next.c = lattice_point_in_world(layout, done->corners[2]);
    self->next.side = done->side;
    if (self->count < self->capacity) self->items[self->count] = self->next;
    self->count++;
}

static void add_triangle(triangle_list *self, piece whole) {
    piece stack[MOST_HALVINGS + 1] = {whole};
    for (int top = 0; top >= 0;) {
        int n = side_to_halve(self, &stack[top]);
        if (n < 0) {
            write_piece(self, &stack[top--]);
            continue;
        }
        ng_vec3 from = stack[top].corners[n];
        ng_vec3 to = stack[top].corners[(n + 1) % 3];
        put_in_order(&from, &to);
        stack[top].halvings++;
        piece *later = &stack[top];
        piece *earlier = &stack[++top];
        *earlier = *later;
        earlier->corners[(n + 1) % 3] = later->corners[n] =
            on_ground_towards(self->grid, from, vec2_mix(from_above(from), from_above(to), 0.5));
        if (n == 1) later->side = NG_SIDE_INNER;
        if (n == 2) earlier->side = NG_SIDE_INNER;
    }
}

/* Each chart has its own vertex for a point on a border, and those may differ in the last bits of their height. */
static ng_vec3 corner_at(const triangle_list *self, const mesh_vertex *vertex) {
    return self->drapes ? ng_exactly_on_ground(self->grid, vertex_point(vertex)) : vertex_point(vertex);
}

static void add_polygon(triangle_list *self, const mesh_polygon *polygon) {
    const ng_grid *grid = self->grid;
    ng_vec3 middle = at_height(ng_middle_of_polygon(polygon), 0);
    for (uint32_t n = 0; n < polygon->corner_count; n++)
        middle.y += (double)polygon_vertex(polygon, n)->height / polygon->corner_count;
    if (self->drapes) middle = on_ground_towards(grid, vertex_point(polygon_vertex(polygon, 0)), from_above(middle));
    self->next.cost = polygon->cost;
    self->next.layers = polygon_layers(polygon);
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        const mesh_vertex *last = polygon_vertex(polygon, n + 1);
        for (const mesh_vertex *from = polygon_vertex(polygon, n); !is_same_point(from->at, last->at);) {
            portal part = ng_part_of_side(polygon, from, last);
            uint32_t side = part.to ? NG_SIDE_PORTAL : NG_SIDE_WALL;
            add_triangle(self, (piece){{corner_at(self, from), corner_at(self, part.left), middle}, side, 0});
            from = part.left;
        }
    }
    self->next.polygon++;
}

ng_status ng_grid_read_navmesh(const ng_grid *grid, ng_rect cells, uint32_t flags, ng_navmesh_triangle *triangles,
                               size_t capacity, size_t *count, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_REQUIRE(count, error);
    if (capacity > 0) NG_REQUIRE(triangles, error);
    NG_TRY(ng_lattice_check_rect(grid_lattice(grid), cells, count, error));
    NG_TRY(ng_check_flags(flags, NG_NAVMESH_NO_DRAPE, "flags", error));
    NG_TRY(ng_navmesh_check_grid(grid, "reading polygons", error));
    const navmesh *mesh = ng_navmesh_of(grid);
    if (!mesh) return NG_OUT_OF_MEMORY(error);
    triangle_list made = {.grid = grid,
                          .items = triangles,
                          .capacity = capacity,
                          .drapes = !rules_of(grid)->is_flat && !(flags & NG_NAVMESH_NO_DRAPE)};
    cell_bounds wanted = bounds_of_rect(cells);
    for (tile_iterator each = each_tile_over(&mesh->tiles, wanted); next_tile(&each);) {
        const mesh_tile *tile = mesh->tiles.items[each.number];
        for (size_t n = 0; tile && n < tile->polygons.count; n++) {
            if (bounds_overlap(polygon_cells(&tile->polygons.items[n]), wanted))
                add_polygon(&made, &tile->polygons.items[n]);
        }
    }
    ng_release(&grid->world->allocator, made.scratch.items);
    if (made.out_of_memory) return NG_OUT_OF_MEMORY(error);
    *count = made.count;
    return NG_OK;
}
