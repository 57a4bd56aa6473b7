/* Unity's mesh colliders, models and terrains. */
#include "unity_maker.h"

#include <sys/stat.h>

#define BUILT_IN(id) MESH_OF("{fileID: " #id ", guid: 0000000000000000e000000000000000}")
#define CONVEX "  m_Convex: 1\n"
/* An upright wedge with corners at (0, 0), (3, 0) and (0, 2). Each point has two half floats after it. */
#define WEDGE_POINTS                                                                                                   \
    "00000000000080bf000000000000000000004040000080bf000000000000000000000000000080bf00000040000000000000"             \
    "00000000803f0000000000000000000040400000803f0000000000000000000000000000803f0000004000000000"
#define WEDGE_INDICES "000001000200030005000400000003000100010003000400010004000200020004000500020005000000000005000300"
#define WEDGE_MESH                                                                                                     \
    "--- !u!43 &4300000\nMesh:\n  serializedVersion: 11\n  m_MeshCompression: 0\n"                                     \
    "  m_SubMeshes:\n  - {firstByte: 0, indexCount: 6}\n  - {firstByte: 12, indexCount: 18}\n"                         \
    "  m_IndexBuffer: " WEDGE_INDICES "\n  m_VertexData:\n    m_VertexCount: 6\n"                                      \
    "    m_Channels:\n    - {stream: 0, offset: 0, format: 0, dimension: 3}\n"                                         \
    "    - {stream: 0, offset: 12, format: 1, dimension: 2}\n    _typelessdata: " WEDGE_POINTS "\n"
#define BUILT_TRIANGLE                                                                                                 \
    SCRIPT_OF("  m_Positions: [{x: 0, y: 0, z: 0}, {x: 2, y: 0, z: 0}, {x: 0, y: 1, z: 0}]\n"                          \
              "  m_Faces:\n  - m_Indexes: 000000000100000002000000\n")
#define TWO_GROUPS "v 1 0 0\nv 3 0 0\nv 1 2 0\nv 1 0 5\ng default\nf 1 2 3\ng tall\nf 1 3 4\ng default\nf 1 2 4\n"
#define IMPORTER(settings) "ModelImporter:\n  meshes: {" settings "}\n"
#define CHANGE(target, path, value) "    - {target: {fileID: " target "}, propertyPath: '" path "', value: " value "}\n"
#define ROOT_OBJECT "919132149155446097"
#define ROOT_TRANSFORM "-8679921383154817045"

static const thing on_mask = {.layer = 8};

static ng_obstacle obstacle(uint32_t number) {
    ng_obstacle found;
    assert_ok(ng_scene_get_obstacle(scene, number, &found, sizeof found, &error));
    return found;
}

static const char *bounds(uint32_t number) {
    static char line[128];
    ng_obstacle shape = obstacle(number);
    ng_vec3 box[2];
    assert_ok(ng_obstacle_bounds(&shape, &box[0], &box[1], &error));
    for (ng_vec3 *each = box; each < box + 2; each++)
        *each = (ng_vec3){round(each->x * 1e3) / 1e3 + 0.0, round(each->y * 1e3) / 1e3 + 0.0,
                          round(each->z * 1e3) / 1e3 + 0.0};
    snprintf(line, sizeof line, "%g %g %g to %g %g %g", box[0].x, box[0].y, box[0].z, box[1].x, box[1].y, box[1].z);
    return line;
}

static void add_instance(int id, const char *guid, const char *changes) {
    add_text("--- !u!1001 &%d\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n%s"
             "  m_SourcePrefab: {fileID: 100100000, guid: %s}\n",
             id, changes, guid);
}

TEST(a_mesh_collider_is_a_surface_unless_it_is_convex) {
    static const example kinds[] = {
        {BUILT_IN(10202), "#####|#...#|#...#|#...#|#####|"}, {BUILT_IN(10202) CONVEX, "#####|#####|#####|#####|#####|"},
        {BUILT_IN(10206), ".###.|#...#|#...#|#...#|.###.|"}, {BUILT_IN(10206) CONVEX, ".###.|#####|#####|#####|.###.|"},
        {BUILT_IN(10207), ".###.|#...#|#...#|#...#|.###.|"}, {BUILT_IN(10207) CONVEX, ".###.|#####|#####|#####|.###.|"},
        {BUILT_IN(10208), ".###.|#...#|#...#|#...#|.###.|"}, {BUILT_IN(10208) CONVEX, ".###.|#####|#####|#####|.###.|"},
        {BUILT_IN(10210), ".....|.....|#####|.....|.....|"}, {BUILT_IN(10209), "#####|#####|#####|#####|#####|"}};
    for (size_t n = 0; n < COUNT(kinds); n++) {
        begin_grid(5, 5);
        add_thing((thing){.layer = 8, .scale = {4.2, 4.2, 4.2}}, kinds[n].content);
        assert_string_equal(open_flags(), kinds[n].expected);
        assert_string_equal(warnings(), "");
    }
}

TEST(a_mesh_is_mirrored_stretched_and_sheared_with_its_object) {
    begin_grid(8, 8);
    add_text(WEDGE_MESH);
    add_thing((thing){.layer = 8, .scale = {-2, 1, 1}}, MESH_OF("{fileID: 4300000}"));
    int parent = add_thing((thing){.scale = {2, 1, 1}}, "");
    add_thing((thing){.layer = 8, .parent = parent, .degrees = {0, 45, 0}}, MESH_OF("{fileID: 4300000}") CONVEX);
    add_thing((thing){.layer = 8, .scale = {4, 1, 2}}, BUILT_IN(10207) CONVEX);
    open_flags();
    assert_string_equal(bounds(0), "-6 -1 0 to 0 1 2");
    assert_string_equal(bounds(2), "-2 -0.5 -1 to 2 0.5 1");
    /* Its corners turn to (2.12, -2.12) and (1.41, 1.41), and then x doubles. */
    const ng_grid *grid = ng_world_grid(ng_stage_world(staged()));
    assert_false(ng_grid_is_walkable(grid, (ng_vec3){3.5, 0, -1.5}));
    assert_false(ng_grid_is_walkable(grid, (ng_vec3){2.5, 0, 1.5}));
    assert_true(ng_grid_is_walkable(grid, (ng_vec3){2.5, 0, -2.5}));
}

TEST(a_convex_collider_fills_the_hollow_of_its_mesh_and_a_flat_one_stays_flat) {
    write_asset("Assets/Ell.obj", "v 0 -1 0\nv -6 -1 0\nv -6 1 0\nv 0 1 0\nv 0 -1 6\nv 0 1 6\nf 1 2 3 4\nf 1 4 6 5\n",
                "e1", "");
    begin_grid(6, 6);
    add_thing((thing){.layer = 8, .position = {-3.1, 0, -3.1}}, MESH_OF("{fileID: 1, guid: e1}") CONVEX);
    assert_string_equal(open_flags(), "######|#####.|####..|###...|##....|#.....|");
    begin_grid(6, 6);
    add_thing(on_mask, MESH_OF("{fileID: 0}") CONVEX BUILT_TRIANGLE);
    assert_ok(open_scene(NULL));
    assert_string_equal(bounds(0), "0 0 0 to 2 1 0");
}

TEST(a_mesh_may_be_in_an_asset_or_a_package) {
    mkdir("Library", 0700);
    mkdir("Library/PackageCache", 0700);
    write_asset("Library/PackageCache/Wedge.asset", "%YAML 1.1\n" WEDGE_MESH, "a1", "");
    begin_grid(8, 8);
    add_thing(on_mask, MESH_OF("{fileID: 4300000, guid: a1}"));
    add_thing(on_mask, MESH_OF("{fileID: 4300002, guid: a1}"));
    open_flags();
    assert_string_equal(bounds(0), "0 -1 0 to 3 1 2");
    assert_has(warnings(), "its mesh is not in the file that it names");
    write_text("Library/PackageCache/Wedge.asset", "\1\2");
    assert_ok(open_scene(NULL));
    assert_has(warnings(), "Force Text");
}

TEST(a_damaged_mesh_is_named_and_the_rest_is_read) {
    static const struct {
        const char *old, *fresh, *expected;
    } faults[] = {{"m_VertexCount: 6", "m_VertexCount: 7", "its points are cut off"},
                  {"m_VertexCount: 6", "m_VertexCount: 5", "an index is out of range"},
                  {"indexCount: 18", "indexCount: 21", "its indices are cut off"},
                  {"firstByte: 12", "firstByte: 4294967295", "its indices are cut off"},
                  {"m_MeshCompression: 0", "m_MeshCompression: 2", "it is compressed"},
                  {"format: 0", "format: 1", "not three floats"},
                  {"_typelessdata: 0000", "_typelessdata: 00zz", "must be a finite number"}};
    for (size_t n = 0; n < COUNT(faults); n++) {
        begin_grid(8, 8);
        add_text("%s", replaced(WEDGE_MESH, faults[n].old, faults[n].fresh));
        add_thing((thing){.name = "Wedge", .layer = 8}, MESH_OF("{fileID: 4300000}"));
        assert_ok(open_scene(NULL));
        assert_has(warnings(), "'Wedge' is left out: its mesh cannot be read");
        assert_has(warnings(), faults[n].expected);
    }
}

TEST(an_instance_reshapes_its_own_copy_of_a_probuilder_mesh) {
    begin_scene();
    add_thing(on_mask, MESH_OF("{fileID: 0}") BUILT_TRIANGLE);
    assert_ok(open_scene(NULL));
    write_asset("Assets/Built.prefab", read_text("Assets/Made.unity"), "b1", "");
    begin_grid(8, 8);
    add_instance(1000, "b1",
                 CHANGE("13", "m_Positions.Array.size", "4") CHANGE("13", "m_Positions.Array.data[3].z", "7")
                     CHANGE("13", "m_Faces.Array.size", "2")
                         CHANGE("13", "m_Faces.Array.data[1].m_Indexes.Array.size", "3")
                             CHANGE("13", "m_Faces.Array.data[1].m_Indexes.Array.data[1]", "1")
                                 CHANGE("13", "m_Faces.Array.data[1].m_Indexes.Array.data[2]", "3"));
    add_instance(2000, "b1", "");
    add_instance(3000, "b1",
                 "    - {target: {fileID: 12}, propertyPath: m_Mesh, objectReference: {fileID: 4300000}}\n");
    add_text(WEDGE_MESH);
    open_flags();
    assert_string_equal(bounds(0), "0 0 0 to 2 1 7");
    assert_string_equal(bounds(1), "0 0 0 to 2 1 0");
    assert_string_equal(bounds(2), "0 -1 0 to 3 1 2");
    add_instance(4000, "b1", CHANGE("13", "m_Faces.Array.size", "4000000000"));
    assert_fails(open_scene(NULL), "more than the limit");
}

TEST(a_models_mesh_is_found_by_its_hash_or_its_table_and_mirrored_and_scaled) {
    write_asset("Assets/Two.obj", TWO_GROUPS, "c1",
                IMPORTER("globalScale: 2") "  fileIDToRecycleName: {4300002: tall}\n");
    begin_grid(8, 8);
    add_thing(on_mask, MESH_OF("{fileID: -2432090755550338912, guid: c1}"));
    add_thing(on_mask, MESH_OF("{fileID: 4300002, guid: c1}"));
    add_thing(on_mask, MESH_OF("{fileID: 5, guid: c1}"));
    open_flags();
    assert_string_equal(bounds(0), "-6 0 0 to -2 4 10");
    assert_string_equal(bounds(1), "-2 0 0 to -2 4 10");
    assert_has(warnings(), "its model has no mesh with the id that it names");
    write_asset("Assets/Two.obj", NULL, "c1",
                "ModelImporter:\n  internalIDToNameTable:\n  - {first: {43: 5}, second: tall}\n");
    assert_ok(open_scene(NULL));
    assert_string_equal(bounds(1), "-1 0 0 to -1 2 5");
}

TEST(a_model_is_a_prefab_with_the_colliders_that_unity_generates) {
    write_asset("Assets/Two.obj", TWO_GROUPS, "c1",
                IMPORTER("addColliders: 1") "  fileIDToRecycleName: {100002: tall}\n");
    begin_grid(8, 8);
    add_instance(1000, "c1", CHANGE(ROOT_TRANSFORM, "m_LocalPosition.x", "10") CHANGE("100002", "m_Layer", "8"));
    open_flags();
    assert_int_equal(scene_info().obstacle_count, 2);
    assert_string_equal(bounds(0), "7 0 0 to 9 2 5");
    assert_true(obstacle(0).layer == 0 && obstacle(1).layer == 8);
    add_text("--- !u!1 &5 stripped\nGameObject:\n  m_CorrespondingSourceObject: {fileID: 77}\n  m_PrefabInstance: "
             "{fileID: 1000}\n"
             "--- !u!135 &6\nSphereCollider:\n  m_GameObject: {fileID: 5}\n  m_Enabled: 1\n  m_Radius: 1\n  m_Center: "
             "{x: 0}\n");
    assert_ok(open_scene(NULL));
    assert_has(warnings(), "'Two' is left out: it is part of a model or a prefab that cannot be read");
}

TEST(the_one_node_of_an_fbx_is_its_root_and_keeps_its_turn_and_its_pivot) {
    const char *moved = "P: \"GeometricTranslation\", \"Vector3D\", \"Vector\", \"\",10,0,0\n P: \"Lcl T";
    write_asset("Assets/Plate.fbx", replaced(read_text("plate.fbx"), "P: \"Lcl T", moved), "f1",
                IMPORTER("addColliders: 1"));
    begin_grid(8, 8);
    add_instance(1000, "f1", CHANGE(ROOT_OBJECT, "m_Layer", "8"));
    add_instance(2000, "f1", CHANGE(ROOT_TRANSFORM, "m_LocalPosition.y", "0"));
    add_thing(on_mask, MESH_OF("{fileID: 1, guid: f1}"));
    open_flags();
    /* It is 40 by 30 decimetres with z up, 10 along x from its node, which is 10 high. */
    assert_string_equal(bounds(0), "-5 0 0 to -1 3 0");
    assert_string_equal(bounds(1), "-5 1 -3 to -1 1 0");
    assert_string_equal(bounds(2), "-5 0 -3 to -1 0 0");
    assert_int_equal(obstacle(1).layer, 8);
}

TEST(two_thousand_colliders_on_fifty_models_share_fifty_meshes) {
    enum { MODELS = 50, COLLIDERS = 2000 };
    char file[64];
    char guid[16];
    char collider[128];
    begin_grid(8, 8);
    for (int n = 0; n < COLLIDERS; n++) {
        snprintf(file, sizeof file, "Assets/Rock%d.obj", n);
        snprintf(guid, sizeof guid, "d%d", n % MODELS);
        snprintf(collider, sizeof collider, MESH_OF("{fileID: 1, guid: %s}"), guid);
        if (n < MODELS) write_asset(file, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", guid, "");
        add_thing(on_mask, collider);
    }
    assert_ok(open_scene(NULL));
    for (uint32_t n = MODELS; n < COLLIDERS; n++) assert_ptr_equal(obstacle(n).mesh, obstacle(n % MODELS).mesh);
    assert_ptr_not_equal(obstacle(0).mesh, obstacle(1).mesh);
}

TEST(a_hundred_that_are_left_out_for_one_cause_take_one_line) {
    write_asset("Assets/Big.fbx", "version https://git-lfs.github.com/spec/v1\n", "b2", "");
    write_asset("Assets/Own.blend", "BLENDER", "b3", "");
    begin_grid(8, 8);
    for (int n = 0; n < 100; n++) {
        add_thing((thing){.name = n ? "Rock" : "Tree", .layer = 8}, MESH_OF("{fileID: 1, guid: b2}"));
        add_thing(on_mask, MESH_OF("{fileID: 1, guid: b3}"));
        add_thing(on_mask, MESH_OF("{fileID: 0}"));
        add_thing((thing){.layer = 4}, MESH_OF("{fileID: 1, guid: b4}"));
    }
    assert_ok(open_scene(NULL));
    assert_int_equal(scene_info().warning_count, 3);
    assert_has(warnings(), "'Tree', 'Rock' and 98 more are each left out: its model cannot be read: this is a Git LFS");
    assert_has(warnings(), "only FBX and OBJ");
    assert_has(warnings(), "has no mesh in the file");
}

/* Each has 3 x 3 heights that rise along x to half of the full 10, on squares of 4 by 2. */
static const char *const terrains[] = {"format9.asset", "format17.asset", "format22.asset"};

static void begin_terrain(const char *bytes, size_t size) {
    write_file("Assets/Hill.asset", bytes, size);
    write_asset("Assets/Hill.asset", NULL, "7e", "");
    begin_scene();
    add_thing(
        (thing){.name = "Hill", .position = {1, 2, 3}, .degrees = {0, 30, 0}},
        "--- !u!154\nTerrainCollider:\n  m_EnableTreeColliders: 1\n  m_TerrainData: {fileID: 15600000, guid: 7e}\n");
}

TEST(a_terrain_of_any_version_is_ground_with_its_corner_at_its_object) {
    for (size_t n = 0; n < COUNT(terrains); n++) {
        const char *bytes = read_text(terrains[n]);
        begin_terrain(bytes, size_of_last_read());
        assert_ok(open_scene(NULL));
        assert_string_equal(bounds(0), "1 2 3 to 9 7 7");
        assert_has(warnings(), "the trees of a terrain are not read");
        assert_ok(ng_scene_save(scene, "hill.yaml", &error));
        assert_ok(load("hill.yaml", NULL));
        ng_grid *grid;
        double height;
        assert_ok(ng_stage_grid(staged(), 0, &grid, &error));
        assert_true(ng_grid_ground_at(grid, (ng_vec3){7, 6, 6}, &height, NULL));
        assert_float_equal(height, 2 + 3.75, 1e-3);
        /* The last has a hole in the second square along x. */
        assert_int_equal(ng_grid_ground_at(grid, (ng_vec3){7, 6, 4}, &height, NULL), n < 2);
    }
}

TEST(a_terrain_that_is_cut_off_or_damaged_anywhere_is_never_read_past_its_end) {
    for (size_t n = 0; n < COUNT(terrains); n++) {
        char bytes[4096];
        memcpy(bytes, read_text(terrains[n]), sizeof bytes);
        size_t size = size_of_last_read();
        for (size_t at = 0; at < size; at += 7) {
            begin_terrain(bytes, at);
            assert_fails(open_scene(NULL), "its terrain data cannot be read");
            bytes[at] ^= '\x7f';
            begin_terrain(bytes, size);
            ng_status status = open_scene(NULL);
            assert_true(status == NG_OK || *error.message);
            bytes[at] ^= '\x7f';
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_collider_is_a_surface_unless_it_is_convex),
        cmocka_unit_test(a_mesh_is_mirrored_stretched_and_sheared_with_its_object),
        cmocka_unit_test(a_convex_collider_fills_the_hollow_of_its_mesh_and_a_flat_one_stays_flat),
        cmocka_unit_test(a_mesh_may_be_in_an_asset_or_a_package),
        cmocka_unit_test(a_damaged_mesh_is_named_and_the_rest_is_read),
        cmocka_unit_test(an_instance_reshapes_its_own_copy_of_a_probuilder_mesh),
        cmocka_unit_test(a_models_mesh_is_found_by_its_hash_or_its_table_and_mirrored_and_scaled),
        cmocka_unit_test(a_model_is_a_prefab_with_the_colliders_that_unity_generates),
        cmocka_unit_test(the_one_node_of_an_fbx_is_its_root_and_keeps_its_turn_and_its_pivot),
        cmocka_unit_test(two_thousand_colliders_on_fifty_models_share_fifty_meshes),
        cmocka_unit_test(a_hundred_that_are_left_out_for_one_cause_take_one_line),
        cmocka_unit_test(a_terrain_of_any_version_is_ground_with_its_corner_at_its_object),
        cmocka_unit_test(a_terrain_that_is_cut_off_or_damaged_anywhere_is_never_read_past_its_end),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
