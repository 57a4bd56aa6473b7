#include "core/save/meshes.h"

#include "core/base/containers.h"
#include "core/geometry/mesh.h"
#include "core/geometry/mesh_create.h"

enum { TRIANGLE_BYTES = 15 };

static void archive_triangle(archive *self, mesh_triangle *triangle) {
    for (int n = 0; n < 3; n++) ARCHIVE(self, triangle->corners[n]);
    ARCHIVE(self, triangle->rims);
    ARCHIVE(self, triangle->flats);
    ng_archive_flag(self, &triangle->bounds_solid);
}

/* In the order that they had before the tree was built, so that the same tree is built again. */
static void write_triangles(archive *out, ng_mesh *mesh) {
    ng_archive_count(out, &mesh->point_count, sizeof(ng_vec3));
    ng_archive_bytes(out, mesh->points, mesh->point_count * sizeof(ng_vec3));
    ng_archive_count(out, &mesh->triangle_count, TRIANGLE_BYTES);
    size_t first = out->at;
    for (size_t n = 0; n < mesh->triangle_count; n++) {
        out->at = first + TRIANGLE_BYTES * (size_t)mesh->triangles[n].number;
        archive_triangle(out, &mesh->triangles[n]);
    }
    out->at = first + TRIANGLE_BYTES * mesh->triangle_count;
}

static void write_mesh(archive *out, ng_mesh *mesh) {
    ARCHIVE(out, mesh->columns);
    ARCHIVE(out, mesh->rows);
    if (mesh->heights)
        ng_archive_bytes(out, mesh->heights, (size_t)mesh->columns * (size_t)mesh->rows * sizeof(float));
    else
        write_triangles(out, mesh);
}

static bool address_precedes(const void *a, const void *b) {
    return (uintptr_t)((const listed_mesh *)a)->mesh < (uintptr_t)((const listed_mesh *)b)->mesh;
}

static listed_mesh *find_mesh(const mesh_list *list, const ng_mesh *mesh) {
    return &list->items[NG_FIRST_NOT_BEFORE(*list, &(listed_mesh){.mesh = (ng_mesh *)mesh}, address_precedes)];
}

size_t ng_number_of_mesh(const mesh_list *list, const ng_mesh *mesh) {
    return find_mesh(list, mesh)->number;
}

static ng_mesh *mesh_in_slot(const ng_world *world, size_t number) {
    const obstacle_slot *slot = &world->obstacles.slots.items[number];
    return slot->generation & 1 ? slot->obstacle.mesh : NULL;
}

/* They are written in the order of their first use, as addresses differ from run to run. */
void ng_write_meshes(archive *out, const ng_world *world, mesh_list *list) {
    for (size_t n = 0; n < world->obstacles.slots.count; n++) {
        ng_mesh *mesh = mesh_in_slot(world, n);
        if (mesh && !archive_allocated(out, NG_APPEND(out->allocator, *list, (listed_mesh){mesh, SIZE_MAX}))) return;
    }
    NG_SORT(*list, address_precedes);
    size_t count = 0;
    for (size_t n = 0; n < list->count; n++) count += n == 0 || list->items[n].mesh != list->items[n - 1].mesh;
    ng_archive_count(out, &count, 1);
    for (size_t n = 0, written = 0; written < count; n++) {
        listed_mesh *listed = mesh_in_slot(world, n) ? find_mesh(list, mesh_in_slot(world, n)) : NULL;
        if (!listed || listed->number != SIZE_MAX) continue;
        listed->number = written++;
        write_mesh(out, listed->mesh);
    }
}

static void read_heightmap(archive *in, ng_heightmap_desc desc, ng_mesh **mesh) {
    uint64_t count = (uint64_t)(uint32_t)desc.columns * (uint32_t)desc.rows;
    if (!archive_expect(in, count <= (in->size - in->at) / sizeof(float), "a heightmap")) return;
    float *heights = ng_allocate(in->allocator, (size_t)count, sizeof *heights);
    if (!archive_allocated(in, heights != NULL)) return;
    ng_archive_bytes(in, heights, (size_t)count * sizeof *heights);
    desc.heights = heights;
    archive_accepts(in, ng_mesh_create_heightmap(&desc, mesh, NULL), "a heightmap");
    ng_release(in->allocator, heights);
}

static void read_triangles(archive *in, ng_mesh *mesh) {
    ng_archive_count(in, &mesh->point_count, sizeof(ng_vec3));
    mesh->points = ng_allocate(in->allocator, mesh->point_count, sizeof *mesh->points);
    if (!archive_allocated(in, mesh->points != NULL)) return;
    for (size_t n = 0; n < mesh->point_count; n++) ng_archive_point(in, &mesh->points[n], NG_MAX_LENGTH);
    ng_archive_count(in, &mesh->triangle_count, TRIANGLE_BYTES);
    if (!archive_expect(in, mesh->triangle_count > 0 && mesh->triangle_count <= NG_MAX_TRIANGLES, "a mesh")) return;
    mesh->triangles = ng_allocate(in->allocator, mesh->triangle_count, sizeof *mesh->triangles);
    if (!archive_allocated(in, mesh->triangles != NULL)) return;
    for (uint32_t number = 0; number < mesh->triangle_count; number++) {
        mesh_triangle *each = &mesh->triangles[number];
        each->number = number;
        archive_triangle(in, each);
        for (int n = 0; n < 3; n++) archive_expect(in, each->corners[n] < mesh->point_count, "a mesh");
        mesh->has_solid = mesh->has_solid || each->bounds_solid;
    }
    if (archive_is_sound(in)) archive_allocated(in, ng_mesh_build_tree(mesh));
}

void ng_read_meshes(archive *in, mesh_list *list) {
    ARCHIVE_LENGTH(in, *list, 2 * sizeof(int32_t));
    for (size_t n = 0; n < list->count; n++) {
        ng_mesh **mesh = &list->items[n].mesh;
        ng_heightmap_desc desc = {.struct_size = sizeof desc, .allocator = *in->allocator};
        *mesh = NULL;
        ARCHIVE(in, desc.columns);
        ARCHIVE(in, desc.rows);
        if (desc.columns != 0) {
            read_heightmap(in, desc, mesh);
        } else if (archive_is_sound(in)) {
            *mesh = ng_mesh_allocate(in->allocator);
            if (archive_allocated(in, *mesh != NULL)) read_triangles(in, *mesh);
        }
    }
}
