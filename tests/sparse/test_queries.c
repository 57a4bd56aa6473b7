/* Paths and questions in a sparse world, against the true shapes and against a world with cells. */
#include "twin.h"

#include <string.h>

static ng_path_info find_on_cells(const twin *self, ng_vec3 start, ng_vec3 goal) {
    fixture *f = &self->dense->level.f;
    f->options = self->f.options;
    f->options.smooth = NG_SMOOTH_LINE;
    return find(f, start, goal);
}

static double cell_of(const twin *self) {
    return self->f.cells.cell_size;
}

/* Cells measure a prop from their own floor, and a sparse world from the ground at the prop. */
static bool is_just_off_mesh(const twin *self, ng_vec3 point) {
    ng_place place;
    ng_vec3 nearest;
    int32_t found;
    OK(ng_grid_get_place(self->f.grid, point, &place, sizeof place, NULL));
    OK(ng_grid_nearest_walkable(self->f.grid, point, cell_of(self) / 2, &nearest, &found, NULL));
    return place.verdict == NG_PLACE_BLOCKED && found;
}

/* Returns its cost over that of the line on cells, or 0 if there is none. */
static double judge_trip(twin *self, int round, int trip) {
    course *dense = self->dense;
    ng_vec3 start = random_end(dense);
    ng_vec3 goal = random_end(dense);
    self->f.options.smooth = trip % 8 == 7 ? NG_SMOOTH_CURVE : NG_SMOOTH_LINE;
    ng_path_info cell_path = find_on_cells(self, start, goal);
    ng_path_info info = find(&self->f, start, goal);
    if (info.outcome != cell_path.outcome && !is_just_off_mesh(self, start) && !is_just_off_mesh(self, goal))
        fail_msg("round %d, trip %d: %s, and on cells %s", round, trip, ng_outcome_name(info.outcome),
                 ng_outcome_name(cell_path.outcome));
    if (info.outcome != NG_FOUND) return 0;

    assert_int_equal(ng_path_copy_cells(self->f.path, NULL, 0), 0);
    assert_within(apart(ng_path_points(self->f.path)[0], start) + apart(last_point(self->f.path), goal), 0, 1e-9);
    check_room(dense, self->f.path);
    double cost = sampled_cost(dense, self->f.path);
    double on_cells = sampled_cost(dense, dense->level.f.path);
    /* A ledge has a drop for every three radii. */
    double for_drops = dense->level.body.drop > 0
                           ? 6 * dense->level.body.radius * (double)ng_path_copy_links(self->f.path, NULL, 0)
                           : 0;
    if (cost > dearest_allowed(dense, on_cells, cell_path.cost) + for_drops)
        fail_msg("round %d: it costs %g, and on cells %g", round, cost, on_cells);
    return (cost + 1e-9) / (on_cells + 1e-9);
}

TEST(lines_among_edits_exist_where_those_on_cells_do_and_are_clear_and_nearly_as_cheap) {
    double sum = 0;
    int lines = 0;
    for (int round = 0; round < rounds(60); round++) {
        twin self = open_twin(round);
        for (int trip = 0; trip < 120; trip++) {
            double share = judge_trip(&self, round, trip);
            sum += share;
            lines += share > 0;
            if (trip % 40 == 39) edit_twin(&self);
        }
        close_twin(&self);
    }
    print_message("%d lines: %.4f of the cost on cells\n", lines, sum / lines);
    assert_true(sum <= 1.02 * lines);
}

TEST(snapped_partial_and_ranged_ends_come_as_near_as_they_do_on_cells) {
    for (int round = 0; round < rounds(20); round++) {
        twin self = open_twin(round);
        fixture *f = &self.f;
        for (int trip = 0; trip < 60; trip++) {
            ng_vec3 start = random_end(self.dense);
            ng_vec3 goal = random_end(self.dense);
            goal.x += random_between(&self.dense->random, -15, 15) * cell_of(&self);
            f->options.snap = trip % 3 == 0 ? 30 * cell_of(&self) : 0;
            f->options.flags = trip % 3 == 1 ? NG_OPTION_PARTIAL : 0;
            f->options.within = trip % 3 == 2 ? 30 * cell_of(&self) : 0;
            if (find_on_cells(&self, start, goal).outcome > NG_PARTIAL) continue;
            double left = distance_in_3d(last_point(self.dense->level.f.path), goal);
            if (find(f, start, goal).outcome > NG_PARTIAL)
                fail_msg("round %d, trip %d: %s", round, trip, ng_outcome_name(ng_path_outcome(f->path)));
            double own = distance_in_3d(last_point(f->path), goal);
            if (own > fmax(left, f->options.within) + 3 * cell_of(&self))
                fail_msg("round %d, trip %d: %g is left, and on cells %g", round, trip, own, left);
            check_room(self.dense, f->path);
        }
        close_twin(&self);
    }
}

/* The two agree to within the cells, so the judge has the last word on where a body may go. */
TEST(heights_casts_and_slides_agree_with_the_true_shapes) {
    for (int round = 0; round < rounds(20); round++) {
        twin self = open_twin(round);
        const ng_grid *grids[] = {self.f.grid, self.dense->level.f.grid};
        int unlike = 0;
        for (int trip = 0; trip < 100; trip++) {
            ng_vec3 from = random_end(self.dense);
            ng_vec3 to = random_end(self.dense);
            to = between(from, to, 0.3);
            double heights[2];
            ng_contact contacts[2];
            for (int n = 0; n < 2; n++) {
                assert_true(ng_grid_ground_at(grids[n], from, &heights[n], NULL));
                OK(ng_grid_cast_body(grids[n], from, to, &contacts[n], sizeof *contacts, NULL));
            }
            assert_within(heights[0], heights[1], 1e-3);
            unlike += fabs(contacts[0].distance - contacts[1].distance) > 3 * cell_of(&self);
            ng_vec3 ends[] = {contacts[0].stop, from};
            OK(ng_grid_slide(self.f.grid, from, to, &ends[1], NULL));
            for (int n = 0; self.dense->has_ground && n < 2; n++) check_line(&self.dense->referee, &ends[n], 1, 1);
        }
        /* Those are casts that only just graze something. */
        assert_in_range(unlike, 0, 6);
        close_twin(&self);
    }
}

TEST(random_points_and_escapes_are_within_their_range_on_cells) {
    for (int round = 0; round < rounds(20); round++) {
        twin self = open_twin(round);
        fixture *f = &self.f;
        for (uint64_t seed = 0; seed < 20; seed++) {
            ng_range range = {.from = random_end(self.dense), .cost = 30 * cell_of(&self)};
            ng_vec3 point;
            int32_t found;
            OK(ng_find_random_point(f->search, f->grid, range, seed, &point, &found, NULL));
            assert_true(found);
            assert_true(find(f, range.from, point).outcome == NG_FOUND && apart(range.from, point) > 0);
            assert_true(sampled_cost(self.dense, f->path) <= 1.15 * range.cost + cost_of_two_cells(self.dense));

            OK(ng_find_escape(f->search, f->grid, range.from, (ng_points){&point, 1}, range.cost, NULL, f->path, NULL));
            assert_int_equal(ng_path_outcome(f->path), NG_FOUND);
            assert_true(sampled_cost(self.dense, f->path) <= 1.15 * range.cost + cost_of_two_cells(self.dense));
            check_room(self.dense, f->path);
        }
        close_twin(&self);
    }
}

TEST(on_a_plain_random_points_are_evenly_spread_and_an_escape_leads_straight_away) {
    fixture f = open_plain(400, 400, (ng_allocator){0});
    ng_range range = {.from = at(150, 200), .cost = 40};
    int inner = 0, east = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        ng_vec3 point;
        int32_t found;
        OK(ng_find_random_point(f.search, f.grid, range, seed, &point, &found, NULL));
        assert_true(found && apart(point, range.from) <= 40.001);
        inner += apart(point, range.from) < 20;
        east += point.x > 150;
    }
    assert_in_range(inner, 430, 570);
    assert_in_range(east, 920, 1080);
    ng_vec3 threat = at(147, 196);
    OK(ng_find_escape(f.search, f.grid, range.from, (ng_points){&threat, 1}, 40, NULL, f.path, NULL));
    assert_within(apart(last_point(f.path), threat), 45, 0.2);
    close_world(&f);
}

#define NEEDS_CELLS(call)                                                                                              \
    do {                                                                                                               \
        assert_int_not_equal(call, NG_OK);                                                                             \
        assert_non_null(strstr(error.message, "sparse"));                                                              \
    } while (0)

TEST(what_needs_every_cell_is_refused_and_says_why) {
    fixture f = open_plain(20, 20, (ng_allocator){0});
    ng_error error;
    ng_field *field;
    ng_barrier barrier;
    uint8_t flag;
    size_t count;
    ng_vec3 point = at(5, 5);
    ng_obstacle crate = box_at(9, 0, 9, 1, 1, 1);
    NEEDS_CELLS(ng_field_create(f.grid, (ng_points){&point, 1}, NULL, &field, &error));
    NEEDS_CELLS(ng_grid_read_walkable(f.grid, (ng_rect){0, 0, 1, 1}, &flag, &error));
    NEEDS_CELLS(ng_grid_read_floors(f.grid, f.all, NULL, 0, &count, &error));
    NEEDS_CELLS(ng_find_reachable(f.search, f.grid, (ng_range){.from = point, .cost = 3}, NULL, 0, &count, &error));
    NEEDS_CELLS(ng_find_barrier(f.grid, point, point, NULL, 0, &barrier, sizeof barrier, &error));
    NEEDS_CELLS(ng_would_cut_off(f.search, f.grid, &crate, (ng_points){&point, 1}, (ng_points){&point, 1}, 0, NULL,
                                 &count, &error));
    f.options.algorithm = NG_ALGORITHM_ASTAR;
    NEEDS_CELLS(ng_find_path(f.search, f.grid, point, point, &f.options, f.path, &error));
    close_world(&f);
}

TEST(ten_kilometres_of_plain_take_little_memory_and_keep_a_narrow_door) {
    if (rounds(10) < 10) skip();
    ledger books = {0};
    fixture f = open_plain(10000, 10000, allocator_of(&books));
    add(&f, box_at(9000, 1, 8990 - 0.45, 0.2, 2, 20));
    add(&f, box_at(9000, 1, 9010 + 0.45, 0.2, 2, 20));
    assert_within(find(&f, at(8995, 9000.1), at(9005, 9000.1)).length, 10, 0.01);
    assert_within(find(&f, at(10, 20), at(9900, 7000)).length, hypot(9890, 6980), 10);
    assert_in_range(books.live_bytes, 0, 10000 * 10000 / 2);
    close_world(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_among_edits_exist_where_those_on_cells_do_and_are_clear_and_nearly_as_cheap),
        cmocka_unit_test(snapped_partial_and_ranged_ends_come_as_near_as_they_do_on_cells),
        cmocka_unit_test(heights_casts_and_slides_agree_with_the_true_shapes),
        cmocka_unit_test(random_points_and_escapes_are_within_their_range_on_cells),
        cmocka_unit_test(on_a_plain_random_points_are_evenly_spread_and_an_escape_leads_straight_away),
        cmocka_unit_test(what_needs_every_cell_is_refused_and_says_why),
        cmocka_unit_test(ten_kilometres_of_plain_take_little_memory_and_keep_a_narrow_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
