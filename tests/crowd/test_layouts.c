/* Doors, lanes, corners and links, with many who want to use them. */
#include "throng.h"

TEST(one_alone_walks_straight_at_its_speed_and_stops_on_its_goal) {
    throng self = open_yard(10, 5);
    body *only = add_traveller(&self, at(-6, 1), at(6, 1));
    run_for(&self, 4);
    assert_near(only->place.x, 0, 1e-9);
    assert_near(only->place.z, 1, 1e-9);
    assert_near(info_of(only->walker).heading, 90, 1e-6);
    assert_near(run_to_rest(&self, 9), 8, 2.5 * TICK);
    assert_near(furthest_from_goal(&self), 0, 1e-9);
    close_throng(&self);
}

TEST(two_who_meet_head_on_pass_on_the_same_hand_and_lose_little_time) {
    throng self = open_yard(15, 10);
    body *east = add_traveller(&self, at(-10, 0), at(10, 0));
    body *west = add_traveller(&self, at(10, 0), at(-10, 0));
    run_for(&self, 10 / SPEED);
    assert_true(east->place.z < -0.4 && west->place.z > 0.4);
    run_to_rest(&self, 14);
    assert_near(mean_reversals(&self), 0, 0);
    close_throng(&self);
}

TEST(two_streams_in_a_corridor_form_lanes) {
    throng self = open_yard(40, 10);
    add_wall_with_gap(&self, 40, 8);
    add_block(&self, -30, 5, 10, NULL);
    add_block(&self, 30, 5, 10, NULL);
    run_for(&self, 24);
    int in_lane = 0;
    for (int n = 0; n < self.count; n++) in_lane += (self.bodies[n].place.z < 0) == (self.bodies[n].goal.x > 0);
    assert_true(in_lane >= 75);
    run_to_rest(&self, 100);
    assert_true(furthest_from_goal(&self) < 1);
    close_throng(&self);
}

TEST(a_hundred_pass_one_door_without_shuffling) {
    throng self = open_yard(20, 10);
    add_wall_with_gap(&self, 0.5, 2.5);
    add_block(&self, -10, 10, 10, NULL);
    for (int n = 0; n < self.count; n++) send(&self.bodies[n], at(self.bodies[n].start.x + 20, self.bodies[n].start.z));
    run_to_rest(&self, 100);
    assert_true(furthest_from_goal(&self) < 1);
    assert_true(mean_reversals(&self) <= 3);
    close_throng(&self);
}

static void check_lane_is_taken_in_turns(double yaw) {
    throng self = open_yard(20, 20);
    ng_quat turn = ng_quat_from_euler((ng_vec3){0, yaw, 0});
    for (int side = -1; side <= 1; side += 2) {
        ng_vec3 middle = ng_quat_rotate(turn, at(0, side * 20.8));
        add(&self.f, turned(box_at(middle.x, 1, middle.z, 10, 3, 40), yaw));
        for (int n = 0; n < 6; n++) {
            ng_vec3 start = at(side * (10 + n % 2 * 1.5), (n % 3 - 1) * 1.5);
            add_traveller(&self, ng_quat_rotate(turn, start), ng_quat_rotate(turn, at(-start.x - side * 3, start.z)));
        }
    }
    ng_vec3 along = ng_quat_rotate(turn, at(1, 0));
    bool has_waited = false;
    while (self.ticks * TICK < 50) {
        tick(&self);
        bool is_inside[2] = {false, false};
        for (int n = 0; n < self.count; n++) {
            is_inside[n / 6] |= fabs(self.bodies[n].place.x * along.x + self.bodies[n].place.z * along.z) < 4.5;
            has_waited |= (member_flags(&self, &self.bodies[n]) & NG_MEMBER_WAITS_FOR_TURN) != 0;
        }
        assert_false(is_inside[0] && is_inside[1]);
    }
    assert_true(has_waited);
    run_to_rest(&self, 70);
    close_throng(&self);
}

TEST(a_lane_too_narrow_for_two_is_taken_in_turns_however_it_is_turned) {
    const double yaws[] = {0, 17, 45, 90, 131};
    for (int n = 0; n < COUNT(yaws); n++) check_lane_is_taken_in_turns(yaws[n]);
}

TEST(a_lane_that_two_small_ones_can_share_is_still_too_narrow_beside_a_large_one) {
    throng self = open_yard(15, 5);
    add_wall_with_gap(&self, 10, 2.2);
    body *small = add_body(&self, at(-10, 0), 0.3, SPEED);
    body *other = add_body(&self, at(10, 0), 0.3, SPEED);
    send(small, at(12, 0));
    send(other, at(-12, 0));
    assert_true(run_to_rest(&self, 20) < 22 / SPEED + 1);
    body *large = add_body(&self, at(-10, 3), 0.9, SPEED);
    send(large, at(12, 3));
    send(small, at(-12, -3));
    run_to_rest(&self, 55);
    assert_true(large->reversals + small->reversals <= 3);
    close_throng(&self);
}

TEST(two_who_start_face_to_face_in_a_bent_lane_both_get_through) {
    throng self = open_yard(12, 12);
    add(&self.f, box_at(-3.8, 1, 3.8, 6, 3, 6));
    add(&self.f, box_at(-3, 1, -6.4, 7.6, 3, 11.2));
    add(&self.f, box_at(6.4, 1, -2.6, 11.2, 3, 18.8));
    add(&self.f, box_at(-9.4, 1, 6.3, 5.2, 3, 1));
    add_traveller(&self, at(-2, 0), at(3, 10));
    add_traveller(&self, at(0, 2), at(-10, -4));
    run_to_rest(&self, 45);
    assert_true(furthest_from_goal(&self) < 0.5);
    close_throng(&self);
}

TEST(those_sent_to_one_point_settle_round_it) {
    throng self = open_yard(40, 25);
    ng_vec3 goal = at(15, 0);
    add_block(&self, -15, 10, 20, &goal);
    run_to_rest(&self, 45);
    assert_true(furthest_from_goal(&self) < 11);
    ng_vec3 middle = at(0, 0);
    for (int n = 0; n < self.count; n++) {
        middle.x += self.bodies[n].place.x / self.count;
        middle.z += self.bodies[n].place.z / self.count;
    }
    assert_true(apart(middle, goal) < 2);
    close_throng(&self);
}

TEST(more_than_a_room_holds_settle_in_it_and_before_its_door) {
    throng self = open_yard(16, 8);
    for (int side = -1; side <= 1; side += 2) add(&self.f, box_at(13.5, 1, side * 5, 5, 3, 6));
    ng_vec3 goal = at(15, 0);
    add_block(&self, -5, 8, 8, &goal);
    run_to_rest(&self, 120);
    assert_true(furthest_from_goal(&self) < 14);
    close_throng(&self);
}

TEST(a_group_rounds_a_corner_abreast) {
    throng self = open_yard(30, 30);
    add(&self.f, box_at(-8, 1, 8, 44, 3, 44));
    for (int n = 0; n < 48; n++)
        add_traveller(&self, at(-20 + 1.5 * (n % 6), -27 + 1.5 * (n % 48 - n % 6) / 6), at(22, 22));
    double berths[MOST_BODIES];
    for (int n = 0; n < self.count; n++) berths[n] = INFINITY;
    while (self.ticks * TICK < 45) {
        tick(&self);
        for (int n = 0; n < self.count; n++) berths[n] = fmin(berths[n], apart(self.bodies[n].place, at(14, -14)));
    }
    int wide = 0;
    for (int n = 0; n < self.count; n++) wide += berths[n] > 2;
    assert_true(wide > self.count / 2);
    run_to_rest(&self, 80);
    close_throng(&self);
}

static void check_link_has_a_queue(double cost, bool is_both_ways) {
    throng self = open_yard(16, 8);
    add(&self.f, box_at(0, 1, 0, 3, 3, 16));
    add_link(&self.f, link_between(at(-2.2, 0), at(2.2, 0), cost, 0));
    self.may_leap = true;
    add_block(&self, -10, 3, 4, NULL);
    if (is_both_ways) add_block(&self, 10, 3, 4, NULL);
    int most_at_once = 0;
    while (self.ticks * TICK < 60) {
        tick(&self);
        int crossing[2] = {0, 0};
        for (int n = 0; n < self.count; n++)
            crossing[self.bodies[n].goal.x > 0] += info_of(self.bodies[n].walker).on_link != 0;
        assert_false(crossing[0] && crossing[1]);
        most_at_once = (int)fmax(most_at_once, crossing[0] + crossing[1]);
        self.may_leap = false;
        assert_true(deepest_overlap(&self) <= 0.1);
        self.may_leap = true;
    }
    assert_true(most_at_once >= (cost > 4 ? 2 : 1));
    run_to_rest(&self, 120);
    assert_true(furthest_from_goal(&self) < 1);
    close_throng(&self);
}

TEST(a_link_has_a_queue_and_is_used_one_way_at_a_time) {
    const double costs[] = {0, 4.4, 12};
    for (int n = 0; n < 2 * COUNT(costs); n++) check_link_has_a_queue(costs[n / 2], n % 2);
}

TEST(a_mob_that_presses_on_a_link_from_every_side_keeps_it_busy) {
    throng self = open_yard(16, 8);
    add(&self.f, box_at(0, 1, 0, 3, 3, 16));
    add_link(&self.f, link_between(at(-2.2, 0), at(2.2, 0), 0, 0));
    self.may_leap = true;
    for (int n = 0; n < 60; n++) {
        int column = n / 12;
        add_traveller(&self, at(-2.5 - 1.2 * column, -6.6 + 1.2 * (n % 12)), at(10, 0));
    }
    run_to_rest(&self, 100);
    assert_true(furthest_from_goal(&self) < 7);
    close_throng(&self);
}

TEST(when_a_door_shuts_the_crowd_waits_at_rest_and_goes_on_when_it_opens) {
    throng self = open_yard(16, 8);
    add_wall_with_gap(&self, 0.5, 3);
    ng_vec3 goal = at(10, 0);
    add_block(&self, -11, 4, 5, &goal);
    run_for(&self, 2);
    ng_obstacle_id door = add(&self.f, box_at(0, 1, 0, 0.5, 3, 3));
    run_for(&self, 5);
    assert_int_equal(crowd_info(self.crowd).busy_count, 0);
    for (int n = 0; n < self.count; n++) assert_int_equal(ng_walker_state(self.bodies[n].walker), NG_WALKER_WAITING);
    OK(ng_world_remove(self.f.world, door, NULL));
    run_to_rest(&self, 45);
    assert_true(furthest_from_goal(&self) < 4.5);
    close_throng(&self);
}

TEST(those_whose_goal_is_in_a_lane_do_not_wait_for_each_other) {
    throng self = open_yard(20, 8);
    add_wall_with_gap(&self, 24, 1.7);
    add_block(&self, -16, 2, 2, &(ng_vec3){4, 0, 0});
    run_for(&self, 14);
    for (int n = 0; n < self.count; n++) assert_true(self.bodies[n].place.x > -8);
    run_until_still(&self, 80);
    close_throng(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_alone_walks_straight_at_its_speed_and_stops_on_its_goal),
        cmocka_unit_test(two_who_meet_head_on_pass_on_the_same_hand_and_lose_little_time),
        cmocka_unit_test(two_streams_in_a_corridor_form_lanes),
        cmocka_unit_test(a_hundred_pass_one_door_without_shuffling),
        cmocka_unit_test(a_lane_too_narrow_for_two_is_taken_in_turns_however_it_is_turned),
        cmocka_unit_test(a_lane_that_two_small_ones_can_share_is_still_too_narrow_beside_a_large_one),
        cmocka_unit_test(two_who_start_face_to_face_in_a_bent_lane_both_get_through),
        cmocka_unit_test(those_sent_to_one_point_settle_round_it),
        cmocka_unit_test(more_than_a_room_holds_settle_in_it_and_before_its_door),
        cmocka_unit_test(a_group_rounds_a_corner_abreast),
        cmocka_unit_test(a_link_has_a_queue_and_is_used_one_way_at_a_time),
        cmocka_unit_test(a_mob_that_presses_on_a_link_from_every_side_keeps_it_busy),
        cmocka_unit_test(when_a_door_shuts_the_crowd_waits_at_rest_and_goes_on_when_it_opens),
        cmocka_unit_test(those_whose_goal_is_in_a_lane_do_not_wait_for_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
