/* Saving a world: its meshes, each once, and its obstacles, tiles and links. */
#include "core/world/world.h"
#include "core/base/containers.h"
#include "core/geometry/mesh.h"
#include "core/geometry/mesh_create.h"
#include "core/geometry/solid.h"
#include "core/save/records.h"
#include "core/world/edits.h"

typedef struct listed_mesh {
    ng_mesh *mesh;
    size_t number; /* In the archive. */
} listed_mesh;

/* When reading it is in the order of the archive, and has a share in each. When writing, in the order of addresses. */
typedef NG_ARRAY(listed_mesh) mesh_list;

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

static ng_mesh *mesh_in_slot(const ng_world *world, size_t number) {
    const obstacle_slot *slot = &world->obstacles.slots.items[number];
    return slot->generation & 1 ? slot->obstacle.mesh : NULL;
}

/* They are written in the order of their first use, as addresses differ from run to run. */
static void write_meshes(archive *out, const ng_world *world, mesh_list *list) {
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

static void read_meshes(archive *in, mesh_list *list) {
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

/* In `previous`, while a slot that is being read is in no list yet. */
#define UNPLACED UINT32_MAX

static void archive_desc(archive *self, ng_world_desc *desc) {
    ARCHIVE(self, desc->flags);
    ng_archive_point(self, &desc->origin, NG_MAX_LENGTH);
    double *const lengths[] = {&desc->size_x, &desc->size_z, &desc->node_radius, &desc->cell_size};
    for (size_t n = 0; n < NG_COUNT(lengths); n++) ARCHIVE(self, *lengths[n]);
    ARCHIVE(self, desc->unwalkable);
    ARCHIVE(self, desc->ground);
}

/* `mesh` counts from 1. Values are checked as a caller's are. */
static void archive_obstacle(archive *self, ng_obstacle *obstacle, uint32_t *mesh) {
    ARCHIVE(self, obstacle->shape);
    ARCHIVE(self, obstacle->flags);
    ARCHIVE(self, obstacle->layer);
    ARCHIVE(self, obstacle->priority);
    ARCHIVE(self, *mesh);
    double *const numbers[] = {&obstacle->position.x, &obstacle->position.y, &obstacle->position.z,
                               &obstacle->rotation.x, &obstacle->rotation.y, &obstacle->rotation.z,
                               &obstacle->rotation.w, &obstacle->size.x,     &obstacle->size.y,
                               &obstacle->size.z,     &obstacle->radius,     &obstacle->height,
                               &obstacle->cost};
    for (size_t n = 0; n < NG_COUNT(numbers); n++) ARCHIVE(self, *numbers[n]);
    if (!self->has_no_chunks) ARCHIVE(self, obstacle->user_data);
}

/* Each list is written from its end, so that putting its items in again gives it the same order. */
static void write_obstacles(archive *out, const obstacles *all, const mesh_list *meshes) {
    obstacle_slot *slots = all->slots.items;
    ng_archive_count(out, &(size_t){all->slots.count}, 1);
    for (size_t n = 0; n < all->slots.count; n++) ARCHIVE(out, slots[n].generation);
    for (uint32_t last = 1; last <= all->slots.count; last++) {
        if (!(slots[last - 1].generation & 1) || slots[last - 1].next) continue;
        for (uint32_t number = last; number; number = slots[number - 1].previous) {
            ng_obstacle *obstacle = &slots[number - 1].obstacle;
            uint32_t mesh = obstacle->mesh ? 1 + (uint32_t)find_mesh(meshes, obstacle->mesh)->number : 0;
            ARCHIVE(out, number);
            archive_obstacle(out, obstacle, &mesh);
        }
    }
    size_t free_count = 0;
    for (uint32_t number = all->first_free; number; number = slots[number - 1].next) free_count++;
    ng_archive_count(out, &free_count, 1);
    size_t end = out->at + free_count * sizeof(uint32_t);
    size_t place = end;
    for (uint32_t number = all->first_free; number; number = slots[number - 1].next) {
        out->at = place -= sizeof number;
        ARCHIVE(out, number);
    }
    out->at = end;
}

/* NULL unless the next number is that of a slot which is in no list yet, and is alive or not as wanted. */
static obstacle_slot *read_slot(archive *in, const obstacles *all, uint32_t is_alive) {
    uint32_t number = 0;
    ARCHIVE(in, number);
    if (!archive_expect(in, number >= 1 && number <= all->slots.count, "an obstacle's id")) return NULL;
    obstacle_slot *slot = &all->slots.items[number - 1];
    if (!archive_expect(in, slot->previous == UNPLACED && (slot->generation & 1) == is_alive, "an obstacle's id"))
        return NULL;
    slot->previous = 0;
    return slot;
}

static void read_obstacle(archive *in, ng_world *world, const mesh_list *meshes) {
    obstacle_slot *slot = read_slot(in, &world->obstacles, 1);
    ng_obstacle obstacle = {.struct_size = sizeof obstacle};
    uint32_t mesh = 0;
    archive_obstacle(in, &obstacle, &mesh);
    if (!slot || !archive_expect(in, mesh <= meshes->count, "an obstacle")) return;
    obstacle.mesh = mesh ? meshes->items[mesh - 1].mesh : NULL;
    if (!archive_accepts(in, ng_obstacle_check(&obstacle, NULL), "an obstacle")) return;
    archive_expect(in, world->uses_costs || !(obstacle.flags & NG_OBSTACLE_COST_AREA), "an obstacle");
    ng_obstacles_put(&world->obstacles, slot, &obstacle, &world->lattice);
}

static void read_obstacles(archive *in, ng_world *world, const mesh_list *meshes) {
    obstacles *all = &world->obstacles;
    ARCHIVE_LENGTH(in, all->slots, 2 * sizeof(uint32_t));
    size_t alive = 0;
    for (obstacle_slot *slot = all->slots.items; slot < all->slots.items + all->slots.count; slot++) {
        *slot = (obstacle_slot){.previous = UNPLACED};
        ARCHIVE(in, slot->generation);
        alive += slot->generation & 1;
    }
    archive_expect(in, alive <= NG_MAX_OBSTACLES, "the number of obstacles");
    for (; alive > 0 && archive_is_sound(in); alive--) read_obstacle(in, world, meshes);
    size_t free_count = 0;
    ng_archive_count(in, &free_count, sizeof(uint32_t));
    for (obstacle_slot *slot; free_count > 0 && (slot = read_slot(in, all, 0)); free_count--)
        ng_obstacles_put_free(all, slot);
}

/* For an array with an item a cell, which may be NULL. Returns it. */
static void *archive_cells(archive *self, const ng_world *world, void *items, size_t item_size) {
    size_t count = (size_t)bounds_size(lattice_bounds(&world->lattice));
    bool is_there = items != NULL;
    ng_archive_flag(self, &is_there);
    if (!is_there) return NULL;
    if (self->is_reading) items = ng_allocate_zeroed(self->allocator, count, item_size);
    if (archive_allocated(self, items != NULL)) ng_archive_runs(self, items, count, item_size);
    return items;
}

static void archive_tiles(archive *self, const lattice *on, bitmap *tiles) {
    bool are_there = tiles->words != NULL;
    ng_archive_flag(self, &are_there);
    if (!are_there ||
        (self->is_reading && !archive_allocated(self, ng_bitmap_create(tiles, self->allocator, on->width, on->depth))))
        return;
    for (int32_t k = 0; k < on->depth && archive_is_sound(self); k++) {
        uint64_t *row = bitmap_row(tiles, k);
        ng_archive_runs(self, row, (size_t)tiles->row_words, sizeof *row);
        archive_expect(self, !(row[tiles->row_words - 1] & ~bits_through((on->width - 1) & 63)), "the tiles");
    }
}

static void archive_link(archive *self, link_slot *slot) {
    ARCHIVE(self, slot->generation);
    ARCHIVE(self, slot->link.flags);
    ARCHIVE(self, slot->link.layer);
    ng_archive_point(self, &slot->link.from, NG_MAX_LENGTH);
    ng_archive_point(self, &slot->link.to, NG_MAX_LENGTH);
    ARCHIVE(self, slot->link.cost);
    if (!self->has_no_chunks) ARCHIVE(self, slot->link.user_data);
}

static void read_links(archive *in, ng_world *world) {
    link_list *all = &world->links;
    ARCHIVE_LENGTH(in, all->slots, 2 * sizeof(ng_vec3));
    for (size_t n = 0; n < all->slots.count; n++) {
        link_slot *slot = &all->slots.items[n];
        *slot = (link_slot){.link = {.struct_size = sizeof(ng_link)}, .version = 1};
        archive_link(in, slot);
        archive_accepts(in, ng_link_check(&slot->link, world->lattice.cell_size, NULL), "a link");
        all->count += link_is_alive(slot);
    }
    archive_expect(in, all->count <= NG_MAX_LINKS && (world->uses_costs || all->count == 0), "the links");
}

void ng_write_world(archive *out, const ng_world *world, uint64_t revision) {
    const lattice *on = &world->lattice;
    ng_world_desc desc = {.flags = world->flags,
                          .origin = on->origin,
                          .size_x = on->size_x,
                          .size_z = on->size_z,
                          .node_radius = on->node_radius,
                          .cell_size = on->cell_size,
                          .unwalkable = world->unwalkable,
                          .ground = world->ground};
    chunk open = ng_chunk_begin(out, "WRLD");
    archive_desc(out, &desc);
    ARCHIVE(out, revision);
    ng_archive_flag(out, &(bool){world->uses_costs});

    mesh_list meshes = {0};
    open = next_chunk(out, open, "MESH");
    write_meshes(out, world, &meshes);
    open = next_chunk(out, open, "OBST");
    if (archive_is_sound(out)) write_obstacles(out, &world->obstacles, &meshes);
    ng_release(out->allocator, meshes.items);

    open = next_chunk(out, open, "TILE");
    bitmap tiles = world->blocked_tiles;
    archive_tiles(out, on, &tiles);
    archive_cells(out, world, world->tile_births, sizeof *world->tile_births);
    archive_cells(out, world, world->tile_factors, sizeof *world->tile_factors);
    open = next_chunk(out, open, "LINK");
    ng_archive_count(out, &(size_t){world->links.slots.count}, 1);
    for (size_t n = 0; n < world->links.slots.count; n++) archive_link(out, &world->links.slots.items[n]);
    ng_chunk_end(out, open);
}

static void read_tiles(archive *in, ng_world *world) {
    if (!has_room_for_tiles(&world->lattice)) {
        uint8_t are_there[3];
        ARCHIVE(in, are_there);
        archive_expect(in, !(are_there[0] | are_there[1] | are_there[2]), "the tiles");
        return;
    }
    archive_tiles(in, &world->lattice, &world->blocked_tiles);
    world->tile_births = archive_cells(in, world, NULL, sizeof *world->tile_births);
    world->tile_factors = archive_cells(in, world, NULL, sizeof *world->tile_factors);
    for (int64_t n = 0; world->tile_factors && n < bounds_size(lattice_bounds(&world->lattice)); n++) {
        float factor = world->tile_factors[n];
        archive_expect(in, world->uses_costs && (factor == 0 || (factor >= NG_MIN_COST && factor <= NG_MAX_COST)),
                       "the costs");
    }
}

ng_world *ng_read_world(archive *in) {
    ng_world_desc desc = {.struct_size = sizeof desc, .allocator = *in->allocator};
    chunk open = ng_chunk_begin(in, "WRLD");
    archive_desc(in, &desc);
    desc.flags |= NG_WORLD_BEGIN_BATCH;
    uint64_t revision = 0;
    ARCHIVE(in, revision);
    archive_expect(in, revision < UINT64_MAX / 2, "the world");
    ng_world *world = NULL;
    if (!archive_is_sound(in) || !archive_accepts(in, ng_world_create(&desc, &world, NULL), "the world")) return NULL;
    ng_archive_flag(in, &world->uses_costs);

    mesh_list meshes = {0};
    open = next_chunk(in, open, "MESH");
    read_meshes(in, &meshes);
    open = next_chunk(in, open, "OBST");
    read_obstacles(in, world, &meshes);
    for (size_t n = 0; n < meshes.count; n++) ng_mesh_release(meshes.items[n].mesh);
    ng_release(in->allocator, meshes.items);

    open = next_chunk(in, open, "TILE");
    read_tiles(in, world);
    open = next_chunk(in, open, "LINK");
    read_links(in, world);
    ng_chunk_end(in, open);
    if (archive_is_sound(in)) archive_accepts(in, ng_reserve_edit(world, world->uses_costs, NULL), "the world");
    if (archive_is_sound(in)) archive_accepts(in, ng_world_end_batch(world, NULL), "the world");
    world->revision = revision;
    return world;
}
