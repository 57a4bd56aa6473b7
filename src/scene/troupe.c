/* The walkers of all of a scene's paths. */
#include "scene/scene.h"
#include "scene/stage.h"

#include <navgrid/questions.h>
#include <navgrid/stage.h>
#include <navgrid/troupe.h>

#include <stdlib.h>

/* All that is needed to make them. */
typedef struct walker_recipe {
    ng_scene_path path;
    ng_options options;
    ng_grid *grid;
} walker_recipe;

typedef struct block {
    const ng_grid *grid;
    double spacing;
    int32_t half_side; /* In places. */
    uint8_t *is_taken; /* For each place of the square. */
    ng_cell *squares;  /* Where each of those found lies in it. */
    ng_vec3 *places;
    uint32_t count;
} block;

static uint8_t *flag_of(const block *self, ng_cell square) {
    size_t side = 2 * (size_t)self->half_side + 1;
    return &self->is_taken[(size_t)(square.k + self->half_side) * side + (size_t)(square.i + self->half_side)];
}

static void try_neighbour(block *self, uint32_t number, ng_cell step) {
    ng_cell square = {self->squares[number].i + step.i, self->squares[number].k + step.k};
    if (abs(square.i) > self->half_side || abs(square.k) > self->half_side || *flag_of(self, square)) return;
    ng_vec3 from = self->places[number];
    ng_vec3 to = {self->places[0].x + square.i * self->spacing, from.y, self->places[0].z + square.k * self->spacing};
    ng_contact met;
    if (ng_grid_cast_body(self->grid, from, to, &met, sizeof met, NULL) != NG_OK || met.met != NG_MET_NOTHING) return;
    *flag_of(self, square) = 1;
    self->squares[self->count] = square;
    self->places[self->count++] = (ng_vec3){to.x, met.stop.y, to.z};
}

/*
 * Writes `count` places in a square block about `start`, which is the first. It spreads round walls and never through
 * them. Where there is no more room, places are used again. False when there is no memory.
 */
static bool place_block(const ng_grid *grid, ng_vec3 start, double spacing, ng_vec3 *places, uint32_t count,
                        const ng_allocator *allocator) {
    static const ng_cell steps[] = {{1, 0}, {0, 1}, {1, 1}, {-1, 0}, {-1, 1}, {0, -1}, {1, -1}, {-1, -1}};
    places[0] = start;
    if (count == 1) return true;
    /* Enough for a block that a corridor draws out long. */
    int32_t half_side = (int32_t)NG_MIN(count, 32 + 2 * sqrt(count));
    size_t side = 2 * (size_t)half_side + 1;
    block self = {.grid = grid, .spacing = spacing, .half_side = half_side, .places = places, .count = 1};
    self.is_taken = ng_allocate_zeroed(allocator, side, side);
    self.squares = ng_allocate_zeroed(allocator, count, sizeof *self.squares);
    bool has_memory = self.is_taken && self.squares;
    if (has_memory) *flag_of(&self, self.squares[0]) = 1;
    for (uint32_t n = 0; has_memory && n < self.count; n++) {
        for (size_t d = 0; d < NG_COUNT(steps) && self.count < count; d++) try_neighbour(&self, n, steps[d]);
    }
    for (uint32_t n = self.count; n < count; n++) places[n] = places[n - self.count];
    ng_release(allocator, self.is_taken);
    ng_release(allocator, self.squares);
    return has_memory;
}

/* A crowd has no use for the rules that only a point can follow, and a body's grid would refuse them. */
static void suit_to_crowd(ng_options *options) {
    options->flags &= ~(uint32_t)NG_OPTION_CLASSIC;
    if (options->diagonals != NG_DIAGONALS_NONE) options->diagonals = NG_DIAGONALS_STRICT;
}

static ng_status find_recipe(walker_recipe *made, ng_stage *stage, uint32_t path, ng_error *error) {
    const ng_scene *scene = ng_stage_scene(stage);
    NG_TRY(ng_stage_get_path(stage, path, &made->path, sizeof made->path, error));
    NG_TRY(ng_scene_get_path_options(scene, path, &made->options, sizeof made->options, error));
    if (!scene->is_crowd) return ng_stage_grid(stage, made->path.agent, &made->grid, error);
    suit_to_crowd(&made->options);
    return ng_stage_body_grid(stage, made->path.agent, &made->grid, error);
}

/* It has the path's goal. */
static ng_status walker_from_recipe(const walker_recipe *recipe, ng_vec3 place, ng_walker **walker, ng_error *error) {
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
    NG_TRY(find_recipe(&recipe, stage, path, error));
    return walker_from_recipe(&recipe, recipe.path.start, walker, error);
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

static ng_status describe_member(ng_crowd *crowd, ng_member_id id, const ng_scene_path *path, ng_error *error) {
    NG_TRY(ng_crowd_set_weight(crowd, id, path->body_weight, error));
    NG_TRY(ng_crowd_set_pinned(crowd, id, (path->flags & NG_SCENE_PATH_PINNED) != 0, error));
    NG_TRY(ng_crowd_set_holds_ground(crowd, id, (path->flags & NG_SCENE_PATH_HOLDS_GROUND) != 0, error));
    NG_TRY(ng_crowd_set_headway(crowd, id, path->headway, error));
    return ng_crowd_set_team(crowd, id, path->team, path->ignored_teams, error);
}

static ng_status add_walker(ng_troupe *self, const walker_recipe *recipe, ng_vec3 place, ng_error *error) {
    ng_walker **walker = &self->walkers.items[self->walkers.count];
    NG_TRY(walker_from_recipe(recipe, place, walker, error));
    self->walkers.count++;
    if (!self->crowd) return NG_OK;
    ng_member_id *id = &self->ids.items[self->ids.count++];
    NG_TRY(ng_crowd_add(self->crowd, *walker, id, error));
    return describe_member(self->crowd, *id, &recipe->path, error);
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
        !place_block(recipe->grid, path->start, spacing, self->places.items, path->count, &self->allocator))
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
        NG_TRY(find_recipe(&recipe, self->stage, n, error));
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
