/* Walkers on ground of several storeys. */
#include "judge.h"
#include "sites.h"

#define SPEED 2.0
#define TICK 0.05

/* Until it stops moving or the time is up. At every tick it is on the true ground, and has come there on foot. */
static ng_walker_info walk_on_ground(const level *site, ng_walker *walker, double seconds) {
    judge referee = judge_of(site);
    ng_walker_info info = {.state = NG_WALKER_MOVING};
    for (int tick = 0; tick < seconds / TICK && info.state == NG_WALKER_MOVING; tick++) {
        ng_vec3 before = ng_walker_position(walker);
        OK(ng_walker_step(walker, site->f.search, TICK, NULL));
        ng_walker_get_info(walker, &info, sizeof info);
        ng_vec3 here = info.position;
        const char *fault = is_off_ground(&referee, here) ? "off the ground" : NULL;
        if (!fault) fault = trouble_around(&referee, here, site->body.radius, 4);
        if (fault) fail_msg("tick %d: %s at (%.4f, %.4f, %.4f)", tick, fault, here.x, here.y, here.z);
        assert_true(apart(before, here) <= SPEED * TICK + 1e-6);
        assert_true(fabs(before.y - here.y) <= SPEED * TICK + site->body.step);
    }
    judge_free(&referee);
    return info;
}

static ng_walker *send_walker(const level *site, ng_vec3 start, ng_vec3 goal) {
    ng_walker *walker = walker_at(&site->f, start, SPEED);
    OK(ng_walker_set_goal(walker, goal, &site->f.options, NULL));
    return walker;
}

/* Returns how often it replanned, and destroys it. */
static uint32_t check_arrival(const level *site, ng_walker *walker, ng_vec3 goal) {
    ng_walker_info info = walk_on_ground(site, walker, 60);
    assert_int_equal(info.state, NG_WALKER_ARRIVED);
    assert_true(distance_in_3d(info.position, goal) < site->f.cells.cell_size);
    ng_walker_destroy(walker);
    return info.replans;
}

TEST(a_walker_climbs_to_the_top_storey_at_the_exact_height_of_the_ground) {
    for (int round = 0; round < rounds(24); round++) {
        rng random = {6000 + (uint64_t)round};
        level site = open_turned_level(&random, SITE_SIDE, 0.2);
        build_house(&site, 3);
        add_shape(&site, gate_above(0, round % 2 ? 3 : -3));
        use_body(&site, usual_body());
        ng_vec3 goal = spot(&site, 0.3, 2 * STOREY, 0.2);
        site.f.options.smooth = (uint32_t)round / 2 % 4;
        if (round % 3 == 1) site.f.options.algorithm = NG_ALGORITHM_DSTAR;
        ng_walker *walker = send_walker(&site, spot(&site, 0.3, 0, 0.2), goal);
        ng_field *field = NULL;
        if (round % 3 == 2) {
            OK(ng_field_create(site.f.grid, (ng_points){&goal, 1}, NULL, &field, NULL));
            OK(ng_walker_follow_field(walker, field, &site.f.options, NULL));
        }
        assert_int_equal(check_arrival(&site, walker, goal), 0);
        ng_field_destroy(field);
        close_level(&site);
    }
}

TEST(a_walker_takes_the_ramp_when_the_stairs_go_and_waits_while_that_is_shut) {
    for (int round = 0; round < 8; round++) {
        level site = open_level(ground_desc(SITE_SIDE, 0.2));
        house parts = build_house(&site, 2);
        use_body(&site, usual_body());
        site.f.options.smooth = (uint32_t)round % 4;
        site.f.options.algorithm = round < 4 ? NG_ALGORITHM_AUTO : NG_ALGORITHM_DSTAR;
        ng_vec3 goal = {3, STOREY, 3};
        ng_walker *walker = send_walker(&site, at(-5.5, 3), goal);
        walk_on_ground(&site, walker, 1);
        remove_piece(&site, parts.stairs[0]);
        assert_int_equal(walk_on_ground(&site, walker, 1).replans, 1);
        int gate = add_shape(&site, gate_above(0, -3));
        assert_int_equal(walk_on_ground(&site, walker, 20).state, NG_WALKER_WAITING);
        remove_piece(&site, gate);
        walk(&site.f, walker, 0.6);
        check_arrival(&site, walker, goal);
        close_level(&site);
    }
}

TEST(a_walker_sets_off_when_a_bridge_is_built) {
    level site = open_house(2, 0.2);
    add_ground(&site, (block){5, 7, -1, 1, STOREY, STOREY, 0.2});
    ng_vec3 goal = {6, STOREY, 0};
    ng_walker *walker = send_walker(&site, (ng_vec3){0, STOREY, 0}, goal);
    assert_int_equal(walk_on_ground(&site, walker, 1).state, NG_WALKER_WAITING);
    add_ground(&site, (block){4, 5, -1, 1, STOREY, STOREY, 0.2});
    walk(&site.f, walker, 0.6);
    check_arrival(&site, walker, goal);
    close_level(&site);
}

TEST(a_walker_minds_only_what_is_on_its_own_storey) {
    for (int storey = 0; storey < 3; storey++) {
        level site = open_house(3, 0.2);
        site.f.options.smooth = NG_SMOOTH_LINE;
        ng_vec3 goal = {3, STOREY, 0};
        ng_walker *walker = send_walker(&site, (ng_vec3){-3, STOREY, 0}, goal);
        walk_on_ground(&site, walker, 0.5);
        add_shape(&site, box_at(0, storey * STOREY + 0.5, 0, 1, 1, 1));
        assert_int_equal(check_arrival(&site, walker, goal), storey == 1);
        close_level(&site);
    }
}

TEST(a_walker_that_is_built_over_steps_out_on_its_own_storey) {
    for (uint32_t layer = PROP_LAYER; layer <= GROUND_LAYER; layer++) {
        level site = open_house(3, 0.2);
        ng_walker *walker = walker_at(&site.f, (ng_vec3){0.1, STOREY, 0}, SPEED);
        walk(&site.f, walker, 0.1);
        add_model(&site, model_of_block((block){-1, 1, -1, 1, STOREY + 2, STOREY + 2, 2}), layer);
        for (int tick = 0; tick < 20; tick++) assert_near(walk(&site.f, walker, 0.1).position.y, STOREY, 1e-6);
        assert_int_equal(walk_on_ground(&site, walker, 1).state, NG_WALKER_IDLE);
        ng_walker_destroy(walker);
        close_level(&site);
    }
}

TEST(a_walker_that_is_put_on_another_storey_plans_from_there) {
    level site = open_house(3, 0.2);
    ng_walker *walker = send_walker(&site, at(-3, 0), at(3, 0));
    ng_vec3 above = walk_on_ground(&site, walker, 1).position;
    above.y = STOREY;
    OK(ng_walker_set_position(walker, above, NULL));
    assert_int_equal(check_arrival(&site, walker, at(3, 0)), 1);
    close_level(&site);
}

TEST(a_walker_that_is_given_the_same_goal_on_another_storey_goes_there) {
    level site = open_house(3, 0.2);
    ng_walker *walker = send_walker(&site, at(-3, 0), at(3, 0));
    walk_on_ground(&site, walker, 1);
    ng_vec3 upstairs = {3, STOREY, 0};
    OK(ng_walker_set_goal(walker, upstairs, &site.f.options, NULL));
    check_arrival(&site, walker, upstairs);
    close_level(&site);
}

TEST(ground_that_moves_and_turns_carries_those_on_it_and_nobody_else) {
    for (int is_crowd = 0; is_crowd < 2; is_crowd++) {
        level site = open_level(ground_desc(20, 0.1));
        add_ground(&site, (block){-10, 10, -10, 10, -3, -3, 1});
        int ferry = add_shape(&site, as_ground(box_at(-5, -0.1, 0, 4, 0.2, 4)));
        use_body(&site, usual_body());
        ng_walker *walkers[] = {walker_at(&site.f, at(-4, 0), SPEED), walker_at(&site.f, (ng_vec3){-4, -3, 0}, SPEED)};
        ng_crowd *crowd = NULL;
        if (is_crowd) OK(ng_crowd_create(site.f.world, NULL, &crowd, NULL));
        for (int n = 0; crowd && n < 2; n++) OK(ng_crowd_add(crowd, walkers[n], NULL, NULL));
        for (int tick = 1; tick <= 30; tick++) {
            site.pieces[ferry].obstacle =
                turned(as_ground(box_at(-5 + 0.3 * tick, -0.1 + 0.05 * tick, 0, 4, 0.2, 4)), 3 * tick);
            update_piece(&site, ferry);
            /* It may miss several moves. */
            if (tick % 4 == 1) continue;
            if (crowd) OK(ng_crowd_step(crowd, TICK, NULL, NULL));
            for (int n = 0; !crowd && n < 2; n++) OK(ng_walker_step(walkers[n], site.f.search, TICK, NULL));
            double angle = 3 * tick * acos(-1) / 180;
            ng_vec3 wanted = {-5 + 0.3 * tick + cos(angle), 0.05 * tick, -sin(angle)};
            assert_near(distance_in_3d(ng_walker_position(walkers[0]), wanted), 0, 1e-4);
            assert_near(distance_in_3d(ng_walker_position(walkers[1]), (ng_vec3){-4, -3, 0}), 0, 1e-6);
        }
        for (int n = 0; n < 2; n++) ng_walker_destroy(walkers[n]);
        ng_crowd_destroy(crowd);
        close_level(&site);
    }
}

TEST(a_deck_that_moves_is_crossed_as_quickly_as_one_that_stands) {
    for (uint32_t smooth = 0; smooth < 4; smooth++) {
        level site = open_level(ground_desc(20, 0.2));
        int deck = add_shape(&site, as_ground(box_at(-7, -0.1, 0, 4, 0.2, 4)));
        use_body(&site, usual_body());
        site.f.options.smooth = smooth;
        ng_walker *walker = send_walker(&site, at(-8, -1), at(-6, 1));
        for (int tick = 0; tick < 34; tick++) {
            site.pieces[deck].obstacle.position.x += 3 * TICK;
            update_piece(&site, deck);
            OK(ng_walker_step(walker, site.f.search, TICK, NULL));
        }
        assert_int_equal(ng_walker_state(walker), NG_WALKER_ARRIVED);
        assert_near(apart(ng_walker_position(walker), at(-6 + 34 * 3 * TICK, 1)), 0, 1e-6);
        ng_walker_destroy(walker);
        close_level(&site);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_climbs_to_the_top_storey_at_the_exact_height_of_the_ground),
        cmocka_unit_test(a_walker_takes_the_ramp_when_the_stairs_go_and_waits_while_that_is_shut),
        cmocka_unit_test(a_walker_sets_off_when_a_bridge_is_built),
        cmocka_unit_test(a_walker_minds_only_what_is_on_its_own_storey),
        cmocka_unit_test(a_walker_that_is_built_over_steps_out_on_its_own_storey),
        cmocka_unit_test(a_walker_that_is_put_on_another_storey_plans_from_there),
        cmocka_unit_test(a_walker_that_is_given_the_same_goal_on_another_storey_goes_there),
        cmocka_unit_test(ground_that_moves_and_turns_carries_those_on_it_and_nobody_else),
        cmocka_unit_test(a_deck_that_moves_is_crossed_as_quickly_as_one_that_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
