#include "core/world/edits.h"

#include "core/cells/cell_map.h"

/* What an edit costs beyond its own cells, in cells' worth of a whole remap. */
enum { EDIT_OVERHEAD = 2048 };

/* After a failure all is still pending. Mapping a place twice does no harm. */
static ng_status map_pending(ng_world *world, ng_error *error) {
    if (world->pending.count == 0) return NG_OK;
    world->revision++;
    ng_status status = world->listener->follow(world, error);
    if (status != NG_OK) {
        world->revision--;
        return status;
    }
    world->pending.count = 0;
    world->pending_work = 0;
    return NG_OK;
}

static void record_edit(ng_world *world, edit place) {
    edit *pending = world->pending.items;
    bool remap_all = world->pending_work > bounds_size(lattice_bounds(&world->lattice)) && world->batch_depth > 0;
    while (remap_all && world->pending.count > 0) place = ng_edit_merge(&place, &pending[--world->pending.count]);
    if (world->pending.count > 0) {
        /* The old and new places of a short move are mapped as one. */
        const edit *last = &pending[world->pending.count - 1];
        edit both = ng_edit_merge(last, &place);
        if (ng_edit_size(&both) <= ng_edit_size(last) + ng_edit_size(&place)) {
            place = both;
            world->pending.count--;
        }
    }
    pending[world->pending.count++] = place;
    if (!remap_all) world->pending_work += ng_edit_size(&place) + EDIT_OVERHEAD;
}

/* Records an edit's last place and, outside a batch, brings the grids up to date. */
static ng_status finish_edit(ng_world *world, edit place, ng_error *error) {
    record_edit(world, place);
    return world->batch_depth == 0 ? map_pending(world, error) : NG_OK;
}

/* Maps the places of a failed edit again, once the world is as it was. Returns `status`. */
static ng_status take_back_edit(ng_world *world, ng_status status) {
    uint64_t revision = world->revision;
    map_pending(world, NULL);
    world->revision = revision;
    return status;
}

ng_status ng_reserve_edit(ng_world *world, bool with_costs, ng_error *error) {
    if (!NG_RESERVE(&world->allocator, world->pending, world->pending.count + 2)) return NG_OUT_OF_MEMORY(error);
    if (with_costs && !world->listener->reserve_costs(world)) return NG_OUT_OF_MEMORY(error);
    world->uses_costs = world->uses_costs || with_costs;
    return NG_OK;
}

ng_status ng_world_begin_batch(ng_world *world, ng_error *error) {
    NG_REQUIRE(world, error);
    world->batch_depth++;
    return NG_OK;
}

ng_status ng_world_end_batch(ng_world *world, ng_error *error) {
    NG_REQUIRE(world, error);
    if (world->batch_depth == 0) return NG_FAIL(error, NG_ERROR_STATE, "no batch has been begun");
    if (world->batch_depth == 1) NG_TRY(map_pending(world, error));
    world->batch_depth--;
    return NG_OK;
}

/* Edits to obstacles and tiles. Each takes all the memory it needs before it changes anything, but for
 * an edit of the ground, which cannot know how much that is, and is taken back if it fails. */

static edit edit_of_slot(const ng_world *world, const obstacle_slot *slot) {
    if (world_is_ground(world, &slot->obstacle))
        return (edit){.bounds = slot->bounds, .heights = EVERY_HEIGHT, .ground = slot->bounds};
    edit place = ng_edit_of_obstacle(slot, &world->lattice);
    if (!world->ground) return place;
    solid shape;
    solid_init(&shape, &slot->obstacle, &world->lattice);
    place.heights = (band){shape.center.y - solid_reach(&shape).y, shape.center.y + solid_reach(&shape).y};
    return place;
}

static bool is_cost_area(const ng_obstacle *obstacle) {
    return obstacle->flags & NG_OBSTACLE_COST_AREA;
}

static ng_status find_slot(const ng_world *world, ng_obstacle_id id, obstacle_slot **slot, ng_error *error) {
    NG_REQUIRE(world, error);
    *slot = ng_obstacles_find(&world->obstacles, id);
    if (*slot) return NG_OK;
    return NG_FAIL(error, NG_ERROR_STALE_ID, "id 0x%llx names no obstacle: it was removed, or never added",
                   (unsigned long long)id);
}

/* As while a world is being filled, when working out each obstacle's place would be time lost. */
static bool will_map_everything(const ng_world *world) {
    if (world->batch_depth == 0 || world->pending.count != 1 || world->ground) return false;
    const edit *place = &world->pending.items[0];
    cell_bounds all = lattice_bounds(&world->lattice);
    return place->kinds == EDIT_ALL && place->layers == NG_ALL_LAYERS && !place->is_slender &&
           bounds_size(bounds_intersect(place->bounds, all)) == bounds_size(all);
}

ng_status ng_world_add(ng_world *world, const ng_obstacle *obstacle, ng_obstacle_id *id, ng_error *error) {
    NG_REQUIRE(world, error);
    ng_obstacle ours;
    NG_TRY(ng_obstacle_import(&ours, obstacle, error));
    if (world->obstacles.count == NG_MAX_OBSTACLES)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the limit is %d obstacles", NG_MAX_OBSTACLES);
    NG_TRY(ng_reserve_edit(world, is_cost_area(&ours), error));
    obstacle_slot *slot = ng_obstacles_add(&world->obstacles, &world->allocator, &ours, &world->lattice);
    if (!slot) return NG_OUT_OF_MEMORY(error);
    ng_status status = will_map_everything(world) ? NG_OK : finish_edit(world, edit_of_slot(world, slot), error);
    if (status != NG_OK) {
        ng_obstacles_remove(&world->obstacles, slot);
        return take_back_edit(world, status);
    }
    if (id) *id = ng_obstacles_id(&world->obstacles, slot);
    return NG_OK;
}

ng_status ng_world_update(ng_world *world, ng_obstacle_id id, const ng_obstacle *obstacle, ng_error *error) {
    obstacle_slot *slot;
    ng_obstacle ours;
    NG_TRY(find_slot(world, id, &slot, error));
    NG_TRY(ng_obstacle_import(&ours, obstacle, error));
    NG_TRY(ng_reserve_edit(world, is_cost_area(&ours), error));
    ng_obstacle old = slot->obstacle;
    cell_bounds old_cells = slot->bounds;
    bool stays_ground = world_is_ground(world, &old) && world_is_ground(world, &ours);
    if (stays_ground && !ng_ground_moves_reserve(&world->ground_moves, &world->allocator))
        return NG_OUT_OF_MEMORY(error);
    bool is_solid = !world_is_ground(world, &ours) && !is_cost_area(&ours);
    if (is_solid && !reserve_solid_moves(&world->solid_moves, &world->allocator)) return NG_OUT_OF_MEMORY(error);
    ng_mesh_retain(old.mesh);
    record_edit(world, edit_of_slot(world, slot));
    ng_obstacles_replace(&world->obstacles, slot, &ours, &world->lattice);
    ng_status status = finish_edit(world, edit_of_slot(world, slot), error);
    if (status == NG_OK && stays_ground) ng_log_ground_move(&world->ground_moves, id, old_cells, &old, &ours);
    if (status == NG_OK && is_solid) log_solid_move(&world->solid_moves, id);
    if (status != NG_OK) ng_obstacles_replace(&world->obstacles, slot, &old, &world->lattice);
    ng_mesh_release(old.mesh);
    return status == NG_OK ? NG_OK : take_back_edit(world, status);
}

ng_status ng_world_move(ng_world *world, ng_obstacle_id id, ng_vec3 position, ng_error *error) {
    obstacle_slot *slot;
    NG_TRY(find_slot(world, id, &slot, error));
    ng_obstacle moved = slot->obstacle;
    moved.position = position;
    return ng_world_update(world, id, &moved, error);
}

ng_status ng_world_remove(ng_world *world, ng_obstacle_id id, ng_error *error) {
    obstacle_slot *slot;
    NG_TRY(find_slot(world, id, &slot, error));
    NG_TRY(ng_reserve_edit(world, false, error));
    edit place = edit_of_slot(world, slot);
    ng_mesh *mesh = ng_mesh_retain(slot->obstacle.mesh);
    ng_obstacles_remove(&world->obstacles, slot);
    ng_status status = finish_edit(world, place, error);
    if (status != NG_OK) ng_obstacles_restore(&world->obstacles, slot, &world->lattice);
    ng_mesh_release(mesh);
    return status == NG_OK ? NG_OK : take_back_edit(world, status);
}

ng_status ng_world_get_obstacle(const ng_world *world, ng_obstacle_id id, ng_obstacle *obstacle, size_t size,
                                ng_error *error) {
    obstacle_slot *slot;
    NG_TRY(find_slot(world, id, &slot, error));
    NG_REQUIRE(obstacle, error);
    ng_struct_export(obstacle, size, &slot->obstacle, sizeof slot->obstacle);
    return NG_OK;
}

ng_obstacle_id ng_world_next_obstacle(const ng_world *world, ng_obstacle_id id) {
    return world ? ng_obstacles_after(&world->obstacles, id) : 0;
}

static bool reserve_tiles(ng_world *world) {
    const lattice *layout = &world->lattice;
    if (!world->blocked_tiles.words)
        return ng_bitmap_create(&world->blocked_tiles, &world->allocator, layout->width, layout->depth);
    if (world->tile_births || world->revision == 0) return true;
    world->tile_births =
        ng_allocate_zeroed(&world->allocator, (size_t)bounds_size(lattice_bounds(layout)), sizeof *world->tile_births);
    return world->tile_births != NULL;
}

/* Returns the bytes that follow the row's. */
static const uint8_t *write_tile_row(ng_world *world, int32_t k, int32_t first_i, int32_t last_i,
                                     const uint8_t *walkable) {
    uint64_t *row = bitmap_row(&world->blocked_tiles, k);
    for (int32_t word = first_i >> 6; word <= last_i >> 6; word++) {
        uint64_t blocked = row[word] & ~word_mask(word, first_i, last_i);
        for (int32_t i = NG_MAX(first_i, 64 * word); i <= NG_MIN(last_i, 64 * word + 63); i++)
            blocked |= (uint64_t)(*walkable++ == 0) << (i & 63);
        size_t first_cell = (size_t)k * (size_t)world->lattice.width + 64 * (size_t)word;
        for (uint64_t born = world->tile_births ? blocked & ~row[word] : 0; born; born &= born - 1)
            world->tile_births[first_cell + (size_t)lowest_bit(born)] = (uint32_t)world->revision;
        row[word] = blocked;
    }
    return walkable;
}

static ng_status check_write(const ng_world *world, ng_rect cells, const void *array, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_TRY(ng_lattice_check_rect(&world->lattice, cells, array, error));
    if (has_room_for_tiles(&world->lattice)) return NG_OK;
    return NG_FAIL(error, NG_ERROR_LIMIT,
                   "writing to cells takes memory for all %d x %d; the limit is %d a side and %d in all, so use "
                   "obstacles and cost areas",
                   world->lattice.width, world->lattice.depth, NG_MAX_SIDE, NG_MAX_CELLS);
}

ng_status ng_world_write_walkable(ng_world *world, ng_rect cells, const uint8_t *walkable, ng_error *error) {
    NG_TRY(check_write(world, cells, walkable, error));
    cell_bounds place = bounds_of_rect(cells);
    if (bounds_is_empty(place)) return NG_OK;
    NG_TRY(ng_reserve_edit(world, false, error));
    if (!reserve_tiles(world)) return NG_OUT_OF_MEMORY(error);
    for (int32_t k = place.first_k; k <= place.last_k; k++)
        walkable = write_tile_row(world, k, place.first_i, place.last_i, walkable);
    return finish_edit(world, edit_of_cells(place, EDIT_TILES), error);
}

ng_status ng_world_read_walkable(const ng_world *world, ng_rect cells, uint8_t *walkable, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_TRY(ng_lattice_check_rect(&world->lattice, cells, walkable, error));
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++)
            *walkable++ = !world_tile_is_blocked(world, (ng_cell){i, k});
    }
    return NG_OK;
}

ng_status ng_world_read_costs(const ng_world *world, ng_rect cells, float *factors, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_TRY(ng_lattice_check_rect(&world->lattice, cells, factors, error));
    for (int32_t k = cells.k; k < cells.k + cells.depth; k++) {
        for (int32_t i = cells.i; i < cells.i + cells.width; i++) {
            float factor =
                world->tile_factors ? world->tile_factors[(size_t)k * (size_t)world->lattice.width + (size_t)i] : 0;
            *factors++ = factor > 0 ? factor : 1;
        }
    }
    return NG_OK;
}

ng_status ng_world_write_costs(ng_world *world, ng_rect cells, const float *factors, ng_error *error) {
    NG_TRY(check_write(world, cells, factors, error));
    cell_bounds place = bounds_of_rect(cells);
    if (bounds_is_empty(place)) return NG_OK;
    for (int64_t n = 0; n < bounds_size(place); n++)
        NG_TRY(ng_check_range(factors[n], NG_MIN_COST, NG_MAX_COST, "costs", error));
    NG_TRY(ng_reserve_edit(world, true, error));
    if (!world->tile_factors)
        world->tile_factors =
            ng_allocate_zeroed(&world->allocator, (size_t)bounds_size(lattice_bounds(&world->lattice)), sizeof(float));
    if (!world->tile_factors) return NG_OUT_OF_MEMORY(error);
    for (int32_t k = place.first_k; k <= place.last_k; k++) {
        float *row = world->tile_factors + (size_t)k * (size_t)world->lattice.width;
        for (int32_t i = place.first_i; i <= place.last_i; i++, factors++) row[i] = *factors == 1 ? 0 : *factors;
    }
    return finish_edit(world, edit_of_cells(place, EDIT_COST), error);
}

/* Edits to links. */

/* It can fail only while a failed edit of the ground is still pending. */
static ng_status change_slot(ng_world *world, link_slot *slot, link_slot changed, ng_error *error) {
    link_slot old = *slot;
    *slot = changed;
    slot->version = old.version + 1;
    ng_status status = finish_edit(world, edit_of_cells(EMPTY_BOUNDS, 0), error);
    if (status == NG_OK) {
        world->links.count += (uint32_t)(link_is_alive(slot) - link_is_alive(&old));
        return NG_OK;
    }
    old.version += 2;
    *slot = old;
    return take_back_edit(world, status);
}

ng_status ng_world_add_link(ng_world *world, const ng_link *link, ng_link_id *id, ng_error *error) {
    NG_REQUIRE(world, error);
    ng_link ours;
    NG_TRY(ng_link_import(&ours, link, world->lattice.cell_size, error));
    if (world->links.count == NG_MAX_LINKS)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the limit is %d links", NG_MAX_LINKS);
    link_slot *slot = ng_links_free_slot(&world->links, &world->allocator);
    if (!slot) return NG_OUT_OF_MEMORY(error);
    /* The ends of link edges are stop cells, which a grid keeps with its costs. */
    NG_TRY(ng_reserve_edit(world, true, error));
    NG_TRY(change_slot(world, slot, (link_slot){.link = ours, .generation = slot->generation + 1}, error));
    if (id) *id = ng_links_id(&world->links, slot);
    return NG_OK;
}

ng_status ng_world_update_link(ng_world *world, ng_link_id id, const ng_link *link, ng_error *error) {
    NG_REQUIRE(world, error);
    link_slot *slot;
    ng_link ours;
    NG_TRY(ng_links_find(&world->links, id, &slot, error));
    NG_TRY(ng_link_import(&ours, link, world->lattice.cell_size, error));
    NG_TRY(ng_reserve_edit(world, false, error));
    return change_slot(world, slot, (link_slot){.link = ours, .generation = slot->generation}, error);
}

ng_status ng_world_remove_link(ng_world *world, ng_link_id id, ng_error *error) {
    NG_REQUIRE(world, error);
    link_slot *slot;
    NG_TRY(ng_links_find(&world->links, id, &slot, error));
    NG_TRY(ng_reserve_edit(world, false, error));
    return change_slot(world, slot, (link_slot){.link = slot->link, .generation = slot->generation + 1}, error);
}

ng_status ng_world_get_link(const ng_world *world, ng_link_id id, ng_link *link, size_t size, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(link, error);
    link_slot *slot;
    NG_TRY(ng_links_find(&world->links, id, &slot, error));
    ng_struct_export(link, size, &slot->link, sizeof slot->link);
    return NG_OK;
}

ng_link_id ng_world_next_link(const ng_world *world, ng_link_id id) {
    return world ? ng_links_after(&world->links, id) : 0;
}
