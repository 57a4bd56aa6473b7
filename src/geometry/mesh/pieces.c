/*
 * Points in one place are taken as one. Triangles with a rim are then peeled away, again and again, so that a crate
 * that shares an edge with an open floor is still found. What is left falls into pieces, and a piece is closed if each
 * of its edges is run along as often one way as the other.
 */
#include "geometry/mesh/pieces.h"

#include "base/sets.h"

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

bool ng_mesh_find_pieces(ng_mesh *self) {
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
