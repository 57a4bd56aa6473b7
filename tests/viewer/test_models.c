/* Meshes and heightmaps: what is sent to be drawn, and editing them on a flat world. */
#include "fixture.h"

#include <cglm/struct.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A wedge 4 long, 2 high and 2 wide, whose middle is at x = 102: far from its own origin. */
#define WEDGE                                                                                                          \
    "v 100 0 -1\nv 104 0 -1\nv 104 2 -1\nv 100 0 1\nv 104 0 1\nv 104 2 1\n"                                            \
    "f 1 3 2\nf 4 5 6\nf 1 2 5 4\nf 2 3 6 5\nf 1 4 6 3\n"

#define TWO_WEDGES                                                                                                     \
    YARD "  - {type: mesh, name: near, file: wedge.obj, position: [-106, 0, -5]}\n"                                    \
         "  - {type: mesh, file: wedge.obj, position: [5, 0, 46], rotation: [0, -90, 0], scale: [-0.5, 1, 1]}\n"

enum { CRATE, NEAR_WEDGE, MIRRORED_WEDGE };

static const ng_vec3 ON_NEAR_WEDGE = {-3, 1.5, -5};

static char folder[] = "viewer-models-XXXXXX";

static int write_wedge(void **state) {
    (void)state;
    FILE *file = mkdtemp(folder) && chdir(folder) == 0 ? fopen("wedge.obj", "w") : NULL;
    if (!file) return -1;
    fputs(WEDGE, file);
    return fclose(file);
}

static int remove_folder(void **state) {
    (void)state;
    remove("wedge.obj");
    remove("saved.yaml");
    return chdir("..") == 0 ? rmdir(folder) : -1;
}

TEST(obstacles_share_one_model_through_edits_and_undo) {
    viewer *self = show_scene(TWO_WEDGES);
    uint64_t serial = self->shapes.models->serial;
    self->doc.selected_obstacle = NEAR_WEDGE;
    run_action(self, DO_DUPLICATE);
    settle(self);
    assert_int_equal(self->shapes.models->batches[GROUP_SOLIDS].count, 3);
    run_action(self, DO_UNDO);
    settle(self);
    assert_int_equal(self->shapes.models->batches[GROUP_SOLIDS].count, 2);
    assert_int_equal(self->shapes.models->serial, serial);
    assert_null(self->shapes.models->next);
    viewer_destroy(self);
}

TEST(a_model_goes_with_its_last_obstacle) {
    viewer *self = show_scene(TWO_WEDGES);
    for (int n = 0; n < 2; n++) {
        assert_non_null(self->shapes.models);
        self->doc.selected_obstacle = NEAR_WEDGE;
        run_action(self, DO_DELETE);
        settle(self);
    }
    assert_null(self->shapes.models);
    viewer_destroy(self);
}

/* As shape.vert does it. */
static vec3s placed_corner(const instance *placed, vec3s corner) {
    vec3s turned = glms_quat_rotatev(instance_rotation(placed), glms_vec3_mul(corner, placed->half_size));
    return glms_vec3_add(placed->position, turned);
}

TEST(a_turned_and_mirrored_mesh_is_drawn_where_the_world_has_it) {
    viewer *self = show_scene(TWO_WEDGES);
    model_vertex vertices[3 * 8];
    ng_obstacle wedge = obstacle_at(self, MIRRORED_WEDGE);
    ng_vec3 low, high;
    assert_int_equal(ng_obstacle_bounds(&wedge, &low, &high, NULL), NG_OK);
    assert_int_equal(self->shapes.models->shape.info.triangle_count, 8);
    assert_true(model_write_vertices(&self->shapes.models->shape, vertices));
    shape_slot slot = self->obstacles.slots[MIRRORED_WEDGE];
    local_box drawn = {glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)};
    for (int n = 0; n < 3 * 8; n++) {
        vec3s corner = placed_corner(&slot.holder->items[slot.index], vertices[n].corner);
        drawn = (local_box){glms_vec3_minv(drawn.least, corner), glms_vec3_maxv(drawn.most, corner)};
    }
    assert_near(glms_vec3_distance(drawn.least, to_local(&self->doc, low)), 0, 1e-4);
    assert_near(glms_vec3_distance(drawn.most, to_local(&self->doc, high)), 0, 1e-4);
    assert_near(glms_vec3_distance(slot.bounds.least, drawn.least), 0, 1e-4);
    assert_near(glms_vec3_distance(slot.bounds.most, drawn.most), 0, 1e-4);
    viewer_destroy(self);
}

TEST(a_heightmap_is_shaded_smoothly_over_its_ridge) {
    const float heights[] = {0, 0.5f, 0, 0, 0.5f, 0, 0, 0.5f, 0, 0, 0.5f, 0};
    model_vertex vertices[3 * 12];
    ng_mesh *mesh = NULL;
    ng_heightmap_desc desc;
    ng_heightmap_desc_init(&desc, sizeof desc);
    desc.heights = heights;
    desc.columns = 3;
    desc.rows = 4;
    assert_int_equal(ng_mesh_create_heightmap(&desc, &mesh, NULL), NG_OK);
    model_shape ridge = model_shape_make(mesh);
    ng_mesh_release(mesh);
    assert_true(model_write_vertices(&ridge, vertices));
    for (int n = 0; n < 3 * 12; n++) {
        double x = ridge.pivot.x + vertices[n].corner.x;
        bool is_at_an_end = fabs(ridge.pivot.z + vertices[n].corner.z) > 0.4;
        if (!is_at_an_end) assert_near(vertices[n].normal.x / vertices[n].normal.y, 2 * x, 1e-5);
    }
    model_shape_free(&ridge);
}

TEST(a_mesh_is_picked_by_its_triangles_and_not_by_its_box) {
    viewer *self = show_scene(TWO_WEDGES);
    sight_ray over_the_thin_end = {to_local(&self->doc, (ng_vec3){-5.5, 1.5, -9}), {{0, 0, 1}}};
    assert_int_equal(viewer_pick(self, GROUP_SOLIDS, over_the_thin_end).number, NG_NO_OBSTACLE);
    click(self, ON_NEAR_WEDGE, false);
    assert_int_equal(self->doc.selected_obstacle, NEAR_WEDGE);
    assert_string_equal(describe_obstacle(&self->doc, NEAR_WEDGE).text, "mesh 2 'near'");
    viewer_destroy(self);
}

TEST(a_mesh_is_picked_through_a_roof) {
    viewer *self = show_scene(TWO_WEDGES "  - {type: box, position: [0, 4, 0], size: [20, 0.2, 20]}\n");
    click(self, ON_NEAR_WEDGE, false);
    assert_int_equal(self->doc.selected_obstacle, NEAR_WEDGE);
    viewer_destroy(self);
}

TEST(a_dragged_mesh_blocks_the_path_and_is_saved_where_it_went) {
    viewer *self = show_scene(TWO_WEDGES);
    double straight = shown_path(self).cost;
    drag(self, ON_NEAR_WEDGE, (ng_vec3){-3, 1.5, 0.5});
    double round_it = shown_path(self).cost;
    assert_true(round_it > straight);
    assert_int_equal(files_save(self, "saved.yaml", NULL), NG_OK);
    assert_int_equal(files_open(self, "saved.yaml", NULL, NULL), NG_OK);
    settle(self);
    assert_near(obstacle_at(self, NEAR_WEDGE).position.z, 0.5, 0.02);
    assert_near(shown_path(self).cost, round_it, 0);
    viewer_destroy(self);
}

TEST(resizing_a_mesh_keeps_its_proportions_and_its_mirror) {
    viewer *self = show_scene(TWO_WEDGES);
    run_action(self, DO_TOOL_RESIZE);
    drag(self, (ng_vec3){5, 1, -5}, (ng_vec3){6, 1, -5});
    ng_vec3 scale = obstacle_at(self, MIRRORED_WEDGE).size;
    assert_true(scale.y > 1.1);
    assert_near(scale.x / scale.y, -0.5, 1e-3);
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(obstacles_share_one_model_through_edits_and_undo),
        cmocka_unit_test(a_model_goes_with_its_last_obstacle),
        cmocka_unit_test(a_turned_and_mirrored_mesh_is_drawn_where_the_world_has_it),
        cmocka_unit_test(a_heightmap_is_shaded_smoothly_over_its_ridge),
        cmocka_unit_test(a_mesh_is_picked_by_its_triangles_and_not_by_its_box),
        cmocka_unit_test(a_mesh_is_picked_through_a_roof),
        cmocka_unit_test(a_dragged_mesh_blocks_the_path_and_is_saved_where_it_went),
        cmocka_unit_test(resizing_a_mesh_keeps_its_proportions_and_its_mirror),
    };
    return cmocka_run_group_tests(tests, write_wedge, remove_folder);
}
