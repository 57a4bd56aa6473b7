/* Where there is too little room at a goal or on the way to it: who has arrived, who is blocked, and who goes on. */
#include "../ground/judge.h"
#include "arrivals.h"
#include "halls.h"

static void remove_body(throng *self, body *gone) {
    ng_walker_destroy(gone->walker);
    *gone = self->bodies[--self->count];
}

static void pin(const throng *self, const body *who, bool is_pinned) {
    OK(ng_crowd_set_pinned(self->crowd, who->id, is_pinned, NULL));
}

TEST(nobody_has_arrived_outside_a_room_that_has_room_left) {
    const double gaps[] = {1.6, 2.4, 4};
    for (int n = 0; n < COUNT(gaps); n++) {
        throng self = open_yard(20, 12);
        add_wall_with_gap(&self, 0.4, gaps[n]);
        add_block(&self, -10, 5, 6, &(ng_vec3){3, 0, 0});
        do {
            run_for(&self, 1);
            for (const body *each = self.bodies; each < self.bodies + self.count; each++) {
                if (each->place.x < 0 && ng_walker_state(each->walker) == NG_WALKER_ARRIVED)
                    fail_msg("body %d has arrived outside a door of %g at tick %d", (int)(each - self.bodies), gaps[n],
                             self.ticks);
            }
        } while (crowd_info(self.crowd).busy_count > 0 && self.ticks * TICK < 200);
        run_until_still(&self, 200);
        assert_true(count_in_state(&self, NG_WALKER_ARRIVED) >= self.count - 2);
        close_throng(&self);
    }
}

/* Each time that those who have arrived are taken away, others must step up. */
static void take_away_in_waves(throng *self, double limit) {
    while (self->count > 0) {
        assert_true(count_in_state(self, NG_WALKER_ARRIVED) > 0);
        for (int n = self->count - 1; n >= 0; n--) {
            if (ng_walker_state(self->bodies[n].walker) == NG_WALKER_ARRIVED) remove_body(self, &self->bodies[n]);
        }
        run_until_still(self, self->ticks * TICK + limit);
    }
}

TEST(those_for_whom_a_range_has_no_room_are_blocked_and_step_up_each_time_it_empties) {
    for (int round = 0; round < rounds(40); round++) {
        rng random = {(uint64_t)round + 2790};
        double range = random_between(&random, 1, 1.3);
        throng self = open_yard(16, 10);
        for (int n = 0; n < 16; n++)
            send_within(add_body(&self, at(-10 + n % 4 * 1.5, (n - n % 4) * 0.4), RADIUS, SPEED), at(5, 0), range);
        run_until_still(&self, 200);
        assert_in_range(count_in_state(&self, NG_WALKER_BLOCKED), 6, 13);
        take_away_in_waves(&self, 200);
        close_throng(&self);
    }
}

static bool has_arrived(const body *who) {
    return ng_walker_state(who->walker) == NG_WALKER_ARRIVED;
}

/* In each quarter round the origin, which body 0 stands on. */
static void assert_surrounded(const throng *self) {
    int quarters[4] = {0};
    for (const body *each = self->bodies + 1; each < self->bodies + self->count; each++)
        quarters[(each->place.x > 0) + 2 * (each->place.z > 0)] += has_arrived(each);
    for (int n = 0; n < COUNT(quarters); n++) assert_true(quarters[n] > 0);
}

TEST(a_pack_surrounds_its_quarry_keeps_its_ring_and_fills_it_again) {
    for (int round = 0; round < rounds(12); round++) {
        rng random = {(uint64_t)round + 2740};
        throng self = open_hall((hall_kind)(round % HALL_KINDS), 24, 12);
        pin(&self, add_body(&self, at(0, 0), RADIUS, SPEED), true);
        double range = random_between(&random, 1.5, 2.5);
        double speed = random_between(&random, 2, 5);
        for (int n = 0; n < 60; n++) {
            ng_vec3 start = at(-8 - 0.25 * (n - n % 5), 1.2 * (n % 5) + random_between(&random, -2.1, -2));
            send_within(add_body(&self, start, RADIUS, speed), at(0, 0), range);
        }
        bool was_in_ring[MOST_BODIES] = {false};
        while (self.ticks * TICK < 25) {
            tick(&self);
            for (int n = 0; n < self.count; n++) {
                assert_true(has_arrived(&self.bodies[n]) || !was_in_ring[n]);
                was_in_ring[n] = has_arrived(&self.bodies[n]);
            }
        }
        assert_surrounded(&self);
        run_until_still(&self, 120);
        for (int n = self.count - 1; n > 0; n--) {
            if (has_arrived(&self.bodies[n])) remove_body(&self, &self.bodies[n]);
        }
        run_for(&self, 5);
        assert_surrounded(&self);
        close_throng(&self);
    }
}

TEST(a_group_whose_goal_is_just_inside_a_wide_door_all_goes_in) {
    for (int round = 0; round < rounds(24); round++) {
        rng random = {(uint64_t)round + 2750};
        throng self = open_hall((hall_kind)(round % HALL_KINDS), 20, 12);
        add_wall_with_gap(&self, 0.5, random_between(&random, 3.2, 4.1));
        add_block(&self, -10, 6, 6, &(ng_vec3){random_between(&random, 2.5, 3), 0, 0});
        run_to_rest(&self, 120);
        for (int n = 0; n < self.count; n++) assert_true(self.bodies[n].place.x > 0);
        close_throng(&self);
    }
}

TEST(one_beside_a_goal_that_is_taken_goes_onto_it_once_it_is_free) {
    throng self = open_yard(10, 5);
    body *late = add_traveller(&self, at(-5, 0), at(5, 0));
    pin(&self, add_body(&self, at(5, 0), RADIUS, SPEED), true);
    run_to_rest(&self, 12);
    assert_true(apart(late->place, late->goal) > 0.9);
    remove_body(&self, &self.bodies[1]);
    run_to_rest(&self, 18);
    assert_near(apart(late->place, late->goal), 0, 1e-9);
    close_throng(&self);
}

TEST(one_whom_a_pinned_body_blocks_stands_still_and_goes_on_when_that_is_let_go_or_leaves) {
    for (int leaves = 0; leaves < 2; leaves++) {
        throng self = open_yard(10, 5);
        add_wall_with_gap(&self, 0.5, 1.6);
        body *traveller = add_traveller(&self, at(-6, 0), at(6, 0));
        body *guard = add_body(&self, at(0, 0), RADIUS, SPEED);
        pin(&self, guard, true);
        run_until_still(&self, 30);
        assert_int_equal(ng_walker_state(traveller->walker), NG_WALKER_BLOCKED);
        if (leaves)
            remove_body(&self, guard);
        else
            pin(&self, guard, false);
        run_to_rest(&self, 60);
        close_throng(&self);
    }
}

/* A yard with a small deck over its middle, and a ladder up to that. */
static level open_tower(double side) {
    level site = open_level(ground_desc(24, 0.2));
    add_shape(&site, as_ground(box_at(0, -0.1, 0, 24, 0.2, 24)));
    add_shape(&site, as_ground(box_at(0, 2.9, 0, side, 0.2, side)));
    use_body(&site, usual_body());
    add_link(&site.f, link_between(at(side / 2 + 0.8, 0), (ng_vec3){side / 2 - 0.6, 3, 0}, NG_LINK_COST_AUTO, 0));
    return site;
}

static void close_tower(throng *self, level *site) {
    judge_free(self->walls);
    self->f.world = NULL;
    close_throng(self);
    close_level(site);
}

TEST(nobody_has_arrived_under_a_goal_on_the_storey_above) {
    level site = open_tower(6);
    throng self = throng_on(site.f);
    judge walls = judge_of(&site);
    self.walls = &walls;
    self.may_leap = true;
    for (int n = 0; n < 24; n++) {
        ng_vec3 start = at(n % 2 ? -9 : 2, -9 + 0.4 * n);
        send(add_body(&self, start, site.body.radius, n % 2 ? 1.4 : 3), (ng_vec3){2, n % 2 ? 3 : 0, 0});
    }
    run_until_still(&self, 300);
    assert_true(count_in_state(&self, NG_WALKER_ARRIVED) >= 20);
    close_tower(&self, &site);
}

TEST(those_for_whom_a_tower_has_no_room_wait_on_its_ladder_and_climb_when_there_is) {
    level site = open_tower(2);
    throng self = throng_on(site.f);
    judge walls = judge_of(&site);
    self.walls = &walls;
    self.may_leap = true;
    for (int n = 0; n < 16; n++) send(add_body(&self, at(6, -6 + 0.8 * n), site.body.radius, 1.4), (ng_vec3){0, 3, 0});
    run_until_still(&self, 300);
    assert_in_range(count_in_state(&self, NG_WALKER_BLOCKED), 7, 13);
    take_away_in_waves(&self, 300);
    close_tower(&self, &site);
}

static throng open_divided_yard(double link_cost) {
    throng self = open_yard(16, 8);
    add(&self.f, box_at(0, 1, 0, 3, 3, 16));
    add_link(&self.f, link_between(at(-3, 0), at(3, 0), link_cost, 0));
    self.may_leap = true;
    return self;
}

TEST(a_goal_by_the_exit_of_a_teleport_fills_without_anyone_landing_inside_another) {
    throng self = open_divided_yard(0);
    add_block(&self, -10, 5, 6, &(ng_vec3){5, 0, 0});
    run_until_still(&self, 300);
    assert_true(count_in_state(&self, NG_WALKER_ARRIVED) >= 24);
    close_throng(&self);
}

TEST(a_member_whose_link_the_game_finishes_waits_for_room_to_land) {
    throng self = open_divided_yard(20);
    body *climber = add_traveller(&self, at(-5, 0), at(10, 0));
    body *guard = add_body(&self, at(3, 0), RADIUS, SPEED);
    pin(&self, guard, true);
    run_for(&self, 3);
    OK(ng_walker_finish_link(climber->walker, NULL));
    run_until_still(&self, 20);
    assert_int_equal(info_of(climber->walker).on_link, NG_ON_LINK);
    assert_int_equal(ng_walker_state(climber->walker), NG_WALKER_BLOCKED);
    pin(&self, guard, false);
    run_to_rest(&self, 60);
    close_throng(&self);
}

TEST(a_heavy_body_on_the_entrance_of_a_link_is_not_circled_for_ever) {
    throng self = open_divided_yard(NG_LINK_COST_AUTO);
    OK(ng_crowd_set_weight(self.crowd, add_traveller(&self, at(-2.9, 0.1), at(-2.9, 0.1))->id, 3, NULL));
    add_traveller(&self, at(-10, 0), at(10, 0));
    run_to_rest(&self, 30);
    close_throng(&self);
}

TEST(an_edit_elsewhere_does_not_strand_one_who_is_between_two_ladders) {
    level site = open_tower(8);
    add_shape(&site, as_ground(box_at(0, 5.9, 0, 4, 0.2, 4)));
    add_link(&site.f, link_between((ng_vec3){1.4, 6, 0}, (ng_vec3){3.4, 3, 0}, NG_LINK_COST_AUTO, 0));
    int crate = add_shape(&site, box_at(7, 0.5, -7, 1, 1, 1));
    throng self = throng_on(site.f);
    judge walls = judge_of(&site);
    self.walls = &walls;
    self.may_leap = true;
    body *climber = add_body(&self, (ng_vec3){-1, 6, 0}, site.body.radius, 1.4);
    send(climber, at(10, -9));
    while (!info_of(climber->walker).on_link) tick(&self);
    remove_piece(&site, crate);
    run_to_rest(&self, 20);
    close_tower(&self, &site);
}

TEST(one_whose_place_in_a_formation_is_built_over_takes_the_nearest_free_spot) {
    throng self = open_yard(16, 8);
    ng_member_id ids[3];
    for (int n = 0; n < COUNT(ids); n++) {
        body *added = add_body(&self, at(-10, 3 * n - 3), RADIUS, SPEED);
        added->goal = at(10, 3 * n - 3);
        ids[n] = added->id;
    }
    OK(ng_crowd_order(self.crowd, (ng_members){ids, 3}, at(10, 0), NULL, NG_ORDER_KEEP_FORMATION, NULL));
    run_for(&self, 2);
    add(&self.f, box_at(10.5, 1, 3, 2, 2, 2));
    /* The crate's nearest side, the radius, and a cell or so. */
    self.bodies[2].within = 0.5 + RADIUS + 0.5;
    run_to_rest(&self, 20);
    close_throng(&self);
}

TEST(a_pile_is_not_at_rest_until_it_has_parted) {
    throng self = open_yard(10, 10);
    self.may_overlap = true;
    for (int n = 0; n < 5; n++) add_traveller(&self, at(0, 0), at(0, 0));
    OK(ng_crowd_step(self.crowd, 0, NULL, NULL));
    assert_true(crowd_info(self.crowd).busy_count > 0);
    run_to_rest(&self, 15);
    assert_true(deepest_overlap(&self) <= 0.1);
    close_throng(&self);
}

/* Each would take time for every other, and hardly any could get out. */
TEST(a_huge_pile_spreads_at_the_pace_of_its_members) {
    enum { PILE = 10000 };
    throng self = open_yard(30, 30);
    use_agent(&self.f, RADIUS, 2);
    ng_walker **pile = calloc(PILE, sizeof(ng_walker *));
    for (int n = 0; n < rounds(PILE); n++) {
        pile[n] = walker_with(&self.f, at(0, 0), SPEED, 0);
        OK(ng_crowd_add(self.crowd, pile[n], NULL, NULL));
    }
    OK(ng_crowd_step(self.crowd, 2, NULL, NULL));
    int gone = 0;
    for (int n = 0; n < rounds(PILE); n++) {
        double away = apart(ng_walker_position(pile[n]), at(0, 0));
        assert_true(away <= 2 * 1.2 * SPEED);
        gone += away > SPEED;
        ng_walker_destroy(pile[n]);
    }
    assert_true(gone > 0.6 * rounds(PILE));
    free(pile);
    close_throng(&self);
}

TEST(one_who_has_arrived_comes_to_rest_on_the_floor_below_when_its_own_is_taken_away) {
    level site = open_level(ground_desc(12, 0.2));
    add_shape(&site, as_ground(box_at(0, -0.5, 0, 12, 1, 12)));
    int deck = add_shape(&site, as_ground(box_at(0, 2.9, 0, 6, 0.2, 4)));
    use_body(&site, usual_body());
    throng self = throng_on(site.f);
    body *who = add_body(&self, (ng_vec3){-2, 3, 0}, site.body.radius, SPEED);
    send(who, (ng_vec3){1, 3, 0});
    run_to_rest(&self, 10);
    remove_piece(&site, deck);
    for (int n = 0; n < 5 / TICK; n++) OK(ng_crowd_step(self.crowd, TICK, NULL, NULL));
    assert_int_equal(crowd_info(self.crowd).busy_count, 0);
    assert_int_equal(ng_walker_state(who->walker), NG_WALKER_ARRIVED);
    assert_near(distance_in_3d(ng_walker_position(who->walker), at(1, 0)), 0, 1e-6);
    self.f.world = NULL;
    close_throng(&self);
    close_level(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_has_arrived_outside_a_room_that_has_room_left),
        cmocka_unit_test(those_for_whom_a_range_has_no_room_are_blocked_and_step_up_each_time_it_empties),
        cmocka_unit_test(a_pack_surrounds_its_quarry_keeps_its_ring_and_fills_it_again),
        cmocka_unit_test(a_group_whose_goal_is_just_inside_a_wide_door_all_goes_in),
        cmocka_unit_test(one_beside_a_goal_that_is_taken_goes_onto_it_once_it_is_free),
        cmocka_unit_test(one_whom_a_pinned_body_blocks_stands_still_and_goes_on_when_that_is_let_go_or_leaves),
        cmocka_unit_test(nobody_has_arrived_under_a_goal_on_the_storey_above),
        cmocka_unit_test(those_for_whom_a_tower_has_no_room_wait_on_its_ladder_and_climb_when_there_is),
        cmocka_unit_test(a_goal_by_the_exit_of_a_teleport_fills_without_anyone_landing_inside_another),
        cmocka_unit_test(a_member_whose_link_the_game_finishes_waits_for_room_to_land),
        cmocka_unit_test(a_heavy_body_on_the_entrance_of_a_link_is_not_circled_for_ever),
        cmocka_unit_test(an_edit_elsewhere_does_not_strand_one_who_is_between_two_ladders),
        cmocka_unit_test(one_whose_place_in_a_formation_is_built_over_takes_the_nearest_free_spot),
        cmocka_unit_test(a_pile_is_not_at_rest_until_it_has_parted),
        cmocka_unit_test(a_huge_pile_spreads_at_the_pace_of_its_members),
        cmocka_unit_test(one_who_has_arrived_comes_to_rest_on_the_floor_below_when_its_own_is_taken_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
