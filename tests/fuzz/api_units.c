#include "api_units.h"

#include <stdlib.h>
#include <string.h>

void edit_link(run *self) {
    ng_link_id *id = &self->links[take(self, IDS)];
    uint32_t kind = take(self, 3);
    uint64_t revision = ng_world_revision(self->world);
    ng_link link;
    ng_link_init(&link, sizeof link);
    link.flags = take(self, 2);
    link.layer = take(self, 2);
    link.from = take_point(self);
    link.to = take_point(self);
    link.cost = take(self, 2) ? take_number(self, 0.125) : NG_LINK_COST_AUTO;
    bool ok = false;
    if (kind == 0) ok = TRY(ng_world_add_link, self->world, &link, id);
    if (kind == 1) ok = TRY(ng_world_update_link, self->world, *id, &link);
    if (kind == 2) ok = TRY(ng_world_remove_link, self->world, *id);
    require(ok || revision == ng_world_revision(self->world), "a failed edit changes nothing", self->error.message);
    self->has_had_links |= ok;
}

static double level_distance(ng_vec3 a, ng_vec3 b) {
    return hypot(a.x - b.x, a.z - b.z);
}

void cast_and_slide(run *self) {
    ng_vec3 from = take_point(self);
    ng_vec3 to = take_point(self);
    double furthest = level_distance(from, to) * (1 + 1e-9) + 1e-3;
    ng_contact met;
    ng_vec3 end;
    if (TRY(ng_grid_cast_ray, self->grid, from, to, &met, sizeof met))
        require(met.distance <= furthest, "a ray stops by its far end", "");
    if (TRY(ng_grid_cast_body, self->grid, from, to, &met, sizeof met))
        require(met.distance <= furthest, "a body stops by its far end", "");
    int32_t is_free = 0;
    TRY(ng_grid_line_is_clear, self->grid, from, from, &is_free);
    if (TRY(ng_grid_slide, self->grid, from, to, &end) && is_free)
        require(level_distance(from, end) <= furthest, "a free body slides no further than its move", "");
    double height;
    if (ng_grid_ground_at(self->grid, from, &height, &end)) require(isfinite(height), "the ground has a height", "");
}

void ask_about_ranges(run *self) {
    enum { LISTED = 64 };
    ng_range range = {.from = take_point(self)};
    range.cost = take_number(self, 0.0625);
    ng_reached cells[LISTED];
    size_t count = 0;
    if (!TRY(ng_find_reachable, self->search, self->grid, range, cells, LISTED, &count)) return;
    for (size_t n = 0; n < count && n < LISTED; n++)
        require(cells[n].cost <= range.cost * (1 + 1e-6) + 1e-3, "a range keeps to its cost", "");
    ng_vec3 point;
    int32_t found = 0;
    if (TRY(ng_find_random_point, self->search, self->grid, range, take(self, 256), &point, &found))
        require(found == (count > 0), "a range with cells has a random point", "");
    ng_vec3 threat = take_point(self);
    if (TRY(ng_find_escape, self->search, self->grid, range.from, (ng_points){&threat, 1}, range.cost, NULL,
            self->other))
        require((ng_path_outcome(self->other) == NG_FOUND) == (count > 0), "a free place has a way to flee", "");
}

void find_nearest(run *self) {
    enum { GOALS = 3 };
    ng_vec3 start = take_point(self);
    ng_vec3 goals[GOALS];
    double least = INFINITY;
    for (int n = 0; n < GOALS; n++) {
        goals[n] = take_point(self);
        if (!TRY(ng_find_path, self->search, self->grid, start, goals[n], NULL, self->other)) return;
        if (ng_path_outcome(self->other) == NG_FOUND) least = fmin(least, info_of(self->other).cost);
    }
    ng_points all = {goals, GOALS};
    if (!TRY(ng_find_nearest, self->search, self->grid, start, all, NULL, self->other, NULL)) return;
    double cost = ng_path_outcome(self->other) == NG_FOUND ? info_of(self->other).cost : INFINITY;
    require(is_same_cost(cost, least), "the nearest goal is the cheapest of them all", "");
    TRY(ng_find_nearest, self->search, self->grid, start, all, &self->options, self->path, NULL);
}

void handle_walker(run *self) {
    enum { PUSH, LIMIT, STEER, HOLD, FINISH, CHASE, KINDS };
    uint32_t kind = take(self, KINDS);
    ng_vec3 small = {0};
    small.x = take_number(self, 0.015625) - 2;
    small.z = take_number(self, 0.015625) - 2;
    ng_vec3 place = ng_walker_position(self->walker);
    ng_vec3 velocity;
    if (kind == PUSH) TRY(ng_walker_push, self->walker, small);
    if (kind == LIMIT) TRY(ng_walker_set_limits, self->walker, small.x + 2, 100 * (small.z + 2));
    if (kind == STEER && TRY(ng_walker_steer, self->walker, self->search, 0.25, &velocity))
        TRY(ng_walker_report, self->walker, (ng_vec3){place.x + velocity.x / 4, place.y, place.z + velocity.z / 4});
    if (kind == HOLD) TRY(ng_walker_hold_on_link, self->walker, (int32_t)take(self, 2));
    if (kind == FINISH) TRY(ng_walker_finish_link, self->walker);
    if (kind == CHASE && self->walker) {
        ng_walker_info info;
        ng_walker_get_info(self->walker, &info, sizeof info);
        ng_vec3 goal = {info.goal.x + small.x, info.goal.y, info.goal.z + small.z};
        TRY(ng_walker_set_goal, self->walker, goal, &self->options);
    }
}

/* Returns NULL if the game cannot be saved now. */
static uint8_t *saved_bytes(run *self, const ng_game *game, size_t *size) {
    if (!TRY(ng_game_save, game, NULL, 0, size)) return NULL;
    uint8_t *bytes = malloc(*size);
    require(bytes && TRY(ng_game_save, game, bytes, *size, size), "what can be sized can be saved", "");
    return bytes;
}

static void require_same_steps(run *self, ng_walker *restored, ng_world *restored_world) {
    ng_search *search = NULL;
    require(TRY(ng_search_create, restored_world, &search), "there is a search", "");
    for (int tick = 0; tick < 8; tick++) {
        if (!TRY(ng_walker_step, self->walker, self->search, 0.5)) break;
        require(TRY(ng_walker_step, restored, search, 0.5), "a restored walker steps", self->error.message);
        ng_vec3 ours = ng_walker_position(self->walker);
        ng_vec3 theirs = ng_walker_position(restored);
        require(ours.x == theirs.x && ours.y == theirs.y && ours.z == theirs.z, "a restored walker goes the same way",
                "");
    }
    ng_search_destroy(search);
}

void save_and_restore(run *self) {
    self->allocations_until_refusal = 0;
    ng_game game;
    ng_game_init(&game, sizeof game);
    game.world = self->world;
    game.fields = &self->field;
    game.field_count = self->field != NULL;
    game.walkers = &self->walker;
    game.walker_count = self->walker != NULL;
    size_t size = 0;
    uint8_t *bytes = saved_bytes(self, &game, &size);
    if (!bytes) return;
    ng_game restored;
    ng_game_init(&restored, sizeof restored);
    require(TRY(ng_game_restore, bytes, size, &restored), "what was saved is restored", self->error.message);
    size_t size_again = 0;
    uint8_t *again = saved_bytes(self, &restored, &size_again);
    require(again && size_again == size && memcmp(bytes, again, size) == 0, "a restored game saves the same bytes", "");
    if (self->walker) require_same_steps(self, restored.walkers[0], restored.world);
    ng_game_destroy(&restored);
    free(again);
    free(bytes);
}
