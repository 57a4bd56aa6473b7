/* Replacing a scene's paths with those of a file: a Moving AI scenario, or a table. */
#include "scene/import/queries/scenario.h"
#include "scene/import/queries/table.h"

static ng_vec3 center_of(const ng_world_info *world, ng_cell cell) {
    return (ng_vec3){world->origin.x + (cell.i + 0.5) * world->cell_size, world->origin.y,
                     world->origin.z + (cell.k + 0.5) * world->cell_size};
}

static ng_status add_scenario(ng_scene *scene, const ng_scenario *scenario, const source *from) {
    ng_world_info world;
    NG_TRY(ng_world_desc_check(&scene->world, &world, sizeof world, from->error));
    if (scenario->is_changing)
        return SOURCE_FAIL(from, WHOLE_FILE, "this scenario changes its map as it goes; run it with 'navgrid bench'");
    if (scenario->width != world.width || scenario->depth != world.depth)
        return SOURCE_FAIL(from, WHOLE_FILE, "the scenario is for a map of %d x %d cells, and this one has %d x %d",
                           scenario->width, scenario->depth, world.width, world.depth);
    ng_scene_path path;
    ng_scene_path_init(&path, sizeof path);
    if (scene->world.ground) path.flags = ENDS_ON_LOWEST;
    for (size_t n = 0; n < scenario->steps.count; n++) {
        path.start = center_of(&world, scenario->steps.items[n].start);
        path.goal = center_of(&world, scenario->steps.items[n].goal);
        NG_TRY(ng_scene_add_path(scene, NULL, &path, from->error));
    }
    return NG_OK;
}

static ng_status read_queries(ng_scene *scene, source *from, uint32_t frame) {
    bool guessed;
    NG_TRY(ng_source_refuse_pointer(from));
    if (starts_with(from->content.items, "PK\3\4") || starts_with(from->content.items, "\xd0\xcf\x11\xe0"))
        return SOURCE_FAIL(from, WHOLE_FILE, "this is a workbook; save the sheet as CSV");
    NG_TRY(ng_source_decode(from, &guessed));
    if (!has_ending(from->name, ".scen") && !starts_with(from->content.items, "version 1")) {
        NG_TRY(ng_read_query_table(scene, from, frame));
        return guessed ? ng_scene_warn(scene, from->error, "%s is not UTF-8, so its names were read as Windows-1252",
                                       from->name)
                       : NG_OK;
    }
    ng_scenario scenario;
    ng_status status = ng_scenario_read(&scenario, from);
    if (status == NG_OK) status = add_scenario(scene, &scenario, from);
    ng_scenario_free(&scenario, &scene->allocator);
    return status;
}

ng_status ng_scene_load_queries(ng_scene *scene, const char *file, uint32_t frame, ng_error *error) {
    NG_REQUIRE(scene, error);
    NG_REQUIRE(file, error);
    NG_TRY(ng_check_choice(frame, NG_FRAME_ROS, "frame", error));
    /* The new paths go into a list of their own, so that a failure leaves the old ones. */
    ng_scene before = *scene;
    memset(&scene->paths, 0, sizeof scene->paths);
    source from;
    ng_status status = ng_source_read(&from, file, &scene->allocator, error);
    if (status == NG_OK) status = read_queries(scene, &from, frame);
    ng_text_free(&from.content);
    ng_release(&scene->allocator, status == NG_OK ? before.paths.items : scene->paths.items);
    if (status != NG_OK) scene->paths = before.paths;
    if (status != NG_OK) scene->warnings.count = before.warnings.count;
    return status;
}
