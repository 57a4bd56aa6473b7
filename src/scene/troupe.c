/* The walkers of all of a scene's paths. */
#include "scene/block.h"
#include "scene/walkers.h"

#include <navgrid/troupe.h>

/* In radii: from one walker of a block to the next. */
#define BLOCK_SPACING 2.6

struct ng_troupe {
    ng_allocator allocator;
    ng_stage *stage;
    ng_crowd *crowd;   /* NULL unless they are one... */
    ng_search *search; /* ...and then this is. */
    NG_ARRAY(ng_walker *) walkers;
    NG_ARRAY(ng_troupe_group) groups; /* One for each path. */
    NG_ARRAY(uint32_t) followers;     /* The paths that follow others. */
    NG_ARRAY(ng_vec3) places;         /* These two serve only while a group is made. */
    NG_ARRAY(ng_member_id) ids;
};

static ng_status add_walker(ng_troupe *self, const walker_recipe *recipe, ng_vec3 place, ng_error *error) {
    ng_walker **walker = &self->walkers.items[self->walkers.count];
    NG_TRY(ng_walker_from_recipe(recipe, place, walker, error));
    self->walkers.count++;
    if (!self->crowd) return NG_OK;
    ng_member_id *id = &self->ids.items[self->ids.count++];
    NG_TRY(ng_crowd_add(self->crowd, *walker, id, error));
    return ng_crowd_set_weight(self->crowd, *id, recipe->path.body_weight, error);
}

static ng_status add_group(ng_troupe *self, const walker_recipe *recipe, ng_error *error) {
    const ng_scene *scene = ng_stage_scene(self->stage);
    const ng_scene_path *path = &recipe->path;
    double radius =
        path->agent == NG_NO_AGENT ? scene->world.node_radius : scene->agents.items[path->agent].body.radius;
    double spacing = BLOCK_SPACING * NG_MAX(radius, scene_cell_size(scene) / 16);
    self->ids.count = 0;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
    if (!NG_RESERVE(&self->allocator, self->walkers, self->walkers.count + path->count) ||
        !NG_RESERVE(&self->allocator, self->places, path->count) ||
        !NG_RESERVE(&self->allocator, self->ids, path->count) ||
        !ng_place_block(recipe->grid, path->start, spacing, self->places.items, path->count, &self->allocator))
        return NG_OUT_OF_MEMORY(error);
    for (uint32_t n = 0; n < path->count; n++) NG_TRY(add_walker(self, recipe, self->places.items[n], error));
    if (!self->crowd || !(path->flags & NG_SCENE_PATH_KEEPS_FORMATION)) return NG_OK;
    return ng_crowd_order(self->crowd, (ng_members){self->ids.items, self->ids.count}, path->goal, &recipe->options,
                          NG_ORDER_KEEP_FORMATION, error);
}

static ng_status check_count(const ng_scene *scene, ng_error *error) {
    uint64_t count = 0;
    for (size_t n = 0; n < scene->paths.count; n++) count += scene->paths.items[n].ends.count;
    if (count <= NG_MAX_MEMBERS || (!scene->is_crowd && count == scene->paths.count)) return NG_OK;
    return NG_FAIL(error, NG_ERROR_LIMIT, "the paths have %llu walkers; the limit is %d walkers in all",
                   (unsigned long long)count, NG_MAX_MEMBERS);
}

static ng_status gather(ng_troupe *self, uint32_t flags, ng_error *error) {
    const ng_scene *scene = ng_stage_scene(self->stage);
    const ng_world *world = ng_stage_world(self->stage);
    NG_TRY(check_count(scene, error));
    NG_TRY(scene->is_crowd ? ng_crowd_create(world, NULL, &self->crowd, error)
                           : ng_search_create(world, &self->search, error));
    for (uint32_t n = 0; n < scene->paths.count; n++) {
        walker_recipe recipe;
        ng_troupe_group group = {.first = (uint32_t)self->walkers.count};
        NG_TRY(ng_find_recipe(&recipe, self->stage, n, error));
        bool is_skipped =
            (flags & NG_TROUPE_SKIP_REFUSED) && ng_options_check(&recipe.options, recipe.grid, NULL) != NG_OK;
        if (!is_skipped) NG_TRY(add_group(self, &recipe, error));
        group.count = (uint32_t)self->walkers.count - group.first;
        bool follows = recipe.path.flags & NG_SCENE_PATH_FOLLOWS;
        if (!NG_APPEND(&self->allocator, self->groups, group) ||
            (follows && !NG_APPEND(&self->allocator, self->followers, n)))
            return NG_OUT_OF_MEMORY(error);
    }
    return NG_OK;
}

ng_status ng_troupe_create(ng_stage *stage, uint32_t flags, ng_troupe **troupe, ng_error *error) {
    NG_REQUIRE(stage, error);
    NG_REQUIRE(troupe, error);
    NG_TRY(ng_check_flags(flags, NG_TROUPE_SKIP_REFUSED, "flags", error));
    const ng_allocator *allocator = &ng_stage_scene(stage)->allocator;
    ng_troupe *made = ng_allocate(allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    *made = (ng_troupe){.allocator = *allocator, .stage = stage};
    ng_status status = gather(made, flags, error);
    if (status == NG_OK)
        *troupe = made;
    else
        ng_troupe_destroy(made);
    return status;
}

void ng_troupe_destroy(ng_troupe *troupe) {
    if (!troupe) return;
    ng_allocator allocator = troupe->allocator;
    for (size_t n = 0; n < troupe->walkers.count; n++) ng_walker_destroy(troupe->walkers.items[n]);
    ng_crowd_destroy(troupe->crowd);
    ng_search_destroy(troupe->search);
    void *owned[] = {troupe->walkers.items, troupe->groups.items, troupe->followers.items,
                     troupe->places.items,  troupe->ids.items,    troupe};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&allocator, owned[n]);
}

static ng_status chase(const ng_troupe *self, uint32_t path, ng_error *error) {
    const ng_scene_path *asked = &ng_stage_scene(self->stage)->paths.items[path].ends;
    if (!(asked->flags & NG_SCENE_PATH_FOLLOWS)) return NG_OK;
    ng_troupe_group own = ng_troupe_group_of(self, path);
    ng_troupe_group quarry = ng_troupe_group_of(self, asked->followed);
    for (uint32_t n = own.first; quarry.count > 0 && n < own.first + own.count; n++)
        NG_TRY(ng_stage_chase(self->stage, path, self->walkers.items[n], self->walkers.items[quarry.first], error));
    return NG_OK;
}

static ng_status step_one_by_one(ng_troupe *self, double seconds, ng_error *error) {
    for (uint32_t path = 0; path < self->groups.count; path++) {
        ng_troupe_group group = self->groups.items[path];
        NG_TRY(chase(self, path, error));
        for (uint32_t n = group.first; n < group.first + group.count; n++)
            NG_TRY(ng_walker_step(self->walkers.items[n], self->search, seconds, error));
    }
    return NG_OK;
}

ng_status ng_troupe_step(ng_troupe *troupe, double seconds, const ng_job_runner *jobs, ng_error *error) {
    NG_REQUIRE(troupe, error);
    if (troupe->groups.count != ng_stage_scene(troupe->stage)->paths.count)
        return NG_FAIL(error, NG_ERROR_STATE, "the scene has gained or lost paths; make a new troupe");
    if (!troupe->crowd) return step_one_by_one(troupe, seconds, error);
    for (size_t n = 0; n < troupe->followers.count; n++) NG_TRY(chase(troupe, troupe->followers.items[n], error));
    return ng_crowd_step(troupe->crowd, seconds, jobs, error);
}

uint32_t ng_troupe_count(const ng_troupe *troupe) {
    return troupe ? (uint32_t)troupe->walkers.count : 0;
}

ng_walker *ng_troupe_walker(const ng_troupe *troupe, uint32_t number) {
    return number < ng_troupe_count(troupe) ? troupe->walkers.items[number] : NULL;
}

ng_troupe_group ng_troupe_group_of(const ng_troupe *troupe, uint32_t path) {
    return troupe && path < troupe->groups.count ? troupe->groups.items[path] : (ng_troupe_group){0, 0};
}

ng_crowd *ng_troupe_crowd(const ng_troupe *troupe) {
    return troupe ? troupe->crowd : NULL;
}
