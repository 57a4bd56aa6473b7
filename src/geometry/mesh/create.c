/* A mesh's life, and reading it. */
#include "geometry/mesh/create.h"
#include "geometry/mesh/pieces.h"
#include "geometry/mesh/tree.h"

#include <string.h>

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
            return NG_FAIL(error, NG_ERROR_ARGUMENT, "points[%zu] is (%g, %g, %g); each number must be within %g of 0",
                           n, point.x, point.y, point.z, NG_MAX_LENGTH);
    }
    for (size_t n = 0; n < 3 * desc->triangle_count; n++) {
        if (desc->indices[n] >= desc->point_count)
            return NG_FAIL(error, NG_ERROR_ARGUMENT, "indices[%zu] is %u, but there are only %zu points", n,
                           desc->indices[n], desc->point_count);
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
    if (!ng_mesh_find_pieces(self)) return false;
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
