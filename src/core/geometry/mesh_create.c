/*
 * Points in one place are taken as one. Triangles with a rim are then peeled away, again and again, so that a crate
 * that shares an edge with an open floor is still found. What is left falls into pieces, and a piece is closed if each
 * of its edges is run along as often one way as the other.
 */
#include "core/geometry/mesh_create.h"

#include "core/base/containers.h"
#include "core/geometry/mesh.h"

#include <string.h>

#define NONE UINT32_MAX

typedef struct edge {
    uint32_t near_point, far_point; /* The first has the lower number. */
    uint32_t uses;
    uint32_t users;  /* The numbers of the triangles that use it, XORed: with one use, that triangle. */
    int32_t balance; /* Uses one way, less those the other way. */
} edge;

typedef struct piece {
    bounding_box bounds;
    double volume; /* Six times it, and negative if its faces point inwards. */
    bool is_open;
} piece;

typedef struct piece_finder {
    ng_mesh *mesh;
    uint32_t *places; /* A hash table of points, and then of edges. */
    size_t place_mask;
    edge *edges;
    uint32_t edge_count;
    uint32_t *sides;   /* Three edges for each triangle. */
    uint32_t *parents; /* For each triangle; NONE once it is peeled away. */
    uint32_t *numbers; /* The triangles yet to be peeled, and then each triangle's piece. */
    NG_ARRAY(piece) pieces;
} piece_finder;

static uint64_t hash_of_point(ng_vec3 point) {
    /* Adding zero makes a negative zero positive. */
    const double parts[3] = {point.x + 0.0, point.y + 0.0, point.z + 0.0};
    uint64_t bits[3];
    memcpy(bits, parts, sizeof bits);
    return ng_mix_bits(bits[0] + ng_mix_bits(bits[1] + ng_mix_bits(bits[2])));
}

static uint32_t first_in_same_place(const piece_finder *self, uint32_t point) {
    const ng_vec3 *points = self->mesh->points;
    size_t at = hash_of_point(points[point]) & self->place_mask;
    while (self->places[at] != NONE && !vec3_equal(points[self->places[at]], points[point]))
        at = (at + 1) & self->place_mask;
    if (self->places[at] == NONE) self->places[at] = point;
    return self->places[at];
}

static uint32_t edge_between(piece_finder *self, uint32_t a, uint32_t b) {
    uint32_t near_point = NG_MIN(a, b);
    uint32_t far_point = NG_MAX(a, b);
    for (size_t at = ng_mix_bits((uint64_t)near_point << 32 | far_point);; at++) {
        uint32_t *place = &self->places[at & self->place_mask];
        if (*place == NONE) {
            *place = self->edge_count++;
            self->edges[*place] = (edge){.near_point = near_point, .far_point = far_point};
        }
        if (self->edges[*place].near_point == near_point && self->edges[*place].far_point == far_point) return *place;
    }
}

static void count_uses(const piece_finder *self, uint32_t triangle, int change) {
    const uint32_t *corners = self->mesh->triangles[triangle].corners;
    for (int n = 0; n < 3; n++) {
        edge *side = &self->edges[self->sides[3 * (size_t)triangle + (size_t)n]];
        side->uses += (uint32_t)change;
        side->users ^= triangle;
        side->balance += corners[n] == side->near_point ? change : -change;
    }
}

static void list_edges(piece_finder *self) {
    ng_mesh *mesh = self->mesh;
    memset(self->places, 0xff, (self->place_mask + 1) * sizeof *self->places);
    for (mesh_triangle *each = mesh->triangles; each < mesh->triangles + mesh->triangle_count; each++) {
        for (int n = 0; n < 3; n++) each->corners[n] = first_in_same_place(self, each->corners[n]);
    }
    memset(self->places, 0xff, (self->place_mask + 1) * sizeof *self->places);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = mesh->triangles[triangle].corners;
        for (size_t n = 0; n < 3; n++)
            self->sides[3 * (size_t)triangle + n] = edge_between(self, corners[n], corners[(n + 1) % 3]);
        count_uses(self, triangle, 1);
    }
}

/* Whether the far corner of another triangle at an edge lies in this one's plane, and beyond that edge. */
static bool carries_plane_on(const ng_mesh *mesh, const uint32_t *corners, size_t side, const uint32_t *other) {
    const double most_sine = 1e-4;
    uint32_t first = corners[side];
    uint32_t second = corners[(side + 1) % 3];
    ng_vec3 start = mesh->points[first];
    ng_vec3 along = vec3_sub(mesh->points[second], start);
    ng_vec3 own = vec3_cross(along, vec3_sub(mesh->points[corners[(side + 2) % 3]], start));
    ng_vec3 beyond = vec3_cross(vec3_sub(mesh->points[other[0] ^ other[1] ^ other[2] ^ first ^ second], start), along);
    ng_vec3 fold = vec3_cross(own, beyond);
    double agreement = vec3_dot(own, beyond);
    return agreement > 0 && vec3_dot(fold, fold) <= most_sine * most_sine * agreement * agreement;
}

static void mark_flats(const piece_finder *self) {
    mesh_triangle *triangles = self->mesh->triangles;
    for (uint32_t number = 0; number < self->mesh->triangle_count; number++) {
        for (size_t n = 0; n < 3; n++) {
            const edge *side = &self->edges[self->sides[3 * (size_t)number + n]];
            if (side->uses == 2 &&
                carries_plane_on(self->mesh, triangles[number].corners, n, triangles[side->users ^ number].corners))
                triangles[number].flats |= (uint8_t)(1u << n);
        }
    }
}

static void peel_open_parts(const piece_finder *self) {
    ng_mesh *mesh = self->mesh;
    size_t waiting = 0;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        uint8_t *rims = &mesh->triangles[triangle].rims;
        for (size_t n = 0; n < 3; n++)
            *rims |= (uint8_t)((self->edges[self->sides[3 * (size_t)triangle + n]].uses == 1) << n);
        self->parents[triangle] = *rims ? NONE : triangle;
        if (*rims) self->numbers[waiting++] = triangle;
    }
    while (waiting > 0) {
        uint32_t triangle = self->numbers[--waiting];
        count_uses(self, triangle, -1);
        for (size_t n = 0; n < 3; n++) {
            const edge *side = &self->edges[self->sides[3 * (size_t)triangle + n]];
            if (side->uses != 1 || self->parents[side->users] == NONE) continue;
            self->parents[side->users] = NONE;
            self->numbers[waiting++] = side->users;
        }
    }
}

static void join_across_edges(const piece_finder *self) {
    /* The hash table is done with, and now holds the first triangle at each edge. */
    uint32_t *first_users = memset(self->places, 0xff, self->edge_count * sizeof *self->places);
    for (size_t side = 0; side < 3 * self->mesh->triangle_count; side++) {
        uint32_t triangle = (uint32_t)(side / 3);
        uint32_t *first = &first_users[self->sides[side]];
        if (self->parents[triangle] == NONE) continue;
        if (*first == NONE) *first = triangle;
        set_unite(self->parents, *first, triangle);
    }
}

static bool measure_pieces(piece_finder *self) {
    const ng_mesh *mesh = self->mesh;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        if (self->parents[triangle] == NONE) continue;
        uint32_t root = set_root(self->parents, triangle);
        self->numbers[triangle] = root == triangle ? (uint32_t)self->pieces.count : self->numbers[root];
        if (root == triangle && !NG_APPEND(&mesh->allocator, self->pieces, (piece){.bounds = EMPTY_BOX})) return false;
        piece *own = &self->pieces.items[self->numbers[triangle]];
        ng_vec3 offsets[3];
        for (size_t n = 0; n < 3; n++) {
            ng_vec3 corner = mesh->points[mesh->triangles[triangle].corners[n]];
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a root comes before the rest of its piece. */
            own->bounds = box_with(own->bounds, corner);
            own->is_open = own->is_open || self->edges[self->sides[3 * (size_t)triangle + n]].balance != 0;
            offsets[n] = vec3_sub(corner, mesh->points[mesh->triangles[root].corners[0]]);
        }
        own->volume += vec3_dot(offsets[0], vec3_cross(offsets[1], offsets[2]));
    }
    return true;
}

/* 1 for a closed piece that faces outwards, -1 for one that faces inwards, and 0 for any other, or a two-sided sheet.
 */
static int facing_of(const piece *self) {
    ng_vec3 extent = vec3_sub(self->bounds.high, self->bounds.low);
    double longest = NG_MAX(NG_MAX(extent.x, extent.y), extent.z);
    if (self->is_open || fabs(self->volume) <= 1e-13 * longest * longest * longest) return 0;
    return self->volume > 0 ? 1 : -1;
}

static bool box_holds(bounding_box outer, bounding_box inner) {
    bounding_box both = box_with(box_with(outer, inner.low), inner.high);
    return vec3_equal(both.low, outer.low) && vec3_equal(both.high, outer.high);
}

/* A room within a solid piece is a hollow in it, and so its faces bound that solid too. */
static bool bounds_solid(const piece_finder *self, const piece *own) {
    if (facing_of(own) >= 0) return facing_of(own) > 0;
    for (const piece *other = self->pieces.items; other < self->pieces.items + self->pieces.count; other++) {
        if (other->volume > -own->volume && box_holds(other->bounds, own->bounds) && facing_of(other) > 0) return true;
    }
    return false;
}

static void mark_solids(const piece_finder *self) {
    ng_mesh *mesh = self->mesh;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        if (self->parents[triangle] == NONE) continue;
        uint32_t root = set_root(self->parents, triangle);
        mesh->triangles[triangle].bounds_solid = root == triangle
                                                     ? bounds_solid(self, &self->pieces.items[self->numbers[root]])
                                                     : mesh->triangles[root].bounds_solid;
        mesh->has_solid = mesh->has_solid || mesh->triangles[triangle].bounds_solid;
    }
}

/* Fills in `rims`, `flats`, `bounds_solid` and `has_solid`. False when there is no memory. */
static bool mesh_find_pieces(ng_mesh *self) {
    const ng_allocator *allocator = &self->allocator;
    size_t count = self->triangle_count;
    size_t places = 16;
    while (places < 4 * count) places *= 2;
    piece_finder work = {.mesh = self,
                         .places = ng_allocate(allocator, places, sizeof(uint32_t)),
                         .place_mask = places - 1,
                         .edges = ng_allocate(allocator, 3 * count, sizeof(edge)),
                         .sides = ng_allocate(allocator, 3 * count, sizeof(uint32_t)),
                         .parents = ng_allocate(allocator, count, sizeof(uint32_t)),
                         .numbers = ng_allocate(allocator, count, sizeof(uint32_t))};
    bool ok = work.places && work.edges && work.sides && work.parents && work.numbers;
    if (ok) {
        list_edges(&work);
        mark_flats(&work);
        peel_open_parts(&work);
        join_across_edges(&work);
        ok = measure_pieces(&work);
    }
    if (ok) mark_solids(&work);
    void *owned[] = {work.places, work.edges, work.sides, work.parents, work.numbers, work.pieces.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
    return ok;
}

/* A mesh's life, and reading it. */

static const ng_mesh_desc default_mesh = {.struct_size = sizeof(ng_mesh_desc)};
static const ng_heightmap_desc default_heightmap = {.struct_size = sizeof(ng_heightmap_desc)};

void ng_mesh_desc_init(ng_mesh_desc *desc, size_t size) {
    ng_struct_export(desc, size, &default_mesh, sizeof default_mesh);
}

void ng_heightmap_desc_init(ng_heightmap_desc *desc, size_t size) {
    ng_struct_export(desc, size, &default_heightmap, sizeof default_heightmap);
}

ng_mesh *ng_mesh_retain(ng_mesh *mesh) {
    if (mesh) add_to_shared(&mesh->shares, 1);
    return mesh;
}

void ng_mesh_release(ng_mesh *mesh) {
    if (!mesh || add_to_shared(&mesh->shares, -1) > 0) return;
    ng_allocator allocator = mesh->allocator;
    void *owned[] = {mesh->nodes, mesh->points, mesh->triangles, mesh->heights, mesh};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&allocator, owned[n]);
}

ng_mesh *ng_mesh_allocate(const ng_allocator *allocator) {
    ng_mesh *made = ng_allocate_zeroed(allocator, 1, sizeof *made);
    if (!made) return NULL;
    made->allocator = *allocator;
    made->shares = 1;
    return made;
}

static ng_status hand_over(ng_mesh *made, bool is_whole, ng_mesh **mesh, ng_error *error) {
    if (!is_whole) {
        ng_mesh_release(made);
        return NG_OUT_OF_MEMORY(error);
    }
    *mesh = made;
    return NG_OK;
}

static bool has_area(const ng_vec3 *points, const uint32_t *corners) {
    ng_vec3 first = points[corners[0]];
    ng_vec3 normal = vec3_cross(vec3_sub(points[corners[1]], first), vec3_sub(points[corners[2]], first));
    return !vec3_equal(normal, (ng_vec3){0, 0, 0});
}

static ng_status check_triangles(const ng_mesh_desc *desc, ng_error *error) {
    if (NG_MAX(desc->triangle_count, desc->point_count) > NG_MAX_TRIANGLES)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the mesh has %zu triangles and %zu points; the limit is %d of each",
                       desc->triangle_count, desc->point_count, NG_MAX_TRIANGLES);
    if (desc->triangle_count == 0) return NG_FAIL(error, NG_ERROR_ARGUMENT, "the mesh has no triangles");
    NG_REQUIRE(desc->points, error);
    NG_REQUIRE(desc->indices, error);
    for (size_t n = 0; n < desc->point_count; n++) {
        ng_vec3 point = desc->points[n];
        if (ng_check_point(point, NG_MAX_LENGTH, "", NULL) != NG_OK)
            return NG_REFUSE(error, "points[%zu] is (%g, %g, %g); each number must be within %g of 0", n, point.x,
                             point.y, point.z, NG_MAX_LENGTH);
    }
    for (size_t n = 0; n < 3 * desc->triangle_count; n++) {
        if (desc->indices[n] >= desc->point_count)
            return NG_REFUSE(error, "indices[%zu] is %u, but there are only %zu points", n, desc->indices[n],
                             desc->point_count);
    }
    for (size_t n = 0; n < desc->triangle_count; n++) {
        if (has_area(desc->points, desc->indices + 3 * n)) return NG_OK;
    }
    return NG_FAIL(error, NG_ERROR_ARGUMENT, "the mesh has no triangles with an area");
}

static void drop_empty_triangles(ng_mesh *self) {
    size_t kept = 0;
    for (size_t n = 0; n < self->triangle_count; n++) {
        self->triangles[n].number = (uint32_t)kept;
        if (has_area(self->points, self->triangles[n].corners)) self->triangles[kept++] = self->triangles[n];
    }
    self->triangle_count = kept;
}

/* A sliver between three points on a line may be what closes a piece, so it is dropped only once those are found. */
static bool fill_mesh(ng_mesh *self, const ng_mesh_desc *desc) {
    self->point_count = desc->point_count;
    self->points = ng_allocate(&self->allocator, desc->point_count, sizeof *self->points);
    self->triangles = ng_allocate(&self->allocator, desc->triangle_count, sizeof *self->triangles);
    if (!self->points || !self->triangles) return false;
    const ng_vec3 *points = memcpy(self->points, desc->points, desc->point_count * sizeof *self->points);
    for (const uint32_t *at = desc->indices; at < desc->indices + 3 * desc->triangle_count; at += 3) {
        bool repeats_a_point = vec3_equal(points[at[0]], points[at[1]]) || vec3_equal(points[at[1]], points[at[2]]) ||
                               vec3_equal(points[at[2]], points[at[0]]);
        if (!repeats_a_point)
            self->triangles[self->triangle_count++] = (mesh_triangle){.corners = {at[0], at[1], at[2]}};
    }
    if (!mesh_find_pieces(self)) return false;
    drop_empty_triangles(self);
    return ng_mesh_build_tree(self);
}

ng_status ng_mesh_create(const ng_mesh_desc *desc, ng_mesh **mesh, ng_error *error) {
    NG_REQUIRE(mesh, error);
    ng_mesh_desc ours = default_mesh;
    NG_TRY(ng_struct_import(&ours, sizeof ours, desc, "desc", error));
    NG_TRY(ng_check_flags(ours.flags, 0, "flags", error));
    NG_TRY(ng_check_allocator(&ours.allocator, error));
    NG_TRY(check_triangles(&ours, error));
    ng_mesh *made = ng_mesh_allocate(&ours.allocator);
    return hand_over(made, made && fill_mesh(made, &ours), mesh, error);
}

static ng_status check_heights(const ng_heightmap_desc *desc, ng_error *error) {
    if (NG_MIN(desc->columns, desc->rows) < 2 || NG_MAX(desc->columns, desc->rows) > NG_MAX_HEIGHTMAP_SIDE)
        return NG_FAIL(error, NG_MIN(desc->columns, desc->rows) < 2 ? NG_ERROR_ARGUMENT : NG_ERROR_LIMIT,
                       "the heightmap has %d columns and %d rows; each must be from 2 to %d", desc->columns, desc->rows,
                       NG_MAX_HEIGHTMAP_SIDE);
    NG_REQUIRE(desc->heights, error);
    for (size_t n = 0; n < (size_t)desc->columns * (size_t)desc->rows; n++)
        NG_TRY(ng_check_range(desc->heights[n], -NG_MAX_LENGTH, NG_MAX_LENGTH, "every one of the heights", error));
    return NG_OK;
}

static bool fill_heightmap(ng_mesh *self, const ng_heightmap_desc *desc) {
    size_t count = (size_t)desc->columns * (size_t)desc->rows;
    self->columns = desc->columns;
    self->rows = desc->rows;
    self->triangle_count = 2 * (size_t)(desc->columns - 1) * (size_t)(desc->rows - 1);
    self->heights = ng_allocate(&self->allocator, count, sizeof *self->heights);
    if (!self->heights) return false;
    memcpy(self->heights, desc->heights, count * sizeof *self->heights);
    return ng_mesh_build_tree(self);
}

ng_status ng_mesh_create_heightmap(const ng_heightmap_desc *desc, ng_mesh **mesh, ng_error *error) {
    NG_REQUIRE(mesh, error);
    ng_heightmap_desc ours = default_heightmap;
    NG_TRY(ng_struct_import(&ours, sizeof ours, desc, "desc", error));
    NG_TRY(ng_check_flags(ours.flags, 0, "flags", error));
    NG_TRY(ng_check_allocator(&ours.allocator, error));
    NG_TRY(check_heights(&ours, error));
    ng_mesh *made = ng_mesh_allocate(&ours.allocator);
    return hand_over(made, made && fill_heightmap(made, &ours), mesh, error);
}

void ng_mesh_get_info(const ng_mesh *mesh, ng_mesh_info *info, size_t size) {
    ng_mesh_info ours = {0};
    if (mesh)
        ours =
            (ng_mesh_info){.flags = (mesh->heights ? NG_MESH_HEIGHTMAP : 0) | (mesh->has_solid ? NG_MESH_HAS_SOLID : 0),
                           .triangle_count = mesh->triangle_count,
                           .low = mesh->bounds.low,
                           .high = mesh->bounds.high};
    ng_struct_export(info, size, &ours, sizeof ours);
}

static ng_vec3 corner_of(const ng_mesh *self, size_t triangle, int corner) {
    if (!self->heights) return self->points[self->triangles[triangle].corners[corner]];
    size_t quads_across = (size_t)self->columns - 1;
    ng_cell offset = quad_halves[triangle % 2][corner];
    return heightmap_point(self, (int32_t)(triangle / 2 % quads_across) + offset.i,
                           (int32_t)(triangle / 2 / quads_across) + offset.k);
}

size_t ng_mesh_copy_triangles(const ng_mesh *mesh, size_t first, size_t count, ng_vec3 *corners) {
    if (!mesh || !corners || first >= mesh->triangle_count) return 0;
    count = NG_MIN(count, mesh->triangle_count - first);
    for (size_t n = 0; n < 3 * count; n++) corners[n] = corner_of(mesh, first + n / 3, (int)(n % 3));
    return count;
}
