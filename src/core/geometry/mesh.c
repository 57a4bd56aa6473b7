#include "core/geometry/mesh.h"

enum { TRIANGLES_A_LEAF = 4 };

/* A triangle, or a square of a heightmap's quads. */
typedef struct tree_item {
    float middle[3];
    uint32_t number;
} tree_item;

typedef struct builder {
    ng_mesh *mesh;
    tree_item *items;
    uint32_t leaf_size;
    uint32_t node_count;
} builder;

static bounding_box bounds_of_item(const ng_mesh *mesh, uint32_t number) {
    bounding_box bounds = EMPTY_BOX;
    if (!mesh->heights) {
        for (int n = 0; n < 3; n++) bounds = box_with(bounds, mesh->points[mesh->triangles[number].corners[n]]);
        return bounds;
    }
    cell_bounds samples = heightmap_leaf(mesh, number);
    for (int32_t row = samples.first_k; row <= samples.last_k; row++) {
        for (int32_t column = samples.first_i; column <= samples.last_i; column++)
            bounds = box_with(bounds, heightmap_point(mesh, column, row));
    }
    return bounds;
}

static int longest_axis(const tree_item *items, uint32_t count) {
    bounding_box middles = EMPTY_BOX;
    for (const tree_item *item = items; item < items + count; item++)
        middles = box_with(middles, (ng_vec3){item->middle[0], item->middle[1], item->middle[2]});
    ng_vec3 extent = vec3_sub(middles.high, middles.low);
    if (extent.y > extent.x && extent.y > extent.z) return 1;
    return extent.x >= extent.z ? 0 : 2;
}

/* Hoare's selection: afterwards no item before the middle one is further along the axis than any after it. */
static void split_in_halves(tree_item *items, uint32_t count, int axis) {
    int64_t wanted = count / 2;
    int64_t low = 0;
    int64_t high = count - 1;
    for (uint64_t draw = count; low < high; draw = draw * 6364136223846793005u + 1) {
        float pivot = items[low + (int64_t)(draw >> 33) % (high - low + 1)].middle[axis];
        int64_t left = low;
        int64_t right = high;
        while (left <= right) {
            while (items[left].middle[axis] < pivot) left++;
            while (items[right].middle[axis] > pivot) right--;
            if (left > right) break;
            NG_SWAP(tree_item, items[left], items[right]);
            left++;
            right--;
        }
        if (right < wanted) low = left;
        if (wanted < left) high = right;
    }
}

static void round_outwards(tree_node *node, int axis, double low, double high) {
    node->center[axis] = (float)((low + high) / 2);
    node->half[axis] = (float)((high - low) / 2 + (fabs(low) + fabs(high)) * 4 * FLT_EPSILON);
}

tree_node ng_tree_box(bounding_box bounds) {
    tree_node made = {.count = 0};
    round_outwards(&made, 0, bounds.low.x, bounds.high.x);
    round_outwards(&made, 1, bounds.low.y, bounds.high.y);
    round_outwards(&made, 2, bounds.low.z, bounds.high.z);
    return made;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most DEEPEST_TREE deep */
static bounding_box build_node(builder *self, tree_node *node, uint32_t first, uint32_t count) {
    bounding_box bounds = EMPTY_BOX;
    if (count <= self->leaf_size) {
        for (uint32_t n = first; n < first + count; n++) {
            bounding_box own = bounds_of_item(self->mesh, self->items[n].number);
            bounds = box_with(box_with(bounds, own.low), own.high);
        }
        *node = (tree_node){.first = self->mesh->heights ? self->items[first].number : first, .count = count};
    } else {
        split_in_halves(self->items + first, count, longest_axis(self->items + first, count));
        *node = (tree_node){.first = self->node_count};
        self->node_count += 2;
        tree_node *children = self->mesh->nodes + node->first;
        bounds = build_node(self, children, first, count / 2);
        bounding_box other = build_node(self, children + 1, first + count / 2, count - count / 2);
        bounds = box_with(box_with(bounds, other.low), other.high);
    }
    tree_node box = ng_tree_box(bounds);
    box.first = node->first;
    box.count = node->count;
    *node = box;
    return bounds;
}

static bool reorder_triangles(ng_mesh *mesh, const tree_item *items) {
    mesh_triangle *ordered = ng_allocate(&mesh->allocator, mesh->triangle_count, sizeof *ordered);
    if (!ordered) return false;
    for (size_t n = 0; n < mesh->triangle_count; n++) ordered[n] = mesh->triangles[items[n].number];
    ng_release(&mesh->allocator, mesh->triangles);
    mesh->triangles = ordered;
    return true;
}

/* Two meshes of the same triangles in the same order have the same, however they number their points. */
static uint64_t digest_of(const ng_mesh *self) {
    if (self->heights)
        return ng_digest_of_bytes((uint64_t)self->columns, self->heights,
                                  (size_t)self->columns * (size_t)self->rows * sizeof *self->heights);
    uint64_t sum = 0;
    for (size_t n = 0; n < self->triangle_count; n++) {
        const uint32_t *corners = self->triangles[n].corners;
        const ng_vec3 points[] = {self->points[corners[0]], self->points[corners[1]], self->points[corners[2]]};
        sum += ng_digest_of_bytes(n, points, sizeof points);
    }
    return sum;
}

bool ng_mesh_build_tree(ng_mesh *self) {
    self->digest = digest_of(self);
    uint32_t count = self->heights
                         ? (uint32_t)(heightmap_leaves_along(self->columns) * heightmap_leaves_along(self->rows))
                         : (uint32_t)self->triangle_count;
    builder work = {self, ng_allocate(&self->allocator, count, sizeof(tree_item)), self->heights ? 1 : TRIANGLES_A_LEAF,
                    1};
    /* Halving leaves at least two triangles in a leaf. */
    self->nodes = ng_allocate(&self->allocator, self->heights ? 2 * (size_t)count : count, sizeof *self->nodes);
    bool ok = work.items && self->nodes;
    for (uint32_t n = 0; ok && n < count; n++) {
        bounding_box own = bounds_of_item(self, n);
        ng_vec3 middle = vec3_mix(own.low, own.high, 0.5);
        /* A heightmap's height has a scale of its own, and it is always looked at from above. */
        work.items[n] = (tree_item){{(float)middle.x, self->heights ? 0 : (float)middle.y, (float)middle.z}, n};
    }
    if (ok) self->bounds = build_node(&work, self->nodes, 0, count);
    ok = ok && (self->heights || reorder_triangles(self, work.items));
    ng_release(&self->allocator, work.items);
    return ok;
}
