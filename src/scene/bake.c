/* Baking a scene. "scene/scene.h" has the format. */
#include "scene/io/table.h"
#include "scene/stage.h"
#include "scene/write.h"

#include <navgrid/sparse.h>

static bool needs_grid_without_agent(const ng_scene *scene) {
    for (size_t n = 0; n < scene->paths.count; n++) {
        if (scene->paths.items[n].ends.agent == NG_NO_AGENT) return true;
    }
    return scene->agents.count == 0;
}

static ng_status ask_for_grids(ng_stage *stage, ng_error *error) {
    const ng_scene *scene = ng_stage_scene(stage);
    ng_grid *grid;
    for (uint32_t n = 0; n < scene->agents.count; n++) NG_TRY(ng_stage_grid(stage, n, &grid, error));
    return needs_grid_without_agent(scene) ? ng_stage_grid(stage, NG_NO_AGENT, &grid, error) : NG_OK;
}

static ng_status add_baked_world(text *into, const ng_world *world, const text *notes, ng_error *error) {
    size_t size;
    NG_TRY(ng_world_bake(world, notes->items, notes->count, NULL, 0, &size, error));
    if (into->count + size > NG_MAX_FILE_BYTES)
        return NG_FAIL(error, NG_ERROR_LIMIT, "the baked file would be over the limit of 256 MiB");
    if (!NG_RESERVE(into->allocator, *into, into->count + size + 1)) return NG_OUT_OF_MEMORY(error);
    NG_TRY(ng_world_bake(world, notes->items, notes->count, into->items + into->count, size, &size, error));
    into->count += size;
    return NG_OK;
}

static ng_status add_event_meshes(const ng_scene *scene, ng_world *holder, ng_error *error) {
    table known = {0};
    ng_status status = NG_OK;
    for (size_t n = 0; status == NG_OK && n < scene->events.count; n++) {
        if (scene->events.items[n].kind != EVENT_ADD) continue;
        const ng_obstacle *shape = &scene_obstacle_at(scene, scene->events.items[n].subject)->shape;
        if (!shape->mesh || ng_table_get(&known, (uintptr_t)shape->mesh) != TABLE_NONE) continue;
        status = ng_table_set(&known, &scene->allocator, (uintptr_t)shape->mesh, 0)
                     ? ng_world_add(holder, shape, NULL, error)
                     : NG_OUT_OF_MEMORY(error);
    }
    ng_table_free(&known, &scene->allocator);
    return status;
}

static ng_status add_world_of_events(text *notes, const ng_scene *scene, ng_error *error) {
    ng_world *holder;
    NG_TRY(ng_world_create(&scene->world, &holder, error));
    ng_status status = add_event_meshes(scene, holder, error);
    if (status == NG_OK) status = add_baked_world(notes, holder, &(text){0}, error);
    ng_world_destroy(holder);
    return status;
}

static void add_string(text *notes, const char *string) {
    ng_text_add_bytes(notes, string, strlen(string) + 1);
}

static void add_number(text *notes, int64_t number) {
    ng_text_add_integer(notes, number);
    add_string(notes, "");
}

static ng_status write_notes(text *notes, const ng_scene *scene, ng_error *error) {
    const raster *map = &scene->map;
    add_string(notes, SCENE_NOTES);
    add_number(notes, scene->source);
    add_number(notes, scene->layer_count);
    for (uint32_t n = 0; n < scene->layer_count; n++) add_string(notes, ng_scene_layer_name(scene, n));
    for (uint32_t n = 0; n < scene->obstacles.count; n++) add_string(notes, ng_scene_obstacle_name(scene, n));
    NG_TRY(ng_spell_scene_for_baking(scene, notes, error));
    add_string(notes, "");

    const int64_t numbers[] = {map->width, map->depth, map->source, map->unknown_is_walkable};
    for (size_t n = 0; n < NG_COUNT(numbers); n++) add_number(notes, numbers[n]);
    if (map->tiles.count > 0) ng_text_add_bytes(notes, (const char *)map->tiles.items, map->tiles.count);
    return notes->failed ? NG_OUT_OF_MEMORY(error) : add_world_of_events(notes, scene, error);
}

ng_status ng_stage_bake(ng_stage *stage, ng_output *output, ng_error *error) {
    NG_TRY(ng_stage_check_unplayed(stage, error));
    NG_REQUIRE(output, error);
    const ng_scene *scene = ng_stage_scene(stage);
    ng_world *world = ng_stage_world(stage);
    NG_TRY(ng_scene_check_output(scene, output, error));
    NG_TRY(ask_for_grids(stage, error));
    NG_TRY(ng_world_build(world, NULL, error));

    text notes = {.allocator = &scene->allocator};
    text baked = notes;
    ng_status status = write_notes(&notes, scene, error);
    if (status == NG_OK) status = add_baked_world(&baked, world, &notes, error);
    if (status == NG_OK) status = ng_output_write(output, baked.items, baked.count, error);
    ng_text_free(&notes);
    ng_text_free(&baked);
    return status;
}

/* A scene that has cells is baked as a sparse one. */
static ng_status bake_scene(const ng_scene *scene, ng_output *output, ng_error *error) {
    ng_scene *sparse;
    ng_stage *stage = NULL;
    NG_TRY(ng_scene_clone(scene, &sparse, error));
    sparse->world.flags |= NG_WORLD_SPARSE;
    ng_status status = ng_stage_create(sparse, &stage, error);
    if (status == NG_OK) status = ng_stage_bake(stage, output, error);
    ng_stage_destroy(stage);
    ng_scene_destroy(sparse);
    return status;
}

ng_status ng_scene_save(const ng_scene *scene, const char *file, ng_error *error) {
    NG_REQUIRE(file, error);
    ng_output *output;
    NG_TRY(ng_output_open(file, &output, error));
    ng_status status = (has_ending(file, ".nav") ? bake_scene : ng_scene_write)(scene, output, error);
    if (status == NG_OK) return ng_output_commit(output, error);
    ng_output_discard(output);
    return status;
}
