/* Seeded runs of keys, clicks, drags and panel edits. The picture must stay that of a viewer opened afresh. */
#include "../support/rounds.h"
#include "fixture.h"
#include "viewer/model/cut.h"
#include "viewer/model/wording.h"

#include <string.h>

enum { SEEDS = 30, GROUND_SEEDS = 10, STEPS = 150 };

#define BUSY_YARD                                                                                                      \
    YARD "  - {type: sphere, name: ball, position: [4, 1, -4], radius: 1.5, layer: toy, dynamic: true}\n"              \
         "events:\n"                                                                                                   \
         "  - {at: 0.5, move: ball, position: [0, 1, 0], over: 2}\n"                                                   \
         "  - {at: 1, add: {type: box, name: gate, position: [-4, 1, 0], size: [1, 2, 8]}}\n"                          \
         "  - {at: 4, remove: gate}\n"

#define BUSY_DECK                                                                                                      \
    DECK "events:\n"                                                                                                   \
         "  - {at: 0.5, move: crate, position: [5, 3.5, 4], over: 2}\n"                                                \
         "  - {at: 1, add: {type: box, name: stage, position: [4, 0.1, -5], size: [4, 0.2, 4], layer: level}}\n"       \
         "  - {at: 4, remove: ramp}\n"

static uint32_t below(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 33) % limit;
}

static ng_vec3 somewhere(uint64_t *seed) {
    double x = below(seed, 200) / 10.0 - 10, z = below(seed, 200) / 10.0 - 10;
    return (ng_vec3){x, 0, z};
}

static void use_panel(viewer *self, uint64_t *seed) {
    static void (*const buttons[])(viewer *) = {edit_add_path, edit_delete_path, edit_add_agent};
    ng_world_desc world;
    ng_options options;
    ng_agent agent;
    uint32_t choice = below(seed, 9);
    history_end_gesture(&self->doc.history);
    if (choice < 3) buttons[choice](self);
    if (choice == 3) self->layers[below(seed, LAYER_COUNT)] ^= true;
    if (choice == 4) playback_seek(self, below(seed, 60) / 10.0);
    if (choice == 5 && get_selected_options(&self->doc, &options)) {
        options.algorithm = below(seed, NG_ALGORITHM_DSTAR + 1);
        options.smooth = below(seed, NG_SMOOTH_CURVE + 1);
        edit_options(self, &options);
    }
    if (choice == 6) {
        ng_scene_get_world(scene_of(&self->doc), &world, sizeof world);
        world.node_radius = 0.25 * (1 + below(seed, 3));
        world.unwalkable = below(seed, 4);
        edit_world(self, &world);
    }
    if (choice == 7 && get_agent(&self->doc, self->doc.agent, &agent)) {
        agent.radius = 0.3 * (1 + below(seed, 4));
        agent.step = 0.1 * (1 + below(seed, 4));
        agent.max_slope = 10 * (1 + below(seed, 4));
        agent.slope_cost = 1 + below(seed, 2);
        edit_agent(self, &agent);
    }
    if (choice == 8) cut_set(self, below(seed, 40) / 10.0);
}

static void select_with_right_button(viewer *self, ng_vec3 point) {
    point_at(self, point);
    pointer_press(self, BUTTON_RIGHT, false);
    pointer_release(self, BUTTON_RIGHT);
}

/* Once most of the ground is deleted, the camera frames the rest from so near that some places are behind it. */
static bool is_before_camera(const viewer *self, ng_vec3 point) {
    vec2s on_screen;
    return camera_project(&self->camera, to_local(&self->doc, point), &on_screen);
}

static void drag_if_near(viewer *self, ng_vec3 from, ng_vec3 to) {
    if (hypot(from.x, from.z) < 15 && is_before_camera(self, from) && is_before_camera(self, to)) drag(self, from, to);
}

static void pull_a_handle(viewer *self, uint64_t *seed, ng_vec3 to) {
    gizmo_handle handle = viewer_gizmo(self).handles[below(seed, 3)];
    if (handle.count > 0) drag_on_screen(self, handle.points[handle.count - 1], screen_place_of(self, to), false);
}

static void use_editor(viewer *self, uint64_t *seed, ng_vec3 point) {
    uint32_t choice = below(seed, 8);
    self->tools.brush = below(seed, BRUSH_ERASES + 1);
    self->tools.brush_radius = 0.3 * (1 + below(seed, 5));
    self->pointer.holds_control = choice < 2;
    if (choice == 0) click(self, point, false);
    if (choice >= 2) run_action(self, DO_TOOL_MOVE + below(seed, TOOL_COUNT));
    if (choice >= 2 && tool_has_gizmo(self->tools.chosen))
        pull_a_handle(self, seed, point);
    else if (choice >= 1)
        drag_if_near(self, somewhere(seed), point);
    self->pointer.holds_control = false;
}

static void do_something(viewer *self, uint64_t *seed) {
    ng_obstacle held;
    ng_link link;
    ng_scene_path path;
    uint32_t choice = below(seed, 14);
    viewer_frame_scene(self);
    ng_vec3 point = somewhere(seed);
    if (!is_before_camera(self, point)) point = to_world(&self->doc, self->camera.target);
    if (choice < 4) run_action(self, below(seed, DO_SAVE));
    if (choice == 4) click(self, point, below(seed, 2));
    if (choice == 5 && get_link(&self->doc, self->doc.selected_link, &link)) drag_if_near(self, link.to, point);
    if (choice == 5 && get_selected_obstacle(&self->doc, &held))
        drag_if_near(self, (ng_vec3){held.position.x, 0, held.position.z}, point);
    if (choice == 6) select_with_right_button(self, point);
    if (choice == 7 && get_selected_path(&self->doc, &path)) drag_if_near(self, path.goal, point);
    if (choice == 8 || choice == 9) use_panel(self, seed);
    if (choice > 9) use_editor(self, seed, point);
    viewer_update(self, 0.2, INFINITY);
}

static viewer *opened_afresh(const viewer *self) {
    ng_scene *copy = NULL;
    viewer *fresh = viewer_create();
    assert_int_equal(ng_scene_clone(scene_of(&self->doc), &copy, NULL), NG_OK);
    assert_int_equal(viewer_show(fresh, copy, NG_NO_AGENT, NULL), NG_OK);
    viewer_select_path(fresh, self->doc.selected_path);
    for (uint32_t n = 0; n < obstacle_total(&self->doc); n++) {
        if (is_selected(&self->doc, n)) select_also(&fresh->doc, n);
    }
    if (selected_count(&self->doc) > 0) select_also(&fresh->doc, self->doc.selected_obstacle);
    fresh->doc.has_lone_start = self->doc.has_lone_start;
    memcpy(fresh->layers, self->layers, sizeof fresh->layers);
    if (self->timeline.has_begun) playback_seek(fresh, self->timeline.time);
    settle(fresh);
    if (self->routes.barrier.kind == NG_BARRIER_NONE) return fresh;
    routes_seek_barrier(&fresh->routes, &fresh->doc, INFINITY);
    settle(fresh);
    return fresh;
}

static void assert_same_planes(const cell_planes *ours, const cell_planes *theirs) {
    size_t cells = (size_t)theirs->width * (size_t)theirs->depth;
    for (plane_kind kind = PLANE_WALKABLE; kind <= PLANE_COST; kind++)
        assert_memory_equal(ours->planes[kind].bytes, theirs->planes[kind].bytes, cells);
}

/* A table that has been edited may have pages that a fresh one lacks. */
static floor_texel floor_or_none(const cell_planes *cells, ng_cell cell, uint32_t storey) {
    const floor_texel *floor = floor_table_at(&cells->floors.table, cell, storey);
    return floor ? *floor : (floor_texel){.kind = FLOOR_ABSENT};
}

static void assert_same_floors(const cell_planes *ours, const cell_planes *theirs, ng_cell cell) {
    for (uint32_t storey = 0;; storey++) {
        floor_texel our = floor_or_none(ours, cell, storey);
        floor_texel their = floor_or_none(theirs, cell, storey);
        assert_int_equal(our.kind, their.kind);
        if (our.kind == FLOOR_ABSENT) return;
        assert_near(our.height, their.height, 1e-4);
        assert_int_equal(our.cost, their.cost);
        if (theirs->tint != TINT_NONE) assert_int_equal(our.tint, their.tint);
    }
}

static void assert_same_cells(const cell_planes *ours, const cell_planes *theirs) {
    assert_int_equal(ours->width, theirs->width);
    if (!theirs->has_floors) assert_same_planes(ours, theirs);
    for (int32_t k = 0; theirs->has_floors && k < theirs->depth; k++) {
        for (int32_t i = 0; i < theirs->width; i++) assert_same_floors(ours, theirs, (ng_cell){i, k});
    }
}

static void assert_same_picture(const viewer *self, const viewer *fresh) {
    assert_same_cells(&self->cells, &fresh->cells);
    for (shape_group group = GROUP_FLOORS; group <= GROUP_SEE_THROUGH; group++) {
        for (mesh_kind mesh = 0; mesh < MESH_COUNT; mesh++) {
            const batch *ours = &self->shapes.batches[group][mesh], *theirs = &fresh->shapes.batches[group][mesh];
            assert_int_equal(ours->count, theirs->count);
            if (ours->count > 0) assert_memory_equal(ours->items, theirs->items, ours->count * sizeof(instance));
        }
    }
    assert_string_equal(describe_floor(&self->doc).text, describe_floor(&fresh->doc).text);
    if (self->routes.is_stepping) return;
    assert_string_equal(describe_outcome(&self->routes, &self->doc).text,
                        describe_outcome(&fresh->routes, &fresh->doc).text);
    const ng_path *path = route_path(&self->routes, self->doc.selected_path);
    if (path && ng_path_outcome(path) == NG_FOUND) assert_near(shown_path(self).cost, shown_path(fresh).cost, 0);
}

static void use_at_random(const char *scene, uint64_t seeds) {
    for (uint64_t first = 1; first <= seeds; first++) {
        uint64_t seed = first;
        viewer *self = show_scene(scene);
        for (int step = 0; step < STEPS; step++) {
            do_something(self, &seed);
            viewer *fresh = opened_afresh(self);
            assert_same_picture(self, fresh);
            viewer_destroy(fresh);
        }
        viewer_destroy(self);
    }
}

TEST(nothing_stale_is_left_on_show) {
    use_at_random(BUSY_YARD, rounds(SEEDS));
}

TEST(nothing_stale_is_left_on_show_on_ground) {
    use_at_random(BUSY_DECK, rounds(GROUND_SEEDS));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_stale_is_left_on_show),
                                       cmocka_unit_test(nothing_stale_is_left_on_show_on_ground)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
