/* A mesh is its triangles: wound any way, in any order, and solid only where it is closed and faces outwards. */
#include "sites.h"
#include "truth.h"

static void flip_all(model *shape) {
    for (int n = 0; n < shape->count; n++) flip_triangle(&shape->triangles[n]);
}

static void flip_some(model *shape, rng *random) {
    for (int n = 0; n < shape->count; n++) {
        if (random_below(random, 2)) flip_triangle(&shape->triangles[n]);
    }
}

static void shuffle(model *shape, rng *random) {
    for (int n = shape->count - 1; n >= 0; n--) {
        triangle *other = &shape->triangles[random_below(random, n + 1)];
        triangle moved = *other;
        *other = shape->triangles[n];
        shape->triangles[n] = (triangle){{moved.corners[1], moved.corners[2], moved.corners[0]}, moved.part};
    }
}

static void add_a_far_off_triangle(model *shape, rng *random) {
    double remote = pow(10, 5 + random_below(random, 7));
    model_add_triangle(shape, (ng_vec3){remote, -remote, remote}, (ng_vec3){remote + 1, -remote, remote},
                       (ng_vec3){remote, -remote, remote + 1});
}

static void add_a_vast_triangle_beyond_the_edge(model *shape, rng *random) {
    double remote = pow(10, 5 + random_below(random, 4));
    model_add_triangle(shape, (ng_vec3){-remote, -remote, 30}, (ng_vec3){remote, -remote, 30},
                       (ng_vec3){0, -remote, remote});
}

static void add_empty_triangles(model *shape, rng *random) {
    for (int n = 0; n < 20; n++) {
        ng_vec3 foot = {random_below(random, 7) - 3, 0, 0};
        ng_vec3 head = {foot.x, 4, 0};
        model_add_triangle(shape, foot, head, n % 2 ? head : between(foot, head, 0.5));
    }
}

static level open_with_model(model shape, int round) {
    rng random = {7000 + (uint64_t)round};
    level site = open_turned_level(&random, SITE_SIDE, 0.2);
    add_model(&site, shape, GROUND_LAYER);
    use_body(&site, usual_body());
    site.f.options.smooth = NG_SMOOTH_LINE;
    assert_int_equal(find(&site.f, spot(&site, 5, 0, 5), spot(&site, 0, 2 * STOREY, 0)).outcome, NG_FOUND);
    return site;
}

static void check_that_nothing_changes(void (*change)(model *, rng *)) {
    for (int round = 0; round < rounds(10); round++) {
        model changed = model_of_house(3);
        change(&changed, &(rng){(uint64_t)round});
        level plain = open_with_model(model_of_house(3), round);
        level other = open_with_model(changed, round);
        check_same_floors(&plain, &other);
        assert_int_equal(ng_path_point_count(other.f.path), ng_path_point_count(plain.f.path));
        for (size_t n = 0; n < ng_path_point_count(plain.f.path); n++)
            assert_near(distance_in_3d(ng_path_points(plain.f.path)[n], ng_path_points(other.f.path)[n]), 0, 1e-6);
        close_level(&plain);
        close_level(&other);
    }
}

TEST(flipped_faces_change_nothing) {
    check_that_nothing_changes(flip_some);
}

TEST(the_order_of_triangles_and_of_their_corners_changes_nothing) {
    check_that_nothing_changes(shuffle);
}

TEST(a_far_off_triangle_changes_nothing) {
    check_that_nothing_changes(add_a_far_off_triangle);
    check_that_nothing_changes(add_a_vast_triangle_beyond_the_edge);
}

TEST(empty_triangles_change_nothing) {
    check_that_nothing_changes(add_empty_triangles);
}

TEST(a_single_sheet_is_ground_whichever_way_it_faces) {
    for (int is_flipped = 0; is_flipped < 2; is_flipped++) {
        level site = open_level(ground_desc(8, 0.2));
        model sheet = {0};
        model_add_triangle(&sheet, (ng_vec3){-4, 1, -4}, (ng_vec3){4, 1, -4}, (ng_vec3){0, 3, 4});
        if (is_flipped) flip_all(&sheet);
        add_model(&site, sheet, GROUND_LAYER);
        use_body(&site, usual_body());
        site.f.options.smooth = NG_SMOOTH_LINE;
        assert_near(find(&site.f, at(0, -2), at(0, 2)).length, hypot(4, 1), 1e-6);
        close_level(&site);
    }
}

typedef enum build { SOLID, MIRRORED, HOLLOW, ROOM, MIRRORED_ROOM, OPEN, BUILDS } build;

/* A cube of side 4 about the origin. */
static ng_obstacle cube_built_as(build how) {
    model shape = model_of_cube();
    if (how == ROOM || how == MIRRORED_ROOM) flip_all(&shape);
    /* Half of its bottom goes. */
    if (how == OPEN) shape.triangles[4] = shape.triangles[--shape.count];
    ng_obstacle cube = mesh_obstacle(mesh_of_model(&shape));
    model_free(&shape);
    cube.size = (ng_vec3){how == MIRRORED || how == MIRRORED_ROOM ? -4 : 4, 4, 4};
    cube.flags = how == HOLLOW ? NG_OBSTACLE_HOLLOW : 0;
    return cube;
}

TEST(there_is_no_floor_inside_a_solid_and_none_on_a_prop) {
    for (int n = 0; n < 2 * BUILDS; n++) {
        build how = (build)(n / 2);
        bool is_ground = n % 2;
        level site = open_level(ground_desc(8, 0.2));
        add_ground(&site, (block){-4, 4, -4, 4, -1.5, -1.5, 0.2});
        add_piece(&site, is_ground ? as_ground(cube_built_as(how)) : cube_built_as(how), (model){0});
        use_body(&site, usual_body());
        double heights[3] = {0};
        bool has_floor_inside = how >= HOLLOW;
        assert_int_equal(ng_grid_heights_at(site.f.grid, at(0, 0), heights, 3), has_floor_inside + is_ground);
        if (has_floor_inside) assert_near(heights[0], -1.5, 1e-6);
        if (is_ground) assert_near(heights[has_floor_inside], 2, 1e-6);
        assert_int_equal(find(&site.f, (ng_vec3){3, -1.5, 3}, (ng_vec3){0, -1.5, 0}).outcome,
                         has_floor_inside ? NG_NO_PATH : NG_GOAL_BLOCKED);
        close_level(&site);
    }
}

TEST(on_a_flat_world_only_a_solid_mesh_blocks_its_inside) {
    for (build how = SOLID; how < BUILDS; how++) {
        ng_world_desc desc = ground_desc(8, 0.2);
        desc.ground = 0;
        level site = open_level(desc);
        add_piece(&site, cube_built_as(how), (model){0});
        use_body(&site, usual_body());
        const ng_grid *grids[] = {site.f.grid, ng_world_grid(site.f.world)};
        for (int n = 0; n < COUNT(grids); n++) {
            assert_int_equal(ng_grid_is_walkable(grids[n], at(0, 0)), how >= HOLLOW);
            assert_false(ng_grid_is_walkable(grids[n], at(1.95, 0)));
        }
        close_level(&site);
    }
}

static void check_same_cells(const fixture *one, const fixture *other) {
    for (int n = 0; n < one->all.width * one->all.depth; n++) {
        ng_vec3 point = center(one, (ng_cell){n % one->all.width, n / one->all.width});
        assert_int_equal(ng_grid_is_walkable(other->grid, point), ng_grid_is_walkable(one->grid, point));
    }
}

TEST(on_a_flat_world_the_mesh_of_a_cube_blocks_what_its_box_does) {
    model shape = model_of_cube();
    ng_mesh *cube = mesh_of_model(&shape);
    rng random = {7100};
    uint64_t blocked = 0;
    for (int round = 0; round < rounds(300); round++) {
        ng_world_desc desc = random_desc(&random, 30, 26);
        fixture boxes = open_world(desc);
        fixture meshes = open_world(desc);
        double radius = desc.node_radius * random_between(&random, 0.3, 4);
        if (round % 2) use_agent(&boxes, radius, 4 * desc.node_radius);
        if (round % 2) use_agent(&meshes, radius, 4 * desc.node_radius);
        for (int n = 0; n < 3; n++) {
            ng_obstacle obstacle = random_shape(&random, &boxes, 2);
            obstacle.shape = NG_SHAPE_BOX;
            add(&boxes, obstacle);
            obstacle.shape = NG_SHAPE_MESH;
            obstacle.mesh = cube;
            if (n == 2) obstacle.size.y *= -1;
            add(&meshes, obstacle);
        }
        check_same_cells(&boxes, &meshes);
        blocked += blocked_count(&meshes);
        for (int n = 0; n < 10; n++) {
            ng_vec3 from = center(&boxes, random_free_cell(&random, &boxes));
            ng_vec3 to = center(&boxes, random_free_cell(&random, &boxes));
            int32_t is_clear[2] = {-1, -2};
            OK(ng_grid_line_is_clear(boxes.grid, from, to, &is_clear[0], NULL));
            OK(ng_grid_line_is_clear(meshes.grid, from, to, &is_clear[1], NULL));
            assert_int_equal(is_clear[1], is_clear[0]);
        }
        close_world(&boxes);
        close_world(&meshes);
    }
    assert_true(blocked > 30 * (uint64_t)rounds(300));
    ng_mesh_release(cube);
    model_free(&shape);
}

TEST(a_ray_meets_the_first_true_triangle_on_its_layers) {
    for (int round = 0; round < rounds(10); round++) {
        rng random = {7200 + (uint64_t)round};
        level site = open_turned_level(&random, SITE_SIDE, 0.2);
        build_random_site(&site, &random);
        add_shape(&site, as_cost_area(box_at(0, 0, 0, 9, 9, 9), 2));
        truth triangles = truth_of(&site);
        int hits = 0;
        for (int ray = 0; ray < 200; ray++) {
            ng_vec3 ends[2];
            for (int n = 0; n < 2; n++) {
                double x = random_between(&random, -9, 9);
                ends[n] = spot(&site, x, n == ray % 2 ? 9 : -1, random_between(&random, -9, 9));
            }
            if (ray % 5 == 0) ends[1] = (ng_vec3){ends[0].x, ends[1].y, ends[0].z};
            const face *met = NULL;
            double share = first_meeting(&triangles, ends[0], ends[1], ray % 3 == 0, &met);
            ng_hit hit;
            OK(ng_world_cast_ray(site.f.world, ends[0], ends[1], ray % 3 ? NG_ALL_LAYERS : 1u << GROUND_LAYER, &hit,
                                 sizeof hit, NULL));
            assert_int_equal(hit.obstacle != 0, met != NULL);
            if (!met) continue;
            hits++;
            assert_near(distance_in_3d(hit.point, between(ends[0], ends[1], share)), 0, 1e-6);
            /* Pieces that stand on the yard share a plane with it, which a ray from below may meet first. */
            if (ray % 2 == 0) assert_int_equal(hit.obstacle, met->obstacle);
            ng_vec3 normal = normal_of(met);
            double facing = normal.x * (ends[0].x - ends[1].x) + normal.y * (ends[0].y - ends[1].y) +
                            normal.z * (ends[0].z - ends[1].z);
            assert_near(distance_in_3d(hit.normal, between(at(0, 0), normal, facing > 0 ? 1 : -1)), 0, 1e-6);
        }
        assert_in_range(hits, 50, 199);
        truth_free(&triangles);
        close_level(&site);
    }
}

TEST(spheres_and_capsules_are_ground_and_meet_rays_too) {
    for (int is_capsule = 0; is_capsule < 2; is_capsule++) {
        level site = open_level(ground_desc(12, 0.1));
        ng_obstacle dome = as_ground(sphere_at(0, is_capsule ? -2 : 0, 0, 5));
        dome.shape = is_capsule ? NG_SHAPE_CAPSULE : NG_SHAPE_SPHERE;
        dome.height = 14;
        add_shape(&site, dome);
        use_body(&site, body_of(0.3, 1.8, 0.3, 30));
        ng_hit hit;
        OK(ng_world_cast_ray(site.f.world, (ng_vec3){3, 9, 0}, at(3, 0), NG_ALL_LAYERS, &hit, sizeof hit, NULL));
        /* A round shape is ground as a mesh of many faces. */
        assert_near(distance_in_3d(hit.point, (ng_vec3){3, 4, 0}), 0, 0.01);
        assert_near(distance_in_3d(hit.normal, (ng_vec3){0.6, 0.8, 0}), 0, 0.05);
        assert_int_equal(place_at(&site, (ng_vec3){3, 4, 0}).verdict, NG_PLACE_TOO_STEEP);
        assert_int_equal(find(&site.f, (ng_vec3){-1.5, 5, 0.4}, (ng_vec3){1.5, 5, -0.4}).outcome, NG_FOUND);
        for (size_t n = 0; n < ng_path_point_count(site.f.path); n++)
            assert_near(distance_in_3d(ng_path_points(site.f.path)[n], at(0, 0)) - 5, 0, 0.05);
        close_level(&site);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flipped_faces_change_nothing),
        cmocka_unit_test(the_order_of_triangles_and_of_their_corners_changes_nothing),
        cmocka_unit_test(a_far_off_triangle_changes_nothing),
        cmocka_unit_test(empty_triangles_change_nothing),
        cmocka_unit_test(a_single_sheet_is_ground_whichever_way_it_faces),
        cmocka_unit_test(there_is_no_floor_inside_a_solid_and_none_on_a_prop),
        cmocka_unit_test(on_a_flat_world_only_a_solid_mesh_blocks_its_inside),
        cmocka_unit_test(on_a_flat_world_the_mesh_of_a_cube_blocks_what_its_box_does),
        cmocka_unit_test(a_ray_meets_the_first_true_triangle_on_its_layers),
        cmocka_unit_test(spheres_and_capsules_are_ground_and_meet_rays_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
