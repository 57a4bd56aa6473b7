#include "core/save/world.h"

#include "core/geometry/solid.h"
#include "core/grid/links.h"
#include "core/save/meshes.h"
#include "core/world/edits.h"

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
            uint32_t mesh = obstacle->mesh ? 1 + (uint32_t)ng_number_of_mesh(meshes, obstacle->mesh) : 0;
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

void ng_write_world(archive *out, const ng_world *world) {
    const lattice *on = &world->lattice;
    ng_world_desc desc = {.flags = world->flags,
                          .origin = on->origin,
                          .size_x = on->size_x,
                          .size_z = on->size_z,
                          .node_radius = on->node_radius,
                          .cell_size = on->cell_size,
                          .unwalkable = world->unwalkable,
                          .ground = world->ground};
    archive_desc(out, &desc);
    ARCHIVE(out, (uint64_t){world->revision});
    ng_archive_flag(out, &(bool){world->uses_costs});
    mesh_list meshes = {0};
    ng_write_meshes(out, world, &meshes);
    if (archive_is_sound(out)) write_obstacles(out, &world->obstacles, &meshes);
    ng_release(out->allocator, meshes.items);
    bitmap tiles = world->blocked_tiles;
    archive_tiles(out, on, &tiles);
    archive_cells(out, world, world->tile_births, sizeof *world->tile_births);
    archive_cells(out, world, world->tile_factors, sizeof *world->tile_factors);
    ng_archive_count(out, &(size_t){world->links.slots.count}, 1);
    for (size_t n = 0; n < world->links.slots.count; n++) archive_link(out, &world->links.slots.items[n]);
}

static void read_content(archive *in, ng_world *world) {
    bool uses_costs = false;
    ng_archive_flag(in, &uses_costs);
    archive_accepts(in, ng_reserve_edit(world, uses_costs, NULL), "the world");
    mesh_list meshes = {0};
    ng_read_meshes(in, &meshes);
    read_obstacles(in, world, &meshes);
    for (size_t n = 0; n < meshes.count; n++) ng_mesh_release(meshes.items[n].mesh);
    ng_release(in->allocator, meshes.items);
    archive_tiles(in, &world->lattice, &world->blocked_tiles);
    world->tile_births = archive_cells(in, world, NULL, sizeof *world->tile_births);
    world->tile_factors = archive_cells(in, world, NULL, sizeof *world->tile_factors);
    for (int64_t n = 0; world->tile_factors && n < bounds_size(lattice_bounds(&world->lattice)); n++) {
        float factor = world->tile_factors[n];
        archive_expect(in, uses_costs && (factor == 0 || (factor >= NG_MIN_COST && factor <= NG_MAX_COST)),
                       "the costs");
    }
    read_links(in, world);
}

ng_world *ng_read_world(archive *in) {
    ng_world_desc desc = {.struct_size = sizeof desc, .allocator = *in->allocator};
    archive_desc(in, &desc);
    desc.flags |= NG_WORLD_BEGIN_BATCH;
    uint64_t revision = 0;
    ARCHIVE(in, revision);
    ng_world *world = NULL;
    if (!archive_is_sound(in) || !archive_accepts(in, ng_world_create(&desc, &world, NULL), "the world")) return NULL;
    read_content(in, world);
    if (archive_is_sound(in) && world->own_grid) archive_allocated(in, ng_grid_reserve_links(world->own_grid));
    if (archive_is_sound(in)) archive_accepts(in, ng_world_end_batch(world, NULL), "the world");
    world->revision = revision;
    return world;
}
