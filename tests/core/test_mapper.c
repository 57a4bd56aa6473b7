/* From shapes to flags and factors, and from points to cells. */
#include "plain.h"

#include "core/grid/grid.h"

enum { SHAPES = 10 };

/* `gap` is how far the probe misses, in cells. */
static void check_flag(const fixture *f, ng_cell cell, double gap, double unsure) {
    if (gap > 1e-3 - 1e-5 && gap < 1e-3 + unsure) return;
    if (ng_grid_is_walkable(f->grid, center(f, cell)) != (gap > 1e-3))
        fail_msg("cell (%d, %d) has the wrong flag at a gap of %g", cell.i, cell.k, gap);
}

TEST(flags_and_factors_match_a_test_of_every_cell_against_every_shape) {
    rng random = {1};
    for (int round = 0; round < rounds(300); round++) {
        ng_world_desc desc = random_desc(&random, round % 7 ? 30 : 140, round % 5 ? 20 : 90);
        desc.unwalkable = 3;
        if (round % 3 == 0) desc.cell_size = 2 * desc.node_radius, desc.node_radius *= random_between(&random, 0.1, 4);
        fixture f = open_world(desc);
        f.grid->map.wide_vectors &= round % 2;
        ng_obstacle shapes[SHAPES];
        for (int n = 0; n < SHAPES; n++) {
            shapes[n] = random_shape(&random, &f, round % 5 ? 1 : 9);
            shapes[n].layer = (uint32_t)random_below(&random, 3);
            if (n % 3 == 2) shapes[n] = as_cost_area(shapes[n], n * 0.25);
            add(&f, shapes[n]);
        }
        plain_grid got = plain_copy(&f);
        for (int at_cell = 0; at_cell < got.width * got.depth; at_cell++) {
            ng_cell cell = {at_cell % got.width, at_cell / got.width};
            double gap = INFINITY, factor = 0;
            for (int n = 0; n < SHAPES; n++) {
                double distance = plain_distance(&shapes[n], center(&f, cell));
                if (shapes[n].flags && distance < 1e-3 * f.cells.cell_size) factor = fmax(factor, shapes[n].cost);
                if (!shapes[n].flags && shapes[n].layer < 2)
                    gap = fmin(gap, (distance - desc.node_radius) / f.cells.cell_size);
            }
            check_flag(&f, cell, gap, 1e-5);
            assert_near(got.factors[at_cell], factor > 0 ? factor : 1, 0);
            assert_int_equal(ng_grid_blocker(f.grid, center(&f, cell)) == 0, got.walkable[at_cell]);
        }
        plain_free(&got);
        close_world(&f);
    }
}

TEST(an_agents_flags_match_the_shapes_within_its_band) {
    rng random = {2};
    for (int round = 0; round < rounds(200); round++) {
        fixture f = open_world(random_desc(&random, 28, 20));
        double cell_size = f.cells.cell_size, radius = random_between(&random, 0.1, 2.5);
        ng_agent agent = use_agent(&f, radius * cell_size, random_between(&random, 0.5, 3) * cell_size);
        f.grid->map.wide_vectors &= round % 2;
        plain_outline outlines[SHAPES];
        for (int n = 0; n < SHAPES; n++) {
            ng_obstacle shape = random_shape(&random, &f, 1);
            if (n < 2) {
                ng_cell tile = random_cell(&random, &f);
                OK(ng_world_write_walkable(f.world, (ng_rect){tile.i, tile.k, 1, 1}, &(uint8_t){0}, NULL));
                shape = box_at(center(&f, tile).x, 0, center(&f, tile).z, cell_size, 1000, cell_size);
            } else {
                add(&f, shape);
            }
            outlines[n] = plain_outline_of(&shape, f.cells.origin.y + agent.step, f.cells.origin.y + agent.height);
        }
        for (int at_cell = 0; at_cell < f.cells.width * f.cells.depth; at_cell++) {
            ng_cell cell = {at_cell % f.cells.width, at_cell / f.cells.width};
            double gap = INFINITY;
            for (int n = 0; n < SHAPES; n++) {
                double clearance = plain_clearance(&outlines[n], center(&f, cell), center(&f, cell), 4 * cell_size);
                gap = fmin(gap, clearance / cell_size - (n < 2 ? radius : sqrt(fmax(radius * radius + 0.25, 0.5))));
            }
            /* The twin's row of discs is a little smaller than a capsule. */
            check_flag(&f, cell, gap, 0.01);
        }
        close_world(&f);
    }
}

TEST(a_box_that_fills_a_cell_blocks_its_four_neighbours_wherever_the_scene_sits) {
    static const double sizes[] = {1, 0.1, 0.3, 0.1}, corners[] = {0, 0, -17.7, 500000};
    for (int n = 0; n < COUNT(sizes); n++) {
        ng_world_desc desc = desc_of(0, 0);
        desc.size_x = desc.size_z = 7 * sizes[n];
        desc.node_radius = sizes[n] / 2;
        desc.origin = at(corners[n], corners[n]);
        fixture f = open_world(desc);
        add(&f, box_at(corners[n] + 3.5 * sizes[n], 0, corners[n] + 3.5 * sizes[n], sizes[n], sizes[n], sizes[n]));
        assert_int_equal(blocked_count(&f), 5);
        close_world(&f);
    }
}

TEST(a_floor_blocks_no_agent_and_a_beam_only_tall_ones) {
    fixture f = open_world(desc_of(9, 1));
    add(&f, box_at(4, -0.5, 0, 100, 1, 100));
    add(&f, box_at(4.5, 1.15, 0.5, 0.2, 0.3, 3));
    assert_int_equal(blocked_count(&f), 9);
    ng_agent agent = use_agent(&f, 0.3, 0.8);
    assert_int_equal(blocked_count(&f), 0);
    agent.step = 0;
    OK(ng_grid_create(f.world, &agent, &f.grid, NULL));
    assert_int_equal(blocked_count(&f), 0);
    use_agent(&f, 0.3, 1.8);
    assert_int_equal(blocked_count(&f), 1);
    agent.height = 2;
    agent.flags = NG_AGENT_OWN_LAYERS;
    agent.unwalkable = 2;
    OK(ng_grid_create(f.world, &agent, &f.grid, NULL));
    assert_int_equal(blocked_count(&f), 0);
    close_world(&f);
}

TEST(a_walled_edge_keeps_agents_in_but_not_the_sphere) {
    ng_world_desc desc = desc_of(10, 8);
    desc.flags = NG_WORLD_EDGE_WALL;
    fixture f = open_world(desc);
    assert_int_equal(blocked_count(&f), 0);
    use_agent(&f, 1.5, 2);
    assert_int_equal(blocked_count(&f), 10 * 8 - 6 * 4);
    close_world(&f);
}

TEST(points_find_their_cell) {
    ng_world_desc desc = desc_of(1, 1);
    desc.node_radius = 0.05;
    desc.size_x = 1.04;
    fixture f = open_world(desc);
    ng_cell cell;
    assert_true(ng_world_cell_at(f.world, at(0.3, 0.7), &cell) && cell.i == 3 && cell.k == 7);
    assert_true(ng_world_cell_at(f.world, at(1.04, 1), &cell) && cell.i == 9 && cell.k == 9);
    const ng_vec3 outside[] = {at(-0.001, 0), at(1.05, 0), at(0, 1.001), at(1e300, 0), at(NAN, 0), at(0, INFINITY)};
    for (int n = 0; n < COUNT(outside); n++) assert_false(ng_world_cell_at(f.world, outside[n], &cell));
    close_world(&f);

    ng_world_info info;
    desc = desc_of(0, 0);
    desc.size_x = 18.5, desc.size_z = 25.5;
    OK(ng_world_desc_check(&desc, &info, sizeof info, NULL));
    assert_true(info.width == 18 && info.depth == 26);
}

TEST(written_costs_take_part_as_areas_do) {
    fixture f = open_world(desc_of(4, 1));
    float factors[4] = {1, 0.25f, 5, 0.25f};
    OK(ng_world_write_costs(f.world, f.all, factors, NULL));
    add(&f, as_cost_area(box_at(1.5, 0, 0.5, 3, 1, 1), 0.5));
    OK(ng_grid_read_costs(f.grid, f.all, factors, NULL));
    assert_memory_equal(factors, ((float[]){0.5f, 0.5f, 5, 0.25f}), sizeof factors);
    close_world(&f);
}

TEST(rotations_follow_unitys_order_and_survive_a_round_trip) {
    ng_vec3 turned = ng_quat_rotate(ng_quat_from_euler((ng_vec3){90, 90, 0}), (ng_vec3){0, 1, 0});
    assert_near(turned.x, 1, 1e-15);
    rng random = {3};
    for (int round = 0; round < 1000; round++) {
        ng_vec3 degrees = {round % 10 ? random_between(&random, -89, 89) : 90, 0, 0};
        degrees.y = random_between(&random, -179, 179);
        degrees.z = round % 10 ? random_between(&random, -179, 179) : 0;
        ng_vec3 back = ng_quat_to_euler(ng_quat_from_euler(degrees));
        assert_near(fabs(back.x - degrees.x) + fabs(back.y - degrees.y) + fabs(back.z - degrees.z), 0, 1e-9);
        assert_near(ng_quat_from_euler((ng_vec3){0, 7 * degrees.y, 0}).y, sin(7 * degrees.y * NG_PI / 360), 1e-14);
    }
    ng_quat halfway =
        ng_quat_slerp(ng_quat_from_euler((ng_vec3){0, 170, 0}), ng_quat_from_euler((ng_vec3){0, -150, 0}), 0.75);
    assert_near(ng_quat_to_euler(halfway).y, -160, 1e-12);
}

TEST(tiles_are_tested_at_the_radius_itself_and_a_margin_follows_its_curve) {
    enum { TILES = 12 };
    rng random = {28};
    for (int round = 0; round < rounds(120); round++) {
        fixture f = open_world(desc_of(200, 30));
        ng_cell tiles[TILES];
        for (int n = 0; n < TILES; n++) {
            tiles[n] = random_cell(&random, &f);
            write_tiles(&f, (ng_rect){tiles[n].i, tiles[n].k, 1, 1}, false);
        }
        double radius = random_between(&random, 0.05, round % 4 ? 3 : 14);
        double margin = random_between(&random, 0.1, round % 3 ? 4 : 90);
        use_margin(&f, radius, margin);
        plain_grid got = plain_copy(&f);
        for (int at_cell = 0; at_cell < 200 * 30; at_cell++) {
            ng_cell cell = {at_cell % 200, at_cell / 200};
            double distance = INFINITY;
            for (int n = 0; n < TILES; n++)
                distance = fmin(
                    distance, hypot(fmax(abs(cell.i - tiles[n].i) - 0.5, 0), fmax(abs(cell.k - tiles[n].k) - 0.5, 0)));
            check_flag(&f, cell, distance - radius, 1e-5);
            double curve = fmin(fmax(pow((radius + margin) / distance, 2), 1), NG_MAX_COST);
            if (got.walkable[at_cell] &&
                (got.factors[at_cell] < curve * 0.99 || got.factors[at_cell] > (curve > 1 ? curve * 1.5626 : 1)))
                fail_msg("a cell at %g has the factor %g, and the curve gives %g", distance, got.factors[at_cell],
                         curve);
        }
        plain_free(&got);
        close_world(&f);
    }
}

TEST(a_slim_body_fits_a_corridor_of_tiles) {
    fixture f = open_map("####### #.....# #####.# #.....# #######");
    use_agent(&f, 0.45, 2);
    assert_near(find(&f, at(1.5, 1.5), at(1.5, 3.5)).cost, 10, 0);
    use_agent(&f, 0.51, 2);
    assert_int_equal(find(&f, at(1.5, 1.5), at(1.5, 3.5)).outcome, NG_START_BLOCKED);
    close_world(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_and_factors_match_a_test_of_every_cell_against_every_shape),
        cmocka_unit_test(an_agents_flags_match_the_shapes_within_its_band),
        cmocka_unit_test(a_box_that_fills_a_cell_blocks_its_four_neighbours_wherever_the_scene_sits),
        cmocka_unit_test(a_floor_blocks_no_agent_and_a_beam_only_tall_ones),
        cmocka_unit_test(a_walled_edge_keeps_agents_in_but_not_the_sphere),
        cmocka_unit_test(points_find_their_cell),
        cmocka_unit_test(written_costs_take_part_as_areas_do),
        cmocka_unit_test(rotations_follow_unitys_order_and_survive_a_round_trip),
        cmocka_unit_test(tiles_are_tested_at_the_radius_itself_and_a_margin_follows_its_curve),
        cmocka_unit_test(a_slim_body_fits_a_corridor_of_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
