/* Lines over the navigation mesh, against the true shapes and against the lines on cells. */
#include "course.h"

enum { COURSES = 96, EDITS = 6, LINES_AN_EDIT = 45 };

typedef struct tally {
    int lines;
    double sum, worst; /* Of each line's cost over that of the line on cells. */
} tally;

static ng_path_info find_on_cells(fixture *f, ng_vec3 start, ng_vec3 goal) {
    ng_options own = f->options;
    f->options.algorithm = NG_ALGORITHM_AUTO;
    f->options.smooth = NG_SMOOTH_LINE;
    ng_path_info info = find(f, start, goal);
    f->options = own;
    return info;
}

/* Returns whether there is a way. */
static bool judge_trip(course *self, int round, tally *total) {
    fixture *f = &self->level.f;
    ng_vec3 start = random_end(self);
    ng_vec3 goal = random_end(self);
    ng_path_info cell_path = find_on_cells(f, start, goal);
    double on_cells = sampled_cost(self, f->path);
    bool is_curved = total->lines % 8 == 7;
    f->options.smooth = is_curved ? NG_SMOOTH_CURVE : NG_SMOOTH_LINE;
    ng_path_info info = find(f, start, goal);
    assert_int_equal(info.outcome, cell_path.outcome);
    if (info.outcome != NG_FOUND) return false;
    assert_false(info.flags & NG_PATH_OPTIMAL);
    assert_near(apart(ng_path_points(f->path)[0], start) + apart(last_point(f->path), goal), 0, 1e-9);
    check_room(self, f->path);
    double cost = sampled_cost(self, f->path);
    if (fabs(info.cost - cost) > (self->has_costs ? 0.03 * cost + cost_of_two_cells(self) : 1e-6 * cost))
        fail_msg("round %d: it says that it costs %g, but costs %g", round, info.cost, cost);
    double share = (cost + 1e-9) / (on_cells + 1e-9);
    if (cost > dearest_allowed(self, on_cells, cell_path.cost))
        fail_msg("round %d: it costs %g, and on cells %g", round, cost, on_cells);
    total->lines++;
    total->sum += share;
    total->worst = fmax(total->worst, share);
    return true;
}

TEST(twenty_thousand_lines_among_edits_are_clear_and_nearly_as_cheap_as_those_on_cells) {
    tally totals[2] = {{0}};
    int grazes = 0;
    for (int round = 0; round < rounds(COURSES); round++) {
        course *self = open_course(round);
        if (round % 3) prepare_navmesh(self->level.f.grid);
        for (int edit = 0; edit < EDITS; edit++) {
            for (int found = 0; found < LINES_AN_EDIT;) found += judge_trip(self, round, &totals[self->has_costs]);
            grazes += self->referee.grazes;
            edit_course(self);
        }
        close_course(self);
    }
    for (int has_costs = 0; has_costs < 2; has_costs++) {
        const tally *total = &totals[has_costs];
        print_message("%d lines: %.4f of the cost on cells, and at worst %.4f\n", total->lines,
                      total->sum / total->lines, total->worst);
    }
    assert_true(totals[0].sum <= 1.015 * totals[0].lines);
    assert_true(totals[1].sum <= 1.03 * totals[1].lines);
    assert_in_range(grazes, 0, (totals[0].lines + totals[1].lines) / 4000 + 1);
}

static uint64_t hash_of_path(const ng_path *path) {
    return hash_bytes((uint64_t)ng_path_outcome(path), ng_path_points(path),
                      ng_path_point_count(path) * sizeof(ng_vec3));
}

TEST(a_search_in_slices_among_edits_gives_what_a_whole_one_gives_after_them) {
    for (int round = 0; round < rounds(40); round++) {
        course *self = open_course(round);
        fixture *f = &self->level.f;
        if (round % 3 == 0) prepare_navmesh(f->grid);
        for (int trip = 0; trip < 6; trip++) {
            ng_vec3 start = random_end(self);
            ng_vec3 goal = random_end(self);
            OK(ng_search_begin(f->search, f->grid, start, goal, &f->options, NULL));
            uint32_t progress = NG_SEARCH_RUNNING;
            for (int slice = 0; progress != NG_SEARCH_DONE; slice++) {
                uint64_t before = ng_search_expanded(f->search);
                OK(ng_search_step(f->search, 3, &progress, NULL));
                assert_in_range(ng_search_expanded(f->search), 0, before + 3);
                if (slice == trip) edit_course(self);
            }
            OK(ng_search_finish(f->search, f->path, NULL));
            uint64_t sliced = hash_of_path(f->path);
            find(f, start, goal);
            assert_int_equal(sliced, hash_of_path(f->path));
        }
        close_course(self);
    }
}

static ng_vec3 anywhere_near(course *self) {
    ng_vec3 point = random_end(self);
    point.x += random_between(&self->random, -15, 15) * self->level.f.cells.cell_size;
    return point;
}

TEST(snapped_partial_and_ranged_ends_come_out_as_they_do_on_cells) {
    for (int round = 0; round < rounds(40); round++) {
        course *self = open_course(round);
        fixture *f = &self->level.f;
        double cell = f->cells.cell_size;
        for (int trip = 0; trip < 60; trip++) {
            ng_vec3 start = trip % 3 == 0 ? anywhere_near(self) : random_end(self);
            ng_vec3 goal = anywhere_near(self);
            f->options.snap = trip % 3 == 0 ? 6 * cell : 0;
            f->options.flags = trip % 3 == 1 ? NG_OPTION_PARTIAL : 0;
            f->options.within = trip % 3 == 2 ? 8 * cell : 0;
            ng_path_info on_cells = find_on_cells(f, start, goal);
            double left = ng_path_point_count(f->path) ? apart(last_point(f->path), goal) : 0;
            ng_path_info info = find(f, start, goal);
            assert_int_equal(info.outcome, on_cells.outcome);
            if (ng_path_point_count(f->path) == 0) continue;
            assert_int_equal(info.flags, on_cells.flags & ~(uint32_t)NG_PATH_OPTIMAL);
            assert_true(apart(last_point(f->path), goal) <= fmax(left + 1.5 * cell, f->options.within * (1 + 1e-9)));
            if (trip % 3) check_room(self, f->path);
        }
        close_course(self);
    }
}

TEST(the_nearest_of_many_goals_is_nearly_the_cheapest_on_cells) {
    for (int round = 0; round < rounds(40); round++) {
        course *self = open_course(round);
        fixture *f = &self->level.f;
        for (int trip = 0; trip < 10; trip++) {
            ng_vec3 start = random_end(self);
            ng_vec3 goals[5];
            double least = INFINITY;
            for (int n = 0; n < COUNT(goals); n++) {
                goals[n] = random_end(self);
                ng_path_info cell_path = find_on_cells(f, start, goals[n]);
                if (cell_path.outcome == NG_FOUND)
                    least = fmin(least, dearest_allowed(self, sampled_cost(self, f->path), cell_path.cost));
            }
            size_t which;
            OK(ng_find_nearest(f->search, f->grid, start, (ng_points){goals, COUNT(goals)}, &f->options, f->path,
                               &which, NULL));
            assert_int_equal(ng_path_outcome(f->path), isfinite(least) ? NG_FOUND : NG_NO_PATH);
            if (isinf(least)) continue;
            assert_near(apart(last_point(f->path), goals[which]), 0, 1e-9);
            assert_true(sampled_cost(self, f->path) <= least);
            check_room(self, f->path);
        }
        close_course(self);
    }
}

TEST(a_line_that_is_not_draped_has_the_same_turns_and_no_other_points) {
    int left_out = 0;
    for (int round = 1; round < rounds(40); round += 2) {
        course *self = open_course(round);
        fixture *f = &self->level.f;
        for (int trip = 0; trip < 30; trip++) {
            ng_vec3 start = random_end(self);
            ng_vec3 goal = random_end(self);
            ng_vec3 turns[256];
            f->options.flags = NG_OPTION_NO_DRAPE;
            double cost = find(f, start, goal).cost;
            size_t count = ng_path_copy_points(f->path, turns, COUNT(turns));
            f->options.flags = 0;
            assert_near(find(f, start, goal).cost, cost, 0);
            size_t matched = 0;
            for (size_t n = 0; n < ng_path_point_count(f->path) && matched < count; n++)
                matched += apart(ng_path_points(f->path)[n], turns[matched]) == 0;
            assert_int_equal(matched, count);
            left_out += (int)(ng_path_point_count(f->path) - count);
        }
        close_course(self);
    }
    assert_true(left_out > 0);
}

static ng_obstacle turned_box(rng *random, double width, double depth, double yaw) {
    double x = random_between(random, 15, 65);
    ng_obstacle made = box_at(x, 0, random_between(random, 15, 65), width, 4, depth);
    made.rotation = ng_quat_from_euler((ng_vec3){0, yaw, 0});
    return made;
}

/* The index must know of ways that leave a road to pass a house, and a road's polygons must not reach far beyond it. */
TEST(lines_keep_to_long_roads_with_houses_on_them) {
    for (int round = 0; round < rounds(12); round++) {
        rng random = {(uint64_t)round + 1};
        ng_world_desc desc = desc_of(80, 80);
        desc.node_radius = 0.1;
        fixture f = open_world(desc);
        const double yaws[] = {0, 90, random_between(&random, 20, 70)};
        for (int n = 0; n < COUNT(yaws); n++) add(&f, as_cost_area(turned_box(&random, 100, 4, yaws[n]), 0.5));
        for (int n = 0; n < 25; n++) add(&f, turned_box(&random, 5, 4, 17 * n));
        use_agent(&f, 0.4, 2);
        prepare_navmesh(f.grid);
        OK(ng_grid_prepare(f.grid, NULL, NULL));
        f.options.algorithm = NG_ALGORITHM_NAVMESH;
        for (int trip = 0; trip < 100; trip++) {
            ng_vec3 start = turned_box(&random, 1, 1, 0).position;
            ng_vec3 goal = turned_box(&random, 1, 1, 0).position;
            /* A path from cell to cell costs up to 8% more than a line. */
            assert_true(find(&f, start, goal).cost <= 1.07 * find_on_cells(&f, start, goal).cost + 0.4);
        }
        close_world(&f);
    }
}

static ng_obstacle road_at(double x, double z, double yaw) {
    return as_cost_area(turned(box_at(x, 0, z, 100, 4, 4), yaw), 0.5);
}

static ng_obstacle wood_at(double x, double z, double radius) {
    return as_cost_area(sphere_at(x, 0, z, radius), 3);
}

static ng_obstacle house_at(double x, double z, double yaw) {
    return turned(box_at(x, 0, z, 5, 4, 4), yaw);
}

TEST(lines_that_graze_the_edge_of_a_road_are_charged_for_the_right_side) {
    const struct {
        ng_obstacle shapes[4];
        int count;
        bool is_prepared;
        ng_vec3 start, goal;
    } cases[] = {/* The road is near the start, and leads nowhere. */
                 {{road_at(37.28, 27.8, 90), road_at(58.07, 43.02, 23.54), house_at(27.47, 65.16, 33)},
                  3,
                  false,
                  at(35.07, 61.73),
                  at(25.1, 63.33)},
                 /* The goal is beside a long edge, so the index must know the way along that. */
                 {{road_at(41.96, 61.78, 90), house_at(42.97, 47.68, 67.02), house_at(34.16, 33.68, 61.45)},
                  3,
                  true,
                  at(60.8, 69.09),
                  at(39.58, 35.45)},
                 /* A leg runs from one end of an edge to the other. */
                 {{road_at(60.96, 25.84, 0), road_at(16.99, 38.71, 90), road_at(44.42, 46.05, 65.07),
                   wood_at(16.58, 19.42, 8.58)},
                  4,
                  false,
                  at(10.67, 35.06),
                  at(65.66, 42.74)},
                 /* A wood touches the edge, and there the other side is the cheaper. */
                 {{road_at(42.49, 62.98, 90), wood_at(23.17, 32.1, 5.5), wood_at(46.4, 36.43, 6.03),
                   house_at(27.37, 23.47, 83.37)},
                  4,
                  false,
                  at(41.32, 63.05),
                  at(43.46, 6.81)}};
    for (int n = 0; n < COUNT(cases); n++) {
        ng_world_desc desc = desc_of(80, 80);
        desc.node_radius = 0.1;
        fixture f = open_world(desc);
        for (int shape = 0; shape < cases[n].count; shape++) add(&f, cases[n].shapes[shape]);
        use_agent(&f, 0.4, 2);
        if (cases[n].is_prepared) prepare_navmesh(f.grid);
        f.options.algorithm = NG_ALGORITHM_NAVMESH;
        double cost = find(&f, cases[n].start, cases[n].goal).cost;
        double on_cells = find_on_cells(&f, cases[n].start, cases[n].goal).cost;
        if (cost > 1.05 * on_cells) fail_msg("case %d costs %g, and on cells %g", n, cost, on_cells);
        close_world(&f);
    }
}

/* Two rooms, and a slit between them that holds one walkable cell. */
TEST(a_door_of_one_cell_is_never_lost_wherever_it_lies_among_the_tiles) {
    for (int offset = 125; offset < 131; offset++) {
        for (int slit = 125; slit < 131; slit++) {
            fixture f = open_world(desc_of(140, 140));
            write_tiles(&f, (ng_rect){offset, 0, 1, 140}, false);
            write_tiles(&f, (ng_rect){offset, slit, 1, 1}, true);
            use_agent(&f, 0.45, 2);
            f.options.algorithm = NG_ALGORITHM_NAVMESH;
            assert_int_equal(find(&f, center(&f, (ng_cell){3, 3}), center(&f, (ng_cell){137, 3})).outcome, NG_FOUND);
            close_world(&f);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_keep_to_long_roads_with_houses_on_them),
        cmocka_unit_test(lines_that_graze_the_edge_of_a_road_are_charged_for_the_right_side),
        cmocka_unit_test(a_door_of_one_cell_is_never_lost_wherever_it_lies_among_the_tiles),
        cmocka_unit_test(a_search_in_slices_among_edits_gives_what_a_whole_one_gives_after_them),
        cmocka_unit_test(snapped_partial_and_ranged_ends_come_out_as_they_do_on_cells),
        cmocka_unit_test(the_nearest_of_many_goals_is_nearly_the_cheapest_on_cells),
        cmocka_unit_test(a_line_that_is_not_draped_has_the_same_turns_and_no_other_points),
        cmocka_unit_test(twenty_thousand_lines_among_edits_are_clear_and_nearly_as_cheap_as_those_on_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
