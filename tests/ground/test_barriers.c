/* Why there is no path. A value that is said to open a way is tried, and so is one a little short of it. */
#include "sites.h"

static const ng_vec3 west = {-5, 0, 0};

/* Two yards, with three metres between them. */
static level open_yards(double rise) {
    level site = open_level(ground_desc(14, 0.1));
    add_ground(&site, (block){-7, -1.5, -2, 2, 0, 0, 5});
    add_ground(&site, (block){1.5, 7, -2, 2, rise, rise, 9});
    return site;
}

static ng_barrier barrier_to(level *site, ng_vec3 goal, uint64_t max_cells) {
    ng_barrier found;
    use_body(site, usual_body());
    OK(ng_find_barrier(site->f.grid, west, goal, NULL, max_cells, &found, sizeof found, NULL));
    return found;
}

static void check_barrier(level *site, double rise, uint32_t kind, double value) {
    ng_vec3 goal = {5, rise, 0};
    ng_barrier found = barrier_to(site, goal, NG_UNLIMITED);
    assert_string_equal(ng_barrier_name(found.kind), ng_barrier_name(kind));
    assert_int_equal(found.flags, NG_BARRIER_OPENS);
    assert_near(found.value, value, 0.08 * value);
    assert_true(found.before.x > -2.2 && found.before.x < found.beyond.x && found.beyond.x < 2.2);
    if (kind != NG_BARRIER_NARROWS) assert_int_equal(find(&site->f, west, found.before).outcome, NG_FOUND);
    assert_int_not_equal(find(&site->f, west, found.beyond).outcome, NG_FOUND);
    ng_agent body = usual_body();
    double *const settings[] = {NULL, &body.step, &body.max_slope, &body.height, &body.radius, &body.drop};
    *settings[kind] = found.value;
    use_body(site, body);
    assert_int_equal(find(&site->f, west, goal).outcome, NG_FOUND);
    close_level(site);
}

static void add_stairs(level *site, double riser) {
    for (int n = 0; n < 5; n++)
        add_ground(site, (block){-1.5 + 0.6 * n, 1.5, -2, -0.5, riser * (n + 1), riser * (n + 1), riser});
}

static void add_lintel(level *site, double x, double underside) {
    add_ground(site, (block){x, x + 0.2, -3, 3, underside + 5, underside + 5, 5});
}

TEST(the_stairs_are_named_though_a_cliff_is_nearer) {
    for (int n = 0; n < 4; n++) {
        double riser = 0.33 + 0.11 * n;
        level site = open_yards(5 * riser);
        add_ground(&site, (block){-1.5, 1.5, -2, 2, 0, 0, 1});
        add_stairs(&site, riser);
        check_barrier(&site, 5 * riser, NG_BARRIER_RISE, riser);
    }
}

TEST(a_ramp_is_a_slope_and_a_lintel_is_a_ceiling) {
    level site = open_yards(1.2);
    add_ground(&site, (block){-1.5, 0.5, -2, 2, 0, 0, 1});
    add_ground(&site, (block){0.5, 1.5, -2, 2, 0, 1.2, 1});
    check_barrier(&site, 1.2, NG_BARRIER_SLOPE, 51);
    site = open_yards(0);
    add_ground(&site, (block){-1.5, 1.5, -2, 2, 0, 0, 1});
    add_lintel(&site, 0, 1.45);
    check_barrier(&site, 0, NG_BARRIER_CEILING, 1.45);
}

TEST(a_plank_is_too_narrow_and_a_ledge_is_a_fall) {
    level site = open_yards(0);
    add_ground(&site, (block){-1.5, 1.5, -0.2, 0.3, 0, 0, 1});
    check_barrier(&site, 0, NG_BARRIER_NARROWS, 0.24);
    site = open_yards(-3);
    add_ground(&site, (block){-1.5, 1.5, -2, 2, 0, 0, 9});
    check_barrier(&site, -3, NG_BARRIER_FALL, 3);
}

TEST(of_two_things_in_the_way_the_first_is_named) {
    level site = open_yards(2);
    add_ground(&site, (block){-1.5, 1.5, -2, 2, 0, 0, 1});
    add_stairs(&site, 0.4);
    add_lintel(&site, -3.5, 1.6);
    ng_barrier found = barrier_to(&site, (ng_vec3){5, 2, 0}, NG_UNLIMITED);
    assert_true(found.kind == NG_BARRIER_CEILING && found.flags == (NG_BARRIER_OPENS | NG_BARRIER_HAS_MORE));
    assert_near(found.value, 1.6, 1e-9);
    assert_true(found.before.x < -3.5 && found.beyond.x > -3.3 && found.beyond.x < -2.5);
    close_level(&site);
}

TEST(what_no_body_passes_is_shown_where_the_sides_come_nearest) {
    level site = open_yards(0);
    add_ground(&site, (block){-1.5, 0.5, 1, 2, 0, 0, 1});
    ng_barrier gap = barrier_to(&site, at(5, 0), NG_UNLIMITED);
    assert_true(gap.kind == NG_BARRIER_GAP && gap.flags == 0 && gap.before.z > 1 && gap.beyond.z > 1);
    assert_near(apart(gap.before, gap.beyond), 1.7, 0.11);
    add_ground(&site, (block){-1.5, 1.5, -2, 2, 0, 0, 1});
    assert_int_equal(barrier_to(&site, at(5, 0), NG_UNLIMITED).kind, NG_BARRIER_NONE);
    int door = add_shape(&site, box_at(3, 2, 0, 0.2, 4, 5));
    ng_barrier wall = barrier_to(&site, at(5, 0), NG_UNLIMITED);
    assert_true(wall.kind == NG_BARRIER_WALL && wall.flags == 0 && wall.obstacle == site.pieces[door].id);
    assert_int_equal(barrier_to(&site, at(3, 0), NG_UNLIMITED).kind, NG_BARRIER_NONE);
    close_level(&site);
}

TEST(with_no_cells_to_spend_a_barrier_has_a_kind_and_no_value) {
    level site = open_yards(0.5);
    add_ground(&site, (block){-1.5, 1.5, -2, 2, 0, 0, 1});
    ng_barrier found = barrier_to(&site, (ng_vec3){5, 0.5, 0}, 0);
    assert_true(found.kind == NG_BARRIER_RISE && found.flags == 0 && found.before.x < 1.5 && found.beyond.x > 1.5);
    assert_string_equal(ng_barrier_setting(found.kind), "step");
    close_level(&site);
}

TEST(a_flat_world_has_barriers_too) {
    fixture f = open_world(desc_of(20, 9));
    ng_obstacle_id fence = add(&f, box_at(10, 0.2, 4.5, 1, 0.4, 12));
    ng_barrier found;
    OK(ng_find_barrier(f.grid, at(2, 4), at(17, 4), NULL, NG_UNLIMITED, &found, sizeof found, NULL));
    assert_true(found.kind == NG_BARRIER_WALL && found.obstacle == fence);
    use_agent(&f, 0.4, 2);
    OK(ng_find_barrier(f.grid, at(2, 4), at(17, 4), NULL, NG_UNLIMITED, &found, sizeof found, NULL));
    assert_int_equal(found.kind, NG_BARRIER_RISE);
    assert_near(found.value, 0.405, 0.0051);
    assert_int_equal(ng_find_barrier(f.grid, at(NAN, 4), at(17, 4), NULL, 0, &found, sizeof found, NULL),
                     NG_ERROR_ARGUMENT);
    close_world(&f);
}

TEST(of_two_kerbs_the_higher_is_shown_and_a_shut_door_is_named_and_not_the_wall_beside_it) {
    level site = open_yards(0.95);
    add_ground(&site, (block){-1.5, 1.5, -2, 2, 0.4, 0.4, 1});
    ng_barrier kerb = barrier_to(&site, (ng_vec3){5, 0.95, 0}, NG_UNLIMITED);
    assert_true(kerb.kind == NG_BARRIER_RISE && kerb.before.x > 1 && kerb.beyond.x < 2);
    assert_near(kerb.value, 0.55, 1e-9);
    close_level(&site);
    site = open_yards(0);
    add_ground(&site, (block){-1.5, 1.5, -2, 2, 0, 0, 1});
    add_ground(&site, (block){0, 0.1, -3, 0.5, 3, 3, 3});
    int door = add_shape(&site, box_at(0, 1.5, 1.5, 0.5, 3, 2));
    ng_barrier wall = barrier_to(&site, at(5, 0), NG_UNLIMITED);
    assert_true(wall.kind == NG_BARRIER_WALL && wall.flags == 0 && wall.obstacle == site.pieces[door].id);
    close_level(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stairs_are_named_though_a_cliff_is_nearer),
        cmocka_unit_test(a_ramp_is_a_slope_and_a_lintel_is_a_ceiling),
        cmocka_unit_test(a_plank_is_too_narrow_and_a_ledge_is_a_fall),
        cmocka_unit_test(of_two_things_in_the_way_the_first_is_named),
        cmocka_unit_test(what_no_body_passes_is_shown_where_the_sides_come_nearest),
        cmocka_unit_test(with_no_cells_to_spend_a_barrier_has_a_kind_and_no_value),
        cmocka_unit_test(a_flat_world_has_barriers_too),
        cmocka_unit_test(of_two_kerbs_the_higher_is_shown_and_a_shut_door_is_named_and_not_the_wall_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
