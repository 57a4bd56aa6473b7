/* Playing a scene's events. */
#include "support.h"

#define TWO_BALLS WORLD "obstacles: [{name: a, " BALL "}, {name: b, " BALL "}]\n"

static ng_obstacle obstacle_at(double seconds, uint32_t number) {
    ng_obstacle shape;
    assert_ok(ng_stage_set_time(staged(), seconds, &error));
    assert_ok(ng_world_get_obstacle(ng_stage_world(staged()), ng_stage_obstacle_id(staged(), number), &shape,
                                    sizeof shape, &error));
    return shape;
}

TEST(time_runs_forwards_and_back) {
    assert_ok(load("version-1.yaml", NULL));
    const char *at_first = flags();
    assert_near(obstacle_at(2.75, 0).position.z, 0);
    assert_int_equal(ng_stage_obstacle_number(staged(), ng_stage_obstacle_id(staged(), 4)), 4);
    assert_near(obstacle_at(5, 0).position.z, 2);
    assert_int_equal(ng_stage_obstacle_id(staged(), 4), 0);
    assert_near(obstacle_at(0, 0).position.z, -2);
    assert_string_equal(flags(), at_first);
}

TEST(a_later_move_takes_over_from_where_an_earlier_one_has_got_to) {
    assert_ok(load_text("t.yaml", TWO_BALLS "events:\n- {at: 0, move: a, position: [4, 0, 0], over: 4}\n"
                                            "- {at: 0, move: b, position: [8, 0, 0], over: 4}\n"
                                            "- {at: 1, move: a, position: [1, 0, 2], over: 2}\n"
                                            "- {at: 2, move: b, position: [0, 0, 0], over: 4}\n"));
    for (int pass = 0; pass < 2; pass++) {
        assert_near(obstacle_at(2, 0).position.x, 1);
        assert_near(obstacle_at(2, 0).position.z, 1);
        assert_near(obstacle_at(3.5, 1).position.x, 2.5);
    }
}

TEST(a_turn_and_a_shift_run_side_by_side) {
    assert_ok(load_text("t.yaml", TWO_BALLS "events:\n- {at: 0, move: a, position: [4, 0, 0], over: 4}\n"
                                            "- {at: 1, move: a, rotation: [0, 80, 0], over: 2}\n"
                                            "- {at: 2.5, remove: a}\n"));
    assert_near(obstacle_at(2, 0).position.x, 2);
    assert_near(ng_quat_to_euler(obstacle_at(2, 0).rotation).y, 40);
    assert_ok(ng_stage_set_time(staged(), 3, &error));
    assert_int_equal(ng_stage_obstacle_id(staged(), 0), 0);
}

TEST(a_refreshed_obstacle_keeps_its_place_in_the_events) {
    assert_ok(load_text("t.yaml", TWO_BALLS "events: [{at: 1, move: a, position: [2, 0, 0]}]"));
    ng_obstacle larger = obstacle_at(1, 1);
    larger.radius = 1.5;
    for (uint32_t n = 0; n < 2; n++) {
        assert_ok(ng_scene_set_obstacle(scene, n, &larger, &error));
        assert_ok(ng_stage_refresh_obstacle(staged(), n, &error));
        assert_true(obstacle_at(1, n).radius == 1.5 && obstacle_at(1, n).position.x == (n ? 0 : 2));
    }
    assert_ok(ng_scene_remove_obstacle(scene, 1, &error));
    assert_fails(ng_stage_set_time(staged(), 1, &error), "make a new stage");
}

static uint64_t blocked_for_first_agent(void) {
    ng_grid *grid;
    ng_grid_info info;
    assert_ok(ng_stage_grid(staged(), 0, &grid, &error));
    ng_grid_get_info(grid, &info, sizeof info);
    return info.blocked_cells;
}

TEST(a_changed_agent_gets_a_new_grid) {
    ng_agent cart;
    assert_ok(load("version-1.yaml", NULL));
    uint64_t before = blocked_for_first_agent();
    assert_ok(ng_scene_get_agent(scene, 0, &cart, sizeof cart, &error));
    cart.radius = 1;
    assert_ok(ng_scene_set_agent(scene, 0, &cart, &error));
    assert_true(blocked_for_first_agent() > before);
}

TEST(a_floor_on_the_mask_is_found) {
    assert_ok(load_text("t.yaml", WORLD "obstacles: [{" BALL "}, {type: box, position: [0, 0, 0], size: [9, 1, 9]}]"));
    assert_int_equal(ng_stage_find_floor(staged(), ng_world_grid(ng_stage_world(staged()))), 1);
    assert_ok(load("small.json", NULL));
    assert_int_equal(ng_stage_find_floor(staged(), ng_world_grid(ng_stage_world(staged()))), NG_NO_OBSTACLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_runs_forwards_and_back),
        cmocka_unit_test(a_later_move_takes_over_from_where_an_earlier_one_has_got_to),
        cmocka_unit_test(a_turn_and_a_shift_run_side_by_side),
        cmocka_unit_test(a_refreshed_obstacle_keeps_its_place_in_the_events),
        cmocka_unit_test(a_changed_agent_gets_a_new_grid),
        cmocka_unit_test(a_floor_on_the_mask_is_found),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
