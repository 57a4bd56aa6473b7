/* A restored crowd beside its original. */
#include "../core/refusals.h"
#include "../support/saves.h"
#include "halls.h"

#include <stdio.h>

typedef struct saved_throng {
    uint8_t *bytes;
    size_t size;
} saved_throng;

static ng_game game_of(throng *self, ng_walker **walkers) {
    ng_game game;
    ng_game_init(&game, sizeof game);
    for (int n = 0; n < self->count; n++) walkers[n] = self->bodies[n].walker;
    game.world = self->f.world;
    game.walkers = walkers;
    game.walker_count = (size_t)self->count;
    game.crowds = &self->crowd;
    game.crowd_count = 1;
    return game;
}

static saved_throng save(throng *self) {
    ng_walker *walkers[MOST_BODIES];
    ng_game game = game_of(self, walkers);
    saved_throng made;
    OK(ng_game_save(&game, NULL, 0, &made.size, NULL));
    made.bytes = malloc(made.size);
    OK(ng_game_save(&game, made.bytes, made.size, &made.size, NULL));
    return made;
}

static ng_game restore(saved_throng saved) {
    ng_game game;
    ng_game_init(&game, sizeof game);
    OK(ng_game_restore(saved.bytes, saved.size, &game, &error));
    free(saved.bytes);
    return game;
}

/* A lane, a link and mud, with a group, a formation, a pile and a pinned body. Planning takes many steps. */
static throng open_busy_yard(ng_obstacle_id *crate) {
    throng self = open_yard(14, 8);
    self.may_overlap = true;
    add_wall_with_gap(&self, 3, 1.8);
    add(&self.f, as_cost_area(sphere_at(6, 0, 3, 2), 3));
    *crate = add(&self.f, box_at(5, 1, -6, 1, 2, 1));
    add_link(&self.f, link_between(at(-2.2, 6), at(2.2, 6), NG_LINK_COST_AUTO, 0));
    OK(ng_crowd_set_planning_budget(self.crowd, 1500, NULL));
    for (int n = 0; n < 12; n++) add_traveller(&self, at(-12 + 4 * (n % 3), -6 + 1.3 * (n - n % 3)), at(10, 0));
    ng_member_id squad[4];
    for (int n = 0; n < COUNT(squad); n++) squad[n] = add_body(&self, at(9 + n, -4 + n), 0.3, 1 + n)->id;
    OK(ng_crowd_order(self.crowd, (ng_members){squad, 4}, at(-9, 2), NULL, NG_ORDER_KEEP_FORMATION, NULL));
    for (int n = 0; n < 3; n++) add_body(&self, at(6, -1), RADIUS, SPEED);
    OK(ng_crowd_set_pinned(self.crowd, add_body(&self, at(-4, 1), RADIUS, SPEED)->id, 1, NULL));
    ng_walker_destroy(add_body(&self, at(0, 0), RADIUS, SPEED)->walker);
    self.count--;
    return self;
}

static void play_tick(ng_world *world, ng_crowd *crowd, ng_obstacle_id crate, int number) {
    if (number % 23 == 11) OK(ng_world_move(world, crate, (ng_vec3){5 + number % 3, 1, -6}, NULL));
    OK(ng_crowd_step(crowd, TICK, NULL, NULL));
}

static void check_same(const throng *self, const ng_game *copy) {
    ng_crowd_info crowds[] = {crowd_info(self->crowd), crowd_info(copy->crowds[0])};
    assert_memory_equal(&crowds[0], &crowds[1], sizeof crowds[0]);
    for (int n = 0; n < self->count; n++) {
        ng_walker_info walkers[] = {info_of(self->bodies[n].walker), info_of(copy->walkers[n])};
        assert_memory_equal(&walkers[0], &walkers[1], sizeof walkers[0]);
        assert_int_equal(ng_walker_member(copy->walkers[n]), self->bodies[n].id);
    }
}

TEST(a_crowd_that_is_saved_at_any_tick_goes_on_bit_for_bit) {
    enum { COPIES = 8 };
    ng_obstacle_id crate;
    throng self = open_busy_yard(&crate);
    ng_game copies[COPIES] = {0};
    for (int number = 0; number < rounds(1000); number++) {
        /* At each of the first ticks, while searches are under way, and then now and again. */
        if (number < 60 || number % 13 == 0) {
            ng_game_destroy(&copies[number % COPIES]);
            copies[number % COPIES] = restore(save(&self));
        }
        play_tick(self.f.world, self.crowd, crate, number);
        for (ng_game *copy = copies; copy < copies + COPIES && copy->world; copy++) {
            play_tick(copy->world, copy->crowds[0], crate, number);
            check_same(&self, copy);
        }
    }
    for (int n = 0; n < COPIES; n++) ng_game_destroy(&copies[n]);
    close_throng(&self);
}

/* Two doors with streams from both sides, a third with a guard, a dead end, a car, a swinging door and mire. */
static throng open_congested_hall(hall_kind kind, uint64_t seed, ng_obstacle_id movers[2]) {
    rng random = {seed};
    throng self = open_hall(kind, 24, 16);
    add_wall_with_doors(&self, 0.5, random_between(&random, 1.75, 3.5), (double[]){-7, 0, 7}, 3);
    for (int side = -1; side <= 1; side += 2) add(&self.f, box_at(-20, 1.5, 13 + side * 1.125, 8, 3, 0.5));
    add(&self.f, as_cost_area(box_at(3, 0, 3.5, 2, 2, 3), 30));
    movers[0] = add(&self.f, box_at(20, 0.75, -14, 2, 1.5, 3));
    movers[1] = add(&self.f, box_at(0, 6, 7, 0.2, 3, 4));
    add_traveller(&self, at(-22, 13), at(-18, 13));
    add_traveller(&self, at(-19, 13), at(-23, 13));
    for (int n = 0; n < 2; n++)
        OK(ng_crowd_set_pinned(self.crowd, add_body(&self, at(0, -7.7 + 1.4 * n), RADIUS, SPEED)->id, 1, NULL));
    add_block(&self, -10, 8, 10, &(ng_vec3){5, 0, -3});
    add_block(&self, 14, 6, 10, &(ng_vec3){-16, 0, -4});
    for (int n = 4; n < self.count; n++) {
        ng_member_id id = self.bodies[n].id;
        OK(ng_walker_set_speed(self.bodies[n].walker, random_between(&random, 1, 3), NULL));
        if (n % 5 == 0) OK(ng_crowd_set_headway(self.crowd, id, 0.8, NULL));
        if (n % 7 == 0) OK(ng_walker_set_limits(self.bodies[n].walker, 8, 540, NULL));
        if (n % 11 == 0) OK(ng_crowd_set_holds_ground(self.crowd, id, 1, NULL));
        if (n % 23 == 0) OK(ng_crowd_set_team(self.crowd, id, 3, 1, NULL));
    }
    return self;
}

static void run_backwards(void *context, ng_job_function *job, void *work, uint32_t count) {
    (void)context;
    while (count > 0) job(work, --count);
}

/* The game moves the car, the door and one guard. */
static void play_frame(const ng_game *game, const ng_obstacle_id movers[2], int number) {
    OK(ng_world_move(game->world, movers[0], (ng_vec3){16, 0.75, -14 + 0.15 * (number % 190)}, NULL));
    if (number % 50 == 0) OK(ng_world_move(game->world, movers[1], (ng_vec3){0, number % 100 ? 1.5 : 6, 7}, NULL));
    if (number > 300 && number < 340) OK(ng_walker_report(game->walkers[2], at(0.05 * (number - 300), -7.7), NULL));
}

TEST(a_congested_crowd_goes_on_bit_for_bit_whenever_it_is_saved_and_in_whatever_order_its_jobs_run) {
    const ng_job_runner backwards = {run_backwards, NULL};
    for (int round = 0; round < rounds(4); round++) {
        ng_obstacle_id movers[2];
        throng self = open_congested_hall((hall_kind)(round % HALL_KINDS), 2770 + (uint64_t)round, movers);
        ng_walker *walkers[MOST_BODIES];
        ng_game original = game_of(&self, walkers);
        ng_game copy = {0};
        uint32_t flags = 0;
        for (int number = 0; number < 600; number++) {
            play_frame(&original, movers, number);
            if (number % 37 != 0) play_frame(&copy, movers, number);
            if (number % 37 == 0) ng_game_destroy(&copy);
            if (number % 37 == 0) copy = restore(save(&self));
            OK(ng_crowd_step(self.crowd, TICK, NULL, NULL));
            OK(ng_crowd_step(copy.crowds[0], TICK, &backwards, NULL));
            check_same(&self, &copy);
            for (int n = 0; n < self.count; n++) flags |= member_flags(&self, &self.bodies[n]);
        }
        assert_true((flags & NG_MEMBER_ON_DETOUR) && (flags & NG_MEMBER_WAITS_FOR_TURN));
        ng_game_destroy(&copy);
        close_throng(&self);
    }
}

TEST(another_release_finds_what_the_game_has_set_for_each_member) {
    ng_obstacle_id movers[2];
    throng self = open_congested_hall(FLAT, 1, movers);
    saved_throng saved = save(&self);
    pretend_another_release_wrote(saved.bytes, saved.size);
    ng_game copy = restore(saved);
    for (int n = 4; n < self.count; n++) {
        ng_member_info info;
        OK(ng_crowd_get_member(copy.crowds[0], self.bodies[n].id, &info, sizeof info, NULL));
        assert_near(info.headway, n % 5 ? 0 : 0.8, 0);
        assert_int_equal(info.flags, n % 11 ? 0 : NG_MEMBER_HOLDS_GROUND);
        assert_int_equal(info.team, n % 23 ? 0 : 3);
        assert_int_equal(info.ignored_teams, n % 23 == 0);
    }
    ng_game_destroy(&copy);
    close_throng(&self);
}

TEST(a_game_whose_crowds_and_walkers_do_not_match_is_refused) {
    ng_obstacle_id crate;
    throng self = open_busy_yard(&crate);
    ng_walker *walkers[MOST_BODIES];
    ng_game game = game_of(&self, walkers);
    size_t size;
    WITH(game, it.walker_count--, ng_game_save(&it, NULL, 0, &size, &error), "among the walkers");
    WITH(game, it.crowd_count = 0, ng_game_save(&it, NULL, 0, &size, &error), "each crowd");
    WITH(game, it.crowds = &(ng_crowd *){NULL}, ng_game_save(&it, NULL, 0, &size, &error), "crowds[0]");
    walkers[self.count] = walkers[0];
    WITH(game, it.walker_count++, ng_game_save(&it, NULL, 0, &size, &error), "twice");
    saved_throng saved = save(&self);
    ng_game_init(&game, offsetof(ng_game, crowds));
    BAD(ng_game_restore(saved.bytes, saved.size, &game, &error), "struct_size");
    free(saved.bytes);
    close_throng(&self);
}

/* The file is the busy yard after 30 ticks, and never changes. The hash is what navgrid 1.1.0 reads from it. */
TEST(the_first_saved_crowd_still_opens_and_everyone_in_it_arrives) {
    enum { MOST_BYTES = 1 << 20 };
    FILE *file = fopen(SAMPLES "/crowd-2.ngsave", "rb");
    assert_non_null(file);
    saved_throng saved = {.bytes = malloc(MOST_BYTES)};
    saved.size = fread(saved.bytes, 1, MOST_BYTES, file);
    fclose(file);
    ng_game game = restore(saved);
    assert_int_equal(hash_of_game(&game), 0xa907cdaa0151184a);
    assert_int_equal(crowd_info(game.crowds[0]).planning_budget, 1500);
    for (int n = 0; n < 2400; n++) OK(ng_crowd_step(game.crowds[0], TICK, NULL, NULL));
    for (int n = 0; n < 16; n++) assert_int_equal(ng_walker_state(game.walkers[n]), NG_WALKER_ARRIVED);
    assert_near(apart(ng_walker_position(game.walkers[19]), at(-4, 1)), 0, 1e-12);
    ng_game_destroy(&game);
}

TEST(another_release_finds_a_crowd_as_it_was_at_any_tick_and_everyone_arrives) {
    ng_obstacle_id crate;
    throng self = open_busy_yard(&crate);
    for (int number = 0; number < rounds(1600); number++) {
        OK(ng_crowd_step(self.crowd, TICK, NULL, NULL));
        if (number % 97 != 3) continue;
        ng_walker *walkers[MOST_BODIES];
        ng_game original = game_of(&self, walkers);
        saved_throng saved = save(&self);
        pretend_another_release_wrote(saved.bytes, saved.size);
        ng_game copy = restore(saved);
        assert_int_equal(hash_of_game(&copy), hash_of_game(&original));
        for (int n = 0; n < 2400; n++) OK(ng_crowd_step(copy.crowds[0], TICK, NULL, NULL));
        for (int n = 0; n < 16; n++) assert_int_equal(ng_walker_state(copy.walkers[n]), NG_WALKER_ARRIVED);
        ng_game_destroy(&copy);
    }
    close_throng(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_that_is_saved_at_any_tick_goes_on_bit_for_bit),
        cmocka_unit_test(a_congested_crowd_goes_on_bit_for_bit_whenever_it_is_saved_and_in_whatever_order_its_jobs_run),
        cmocka_unit_test(another_release_finds_what_the_game_has_set_for_each_member),
        cmocka_unit_test(a_game_whose_crowds_and_walkers_do_not_match_is_refused),
        cmocka_unit_test(the_first_saved_crowd_still_opens_and_everyone_in_it_arrives),
        cmocka_unit_test(another_release_finds_a_crowd_as_it_was_at_any_tick_and_everyone_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
