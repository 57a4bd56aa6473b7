/* Lines of sight, and paths that a body can walk. */
#include "core/plan/path.h"
#include "plain.h"

static ng_vec3 random_point_in(rng *random, const fixture *f, ng_cell cell) {
    ng_vec3 point = center(f, cell);
    point.x += random_between(random, -0.499, 0.499) * f->cells.cell_size;
    point.z += random_between(random, -0.499, 0.499) * f->cells.cell_size;
    return point;
}

/* Whether a segment meets a cell of size 1 that is grown by `grown`, by clipping it to the cell's sides. */
static bool meets_cell(ng_vec3 from, ng_vec3 to, int i, int k, double grown) {
    double enter = 0, leave = 1;
    for (int axis = 0; axis < 2; axis++) {
        double start = axis ? from.z - k : from.x - i, way = axis ? to.z - from.z : to.x - from.x;
        if (way == 0 && (start < -grown || start > 1 + grown)) return false;
        if (way == 0) continue;
        enter = fmax(enter, fmin((-grown - start) / way, (1 + grown - start) / way));
        leave = fmin(leave, fmax((-grown - start) / way, (1 + grown - start) / way));
    }
    return enter <= leave;
}

static bool meets_a_wall(const plain_grid *plain, ng_vec3 from, ng_vec3 to, double grown) {
    for (int k = (int)fmin(from.z, to.z) - 1; k <= (int)fmax(from.z, to.z) + 1; k++) {
        for (int i = (int)fmin(from.x, to.x) - 1; i <= (int)fmax(from.x, to.x) + 1; i++) {
            if (!plain_is_free(plain, i, k) && meets_cell(from, to, i, k, grown)) return true;
        }
    }
    return false;
}

TEST(line_of_sight_is_exact_and_symmetric) {
    rng random = {16};
    for (int round = 0; round < rounds(300); round++) {
        fixture f = open_random_map(&random, 16, 12, 0.08);
        plain_grid plain = plain_copy(&f);
        for (int n = 0; n < 200; n++) {
            ng_vec3 ends[2];
            for (int end = 0; end < 2; end++)
                ends[end] = n % 2 ? center(&f, random_cell(&random, &f))
                                  : random_point_in(&random, &f, random_cell(&random, &f));
            int32_t forth, back;
            OK(ng_grid_line_is_clear(f.grid, ends[0], ends[1], &forth, NULL));
            OK(ng_grid_line_is_clear(f.grid, ends[1], ends[0], &back, NULL));
            assert_int_equal(forth, back);
            assert_int_equal(forth, !meets_a_wall(&plain, ends[0], ends[1], 1e-9));
        }
        plain_free(&plain);
        close_world(&f);
    }
}

TEST(a_line_that_creeps_along_a_border_is_tested_on_the_side_where_it_is) {
    fixture f = open_map(".......... ...#......");
    int32_t clear;
    OK(ng_grid_line_is_clear(f.grid, at(0.5, 1 + 5e-8), at(9.5, 1 - 3e-8), &clear, NULL));
    assert_false(clear);
    close_world(&f);
}

static double cost_along(const plain_grid *plain, const ng_path *path) {
    const ng_vec3 *points = ng_path_points(path);
    double cost = 0;
    for (size_t n = 1; n < ng_path_point_count(path); n++) {
        double dx = points[n].x - points[n - 1].x, dz = points[n].z - points[n - 1].z;
        int samples = 1 + (int)(200 * hypot(dx, dz));
        for (int sample = 0; sample < samples; sample++) {
            double t = (sample + 0.5) / samples;
            cost += hypot(dx, dz) / samples *
                    plain->factors[(int)(points[n - 1].z + t * dz) * plain->width + (int)(points[n - 1].x + t * dx)];
        }
    }
    return cost;
}

TEST(without_an_agent_smoothed_paths_keep_to_walkable_cells_and_cost_no_more) {
    rng random = {17};
    for (int round = 0; round < rounds(1200); round++) {
        fixture f = open_random_map(&random, round % 9 ? 24 : 100, 16, random_between(&random, 0, 0.35));
        bool has_costs = round % 5 == 0;
        for (int n = 0; n < 4 && has_costs; n++) add(&f, as_cost_area(random_shape(&random, &f, 2), n ? 3 : 0.5));
        plain_grid plain = plain_copy(&f);
        f.options.diagonals = (uint32_t)round % 4;
        bool grazes =
            f.options.diagonals == NG_DIAGONALS_ALWAYS || (f.options.diagonals == NG_DIAGONALS_LOOSE && has_costs);
        /* Costs are only sampled here; and a cell path may touch corners that the line keeps a hair away from. */
        bool touches = f.options.diagonals == NG_DIAGONALS_ALWAYS || f.options.diagonals == NG_DIAGONALS_LOOSE;
        double slack = has_costs ? 0.01 : touches ? 1e-4 : 1e-12;
        for (int n = 0; n < 20; n++) {
            ng_vec3 ends[2];
            for (int end = 0; end < 2; end++)
                ends[end] = n % 4 < 2 ? center(&f, random_free_cell(&random, &f))
                                      : random_point_in(&random, &f, random_free_cell(&random, &f));
            f.options.smooth = n % 2 ? NG_SMOOTH_CURVE : NG_SMOOTH_LINE;
            f.options.algorithm = n % 5 ? NG_ALGORITHM_AUTO : NG_ALGORITHM_GREEDY;
            ng_path_info info = find(&f, ends[0], ends[1]);
            if (info.outcome != NG_FOUND) continue;
            const ng_vec3 *points = ng_path_points(f.path);
            size_t count = ng_path_point_count(f.path);
            assert_memory_equal(&points[0], &ends[0], sizeof *ends);
            assert_memory_equal(&points[count - 1], &ends[1], sizeof *ends);
            for (size_t point = 1; point < count; point++) {
                ng_vec3 a = points[point - 1], b = points[point];
                if (meets_a_wall(&plain, a, b, grazes ? -1e-6 : 1e-9))
                    fail_msg("round %d meets a wall from (%.9g, %.9g) to (%.9g, %.9g)", round, a.x, a.z, b.x, b.z);
            }
            double cost = has_costs && n % 4 == 0 ? cost_along(&plain, f.path) : info.length;
            if (n % 4 == 0 && cost > info.cost * (1 + slack))
                fail_msg("round %d costs %.9g smoothed, and %.9g by cells", round, cost, info.cost);
            int32_t walkable;
            OK(ng_path_is_walkable(f.path, f.grid, count / 2, &walkable, NULL));
            assert_true(walkable);
        }
        plain_free(&plain);
        close_world(&f);
    }
}

TEST(a_hundred_thousand_smoothed_paths_never_touch_a_true_shape) {
    enum { SHAPES = 9 };
    rng random = {18};
    for (int swept = 0, round = 0; swept < rounds(100000); round++) {
        ng_world_desc desc = random_desc(&random, 22, 16);
        desc.flags = round % 4 ? 0 : NG_WORLD_EDGE_WALL;
        fixture f = open_world(desc);
        double cell = f.cells.cell_size;
        ng_agent agent =
            use_agent(&f, random_between(&random, 0.05, 1.3) * cell, random_between(&random, 0.5, 3) * cell);
        plain_outline outlines[SHAPES];
        for (int n = 0; n < SHAPES; n++) {
            ng_obstacle shape = random_shape(&random, &f, n % 3 ? 0.7 : 0.1);
            if (n < round % 3) {
                ng_cell tile = random_cell(&random, &f);
                OK(ng_world_write_walkable(f.world, (ng_rect){tile.i, tile.k, 1, 1}, &(uint8_t){0}, NULL));
                shape = box_at(center(&f, tile).x, 0, center(&f, tile).z, cell, 1000, cell);
            } else {
                add(&f, shape);
            }
            outlines[n] = plain_outline_of(&shape, f.cells.origin.y + agent.step, f.cells.origin.y + agent.height);
        }
        if (round % 7 == 0) add(&f, as_cost_area(random_shape(&random, &f, 3), 2.5));
        f.options.diagonals = round % 5 ? NG_DIAGONALS_STRICT : NG_DIAGONALS_NONE;
        for (int trip = 0; trip < 55; trip++) {
            ng_vec3 start = random_point_in(&random, &f, random_cell(&random, &f)),
                    goal = random_point_in(&random, &f, random_free_cell(&random, &f));
            f.options.smooth = trip % 11 == 0 ? NG_SMOOTH_CORNERS : trip % 2 ? NG_SMOOTH_LINE : NG_SMOOTH_CURVE;
            if (find(&f, start, goal).outcome != NG_FOUND) continue;
            swept += f.options.smooth != NG_SMOOTH_CORNERS;
            const ng_vec3 *points = ng_path_points(f.path);
            for (size_t n = 0; n + 1 < ng_path_point_count(f.path); n++) {
                for (int shape = 0; shape < SHAPES; shape++) {
                    double gap = plain_clearance(&outlines[shape], points[n], points[n + 1], agent.radius);
                    if (gap < agent.radius - 1e-6 * cell)
                        fail_msg("round %d passes %g from a shape, with radius %g", round, gap, agent.radius);
                }
            }
        }
        close_world(&f);
    }
}

TEST(a_gap_of_two_radii_and_two_cells_is_always_passed) {
    rng random = {19};
    for (int round = 0; round < rounds(600); round++) {
        fixture f = open_world(desc_of(50, 50));
        double radius = round % 3 ? random_between(&random, 0.5, 4) : 0.5,
               gap = round % 2 ? 2 * radius + 2 : 2 * radius - 0.01;
        ng_quat turn = ng_quat_from_euler((ng_vec3){0, random_between(&random, 0, 180), 0});
        ng_vec3 across = ng_quat_rotate(turn, at(0, 1)), through = ng_quat_rotate(turn, at(12, 0)),
                middle = random_point_in(&random, &f, (ng_cell){25, 25});
        for (int side = -1; side <= 1; side += 2) {
            ng_obstacle wall = box_at(middle.x + side * (50 + gap / 2) * across.x, 0,
                                      middle.z + side * (50 + gap / 2) * across.z, 9, 3, 100);
            wall.rotation = turn;
            add(&f, wall);
        }
        use_agent(&f, radius, 2);
        ng_path_info info =
            find(&f, at(middle.x - through.x, middle.z - through.z), at(middle.x + through.x, middle.z + through.z));
        assert_int_equal(info.outcome, round % 2 ? NG_FOUND : NG_NO_PATH);
        close_world(&f);
    }
}

TEST(a_line_round_a_sphere_is_within_one_per_cent_of_the_shortest) {
    rng random = {20};
    for (int round = 0; round < rounds(100); round++) {
        double ball = random_between(&random, 5, 40), body = random_between(&random, 1, 10), reach = ball + body,
               distance = reach + random_between(&random, 1, 40);
        ng_vec3 way =
            ng_quat_rotate(ng_quat_from_euler((ng_vec3){0, random_between(&random, 0, 360), 0}), at(distance, 0));
        fixture f = open_world(desc_of(200, 200));
        add(&f, sphere_at(100, 1, 100, ball));
        use_agent(&f, body, 2);
        f.options.smooth = NG_SMOOTH_LINE;
        double shortest = 2 * sqrt(distance * distance - reach * reach) + 2 * reach * asin(reach / distance);
        double length = find(&f, at(100 - way.x, 100 - way.z), at(100 + way.x, 100 + way.z)).length;
        if (length < shortest - 1e-6 || length > shortest * 1.01) fail_msg("%g against %g", length, shortest);
        close_world(&f);
    }
}

static double sharpest_turn(const ng_path *path) {
    double headings[512], sharpest = 0;
    size_t count = ng_path_copy_headings(path, headings, COUNT(headings));
    assert_in_range(count, 2, COUNT(headings));
    for (size_t n = 1; n < count; n++) sharpest = fmax(sharpest, fabs(remainder(headings[n] - headings[n - 1], 360)));
    return sharpest;
}

TEST(a_curve_with_room_turns_by_at_most_twenty_degrees) {
    rng random = {21};
    for (int round = 0; round < rounds(1000); round++) {
        fixture f = open_world(desc_of(80, 40));
        for (int n = 0; n < 3; n++) {
            ng_obstacle wall = box_at(20 + 20 * n, 0, n % 2 ? 40 : 0, random_between(&random, 0.1, 5), 3, 50);
            wall.rotation = ng_quat_from_euler((ng_vec3){0, round % 3 ? random_between(&random, -12, 12) : 0, 0});
            add(&f, wall);
        }
        if (round % 2) use_agent(&f, random_between(&random, 0.1, 1.5), 2);
        f.options.smooth = NG_SMOOTH_CURVE;
        assert_int_equal(find(&f, at(2, random_between(&random, 1, 39)), at(78, 3)).outcome, NG_FOUND);
        if (sharpest_turn(f.path) > 20) fail_msg("round %d turns by %g degrees", round, sharpest_turn(f.path));
        close_world(&f);
    }
}

TEST(spacing_keeps_the_corners_and_headings_follow_the_way) {
    fixture f = open_map("..... ####. ####.");
    double headings[8];
    ng_vec3 points[8];
    f.options.spacing = 1.5;
    find(&f, at(0.5, 0.5), at(4.5, 2.5));
    assert_int_equal(ng_path_copy_points(f.path, points, 8), 6);
    assert_int_equal(ng_path_copy_headings(f.path, headings, 8), 6);
    assert_near(points[1].x, 0.5 + 4.0 / 3, 1e-12);
    assert_true(points[3].x == 4.5 && points[3].z == 0.5 && points[4].z == 1.5);
    assert_memory_equal(headings, ((double[]){90, 90, 90, 0, 0, 0}), 6 * sizeof(double));
    int32_t walkable;
    add(&f, sphere_at(1.5, 0, 0.5, 0.1));
    OK(ng_path_is_walkable(f.path, f.grid, 0, &walkable, NULL));
    assert_false(walkable);
    OK(ng_path_is_walkable(f.path, f.grid, 2, &walkable, NULL));
    assert_true(walkable);
    close_world(&f);
}

TEST(a_margin_keeps_routes_from_walls_but_closes_no_gap) {
    fixture f = open_world(desc_of(60, 40));
    ng_obstacle rock = sphere_at(30, 1, 20, 5);
    add(&f, rock);
    ng_agent agent = use_agent(&f, 1, 2);
    agent.margin = 3;
    OK(ng_grid_create(f.world, &agent, &f.grid, NULL));
    f.options.smooth = NG_SMOOTH_LINE;
    assert_int_equal(find(&f, at(2, 20), at(58, 20)).outcome, NG_FOUND);
    plain_outline outline = plain_outline_of(&rock, 0, 2);
    for (size_t n = 1; n < ng_path_point_count(f.path); n++)
        assert_true(plain_clearance(&outline, ng_path_points(f.path)[n - 1], ng_path_points(f.path)[n], 9) > 3.2);
    add(&f, box_at(30, 1, 0, 2, 2, 72));
    assert_int_equal(find(&f, at(2, 20), at(58, 20)).outcome, NG_FOUND);
    close_world(&f);
}

TEST(a_wider_margin_keeps_no_nearer_to_a_corner) {
    static const double margins[] = {0.3, 0.45, 0.6, 0.8, 1, 2, 4};
    ng_world_desc desc = desc_of(4, 4);
    desc.node_radius = 0.025;
    desc.flags = NG_WORLD_EDGE_WALL;
    fixture f = open_world(desc);
    ng_obstacle block = box_at(1.4, 1, 2.6, 2.8, 2, 2.8);
    add(&f, block);
    plain_outline outline = plain_outline_of(&block, 0, 2);
    f.options.smooth = NG_SMOOTH_LINE;
    for (int margin = 0; margin < COUNT(margins); margin++) {
        use_margin(&f, 0.2, margins[margin]);
        assert_int_equal(find(&f, at(0.6, 0.6), at(3.4, 3.4)).outcome, NG_FOUND);
        for (size_t n = 1; n < ng_path_point_count(f.path); n++) {
            double gap = plain_clearance(&outline, ng_path_points(f.path)[n - 1], ng_path_points(f.path)[n], 9);
            if (gap < 0.42) fail_msg("a margin of %g passes %g from the wall of a hall of 1.2", margins[margin], gap);
        }
    }
    close_world(&f);
}

TEST(a_curve_costs_at_most_a_hundredth_more_than_its_cells) {
    enum { SIDE = 40, SAMPLES = 20000 };
    rng random = {22};
    static float factors[SIDE * SIDE];
    for (int round = 0; round < rounds(40); round++) {
        fixture f = open_world(desc_of(SIDE, SIDE));
        for (int n = 0; n < SIDE * SIDE; n++)
            factors[n] = (float)pow(round % 2 ? 10 : 2, random_between(&random, -1, 2));
        OK(ng_world_write_costs(f.world, f.all, factors, NULL));
        f.options.smooth = NG_SMOOTH_CURVE;
        ng_vec3 start = center(&f, random_cell(&random, &f));
        ng_path_info info = find(&f, start, center(&f, random_cell(&random, &f)));
        const ng_vec3 *points = ng_path_points(f.path);
        double cost = 0;
        for (size_t n = 1; n < ng_path_point_count(f.path); n++) {
            ng_vec3 way = {points[n].x - points[n - 1].x, 0, points[n].z - points[n - 1].z};
            for (int sample = 0; sample < SAMPLES; sample++) {
                double share = (sample + 0.5) / SAMPLES;
                int cell = (int)(points[n - 1].z + share * way.z) * SIDE + (int)(points[n - 1].x + share * way.x);
                cost += factors[cell] * hypot(way.x, way.z) / SAMPLES;
            }
        }
        assert_true(cost <= 1.0101 * info.cost);
        close_world(&f);
    }
}

/* The sides of a polygon round a circle are 2 r tan(turn / 2) long. */
TEST(the_arcs_of_a_curve_have_the_radius_that_its_points_go_round) {
    rng random = {24};
    int sides = 0;
    for (int round = 0; round < rounds(200); round++) {
        fixture f = open_random_map(&random, 48, 36, 0.25);
        f.options.smooth = NG_SMOOTH_CURVE;
        find(&f, center(&f, random_free_cell(&random, &f)), center(&f, random_free_cell(&random, &f)));
        const route *way = &f.path->route;
        for (size_t n = 0; n < way->arcs.count; n++) {
            route_arc arc = way->arcs.items[n];
            assert_true(arc.first > 0 && arc.first <= arc.last && arc.last + 1 < way->points.count);
            for (const ng_vec3 *at = way->points.items + arc.first; at < way->points.items + arc.last; at++, sides++) {
                double turn = asin(fabs(vec2_cross(way_from_above(at[-1], at[0]), way_from_above(at[0], at[1]))));
                assert_near(distance_from_above(at[0], at[1]), 2 * arc.radius * tan(turn / 2), 1e-6);
            }
        }
        close_world(&f);
    }
    assert_true(sides > rounds(200));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_of_sight_is_exact_and_symmetric),
        cmocka_unit_test(a_line_that_creeps_along_a_border_is_tested_on_the_side_where_it_is),
        cmocka_unit_test(without_an_agent_smoothed_paths_keep_to_walkable_cells_and_cost_no_more),
        cmocka_unit_test(a_hundred_thousand_smoothed_paths_never_touch_a_true_shape),
        cmocka_unit_test(a_gap_of_two_radii_and_two_cells_is_always_passed),
        cmocka_unit_test(a_line_round_a_sphere_is_within_one_per_cent_of_the_shortest),
        cmocka_unit_test(a_curve_with_room_turns_by_at_most_twenty_degrees),
        cmocka_unit_test(spacing_keeps_the_corners_and_headings_follow_the_way),
        cmocka_unit_test(a_margin_keeps_routes_from_walls_but_closes_no_gap),
        cmocka_unit_test(a_wider_margin_keeps_no_nearer_to_a_corner),
        cmocka_unit_test(a_curve_costs_at_most_a_hundredth_more_than_its_cells),
        cmocka_unit_test(the_arcs_of_a_curve_have_the_radius_that_its_points_go_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
