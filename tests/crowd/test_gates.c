/* Queues, plugs and lanes, in every kind of world. */
#include "arrivals.h"
#include "halls.h"

/* In turn, so that a quick run still has each kind in some test. */
#define FOR_EACH_ROUND(count) for (int round = 0; round < rounds(count); round++)

static hall_kind kind_of(int round) {
    return (hall_kind)(round % HALL_KINDS);
}

static int count_near(const double *values, int count, double wanted, double reach) {
    int found = 0;
    for (int n = 0; n < count; n++) found += fabs(values[n] - wanted) < reach;
    return found;
}

static double time_through_doors(hall_kind kind, const double *doors, int count) {
    throng self = open_hall(kind, 24, 16);
    add_wall_with_doors(&self, 0.5, 1.75, doors, count);
    add_block(&self, -12, 10, 9, &(ng_vec3){14, 0, 0});
    double crossed_at[MOST_BODIES];
    double seconds = run_until_through(&self, 200, crossed_at);
    for (int n = 0; n < count; n++)
        assert_true(count_near(crossed_at, self.count, doors[n], 1) >= 0.5 * self.count / count);
    close_throng(&self);
    return seconds;
}

TEST(a_queue_spreads_over_the_doors_that_are_about_as_good) {
    FOR_EACH_ROUND(8) {
        rng random = {(uint64_t)round + 2700};
        const double doors[] = {-random_between(&random, 4, 7), 0, random_between(&random, 4, 7)};
        double one = time_through_doors(kind_of(round), doors + 1, 1);
        assert_true(time_through_doors(kind_of(round), doors + 1, 2) < 0.8 * one);
        assert_true(time_through_doors(kind_of(round), doors, 3) < 0.7 * one);
    }
}

TEST(those_who_choose_a_door_do_not_flip_to_and_fro) {
    FOR_EACH_ROUND(4) {
        throng self = open_hall(kind_of(round), 24, 16);
        add_wall_with_doors(&self, 0.5, 1.75, (double[]){-4, 4}, 2);
        add_block(&self, -14, 12, 10, &(ng_vec3){14, 0, 0});
        int changes[MOST_BODIES] = {0};
        double sides[MOST_BODIES] = {0};
        while (self.ticks * TICK < 70) {
            tick(&self);
            for (int n = 0; n < self.count; n++) {
                ng_vec3 corner;
                if (self.bodies[n].place.x > -1.5 || ng_walker_copy_route(self.bodies[n].walker, &corner, 1) == 0)
                    continue;
                changes[n] += corner.z * sides[n] < 0;
                sides[n] = corner.z;
            }
        }
        int twice = 0;
        for (int n = 0; n < self.count; n++) {
            assert_in_range(changes[n], 0, 3);
            twice += changes[n] > 1;
        }
        assert_true(twice <= self.count / 10);
        close_throng(&self);
    }
}

TEST(an_arch_in_a_narrow_door_does_not_last) {
    FOR_EACH_ROUND(16) {
        rng random = {(uint64_t)round + 2705};
        throng self = open_hall(kind_of(round), 24, 12);
        double thickness = random_between(&random, 0.2, 2);
        add_wall_with_gap(&self, thickness, random_between(&random, 1.3, 1.9));
        add_block(&self, -7, 6, 8, &(ng_vec3){14, 0, 0});
        for (int through = 0, since = 0; through < self.count; since++) {
            tick(&self);
            int now = 0;
            for (int n = 0; n < self.count; n++) now += self.bodies[n].place.x > 0;
            if (now > through) since = 0;
            through = now;
            assert_true(since * TICK < 5);
        }
        close_throng(&self);
    }
}

TEST(a_door_behind_a_screen_is_passed_by_all) {
    FOR_EACH_ROUND(24) {
        rng random = {(uint64_t)round + 2780};
        throng self = open_hall(kind_of(round), 24, 12);
        add_wall_with_gap(&self, 0.25, random_between(&random, 1.4, 2));
        double x = -random_between(&random, 1.7, 2.1);
        double z = random_between(&random, -0.8, 0.8);
        add(&self.f, box_at(x, 1.5, z, 0.25, 3, random_between(&random, 2, 8)));
        add_block(&self, -10, 5, 6, &(ng_vec3){14, 0, 0});
        double crossed_at[MOST_BODIES];
        run_until_through(&self, 90, crossed_at);
        close_throng(&self);
    }
}

TEST(a_short_queue_is_not_left_for_a_far_door) {
    throng self = open_hall(FLAT, 24, 30);
    add_wall_with_doors(&self, 0.5, 1.75, (double[]){0, 27}, 2);
    add_block(&self, -6, 3, 4, &(ng_vec3){8, 0, 0});
    double crossed_at[MOST_BODIES];
    run_until_through(&self, 30, crossed_at);
    assert_int_equal(count_near(crossed_at, self.count, 0, 1), self.count);
    close_throng(&self);
}

TEST(members_without_an_agent_spread_over_doors_too) {
    throng self = open_yard(12, 8);
    add_wall_with_doors(&self, 0.5, 0.75, (double[]){0, 2.5}, 2);
    enum { COUNT = 150 };
    ng_walker *walkers[COUNT];
    for (int n = 0; n < COUNT; n++) {
        int column = n / 10;
        walkers[n] = walker_with(&self.f, at(-2 - 0.4 * column, 0.4 * (n % 10) - 2), 1, 0);
        OK(ng_crowd_add(self.crowd, walkers[n], NULL, NULL));
        OK(ng_walker_set_goal(walkers[n], at(9, 0), NULL, NULL));
    }
    double crossed_at[COUNT];
    for (int n = 0; n < COUNT; n++) crossed_at[n] = NAN;
    for (int step = 0; step < 90 / TICK; step++) {
        OK(ng_crowd_step(self.crowd, TICK, NULL, NULL));
        for (int n = 0; n < COUNT; n++) {
            if (isnan(crossed_at[n]) && ng_walker_position(walkers[n]).x > 0)
                crossed_at[n] = ng_walker_position(walkers[n]).z;
        }
    }
    assert_in_range(count_near(crossed_at, COUNT, 2.5, 1), COUNT / 4, 2 * COUNT / 3);
    assert_int_equal(count_near(crossed_at, COUNT, 1.25, 2), COUNT);
    for (int n = 0; n < COUNT; n++) ng_walker_destroy(walkers[n]);
    close_throng(&self);
}

TEST(a_queue_spreads_over_two_links) {
    FOR_EACH_ROUND(4) {
        throng self = open_hall(kind_of(round), 20, 12);
        add_wall_with_doors(&self, 1, 0, NULL, 0);
        for (int n = 0; n < 2; n++) add_link(&self.f, link_between(at(-1.5, 6 * n), at(1.5, 6 * n), 4, 0));
        self.may_leap = true;
        add_block(&self, -9, 8, 5, &(ng_vec3){12, 0, 0});
        double crossed_at[MOST_BODIES];
        run_until_through(&self, 90, crossed_at);
        assert_in_range(count_near(crossed_at, self.count, 6, 2), 10, 30);
        close_throng(&self);
    }
}

static body *add_guard(throng *self, ng_vec3 place) {
    body *guard = add_body(self, place, RADIUS, SPEED);
    OK(ng_crowd_set_pinned(self->crowd, guard->id, 1, NULL));
    return guard;
}

TEST(a_row_of_guards_plugs_a_door_and_one_with_a_gap_does_not) {
    FOR_EACH_ROUND(16) {
        bool has_gap = round / HALL_KINDS % 2;
        int guards = round < 8 ? 4 : 1;
        double width = 1.6 * guards + (has_gap ? 2.5 : 0);
        throng self = open_hall(kind_of(round), 16, 20);
        add_wall_with_doors(&self, 0.5, width, (double[]){0, 13}, 2);
        body *traveller = add_traveller(&self, at(-12, 0), at(12, 0));
        for (int n = 0; n < guards; n++) add_guard(&self, at(0, 1.6 * n + 0.8 - width / 2));
        double crossed_at[MOST_BODIES];
        run_until_through(&self, 14, crossed_at);
        assert_near(crossed_at[0], has_gap ? 0 : 13, width / 2);
        assert_int_equal((member_flags(&self, traveller) & NG_MEMBER_ON_DETOUR) != 0, !has_gap);
        run_to_rest(&self, 28);
        close_throng(&self);
    }
}

TEST(one_on_its_way_round_a_guard_turns_back_when_that_is_let_go) {
    throng self = open_hall(FLAT, 16, 30);
    add_wall_with_doors(&self, 0.5, 1.75, (double[]){0, 27}, 2);
    body *traveller = add_traveller(&self, at(-8, 0), at(8, 0));
    body *guard = add_guard(&self, at(0, 0));
    run_for(&self, 3);
    assert_true(traveller->place.z > 2);
    OK(ng_crowd_set_pinned(self.crowd, guard->id, 0, NULL));
    run_to_rest(&self, 25);
    close_throng(&self);
}

TEST(a_chaser_keeps_to_its_way_round_a_guard_while_its_quarry_moves) {
    FOR_EACH_ROUND(4) {
        throng self = open_hall(kind_of(round), 16, 16);
        add_wall_with_doors(&self, 0.5, 1.75, (double[]){0, 9}, 2);
        body *chaser = add_traveller(&self, at(-8, 0), at(8, 0));
        add_guard(&self, at(0, 0));
        while (self.ticks * TICK < 12) {
            send(chaser, at(8, 4 * sin(self.ticks * TICK)));
            tick(&self);
        }
        assert_true(chaser->place.x > 0);
        assert_in_range(chaser->reversals, 0, 1);
        close_throng(&self);
    }
}

/* From x = 0 to 14, and closed there unless it is an aisle between two racks. */
static throng open_lane(hall_kind kind, bool is_dead_end) {
    throng self = open_hall(kind, 20, 8);
    for (int side = -1; side <= 1; side += 2) add(&self.f, box_at(7, 1.5, side * 1.875, 14, 3, 2));
    if (is_dead_end) add(&self.f, box_at(14.5, 1.5, 0, 1, 3, 5));
    return self;
}

TEST(two_who_are_to_stay_in_a_lane_in_the_wrong_order_sort_themselves_out) {
    FOR_EACH_ROUND(32) {
        rng random = {(uint64_t)round + 2710};
        throng self = open_lane(kind_of(round), round / HALL_KINDS % 2);
        ng_vec3 near = at(random_between(&random, 2, 5), 0);
        ng_vec3 deep = at(random_between(&random, 8, 12), 0);
        bool starts_inside = round / HALL_KINDS / 2 % 2;
        add_traveller(&self, starts_inside ? deep : at(-2, 0), near);
        add_traveller(&self, starts_inside ? near : at(-random_between(&random, 4, 12), 0), deep);
        run_to_rest(&self, 70);
        assert_true(furthest_from_goal(&self) < RADIUS);
        close_throng(&self);
    }
}

TEST(small_bodies_clear_a_corridor_for_a_large_one) {
    FOR_EACH_ROUND(12) {
        rng random = {(uint64_t)round + 2720};
        throng self = open_hall(kind_of(round), 18, 8);
        add_wall_with_gap(&self, random_between(&random, 6, 14), random_between(&random, 3, 4.5));
        body *large = add_body(&self, at(-13, 0), 1.2, SPEED);
        send(large, at(14, 0));
        for (int n = 0; n < 24; n++) {
            int column = n / 4;
            body *small = add_body(&self, at(0.7 * column - 2, 0.65 * (n % 4) - 1), 0.25, SPEED);
            if (round % 3 == 0) send(small, at(0, 0));
        }
        run_for(&self, 60);
        assert_int_equal(ng_walker_state(large->walker), NG_WALKER_ARRIVED);
        close_throng(&self);
    }
}

static void add_army(throng *self, rng *random, int side, int count, ng_vec3 goal) {
    for (int n = 0; n < count; n++) {
        int column = n / 12;
        ng_vec3 start = at(side * (12 + 2.6 * column + random_between(random, 0, 0.2)), 2.6 * (n % 12) - 15);
        send(add_body(self, start, n % 17 == 0 ? 1.2 : n % 5 == 1 ? 0.7 : 0.4, 3), goal);
    }
}

TEST(armies_of_three_sizes_pass_each_other_in_a_gate_and_come_to_rest) {
    FOR_EACH_ROUND(8) {
        rng random = {(uint64_t)round + 2730};
        throng self = open_hall(kind_of(round), 60, 25);
        double thickness = random_between(&random, 0.5, round % 3 ? 4 : 16);
        add_wall_with_gap(&self, thickness, random_between(&random, 3, 8));
        for (int side = -1; side <= 1; side += 2) {
            ng_vec3 goal = at(-side * 48, random_between(&random, -12, 12));
            add_army(&self, &random, side, 30 + random_below(&random, 90), goal);
        }
        double crossed_at[MOST_BODIES];
        run_until_through(&self, 200, crossed_at);
        run_until_still(&self, 400);
        assert_true(count_in_state(&self, NG_WALKER_ARRIVED) >= self.count - 2);
        close_throng(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queue_spreads_over_the_doors_that_are_about_as_good),
        cmocka_unit_test(those_who_choose_a_door_do_not_flip_to_and_fro),
        cmocka_unit_test(an_arch_in_a_narrow_door_does_not_last),
        cmocka_unit_test(a_door_behind_a_screen_is_passed_by_all),
        cmocka_unit_test(a_short_queue_is_not_left_for_a_far_door),
        cmocka_unit_test(members_without_an_agent_spread_over_doors_too),
        cmocka_unit_test(a_queue_spreads_over_two_links),
        cmocka_unit_test(a_row_of_guards_plugs_a_door_and_one_with_a_gap_does_not),
        cmocka_unit_test(one_on_its_way_round_a_guard_turns_back_when_that_is_let_go),
        cmocka_unit_test(a_chaser_keeps_to_its_way_round_a_guard_while_its_quarry_moves),
        cmocka_unit_test(two_who_are_to_stay_in_a_lane_in_the_wrong_order_sort_themselves_out),
        cmocka_unit_test(small_bodies_clear_a_corridor_for_a_large_one),
        cmocka_unit_test(armies_of_three_sizes_pass_each_other_in_a_gate_and_come_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
