/* What one body does about another: making way, weight, pinning, piles, formations, chases and moving solids. */
#include "throng.h"

TEST(those_who_stand_make_way_and_return) {
    throng self = open_yard(12, 2.4);
    for (int n = -1; n <= 1; n++) add_body(&self, at(0, 1.3 * n), RADIUS, SPEED);
    send(&self.bodies[0], self.bodies[0].start);
    add_traveller(&self, at(-8, 0), at(8, 0));
    double furthest = 0;
    while (self.ticks * TICK < 10) {
        tick(&self);
        furthest = fmax(furthest, apart(self.bodies[1].place, self.bodies[1].start));
        assert_int_equal(ng_walker_state(self.bodies[1].walker), NG_WALKER_IDLE);
    }
    assert_true(furthest > 0.3);
    run_to_rest(&self, 25);
    assert_true(furthest_from_goal(&self) < 0.3);
    close_throng(&self);
}

TEST(one_who_stands_in_a_lane_backs_out_of_it_and_returns) {
    throng self = open_yard(15, 5);
    add_wall_with_gap(&self, 10, 1.6);
    add_traveller(&self, at(2, 0), at(2, 0));
    add_traveller(&self, at(-10, 0), at(12, 0));
    run_to_rest(&self, 35);
    assert_true(furthest_from_goal(&self) < 0.3);
    close_throng(&self);
}

TEST(a_row_of_pinned_bodies_is_walked_round) {
    throng self = open_yard(12, 12);
    for (int n = -5; n <= 5; n++)
        OK(ng_crowd_set_pinned(self.crowd, add_body(&self, at(-0.05 * n * n, n), RADIUS, SPEED)->id, 1, NULL));
    for (int n = -1; n <= 1; n++) add_traveller(&self, at(-8, 1.5 * n), at(8, 1.5 * n));
    run_to_rest(&self, 35);
    for (int n = 0; n < 11; n++) assert_near(apart(self.bodies[n].place, self.bodies[n].start), 0, 1e-12);
    assert_true(furthest_from_goal(&self) < 0.3);
    close_throng(&self);
}

TEST(one_who_is_pinned_keeps_its_goal_and_goes_on_when_it_is_let_go) {
    throng self = open_yard(10, 5);
    body *held = add_traveller(&self, at(-6, 0), at(6, 0));
    run_for(&self, 2);
    OK(ng_crowd_set_pinned(self.crowd, held->id, 1, NULL));
    run_for(&self, 2);
    assert_near(held->place.x, -3, 1e-9);
    assert_int_equal(member_flags(&self, held), NG_MEMBER_PINNED);
    OK(ng_crowd_set_pinned(self.crowd, held->id, 0, NULL));
    run_to_rest(&self, 11);
    assert_near(furthest_from_goal(&self), 0, 1e-9);
    close_throng(&self);
}

TEST(the_lighter_of_two_gives_way) {
    throng self = open_yard(15, 10);
    body *heavy = add_traveller(&self, at(-10, 0), at(10, 0));
    body *light = add_traveller(&self, at(10, 0), at(-10, 0));
    OK(ng_crowd_set_weight(self.crowd, heavy->id, 20, NULL));
    run_for(&self, 10 / SPEED);
    assert_true(fabs(light->place.z) > 5 * fabs(heavy->place.z));
    run_to_rest(&self, 15);
    close_throng(&self);
}

TEST(a_heavy_one_who_stands_is_walked_round_and_moves_only_if_it_blocks_the_way) {
    for (int is_in_door = 0; is_in_door < 2; is_in_door++) {
        throng self = open_yard(10, 5);
        if (is_in_door) add_wall_with_gap(&self, 0.5, 1.8);
        body *heavy = add_body(&self, at(0, 0), RADIUS, SPEED);
        OK(ng_crowd_set_weight(self.crowd, heavy->id, 50, NULL));
        body *light = add_traveller(&self, at(-6, 0), at(6, 0));
        double furthest = 0;
        while (ng_walker_state(light->walker) != NG_WALKER_ARRIVED && self.ticks * TICK < 40) {
            tick(&self);
            furthest = fmax(furthest, apart(heavy->place, heavy->start));
        }
        assert_true(is_in_door ? furthest > RADIUS : furthest < 0.02);
        run_to_rest(&self, 40);
        close_throng(&self);
    }
}

TEST(a_thousand_on_one_spot_part_gently) {
    throng self = open_yard(30, 30);
    self.may_overlap = true;
    int count = rounds(MOST_BODIES);
    for (int n = 0; n < count; n++) add_body(&self, at(0, 0), RADIUS, SPEED);
    run_for(&self, 2);
    assert_true(furthest_from_goal(&self) <= 2 * 1.2 * SPEED);
    run_to_rest(&self, 60);
    assert_true(deepest_overlap(&self) <= 0.1);
    close_throng(&self);
}

TEST(a_hundred_from_one_spot_all_get_to_their_goal) {
    throng self = open_yard(25, 15);
    self.may_overlap = true;
    for (int n = 0; n < 100; n++) add_traveller(&self, at(-15, 0), at(15, 0));
    run_to_rest(&self, 60);
    assert_true(deepest_overlap(&self) <= 0.1);
    assert_true(furthest_from_goal(&self) < 9);
    close_throng(&self);
}

static void order_all(throng *self, ng_vec3 goal, uint32_t flags) {
    ng_member_id ids[MOST_BODIES];
    for (int n = 0; n < self->count; n++) ids[n] = self->bodies[n].id;
    OK(ng_crowd_order(self->crowd, (ng_members){ids, (size_t)self->count}, goal, NULL, flags, NULL));
}

TEST(a_formation_goes_at_the_speed_of_its_slowest_and_forms_again_beyond_a_wall) {
    throng self = open_yard(25, 12);
    for (int n = 0; n < 9; n++)
        add_body(&self, at(-20 + 2 * (n % 3), -2 + 2 * ((n - n % 3) / 3.0)), RADIUS, n == 4 ? 1 : 3);
    order_all(&self, at(-6, 0), NG_ORDER_KEEP_FORMATION);
    run_for(&self, 6);
    for (int n = 0; n < self.count; n++) assert_near(apart(self.bodies[n].place, self.bodies[n].start), 6, 0.05);
    add_wall_with_gap(&self, 0.5, 3);
    order_all(&self, at(15, 5), NG_ORDER_KEEP_FORMATION);
    for (int n = 0; n < self.count; n++)
        self.bodies[n].goal = at(self.bodies[n].start.x + 33, self.bodies[n].start.z + 5);
    run_to_rest(&self, 60);
    assert_true(furthest_from_goal(&self) < 0.3);
    assert_int_equal(member_flags(&self, &self.bodies[0]), NG_MEMBER_IN_FORMATION);
    send(&self.bodies[0], at(13, -6));
    run_for(&self, 1);
    assert_near(apart(info_of(self.bodies[0].walker).velocity, at(0, 0)), 3, 1e-6);
    close_throng(&self);
}

TEST(a_formation_that_is_sent_against_a_wall_stays_on_this_side_of_it) {
    throng self = open_yard(15, 12);
    add(&self.f, box_at(5, 1, 0, 0.5, 3, 20));
    for (int n = 0; n < 5; n++) add_body(&self, at(-13 + 2 * n, 0), RADIUS, SPEED);
    order_all(&self, at(3.5, 0), NG_ORDER_KEEP_FORMATION);
    for (int n = 0; n < self.count; n++) self.bodies[n].goal = at(fmin(-0.5 + 2 * n, 4.25), 0);
    run_to_rest(&self, 30);
    for (int n = 0; n < self.count; n++) assert_true(self.bodies[n].place.x > -1 && self.bodies[n].place.x < 5);
    close_throng(&self);
}

TEST(a_pack_that_is_told_where_its_quarry_is_each_tick_comes_to_rest_round_it) {
    for (int within = 0; within <= 3; within += 3) {
        throng self = open_yard(25, 10);
        add(&self.f, box_at(0, 1, 0, 2, 3, 6));
        body *quarry = add_traveller(&self, at(-8, 0), at(15, 0));
        for (int n = 0; n < 12; n++) add_body(&self, at(-20 + 1.5 * (n % 3), -3 + 0.5 * (n - n % 3)), RADIUS, 2);
        while (self.ticks * TICK < 50) {
            for (int n = 1; n < self.count; n++) send_within(&self.bodies[n], quarry->place, within);
            tick(&self);
        }
        assert_int_equal(crowd_info(self.crowd).busy_count, 0);
        run_to_rest(&self, 51);
        assert_true(furthest_from_goal(&self) < 4.5 + within);
        close_throng(&self);
    }
}

TEST(those_who_follow_a_field_go_each_to_its_nearest_goal) {
    throng self = open_yard(20, 10);
    for (int n = 0; n < 40; n++)
        add_body(&self, at((n % 2 ? 1 : -1) * (3 + n % 8), -6 + 1.5 * (n - n % 8) / 4), RADIUS, SPEED);
    const ng_vec3 goals[] = {at(-16, 0), at(16, 0)};
    ng_field *field;
    OK(ng_field_create(self.f.grid, (ng_points){goals, 2}, NULL, &field, NULL));
    for (int n = 0; n < self.count; n++) {
        self.bodies[n].goal = goals[n % 2];
        OK(ng_walker_follow_field(self.bodies[n].walker, field, NULL, NULL));
    }
    run_to_rest(&self, 45);
    assert_true(furthest_from_goal(&self) < 4.5);
    assert_int_equal(crowd_info(self.crowd).searches, 0);
    ng_field_destroy(field);
    close_throng(&self);
}

TEST(a_solid_that_moves_faster_than_they_walk_sweeps_bodies_along_untouched) {
    throng self = open_yard(20, 10);
    self.may_overlap = true;
    for (int n = 0; n < 30; n++) add_body(&self, at(-4 + 1.2 * (n % 5), -3 + 1.2 * (n - n % 5) / 5), RADIUS, SPEED);
    ng_obstacle_id plough = add(&self.f, box_at(-8, 1, 0, 1, 3, 12));
    for (int n = 1; n <= 100; n++) {
        OK(ng_world_move(self.f.world, plough, (ng_vec3){-8 + 0.15 * n, 1, 0}, NULL));
        tick(&self);
    }
    run_to_rest(&self, 60);
    assert_true(deepest_overlap(&self) <= 0.1);
    close_throng(&self);
}

TEST(one_who_is_built_over_steps_out_among_the_others) {
    throng self = open_yard(10, 10);
    for (int n = 0; n < 25; n++) add_body(&self, at(-3 + 1.5 * (n % 5), -3 + 1.5 * (n - n % 5) / 5), RADIUS, SPEED);
    run_for(&self, 1);
    add(&self.f, box_at(0, 1, 0, 3.4, 3, 3.4));
    OK(ng_crowd_step(self.crowd, 4, NULL, NULL));
    self.may_overlap = true;
    run_to_rest(&self, 30);
    assert_true(deepest_overlap(&self) <= 0.1);
    close_throng(&self);
}

TEST(members_with_limits_speed_up_gently_and_still_pass_a_door) {
    throng self = open_yard(16, 8);
    add_wall_with_gap(&self, 0.5, 3);
    add_block(&self, -10, 3, 4, NULL);
    add_block(&self, 10, 2, 3, NULL);
    for (int n = 0; n < self.count; n++) OK(ng_walker_set_limits(self.bodies[n].walker, 2, 180, NULL));
    run_for(&self, 0.25);
    for (int n = 0; n < self.count; n++)
        assert_true(apart(info_of(self.bodies[n].walker).velocity, at(0, 0)) <= 0.5 + 1e-9);
    run_to_rest(&self, 70);
    assert_true(furthest_from_goal(&self) < 1);
    close_throng(&self);
}

TEST(a_member_that_is_slowed_by_cost_crosses_mud_slowly) {
    throng self = open_yard(10, 2);
    add(&self.f, as_cost_area(box_at(0, 0, 0, 30, 2, 30), 3));
    body *first = add_body(&self, at(-6, 0), RADIUS, SPEED);
    ng_walker_destroy(first->walker);
    first->walker = walker_with(&self.f, first->start, SPEED, NG_WALKER_SLOWED_BY_COST);
    OK(ng_crowd_add(self.crowd, first->walker, &first->id, NULL));
    send(first, at(6, 0));
    run_for(&self, 4);
    assert_near(first->place.x, -6 + 4 * SPEED / 3, 0.01);
    close_throng(&self);
}

TEST(a_long_step_is_as_safe_as_many_short_ones) {
    throng self = open_yard(20, 10);
    add_wall_with_gap(&self, 0.5, 2.5);
    add_block(&self, -10, 4, 5, NULL);
    self.may_leap = true;
    for (int n = 0; n < 12; n++) {
        OK(ng_crowd_step(self.crowd, 4, NULL, NULL));
        tick(&self);
    }
    run_to_rest(&self, 1);
    assert_true(furthest_from_goal(&self) < 1);
    close_throng(&self);
}

/* Every other round is on the CheckSphere grid, where a corner that is cut short is met head on. */
TEST(a_lone_walker_with_limits_moves_as_a_crowd_of_one_does) {
    rng random = {24};
    int trips = 0, identical = 0;
    for (int round = 0; round < rounds(600); round++) {
        fixture f = open_world(yard_desc(20, 20));
        for (int n = 0; n < 40; n++) add(&f, random_shape(&random, &f, 2));
        ng_grid *grid = f.grid;
        ng_agent agent;
        ng_agent_init(&agent, sizeof agent);
        if (round % 2) OK(ng_grid_create(f.world, &agent, &grid, NULL));
        ng_walker_desc desc;
        ng_walker_desc_init(&desc, sizeof desc);
        desc.position = at(random_between(&random, -19, 19), random_between(&random, -19, 19));
        desc.speed = random_between(&random, 1, 6);
        desc.acceleration = random_between(&random, 2, 20);
        desc.turn_rate = round % 3 ? 240 : INFINITY;
        ng_vec3 goal = at(random_between(&random, -19, 19), random_between(&random, -19, 19));
        f.options.smooth = NG_SMOOTH_LINE;
        OK(ng_find_path(f.search, grid, desc.position, goal, &f.options, f.path, NULL));
        ng_walker *pair[2];
        for (int n = 0; n < 2; n++) {
            OK(ng_walker_create(grid, &desc, &pair[n], NULL));
            OK(ng_walker_set_goal(pair[n], goal, &f.options, NULL));
        }
        ng_crowd *crowd;
        OK(ng_crowd_create(f.world, NULL, &crowd, NULL));
        OK(ng_crowd_add(crowd, pair[1], NULL, NULL));
        double furthest = 0;
        for (int n = 0; n < 1600 && ng_path_outcome(f.path) == NG_FOUND; n++) {
            OK(ng_walker_step(pair[0], f.search, TICK, NULL));
            OK(ng_crowd_step(crowd, TICK, NULL, NULL));
            furthest = fmax(furthest, apart(ng_walker_position(pair[0]), ng_walker_position(pair[1])));
        }
        for (int n = 0; n < 2; n++) {
            assert_true(ng_walker_state(pair[n]) == NG_WALKER_ARRIVED || ng_path_outcome(f.path) != NG_FOUND);
            ng_walker_destroy(pair[n]);
        }
        trips += ng_path_outcome(f.path) == NG_FOUND;
        identical += ng_path_outcome(f.path) == NG_FOUND && furthest < 1e-6;
        ng_crowd_destroy(crowd);
        close_world(&f);
    }
    /* A member takes a straight line without a search, and may get its route a step later. */
    assert_true(trips > rounds(600) / 2 && identical > 0.7 * trips);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_who_stand_make_way_and_return),
        cmocka_unit_test(one_who_stands_in_a_lane_backs_out_of_it_and_returns),
        cmocka_unit_test(a_row_of_pinned_bodies_is_walked_round),
        cmocka_unit_test(one_who_is_pinned_keeps_its_goal_and_goes_on_when_it_is_let_go),
        cmocka_unit_test(the_lighter_of_two_gives_way),
        cmocka_unit_test(a_heavy_one_who_stands_is_walked_round_and_moves_only_if_it_blocks_the_way),
        cmocka_unit_test(a_thousand_on_one_spot_part_gently),
        cmocka_unit_test(a_hundred_from_one_spot_all_get_to_their_goal),
        cmocka_unit_test(a_formation_goes_at_the_speed_of_its_slowest_and_forms_again_beyond_a_wall),
        cmocka_unit_test(a_formation_that_is_sent_against_a_wall_stays_on_this_side_of_it),
        cmocka_unit_test(a_pack_that_is_told_where_its_quarry_is_each_tick_comes_to_rest_round_it),
        cmocka_unit_test(those_who_follow_a_field_go_each_to_its_nearest_goal),
        cmocka_unit_test(a_solid_that_moves_faster_than_they_walk_sweeps_bodies_along_untouched),
        cmocka_unit_test(one_who_is_built_over_steps_out_among_the_others),
        cmocka_unit_test(members_with_limits_speed_up_gently_and_still_pass_a_door),
        cmocka_unit_test(a_member_that_is_slowed_by_cost_crosses_mud_slowly),
        cmocka_unit_test(a_long_step_is_as_safe_as_many_short_ones),
        cmocka_unit_test(a_lone_walker_with_limits_moves_as_a_crowd_of_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
