/* Walkers in worlds that change. */
#include "plain.h"
#include "refusals.h"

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
    assert_int_equal(walk(&f, walker, 1).state, NG_WALKER_MOVING);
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

TEST(a_buried_walker_leaves_on_its_own_side_of_a_wall) {
    for (int variant = 0; variant < 4; variant++) {
        fixture f = open_world(desc_of(40, 40));
        bool uses_tiles = variant >= 2;
        if (uses_tiles) write_tiles(&f, (ng_rect){20, 0, 1, 40}, false);
        if (!uses_tiles) add(&f, box_at(20.5, 1, 20, 1, 3, 50));
        if (variant % 2) use_agent(&f, 0.4, 2);
        ng_walker *walker = walker_at(&f, at(18.5, 20.5), 2);
        OK(ng_walker_set_goal(walker, at(2, 20), NULL, NULL));
        walk(&f, walker, 0.1);
        /* A row at a time, as a game might. */
        for (int k = 12; k < 28 && uses_tiles; k++) write_tiles(&f, (ng_rect){8, k, 12, 1}, false);
        if (!uses_tiles) add(&f, box_at(14, 1, 20, 12, 3, 16));
        for (int tick = 0; tick < 300; tick++) assert_true(walk(&f, walker, 0.1).position.x < 20);
        assert_int_equal(ng_walker_state(walker), NG_WALKER_ARRIVED);
        ng_walker_destroy(walker);
        close_world(&f);
    }
}

TEST(a_walker_under_a_roof_follows_the_bends_of_the_corridor_out) {
    fixture f = open_map("######### #.......# #######.# #.......# #.####### #........");
    ng_walker *walker = walker_at(&f, at(1.5, 1.5), 1);
    add(&f, box_at(4, 0, 2.2, 20, 2, 4.4));
    double walked = 0;
    for (int tick = 0; tick < 300; tick++) {
        ng_vec3 before = ng_walker_position(walker);
        walked += apart(before, walk(&f, walker, 0.1).position);
    }
    assert_true(walked > 13 && apart(ng_walker_position(walker), at(1.5, 5.5)) == 0);
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(a_walker_between_two_shut_doors_waits_until_one_opens) {
    fixture f = open_world(desc_of(24, 6));
    use_agent(&f, 1, 2);
    ng_walker *walker = walker_at(&f, at(12.3, 3), 2);
    OK(ng_walker_set_goal(walker, at(22, 3), NULL, NULL));
    add(&f, box_at(10.2, 1, 3, 0.4, 2, 20));
    ng_obstacle_id door = add(&f, box_at(13.4, 1, 3, 0.4, 2, 20));
    ng_walker_info shut = walk(&f, walker, 5);
    assert_true(shut.state == NG_WALKER_WAITING && shut.outcome == NG_START_BLOCKED && shut.position.x == 12.3);
    OK(ng_world_remove(f.world, door, NULL));
    assert_int_equal(walk(&f, walker, 9).state, NG_WALKER_ARRIVED);
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(a_standing_walker_steps_out_of_a_building_and_has_not_arrived_there) {
    for (int has_arrived = 0; has_arrived < 2; has_arrived++) {
        fixture f = open_world(desc_of(40, 40));
        use_agent(&f, 0.4, 2);
        ng_walker *walker = walker_at(&f, at(21, 20.5), 1);
        if (has_arrived) OK(ng_walker_set_goal(walker, at(21, 20.5), NULL, NULL));
        assert_int_equal(walk(&f, walker, 1).state, has_arrived ? NG_WALKER_ARRIVED : NG_WALKER_IDLE);
        ng_obstacle_id building = add(&f, box_at(20, 1, 20, 6, 2, 6));
        assert_int_equal(walk(&f, walker, 1).state, NG_WALKER_MOVING);
        ng_walker_info after = walk(&f, walker, 9);
        assert_int_equal(after.state, has_arrived ? NG_WALKER_WAITING : NG_WALKER_IDLE);
        assert_true(apart(after.position, at(24.5, 20.5)) == 0);
        OK(ng_world_remove(f.world, building, NULL));
        assert_near(walk(&f, walker, 9).position.x, has_arrived ? 21 : 24.5, 1e-12);
        ng_walker_destroy(walker);
        close_world(&f);
    }
}

TEST(goals_and_positions_given_every_tick_do_not_hold_a_walker_up) {
    rng random = {24};
    for (int round = 0; round < rounds(400); round++) {
        fixture f = open_world(desc_of(30, 20));
        for (int n = 0; n < 8; n++) add(&f, random_shape(&random, &f, 1));
        if (round % 2) use_agent(&f, random_between(&random, 0.2, 1), 2);
        f.options.smooth = (uint32_t)random_below(&random, 4);
        ng_vec3 start = center(&f, random_free_cell(&random, &f));
        ng_vec3 goal = center(&f, random_free_cell(&random, &f));
        ng_path_info planned = find(&f, start, goal);
        ng_walker *walker = walker_at(&f, start, 1);
        double seconds = 0;
        while (planned.outcome == NG_FOUND && seconds < 1.2 * planned.cost + 2 &&
               ng_walker_state(walker) != NG_WALKER_ARRIVED) {
            /* Two thirds of the time the goal is never quite the same, so each tick has a new search. */
            ng_vec3 wobbled = at(goal.x + 0.01 + (round % 3 ? random_between(&random, 0, 0.02) : 0), goal.z);
            OK(ng_walker_set_goal(walker, wobbled, &f.options, NULL));
            if (round % 4 < 2) OK(ng_walker_set_position(walker, ng_walker_position(walker), NULL));
            walk(&f, walker, 0.1);
            seconds += 0.1;
        }
        if (planned.outcome == NG_FOUND && ng_walker_state(walker) != NG_WALKER_ARRIVED)
            fail_msg("round %d stalls", round);
        ng_walker_destroy(walker);
        close_world(&f);
    }
}

TEST(a_snapped_goal_gives_way_to_the_real_one_even_at_the_last_moment) {
    for (int is_late = 0; is_late < 2; is_late++) {
        fixture f = open_world(desc_of(60, 20));
        ng_obstacle_id lorry = add(&f, box_at(50, 0, 10, 8, 2, 8));
        ng_walker *walker = walker_at(&f, at(4.5, 10.5), 10);
        f.options.snap = 6;
        OK(ng_walker_set_goal(walker, at(48.2, 10.5), &f.options, NULL));
        walk(&f, walker, is_late ? 3.7 : 1);
        OK(ng_world_move(f.world, lorry, at(50, 10.1), NULL));
        assert_int_equal(walk(&f, walker, 0.1).state, NG_WALKER_MOVING);
        OK(ng_world_remove(f.world, lorry, NULL));
        assert_near(apart(walk(&f, walker, 9).position, at(48.2, 10.5)), 0, 1e-12);
        ng_walker_destroy(walker);
        close_world(&f);
    }
}

TEST(a_walker_goes_on_when_mud_appears_whatever_its_options) {
    for (int is_classic = 0; is_classic < 2; is_classic++) {
        fixture f = open_world(desc_of(40, 40));
        ng_walker *walker = walker_at(&f, at(2.5, 5.5), 3);
        f.options.algorithm = is_classic ? NG_ALGORITHM_AUTO : NG_ALGORITHM_JPS;
        f.options.flags = is_classic ? NG_OPTION_CLASSIC : 0;
        OK(ng_walker_set_goal(walker, at(37.5, 5.5), &f.options, NULL));
        walk(&f, walker, 1);
        add(&f, as_cost_area(box_at(5, 0, 35, 2, 2, 2), 3));
        add(&f, box_at(20, 0, 5, 4, 2, 4));
        assert_int_equal(walk(&f, walker, 20).state, NG_WALKER_ARRIVED);
        ng_walker_destroy(walker);
        close_world(&f);
    }
}

TEST(a_door_that_slides_across_the_route_far_ahead_is_replanned_twice_a_second) {
    fixture f = open_world(desc_of(120, 80));
    ng_obstacle_id door = add(&f, box_at(60, 1, 16, 1.2, 2, 48));
    use_agent(&f, 1.6, 2);
    f.options.smooth = NG_SMOOTH_LINE;
    ng_walker *walker = walker_at(&f, at(8, 36), 4);
    OK(ng_walker_set_goal(walker, at(112, 36), &f.options, NULL));
    for (int tick = 0; tick < 150; tick++) {
        OK(ng_world_move(f.world, door, (ng_vec3){60, 1, 16 + tick * 0.16}, NULL));
        OK(ng_walker_step(walker, f.search, 0.02, NULL));
    }
    ng_walker_info done = walk(&f, walker, 60);
    assert_int_equal(done.state, NG_WALKER_ARRIVED);
    assert_in_range(done.replans, 1, 8);
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(a_follower_of_a_stale_field_gets_there_all_the_same) {
    fixture f = open_world(desc_of(20, 9));
    ng_vec3 goal = at(18.5, 4.5);
    ng_field *field;
    OK(ng_field_create(f.grid, (ng_points){&goal, 1}, NULL, &field, NULL));
    add(&f, box_at(10, 0, 3, 1, 2, 8));
    ng_walker *walker = walker_at(&f, at(1.5, 4.5), 2);
    OK(ng_walker_follow_field(walker, field, NULL, NULL));
    ng_walker_info info = walk(&f, walker, 20);
    assert_true(info.state == NG_WALKER_ARRIVED && apart(info.position, goal) < 1e-9);
    ng_walker_destroy(walker);
    ng_field_destroy(field);
    close_world(&f);
}

TEST(what_outlives_its_grid_its_field_or_its_world_gets_an_error_or_stops) {
    for (int ends_world = 0; ends_world < 2; ends_world++) {
        ledger books = {0};
        ng_allocator allocator = allocator_of(&books);
        ng_world_desc desc = desc_of(20, 9);
        desc.allocator = allocator;
        fixture f = open_world(desc);
        use_agent(&f, 0.4, 2);
        ng_vec3 goal = at(18.5, 4.5);
        ng_field *fields[2];
        for (int n = 0; n < 2; n++) OK(ng_field_create(f.grid, (ng_points){&goal, 1}, NULL, &fields[n], NULL));
        ng_walker *walker = walker_at(&f, at(1.5, 4.5), 2);
        OK(ng_walker_follow_field(walker, fields[0], NULL, NULL));
        assert_int_equal(walk(&f, walker, 1).state, NG_WALKER_MOVING);
        ng_field_destroy(fields[0]);
        assert_int_equal(walk(&f, walker, 1).state, NG_WALKER_IDLE);
        OK(ng_walker_set_goal(walker, goal, NULL, NULL));
        OK(ng_search_begin(f.search, f.grid, at(1.5, 4.5), goal, NULL, NULL));
        if (ends_world) {
            ng_world_destroy(f.world);
            f.world = NULL;
        } else {
            ng_grid_destroy(f.grid);
        }
        REFUSED(ng_walker_step(walker, f.search, 0.1, &error), NG_ERROR_STATE, "destroyed");
        REFUSED(ng_walker_push(walker, at(1, 0), &error), NG_ERROR_STATE, "destroyed");
        REFUSED(ng_field_update(fields[1], &error), NG_ERROR_STATE, "destroyed");
        REFUSED(ng_search_finish(f.search, f.path, &error), NG_ERROR_STATE, "destroyed");
        ng_walker_destroy(walker);
        ng_field_destroy(fields[1]);
        close_world(&f);
        assert_int_equal(books.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_waits_while_shut_out_and_counts_each_new_route),
        cmocka_unit_test(a_walker_changes_route_for_a_clear_gain_and_not_for_a_slight_one),
        cmocka_unit_test(a_walker_that_is_built_over_steps_out_even_with_nowhere_to_go),
        cmocka_unit_test(a_partial_route_is_walked_and_then_finished_when_the_way_opens),
        cmocka_unit_test(followers_turn_to_a_fields_new_goals_until_they_are_stopped),
        cmocka_unit_test(a_search_from_anywhere_on_a_smoothed_path_is_never_start_blocked),
        cmocka_unit_test(a_buried_walker_leaves_on_its_own_side_of_a_wall),
        cmocka_unit_test(a_walker_under_a_roof_follows_the_bends_of_the_corridor_out),
        cmocka_unit_test(a_walker_between_two_shut_doors_waits_until_one_opens),
        cmocka_unit_test(a_standing_walker_steps_out_of_a_building_and_has_not_arrived_there),
        cmocka_unit_test(goals_and_positions_given_every_tick_do_not_hold_a_walker_up),
        cmocka_unit_test(a_snapped_goal_gives_way_to_the_real_one_even_at_the_last_moment),
        cmocka_unit_test(a_walker_goes_on_when_mud_appears_whatever_its_options),
        cmocka_unit_test(a_door_that_slides_across_the_route_far_ahead_is_replanned_twice_a_second),
        cmocka_unit_test(a_follower_of_a_stale_field_gets_there_all_the_same),
        cmocka_unit_test(what_outlives_its_grid_its_field_or_its_world_gets_an_error_or_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
