/* Paths over random levels, walked on the true triangles. */
#include "judge.h"
#include "sites.h"

enum { SITES = 50, BODIES = 4, PATHS_EACH = 100 };

static ng_agent random_body(rng *random, int number) {
    const ng_agent bodies[BODIES] = {usual_body(), body_of(0.12, 0.7, 0.25, 60), body_of(0.45, 2.1, 0.4, 35),
                                     body_of(0.25, 1.2, 0.08, 50)};
    ng_agent body = bodies[number];
    body.radius *= random_between(random, 0.8, 1.2);
    if (random_below(random, 5) == 0) body.slope_cost = 3;
    if (random_below(random, 5) == 0) body.margin = 0.4;
    return body;
}

typedef struct tally {
    int climbs; /* Paths that rise or fall by more than a metre. */
    int grazes;
} tally;

static void walk_paths(level *site, rng *random, tally *total) {
    judge referee = judge_of(site);
    referee.may_graze = true;
    int found = 0;
    ng_vec3 stands[40];
    for (int n = 0; n < COUNT(stands); n++) stands[n] = random_stand(&referee, site, random);
    for (int tries = 0; found < PATHS_EACH; tries++) {
        assert_true(tries < 50 * PATHS_EACH);
        ng_vec3 start = stands[random_below(random, COUNT(stands))];
        ng_vec3 goal = random_stand(&referee, site, random);
        site->f.options.smooth = (uint32_t)found % 4;
        site->f.options.spacing = found % 7 ? INFINITY : 0.4;
        if (find(&site->f, start, goal).outcome != NG_FOUND) continue;
        check_promises(&referee, site->f.path);
        /* An end that is hard by a wall may be moved to a centre nearby, but never to another floor. */
        assert_true(distance_in_3d(ng_path_points(site->f.path)[0], start) < 3 * referee.cell_size + site->body.step);
        assert_true(distance_in_3d(last_point(site->f.path), goal) < 3 * referee.cell_size + site->body.step);
        found++;
        total->climbs += fabs(start.y - goal.y) > 1;
    }
    total->grazes += referee.grazes;
    judge_free(&referee);
}

TEST(twenty_thousand_paths_are_on_the_ground_able_and_clear) {
    static const double cell_sizes[] = {0.1, 0.15, 0.2, 0.125, 0.3};
    tally total = {0};
    for (int round = 0; round < rounds(SITES); round++) {
        rng random = {1300 + (uint64_t)round};
        level site = open_turned_level(&random, SITE_SIDE, cell_sizes[round % COUNT(cell_sizes)]);
        build_random_site(&site, &random);
        for (int number = 0; number < BODIES; number++) {
            use_body(&site, random_body(&random, number));
            walk_paths(&site, &random, &total);
        }
        close_level(&site);
    }
    int paths = rounds(SITES) * BODIES * PATHS_EACH;
    print_message("%d of %d paths graze something\n", total.grazes, paths);
    assert_true(total.climbs > paths / 25);
    assert_true(total.grazes <= paths / 2000 + 1);
}

TEST(every_walkable_floor_is_on_the_ground_and_has_the_radius_free) {
    for (int round = 0; round < rounds(12); round++) {
        rng random = {1400 + (uint64_t)round};
        level site = open_turned_level(&random, SITE_SIDE, 0.2);
        build_random_site(&site, &random);
        use_body(&site, random_body(&random, round % BODIES));
        judge referee = judge_of(&site);
        floor_list floors = floors_of(&site);
        int walkable = 0;
        referee.may_graze = true;
        for (int n = 0; n < floors.count; n++) {
            if (!(floors.items[n].flags & NG_FLOOR_WALKABLE)) continue;
            ng_vec3 point = floor_point(&site, &floors.items[n]);
            check_line(&referee, &point, 1, 2);
            walkable++;
        }
        assert_true(walkable > 500);
        assert_in_range(referee.grazes, 0, walkable / 2000);
        free(floors.items);
        judge_free(&referee);
        close_level(&site);
    }
}

TEST(points_on_smooth_ground_lie_exactly_on_it) {
    rng random = {1500};
    for (int round = 0; round < rounds(10); round++) {
        level site = open_turned_level(&random, SITE_SIDE, 0.25);
        add_ground(&site, (block){-4, 0, -4, 4, 0, 3, 1});
        add_ground(&site, (block){0, 4, -4, 4, 3, 1, 1});
        add_shape(&site, box_at(0, 3, 0, 1, 3, 2));
        use_body(&site, usual_body());
        judge referee = judge_of(&site);
        for (uint32_t smooth = NG_SMOOTH_NONE; smooth <= NG_SMOOTH_CURVE; smooth++) {
            site.f.options.smooth = smooth;
            site.f.options.spacing = round % 2 ? INFINITY : 0.3;
            ng_path_info info = find(&site.f, spot(&site, -3, 1, 0.2), spot(&site, 3, 1.2, -0.1));
            assert_int_equal(info.outcome, NG_FOUND);
            check_promises(&referee, site.f.path);
            const ng_vec3 *points = ng_path_points(site.f.path);
            double length = 0;
            for (size_t n = 0; n < ng_path_point_count(site.f.path); n++) {
                assert_false(is_off_ground(&referee, points[n]));
                length += n > 0 ? distance_in_3d(points[n - 1], points[n]) : 0;
            }
            assert_near(info.length, length, 1e-9);
        }
        judge_free(&referee);
        close_level(&site);
    }
}

TEST(the_judge_notices_each_broken_promise) {
    static const struct {
        ng_vec3 ends[2];
        const char *fault;
    } lines[] = {
        {{{-5, 0, 0}, {3, 0, 0}}, "none"},
        {{{-2.5, 0, 3}, {-1.9, STOREY / 14, 3}}, "none"},
        {{{-5, 0.2, 0}, {3, 0.2, 0}}, "a point is off the ground"},
        {{{3.5, 0, -3}, {-3.5, STOREY, -3}}, "the line is more than a step from the ground"},
        {{{0, STOREY, 0}, {3.72, STOREY, 0}}, "a ledge"},
        {{{3, 0, 3}, {0, 0, 3}}, "a low ceiling"},
        {{{5, 0, -1}, {5, 0, 1}}, "a prop"},
        {{{-5, 0, 0}, {-5, 0, 4.72}}, "a wall"},
        {{{-5, 0, 0}, {-5.22, 0, -3}}, "a steep slope"},
    };
    level site = open_level(ground_desc(SITE_SIDE, 0.1));
    build_house(&site, 2);
    add_shape(&site, box_at(5.29, 1, 0, 0.02, 2, 0.02));
    add_shape(&site, as_ground(box_at(-5, 0, 5.01, 1, 0.7, 0.02)));
    add_ground(&site, (block){-6.5, -5.5, -4, -2, 1.1, 0, 1});
    site.body = usual_body();
    judge referee = judge_of(&site);
    for (int n = 0; n < COUNT(lines); n++) {
        const char *fault = fault_of_line(&referee, lines[n].ends, 2, 1000);
        assert_string_equal(fault ? fault : "none", lines[n].fault);
    }
    judge_free(&referee);
    close_level(&site);
}

/* A beam is too low only over a kerb, a ramp comes up through a deck, and a stair has a side. */
TEST(corners_that_two_pieces_make_are_kept_clear_of) {
    for (int round = 0; round < rounds(60); round++) {
        rng random = {1600 + (uint64_t)round};
        level site = open_turned_level(&random, 8, random_between(&random, 0.1, 0.3));
        add_ground(&site, (block){-4, 4, -4, 4, 0, 0, 1});
        add_shape(&site, as_ground(box_at(0, 0.1, 0, 7, 0.2, random_between(&random, 0.5, 1.5))));
        ng_obstacle beam = as_ground(box_at(-1.5, 2, 0, random_between(&random, 0.1, 1), 0.2, 6));
        add_shape(&site, turned(beam, random_between(&random, -50, 50)));
        add_ground(&site, (block){1, 2, -0.2, 2, -0.5, 1.5, 3});
        for (int n = 1; n <= 4; n++) add_ground(&site, (block){0.3 * n, 2, -3, -2, 0.2 * n, 0.2 * n, 0.2});
        use_body(&site, usual_body());
        judge referee = judge_of(&site);
        floor_list floors = floors_of(&site);
        assert_true(floors.count > 200);
        for (int n = 0; n < floors.count; n++) {
            const char *trouble =
                floors.items[n].flags & NG_FLOOR_WALKABLE
                    ? trouble_around(&referee, floor_point(&site, &floors.items[n]), site.body.radius, 8)
                    : NULL;
            if (trouble)
                fail_msg("round %d: %s at (%g, %g, %g)", round, trouble, referee.where.x, referee.where.y,
                         referee.where.z);
        }
        free(floors.items);
        judge_free(&referee);
        close_level(&site);
    }
}

enum { SCAN_COLUMNS = 70, SCAN_ROWS = 40, KNEE_ROW = 8, HEAD_ROW = 32 };
#define SCAN_CELL 0.05
#define SCAN_SPACING (0.5 * SCAN_CELL)

/*
 * An upright wall along x = 0, of triangles smaller than a cell. Its bumps are anywhere, or only on those two rows.
 * Every other column is `skew` rows lower, and if that is enough, all of its edges are steep.
 */
static model scanned_wall(rng *random, double bump, bool is_rough_all_over, double skew) {
    static ng_vec3 points[SCAN_COLUMNS][SCAN_ROWS];
    model made = {0};
    for (int k = 0; k < SCAN_COLUMNS; k++) {
        for (int j = 0; j < SCAN_ROWS; j++) {
            bool has_bump = (is_rough_all_over || j == KNEE_ROW || j == HEAD_ROW) && random_below(random, 6) == 0;
            double out = has_bump ? random_between(random, -bump, bump) : 0;
            points[k][j] = (ng_vec3){out, SCAN_SPACING * (j - (k % 2) * skew), SCAN_SPACING * (k - SCAN_COLUMNS / 2.0)};
            if (k == 0 || j == 0) continue;
            model_add_triangle(&made, points[k - 1][j - 1], points[k - 1][j], points[k][j]);
            model_add_triangle(&made, points[k - 1][j - 1], points[k][j], points[k][j - 1]);
        }
    }
    return made;
}

/* Seen from above, to the nearest end of those parts of the bumps' edges that are between a body's step and its head.
 */
static double room_beside(const level *site, const model *wall, ng_vec3 from, ng_vec3 to) {
    const double low = site->body.step + 2e-4, high = site->body.height - 2e-4;
    double least = INFINITY;
    for (int n = 0; n < 3 * wall->count; n++) {
        ng_vec3 a = wall->triangles[n / 3].corners[n % 3];
        ng_vec3 b = wall->triangles[n / 3].corners[(n + 1) % 3];
        double wanted = fmin(fmax(a.y, low), high);
        if (a.x == 0 && b.x == 0) continue;
        if (wanted != a.y && (wanted - a.y) * (wanted - b.y) > 0) continue;
        ng_vec3 end = wanted == a.y ? a : between(a, b, (wanted - a.y) / (b.y - a.y));
        end = spot(site, end.x, end.y, end.z);
        double along =
            ((end.x - from.x) * (to.x - from.x) + (end.z - from.z) * (to.z - from.z)) / pow(apart(from, to), 2);
        least = fmin(least, apart(end, between(from, to, fmin(fmax(along, 0), 1))));
    }
    return least;
}

/* A short line along one side of the wall, as near to it as is said to be clear. */
static void find_closest_line(const level *site, double side, double z, ng_vec3 ends[2]) {
    double blocked = site->body.radius / 2;
    double clear = site->body.radius + 6 * site->f.cells.cell_size;
    for (int halving = 0; halving < 16; halving++) {
        double x = side * (blocked + clear) / 2;
        int32_t is_clear;
        OK(ng_grid_line_is_clear(site->f.grid, spot(site, x, 0, z), spot(site, x, 0, z + 0.1), &is_clear, NULL));
        *(is_clear ? &clear : &blocked) = fabs(x);
    }
    ends[0] = spot(site, side * clear, 0, z);
    ends[1] = spot(site, side * clear, 0, z + 0.1);
}

/* The tips on the two rows are just out of the way, so only their sides are in it. */
TEST(the_least_bump_of_a_scanned_wall_is_kept_clear_of) {
    for (int round = 0; round < rounds(36); round++) {
        rng random = {1700 + (uint64_t)round};
        level site = open_turned_level(&random, 5, SCAN_CELL);
        add_ground(&site, (block){-2, 2, -2, 2, 0, 0, 1});
        double bump = random_between(&random, 0.03, round % 4 ? 0.1 : 0.5) * SCAN_CELL;
        int wall =
            add_model(&site, scanned_wall(&random, bump, round % 4 == 0, round % 8 == 0 ? 2.5 : 0), GROUND_LAYER);
        use_body(&site, body_of(random_between(&random, 0.2, 0.8), (HEAD_ROW - 0.05) * SCAN_SPACING,
                                (KNEE_ROW + 0.05) * SCAN_SPACING, 45));
        for (int n = 0; n < 40; n++) {
            ng_vec3 ends[2];
            find_closest_line(&site, n % 2 ? 1 : -1, random_between(&random, -0.8, 0.7), ends);
            double spare = room_beside(&site, &site.pieces[wall].shape, ends[0], ends[1]) - site.body.radius;
            if (spare < 0 || spare > 2 * SCAN_CELL) fail_msg("round %d: %g cells to spare", round, spare / SCAN_CELL);
        }
        close_level(&site);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_judge_notices_each_broken_promise),
        cmocka_unit_test(every_walkable_floor_is_on_the_ground_and_has_the_radius_free),
        cmocka_unit_test(points_on_smooth_ground_lie_exactly_on_it),
        cmocka_unit_test(twenty_thousand_paths_are_on_the_ground_able_and_clear),
        cmocka_unit_test(corners_that_two_pieces_make_are_kept_clear_of),
        cmocka_unit_test(the_least_bump_of_a_scanned_wall_is_kept_clear_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
