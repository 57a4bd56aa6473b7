/* A restored game goes on as the original does. */
#include "../core/refusals.h"
#include "../support/saves.h"
#include "arena.h"

#include <stdio.h>

enum { WALKERS = 6 };

typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

/* The game's lists point into it, so it is not copied. */
typedef struct match {
    arena site;
    ng_field *field;
    ng_walker *walkers[WALKERS];
    ng_game game;
} match;

static void start_walker(match *self, int number) {
    fixture *f = &self->site.level.f;
    ng_options options = f->options;
    options.smooth = (uint32_t)number % 4;
    options.algorithm = number == 1 ? NG_ALGORITHM_DSTAR : NG_ALGORITHM_AUTO;
    options.flags = number == 2 ? NG_OPTION_PARTIAL : 0;
    ng_walker *walker =
        walker_with(f, random_place(&self->site), 2 * f->cells.cell_size, number == 3 ? NG_WALKER_SLOWED_BY_COST : 0);
    if (number == 2) OK(ng_walker_set_limits(walker, 5 * f->cells.cell_size, 200, NULL));
    if (number == 0)
        OK(ng_walker_follow_field(walker, self->field, &options, NULL));
    else
        OK(ng_walker_set_goal(walker, random_place(&self->site), &options, NULL));
    self->walkers[number] = walker;
}

/* Plays some ticks, the same ones for one seed, and returns a hash of all that the walkers did. */
static uint64_t play(const ng_game *game, int ticks, uint64_t seed) {
    rng random = {seed};
    ng_world_info cells;
    ng_world_get_info(game->world, &cells, sizeof cells);
    ng_search *search = NULL;
    OK(ng_search_create(game->world, &search, NULL));
    uint64_t hash = 0;
    ng_obstacle_id crate = 0;
    for (int tick = 0; tick < ticks; tick++) {
        ng_walker *chosen = game->walkers[random_below(&random, WALKERS)];
        ng_vec3 place = ng_walker_position(chosen);
        if (tick % 50 == 20) {
            if (crate) OK(ng_world_remove(game->world, crate, NULL));
            double side = 2 * cells.cell_size;
            ng_obstacle box = box_at(place.x + 1.5 * side, place.y, place.z, side, side, side);
            OK(ng_world_add(game->world, &box, &crate, NULL));
            hash = hash_bytes(hash, &crate, sizeof crate);
            OK(ng_field_update(game->fields[0], NULL));
        }
        if (tick % 90 == 45) OK(ng_walker_set_goal(game->walkers[4], place, NULL, NULL));
        if (tick % 7 == 0) OK(ng_walker_push(chosen, at(0.1 * cells.cell_size, 0), NULL));
        OK(ng_walker_set_goal(game->walkers[5], ng_walker_position(game->walkers[1]), NULL, NULL));
        for (int n = 0; n < WALKERS; n++) {
            OK(ng_walker_step(game->walkers[n], search, 0.05, NULL));
            ng_walker_info info = info_of(game->walkers[n]);
            hash = hash_bytes(hash, &info, sizeof info);
        }
    }
    ng_search_destroy(search);
    return hash;
}

/* One that has been played and edited for a while. */
static void open_match(match *self, int round) {
    self->site = open_arena(round);
    fixture *f = &self->site.level.f;
    add_random_links(&self->site);
    if (round % 4 > 1) OK(ng_grid_prepare(f->grid, NULL, NULL));
    ng_vec3 goal = random_place(&self->site);
    OK(ng_field_create(f->grid, (ng_points){&goal, 1}, NULL, &self->field, NULL));
    for (int n = 0; n < WALKERS; n++) start_walker(self, n);
    ng_game_init(&self->game, sizeof self->game);
    self->game.world = f->world;
    self->game.fields = &self->field;
    self->game.field_count = 1;
    self->game.walkers = self->walkers;
    self->game.walker_count = WALKERS;
    for (int edit = 0; edit <= round % 5; edit++) {
        play(&self->game, 25, (uint64_t)edit);
        edit_arena(&self->site);
        OK(ng_field_update(self->field, NULL));
    }
}

static void close_match(match *self) {
    for (int n = 0; n < WALKERS; n++) ng_walker_destroy(self->walkers[n]);
    ng_field_destroy(self->field);
    close_arena(&self->site);
}

static saved save(const ng_game *game) {
    saved out = {0};
    OK(ng_game_save(game, NULL, 0, &out.size, NULL));
    out.bytes = malloc(out.size);
    OK(ng_game_save(game, out.bytes, out.size, &out.size, NULL));
    return out;
}

static ng_game restore(saved from) {
    ng_game game;
    ng_game_init(&game, sizeof game);
    if (ng_game_restore(from.bytes, from.size, &game, &error)) fail_msg("%s", error.message);
    return game;
}

TEST(a_restored_game_matches_the_original_for_a_thousand_ticks) {
    static match original;
    for (int round = 0; round < rounds(60); round++) {
        open_match(&original, round);
        saved first = save(&original.game);
        ng_game copy = restore(first);
        saved second = save(&copy);
        assert_int_equal(first.size, second.size);
        assert_memory_equal(first.bytes, second.bytes, first.size);
        assert_int_equal(play(&copy, 1000, 7), play(&original.game, 1000, 7));
        ng_game_destroy(&copy);
        free(first.bytes);
        free(second.bytes);
        close_match(&original);
    }
}

TEST(damaged_bytes_and_games_that_cannot_be_saved_are_refused) {
    static match original;
    open_match(&original, 1);
    saved file = save(&original.game);
    ng_game copy;
    ng_game_init(&copy, sizeof copy);
    for (size_t place = 0; place < file.size; place += 1 + place / 16) {
        REFUSED(ng_game_restore(file.bytes, place, &copy, &error), NG_ERROR_FORMAT, "saved");
        file.bytes[place] ^= 4;
        REFUSED(ng_game_restore(file.bytes, file.size, &copy, &error), NG_ERROR_FORMAT, "saved");
        file.bytes[place] ^= 4;
        assert_null(copy.world);
    }
    size_t size = 0;
    REFUSED(ng_game_save(&original.game, file.bytes, 100, &size, &error), NG_ERROR_LIMIT, "capacity");
    WITH(original.game, it.field_count = 0, ng_game_save(&it, NULL, 0, &size, &error), "field");
    add(&original.site.level.f, box_at(0, 0, 0, 1e6, 1e6, 1e6));
    REFUSED(ng_game_save(&original.game, NULL, 0, &size, &error), NG_ERROR_STATE, "ng_field_update");
    free(file.bytes);
    close_match(&original);
}

TEST(restoring_survives_the_refusal_of_any_allocation) {
    static match original;
    for (int round = 1; round < 3; round++) {
        open_match(&original, round);
        saved file = save(&original.game);
        ng_status status = NG_ERROR_MEMORY;
        for (long refused = 1; status != NG_OK; refused += 1 + refused / rounds(200)) {
            ledger books = {.refuse_call = refused};
            ng_game copy;
            ng_game_init(&copy, sizeof copy);
            copy.allocator = allocator_of(&books);
            status = ng_game_restore(file.bytes, file.size, &copy, NULL);
            assert_true(status == NG_OK || status == NG_ERROR_MEMORY);
            ng_game_destroy(&copy);
            assert_int_equal(books.live, 0);
        }
        free(file.bytes);
        close_match(&original);
    }
}

static void walk_on(const ng_game *game) {
    ng_search *search = NULL;
    OK(ng_search_create(game->world, &search, NULL));
    for (int n = 0; n < 4000 * WALKERS; n++) OK(ng_walker_step(game->walkers[n % WALKERS], search, 0.05, NULL));
    ng_search_destroy(search);
}

/* The samples never change. Each hash is what navgrid 1.1.0 reads from one. */
TEST(the_saves_of_release_1_1_open_as_they_were_and_everyone_arrives) {
    static const struct {
        const char *file;
        uint64_t hash;
    } samples[] = {{SAMPLES "/flat-1.ngsave", 0x8593918b4ab5d3c1}, {SAMPLES "/ground-1.ngsave", 0x20caeda32f944164}};
    static uint8_t bytes[1 << 18];
    for (int n = 0; n < COUNT(samples); n++) {
        FILE *file = fopen(samples[n].file, "rb");
        assert_non_null(file);
        saved sample = {bytes, fread(bytes, 1, sizeof bytes, file)};
        assert_int_equal(fclose(file), 0);
        ng_game game = restore(sample);
        assert_int_equal(hash_of_game(&game), samples[n].hash);
        walk_on(&game);
        for (int at = 0; at < WALKERS; at++) assert_int_equal(ng_walker_state(game.walkers[at]), NG_WALKER_ARRIVED);
        ng_game_destroy(&game);
    }
}

TEST(another_release_finds_everyone_where_they_were_and_takes_them_as_far) {
    static match original;
    for (int round = 0; round < rounds(60); round++) {
        open_match(&original, round);
        saved file = save(&original.game);
        pretend_another_release_wrote(file.bytes, file.size);
        ng_game copy = restore(file);
        assert_int_equal(hash_of_game(&copy), hash_of_game(&original.game));
        ng_grid_info info;
        ng_grid_get_info(ng_walker_grid(copy.walkers[0]), &info, sizeof info);
        assert_int_equal(info.preparation, round % 4 > 1 ? NG_PREPARED : NG_UNPREPARED);
        walk_on(&copy);
        walk_on(&original.game);
        for (int n = 0; n < WALKERS; n++)
            assert_int_equal(ng_walker_state(copy.walkers[n]), ng_walker_state(original.walkers[n]));
        ng_game_destroy(&copy);
        free(file.bytes);
        close_match(&original);
    }
}

/* It is saved after the ferry has moved, and before the walker has gone along. */
TEST(a_walker_on_ground_that_has_just_moved_goes_on_as_the_original_does) {
    ng_world_desc desc;
    ng_world_desc_init(&desc, sizeof desc);
    desc.size_x = desc.size_z = 40;
    desc.cell_size = 0.25;
    desc.ground = 1;
    ng_game game;
    ng_game_init(&game, sizeof game);
    OK(ng_world_create(&desc, &game.world, NULL));
    ng_obstacle deck = box_at(10, -0.5, 10, 12, 1, 6);
    ng_obstacle_id ferry;
    OK(ng_world_add(game.world, &deck, &ferry, NULL));
    ng_walker_desc body;
    ng_walker_desc_init(&body, sizeof body);
    body.position = at(6, 10);
    ng_walker *rider;
    ng_search *search;
    OK(ng_walker_create(ng_world_grid(game.world), &body, &rider, NULL));
    OK(ng_search_create(game.world, &search, NULL));
    OK(ng_walker_set_goal(rider, at(14, 11), NULL, NULL));
    OK(ng_walker_step(rider, search, 1, NULL));
    OK(ng_world_move(game.world, ferry, (ng_vec3){12, -0.5, 18}, NULL));
    game.walkers = &rider;
    game.walker_count = 1;
    saved file = save(&game);
    ng_game copy = restore(file);
    for (int tick = 0; tick < 10; tick++) {
        OK(ng_walker_step(rider, search, 1, NULL));
        OK(ng_walker_step(copy.walkers[0], search, 1, NULL));
        assert_int_equal(hash_of_game(&copy), hash_of_game(&game));
    }
    assert_near(apart(ng_walker_position(copy.walkers[0]), at(16, 19)), 0, 1e-9);
    free(file.bytes);
    ng_game_destroy(&copy);
    ng_walker_destroy(rider);
    ng_search_destroy(search);
    ng_world_destroy(game.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_game_matches_the_original_for_a_thousand_ticks),
        cmocka_unit_test(damaged_bytes_and_games_that_cannot_be_saved_are_refused),
        cmocka_unit_test(restoring_survives_the_refusal_of_any_allocation),
        cmocka_unit_test(the_saves_of_release_1_1_open_as_they_were_and_everyone_arrives),
        cmocka_unit_test(another_release_finds_everyone_where_they_were_and_takes_them_as_far),
        cmocka_unit_test(a_walker_on_ground_that_has_just_moved_goes_on_as_the_original_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
