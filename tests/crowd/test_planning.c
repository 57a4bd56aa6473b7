/* The budget for routes, and what those with one goal share. */
#include "throng.h"

/* Walls and mud, so that each route needs a long search. */
static throng open_marsh(void) {
    throng self = open_yard(40, 20);
    add(&self.f, box_at(-10, 1, -5, 1, 3, 30));
    add(&self.f, box_at(10, 1, 5, 1, 3, 30));
    add(&self.f, as_cost_area(sphere_at(0, 0, 0, 6), 3));
    for (int n = 0; n < 8; n++) add(&self.f, as_cost_area(sphere_at(-35 + 10 * n, 0, n % 2 ? 9 : -9, 3), 2));
    return self;
}

static double route_length(const ng_walker *walker) {
    ng_vec3 points[256];
    size_t count = ng_walker_copy_route(walker, points, COUNT(points));
    ng_vec3 from = ng_walker_position(walker);
    double length = 0;
    for (size_t n = 0; n < count; from = points[n++]) length += apart(from, points[n]);
    return length;
}

/* Left to themselves, members would search the mesh here. */
static void keep_to_cells(throng *self) {
    self->f.options.algorithm = NG_ALGORITHM_JPS;
    for (body *each = self->bodies; each < self->bodies + self->count; each++)
        OK(ng_walker_set_goal(each->walker, each->goal, &self->f.options, NULL));
}

TEST(a_small_budget_spreads_planning_over_steps_and_those_who_wait_say_so) {
    enum { BUDGET = 5000, WORK_OF_ONE_LINE = 20000 };
    throng self = open_marsh();
    for (int n = 0; n < 10; n++) add_traveller(&self, at(-35, -15 + 3 * n), at(35, -15 + 3 * n));
    keep_to_cells(&self);
    OK(ng_crowd_set_planning_budget(self.crowd, BUDGET, NULL));
    assert_int_equal(count_in_state(&self, NG_WALKER_PLANNING), 10);
    int steps = 0;
    for (; count_in_state(&self, NG_WALKER_PLANNING) > 0; steps++) {
        tick(&self);
        assert_true(crowd_info(self.crowd).planning_work <= BUDGET + WORK_OF_ONE_LINE);
        assert_true(steps < 400);
    }
    assert_true(steps > 10);
    assert_int_equal(count_in_state(&self, NG_WALKER_MOVING), 10);
    close_throng(&self);
}

TEST(with_no_limit_all_have_their_routes_in_a_step_of_no_time) {
    throng self = open_marsh();
    for (int n = 0; n < 10; n++) add_traveller(&self, at(-35, -15 + 3 * n), at(35, -15 + 3 * n));
    OK(ng_crowd_set_planning_budget(self.crowd, NG_UNLIMITED, NULL));
    OK(ng_crowd_step(self.crowd, 0, NULL, NULL));
    assert_int_equal(count_in_state(&self, NG_WALKER_MOVING), 10);
    assert_int_equal(crowd_info(self.crowd).searches, 10);
    close_throng(&self);
}

TEST(those_with_one_goal_share_a_search_and_get_routes_nearly_as_short_as_their_own) {
    for (int round = 0; round < 4; round++) {
        bool is_scattered = round % 2, is_on_cells = round < 2;
        throng self = open_marsh();
        ng_vec3 goal = at(35, 0);
        if (!is_scattered) add_block(&self, -30, 8, 10, &goal);
        for (int n = 0; is_scattered && n < 24; n++)
            add_traveller(&self, at(-38 + 8 * (n % 4), -18 + 1.75 * (n - n % 4)), goal);
        if (is_on_cells) keep_to_cells(&self);
        while (count_in_state(&self, NG_WALKER_PLANNING) > 0) OK(ng_crowd_step(self.crowd, 0, NULL, NULL));
        if (is_on_cells) assert_true(crowd_info(self.crowd).searches <= 2);
        self.f.options.smooth = NG_SMOOTH_LINE;
        for (int n = 0; n < self.count; n++)
            assert_true(route_length(self.bodies[n].walker) < 1.1 * find(&self.f, self.bodies[n].start, goal).length);
        close_throng(&self);
    }
}

TEST(a_world_that_changes_every_step_does_not_starve_a_long_search) {
    throng self = open_marsh();
    ng_obstacle_id crate = add(&self.f, box_at(30, 1, 15, 1, 2, 1));
    body *only = add_traveller(&self, at(-35, 0), at(35, 0));
    OK(ng_crowd_set_planning_budget(self.crowd, 100, NULL));
    for (int n = 0; n < 16; n++) {
        OK(ng_world_move(self.f.world, crate, (ng_vec3){30 + n % 2, 1, 15}, NULL));
        tick(&self);
    }
    assert_int_equal(ng_walker_state(only->walker), NG_WALKER_MOVING);
    close_throng(&self);
}

TEST(a_search_is_dropped_when_its_asker_leaves_or_is_sent_elsewhere) {
    throng self = open_marsh();
    OK(ng_crowd_set_planning_budget(self.crowd, 500, NULL));
    body *gone = add_traveller(&self, at(-35, 0), at(35, 0));
    body *turned_back = add_traveller(&self, at(-35, 5), at(35, 5));
    run_for(&self, 0.2);
    OK(ng_crowd_remove(self.crowd, gone->id, NULL));
    ng_walker_stop(gone->walker);
    run_for(&self, 0.2);
    send(turned_back, at(-30, 10));
    run_to_rest(&self, 8);
    assert_near(apart(turned_back->place, at(-30, 10)), 0, 1e-9);
    close_throng(&self);
}

TEST(one_who_is_cut_off_from_a_shared_goal_waits_and_the_rest_arrive) {
    throng self = open_marsh();
    add(&self.f, turned(box_at(-36, 1, 16, 14, 3, 0.5), -45));
    ng_vec3 goal = at(35, 0);
    add_block(&self, -30, 4, 5, &goal);
    body *shut_in = add_traveller(&self, at(-38.5, 18.5), goal);
    run_for(&self, 110);
    assert_int_equal(count_in_state(&self, NG_WALKER_ARRIVED), 20);
    assert_int_equal(ng_walker_state(shut_in->walker), NG_WALKER_WAITING);
    assert_int_equal(info_of(shut_in->walker).outcome, NG_NO_PATH);
    close_throng(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_budget_spreads_planning_over_steps_and_those_who_wait_say_so),
        cmocka_unit_test(with_no_limit_all_have_their_routes_in_a_step_of_no_time),
        cmocka_unit_test(those_with_one_goal_share_a_search_and_get_routes_nearly_as_short_as_their_own),
        cmocka_unit_test(a_world_that_changes_every_step_does_not_starve_a_long_search),
        cmocka_unit_test(a_search_is_dropped_when_its_asker_leaves_or_is_sent_elsewhere),
        cmocka_unit_test(one_who_is_cut_off_from_a_shared_goal_waits_and_the_rest_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
