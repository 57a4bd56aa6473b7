/* Walkers in worlds that change. */
#include "plain.h"

static ng_walker *walker_at(const fixture *f, ng_vec3 position, double speed) {
    ng_walker_desc desc;
    ng_walker *walker = NULL;
    ng_walker_desc_init(&desc, sizeof desc);
    desc.position = position;
    desc.speed = speed;
    OK(ng_walker_create(f->grid, &desc, &walker, NULL));
    return walker;
}

static ng_walker_info walk(const fixture *f, ng_walker *walker, double seconds) {
    ng_walker_info info;
    for (int tick = 0; tick < (int)lround(seconds * 10); tick++) OK(ng_walker_step(walker, f->search, 0.1, NULL));
    ng_walker_get_info(walker, &info, sizeof info);
    return info;
}

static double apart(ng_vec3 a, ng_vec3 b) {
    return hypot(a.x - b.x, a.z - b.z);
}

static bool stands_clear(const fixture *f, ng_vec3 point) {
    int32_t clear;
    OK(ng_grid_line_is_clear(f->grid, point, point, &clear, NULL));
    return clear;
}

TEST(walkers_never_walk_into_anything_and_arrive_once_the_world_is_still) {
    rng random = {22};
    int arrivals = 0;
    for (int round = 0; round < rounds(900); round++) {
        fixture f = open_world(desc_of(36, 26));
        ng_obstacle_id ids[14];
        for (int n = 0; n < COUNT(ids); n++) {
            ng_obstacle shape = random_shape(&random, &f, 1);
            ids[n] = add(&f, n == 0 && round % 5 == 0 ? as_cost_area(shape, 4) : shape);
        }
        if (round % 2) use_agent(&f, random_between(&random, 0.2, 1), 2);
        f.options.smooth = (uint32_t)random_below(&random, 4);
        f.options.algorithm = round % 3 == 1 ? NG_ALGORITHM_DSTAR : NG_ALGORITHM_AUTO;
        ng_vec3 goal = center(&f, random_free_cell(&random, &f)), here = center(&f, random_free_cell(&random, &f));
        ng_walker *walker = walker_at(&f, here, 3);
        ng_field *field;
        OK(ng_field_create(f.grid, (ng_points){&goal, 1}, NULL, &field, NULL));
        OK(round % 3 == 2 ? ng_walker_follow_field(walker, field, &f.options, NULL)
                          : ng_walker_set_goal(walker, goal, &f.options, NULL));
        bool is_stepping_out = false;
        for (int tick = 0; tick < 500 && ng_walker_state(walker) != NG_WALKER_ARRIVED; tick++) {
            if (tick < 100 && tick % 2)
                OK(ng_world_move(f.world, ids[random_below(&random, COUNT(ids))], random_shape(&random, &f, 1).position,
                                 NULL));
            OK(ng_field_update(field, NULL));
            int32_t has_footing;
            OK(ng_grid_can_reach(f.grid, here, here, NG_DIAGONALS_STRICT, &has_footing, NULL));
            is_stepping_out =
                !stands_clear(&f, here) || !has_footing || (is_stepping_out && !ng_grid_is_walkable(f.grid, here));
            ng_walker_info info = walk(&f, walker, 0.1);
            assert_true(apart(info.position, here) <= 0.3 + 1e-6);
            assert_int_not_equal(info.outcome, NG_START_BLOCKED);
            if (!is_stepping_out && !stands_clear(&f, info.position))
                fail_msg("round %d walks into something at tick %d", round, tick);
            here = info.position;
        }
        int32_t reaches;
        OK(ng_grid_can_reach(f.grid, here, goal, NG_DIAGONALS_STRICT, &reaches, NULL));
        if (reaches) assert_true(ng_walker_state(walker) == NG_WALKER_ARRIVED && apart(here, goal) < 1e-9);
        arrivals += reaches;
        ng_walker_destroy(walker);
        ng_field_destroy(field);
        close_world(&f);
    }
    assert_true(arrivals > rounds(900) / 2);
}

TEST(a_walker_waits_while_shut_out_and_counts_each_new_route) {
    fixture f = open_world(desc_of(21, 3));
    ng_walker *walker = walker_at(&f, at(0.3, 1.2), 2);
    assert_int_equal(walk(&f, walker, 1).state, NG_WALKER_IDLE);
    OK(ng_walker_set_goal(walker, at(20.2, 1.9), NULL, NULL));
    walk(&f, walker, 1);
    ng_obstacle_id door = add(&f, box_at(10.5, 0, 1.5, 0.2, 2, 9));
    ng_walker_info shut = walk(&f, walker, 0.1), later = walk(&f, walker, 5);
    assert_true(later.state == NG_WALKER_WAITING && later.outcome == NG_NO_PATH && later.replans == 0 &&
                later.position.x == shut.position.x);
    assert_int_equal(ng_walker_copy_route(walker, NULL, 0), 0);
    OK(ng_world_remove(f.world, door, NULL));
    ng_walker_info moving = walk(&f, walker, 2);
    assert_true(moving.state == NG_WALKER_MOVING && moving.heading == 90);
    ng_vec3 ahead[8];
    assert_near(ahead[ng_walker_copy_route(walker, ahead, 8) - 1].z, 1.9, 1e-12);
    ng_walker_info done = walk(&f, walker, 9);
    assert_true(done.state == NG_WALKER_ARRIVED && done.replans == 1 && apart(done.position, at(20.2, 1.9)) < 1e-12);
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(a_walker_changes_route_for_a_clear_gain_and_not_for_a_slight_one) {
    for (int is_clear = 0; is_clear < 2; is_clear++) {
        fixture f = open_world(desc_of(61, 41));
        ng_obstacle wall = box_at(30.5, 0, 20.5, 0.2, 2, is_clear ? 36 : 4);
        ng_obstacle_id id = add(&f, wall);
        ng_walker *walker = walker_at(&f, at(0.5, 20.5), 1);
        OK(ng_walker_set_goal(walker, at(60.5, 20.5), NULL, NULL));
        walk(&f, walker, 1);
        for (int n = 0; n < 9; n++, walk(&f, walker, 0.6)) {
            if (n % 2 == 0) OK(ng_world_remove(f.world, id, NULL));
            if (n % 2 == 1) id = add(&f, is_clear ? sphere_at(2, 0, 39, 1) : wall);
        }
        assert_int_equal(walk(&f, walker, 90).replans, is_clear);
        ng_walker_destroy(walker);
        close_world(&f);
    }
}

TEST(a_walker_that_is_built_over_steps_out_even_with_nowhere_to_go) {
    fixture f = open_map(".......#.");
    ng_walker *walker = walker_at(&f, at(3.4, 0.5), 1);
    OK(ng_walker_set_goal(walker, at(8.5, 0.5), NULL, NULL));
    assert_int_equal(walk(&f, walker, 1).state, NG_WALKER_WAITING);
    add(&f, sphere_at(3.5, 0, 0.5, 0.8));
    ng_walker_info info = walk(&f, walker, 5);
    assert_true(info.state == NG_WALKER_WAITING && info.position.x == 1.5);
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(a_partial_route_is_walked_and_then_finished_when_the_way_opens) {
    fixture f = open_map("....##...");
    ng_walker *walker = walker_at(&f, at(0.5, 0.5), 1);
    f.options.flags = NG_OPTION_PARTIAL;
    OK(ng_walker_set_goal(walker, at(8.5, 0.5), &f.options, NULL));
    for (int opened = 4; opened < 6; opened++) {
        ng_walker_info info = walk(&f, walker, 9);
        assert_true(info.state == NG_WALKER_WAITING && info.outcome == NG_PARTIAL && info.position.x == opened - 0.5);
        OK(ng_world_write_walkable(f.world, (ng_rect){opened, 0, 1, 1}, &(uint8_t){1}, NULL));
    }
    assert_int_equal(walk(&f, walker, 9).state, NG_WALKER_ARRIVED);
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(followers_turn_to_a_fields_new_goals_until_they_are_stopped) {
    fixture f = open_world(desc_of(9, 9));
    ng_walker *walker = walker_at(&f, at(4, 4), 1);
    ng_field *field;
    ng_vec3 goals[] = {at(8.2, 4), at(1, 7)};
    OK(ng_field_create(f.grid, (ng_points){goals, 1}, NULL, &field, NULL));
    OK(ng_walker_follow_field(walker, field, NULL, NULL));
    assert_true(apart(walk(&f, walker, 9).position, goals[0]) < 1e-12);
    OK(ng_field_set_goals(field, (ng_points){goals + 1, 1}, NULL));
    assert_true(apart(walk(&f, walker, 12).position, goals[1]) < 1e-12);
    OK(ng_walker_set_position(walker, at(8, 1), NULL));
    add(&f, sphere_at(4, 0, 4, 1));
    assert_int_equal(walk(&f, walker, 1).state, NG_WALKER_WAITING);
    OK(ng_field_update(field, NULL));
    assert_int_equal(walk(&f, walker, 1).state, NG_WALKER_MOVING);
    ng_walker_stop(walker);
    ng_field_destroy(field);
    assert_int_equal(walk(&f, walker, 1).state, NG_WALKER_IDLE);
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(a_search_from_anywhere_on_a_smoothed_path_is_never_start_blocked) {
    rng random = {23};
    for (int round = 0; round < rounds(1500); round++) {
        fixture f = open_world(desc_of(30, 22));
        for (int n = 0; n < 16; n++) add(&f, random_shape(&random, &f, 0.8));
        if (round % 4) use_agent(&f, random_between(&random, 0.1, 1.5), 2);
        f.options.smooth = round % 3 ? NG_SMOOTH_LINE : NG_SMOOTH_CURVE;
        ng_vec3 start = center(&f, random_free_cell(&random, &f)), goal = center(&f, random_free_cell(&random, &f));
        f.options.spacing = 0.13;
        find(&f, start, goal);
        for (size_t n = 0; n < ng_path_point_count(f.path); n++) {
            int32_t stands;
            OK(ng_grid_can_reach(f.grid, ng_path_points(f.path)[n], ng_path_points(f.path)[n], NG_DIAGONALS_STRICT,
                                 &stands, NULL));
            if (!stands) fail_msg("round %d cannot set out from point %d", round, (int)n);
        }
        close_world(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walkers_never_walk_into_anything_and_arrive_once_the_world_is_still),
        cmocka_unit_test(a_walker_waits_while_shut_out_and_counts_each_new_route),
        cmocka_unit_test(a_walker_changes_route_for_a_clear_gain_and_not_for_a_slight_one),
        cmocka_unit_test(a_walker_that_is_built_over_steps_out_even_with_nowhere_to_go),
        cmocka_unit_test(a_partial_route_is_walked_and_then_finished_when_the_way_opens),
        cmocka_unit_test(followers_turn_to_a_fields_new_goals_until_they_are_stopped),
        cmocka_unit_test(a_search_from_anywhere_on_a_smoothed_path_is_never_start_blocked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
