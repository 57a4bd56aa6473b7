/* Walkers that chase, are pushed, are steered, have limits, and cross links. */
#include "../core/refusals.h"
#include "twin.h"

#define TICK (1.0 / 30)

typedef enum gait { STEPS, IS_PUSHED, HAS_LIMITS, IS_STEERED, GAIT_COUNT } gait;

static void advance(arena *site, ng_walker *walker, gait kind) {
    fixture *f = &site->level.f;
    if (kind == IS_PUSHED) {
        double most = 0.05 * f->cells.cell_size;
        ng_vec3 offset = at(random_between(&site->random, -most, most), 0);
        offset.z = random_between(&site->random, -most, most);
        OK(ng_walker_push(walker, offset, NULL));
    }
    if (kind != IS_STEERED) {
        OK(ng_walker_step(walker, f->search, TICK, NULL));
        return;
    }
    ng_vec3 velocity;
    ng_vec3 place = ng_walker_position(walker);
    bool was_on_link = info_of(walker).on_link;
    OK(ng_walker_steer(walker, f->search, TICK, &velocity, NULL));
    if (was_on_link || info_of(walker).on_link || apart(place, ng_walker_position(walker)) > 0) return;
    ng_vec3 wanted = {place.x + 0.9 * velocity.x * TICK, place.y, place.z + 0.9 * velocity.z * TICK};
    OK(ng_grid_slide(f->grid, place, wanted, &place, NULL));
    OK(ng_walker_report(walker, place, NULL));
}

/* Asserts that the walker arrives. On ground the judge watches it, and on the flat its cell must be near a free one. */
static void walk_trip(arena *site, judge *referee, gait kind) {
    fixture *f = &site->level.f;
    double cell_size = f->cells.cell_size;
    ng_vec3 start = random_place(site);
    ng_vec3 goal = random_place(site);
    if (find(f, start, goal).outcome != NG_FOUND) return;
    ng_walker *walker = walker_at(f, start, 8 * cell_size);
    if (kind == HAS_LIMITS) OK(ng_walker_set_limits(walker, 20 * cell_size, 270, NULL));
    OK(ng_walker_set_goal(walker, goal, &f->options, NULL));
    for (int tick = 0; tick < 4000 && ng_walker_state(walker) != NG_WALKER_ARRIVED; tick++) {
        advance(site, walker, kind);
        ng_walker_info info = info_of(walker);
        if (info.on_link || tick % 4) continue;
        if (referee) assert_null(trouble_around(referee, info.position, site->level.body.radius - 0.02, 4));
        ng_vec3 nearest;
        int32_t found = 0;
        OK(ng_grid_nearest_walkable(f->grid, info.position, 2.5 * cell_size, &nearest, &found, NULL));
        assert_true(found);
    }
    assert_int_equal(ng_walker_state(walker), NG_WALKER_ARRIVED);
    assert_near(apart(ng_walker_position(walker), goal), 0, kind == IS_STEERED ? 0.25 * cell_size : 1e-6 * cell_size);
    ng_walker_destroy(walker);
}

TEST(every_gait_arrives_and_keeps_off_the_walls) {
    for (int round = 0; round < rounds(60); round++) {
        arena site = open_arena(round);
        if (round % 4 < 2) add_random_links(&site);
        site.level.f.options.smooth = round % 5 ? NG_SMOOTH_LINE : NG_SMOOTH_CURVE;
        judge referee = {0};
        if (site.has_ground) referee = judge_of(&site.level);
        for (gait kind = STEPS; kind < GAIT_COUNT; kind++) walk_trip(&site, site.has_ground ? &referee : NULL, kind);
        if (site.has_ground) judge_free(&referee);
        close_arena(&site);
    }
}

TEST(a_pushed_chaser_catches_up_and_seldom_searches) {
    fixture f = open_world(desc_of(80, 40));
    for (int n = 1; n < 4; n++) add(&f, box_at(20 * n, 0, n % 2 ? 12 : 28, 1, 3, 26));
    use_agent(&f, 0.5, 2);
    f.options.smooth = NG_SMOOTH_LINE;
    ng_walker *hare = walker_at(&f, at(30, 20), 2);
    ng_walker *hound = walker_at(&f, at(3, 3), 5);
    OK(ng_walker_set_goal(hare, at(77, 3), &f.options, NULL));
    int tick = 0;
    uint32_t replans = 0;
    for (; tick < 900 && apart(ng_walker_position(hare), ng_walker_position(hound)) > 0.5; tick++) {
        OK(ng_walker_step(hare, f.search, TICK, NULL));
        OK(ng_walker_set_goal(hound, ng_walker_position(hare), &f.options, NULL));
        OK(ng_walker_push(hound, at(0, 0.01), NULL));
        OK(ng_walker_step(hound, f.search, TICK, NULL));
        replans = info_of(hound).replans;
    }
    assert_true(tick < 900);
    assert_true(replans <= 2 * tick * TICK + 1);
    ng_walker_destroy(hare);
    ng_walker_destroy(hound);
    close_world(&f);
}

TEST(limits_bound_the_change_of_velocity_and_of_heading) {
    fixture f = open_world(desc_of(30, 30));
    ng_obstacle wall = box_at(15, 0, 10, 1, 3, 24);
    add(&f, wall);
    use_agent(&f, 0.5, 2);
    f.options.smooth = NG_SMOOTH_LINE;
    ng_walker *walker = walker_at(&f, at(10, 5), 5);
    OK(ng_walker_set_limits(walker, 4, 120, NULL));
    OK(ng_walker_set_goal(walker, at(20, 5), &f.options, NULL));
    OK(ng_walker_step(walker, f.search, TICK, NULL));
    for (int tick = 0; tick < 900 && ng_walker_state(walker) == NG_WALKER_MOVING; tick++) {
        ng_walker_info before = info_of(walker);
        OK(ng_walker_step(walker, f.search, TICK, NULL));
        ng_walker_info after = info_of(walker);
        double room = plain_distance(&wall, after.position) - 0.5;
        assert_true(room > -1e-6);
        /* A wall that it brushes takes what it must, and the last thousandth of a cell to its goal is free. */
        assert_true(room < 0.05 || after.state == NG_WALKER_ARRIVED ||
                    apart(before.velocity, after.velocity) <= 4 * TICK * 1.01);
        assert_true(fabs(remainder(after.heading - before.heading, 360)) <= 120 * TICK * 1.01);
    }
    assert_near(apart(ng_walker_position(walker), at(20, 5)), 0, 1e-9);
    BAD(ng_walker_set_limits(walker, 0, 1, &error), "acceleration");
    BAD(ng_walker_set_limits(walker, 1, NAN, &error), "turn_rate");
    BAD(ng_walker_push(walker, at(NAN, 0), &error), "offset");
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(a_wall_that_is_put_against_a_walker_with_limits_does_not_fling_it) {
    fixture f = open_world(desc_of(30, 30));
    use_agent(&f, 0.5, 2);
    ng_walker *walker = walker_at(&f, at(5.5, 5.5), 2);
    OK(ng_walker_set_limits(walker, 1, INFINITY, NULL));
    OK(ng_walker_set_goal(walker, at(25.5, 5.5), &f.options, NULL));
    walk(&f, walker, 3);
    /* The two leave it no cell, so it has no route while it brakes. */
    add(&f, box_at(15, 0, 8.6, 40, 3, 6));
    add(&f, box_at(15, 0, 1.4, 40, 3, 6));
    for (int tick = 0; tick < 120; tick++) {
        ng_vec3 before = ng_walker_position(walker);
        OK(ng_walker_step(walker, f.search, TICK, NULL));
        assert_true(apart(before, ng_walker_position(walker)) <= 2 * TICK + 1e-3);
    }
    assert_int_equal(ng_walker_state(walker), NG_WALKER_WAITING);
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(a_slim_walker_with_limits_gets_away_from_the_very_edge_of_a_deck) {
    ng_world_desc desc = ground_desc(6.9, 0.3);
    desc.origin = at(0, 0);
    level site = open_level(desc);
    add(&site.f, as_ground(box_at(0, -0.5, 0, 14, 1, 14)));
    add(&site.f, as_ground(turned(box_at(0.825, 0.125, 2.55, 1.78125, 1, 7.375), 72)));
    use_body(&site, body_of(0.015, 1.475, 0, 7));
    int sent = 0;
    for (int n = 0; n < 400; n++) {
        ng_vec3 start = {1.2 + 0.02 * (n % 20), 0.625, 1.8 + 0.02 * (n - n % 20) / 20};
        ng_vec3 goal = {2.55, 0.625, 2.85};
        if (find(&site.f, start, goal).outcome != NG_FOUND) continue;
        ng_walker *walker = walker_at(&site.f, start, 1);
        OK(ng_walker_set_limits(walker, 1.5, 96, NULL));
        OK(ng_walker_set_goal(walker, goal, &site.f.options, NULL));
        assert_int_equal(walk(&site.f, walker, 30).state, NG_WALKER_ARRIVED);
        ng_walker_destroy(walker);
        sent++;
    }
    assert_true(sent > 100);
    close_level(&site);
}

TEST(cost_slows_only_a_walker_that_asks_for_it) {
    fixture f = open_world(desc_of(40, 3));
    add(&f, as_cost_area(box_at(20, 0, 1.5, 60, 2, 9), 4));
    for (int is_slowed = 0; is_slowed < 2; is_slowed++) {
        ng_walker *walker = walker_with(&f, at(0.5, 1.5), 2, is_slowed ? NG_WALKER_SLOWED_BY_COST : 0);
        OK(ng_walker_set_goal(walker, at(39.5, 1.5), NULL, NULL));
        assert_near(walk(&f, walker, 4).position.x, is_slowed ? 2.5 : 8.5, 1e-6);
        ng_walker_destroy(walker);
    }
    close_world(&f);
}

TEST(a_link_takes_its_cost_in_time_and_a_game_can_hold_a_walker_on_it) {
    fixture f = open_map("...##########...");
    ng_link_id id = add_link(&f, link_between(at(2.5, 0.5), at(13.5, 0.5), 4, 0));
    ng_walker *walker = walker_with(&f, at(0.5, 0.5), 2, NG_WALKER_PAUSES_ON_LINKS);
    REFUSED(ng_walker_finish_link(walker, &error), NG_ERROR_STATE, "link");
    OK(ng_walker_set_goal(walker, at(15.5, 0.5), NULL, NULL));
    ng_walker_info info = walk(&f, walker, 5);
    assert_int_equal(info.on_link, NG_HELD_ON_LINK);
    assert_int_equal(info.link, id);
    assert_near(info.position.x, 2.5, 1e-9);
    OK(ng_walker_hold_on_link(walker, 0, NULL));
    info = walk(&f, walker, 1);
    assert_near(info.link_share, 0.5, 1e-9);
    assert_near(info.position.x, 8, 1e-9);
    OK(ng_world_remove_link(f.world, id, NULL));
    OK(ng_walker_finish_link(walker, NULL));
    assert_near(ng_walker_position(walker).x, 13.5, 1e-9);
    assert_int_equal(walk(&f, walker, 1.1).state, NG_WALKER_ARRIVED);
    ng_walker_destroy(walker);
    close_world(&f);
}

TEST(a_large_chaser_catches_up_with_a_quarry_beside_a_wall) {
    fixture f = open_world(desc_of(60, 60));
    add(&f, box_at(41, 1, 30, 2, 3, 70));
    use_agent(&f, 1, 2);
    ng_walker *quarry = walker_at(&f, at(38.5, 10), 3);
    OK(ng_walker_set_goal(quarry, at(38.5, 50), NULL, NULL));
    use_agent(&f, 3, 2);
    ng_walker *chaser = walker_at(&f, at(5, 30), 4);
    for (int tick = 0; tick < 30 / TICK; tick++) {
        OK(ng_walker_chase(chaser, quarry, NULL, NULL));
        OK(ng_walker_step(quarry, f.search, TICK, NULL));
        OK(ng_walker_step(chaser, f.search, TICK, NULL));
        assert_true(ng_walker_position(chaser).x <= 37);
    }
    assert_int_equal(ng_walker_state(chaser), NG_WALKER_ARRIVED);
    assert_true(apart(ng_walker_position(chaser), at(38.5, 50)) <= 5);
    ng_walker_destroy(chaser);
    ng_walker_destroy(quarry);
    close_world(&f);
}

TEST(nobody_lands_in_a_crate_that_was_put_on_the_exit_of_its_link) {
    for (int is_walled_in = 0; is_walled_in < 2; is_walled_in++) {
        fixture f = open_world(desc_of(40, 20));
        add(&f, box_at(20, 1, 10, 2, 3, 30));
        use_agent(&f, 0.4, 2);
        add_link(&f, link_between(at(15.5, 10.5), at(25.5, 10.5), 10, 0));
        ng_walker *walker = walker_at(&f, at(14.5, 10.5), 2);
        OK(ng_walker_set_goal(walker, at(38.5, 10.5), NULL, NULL));
        assert_true(walk(&f, walker, 2).on_link);
        ng_obstacle crate = is_walled_in ? box_at(40, 1, 10.5, 39, 2, 30) : box_at(25.5, 1, 10.5, 1, 2, 1);
        ng_obstacle_id id = add(&f, crate);
        for (int tick = 0; tick < 20 / TICK; tick++) {
            OK(ng_walker_step(walker, f.search, TICK, NULL));
            if (!info_of(walker).on_link) assert_true(plain_distance(&crate, ng_walker_position(walker)) >= 0.4);
        }
        assert_int_equal(ng_walker_state(walker), is_walled_in ? NG_WALKER_WAITING : NG_WALKER_ARRIVED);
        OK(ng_world_remove(f.world, id, NULL));
        assert_int_equal(walk(&f, walker, 20).state, NG_WALKER_ARRIVED);
        ng_walker_destroy(walker);
        close_world(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_gait_arrives_and_keeps_off_the_walls),
        cmocka_unit_test(a_pushed_chaser_catches_up_and_seldom_searches),
        cmocka_unit_test(limits_bound_the_change_of_velocity_and_of_heading),
        cmocka_unit_test(a_wall_that_is_put_against_a_walker_with_limits_does_not_fling_it),
        cmocka_unit_test(a_slim_walker_with_limits_gets_away_from_the_very_edge_of_a_deck),
        cmocka_unit_test(cost_slows_only_a_walker_that_asks_for_it),
        cmocka_unit_test(a_link_takes_its_cost_in_time_and_a_game_can_hold_a_walker_on_it),
        cmocka_unit_test(a_large_chaser_catches_up_with_a_quarry_beside_a_wall),
        cmocka_unit_test(nobody_lands_in_a_crate_that_was_put_on_the_exit_of_its_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
