/* Rays, bodies, slides and heights, against plain geometry. */
#include "../core/refusals.h"
#include "twin.h"

enum { SHAPES = 14, SIDE = 30 };

typedef struct yard {
    fixture f;
    double radius;
    plain_outline outlines[SHAPES];
    ng_obstacle_id ids[SHAPES];
} yard;

static void open_yard(yard *self, rng *random) {
    ng_world_desc desc = desc_of(SIDE, SIDE);
    desc.flags = NG_WORLD_EDGE_WALL;
    self->f = open_world(desc);
    self->radius = random_between(random, 0.2, 1.2);
    for (int n = 0; n < SHAPES; n++) {
        ng_obstacle shape = random_shape(random, &self->f, 2);
        self->ids[n] = add(&self->f, shape);
        self->outlines[n] = plain_outline_of(&shape, 0.05, 2);
    }
    use_agent(&self->f, self->radius, 2);
}

static double room_from_edges(ng_vec3 point) {
    return fmin(fmin(point.x, SIDE - point.x), fmin(point.z, SIDE - point.z));
}

static double room_along(const yard *self, ng_vec3 from, ng_vec3 to) {
    double room = fmin(room_from_edges(from), room_from_edges(to));
    for (int n = 0; n < SHAPES; n++) room = fmin(room, plain_clearance(&self->outlines[n], from, to, 3));
    return room;
}

static ng_vec3 random_point(rng *random) {
    double x = random_between(random, -2, SIDE + 2);
    return at(x, random_between(random, -2, SIDE + 2));
}

static ng_vec3 moved(ng_vec3 point, ng_vec3 way, double distance) {
    return (ng_vec3){point.x + way.x * distance, point.y, point.z + way.z * distance};
}

static void check_contact(const yard *site, ng_vec3 from, ng_vec3 to, const ng_contact *found, double radius) {
    assert_near(found->distance, apart(from, found->stop), 1e-6);
    assert_near(found->distance + apart(found->stop, to), apart(from, to), 1e-6);
    ng_vec3 back = {from.x - to.x, 0, from.z - to.z};
    assert_true(room_along(site, from, moved(found->stop, back, fmin(0.02, found->distance) / apart(from, to))) >
                fmax(0, radius - 0.01));
    if (found->met == NG_MET_NOTHING) {
        assert_near(apart(found->stop, to), 0, 1e-9);
        return;
    }
    assert_near(room_along(site, found->stop, found->stop), radius, 0.02);
    assert_near(hypot(found->normal.x, found->normal.z), 1, 1e-6);
    assert_true(found->normal.x * back.x + found->normal.z * back.z >= 0);
    assert_near(apart(moved(found->point, found->normal, radius), found->stop), 0, 0.02);
    for (int n = 0; n < SHAPES; n++)
        if (site->ids[n] == found->obstacle)
            assert_near(plain_clearance(&site->outlines[n], found->point, found->point, 3), 0, 0.02);
    assert_int_equal(found->met, found->obstacle ? NG_MET_OBSTACLE : NG_MET_EDGE);
}

TEST(rays_and_bodies_stop_at_the_first_thing_and_slides_keep_the_radius) {
    static yard site;
    rng random = {14};
    for (int round = 0; round < rounds(60); round++) {
        open_yard(&site, &random);
        for (int n = 0; n < 60; n++) {
            ng_vec3 from = random_point(&random);
            ng_vec3 to = random_point(&random);
            if (room_along(&site, from, from) < site.radius + 0.05) continue;
            ng_contact found;
            OK(ng_grid_cast_ray(site.f.grid, from, to, &found, sizeof found, NULL));
            check_contact(&site, from, to, &found, 0);
            OK(ng_grid_cast_body(site.f.grid, from, to, &found, sizeof found, NULL));
            check_contact(&site, from, to, &found, site.radius);
            ng_vec3 end;
            OK(ng_grid_slide(site.f.grid, from, to, &end, NULL));
            assert_true(room_along(&site, end, end) > site.radius - 0.01);
            assert_true(apart(end, to) <= apart(found.stop, to) + 1e-3);
        }
        close_world(&site.f);
    }
}

TEST(a_slide_keeps_the_part_of_the_move_that_is_along_the_wall) {
    fixture f = open_world(desc_of(20, 20));
    write_tiles(&f, (ng_rect){10, 0, 1, 20}, false);
    for (int has_body = 0; has_body < 2; has_body++) {
        if (has_body) use_agent(&f, 0.5, 2);
        ng_contact found;
        OK(ng_grid_cast_ray(f.grid, at(8, 5), at(12, 9), &found, sizeof found, NULL));
        assert_int_equal(found.met, NG_MET_TILE);
        assert_near(apart(found.point, at(10, 7)), 0, 1e-3);
        assert_near(found.normal.x, -1, 1e-9);
        ng_vec3 end;
        OK(ng_grid_slide(f.grid, at(8, 5), at(12, 9), &end, NULL));
        assert_near(apart(end, at(has_body ? 9.5 : 10, 9)), 0, 0.01);
        assert_true(end.x < 10);
    }
    ng_vec3 end;
    BAD(ng_grid_slide(f.grid, at(NAN, 5), at(12, 9), &end, &error), "from");
    close_world(&f);
}

TEST(on_ground_a_body_stops_only_for_a_cause_and_never_leaves_the_floor) {
    for (int round = 0; round < rounds(20); round++) {
        arena site = open_arena(3 * round + 2);
        const ng_grid *grid = site.level.f.grid;
        judge referee = judge_of(&site.level);
        double radius = site.level.body.radius;
        for (int n = 0; n < 40; n++) {
            ng_vec3 from = random_stand(&referee, &site.level, &site.random);
            ng_vec3 to = random_place(&site);
            double height = 0;
            assert_true(ng_grid_ground_at(grid, from, &height, NULL));
            assert_near(height, from.y, 1e-4);
            ng_contact found;
            OK(ng_grid_cast_body(grid, from, to, &found, sizeof found, NULL));
            ng_vec3 walked = found.stop;
            assert_null(trouble_on_way(&referee, from, &walked));
            assert_near(walked.y, found.stop.y, 1e-3);
            assert_null(trouble_around(&referee, found.stop, radius - 0.02, 8));
            if (found.met != NG_MET_NOTHING) assert_false(has_ample_room(&referee, found.stop));
            ng_vec3 end;
            OK(ng_grid_slide(grid, from, to, &end, NULL));
            assert_false(is_off_ground(&referee, end));
            assert_null(trouble_around(&referee, end, radius - 0.02, 8));
        }
        judge_free(&referee);
        close_arena(&site);
    }
}

TEST(a_ramp_has_its_height_its_normal_and_a_ledge_at_its_top) {
    level site = open_level(ground_desc(12, 0.25));
    add_ground(&site, (block){-4, 4, -4, 4, 0, 2, 1});
    use_body(&site, usual_body());
    double height = 0;
    ng_vec3 normal;
    assert_true(ng_grid_ground_at(site.f.grid, (ng_vec3){1.1, 1.5, 0.3}, &height, &normal));
    assert_near(height, 5.1 / 4, 1e-5);
    assert_near(normal.x / normal.y, -0.25, 1e-5);
    assert_false(ng_grid_ground_at(site.f.grid, at(5, 5), &height, NULL));
    ng_contact found;
    OK(ng_grid_cast_ray(site.f.grid, (ng_vec3){0, 1, 0}, at(6, 0), &found, sizeof found, NULL));
    assert_int_equal(found.met, NG_MET_LEDGE);
    assert_near(found.stop.x, 4, 0.01);
    close_level(&site);
}

TEST(a_ray_meets_a_ledge_only_if_it_gets_there) {
    level site = open_level(ground_desc(12, 0.25));
    add_ground(&site, (block){-4, 4, -4, 4, 0, 0, 1});
    use_body(&site, usual_body());
    ng_contact found;
    OK(ng_grid_cast_ray(site.f.grid, at(0, 0.1), at(3.95, 0.1), &found, sizeof found, NULL));
    assert_int_equal(found.met, NG_MET_NOTHING);
    assert_near(found.distance, 3.95, 1e-9);

    ng_obstacle rail = box_at(3.92, 0.5, 0, 0.02, 1, 2);
    ng_obstacle_id id;
    OK(ng_world_add(site.f.world, &rail, &id, NULL));
    OK(ng_grid_cast_ray(site.f.grid, at(0, 0.1), at(6, 0.1), &found, sizeof found, NULL));
    assert_int_equal(found.obstacle, id);
    assert_near(found.distance, 3.91, 1e-3);
    close_level(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_and_bodies_stop_at_the_first_thing_and_slides_keep_the_radius),
        cmocka_unit_test(a_slide_keeps_the_part_of_the_move_that_is_along_the_wall),
        cmocka_unit_test(on_ground_a_body_stops_only_for_a_cause_and_never_leaves_the_floor),
        cmocka_unit_test(a_ramp_has_its_height_its_normal_and_a_ledge_at_its_top),
        cmocka_unit_test(a_ray_meets_a_ledge_only_if_it_gets_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
