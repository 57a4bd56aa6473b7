/* What a body can cross and what it cannot. Two platforms hang in the air, and only the thing on trial joins them. */
#include "judge.h"

#define DEGREES (3.14159265358979323846 / 180)

/* The passage runs along x, from -1 to 1, and rises by `rise`. */
typedef struct passage {
    level site;
    double rise;
    double narrowest; /* What is always passed: twice the radius and three cells. */
    uint32_t smooth;
} passage;

static passage open_passage_on(rng *random, ng_agent body, double rise, double cell_size) {
    passage made = {.site = open_turned_level(random, 8, cell_size), .rise = rise};
    made.narrowest = 2 * body.radius + 3 * cell_size;
    made.smooth = (uint32_t)random_below(random, 4);
    made.site.body = body;
    add_ground(&made.site, (block){-3.4, -1, -1.5, 1.5, 0, 0, 0.5});
    add_ground(&made.site, (block){1, 3.4, -1.5, 1.5, rise, rise, 0.5});
    return made;
}

static passage open_passage(rng *random, ng_agent body, double rise) {
    return open_passage_on(random, body, rise, random_between(random, 0.08, 0.3));
}

static block across(double west, double east, double west_top, double east_top) {
    return (block){west, east, -1.5, 1.5, west_top, east_top, 0.5};
}

/* Tries it both ways, and closes it. */
static void check_passage(passage *self, bool is_passable, int round) {
    level *site = &self->site;
    use_body(site, site->body);
    judge referee = judge_of(site);
    const ng_vec3 ends[] = {spot(site, -2.2, 0, 0.3), spot(site, 2.2, self->rise, -0.2)};
    site->f.options.smooth = self->smooth;
    for (int way = 0; way < 2; way++) {
        ng_outcome outcome = find(&site->f, ends[way], ends[!way]).outcome;
        if (outcome != (is_passable ? NG_FOUND : NG_NO_PATH))
            fail_msg("round %d, on cells of %g: %s", round, referee.cell_size, ng_outcome_name(outcome));
        if (is_passable) check_promises(&referee, site->f.path);
    }
    judge_free(&referee);
    close_level(site);
}

static ng_agent body_of_any_radius(rng *random) {
    ng_agent body = usual_body();
    body.radius = random_between(random, 0.05, 0.55);
    return body;
}

static uint32_t either_layer(rng *random) {
    return random_below(random, 2) ? GROUND_LAYER : PROP_LAYER;
}

/* Every fourth round is a little narrower than the body. */
static double width_for(const passage *self, int round) {
    return round % 4 == 3 ? 1.98 * self->site.body.radius : self->narrowest;
}

TEST(a_door_of_twice_the_radius_and_three_cells_is_passed_at_any_angle) {
    rng random = {1};
    for (int round = 0; round < rounds(200); round++) {
        passage way = open_passage(&random, body_of_any_radius(&random), 0);
        double half = width_for(&way, round) / 2;
        double depth = random_between(&random, 0.005, 0.6);
        model wall = model_of_block((block){-depth, depth, half, 2, 3, 3, 3});
        model_add_block(&wall, (block){-depth, depth, -2, -half, 3, 3, 3});
        model_add_block(&wall, (block){-depth, depth, -half, half, 3, 3, 1.2});
        add_ground(&way.site, across(-1, 1, 0, 0));
        add_model(&way.site, wall, either_layer(&random));
        check_passage(&way, round % 4 != 3, round);
    }
}

TEST(a_plank_of_twice_the_radius_and_three_cells_is_passed_at_any_angle) {
    rng random = {2};
    for (int round = 0; round < rounds(200); round++) {
        double rise = round % 3 ? random_between(&random, 0, 1.9) : 0;
        passage way = open_passage(&random, body_of_any_radius(&random), rise);
        double half = width_for(&way, round) / 2;
        add_ground(&way.site, (block){-1, 1, -half, half, 0, rise, 0.05});
        check_passage(&way, round % 4 != 3, round);
    }
}

TEST(stairs_of_twice_the_radius_and_three_cells_join_their_floors_at_any_angle) {
    rng random = {3};
    for (int round = 0; round < rounds(200); round++) {
        int treads = 5 + random_below(&random, 6);
        double rise = treads * random_between(&random, 0.1, 0.3);
        passage way = open_passage(&random, body_of_any_radius(&random), rise);
        double half = width_for(&way, round) / 2;
        bool has_walls = random_below(&random, 2);
        double thickness = random_below(&random, 2) ? 0.04 : 3;
        add_model(&way.site, model_of_stairs((block){-1, 1, -half, half, 0, rise, thickness}, treads), GROUND_LAYER);
        if (has_walls) add_model(&way.site, model_of_block((block){-1, 1, half, 2, 6, 6, 7}), either_layer(&random));
        if (has_walls) add_model(&way.site, model_of_block((block){-1, 1, -2, -half, 6, 6, 7}), either_layer(&random));
        check_passage(&way, round % 4 != 3, round);
    }
}

TEST(a_slope_is_walked_only_within_max_slope_whatever_the_cells_and_the_step) {
    rng random = {4};
    for (int round = 0; round < rounds(200); round++) {
        double degrees = random_between(&random, 15, 80);
        double rise = 2 * tan(degrees * DEGREES);
        double step = round % 5 ? random_between(&random, 0.01, 0.5) : 0;
        passage way = open_passage(&random, body_of(0.3, 1.8, step, degrees + (round % 2 ? 0.1 : -0.1)), rise);
        add_ground(&way.site, across(-1, 1, 0, rise));
        check_passage(&way, round % 2, round);
    }
}

TEST(a_sheer_rise_is_crossed_only_within_the_step) {
    rng random = {5};
    for (int round = 0; round < rounds(100); round++) {
        double step = random_between(&random, 0.02, 0.8);
        double max_slope = random_between(&random, 0, 85);
        passage way = open_passage(&random, body_of(0.3, 1.8, step, max_slope), round % 2 ? step : step + 0.005);
        add_ground(&way.site, across(-1, 1, 0, 0));
        check_passage(&way, round % 2, round);
    }
}

TEST(a_thin_fence_on_any_layer_is_crossed_only_within_the_step) {
    rng random = {6};
    for (int round = 0; round < rounds(100); round++) {
        passage way = open_passage(&random, body_of_any_radius(&random), 0);
        double top = way.site.body.step + (round % 2 ? -0.005 : 0.005);
        add_ground(&way.site, across(-1, 1, 0, 0));
        add_model(&way.site, model_of_block((block){0, 0.002, -2, 2, top, top, top}), either_layer(&random));
        check_passage(&way, round % 2, round);
    }
}

TEST(a_steep_stretch_is_crossed_only_if_its_whole_rise_is_within_the_step) {
    rng random = {7};
    for (int round = 0; round < rounds(100); round++) {
        double rise = round % 2 ? 0.39 : 0.41;
        double run = rise / tan(random_between(&random, 32, 88) * DEGREES);
        passage way = open_passage(&random, body_of(0.3, 1.8, 0.4, 30), rise);
        add_ground(&way.site, across(-1, 0, 0, 0));
        add_ground(&way.site, across(0, run, 0, rise));
        add_ground(&way.site, across(run, 1, rise, rise));
        check_passage(&way, round % 2, round);
    }
}

TEST(headroom_of_exactly_the_height_is_enough) {
    rng random = {8};
    for (int round = 0; round < rounds(100); round++) {
        passage way = open_passage(&random, body_of_any_radius(&random), 0);
        double top = way.site.body.height + (round % 2 ? 0.1 : 0.095);
        double depth = random_between(&random, 0.002, 0.8);
        add_ground(&way.site, across(-1, 1, 0, 0));
        add_model(&way.site, model_of_block((block){0, depth, -2, 2, top, top, 0.1}), either_layer(&random));
        check_passage(&way, round % 2, round);
    }
}

TEST(a_crack_narrower_than_a_cell_or_half_the_radius_is_no_ledge_and_a_gap_of_twice_that_is) {
    rng random = {9};
    for (int round = 0; round < rounds(200); round++) {
        ng_agent body = body_of_any_radius(&random);
        passage way = round % 8 < 6 ? open_passage(&random, body, 0) : open_passage_on(&random, body, 0, 0.04);
        double widest = fmax(way.site.f.cells.cell_size, body.radius / 2);
        double gap = widest * (round % 2 ? random_between(&random, 0.01, 0.99) : 2);
        add_ground(&way.site, across(-1, 0, 0, 0));
        add_ground(&way.site, across(gap, 1, 0, 0));
        /* Some cracks have a bottom. */
        if (round % 3 == 0) add_ground(&way.site, across(-1, 1, -0.5, -0.5));
        check_passage(&way, round % 2, round);
    }
}

/* The line clips a cell that has no floor, and the top of the wall is in the next. */
TEST(a_slim_body_passes_close_by_a_low_wall_and_stays_on_the_floor) {
    ng_world_desc desc = ground_desc(9.9, 0.3);
    desc.origin = at(0, 0);
    level site = open_level(desc);
    add(&site.f, as_ground(box_at(0, -0.5, 0, 20, 1, 20)));
    add(&site.f, as_ground(turned(box_at(3.525, 0.05, 2.925, 1.28125, 1, 6.875), 60)));
    use_body(&site, body_of(0.15, 2, 0.05, 45));
    site.f.options.smooth = NG_SMOOTH_LINE;
    assert_int_equal(find(&site.f, at(7.1393, 4.0583), at(6.4162, 5.3241)).outcome, NG_FOUND);
    for (size_t n = 0; n < ng_path_point_count(site.f.path); n++)
        assert_near(ng_path_points(site.f.path)[n].y, 0, 1e-6);
    close_level(&site);
}

TEST(an_agent_that_names_no_step_climbs_a_fifth_of_its_height) {
    rng random = {10};
    for (int round = 0; round < rounds(20); round++) {
        ng_agent body;
        ng_agent_init(&body, sizeof body);
        body.radius = 0.3;
        body.height = random_between(&random, 0.8, 2.5);
        double rise = body.height / 5 * (round % 2 ? 0.97 : 1.03);
        passage way = open_passage(&random, body, rise);
        add_ground(&way.site, across(-1, 1, 0, 0));
        use_body(&way.site, body);
        assert_int_equal(find(&way.site.f, spot(&way.site, -2, 0, 0), spot(&way.site, 2.2, rise, 0)).outcome,
                         round % 2 ? NG_FOUND : NG_NO_PATH);
        assert_near(ng_agent_step(&body, 0), 0.05, 0);
        close_level(&way.site);
    }
}

TEST(a_floor_of_tiles_with_cracks_between_them_is_crossed_in_a_straight_line) {
    rng random = {11};
    for (int round = 0; round < rounds(40); round++) {
        double cell_size = random_between(&random, 0.05, 0.2);
        level site = open_turned_level(&random, 8, cell_size);
        double side = 0.7 - fmax(cell_size, 0.15) * random_between(&random, 0.3, 0.99);
        for (int n = 0; n < 49; n++) {
            int row = n / 7;
            add_shape(&site, as_ground(box_at(0.7 * (n % 7 - 3), -0.1, 0.7 * (row - 3), side, 0.2, side)));
        }
        use_body(&site, usual_body());
        site.f.options.smooth = NG_SMOOTH_LINE;
        ng_path_info info = find(&site.f, spot(&site, -1.4, 0, -1.4), spot(&site, 1.4, 0, 1.4));
        if (info.outcome != NG_FOUND || info.length > 2.8 * sqrt(2) + 0.001)
            fail_msg("round %d, cracks of %g on cells of %g: %s, %g long", round, 0.7 - side, cell_size,
                     ng_outcome_name(info.outcome), info.length);
        close_level(&site);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_of_twice_the_radius_and_three_cells_is_passed_at_any_angle),
        cmocka_unit_test(a_plank_of_twice_the_radius_and_three_cells_is_passed_at_any_angle),
        cmocka_unit_test(stairs_of_twice_the_radius_and_three_cells_join_their_floors_at_any_angle),
        cmocka_unit_test(a_slope_is_walked_only_within_max_slope_whatever_the_cells_and_the_step),
        cmocka_unit_test(a_sheer_rise_is_crossed_only_within_the_step),
        cmocka_unit_test(a_thin_fence_on_any_layer_is_crossed_only_within_the_step),
        cmocka_unit_test(a_steep_stretch_is_crossed_only_if_its_whole_rise_is_within_the_step),
        cmocka_unit_test(a_slim_body_passes_close_by_a_low_wall_and_stays_on_the_floor),
        cmocka_unit_test(headroom_of_exactly_the_height_is_enough),
        cmocka_unit_test(a_crack_narrower_than_a_cell_or_half_the_radius_is_no_ledge_and_a_gap_of_twice_that_is),
        cmocka_unit_test(an_agent_that_names_no_step_climbs_a_fifth_of_its_height),
        cmocka_unit_test(a_floor_of_tiles_with_cracks_between_them_is_crossed_in_a_straight_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
