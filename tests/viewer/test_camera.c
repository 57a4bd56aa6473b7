#include "fixture.h"
#include "viewer/model/picture/markers.h"

#include <cglm/struct.h>

static const vec3s least = {{-15, 0, -10}}, most = {{15, 2, 10}};

static vec3s box_corner(int n) {
    return (vec3s){{n & 1 ? most.x : least.x, n & 2 ? most.y : least.y, n & 4 ? most.z : least.z}};
}

/* The four kinds: with and without perspective, of either hand. */
static orbit_camera framed(int kind, float width, float height) {
    orbit_camera camera = camera_make(width, height);
    camera.is_from_above = kind & 1;
    camera.is_left_handed = kind & 2;
    vec3s corners[8];
    for (int n = 0; n < 8; n++) corners[n] = box_corner(n);
    camera_frame(&camera, corners, 8);
    return camera;
}

static vec2s seen_at(const orbit_camera *camera, vec3s point) {
    vec2s on_screen = {{0, 0}};
    assert_true(camera_project(camera, point, &on_screen));
    return on_screen;
}

TEST(the_matrix_the_projection_and_the_ray_agree) {
    for (int kind = 0; kind < 4; kind++) {
        orbit_camera camera = framed(kind, 800, 600);
        vec3s point = {{7, 1.5f, -4}}, back;
        vec2s pointer = seen_at(&camera, point);
        vec4s clip = glms_mat4_mulv(camera_matrix(&camera), glms_vec4(point, 1));
        assert_near((clip.x / clip.w + 1) * 400, pointer.x, 0.01);
        assert_near((1 - clip.y / clip.w) * 300, pointer.y, 0.01);
        assert_true(fabsf(clip.z) < clip.w);
        assert_true(ray_meets_level(camera_ray(&camera, pointer), point.y, &back));
        assert_near(glms_vec3_distance(point, back), 0, 1e-3);
    }
}

TEST(z_points_up_the_screen_only_in_a_left_handed_world) {
    for (int kind = 0; kind < 4; kind++) {
        orbit_camera camera = framed(kind, 800, 600);
        vec2s middle = seen_at(&camera, (vec3s){{0, 0, 0}});
        assert_true(seen_at(&camera, (vec3s){{5, 0, 0}}).x > middle.x);
        assert_true((seen_at(&camera, (vec3s){{0, 0, 5}}).y < middle.y) == camera.is_left_handed);
    }
}

TEST(framing_shows_every_corner_and_fills_the_view) {
    for (int kind = 0; kind < 8; kind++) {
        orbit_camera camera = kind & 4 ? framed(kind, 300, 900) : framed(kind, 1600, 400);
        float furthest = 0;
        for (int n = 0; n < 8; n++) {
            vec2s at = seen_at(&camera, box_corner(n));
            furthest = fmaxf(furthest, fmaxf(fabsf(2 * at.x / camera.width - 1), fabsf(2 * at.y / camera.height - 1)));
        }
        assert_true(furthest > 0.85f && furthest < 1);
    }
}

TEST(framing_from_low_down_keeps_the_pivot_in_the_scene) {
    viewer *self = show_scene(YARD "  - {type: box, position: [-6, 4, -6], size: [1, 8, 1]}\n");
    for (int turn = 0; turn < 40; turn++) {
        camera_orbit(&self->camera, (vec2s){{100, -4}});
        viewer_frame_scene(self);
        assert_true(glms_vec3_norm(self->camera.target) < 5);
    }
    viewer_destroy(self);
}

TEST(zooming_and_panning_keep_the_grid_under_the_pointer) {
    for (int kind = 0; kind < 4; kind++) {
        orbit_camera camera = framed(kind, 800, 600);
        vec3s point = {{9, 0, 3}};
        vec2s pointer = seen_at(&camera, point), elsewhere = {{200, 400}};
        float distance = camera.distance;
        camera_zoom(&camera, pointer, 3);
        assert_true(camera.distance < 0.7f * distance);
        assert_near(glms_vec2_distance(seen_at(&camera, point), pointer), 0, 0.05);
        camera_pan(&camera, pointer, elsewhere);
        assert_near(glms_vec2_distance(seen_at(&camera, point), elsewhere), 0, 0.05);
    }
}

TEST(orbiting_never_goes_under_the_grid) {
    orbit_camera camera = framed(1, 800, 600);
    camera_orbit(&camera, (vec2s){{123, -5000}});
    assert_false(camera.is_from_above);
    assert_true(camera_eye(&camera).y > 0);
    assert_near(glms_vec3_distance(camera_eye(&camera), camera.target), camera.distance, 1e-3);
}

TEST(a_vast_floor_does_not_change_the_framing) {
    viewer *plain = show_scene(YARD);
    viewer *floored = show_scene(YARD "  - {type: box, position: [0, 0, 0], size: [5000, 9, 5000]}\n");
    assert_near(floored->camera.distance, plain->camera.distance, 1e-3);
    assert_int_equal(floored->shapes.batches[GROUP_FLOORS][MESH_BOX].count, 1);
    assert_int_equal(floored->doc.blocking_floor, 1);
    viewer_destroy(plain);
    viewer_destroy(floored);
}

static bool is_in_view(const viewer *self, ng_vec3 point) {
    vec2s at = seen_at(&self->camera, to_local(&self->doc, point));
    return at.x > 0 && at.y > 0 && at.x < self->camera.width && at.y < self->camera.height;
}

TEST(framing_takes_in_a_slab_a_tower_and_a_flag_on_the_edge) {
    viewer *self = show_scene("world: {size: [10, 10], node_radius: 0.5, unwalkable: [wall]}\n"
                              "paths: [{start: [-5, 0, 0], goal: [5, 0, -4]}]\n"
                              "obstacles:\n"
                              "  - {type: box, position: [0, -0.6, 0], size: [10, 1.2, 10]}\n"
                              "  - {type: box, position: [-4, 2.5, 4], size: [1, 5, 1], layer: wall}\n");
    picture_sources from = viewer_sources(self);
    instance goal = end_marker(&from, 0, END_GOAL);
    float radius = goal.half_size.x;
    for (int is_narrow = 0; is_narrow < 2; is_narrow++) {
        viewer_resize(self, is_narrow ? 600 : 1600, 800);
        assert_true(is_in_view(self, (ng_vec3){5, -1.2, -5}));
        assert_true(is_in_view(self, (ng_vec3){-4.5, 5, 4.5}));
        assert_true(is_in_view(self, (ng_vec3){5 + GOAL_FLAG_WIDTH * radius, (1 + GOAL_FLAG_HEIGHT) * radius, -4}));
    }
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_matrix_the_projection_and_the_ray_agree),
                                       cmocka_unit_test(z_points_up_the_screen_only_in_a_left_handed_world),
                                       cmocka_unit_test(framing_shows_every_corner_and_fills_the_view),
                                       cmocka_unit_test(framing_from_low_down_keeps_the_pivot_in_the_scene),
                                       cmocka_unit_test(zooming_and_panning_keep_the_grid_under_the_pointer),
                                       cmocka_unit_test(orbiting_never_goes_under_the_grid),
                                       cmocka_unit_test(framing_takes_in_a_slab_a_tower_and_a_flag_on_the_edge),
                                       cmocka_unit_test(a_vast_floor_does_not_change_the_framing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
