/* The navigation mesh in scene files and exports. */
#include "support.h"

#include <stdlib.h>

/* A wall with a red door in its middle, and a way round at one end. */
#define GATE                                                                                                           \
    "world: {size: [12, 12], node_radius: 0.1}\n"                                                                      \
    "agents: [{name: guard, radius: 0.3}]\n"                                                                           \
    "obstacles:\n"                                                                                                     \
    "  - {type: box, position: [0, 1, -3.5], size: [0.4, 2, 5]}\n"                                                     \
    "  - {type: box, position: [0, 1, 2.5], size: [0.4, 2, 3]}\n"                                                      \
    "  - {type: box, position: [0, 1, 0], size: [0.4, 2, 2], cost: 1, layer: red}\n"
#define TRIP "start: [-4, 0], goal: [4, 0], agent: guard"

static double first_cost(void) {
    return strtod(strstr(exported_for(PATHS, NG_FORMAT_JSON, NG_NO_AGENT), "\"cost\":") + strlen("\"cost\":"), NULL);
}

TEST(a_path_has_its_own_doors_and_costs_and_they_are_saved) {
    assert_ok(load_text("gate.yaml", GATE "paths: [{" TRIP ", algorithm: navmesh}]"));
    assert_near(first_cost(), 8);
    assert_ok(load_text("gate.yaml", GATE "paths: [{" TRIP ", costs: {red: 3}}]"));
    assert_true(fabs(first_cost() - 8.8) < 0.21);
    assert_ok(
        load_text("gate.yaml", GATE "search: {avoid: [red], drape: false}\npaths: [{" TRIP ", costs: {red: 3}}]"));
    for (int is_json = 0; is_json < 2; is_json++) {
        const char *name = is_json ? "again.json" : "again.yaml";
        assert_ok(load_text(name, saved_as(name)));
        ng_options options;
        assert_ok(ng_scene_get_path_options(scene, 0, &options, sizeof options, &error));
        assert_true(options.avoid == 1 << 1 && options.costs[1] == 3 && options.flags == NG_OPTION_NO_DRAPE);
        assert_true(first_cost() > 2 * hypot(4, 4) && first_cost() < 2 * hypot(4, 4.8));
    }
}

TEST(a_slip_in_a_paths_costs_is_named) {
    static const example slips[] = {
        {GATE "paths: [{" TRIP ", costs: {red: 0}}]", "red"},
        {GATE "paths: [{" TRIP ", costs: [red]}]", "costs"},
        {GATE "paths: [{" TRIP ", avoid: {red: 1}}]", "avoid"},
        {GATE "paths: [{" TRIP ", avoid: [red], algorithm: jps}]", "avoid"},
    };
    assert_all_refused("gate.yaml", slips, COUNT(slips));
}

TEST(the_faces_of_an_exported_mesh_point_up_and_cover_the_floor_that_a_body_can_use) {
    assert_ok(load_text("gate.yaml", GATE));
    static ng_vec3 vertices[1000];
    size_t count = 0;
    double area = 0;
    for (const char *line = exported_for(GRID, NG_FORMAT_OBJ, 0); *line; line = strchr(line, '\n') + 1) {
        char *rest = (char *)line + 1;
        if (*line == 'v') {
            assert_true(++count < COUNT(vertices));
            vertices[count].x = strtod(rest, &rest);
            vertices[count].y = strtod(rest, &rest);
            vertices[count].z = strtod(rest, &rest);
        }
        if (*line != 'f') continue;
        ng_vec3 a = vertices[strtol(rest, &rest, 10)];
        double own = 0;
        for (ng_vec3 b = vertices[strtol(rest, &rest, 10)], c; *rest != '\n'; b = c) {
            c = vertices[strtol(rest, &rest, 10)];
            own += ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2;
        }
        assert_true(own >= 0);
        area += own;
    }
    /* The walls, grown by the radius, take 8.9. Up to a cell more is lost along them, and half of one at the edge. */
    assert_true(area < 144 - 8.5 && area > 144 - 8.9 - 0.2 * 22 - 0.1 * 48);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_has_its_own_doors_and_costs_and_they_are_saved),
        cmocka_unit_test(a_slip_in_a_paths_costs_is_named),
        cmocka_unit_test(the_faces_of_an_exported_mesh_point_up_and_cover_the_floor_that_a_body_can_use),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
