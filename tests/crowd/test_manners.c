/* How members move: overtaking, dear ground, traffic, doors, limits and headway; and bodies that the game moves. */
#include "../ground/judge.h"
#include "arrivals.h"
#include "halls.h"

TEST(the_fast_overtake_and_hardly_disturb_the_slow) {
    for (hall_kind kind = 0; kind < HALL_KINDS; kind++) {
        throng self = open_hall(kind, 40, 10);
        body *fast = add_body(&self, at(-35, 0.2), RADIUS, 4);
        send(fast, at(35, 0));
        for (int n = 0; n < 9; n++) {
            int rank = n / 3;
            send(add_body(&self, at(-28 + 1.3 * rank, 1.3 * (n % 3 - 1)), RADIUS, 0.7), at(25, 1.3 * (n % 3 - 1)));
        }
        run_for(&self, 70 / 4.0 * 1.15);
        assert_int_equal(ng_walker_state(fast->walker), NG_WALKER_ARRIVED);
        for (int n = 1; n < self.count; n++) assert_true(self.bodies[n].place.x - self.bodies[n].start.x > 13);
        close_throng(&self);
    }
}

TEST(a_group_keeps_out_of_the_mire_that_its_routes_avoid_and_wades_one_that_they_cross) {
    for (int round = 0; round < rounds(24); round++) {
        rng random = {(uint64_t)round + 2740};
        throng self = open_hall((hall_kind)(round % HALL_KINDS), 20, 12);
        bool is_river = round % 3 == 2;
        double yaw = is_river ? 0 : random_between(&random, 0, 90);
        ng_obstacle mire = turned(box_at(0, 0, 0, 4, 2, is_river ? 30 : random_between(&random, 5, 10)), yaw);
        add(&self.f, as_cost_area(mire, round % 2 ? 20 : 1000));
        add_block(&self, -14, 3, 4, NULL);
        /* Its cells are those whose centres it covers. */
        mire.size.x -= 0.5;
        mire.size.z -= 0.5;
        while (!is_river && self.ticks * TICK < 30) {
            tick(&self);
            for (int n = 0; n < self.count; n++) assert_true(plain_distance(&mire, self.bodies[n].place) > 0);
        }
        run_to_rest(&self, is_river ? 30 : 40);
        close_throng(&self);
    }
}

/* One walks across the road, one along it towards the car, or one stands in it. */
TEST(a_member_keeps_out_of_the_way_of_a_car) {
    for (int round = 0; round < rounds(36); round++) {
        rng random = {(uint64_t)round + 2750};
        throng self = open_hall((hall_kind)(round % HALL_KINDS), 12, 30);
        double speed = random_between(&random, 2, 6);
        ng_obstacle car = box_at(0, 0.75, -4 * speed, 2, 1.5, 4);
        ng_obstacle_id id = add(&self.f, car);
        const ng_vec3 starts[] = {at(-random_between(&random, 3, 9), 0), at(0.3, 6), at(0.2, 0)};
        const ng_vec3 goals[] = {at(6, 0), at(0.3, -4), at(0.2, 0)};
        body *who = add_traveller(&self, starts[round % 3], goals[round % 3]);
        while (car.position.z < 20) {
            car.position.z += speed * TICK;
            OK(ng_world_move(self.f.world, id, car.position, NULL));
            assert_true(plain_distance(&car, (ng_vec3){who->place.x, 1, who->place.z}) >= RADIUS);
            tick(&self);
            if (round % 3 == 0) assert_near(who->place.z, 0, 1);
        }
        run_to_rest(&self, 25);
        assert_true(furthest_from_goal(&self) < RADIUS);
        close_throng(&self);
    }
}

static void run_with_swinging_door(throng *self, double beat, double seconds) {
    ng_obstacle_id door = add(&self->f, box_at(0, 1.5, 0, 0.2, 3, 2.5));
    int ticks = (int)(beat / TICK);
    while (self->ticks * TICK < seconds) {
        if (self->ticks % ticks == 0)
            OK(ng_world_move(self->f.world, door, (ng_vec3){0, self->ticks / ticks % 2 ? 6 : 1.5, 0}, NULL));
        OK(ng_crowd_step(self->crowd, TICK, NULL, NULL));
        self->ticks++;
    }
}

TEST(a_member_is_not_turned_back_by_each_swing_of_a_door) {
    for (int round = 0; round < rounds(16); round++) {
        rng random = {(uint64_t)round + 2760};
        throng self = open_hall((hall_kind)(round % HALL_KINDS), 24, 24);
        add_wall_with_doors(&self, 0.5, 2.5, (double[]){0, 21}, 2);
        body *who = add_traveller(&self, at(-18, 0), at(6, 0));
        run_with_swinging_door(&self, random_between(&random, 1, 3.5), 26);
        assert_int_equal(ng_walker_state(who->walker), NG_WALKER_ARRIVED);
        assert_in_range(info_of(who->walker).replans, 1, 3);
        close_throng(&self);
    }
}

TEST(a_door_that_stays_shut_is_given_up) {
    throng self = open_hall(FLAT, 24, 24);
    add_wall_with_doors(&self, 0.5, 2.5, (double[]){0, 15}, 2);
    body *who = add_traveller(&self, at(-10, 0), at(6, 0));
    run_with_swinging_door(&self, 1.5, 3.2);
    who->place = ng_walker_position(who->walker);
    run_to_rest(&self, 36);
    close_throng(&self);
}

TEST(making_way_keeps_to_a_members_acceleration_and_turn_rate) {
    const double acceleration = 3;
    const double turn_rate = 360;
    throng self = open_yard(15, 8);
    body *stander = add_body(&self, at(0, 0.2), RADIUS, SPEED);
    OK(ng_walker_set_limits(stander->walker, acceleration, turn_rate, NULL));
    add_traveller(&self, at(-8, 0), at(8, 0));
    ng_walker_info before = info_of(stander->walker);
    double furthest = 0;
    while (self.ticks * TICK < 15) {
        tick(&self);
        ng_walker_info now = info_of(stander->walker);
        /* The slightest moves are not made at all. */
        assert_true(apart(now.velocity, before.velocity) <= acceleration * TICK + 0.05 * SPEED);
        if (furthest > 0) assert_true(fabs(remainder(now.heading - before.heading, 360)) <= turn_rate * TICK + 1e-6);
        furthest = fmax(furthest, apart(now.position, stander->start));
        before = now;
    }
    assert_true(furthest > 0.2);
    run_to_rest(&self, 20);
    assert_near(apart(stander->place, stander->start), 0, 0.01);
    close_throng(&self);
}

TEST(a_member_keeps_its_headway_behind_a_slower_one_in_a_lane) {
    for (hall_kind kind = 0; kind < HALL_KINDS; kind++) {
        throng self = open_hall(kind, 30, 4);
        add_wall_with_gap(&self, 56, 1.75);
        double headway = 0.75 * (kind + 1);
        body *leader = add_body(&self, at(-18, 0), RADIUS, 1);
        body *follower = add_traveller(&self, at(-25, 0), at(29, 0));
        send(leader, at(29, 2));
        OK(ng_crowd_set_headway(self.crowd, follower->id, headway, NULL));
        run_for(&self, 35);
        assert_near(leader->place.x - follower->place.x - 2 * RADIUS, headway * leader->speed, 0.1);
        close_throng(&self);
    }
}

TEST(one_who_holds_its_ground_is_walked_round_and_steps_out_of_a_door) {
    for (int round = 0; round < 2 * HALL_KINDS; round++) {
        bool is_in_door = round >= HALL_KINDS;
        throng self = open_hall((hall_kind)(round % HALL_KINDS), 15, 8);
        if (is_in_door) add_wall_with_gap(&self, 0.5, 1.75);
        body *holder = add_body(&self, at(0, 0), RADIUS, SPEED);
        OK(ng_crowd_set_holds_ground(self.crowd, holder->id, 1, NULL));
        assert_true(member_flags(&self, holder) & NG_MEMBER_HOLDS_GROUND);
        add_block(&self, -8, 2, 3, NULL);
        while (!is_in_door && self.ticks * TICK < 14) {
            tick(&self);
            assert_near(apart(holder->place, holder->start), 0, 0.01);
        }
        run_to_rest(&self, 45);
        assert_near(apart(holder->place, holder->start), 0, 0.01);
        close_throng(&self);
    }
}

TEST(the_others_see_the_velocity_of_a_body_that_the_game_moves) {
    for (int round = 0; round < 2 * HALL_KINDS; round++) {
        throng self = open_hall((hall_kind)(round % HALL_KINDS), 20, 10);
        body *player = add_body(&self, at(-12, 0), RADIUS, 2.5);
        OK(ng_crowd_set_pinned(self.crowd, player->id, 1, NULL));
        /* One stands in its way, and one comes towards it or across. */
        add_body(&self, at(8, 0.1), RADIUS, SPEED);
        if (round < HALL_KINDS) add_traveller(&self, at(4, 0), at(-14, 0));
        if (round >= HALL_KINDS) add_traveller(&self, at(-2, -6), at(-2, 6));
        while (self.ticks * TICK < 10) {
            ng_vec3 place = at(player->place.x + 2.5 * TICK, 0);
            OK(ng_walker_report(player->walker, place, NULL));
            tick(&self);
            assert_near(apart(player->place, place), 0, 1e-9);
            assert_near(info_of(player->walker).velocity.x, 2.5, 1e-6);
        }
        run_to_rest(&self, 20);
        close_throng(&self);
    }
}

/* The game's bodies take up the velocity that the crowd wants only by degrees. */
TEST(members_whom_the_games_physics_moves_pass_a_door_and_come_to_rest) {
    for (hall_kind kind = 0; kind < HALL_KINDS; kind++) {
        throng self = open_hall(kind, 15, 8);
        add_wall_with_gap(&self, 0.5, 3);
        add_block(&self, -8, 3, 3, NULL);
        ng_vec3 velocities[9] = {{0}};
        for (int step = 0; step < 40 / TICK; step++) {
            OK(ng_crowd_step(self.crowd, TICK, NULL, NULL));
            for (int n = 0; n < self.count; n++) {
                body *each = &self.bodies[n];
                velocities[n] = between(velocities[n], info_of(each->walker).velocity, 0.6);
                each->place = at(each->place.x + velocities[n].x * TICK, each->place.z + velocities[n].z * TICK);
                OK(ng_walker_report(each->walker, each->place, NULL));
            }
        }
        assert_int_equal(count_in_state(&self, NG_WALKER_ARRIVED), self.count);
        assert_int_equal(crowd_info(self.crowd).busy_count, 0);
        assert_true(furthest_from_goal(&self) < RADIUS / 2);
        for (int n = 0; n < self.count; n++) assert_in_range(info_of(self.bodies[n].walker).replans, 0, 1);
        close_throng(&self);
    }
}

TEST(teams_say_who_avoids_whom) {
    for (uint32_t is_mutual = 0; is_mutual < 2; is_mutual++) {
        throng self = open_yard(15, 8);
        self.may_overlap = is_mutual;
        body *ghost = add_traveller(&self, at(-8, 0), at(8, 0));
        body *other = add_traveller(&self, at(8, 0), at(-8, 0));
        OK(ng_crowd_set_team(self.crowd, ghost->id, 31, 1, NULL));
        OK(ng_crowd_set_team(self.crowd, other->id, 0, is_mutual << 31, NULL));
        double aside = 0;
        while (self.ticks * TICK < 12) {
            tick(&self);
            assert_near(ghost->place.z, 0, 1e-9);
            aside = fmax(aside, fabs(other->place.z));
        }
        assert_true(is_mutual ? aside < 1e-9 : aside > 0.9);
        run_to_rest(&self, 14);
        close_throng(&self);
    }
}

TEST(teams_say_who_is_found) {
    throng self = open_yard(15, 8);
    for (uint32_t n = 0; n < 6; n++)
        OK(ng_crowd_set_team(self.crowd, add_body(&self, at(1.5 * n, 0), RADIUS, SPEED)->id, n % 3, 0, NULL));
    for (int has_stepped = 0; has_stepped < 2; has_stepped++, tick(&self)) {
        ng_member_id ids[6];
        size_t count;
        OK(ng_crowd_find_near_in_teams(self.crowd, at(0, 0), 6, 1 << 1 | 1 << 2, ids, 6, &count, NULL));
        assert_int_equal(count, 3);
        assert_true(ids[0] == self.bodies[1].id && ids[1] == self.bodies[2].id && ids[2] == self.bodies[4].id);
    }
    close_throng(&self);
}

TEST(those_who_follow_a_moving_field_do_not_stop_for_their_routes) {
    throng self = open_yard(60, 12);
    add(&self.f, box_at(-15, 1, 0, 1, 3, 3));
    add_block(&self, -40, 12, 8, NULL);
    ng_vec3 quarry = at(20, 0);
    ng_field *field;
    OK(ng_field_create(self.f.grid, (ng_points){&quarry, 1}, NULL, &field, NULL));
    OK(ng_crowd_set_planning_budget(self.crowd, 3000, NULL));
    for (int n = 0; n < self.count; n++) OK(ng_walker_follow_field(self.bodies[n].walker, field, NULL, NULL));
    while (self.ticks * TICK < 24) {
        quarry.x += SPEED * TICK;
        if (self.ticks > 40 && self.ticks % 5 == 0) OK(ng_field_set_goals(field, (ng_points){&quarry, 1}, NULL));
        tick(&self);
        if (self.ticks > 40) assert_int_equal(count_in_state(&self, NG_WALKER_MOVING), self.count);
    }
    for (int n = 0; n < self.count; n++)
        assert_true(self.bodies[n].place.x - self.bodies[n].start.x > 0.8 * 24 * SPEED);
    ng_field_destroy(field);
    close_throng(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_overtake_and_hardly_disturb_the_slow),
        cmocka_unit_test(a_group_keeps_out_of_the_mire_that_its_routes_avoid_and_wades_one_that_they_cross),
        cmocka_unit_test(a_member_keeps_out_of_the_way_of_a_car),
        cmocka_unit_test(a_member_is_not_turned_back_by_each_swing_of_a_door),
        cmocka_unit_test(a_door_that_stays_shut_is_given_up),
        cmocka_unit_test(making_way_keeps_to_a_members_acceleration_and_turn_rate),
        cmocka_unit_test(a_member_keeps_its_headway_behind_a_slower_one_in_a_lane),
        cmocka_unit_test(one_who_holds_its_ground_is_walked_round_and_steps_out_of_a_door),
        cmocka_unit_test(the_others_see_the_velocity_of_a_body_that_the_game_moves),
        cmocka_unit_test(members_whom_the_games_physics_moves_pass_a_door_and_come_to_rest),
        cmocka_unit_test(teams_say_who_avoids_whom),
        cmocka_unit_test(teams_say_who_is_found),
        cmocka_unit_test(those_who_follow_a_moving_field_do_not_stop_for_their_routes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
