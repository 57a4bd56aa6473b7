/* Each format's ways of placing a mesh, against values that are worked out from its specification. */
#include "meshes.h"

typedef struct posed_node {
    const char *name, *summary;
    double area; /* That faces up. */
} posed_node;

/* Reads each node alone, by skipping the others. */
static void assert_posed(const char *file, const posed_node *nodes, size_t count) {
    for (size_t n = 0; n < count; n++) {
        char others[256] = "";
        for (size_t other = 0; other < count; other++) {
            if (other != n) sprintf(others + strlen(others), "%s,", nodes[other].name);
        }
        ng_load_options options = no_overrides();
        options.skip = others;
        assert_ok(load(file, &options));
        assert_string_equal(mesh_summary(), nodes[n].summary);
        assert_near(area_facing(1), nodes[n].area);
    }
}

TEST(a_gltf_stands_at_rest) {
    static const posed_node nodes[] = {
        {"skinned", "1 triangles from 4 2 0 to 5 2 1", 0.5}, {"unbound", "1 triangles from 5 2 0 to 6 2 1", 0.5},
        {"morphed", "1 triangles from 0 0 0 to 1 2 1", 0.5}, {"remorphed", "1 triangles from 0 0 0 to 1 4 1", 0.5},
        {"copies", "2 triangles from 10 1 -1 to 23 1 1", 2}, {"sparse", "1 triangles from 0 0 0 to 7 0 1", 3.5},
        {"modes", "5 triangles from 0 0 0 to 2 0 2", 10}};
    assert_posed("posed.gltf", nodes, COUNT(nodes));
}

TEST(an_fbx_stands_at_rest) {
    static const posed_node nodes[] = {
        {"along own axes", "1 triangles from 6 0 -6 to 7 0 0", 3}, {"plainly", "1 triangles from 0 0 -1 to 6 0 0", 3},
        {"no scale", "1 triangles from 12 0 0 to 13 0 1", 0.5},    {"pivoted", "1 triangles from 3 7 2 to 4 7 4", 1},
        {"skinned", "1 triangles from 4 2 0 to 5 2 1", 0.5},       {"blended", "1 triangles from 0 0 0 to 1 5 1", 0.5}};
    assert_posed("posed.fbx", nodes, COUNT(nodes));
    assert_posed("posed-7400.fbx", nodes, COUNT(nodes));
    assert_posed("posed-7500.fbx", nodes, COUNT(nodes));
}

TEST(a_dae_stands_at_rest) {
    static const posed_node nodes[] = {
        {"faces", "8 triangles from 0 0 0 to 1 0 1", 4},     {"shared", "1 triangles from 10 0 0 to 11 0 2", 1},
        {"skewed", "1 triangles from 0 0 0 to 2 0 2", 0.5},  {"aimed", "1 triangles from 0 3 -1 to 1 3 0", 0.5},
        {"morphed", "1 triangles from 0 2 0 to 1 2 1", 0.5}, {"skinned", "1 triangles from 4 2 3 to 5 2 4", 0.5}};
    assert_posed("posed.dae", nodes, COUNT(nodes));
}

TEST(a_mirrored_skin_still_faces_up) {
    const char *gltf =
        replaced(read_text("posed.gltf"), "\"children\": [2]", "\"children\": [2], \"scale\": [-1, 1, 1]");
    assert_ok(load_text("mirrored.gltf", gltf));
    assert_near(area_facing(-1), 0);
    assert_ok(load_text("mirrored.dae", replaced(read_text("posed.dae"), "<matrix>1 0 0 5", "<matrix>-1 0 0 5")));
    assert_near(area_facing(-1), 0);
    const char *fbx =
        replaced(read_text("posed.fbx"), "5.0,2.0,0.0", "5,2,0\nP: \"Lcl Scaling\", \"\", \"\", \"A\",-1,1,1");
    assert_ok(load_text("mirrored.fbx", fbx));
    assert_near(area_facing(-1), 0);
}

TEST(a_gltf_with_no_scene_is_all_of_its_nodes) {
    assert_ok(load_text("loose.gltf", replaced(read_text("wedges.gltf"), "\"scenes\"", "\"extras\"")));
    assert_string_equal(mesh_summary(), "3 triangles from -1 0 -1 to 12 1 2");
}

TEST(the_first_version_of_gltf_opens) {
    assert_ok(load_text(
        "old.gltf",
        "{\"scene\": \"s\", \"scenes\": {\"s\": {\"nodes\": [\"n\"]}}, \"nodes\": {\"n\": {\"meshes\": [\"m\"], "
        "\"translation\": [0, 2, 0]}}, \"meshes\": {\"m\": {\"primitives\": [{\"attributes\": {\"POSITION\": "
        "\"a\"}}]}}, "
        "\"accessors\": {\"a\": {\"bufferView\": \"v\", \"byteStride\": 12, \"componentType\": 5126, \"count\": 3, "
        "\"type\": \"VEC3\"}}, \"bufferViews\": {\"v\": {\"buffer\": \"b\"}}, \"buffers\": {\"b\": {\"uri\": "
        "\"wedge.bin\"}}}"));
    assert_string_equal(mesh_summary(), "1 triangles from 0 2 0 to 1 2 1");
}

/* A float is a quarter of a metre off there. */
TEST(map_coordinates_keep_their_millimetres) {
    static const char *const changes[][3] = {
        {"wedges.gltf", "[10, 1, 0]", "[5412343.251, 1, 0]"},
        {"plate.fbx", "\"A\",0,0,10", "\"A\",54123412.51,0,10"},
        {"plate.fbx", "0,0,0,40,0,0,0,", "54123412,0,0,54123452.51,0,0,54123412,"},
        {"plate.dae", "<translate>0", "<translate>541234125.1"},
        {"plate.dae", "0 0 0 400 0 0 0", "541234125 0 0 541234525.1 0 0 541234125"},
        {"plate.stl", "vertex 4", "vertex 5412345.251"},
        {"square.ply", "0 3 -1 0", "0 5412345.251 -1 0"}};
    for (size_t n = 0; n < COUNT(changes); n++) {
        char copy[64];
        snprintf(copy, sizeof copy, "far-%s", changes[n][0]);
        assert_ok(load_text(copy, replaced(read_text(changes[n][0]), changes[n][1], changes[n][2])));
        ng_mesh_info info;
        ng_mesh_get_info(obstacle_at(0).mesh, &info, sizeof info);
        assert_near(info.high.x, 5412345.251);
    }
}

TEST(the_shapes_that_fbx_2011_keeps_inside_a_mesh_have_their_weights) {
    assert_ok(load_text(
        "shapes.fbx",
        "Objects: {\n Model: 1, \"Model::m\", \"Mesh\" {\n }\n Geometry: 2, \"Geometry::\", \"Mesh\" {\n"
        "  Properties70: {\n   P: \"Up\", \"Number\", \"\", \"A+\",25\n   P: \"Out\", \"Number\", \"\", \"A+\",0\n  }\n"
        "  Vertices: 0,0,0,0,0,100,100,0,0\n  PolygonVertexIndex: 0,1,-3\n"
        "  Shape: \"Up\" {\n   Indexes: 1\n   Vertices: 0,800,0\n  }\n"
        "  Shape: \"Out\" {\n   Indexes: 2\n   Vertices: 800,0,0\n  }\n }\n}\n"
        "Connections: {\n C: \"OO\",1,0\n C: \"OO\",2,1\n}\n"));
    assert_string_equal(mesh_summary(), "1 triangles from 0 0 0 to 1 2 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gltf_stands_at_rest),
        cmocka_unit_test(an_fbx_stands_at_rest),
        cmocka_unit_test(a_dae_stands_at_rest),
        cmocka_unit_test(a_mirrored_skin_still_faces_up),
        cmocka_unit_test(a_gltf_with_no_scene_is_all_of_its_nodes),
        cmocka_unit_test(the_first_version_of_gltf_opens),
        cmocka_unit_test(map_coordinates_keep_their_millimetres),
        cmocka_unit_test(the_shapes_that_fbx_2011_keeps_inside_a_mesh_have_their_weights),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
