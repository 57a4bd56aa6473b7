#include "scene/walkers.h"

#include "scene/stage.h"

/* A crowd has no use for the rules that only a point can follow, and a body's grid would refuse them. */
static void suit_to_crowd(ng_options *options) {
    options->flags &= ~(uint32_t)NG_OPTION_CLASSIC;
    if (options->diagonals != NG_DIAGONALS_NONE) options->diagonals = NG_DIAGONALS_STRICT;
}

ng_status ng_find_recipe(walker_recipe *made, ng_stage *stage, uint32_t path, ng_error *error) {
    const ng_scene *scene = ng_stage_scene(stage);
    NG_TRY(ng_stage_get_path(stage, path, &made->path, sizeof made->path, error));
    NG_TRY(ng_scene_get_path_options(scene, path, &made->options, sizeof made->options, error));
    if (!scene->is_crowd) return ng_stage_grid(stage, made->path.agent, &made->grid, error);
    suit_to_crowd(&made->options);
    return ng_stage_body_grid(stage, made->path.agent, &made->grid, error);
}

ng_status ng_walker_from_recipe(const walker_recipe *recipe, ng_vec3 place, ng_walker **walker, ng_error *error) {
    const ng_scene_path *path = &recipe->path;
    ng_walker_desc desc;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = place;
    desc.speed = path->speed;
    desc.acceleration = path->acceleration;
    desc.turn_rate = path->turn_rate;
    desc.flags = path->flags & NG_SCENE_PATH_SLOWED_BY_COST ? NG_WALKER_SLOWED_BY_COST : 0;
    ng_walker *made;
    NG_TRY(ng_walker_create(recipe->grid, &desc, &made, error));
    ng_status status = ng_walker_set_goal(made, path->goal, &recipe->options, error);
    if (status == NG_OK)
        *walker = made;
    else
        ng_walker_destroy(made);
    return status;
}

ng_status ng_stage_create_walker(ng_stage *stage, uint32_t path, ng_walker **walker, ng_error *error) {
    NG_REQUIRE(stage, error);
    NG_REQUIRE(walker, error);
    walker_recipe recipe;
    NG_TRY(ng_find_recipe(&recipe, stage, path, error));
    return ng_walker_from_recipe(&recipe, recipe.path.start, walker, error);
}

ng_status ng_stage_chase(const ng_stage *stage, uint32_t path, ng_walker *walker, const ng_walker *followed,
                         ng_error *error) {
    NG_REQUIRE(stage, error);
    NG_REQUIRE(followed, error);
    const ng_scene *scene = ng_stage_scene(stage);
    ng_options options;
    NG_TRY(ng_scene_get_path_options(scene, path, &options, sizeof options, error));
    if (scene->is_crowd) suit_to_crowd(&options);
    return ng_walker_chase(walker, followed, &options, error);
}
