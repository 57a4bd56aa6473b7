/* Long lines, and lines over cost areas, against geometry that looks at every shape and every cell. */
#include "plain.h"

#define DEGREES_A_RADIAN (45 / atan(1))

static ng_vec3 random_point(rng *random, const fixture *on) {
    double x = random_between(random, 0, on->cells.size_x);
    double z = random_between(random, 0, on->cells.size_z);
    return (ng_vec3){on->cells.origin.x + x, on->cells.origin.y, on->cells.origin.z + z};
}

/* Narrows the shares of a line from `shares[0]` to `shares[1]` to those that lie between `low` and `low + 1`. */
static void clip(double shares[2], double from, double to, int low) {
    if (from == to) {
        if (floor(from) != low) shares[1] = 0;
        return;
    }
    double at_low = (low - from) / (to - from);
    double at_high = (low + 1 - from) / (to - from);
    shares[0] = fmax(shares[0], fmin(at_low, at_high));
    shares[1] = fmin(shares[1], fmax(at_low, at_high));
}

/* On cells of size 1. It is infinite for a line through a blocked cell. */
static double plain_line_cost(const plain_grid *plain, ng_vec3 from, ng_vec3 to) {
    double mean_factor = 0;
    for (int k = (int)fmin(from.z, to.z); k <= (int)fmax(from.z, to.z); k++) {
        for (int i = (int)fmin(from.x, to.x); i <= (int)fmax(from.x, to.x); i++) {
            double shares[2] = {0, 1};
            clip(shares, from.x, to.x, i);
            clip(shares, from.z, to.z, k);
            if (shares[1] <= shares[0]) continue;
            if (!plain_is_free(plain, i, k)) return INFINITY;
            mean_factor += (shares[1] - shares[0]) * plain->factors[k * plain->width + i];
        }
    }
    return mean_factor * apart(from, to);
}

static double plain_path_cost(const plain_grid *plain, const ng_path *path) {
    const ng_vec3 *points = ng_path_points(path);
    double cost = 0;
    for (size_t n = 1; n < ng_path_point_count(path); n++) cost += plain_line_cost(plain, points[n - 1], points[n]);
    return cost;
}

/* Over the legs of a path, against one angle before a border along z and another after it. */
static double worst_degrees_off(const ng_path *path, double border_x, double angle_before, double angle_after) {
    const ng_vec3 *points = ng_path_points(path);
    double worst = 0;
    for (size_t n = 1; n < ng_path_point_count(path); n++) {
        /* A short leg at the border itself has no side. */
        if (apart(points[n - 1], points[n]) < 2) continue;
        double angle = atan2(points[n].z - points[n - 1].z, points[n].x - points[n - 1].x);
        double wanted = points[n - 1].x + points[n].x < 2 * border_x ? angle_before : angle_after;
        worst = fmax(worst, fabs(angle - wanted) * DEGREES_A_RADIAN);
    }
    return worst;
}

/* The cost changes at x = 60. By Snell's law, the factor times the sine of the angle is the same on both sides. */
TEST(a_line_crosses_a_border_between_costs_near_snells_angle) {
    static const double factors[] = {0.5, 1.5, 2, 4};
    rng random = {50};
    int near_count = 0;
    for (int round = 0; round < rounds(400); round++) {
        double factor = factors[round % COUNT(factors)];
        double steeper_sine = sin(random_between(&random, 10, 55) / DEGREES_A_RADIAN);
        double angle_before = asin(steeper_sine * fmin(factor, 1));
        double angle_after = asin(steeper_sine * fmin(factor, 1) / factor);
        ng_vec3 crossing = at(60, random_between(&random, 58, 62));
        ng_vec3 start = at(crossing.x - 50 * cos(angle_before), crossing.z - 50 * sin(angle_before));
        ng_vec3 goal = at(crossing.x + 50 * cos(angle_after), crossing.z + 50 * sin(angle_after));
        fixture f = open_world(desc_of(120, 120));
        add(&f, as_cost_area(box_at(120, 0, 60, 120, 1, 200), factor));
        if (round / COUNT(factors) % 2) use_agent(&f, 0.4, 2);
        f.options.smooth = NG_SMOOTH_LINE;
        assert_int_equal(find(&f, start, goal).outcome, NG_FOUND);

        near_count += worst_degrees_off(f.path, crossing.x, angle_before, angle_after) < 3;
        plain_grid plain = plain_copy(&f);
        assert_near(plain_path_cost(&plain, f.path), 50 + 50 * factor, 0.035);
        plain_free(&plain);
        close_world(&f);
    }
    /* Smoothing stops once a pass gains little, which leaves a few crossings short of the best. */
    assert_true(near_count >= 0.95 * rounds(400));
}

TEST(a_far_cost_area_leaves_a_bodys_line_within_one_per_cent_of_the_shortest) {
    rng random = {51};
    for (int round = 0; round < rounds(100); round++) {
        double ball = random_between(&random, 5, 40);
        double body = random_between(&random, 1, 10);
        double reach = ball + body;
        double distance = reach + random_between(&random, 1, 30);
        double angle = random_between(&random, 0, 360) / DEGREES_A_RADIAN;
        ng_vec3 way = at(distance * cos(angle), distance * sin(angle));
        fixture f = open_world(desc_of(200, 200));
        add(&f, sphere_at(100, 1, 100, ball));
        add(&f, as_cost_area(box_at(3, 0, 3, 4, 1, 4), round % 2 ? 0.5 : 3));
        use_agent(&f, body, 2);
        f.options.smooth = NG_SMOOTH_LINE;
        double shortest = 2 * sqrt(distance * distance - reach * reach) + 2 * reach * asin(reach / distance);
        double length = find(&f, at(100 - way.x, 100 - way.z), at(100 + way.x, 100 + way.z)).length;
        if (length < shortest - 1e-6 || length > shortest * 1.01) fail_msg("%g against %g", length, shortest);
        close_world(&f);
    }
}

/* Factors that differ by little from cell to cell make every shortcut a close call, which a wrong sum gets wrong. */
TEST(over_speckled_costs_a_line_is_no_dearer_than_its_cells_or_the_straight_way) {
    enum { SIDE = 48 };
    rng random = {52};
    int straight_count = 0;
    int bent_count = 0;
    for (int round = 0; round < rounds(200); round++) {
        fixture f = open_world(desc_of(SIDE, SIDE));
        float factors[SIDE * SIDE];
        double spread = round % 2 ? 0.2 : 2;
        for (int n = 0; n < COUNT(factors); n++)
            factors[n] = random_below(&random, 2 + round % 7) ? 1 : (float)random_between(&random, 1, 1 + spread);
        OK(ng_world_write_costs(f.world, f.all, factors, NULL));
        plain_grid plain = plain_copy(&f);
        f.options.smooth = NG_SMOOTH_LINE;
        for (int n = 0; n < 40; n++) {
            ng_vec3 start = center(&f, random_cell(&random, &f));
            ng_vec3 goal = center(&f, random_cell(&random, &f));
            double by_cells = find(&f, start, goal).cost;
            double straight = plain_line_cost(&plain, start, goal);
            double cost = plain_path_cost(&plain, f.path);
            if (cost > fmin(by_cells, straight) * (1 + 1e-5))
                fail_msg("round %d costs %.9g, by cells %.9g, and straight %.9g", round, cost, by_cells, straight);
            straight_count += ng_path_point_count(f.path) == 2;
            bent_count += ng_path_point_count(f.path) > 2;
        }
        plain_free(&plain);
        close_world(&f);
    }
    assert_true(straight_count > rounds(200) && bent_count > rounds(200));
}

/* Smoothing passes quickly over open ground, and must not pass over a lone cell in it. */
TEST(a_long_line_misses_every_lone_cell_and_bends_only_if_one_is_in_its_way) {
    rng random = {53};
    int straight_count = 0;
    int bent_count = 0;
    for (int round = 0; round < rounds(60); round++) {
        fixture f = open_random_map(&random, 200, 150, round % 2 ? 0.002 : 0.02);
        plain_grid plain = plain_copy(&f);
        f.options.smooth = NG_SMOOTH_LINE;
        for (int n = 0; n < 60; n++) {
            ng_vec3 start = random_point(&random, &f);
            ng_vec3 goal = random_point(&random, &f);
            if (find(&f, start, goal).outcome != NG_FOUND) continue;
            assert_true(isfinite(plain_path_cost(&plain, f.path)));
            bool is_straight = ng_path_point_count(f.path) == 2;
            /* A new line keeps a hair from corners, so only one with room on both sides has to be taken. */
            bool has_room = true;
            for (int corner = 0; corner < 4; corner++) {
                ng_vec3 aside = at(corner % 2 ? 0.01 : -0.01, corner / 2 ? 0.01 : -0.01);
                ng_vec3 from = at(start.x + aside.x, start.z + aside.z);
                ng_vec3 to = at(goal.x + aside.x, goal.z + aside.z);
                has_room = has_room && isfinite(plain_line_cost(&plain, from, to));
            }
            if (has_room && !is_straight) fail_msg("round %d bends a line that is clear", round);
            straight_count += is_straight;
            bent_count += !is_straight;
        }
        plain_free(&plain);
        close_world(&f);
    }
    assert_true(straight_count > 5 * rounds(60) && bent_count > 5 * rounds(60));
}

enum { SCATTERED_SHAPES = 40, HARMLESS_LAYER = 3 };

typedef struct scatter {
    plain_outline outlines[SCATTERED_SHAPES];
    int count;
} scatter;

/* Upright shapes from posts to halls, each of which has been moved. Some are on a layer that blocks nothing. */
static void scatter_shapes(scatter *made, fixture *f, rng *random, const ng_agent *agent) {
    static const double scales[] = {0.05, 0.3, 0.3, 1, 1, 3, 9};
    made->count = 0;
    for (int n = 0; n < SCATTERED_SHAPES; n++) {
        ng_obstacle shape = random_shape(random, f, scales[n % COUNT(scales)]);
        shape = turned(shape, random_between(random, 0, 360));
        shape.shape = n % 2 ? NG_SHAPE_BOX : NG_SHAPE_SPHERE;
        shape.layer = n % 10 ? 0 : HARMLESS_LAYER;
        ng_obstacle_id id = add(f, shape);
        shape.position = random_shape(random, f, 1).position;
        shape.position.y = f->cells.origin.y + agent->height / 2;
        OK(ng_world_move(f->world, id, shape.position, NULL));
        if (shape.layer == HARMLESS_LAYER) continue;
        made->outlines[made->count++] =
            plain_outline_of(&shape, f->cells.origin.y + agent->step, f->cells.origin.y + agent->height);
    }
}

static double least_clearance(const scatter *shapes, ng_vec3 from, ng_vec3 to, double enough) {
    double least = INFINITY;
    for (int n = 0; n < shapes->count; n++)
        least = fmin(least, plain_clearance(&shapes->outlines[n], from, to, enough));
    return least;
}

static fixture open_scattered_world(rng *random, scatter *shapes, ng_agent *agent) {
    ng_world_desc desc = random_desc(random, 300, 200);
    desc.unwalkable = ~(1u << HARMLESS_LAYER);
    fixture f = open_world(desc);
    *agent = use_agent(&f, random_between(random, 0.1, 5) * f.cells.cell_size, 2 * f.cells.cell_size);
    scatter_shapes(shapes, &f, random, agent);
    return f;
}

TEST(a_bodys_line_of_sight_matches_a_test_of_every_shape) {
    static scatter shapes;
    rng random = {54};
    int counts[2] = {0, 0};
    for (int round = 0; round < rounds(100); round++) {
        ng_agent agent;
        fixture f = open_scattered_world(&random, &shapes, &agent);
        for (int n = 0; n < 600; n++) {
            ng_vec3 from = random_point(&random, &f);
            ng_vec3 to = random_point(&random, &f);
            /* A third are along an axis or all but, where a slope is at its least use. */
            double nearness = n % 4 ? random_between(&random, 0, 0.02) : 0;
            if (n % 6 == 0) to.z = from.z + (to.z - from.z) * nearness;
            if (n % 6 == 2) to.x = from.x + (to.x - from.x) * nearness;
            double gap = least_clearance(&shapes, from, to, 2 * agent.radius);
            if (fabs(gap - agent.radius) < 1e-5 * f.cells.cell_size) continue;
            int32_t is_clear;
            OK(ng_grid_line_is_clear(f.grid, from, to, &is_clear, NULL));
            assert_int_equal(is_clear, gap > agent.radius);
            counts[is_clear]++;
        }
        close_world(&f);
    }
    assert_true(counts[0] > 100 * rounds(100) && counts[1] > 100 * rounds(100));
}

TEST(a_bodys_long_lines_touch_no_shape_however_small) {
    static scatter shapes;
    rng random = {55};
    int bent_count = 0;
    for (int round = 0; round < rounds(100); round++) {
        ng_agent agent;
        fixture f = open_scattered_world(&random, &shapes, &agent);
        if (round % 2) add(&f, as_cost_area(random_shape(&random, &f, 30), 1.5));
        for (int query = 0; query < 40; query++) {
            ng_vec3 start = random_point(&random, &f);
            f.options.smooth = query % 2 ? NG_SMOOTH_LINE : NG_SMOOTH_CURVE;
            find(&f, start, random_point(&random, &f));
            const ng_vec3 *points = ng_path_points(f.path);
            bent_count += ng_path_point_count(f.path) > 2;
            for (size_t n = 1; n < ng_path_point_count(f.path); n++) {
                double gap = least_clearance(&shapes, points[n - 1], points[n], agent.radius);
                if (gap < agent.radius - 1e-6 * f.cells.cell_size)
                    fail_msg("round %d passes %g from a shape, with radius %g", round, gap, agent.radius);
            }
        }
        close_world(&f);
    }
    assert_true(bent_count > 10 * rounds(100));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_crosses_a_border_between_costs_near_snells_angle),
        cmocka_unit_test(a_far_cost_area_leaves_a_bodys_line_within_one_per_cent_of_the_shortest),
        cmocka_unit_test(over_speckled_costs_a_line_is_no_dearer_than_its_cells_or_the_straight_way),
        cmocka_unit_test(a_long_line_misses_every_lone_cell_and_bends_only_if_one_is_in_its_way),
        cmocka_unit_test(a_bodys_line_of_sight_matches_a_test_of_every_shape),
        cmocka_unit_test(a_bodys_long_lines_touch_no_shape_however_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
