/* Making meshes and heightmaps, sharing them, and what is refused. */
#include "../core/refusals.h"
#include "level.h"

static const block brick = {-1, 3, -2, 2, 1, 5, 1};

static ng_heightmap_desc heightmap_desc(const float *heights, int32_t columns, int32_t rows) {
    ng_heightmap_desc desc;
    ng_heightmap_desc_init(&desc, sizeof desc);
    desc.heights = heights;
    desc.columns = columns;
    desc.rows = rows;
    return desc;
}

TEST(a_mesh_gives_back_its_triangles_with_their_winding) {
    model shape = model_of_block(brick);
    model_add_triangle(&shape, at(0, 0), at(1, 1), at(2, 2));
    ng_mesh *mesh = mesh_of_model(&shape);
    ng_mesh_info info;
    ng_mesh_get_info(mesh, &info, sizeof info);
    assert_int_equal(info.triangle_count, BLOCK_TRIANGLES);
    assert_int_equal(info.flags, NG_MESH_HAS_SOLID);
    assert_near(distance_in_3d(info.low, (ng_vec3){-1, 0, -2}) + distance_in_3d(info.high, (ng_vec3){3, 5, 2}), 0, 0);
    ng_vec3 corners[BLOCK_TRIANGLES][3];
    assert_int_equal(ng_mesh_copy_triangles(mesh, 0, 5, corners[0]), 5);
    assert_int_equal(ng_mesh_copy_triangles(mesh, 5, SIZE_MAX, corners[5]), BLOCK_TRIANGLES - 5);
    assert_int_equal(ng_mesh_copy_triangles(mesh, BLOCK_TRIANGLES, 1, corners[0]), 0);
    for (int given = 0; given < BLOCK_TRIANGLES; given++) {
        int copies = 0;
        for (int n = 0; n < 3 * BLOCK_TRIANGLES; n++) {
            double difference = 0;
            for (int corner = 0; corner < 3; corner++)
                difference += distance_in_3d(corners[n / 3][(n + corner) % 3], shape.triangles[given].corners[corner]);
            copies += difference == 0;
        }
        assert_int_equal(copies, 1);
    }
    ng_mesh_release(mesh);
    model_free(&shape);
}

TEST(a_heightmap_has_its_columns_along_x_and_its_rows_along_z) {
    const float heights[] = {0, 0.25f, 0.5f, 0.5f, 0.75f, 1};
    ng_heightmap_desc desc = heightmap_desc(heights, 3, 2);
    ng_obstacle hill = as_ground(mesh_obstacle(NULL));
    OK(ng_mesh_create_heightmap(&desc, &hill.mesh, NULL));
    ng_mesh_info info;
    ng_mesh_get_info(hill.mesh, &info, sizeof info);
    assert_true(info.flags == NG_MESH_HEIGHTMAP && info.triangle_count == 4);
    hill.position = (ng_vec3){1, -2, 0};
    hill.size = (ng_vec3){8, 4, 4};
    ng_vec3 low;
    ng_vec3 high;
    OK(ng_obstacle_bounds(&hill, &low, &high, NULL));
    assert_near(distance_in_3d(low, (ng_vec3){-3, -2, -2}) + distance_in_3d(high, (ng_vec3){5, 2, 2}), 0, 1e-9);
    level site = open_level(ground_desc(12, 0.2));
    add_piece(&site, hill, (model){0});
    use_body(&site, usual_body());
    assert_near(place_at(&site, at(3, -1)).point.y, -2 + 1.5 + 0.5, 1e-6);
    assert_near(place_at(&site, at(-2, 1)).point.y, -2 + 0.25 + 1.5, 1e-6);
    close_level(&site);
}

TEST(a_mesh_lives_as_long_as_an_obstacle_of_any_world_has_it) {
    ledger books = {0};
    ng_vec3 corners[BLOCK_CORNERS];
    ng_mesh_desc desc = block_desc(brick, corners);
    desc.allocator = allocator_of(&books);
    ng_obstacle obstacle = mesh_obstacle(NULL);
    obstacle.position.y = -1;
    OK(ng_mesh_create(&desc, &obstacle.mesh, NULL));
    long calls = books.calls;
    fixture one = open_world(desc_of(8, 8));
    fixture other = open_world(desc_of(8, 8));
    add(&one, obstacle);
    ng_obstacle_id removed = add(&other, obstacle);
    ng_obstacle_id replaced = add(&other, obstacle);
    assert_int_equal(books.calls, calls);
    ng_mesh_release(obstacle.mesh);
    close_world(&one);
    OK(ng_world_remove(other.world, removed, NULL));
    OK(ng_world_update(other.world, replaced, &obstacle, NULL));
    assert_true(books.live > 0 && blocked_count(&other) > 0);
    obstacle = sphere_at(0, 0, 0, 1);
    OK(ng_world_update(other.world, replaced, &obstacle, NULL));
    assert_int_equal(books.live, 0);
    close_world(&other);
}

TEST(bad_meshes_are_refused_by_name_before_memory_is_taken) {
    ledger books = {0};
    ng_vec3 corners[BLOCK_CORNERS];
    ng_mesh_desc desc = block_desc(brick, corners);
    desc.allocator = allocator_of(&books);
    ng_mesh *mesh = NULL;
    WITH(desc, it.triangle_count = 0, ng_mesh_create(&it, &mesh, &error), "no triangles");
    WITH(desc, it.point_count = 7, ng_mesh_create(&it, &mesh, &error), "indices[8] is 7");
    WITH(desc, it.points = NULL, ng_mesh_create(&it, &mesh, &error), "points");
    WITH(desc, it.indices = NULL, ng_mesh_create(&it, &mesh, &error), "indices");
    WITH(desc, it.flags = 1, ng_mesh_create(&it, &mesh, &error), "flags");
    BAD(ng_mesh_create(&desc, NULL, &error), "mesh");
    BAD(ng_mesh_create(&(ng_mesh_desc){0}, &mesh, &error), "init");
    static const double wild[] = {NAN, -INFINITY, 2e12};
    for (int n = 0; n < COUNT(wild); n++) {
        corners[5].z = wild[n];
        BAD(ng_mesh_create(&desc, &mesh, &error), "points[5]");
    }
    for (int n = 0; n < BLOCK_CORNERS; n++) corners[n] = at(n, 0);
    BAD(ng_mesh_create(&desc, &mesh, &error), "area");
    desc.triangle_count = NG_MAX_TRIANGLES + 1;
    REFUSED(ng_mesh_create(&desc, &mesh, &error), NG_ERROR_LIMIT, "50000000");
    assert_true(!mesh && books.calls == 0);
}

TEST(bad_heightmaps_are_refused_by_name_before_memory_is_taken) {
    ledger books = {0};
    ng_heightmap_desc desc = heightmap_desc((const float[]){0, 1, 2, NAN}, 2, 2);
    desc.allocator = allocator_of(&books);
    ng_mesh *mesh = NULL;
    BAD(ng_mesh_create_heightmap(&desc, &mesh, &error), "heights");
    WITH(desc, it.heights = NULL, ng_mesh_create_heightmap(&it, &mesh, &error), "heights");
    WITH(desc, it.rows = 1, ng_mesh_create_heightmap(&it, &mesh, &error), "rows");
    WITH(desc, it.columns = -2, ng_mesh_create_heightmap(&it, &mesh, &error), "columns");
    desc.columns = NG_MAX_HEIGHTMAP_SIDE + 1;
    REFUSED(ng_mesh_create_heightmap(&desc, &mesh, &error), NG_ERROR_LIMIT, "16385");
    assert_true(!mesh && books.calls == 0);
}

TEST(bad_mesh_obstacles_are_refused_by_name) {
    model shape = model_of_cube();
    ng_obstacle cube = mesh_obstacle(mesh_of_model(&shape));
    WITH(cube, it.mesh = NULL, ng_obstacle_check(&it, &error), "mesh");
    WITH(cube, it.shape = NG_SHAPE_BOX, ng_obstacle_check(&it, &error), "mesh");
    WITH(cube, it.size.y = 0, ng_obstacle_check(&it, &error), "size");
    WITH(cube, it.size.x = NAN, ng_obstacle_check(&it, &error), "size");
    ng_mesh_release(cube.mesh);
    model_free(&shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_gives_back_its_triangles_with_their_winding),
        cmocka_unit_test(a_heightmap_has_its_columns_along_x_and_its_rows_along_z),
        cmocka_unit_test(a_mesh_lives_as_long_as_an_obstacle_of_any_world_has_it),
        cmocka_unit_test(bad_meshes_are_refused_by_name_before_memory_is_taken),
        cmocka_unit_test(bad_heightmaps_are_refused_by_name_before_memory_is_taken),
        cmocka_unit_test(bad_mesh_obstacles_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
