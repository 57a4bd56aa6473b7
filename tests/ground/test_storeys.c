/* Searches, fields and questions on ground of several storeys, against the plain twin. */
#include "plain_floors.h"
#include "sites.h"

enum { STOREYS = 3 };

typedef struct trial {
    rng random;
    level site;
    house parts;
    judge referee;
    plain_floors plain;
} trial;

static void take_stock(trial *self) {
    self->referee = judge_of(&self->site);
    self->referee.may_graze = true;
    self->plain = plain_floors_of(&self->site, &self->referee);
}

static void drop_stock(trial *self) {
    judge_free(&self->referee);
    plain_floors_free(&self->plain);
}

/* By the round, it has no costs, cost areas, a slope cost, a margin, or a top storey that is cut off. */
static trial open_trial(int round) {
    trial made = {.random = {2000 + (uint64_t)round}};
    made.site = open_turned_level(&made.random, SITE_SIDE, round % 2 ? 0.2 : 0.25);
    made.parts = build_house(&made.site, STOREYS);
    furnish_house(&made.site, &made.random, STOREYS);
    ng_agent body = usual_body();
    for (int n = 0; n < 4 && round % 5 == 1; n++) {
        ng_obstacle area = sphere_at(random_between(&made.random, -4, 4), n * STOREY / 2, n % 2 ? 3 : -1, 2);
        add_shape(&made.site, as_cost_area(area, n == 2 ? 0.4 : 2 + n));
    }
    if (round % 5 == 2) body.slope_cost = 4;
    if (round % 5 == 3) body.margin = 0.6;
    for (int z = -3; z <= 3 && round % 5 == 4; z += 6) add_shape(&made.site, gate_above(1, z));
    use_body(&made.site, body);
    take_stock(&made);
    return made;
}

static void close_trial(trial *self) {
    drop_stock(self);
    close_level(&self->site);
}

static ng_vec3 point_of(const trial *self, int floor) {
    return floor_point(&self->site, &self->plain.floors.items[floor]);
}

static int spread_from_anywhere(trial *self) {
    int floor = random_walkable_floor(&self->plain, &self->random);
    plain_spread(&self->plain, &floor, 1, self->site.f.options.diagonals);
    return floor;
}

/* The path may cost up to `worst` times the least. */
static void check_answer(trial *self, double least, double worst) {
    ng_path_info info;
    ng_path_get_info(self->site.f.path, &info, sizeof info);
    assert_int_equal(info.outcome, isinf(least) ? NG_NO_PATH : NG_FOUND);
    if (isinf(least)) {
        assert_int_equal(info.expanded, 0);
        return;
    }
    if (worst == 1) assert_near(info.cost, least, 1e-5);
    assert_true(info.cost >= least * (1 - 1e-5) && info.cost / worst <= least * (1 + 1e-5));
    check_promises(&self->referee, self->site.f.path);
}

static void check_every_algorithm(trial *self) {
    fixture *f = &self->site.f;
    ng_vec3 start = point_of(self, spread_from_anywhere(self));
    for (int query = 0; query < 6; query++) {
        int goal = random_walkable_floor(&self->plain, &self->random);
        f->options.smooth = (uint32_t)query % 4;
        for (uint32_t algorithm = NG_ALGORITHM_AUTO; algorithm <= NG_ALGORITHM_DSTAR; algorithm++) {
            if (algorithm == NG_ALGORITHM_JPS && f->options.diagonals != NG_DIAGONALS_STRICT) continue;
            f->options.algorithm = algorithm;
            f->options.weight = query == 5 && algorithm <= NG_ALGORITHM_ASTAR ? 1.5 : 1;
            find(f, start, point_of(self, goal));
            check_answer(self, self->plain.costs[goal],
                         algorithm == NG_ALGORITHM_GREEDY ? INFINITY : f->options.weight);
        }
    }
}

TEST(every_algorithm_finds_the_least_cost_prepared_or_not) {
    for (int round = 0; round < rounds(20); round++) {
        trial t = open_trial(round);
        for (int pass = 0; pass < 4; pass++) {
            if (pass == 2) OK(ng_grid_prepare(t.site.f.grid, NULL, NULL));
            t.site.f.options.diagonals = pass % 2 && round % 3 == 0 ? NG_DIAGONALS_NONE : NG_DIAGONALS_STRICT;
            check_every_algorithm(&t);
        }
        close_trial(&t);
    }
}

TEST(every_algorithm_finds_the_least_cost_on_spiral_stairs_and_random_levels) {
    for (int round = 0; round < rounds(20); round++) {
        trial t = {.random = {2100 + (uint64_t)round}};
        t.site = open_turned_level(&t.random, SITE_SIDE, 0.2);
        bool is_spiral = round % 4 == 0;
        ng_vec3 top = is_spiral ? build_spiral(&t.site) : at(0, 0);
        if (!is_spiral) build_random_site(&t.site, &t.random);
        use_body(&t.site, usual_body());
        take_stock(&t);
        if (is_spiral) assert_int_equal(find(&t.site.f, spot(&t.site, 5, 0, 0), top).outcome, NG_FOUND);
        check_every_algorithm(&t);
        OK(ng_grid_prepare(t.site.f.grid, NULL, NULL));
        check_every_algorithm(&t);
        close_trial(&t);
    }
}

TEST(preparing_spares_a_search_the_wrong_storeys) {
    level site = open_house(MOST_STOREYS, 0.1);
    site.f.options.algorithm = NG_ALGORITHM_JPS;
    ng_path_info before = find(&site.f, at(0, 0), (ng_vec3){0, 3 * STOREY, 0});
    OK(ng_grid_prepare(site.f.grid, NULL, NULL));
    ng_path_info after = find(&site.f, at(0, 0), (ng_vec3){0, 3 * STOREY, 0});
    assert_near(after.cost, before.cost, 1e-9);
    assert_true(after.expanded < before.expanded / 2);
    close_level(&site);
}

TEST(a_sliced_search_finds_the_least_cost_and_shows_it_on_each_floor) {
    for (int round = 0; round < rounds(10); round++) {
        trial t = open_trial(round);
        fixture *f = &t.site.f;
        ng_vec3 start = point_of(&t, spread_from_anywhere(&t));
        int goal = random_walkable_floor(&t.plain, &t.random);
        for (int algorithm = NG_ALGORITHM_DSTAR; algorithm >= NG_ALGORITHM_AUTO; algorithm--) {
            f->options.algorithm = algorithm == NG_ALGORITHM_AUTO ? NG_ALGORITHM_DIJKSTRA : (uint32_t)algorithm;
            OK(ng_search_begin(f->search, f->grid, start, point_of(&t, goal), &f->options, NULL));
            for (uint32_t progress = NG_SEARCH_RUNNING; progress != NG_SEARCH_DONE;)
                OK(ng_search_step(f->search, 7, &progress, NULL));
            OK(ng_search_finish(f->search, f->path, NULL));
            check_answer(&t, t.plain.costs[goal], algorithm == NG_ALGORITHM_GREEDY ? INFINITY : 1);
        }
        const floor_list *floors = &t.plain.floors;
        ng_node *nodes = calloc((size_t)floors->count, sizeof *nodes);
        OK(ng_search_read_floors(f->search, (ng_floors){floors->items, (size_t)floors->count}, nodes, NULL));
        for (int n = 0; n < floors->count && !isinf(t.plain.costs[goal]); n++) {
            if (t.plain.costs[n] < t.plain.costs[goal] - 1e-3) assert_int_equal(nodes[n].state, NG_NODE_CLOSED);
            if (nodes[n].state == NG_NODE_CLOSED) assert_near(nodes[n].g, t.plain.costs[n], 1e-5);
        }
        free(nodes);
        close_trial(&t);
    }
}

/* Opens and shuts ways, with props and with ground. The yard's east side, where goals are, stays as it is. */
static void edit_house(trial *self, int number) {
    level *site = &self->site;
    int last = site->piece_count - 1;
    if (number == 0) add_shape(site, gate_above(0, 3));
    if (number == 1) remove_piece(site, self->parts.ramps[0]);
    if (number == 2) remove_piece(site, last);
    if (number == 3) add_ground(site, (block){-2, 2, -4, -2, 0, STOREY, 0.2});
    if (number == 4) add_shape(site, as_cost_area(box_at(0, STOREY, 0, 9, 1, 3), 0.5));
    if (number == 5) remove_piece(site, self->parts.stairs[1]);
    drop_stock(self);
    take_stock(self);
}
enum { HOUSE_EDITS = 6 };

static int floor_nearest_to(const trial *self, ng_vec3 point) {
    int nearest = 0;
    double least = INFINITY;
    for (int n = 0; n < self->plain.floors.count; n++) {
        double distance = distance_in_3d(point_of(self, n), point);
        if (distance >= least || !plain_is_walkable(&self->plain, n)) continue;
        nearest = n;
        least = distance;
    }
    return nearest;
}

static void check_field(trial *self, const ng_field *field, const ng_vec3 goals[2]) {
    const floor_list *floors = &self->plain.floors;
    const int sources[] = {floor_nearest_to(self, goals[0]), floor_nearest_to(self, goals[1])};
    plain_spread(&self->plain, sources, 2, NG_DIAGONALS_STRICT);
    ng_field_sample *samples = calloc((size_t)floors->count, sizeof *samples);
    OK(ng_field_read_floors(field, (ng_floors){floors->items, (size_t)floors->count}, samples, NULL));
    for (int n = 0; n < floors->count; n++) assert_near(samples[n].cost, self->plain.costs[n], 1e-5);
    free(samples);
    for (uint32_t smooth = NG_SMOOTH_NONE; smooth <= NG_SMOOTH_CURVE; smooth++) {
        int start = random_walkable_floor(&self->plain, &self->random);
        self->site.f.options.smooth = smooth;
        assert_near(ng_field_sample_at(field, point_of(self, start)).cost, self->plain.costs[start], 1e-5);
        OK(ng_field_find_path(field, point_of(self, start), &self->site.f.options, self->site.f.path, NULL));
        check_answer(self, self->plain.costs[start], 1);
    }
}

TEST(a_field_has_the_least_cost_of_every_floor_after_each_repair) {
    for (int round = 0; round < rounds(10); round++) {
        trial t = open_trial(round);
        const ng_vec3 goals[] = {point_of(&t, floor_nearest_to(&t, spot(&t.site, 5.5, 0, 0))),
                                 point_of(&t, floor_nearest_to(&t, spot(&t.site, 3.2, 2 * STOREY, -3.2)))};
        ng_field *field = NULL;
        OK(ng_field_create(t.site.f.grid, (ng_points){goals, 2}, NULL, &field, NULL));
        check_field(&t, field, goals);
        for (int edit = 0; edit < HOUSE_EDITS; edit++) {
            edit_house(&t, edit);
            OK(ng_field_update(field, NULL));
            check_field(&t, field, goals);
        }
        ng_field_destroy(field);
        close_trial(&t);
    }
}

TEST(a_repaired_search_and_a_prepared_grid_keep_up_with_edits) {
    for (int round = 0; round < rounds(10); round++) {
        trial t = open_trial(round);
        fixture *f = &t.site.f;
        ng_vec3 goal = point_of(&t, floor_nearest_to(&t, spot(&t.site, 5.5, 0, 0)));
        bool repairs = round < 5;
        f->options.algorithm = repairs ? NG_ALGORITHM_DSTAR : NG_ALGORITHM_AUTO;
        f->options.flags = repairs ? NG_OPTION_REPAIR : 0;
        for (int edit = 0; edit < HOUSE_EDITS; edit++) {
            if (!repairs) OK(ng_grid_prepare(f->grid, NULL, NULL));
            edit_house(&t, edit);
            plain_spread(&t.plain, &(int){floor_nearest_to(&t, goal)}, 1, NG_DIAGONALS_STRICT);
            for (int query = 0; query < 6; query++) {
                int start = random_walkable_floor(&t.plain, &t.random);
                find(f, point_of(&t, start), goal);
                check_answer(&t, t.plain.costs[start], 1);
            }
        }
        close_trial(&t);
    }
}

TEST(a_region_is_the_floors_that_reach_each_other) {
    for (int round = 0; round < rounds(5); round++) {
        trial t = open_trial(4 + round);
        for (int edit = 0; edit < HOUSE_EDITS; edit++) {
            edit_house(&t, edit);
            const ng_floor *floors = t.plain.floors.items;
            int from = spread_from_anywhere(&t);
            for (int n = 0; n < t.plain.floors.count; n++) {
                assert_int_equal(floors[n].region == floors[from].region, !isinf(t.plain.costs[n]));
                assert_int_equal(floors[n].region != 0, plain_is_walkable(&t.plain, n));
            }
            int to = random_walkable_floor(&t.plain, &t.random);
            int32_t reaches = -1;
            OK(ng_grid_can_reach(t.site.f.grid, point_of(&t, from), point_of(&t, to), NG_DIAGONALS_STRICT, &reaches,
                                 NULL));
            assert_int_equal(reaches, !isinf(t.plain.costs[to]));
        }
        close_trial(&t);
    }
}

/* Whether the ground leads straight from one point to the other, with the radius or ample room all the way. */
static bool leads_straight(judge *referee, ng_vec3 from, ng_vec3 to, bool needs_ample_room) {
    int strides = 1 + (int)(apart(from, to) / referee->cell_size);
    ng_vec3 here = from;
    for (int n = 0; n <= strides; n++) {
        ng_vec3 next = between(from, to, (double)n / strides);
        if (trouble_on_way(referee, here, &next)) return false;
        if (needs_ample_room ? !has_ample_room(referee, next)
                             : !!trouble_around(referee, next, referee->body.radius, 8))
            return false;
        here = next;
    }
    return fabs(here.y - to.y) < referee->body.step;
}

TEST(a_line_is_clear_if_the_ground_leads_straight_there_with_room) {
    for (int round = 0; round < rounds(4); round++) {
        trial t = open_trial(5 * round);
        int clear_lines = 0;
        for (int line = 0; line < 400; line++) {
            ng_vec3 from = random_stand(&t.referee, &t.site, &t.random);
            ng_vec3 to = random_stand(&t.referee, &t.site, &t.random);
            while (apart(from, to) > 5) to = random_stand(&t.referee, &t.site, &t.random);
            if (line < 4) from = spot(&t.site, line % 2 ? 3 : -3, line > 1 ? STOREY : 0, line % 2 ? -3 : 3);
            if (line < 4) to = spot(&t.site, line % 2 ? -3 : 3, line > 1 ? 2 * STOREY : STOREY, line % 2 ? -3 : 3);
            int32_t there = -1;
            int32_t back = -2;
            OK(ng_grid_line_is_clear(t.site.f.grid, from, to, &there, NULL));
            OK(ng_grid_line_is_clear(t.site.f.grid, to, from, &back, NULL));
            assert_int_equal(there, back);
            if (leads_straight(&t.referee, from, to, !there) != there)
                fail_msg("round %d, line %d: clear is %d", round, line, there);
            clear_lines += there;
        }
        assert_in_range(clear_lines, 20, 380);
        close_trial(&t);
    }
}

TEST(an_obstacle_would_cut_off_the_starts_that_it_does_cut_off) {
    enum { STARTS = 12 };
    size_t total = 0;
    for (int round = 0; round < rounds(12); round++) {
        trial t = open_trial(5 * round);
        add_shape(&t.site, gate_above(round % 2, -3));
        ng_obstacle gate = gate_above(round % 3 % 2, 3);
        if (round % 4 == 3) gate = box_at(3, STOREY + 1, 1.5, 3, 1, 0.2);
        ng_vec3 goal = point_of(&t, floor_nearest_to(&t, spot(&t.site, 5.5, 0, 0)));
        ng_vec3 starts[STARTS];
        bool reaches[2][STARTS];
        uint8_t cut[STARTS];
        size_t cut_count = 0;
        for (int pass = 0; pass < 2; pass++) {
            drop_stock(&t);
            take_stock(&t);
            plain_spread(&t.plain, &(int){floor_nearest_to(&t, goal)}, 1, NG_DIAGONALS_STRICT);
            for (int n = 0; n < STARTS; n++) {
                if (pass == 0) starts[n] = spot(&t.site, n % 2 ? 3 : -3, n % 3 * STOREY, n % 4 > 1 ? 3.1 : -3.1);
                reaches[pass][n] = !isinf(t.plain.costs[floor_nearest_to(&t, starts[n])]);
            }
            if (pass == 1) break;
            ng_obstacle planned = posed(&t.site, gate);
            OK(ng_would_cut_off(t.site.f.search, t.site.f.grid, &planned, (ng_points){starts, STARTS},
                                (ng_points){&goal, 1}, NG_DIAGONALS_STRICT, cut, &cut_count, NULL));
            add_shape(&t.site, gate);
        }
        for (int n = 0; n < STARTS; n++) assert_int_equal(cut[n], reaches[0][n] && !reaches[1][n]);
        total += cut_count;
        close_trial(&t);
    }
    assert_true(total > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_finds_the_least_cost_prepared_or_not),
        cmocka_unit_test(every_algorithm_finds_the_least_cost_on_spiral_stairs_and_random_levels),
        cmocka_unit_test(preparing_spares_a_search_the_wrong_storeys),
        cmocka_unit_test(a_sliced_search_finds_the_least_cost_and_shows_it_on_each_floor),
        cmocka_unit_test(a_field_has_the_least_cost_of_every_floor_after_each_repair),
        cmocka_unit_test(a_repaired_search_and_a_prepared_grid_keep_up_with_edits),
        cmocka_unit_test(a_region_is_the_floors_that_reach_each_other),
        cmocka_unit_test(a_line_is_clear_if_the_ground_leads_straight_there_with_room),
        cmocka_unit_test(an_obstacle_would_cut_off_the_starts_that_it_does_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
