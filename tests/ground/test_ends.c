/* Which floor a point belongs to, why a body cannot stand there, and where an awkward end is moved. */
#include "plain_floors.h"
#include "sites.h"

TEST(an_end_takes_the_highest_floor_up_to_half_a_body_above_it_or_else_the_lowest) {
    static const double given_and_storey[][2] = {{-50, 0}, {0, 0},    {1.59, 0}, {1.61, 1}, {2.4, 1},
                                                 {3.5, 1}, {4.09, 1}, {4.11, 2}, {5, 2},    {900, 2}};
    level site = open_house(3, 0.2);
    for (int n = 0; n < 2 * COUNT(given_and_storey); n++) {
        ng_vec3 end = {0.33, given_and_storey[n / 2][0], -0.41};
        double wanted = given_and_storey[n / 2][1] * STOREY;
        site.f.options.smooth = n % 2 ? NG_SMOOTH_LINE : NG_SMOOTH_NONE;
        assert_near(place_at(&site, end).point.y, wanted, 1e-6);
        assert_int_equal(find(&site.f, end, at(5, 5)).outcome, NG_FOUND);
        assert_near(ng_path_points(site.f.path)[0].y, wanted, 1e-6);
        assert_int_equal(find(&site.f, at(5, 5), end).outcome, NG_FOUND);
        assert_near(last_point(site.f.path).y, wanted, 1e-6);
    }
    close_level(&site);
}

TEST(an_end_that_cannot_stand_on_its_floor_never_moves_to_another) {
    for (uint32_t layer = PROP_LAYER; layer <= GROUND_LAYER; layer++) {
        level site = open_house(3, 0.2);
        add_model(&site, model_of_block((block){-1, 1, -1, 1, STOREY + 2.2, STOREY + 2.2, 2.2}), layer);
        /* Buried, beside a wall, and at a ledge. */
        const ng_vec3 ends[] = {{0, STOREY, 0}, {1.1, STOREY, 0}, {3.9, STOREY, 0}};
        for (int n = 0; n < COUNT(ends); n++) {
            assert_int_equal(find(&site.f, ends[n], at(5, 5)).outcome, NG_START_BLOCKED);
            assert_int_equal(find(&site.f, at(5, 5), ends[n]).outcome, NG_GOAL_BLOCKED);
            assert_int_equal(find(&site.f, at(5, 5), at(ends[n].x, ends[n].z)).outcome, NG_FOUND);
        }
        assert_int_equal(find(&site.f, at(5, 5), at(6.9, 0)).outcome, NG_GOAL_BLOCKED);
        assert_int_equal(find(&site.f, at(5, 5), at(7.1, 0)).outcome, NG_GOAL_OUTSIDE);
        close_level(&site);
    }
}

TEST(an_end_under_a_ramp_that_is_half_a_body_high_starts_on_top_or_not_at_all) {
    level site = open_level(ground_desc(12, 0.25));
    add_ground(&site, (block){-6, 6, -6, 6, 0, 0, 1});
    add_ground(&site, (block){-2, 2, -2, 2, 0.41, 1.21, 2});
    use_body(&site, usual_body());
    site.f.options.smooth = NG_SMOOTH_LINE;
    for (int n = 0; n < 200; n++) {
        double x = -0.495 + 0.01 * n;
        double top = 0.81 + x / 5;
        ng_path_info info = find(&site.f, at(x, 0.1), (ng_vec3){-1, 0.6, 0});
        if (top < 0.89) assert_int_equal(info.outcome, NG_FOUND);
        if (info.outcome == NG_FOUND) assert_near(ng_path_points(site.f.path)[0].y, top, 1e-3);
    }
    close_level(&site);
}

TEST(an_end_with_room_around_it_is_never_blocked) {
    for (int round = 0; round < rounds(10); round++) {
        rng random = {4000 + (uint64_t)round};
        level site = open_turned_level(&random, SITE_SIDE, 0.2);
        build_house(&site, 3);
        furnish_house(&site, &random, 3);
        use_body(&site, usual_body());
        judge referee = judge_of(&site);
        site.f.options.smooth = NG_SMOOTH_LINE;
        for (int n = 0; n < 200; n++) {
            ng_vec3 stand = random_stand(&referee, &site, &random);
            if (!has_ample_room(&referee, stand)) continue;
            ng_place place = place_at(&site, stand);
            if (place.verdict != NG_PLACE_FREE)
                fail_msg("round %d: (%.4f, %.4f, %.4f) is %s", round, stand.x, stand.y, stand.z,
                         ng_place_verdict_name(place.verdict));
            assert_near(place.point.y - stand.y, 0, 1e-4);
            assert_int_equal(find(&site.f, stand, stand).outcome, NG_FOUND);
            assert_near(distance_in_3d(last_point(site.f.path), stand), 0, 1e-4);
        }
        judge_free(&referee);
        close_level(&site);
    }
}

TEST(a_place_tells_why_it_cannot_be_stood_on) {
    level site = open_level(ground_desc(20, 0.1));
    int floor = add_ground(&site, (block){-9, 9, -4, 4, 0, 0, 1});
    add_ground(&site, (block){-8, -6, -1, 1, 3, 3, 3});
    int slope = add_ground(&site, (block){-4, -2, -1, 1, 0, 4, 4});
    add_ground(&site, (block){0, 2, -1, 1, 1.6, 1.6, 0.1});
    int crate = add_shape(&site, box_at(5, 0.5, 0, 1, 1, 1));
    use_body(&site, usual_body());
    static const struct {
        ng_vec3 point;
        uint32_t verdict;
    } places[] = {
        {{7, 0, 2}, NG_PLACE_FREE},         {{11, 0, 0}, NG_PLACE_OUTSIDE},      {{0, 0, 8}, NG_PLACE_NO_GROUND},
        {{-7, 0, 0}, NG_PLACE_IN_SOLID},    {{-3, 2, 0}, NG_PLACE_TOO_STEEP},    {{1, 0, 0}, NG_PLACE_TOO_LOW},
        {{1, 0, 1.2}, NG_PLACE_TOO_LOW},    {{-7, 0, 1.2}, NG_PLACE_NEAR_WALL},  {{-7, 3, 0.8}, NG_PLACE_NEAR_LEDGE},
        {{0, 0, 3.8}, NG_PLACE_NEAR_LEDGE}, {{-4.2, 0, 0}, NG_PLACE_NEAR_SLOPE}, {{5.7, 0, 0}, NG_PLACE_BLOCKED},
    };
    for (int n = 0; n < COUNT(places); n++) {
        const char *wanted = ng_place_verdict_name(places[n].verdict);
        assert_string_not_equal(wanted, ng_place_verdict_name(99));
        assert_string_equal(ng_place_verdict_name(place_at(&site, places[n].point).verdict), wanted);
    }
    assert_int_equal(place_at(&site, at(7, 2)).obstacle, site.pieces[floor].id);
    assert_int_equal(place_at(&site, at(5.7, 0)).obstacle, site.pieces[crate].id);
    ng_place steep = place_at(&site, (ng_vec3){-3, 2.3, 0});
    assert_int_equal(steep.obstacle, site.pieces[slope].id);
    assert_near(distance_in_3d(steep.point, (ng_vec3){-3, 2, 0}), 0, 1e-6);
    assert_near(distance_in_3d(steep.normal, (ng_vec3){-2 / sqrt(5), 1 / sqrt(5), 0}), 0, 1e-6);
    ng_place nowhere = place_at(&site, (ng_vec3){0, 7, 8});
    assert_true(nowhere.point.y == 7 && nowhere.obstacle == 0);
    close_level(&site);
}

TEST(a_cell_lists_its_floors_upwards_and_calls_over_a_rectangle_keep_to_the_lowest) {
    level site = open_house(4, 0.2);
    add_shape(&site, box_at(0, 0.5, 0, 1, 1, 1));
    add_shape(&site, as_cost_area(box_at(0, 2 * STOREY, 0, 3, 1, 3), 5));
    double heights[3] = {0, 0, -1};
    assert_int_equal(ng_grid_heights_at(site.f.grid, at(0.1, 0.1), heights, 2), 3);
    assert_near(heights[0], STOREY, 1e-6);
    assert_near(heights[1], 2 * STOREY, 1e-6);
    assert_true(heights[2] == -1);

    ng_rect middle = {35, 35, 1, 1};
    ng_floor floors[5];
    size_t count = 0;
    OK(ng_grid_read_floors(site.f.grid, middle, floors, 5, &count, NULL));
    assert_int_equal(count, 4);
    for (int n = 0; n < 4; n++) {
        assert_near(floors[n].height, n * STOREY, 1e-6);
        assert_int_equal(floors[n].flags, n > 0 ? NG_FLOOR_WALKABLE : 0);
        assert_int_equal(floors[n].region, n > 0);
        assert_true(floors[n].cost == (n == 2 ? 5 : 1));
    }
    uint8_t walkable = 1;
    float factor = 0;
    OK(ng_grid_read_walkable(site.f.grid, middle, &walkable, NULL));
    OK(ng_grid_read_costs(site.f.grid, middle, &factor, NULL));
    assert_true(walkable == 0 && factor == 1);
    close_level(&site);
}

TEST(a_grid_counts_its_walkable_floors_and_the_cells_that_have_none) {
    level site = open_house(3, 0.2);
    add_shape(&site, box_at(0, 4, 0, 1, 9, 1));
    add_shape(&site, box_at(3, 0.5, 0, 1, 1, 1));
    floor_list floors = floors_of(&site);
    uint64_t walkable = 0;
    uint64_t blocked = (uint64_t)site.f.all.width * (uint64_t)site.f.all.depth;
    ng_cell counted = {-1, -1};
    for (const ng_floor *each = floors.items; each < floors.items + floors.count; each++) {
        if (!(each->flags & NG_FLOOR_WALKABLE)) continue;
        walkable++;
        blocked -= each->cell.i != counted.i || each->cell.k != counted.k;
        counted = each->cell;
    }
    ng_grid_info info;
    ng_grid_get_info(site.f.grid, &info, sizeof info);
    assert_int_equal(info.walkable_floors, walkable);
    assert_int_equal(info.blocked_cells, blocked);
    free(floors.items);
    close_level(&site);
}

TEST(a_flat_world_has_one_floor_in_each_cell) {
    ng_world_desc desc = desc_of(4, 3);
    desc.origin.y = 7;
    level flat = {.f = open_world(desc)};
    write_tiles(&flat.f, (ng_rect){1, 1, 1, 1}, false);
    floor_list floors = floors_of(&flat);
    assert_int_equal(floors.count, 12);
    for (int n = 0; n < floors.count; n++) {
        assert_true(floors.items[n].cell.i == n % 4 && floors.items[n].cell.k == n / 4 && floors.items[n].height == 7);
        assert_int_equal(floors.items[n].flags, n == 5 ? 0 : NG_FLOOR_WALKABLE);
        assert_int_equal(place_at(&flat, floor_point(&flat, &floors.items[n])).verdict,
                         n == 5 ? NG_PLACE_BLOCKED : NG_PLACE_FREE);
    }
    free(floors.items);
    close_level(&flat);
}

/* From a point to the nearest floor that the last spread reached. */
static double distance_to_reached(const plain_floors *plain, const level *site, ng_vec3 point) {
    double least = INFINITY;
    for (int n = 0; n < plain->floors.count; n++) {
        if (isinf(plain->costs[n])) continue;
        least = fmin(least, distance_in_3d(floor_point(site, &plain->floors.items[n]), point));
    }
    return least;
}

TEST(a_partial_path_ends_nearest_to_its_goal_in_3d) {
    for (int round = 0; round < rounds(6); round++) {
        rng random = {4100 + (uint64_t)round};
        level site = open_turned_level(&random, SITE_SIDE, 0.2);
        house parts = build_house(&site, 3);
        remove_piece(&site, parts.stairs[1]);
        add_shape(&site, gate_above(1, -3));
        use_body(&site, usual_body());
        judge referee = judge_of(&site);
        plain_floors plain = plain_floors_of(&site, &referee);
        int start = 0;
        while (!plain_is_walkable(&plain, start)) start++;
        plain_spread(&plain, &start, 1, NG_DIAGONALS_STRICT);
        site.f.options.flags = NG_OPTION_PARTIAL;
        for (int query = 0; query < 10; query++) {
            double x = random_between(&random, -3.9, 3.9);
            ng_vec3 goal = spot(&site, x, 2 * STOREY, random_between(&random, -1.9, 1.9));
            assert_int_equal(find(&site.f, floor_point(&site, &plain.floors.items[start]), goal).outcome, NG_PARTIAL);
            double excess = distance_in_3d(last_point(site.f.path), goal) - distance_to_reached(&plain, &site, goal);
            assert_near(excess, 0, referee.cell_size / 2);
            check_promises(&referee, site.f.path);
        }
        plain_floors_free(&plain);
        judge_free(&referee);
        close_level(&site);
    }
}

TEST(an_end_is_snapped_by_its_distance_in_3d) {
    level site = open_house(3, 0.2);
    add_shape(&site, box_at(0, STOREY + 0.5, 0, 2, 1, 2));
    ng_vec3 in_crate = {0.1, STOREY, 0.1};
    site.f.options.snap = 1;
    assert_int_equal(find(&site.f, at(5, 5), in_crate).outcome, NG_GOAL_BLOCKED);
    ng_vec3 nearest;
    int32_t found = -1;
    OK(ng_grid_nearest_walkable(site.f.grid, in_crate, 1, &nearest, &found, NULL));
    assert_int_equal(found, 0);

    site.f.options.snap = 4;
    OK(ng_grid_nearest_walkable(site.f.grid, in_crate, INFINITY, &nearest, &found, NULL));
    assert_int_equal(found, 1);
    assert_true(find(&site.f, in_crate, at(5, 5)).flags & NG_PATH_START_SNAPPED);
    ng_vec3 first = ng_path_points(site.f.path)[0];
    assert_true(find(&site.f, at(5, 5), in_crate).flags & NG_PATH_GOAL_SNAPPED);
    const ng_vec3 moved[] = {nearest, first, last_point(site.f.path)};
    for (int n = 0; n < COUNT(moved); n++) {
        assert_near(moved[n].y, STOREY, 1e-6);
        assert_true(apart(moved[n], in_crate) >= 1.2 && apart(moved[n], in_crate) <= 1.65);
    }
    close_level(&site);
}

TEST(an_end_deep_in_a_solid_is_blocked_and_one_just_under_its_top_is_on_it) {
    level site = open_level(ground_desc(12, 0.2));
    add_ground(&site, (block){-6, 6, -6, 6, -4, -4, 1});
    add_ground(&site, (block){-3, 3, -3, 3, 3, 3, 3});
    use_body(&site, usual_body());
    static const double in_solid[] = {-0.01, 0, 1, 2.09};
    for (int n = 0; n < COUNT(in_solid); n++) {
        ng_vec3 end = {0.1, in_solid[n], 0.1};
        assert_int_equal(place_at(&site, end).verdict, NG_PLACE_IN_SOLID);
        assert_int_equal(find(&site.f, end, (ng_vec3){1, 3, 1}).outcome, NG_START_BLOCKED);
        assert_int_equal(find(&site.f, (ng_vec3){5, -4, 5}, end).outcome, NG_GOAL_BLOCKED);
    }
    assert_near(place_at(&site, (ng_vec3){0.1, 2.11, 0.1}).point.y, 3, 1e-6);
    assert_near(place_at(&site, (ng_vec3){0.1, -0.5, 0.1}).point.y, -4, 1e-6);
    close_level(&site);
}

TEST(snap_takes_either_end_or_both_off_a_table) {
    level site = open_level(ground_desc(12, 0.1));
    add_ground(&site, (block){-6, 6, -6, 6, 0, 0, 1});
    add_ground(&site, (block){-4, -2, -1, 1, 0.75, 0.75, 0.05});
    add_ground(&site, (block){2, 4, -1, 1, 0.75, 0.75, 0.05});
    use_body(&site, usual_body());
    for (uint32_t on_table = 1; on_table <= 3; on_table++) {
        ng_vec3 start = at(-3, on_table & 1 ? 0 : 4);
        ng_vec3 goal = at(3, on_table & 2 ? 0 : 4);
        site.f.options.snap = 1;
        assert_int_equal(find(&site.f, start, goal).outcome, NG_NO_PATH);
        site.f.options.snap = 2;
        ng_path_info info = find(&site.f, start, goal);
        assert_int_equal(info.outcome, NG_FOUND);
        assert_int_equal(!!(info.flags & NG_PATH_START_SNAPPED) + 2 * !!(info.flags & NG_PATH_GOAL_SNAPPED), on_table);
        ng_vec3 first = ng_path_points(site.f.path)[0];
        ng_vec3 last = last_point(site.f.path);
        assert_near(fabs(first.y) + fabs(last.y), 0, 1e-6);
        assert_true(apart(first, start) < 1.55 && apart(last, goal) < 1.55);
    }
    assert_int_equal(find(&site.f, at(-3.2, 0), at(-2.8, 0)).flags & (NG_PATH_START_SNAPPED | NG_PATH_GOAL_SNAPPED), 0);
    close_level(&site);
}

TEST(snap_does_not_go_through_a_floor_or_a_ceiling) {
    level site = open_level(ground_desc(12, 0.2));
    for (int n = 0; n < 3; n++) add_ground(&site, (block){-6, 6, -6, 6, n * STOREY, n * STOREY, 0.2});
    use_body(&site, usual_body());
    add_shape(&site, box_at(0, STOREY + 0.5, 0, 7, 1, 7));
    site.f.options.snap = 3;
    assert_int_equal(find(&site.f, at(5, 5), (ng_vec3){0, STOREY, 0}).outcome, NG_GOAL_BLOCKED);
    assert_int_equal(find(&site.f, (ng_vec3){0, STOREY, 0}, at(5, 5)).outcome, NG_START_BLOCKED);
    close_level(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_end_takes_the_highest_floor_up_to_half_a_body_above_it_or_else_the_lowest),
        cmocka_unit_test(an_end_that_cannot_stand_on_its_floor_never_moves_to_another),
        cmocka_unit_test(an_end_under_a_ramp_that_is_half_a_body_high_starts_on_top_or_not_at_all),
        cmocka_unit_test(an_end_with_room_around_it_is_never_blocked),
        cmocka_unit_test(a_place_tells_why_it_cannot_be_stood_on),
        cmocka_unit_test(a_cell_lists_its_floors_upwards_and_calls_over_a_rectangle_keep_to_the_lowest),
        cmocka_unit_test(a_grid_counts_its_walkable_floors_and_the_cells_that_have_none),
        cmocka_unit_test(a_flat_world_has_one_floor_in_each_cell),
        cmocka_unit_test(a_partial_path_ends_nearest_to_its_goal_in_3d),
        cmocka_unit_test(an_end_is_snapped_by_its_distance_in_3d),
        cmocka_unit_test(an_end_deep_in_a_solid_is_blocked_and_one_just_under_its_top_is_on_it),
        cmocka_unit_test(snap_takes_either_end_or_both_off_a_table),
        cmocka_unit_test(snap_does_not_go_through_a_floor_or_a_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
