/* Walkers and crowds in a sparse world: among edits, while tiles stream, and across a save. */
#include "../support/saves.h"
#include "twin.h"

static bool is_joined_on_cells(twin *self, ng_vec3 start, ng_vec3 goal) {
    return find(&self->dense->level.f, start, goal).outcome == NG_FOUND;
}

static void check_stride(twin *self, ng_vec3 from, ng_walker_info now) {
    if (self->dense->link_count > 0) return;
    assert_true(apart(from, now.position) <= 2.001 * self->f.cells.cell_size);
    if (self->dense->has_ground) check_line(&self->dense->referee, &now.position, 1, 1);
}

TEST(walkers_keep_their_room_and_arrive_wherever_cells_have_a_way) {
    for (int round = 0; round < rounds(30); round++) {
        twin self = open_twin(round);
        for (int trip = 0; trip < 6; trip++) {
            ng_vec3 goal = random_end(self.dense);
            ng_walker *walker = walker_at(&self.f, random_end(self.dense), 20 * self.f.cells.cell_size);
            OK(ng_walker_set_goal(walker, goal, NULL, NULL));
            bool has_way = is_joined_on_cells(&self, ng_walker_position(walker), goal);
            for (int tick = 0; tick < 2000 && ng_walker_state(walker) != NG_WALKER_ARRIVED && has_way; tick++) {
                ng_vec3 before = ng_walker_position(walker);
                check_stride(&self, before, walk(&self.f, walker, 0.1));
            }
            assert_int_equal(walk(&self.f, walker, 0.1).state, has_way ? NG_WALKER_ARRIVED : NG_WALKER_WAITING);
            ng_walker_destroy(walker);
        }
        close_twin(&self);
    }
}

TEST(a_walker_that_is_built_over_steps_out_and_goes_on) {
    fixture f = open_plain(120, 60, (ng_allocator){0});
    ng_walker *walker = walker_at(&f, at(10, 30), 4);
    OK(ng_walker_set_goal(walker, at(110, 30), NULL, NULL));
    for (int n = 0; n < 6; n++) {
        ng_vec3 here = walk(&f, walker, 3).position;
        add(&f, turned(box_at(here.x + 0.3, 1, here.z, 3, 2, 3), 20 * n));
    }
    assert_int_equal(walk(&f, walker, 30).state, NG_WALKER_ARRIVED);
    ng_walker_destroy(walker);
    close_world(&f);
}

/* Tiles are 51.2 long. */
TEST(a_walker_goes_as_far_as_tiles_are_loaded_and_on_when_more_come) {
    fixture f = open_plain(400, 100, (ng_allocator){0});
    add(&f, box_at(200, 1, 30, 1, 2, 60));
    bytes file = baked(f.world);
    ng_walker *walker = walker_at(&f, at(10, 20), 10);
    OK(ng_walker_set_goal(walker, at(390, 20), NULL, NULL));
    for (int32_t tiles = 1; tiles < 8; tiles++) {
        OK(ng_grid_stream_tiles(f.grid, (ng_rect){(tiles - 2) * NG_TILE_CELLS, 0, 2 * NG_TILE_CELLS, 500}, file.items,
                                file.size, NULL));
        ng_path_info ahead = find(&f, ng_walker_position(walker), at(390, 20));
        assert_true(ahead.outcome == NG_PARTIAL && (ahead.flags & NG_PATH_TO_UNLOADED));
        ng_walker_info info = walk(&f, walker, 20);
        assert_int_equal(info.state, NG_WALKER_WAITING);
        assert_within(info.position.x, 51.2 * tiles, 1);
    }
    OK(ng_grid_load_tiles(f.grid, f.all, file.items, file.size, NULL));
    assert_int_equal(walk(&f, walker, 20).state, NG_WALKER_ARRIVED);
    ng_walker_destroy(walker);
    free(file.items);
    close_world(&f);
}

enum { MEMBERS = 16 };

typedef struct parade {
    ng_walker *walkers[MEMBERS];
    ng_crowd *crowd;
    ng_game game;
} parade;

static void begin_parade(parade *self, const fixture *f) {
    OK(ng_crowd_create(f->world, NULL, &self->crowd, NULL));
    for (int n = 0; n < MEMBERS; n++) {
        self->walkers[n] = walker_at(f, at(20 + n % 4, 20 + floor(n / 4.0)), 4);
        OK(ng_crowd_add(self->crowd, self->walkers[n], NULL, NULL));
        OK(ng_walker_set_goal(self->walkers[n], at(130, 10 + 2 * n), NULL, NULL));
    }
    self->game = (ng_game){.struct_size = sizeof(ng_game),
                           .world = f->world,
                           .walkers = self->walkers,
                           .walker_count = MEMBERS,
                           .crowds = &self->crowd,
                           .crowd_count = 1};
}

static void end_parade(parade *self) {
    for (int n = 0; n < MEMBERS; n++) ng_walker_destroy(self->walkers[n]);
    ng_crowd_destroy(self->crowd);
}

static ng_game restored_copy(const ng_game *game) {
    bytes saved;
    OK(ng_game_save(game, NULL, 0, &saved.size, NULL));
    saved.items = malloc(saved.size);
    OK(ng_game_save(game, saved.items, saved.size, &saved.size, NULL));
    ng_game copy = {.struct_size = sizeof copy};
    OK(ng_game_restore(saved.items, saved.size, &copy, NULL));
    free(saved.items);
    return copy;
}

/* The tiles under the members go and come back, and then those that lead to the goals. */
static void play_tick(const ng_game *game, bytes file, int tick) {
    ng_grid *grid = ng_world_next_grid(game->world, NULL);
    if (tick == 0 || tick == 40) OK(ng_grid_stream_tiles(grid, (ng_rect){0, 0, 300, 300}, file.items, file.size, NULL));
    if (tick == 20) OK(ng_grid_drop_tiles(grid, (ng_rect){0, 0, 1, 1}, NULL));
    if (tick == 400) OK(ng_grid_load_tiles(grid, (ng_rect){0, 0, 900, 300}, file.items, file.size, NULL));
    OK(ng_crowd_step(game->crowds[0], 0.1, NULL, NULL));
}

TEST(a_crowd_passes_a_door_while_tiles_stream_and_goes_on_the_same_after_a_save) {
    fixture f = open_plain(140, 50, (ng_allocator){0});
    add(&f, box_at(51.2, 1, 12, 0.4, 2, 24));
    add(&f, box_at(51.2, 1, 38, 0.4, 2, 24));
    bytes file = baked(f.world);
    parade self;
    begin_parade(&self, &f);
    ng_game copy = restored_copy(&self.game);
    for (int tick = 0; tick < 700; tick++) {
        if (tick % 29 == 1) {
            ng_game_destroy(&copy);
            copy = restored_copy(&self.game);
        }
        play_tick(&self.game, file, tick);
        play_tick(&copy, file, tick);
        if (hash_of_game(&copy) != hash_of_game(&self.game)) fail_msg("they part at tick %d", tick);
        for (int n = 0; n < MEMBERS; n++) {
            ng_vec3 place = ng_walker_position(self.walkers[n]);
            assert_true(hypot(fmax(fabs(place.x - 51.2) - 0.2, 0), fmax(1 - fabs(place.z - 25), 0)) >= 0.299);
            assert_true(tick >= 400 || (place.x < 103.2 && ng_walker_state(self.walkers[n]) != NG_WALKER_ARRIVED));
            if (tick == 699) assert_within(apart(place, at(130, 10 + 2 * n)), 0, 0.1);
        }
    }
    ng_game_destroy(&copy);
    end_parade(&self);
    free(file.items);
    close_world(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walkers_keep_their_room_and_arrive_wherever_cells_have_a_way),
        cmocka_unit_test(a_walker_that_is_built_over_steps_out_and_goes_on),
        cmocka_unit_test(a_walker_goes_as_far_as_tiles_are_loaded_and_on_when_more_come),
        cmocka_unit_test(a_crowd_passes_a_door_while_tiles_stream_and_goes_on_the_same_after_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
