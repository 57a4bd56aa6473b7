#include "fixture.h"
#include "viewer/model/picture/legend.h"

#include <string.h>

#define POST(layer) "  - {type: capsule, position: [5, 1, -5], radius: 0.5, height: 2, layer: " layer "}\n"

static bool find_colour(const viewer *self, const char *meaning, rgba *colour) {
    legend colours = describe_colours(self);
    for (size_t n = 0; n < colours.count; n++) {
        *colour = colours.entries[n].colour;
        if (strcmp(colours.entries[n].meaning, meaning) == 0) return true;
    }
    return false;
}

static bool lists(const viewer *self, const char *meaning) {
    rgba colour;
    return find_colour(self, meaning, &colour);
}

static void assert_drawn_as(const viewer *self, uint32_t number, const char *meaning) {
    rgba listed;
    assert_true(find_colour(self, meaning, &listed));
    shape_slot slot = self->obstacles.slots[number];
    assert_memory_equal(&slot.holder->items[slot.index].colour, &listed, sizeof listed);
}

TEST(a_colour_is_listed_once_it_is_in_the_picture) {
    static const struct {
        action_kind cause;
        const char *meaning;
    } steps[] = {{DO_SEARCH, "open set"}, {DO_ADD_COST_AREA, "cost over 1"}, {DO_PLAY, "walker"}};
    viewer *self = show_scene(YARD);
    assert_drawn_as(self, 0, "obstacle");
    for (size_t n = 0; n < sizeof steps / sizeof *steps; n++) {
        assert_false(lists(self, steps[n].meaning));
        run_action(self, steps[n].cause);
        settle(self);
        assert_true(lists(self, steps[n].meaning));
    }
    self->layers[LAYER_LEGEND] = false;
    assert_int_equal(describe_colours(self).count, 0);
    viewer_destroy(self);
}

TEST(layers_get_a_tone_each_until_the_tones_run_out) {
    viewer *self = show_scene(YARD POST("oak") POST("elm") POST("oak") POST("ash") POST("fir"));
    const char *const meanings[] = {"layer default", "layer oak",    "layer elm",
                                    "layer oak",     "other layers", "other layers"};
    for (uint32_t n = 0; n < 6; n++) assert_drawn_as(self, n, meanings[n]);
    viewer_destroy(self);
}

TEST(a_layer_leaves_the_legend_with_its_last_obstacle) {
    viewer *self = show_scene(YARD POST("oak"));
    ng_obstacle post = obstacle_at(self, 1);
    post.layer = obstacle_at(self, 0).layer;
    self->doc.selected_obstacle = 1;
    edit_obstacle(self, &post);
    settle(self);
    assert_false(lists(self, "layer oak"));
    assert_drawn_as(self, 1, "obstacle");
    viewer_destroy(self);
}

TEST(a_path_on_the_mesh_shows_the_polygons_and_they_follow_an_edit) {
    viewer *self = show_scene(DECK "search: {algorithm: navmesh}\n");
    const batch *sides = &self->shapes.batches[GROUP_POLYGONS][MESH_BOX];
    size_t with_crate = sides->count;
    assert_int_equal(shown_path(self).algorithm, NG_ALGORITHM_NAVMESH);
    assert_true(with_crate > 12);
    click(self, (ng_vec3){-2, 1, -4}, false);
    press(self, "Delete");
    settle(self);
    assert_in_range(sides->count, 1, with_crate - 4);
    viewer_destroy(self);
    self = show_scene(DECK);
    assert_int_equal(self->shapes.batches[GROUP_POLYGONS][MESH_BOX].count, 0);
    viewer_destroy(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_path_on_the_mesh_shows_the_polygons_and_they_follow_an_edit),
                                       cmocka_unit_test(a_colour_is_listed_once_it_is_in_the_picture),
                                       cmocka_unit_test(layers_get_a_tone_each_until_the_tones_run_out),
                                       cmocka_unit_test(a_layer_leaves_the_legend_with_its_last_obstacle)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
