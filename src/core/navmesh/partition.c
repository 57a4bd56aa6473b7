#include "core/navmesh/partition.h"

#include "core/base/containers.h"

static uint32_t next_of(const partition *self, uint32_t edge) {
    return self->edges.items[edge].next;
}

static mesh_point start_of(const partition *self, uint32_t edge) {
    return self->vertices.items[self->edges.items[edge].origin].at;
}

/* The corner of its triangle that is not on an edge. */
static mesh_point apex_of(const partition *self, uint32_t edge) {
    return start_of(self, next_of(self, next_of(self, edge)));
}

static int64_t side_of(const partition *self, uint32_t edge, mesh_point point) {
    return point_turn(start_of(self, edge), start_of(self, edge ^ 1), point);
}

/* There must be room. */
static uint32_t add_edge(partition *self, uint32_t from, uint32_t to) {
    uint32_t edge = (uint32_t)self->edges.count;
    self->edges.items[self->edges.count++] = (half_edge){.origin = from, .face = NOWHERE};
    self->edges.items[self->edges.count++] = (half_edge){.origin = to, .face = NOWHERE};
    self->vertices.items[from].edge = edge;
    return edge;
}

static void make_triangle(partition *self, uint32_t a, uint32_t b, uint32_t c) {
    self->edges.items[a].next = b;
    self->edges.items[b].next = c;
    self->edges.items[c].next = a;
}

static void make_frame(partition *self, cell_bounds cells) {
    enum { MARGIN = 64 };
    self->vertices.count = FRAME_VERTICES;
    self->edges.count = 0;
    for (uint32_t n = 0; n < FRAME_VERTICES; n++) {
        int32_t i = n == 1 || n == 2 ? cells.last_i + 1 + MARGIN : cells.first_i - MARGIN;
        int32_t k = n >= 2 ? cells.last_k + 1 + MARGIN : cells.first_k - MARGIN;
        self->vertices.items[n].at = (mesh_point){i * UNITS_PER_CELL, k * UNITS_PER_CELL};
        self->edges.items[add_edge(self, n, (n + 1) % FRAME_VERTICES)].kind = SIDE_WALL;
        self->edges.items[2 * n + 1].kind = SIDE_WALL;
    }
    uint32_t diagonal = add_edge(self, 2, 0);
    make_triangle(self, 0, 2, diagonal);
    make_triangle(self, 4, 6, diagonal ^ 1);
}

/* Exact: where doubles are in doubt the determinant is small, and arithmetic that wraps round gives all of it. */
static bool is_in_circle(mesh_point a, mesh_point b, mesh_point c, mesh_point point) {
    const mesh_point corners[] = {a, b, c, a, b};
    double rough = 0;
    uint64_t wrapped = 0;
    NG_UNROLL(3)
    for (int n = 0; n < 3; n++) {
        int64_t x = corners[n].x - point.x;
        int64_t z = corners[n].z - point.z;
        int64_t area = point_turn(point, corners[n + 1], corners[n + 2]);
        rough += (double)(x * x + z * z) * (double)area;
        wrapped += (uint64_t)(x * x + z * z) * (uint64_t)area;
    }
    return fabs(rough) > 0x1p60 ? rough > 0 : wrapped - 1 < INT64_MAX;
}

static void flip(partition *self, uint32_t edge) {
    half_edge *edges = self->edges.items;
    uint32_t a = next_of(self, edge), b = next_of(self, a);
    uint32_t c = next_of(self, edge ^ 1), d = next_of(self, c);
    self->vertices.items[edges[a].origin].edge = a;
    self->vertices.items[edges[c].origin].edge = c;
    edges[edge].origin = edges[d].origin;
    edges[edge ^ 1].origin = edges[b].origin;
    make_triangle(self, edge, b, c);
    make_triangle(self, edge ^ 1, d, a);
}

/* Lawson's flips, from the pending edges. After a new vertex, which they have on their left, fewer need a look. */
static bool restore_delaunay(partition *self, bool is_after_vertex) {
    while (self->pending.count > 0) {
        uint32_t edge = self->pending.items[--self->pending.count];
        if (self->edges.items[edge].kind != SIDE_NONE ||
            !is_in_circle(start_of(self, edge ^ 1), start_of(self, edge), apex_of(self, edge ^ 1), apex_of(self, edge)))
            continue;
        if (!NG_RESERVE(self->allocator, self->pending, self->pending.count + 4)) return false;
        for (uint32_t side = is_after_vertex; side < 2; side++) {
            self->pending.items[self->pending.count++] = next_of(self, edge ^ side);
            self->pending.items[self->pending.count++] = next_of(self, next_of(self, edge ^ side));
        }
        flip(self, edge);
    }
    return true;
}

/* Walks from the triangle of an edge to one that holds a point. */
static uint32_t find_triangle(const partition *self, uint32_t edge, mesh_point point) {
    for (int passed = 0; passed < 3; passed++) {
        if (side_of(self, edge, point) < 0) {
            edge ^= 1;
            passed = 0;
        }
        edge = next_of(self, edge);
    }
    return edge;
}

/* A point on an edge makes a triangle without area, which the first flip takes away. */
static bool insert_vertex(partition *self, mesh_point point, uint32_t *vertex) {
    uint32_t sides[3] = {find_triangle(self, self->vertices.items[*vertex].edge, point)};
    for (int n = 1; n < 3; n++) sides[n] = next_of(self, sides[n - 1]);
    for (int n = 0; n < 3; n++) {
        *vertex = self->edges.items[sides[n]].origin;
        if (is_same_point(start_of(self, sides[n]), point)) return true;
    }
    *vertex = (uint32_t)self->vertices.count;
    self->vertices.items[self->vertices.count++].at = point;
    uint32_t spokes[3];
    for (int n = 0; n < 3; n++) spokes[n] = add_edge(self, *vertex, self->edges.items[sides[n]].origin);
    for (int n = 0; n < 3; n++) {
        make_triangle(self, spokes[n], sides[n], spokes[(n + 1) % 3] ^ 1);
        self->pending.items[self->pending.count++] = sides[n];
    }
    return restore_delaunay(self, true);
}

/* The edge from a vertex that leads to a point, or else the last one before it, going anticlockwise. */
static uint32_t edge_towards(const partition *self, uint32_t vertex, mesh_point to) {
    for (uint32_t edge = self->vertices.items[vertex].edge;;) {
        uint32_t following = next_of(self, next_of(self, edge)) ^ 1;
        if (side_of(self, edge, to) >= 0 && side_of(self, following, to) < 0) return edge;
        edge = following;
    }
}

static bool list_crossed(partition *self, uint32_t first, mesh_point from, mesh_point to) {
    self->crossed.count = 0;
    for (uint32_t edge = first;;) {
        if (!NG_APPEND(self->allocator, self->crossed, edge)) return false;
        mesh_point beyond = apex_of(self, edge ^ 1);
        if (is_same_point(beyond, to)) return true;
        NG_ASSERT(point_turn(from, to, beyond) != 0 && self->edges.items[edge].kind == SIDE_NONE);
        edge = next_of(self, edge ^ 1);
        if (point_turn(from, to, beyond) < 0) edge = next_of(self, edge);
    }
}

/* Sloan's method: flips the edges that cross a side, as each can be, until none does. They are left pending. */
static bool flip_crossed(partition *self, mesh_point from, mesh_point to) {
    if (!NG_RESERVE(self->allocator, self->pending, self->pending.count + self->crossed.count)) return false;
    for (size_t n = 0; n < self->crossed.count; n++)
        self->pending.items[self->pending.count++] = self->crossed.items[n];
    while (self->crossed.count > 0) {
        size_t left = 0;
        for (size_t n = 0; n < self->crossed.count; n++) {
            uint32_t edge = self->crossed.items[n];
            if (are_on_both_sides(apex_of(self, edge), apex_of(self, edge ^ 1), start_of(self, edge),
                                  start_of(self, edge ^ 1)))
                flip(self, edge);
            if (are_on_both_sides(from, to, start_of(self, edge), start_of(self, edge ^ 1)))
                self->crossed.items[left++] = edge;
        }
        self->crossed.count = left;
    }
    return true;
}

static bool insert_side(partition *self, const contour_point *side, uint32_t vertex, mesh_point to) {
    uint32_t edge = edge_towards(self, vertex, to);
    if (!is_same_point(start_of(self, edge ^ 1), to)) {
        if (!list_crossed(self, next_of(self, edge), side->at, to) || !flip_crossed(self, side->at, to)) return false;
        edge = edge_towards(self, vertex, to);
    }
    half_edge *edges = self->edges.items;
    NG_ASSERT(is_same_point(start_of(self, edge ^ 1), to) && edges[edge].kind == SIDE_NONE);
    edges[edge].kind = edges[edge ^ 1].kind = side->kind;
    edges[edge].patch = side->left;
    edges[edge ^ 1].patch = side->right;
    return restore_delaunay(self, false);
}

static bool triangulate(partition *self, const contour_set *contours) {
    const contour_point *points = contours->points.items;
    uint32_t vertex = 0;
    for (size_t n = 0; n < contours->kept.count; n++) {
        if (!insert_vertex(self, points[contours->kept.items[n]].at, &vertex)) return false;
        self->numbers.items[n] = vertex;
    }
    for (size_t n = 0; n < contours->kept.count; n++) {
        const contour_point *side = &points[contours->kept.items[n]];
        if (side->kind != SIDE_NONE && !insert_side(self, side, self->numbers.items[n], points[side->next].at))
            return false;
    }
    return true;
}

/* Spreads each side's patch over the triangles on its left. */
static void fill_patches(partition *self) {
    half_edge *edges = self->edges.items;
    for (uint32_t edge = 0; edge < self->edges.count; edge++) {
        if (edges[edge].patch) self->pending.items[self->pending.count++] = edge;
    }
    while (self->pending.count > 0) {
        uint32_t edge = self->pending.items[--self->pending.count];
        const uint32_t beside[] = {edges[edge].next, edges[edge].kind == SIDE_NONE ? edge ^ 1 : edge};
        for (size_t n = 0; n < NG_COUNT(beside); n++) {
            NG_ASSERT(edges[beside[n]].patch == 0 || edges[beside[n]].patch == edges[edge].patch);
            if (edges[beside[n]].patch) continue;
            edges[beside[n]].patch = edges[edge].patch;
            self->pending.items[self->pending.count++] = beside[n];
        }
    }
}

static bool is_greater(const void *a, const void *b) {
    return *(const uint64_t *)a > *(const uint64_t *)b;
}

/* The longest come first, which leaves short portals. The low half of each is its edge. */
static void list_diagonals(partition *self) {
    self->diagonals.count = 0;
    for (uint32_t edge = 0; edge < self->edges.count; edge += 2) {
        if (!self->edges.items[edge].patch || self->edges.items[edge].kind != SIDE_NONE) continue;
        double square =
            vec2_distance_squared(point_in_cells(start_of(self, edge)), point_in_cells(start_of(self, edge ^ 1)));
        self->diagonals.items[self->diagonals.count++] = (uint64_t)(square * 1024) << 32 | edge;
    }
    NG_SORT(self->diagonals, is_greater);
}

static void merge_triangles(partition *self) {
    half_edge *edges = self->edges.items;
    uint32_t *previous = self->numbers.items;
    for (uint32_t edge = 0; edge < self->edges.count; edge++) {
        if (edges[edge].patch) previous[edges[edge].next] = edge;
    }
    list_diagonals(self);
    for (size_t n = 0; n < self->diagonals.count; n++) {
        uint32_t diagonal = (uint32_t)self->diagonals.items[n];
        bool stays_convex = true;
        for (uint32_t edge = diagonal; edge <= diagonal + 1; edge++)
            stays_convex &= side_of(self, previous[edge], start_of(self, edges[edge ^ 1].next ^ 1)) >= 0;
        for (uint32_t edge = diagonal; stays_convex && edge <= diagonal + 1; edge++) {
            edges[previous[edge]].next = edges[edge ^ 1].next;
            previous[edges[edge ^ 1].next] = previous[edge];
            edges[edge].patch = 0;
        }
    }
}

bool ng_partition(partition *self, const ng_allocator *allocator, const contour_set *contours, cell_bounds cells) {
    size_t most_vertices = contours->kept.count + FRAME_VERTICES;
    size_t most_edges = 6 * most_vertices;
    self->allocator = allocator;
    self->pending.count = 0;
    if (!NG_RESERVE(allocator, self->vertices, most_vertices) || !NG_RESERVE(allocator, self->edges, most_edges) ||
        !NG_RESERVE(allocator, self->pending, most_edges) || !NG_RESERVE(allocator, self->numbers, most_edges) ||
        !NG_RESERVE(allocator, self->diagonals, most_edges / 2))
        return false;
    make_frame(self, cells);
    if (!triangulate(self, contours)) return false;
    fill_patches(self);
    merge_triangles(self);
    return true;
}

void ng_partition_destroy(partition *self, const ng_allocator *allocator) {
    void *owned[] = {self->vertices.items, self->edges.items,   self->pending.items,
                     self->crossed.items,  self->numbers.items, self->diagonals.items};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(allocator, owned[n]);
}
