/* Unity scenes. Most tests change one thing in the fixture project. */
#include "support.h"

#define CRATE "c1111111111111111111111111111111"
#define BALL_COLLIDER "--- !u!135 &602\nSphereCollider:\n"
#define FIRST_INSTANCE "--- !u!1001 &700\n"
#define LAST_DOCUMENT "--- !u!1660057539"
#define OVERRIDE(target, path, value)                                                                                  \
    "    - {target: {fileID: " #target "}, propertyPath: " path ", value: " #value "}\n"
#define ADDED_SPHERE                                                                                                   \
    "--- !u!135 &7\nSphereCollider:\n  m_GameObject: {fileID: 6}\n  m_Enabled: 1\n  m_Radius: 2\n  m_Center: {x: 0, "  \
    "y: 1, z: 0}\n"

static const char *level(void) {
    return read_text("Assets/Level.unity");
}

static ng_status load_edited(const char *content) {
    return load_text("Assets/Edited.unity", content);
}

static const char *converted_with(const char *old, const char *fresh) {
    assert_ok(load_edited(replaced(level(), old, fresh)));
    return saved();
}

static const char *converted_with_overrides(const char *overrides) {
    return converted_with("    m_RemovedComponents: []\n", overrides);
}

TEST(a_level_gives_its_grid_its_colliders_and_its_seeker) {
    assert_ok(load("Assets/Level.unity", NULL));
    assert_has(saved(), "size: [16, 10]\n  node_radius: 0.5\n  origin: [-7, 0, -5]\n  unwalkable: [Unwalkable]\n");
    assert_has(saved(), "{type: sphere, name: Ball, position: [2, 0, -2], radius: 0.5,");
    assert_has(saved(), "{name: Seeker, start: [-6, 0, -4], goal: [8, 0, 4]}");
    assert_true(scene_info().obstacle_count == 5 && scene_info().warning_count == 0);
    const char *direct = flags();
    assert_ok(load_text("converted.yaml", saved()));
    assert_string_equal(flags(), direct);
}

TEST(new_nested_and_old_prefabs_take_their_overrides) {
    assert_ok(load("Assets/Level.unity", NULL));
    assert_has(saved(), "name: Crate, position: [-3, 0, 0], size: [1, 1, 4], layer: Unwalkable");
    assert_has(saved(), "name: Inner, position: [1, 0, 3], size: [1, 3, 1], layer: Unwalkable");
    assert_has(saved(), "name: Post, position: [5, 0, 0], radius: 0.5, height: 2, layer: Unwalkable");
    assert_has(converted_with_overrides(OVERRIDE(10, "m_Layer", 4)), "size: [1, 1, 4], layer: Water");
    assert_null(strstr(converted_with_overrides(OVERRIDE(10, "m_IsActive", 0)), "Crate"));
    assert_null(strstr(converted_with_overrides("    m_RemovedComponents: [{fileID: 12}]\n"), "Crate"));
}

TEST(a_collider_can_be_added_to_an_instance_with_or_without_the_word_stripped) {
    static const char *const stand_ins[] = {
        "--- !u!1 &6 stripped\nGameObject:\n  m_CorrespondingSourceObject: {fileID: 10}\n"
        "  m_PrefabInstance: {fileID: 700}\n" ADDED_SPHERE LAST_DOCUMENT,
        "--- !u!1 &6\nGameObject:\n  m_PrefabParentObject: {fileID: 10}\n"
        "  m_PrefabInternal: {fileID: 700}\n" ADDED_SPHERE LAST_DOCUMENT};
    for (size_t n = 0; n < COUNT(stand_ins); n++) {
        assert_has(converted_with(LAST_DOCUMENT, stand_ins[n]), "name: Crate, position: [-3, 1, 0], radius: 8");
        assert_int_equal(scene_info().warning_count, 0);
    }
}

TEST(a_mirrored_parent_moves_its_child_and_keeps_its_size) {
    assert_has(converted_with("w: 0.7071068}\n  m_LocalPosition: {x: 2, y: 0, z: 0}\n  m_LocalScale: {x: 2",
                              "w: 0.7071068}\n  m_LocalPosition: {x: 2, y: 0, z: 0}\n  m_LocalScale: {x: -3"),
               "name: Ball, position: [2, 0, 3], radius: 0.75");
}

TEST(inactive_parents_and_unhit_triggers_do_not_count) {
    assert_null(strstr(converted_with("Turned\n  m_IsActive: 1", "Turned\n  m_IsActive: 0"), "Ball"));
    assert_has(converted_with_overrides(OVERRIDE(12, "m_IsTrigger", 1)), "Crate");
    write_text("ProjectSettings/DynamicsManager.asset", "  m_QueriesHitTriggers: 0\n");
    assert_null(strstr(converted_with_overrides(OVERRIDE(12, "m_IsTrigger", 1)), "Crate"));
}

TEST(what_is_on_the_mask_and_cannot_be_read_is_listed_by_name) {
    static const example colliders[] = {
        {"--- !u!64 &602\nMeshCollider:\n  m_Mesh: {fileID: 43, guid: abc}\n", "'Ball' is left out: its mesh"},
        {"--- !u!58 &602\nCircleCollider2D:\n", "'Ball' is left out: it is a 2D collider"},
        {"--- !u!19719996 &602\nTilemapCollider2D:\n", "'Ball' is left out: it is a 2D collider"},
        {"--- !u!154 &602\nTerrainCollider:\n", "'Ball' is left out: its terrain data is missing"}};
    for (size_t n = 0; n < COUNT(colliders); n++) {
        converted_with(BALL_COLLIDER, colliders[n].content);
        assert_has(ng_scene_warning(scene, 0), colliders[n].expected);
    }
    converted_with("100100000, guid: " CRATE, "100100000, guid: d4");
    assert_has(ng_scene_warning(scene, 0), "is left out: its prefab is missing");
    write_text("Assets/Tree.fbx.meta", "guid: d4\nModelImporter: {meshes: {addColliders: 1}}\n");
    converted_with("    m_RemovedComponents: []\n  m_SourcePrefab: {fileID: 100100000, guid: " CRATE,
                   OVERRIDE(919132149155446097, "m_Name", Oak) "  m_SourcePrefab: {fileID: 100100000, guid: d4");
    assert_has(ng_scene_warning(scene, 0), "'Oak' is left out: its model cannot be read: only its .meta file is there");
}

TEST(a_missing_prefab_with_no_overrides_is_listed) {
    ng_load_options options;
    ng_load_options_init(&options, sizeof options);
    options.node_radius = 0.5;
    options.size_x = options.size_z = 4;
    options.flags = NG_LOAD_SIZE | NG_LOAD_NODE_RADIUS;
    write_text("Assets/Bare.unity", "%YAML 1.1\n--- !u!1001 &7\nPrefabInstance:\n"
                                    "  m_SourcePrefab: {fileID: 100100000, guid: d1111111111111111111111111111111}\n");
    assert_ok(load("Assets/Bare.unity", &options));
    assert_has(ng_scene_warning(scene, 0), "'the instance at line 4' is left out: its prefab is missing");
}

TEST(other_spellings_of_the_grid_script_are_found) {
    assert_has(
        converted_with("gridWorldSize: {x: 16, y: 10}\n  nodeRadius", "gridSize: {x: 8, y: 1, z: 6}\n  fNodeRadius"),
        "size: [8, 6]\n  node_radius: 0.5");
    assert_has(converted_with("  seeker: {fileID: 201}\n", ""), "{name: Grid, start: [1, 0, 0], goal: [8, 0, 4]}");
    converted_with("unwalkableMask", "solids");
    assert_has(ng_scene_warning(scene, 0), "every layer blocks");
}

TEST(without_a_grid_script_the_colliders_bound_the_world) {
    assert_ok(load_edited(replaced(level(), "nodeRadius", "other")));
    ng_load_options options = no_overrides();
    options.flags = NG_LOAD_NODE_RADIUS;
    options.node_radius = 0.5;
    options.unwalkable = "Water,8";
    assert_ok(load("Assets/Edited.unity", &options));
    assert_has(saved(),
               "size: [20, 10]\n  node_radius: 0.5\n  origin: [-10, 0, -5]\n  unwalkable: [Water, Unwalkable]");
    write_text("Assets/Edited.unity", "--- !u!29 &1\nSettings: {}\n");
    assert_fails(load("Assets/Edited.unity", &options), "give it with size");
    assert_string_equal(error.field, "options.size");
    assert_fails(load("Assets/Edited.unity", NULL), "as in node_radius 0.5");
    assert_string_equal(error.field, "options.node_radius");
    options.flags = NG_LOAD_NAMES_FLAGS;
    assert_fails(load("Assets/Edited.unity", &options), "as in --node-radius 0.5");
}

/* Prefab `number` holds `copies` instances of the prefab `inner`. Its guid is its number. */
static void write_prefab(int number, int inner, int copies) {
    char file[64], meta[64];
    snprintf(file, sizeof file, "Assets/%d.prefab.meta", number);
    snprintf(meta, sizeof meta, "guid: %d\n", number);
    write_text(file, meta);
    snprintf(file, sizeof file, "Assets/%d.prefab", number);
    FILE *stream = fopen(file, "wb");
    for (int n = 1; n <= copies; n++)
        fprintf(stream, "--- !u!1001 &%d\nPrefabInstance:\n  m_SourcePrefab: {guid: %d}\n", n, inner);
    fclose(stream);
}

TEST(prefabs_that_never_end_are_refused) {
    write_prefab(1, 2, 1);
    write_prefab(2, 1, 1);
    assert_fails(load("Assets/1.prefab", NULL), "prefab cycle");
    for (int n = 1; n <= 40; n++) write_prefab(n, n + 1, 1);
    assert_fails(load("Assets/1.prefab", NULL), "nested deeper than the limit of 32");
    for (int n = 20; n <= 40; n++) write_prefab(n, n + 1, 10);
    assert_fails(load("Assets/20.prefab", NULL), "multiply to more than the limit");
}

static void assert_noticed(ng_status status) {
    assert_true(status != NG_OK || scene_info().warning_count > 0);
}

TEST(a_file_cut_off_anywhere_is_noticed) {
    char content[8192];
    snprintf(content, sizeof content, "%s",
             replaced(level(), "  m_Children", "  m_ConstrainProportionsScale: 0\n  m_Children"));
    for (size_t size = 0; size < (size_t)(strstr(content, LAST_DOCUMENT) - content); size++) {
        if (size % 13 && content[size - 1] != '\n') continue;
        write_file("Assets/Edited.unity", content, size);
        assert_noticed(load("Assets/Edited.unity", NULL));
    }
    const char *crate = read_text("Assets/Prefabs/Crate.prefab");
    snprintf(content, sizeof content, "%s", crate);
    for (size_t size = 0; size + 1 < strlen(content); size++) {
        write_file("Assets/Prefabs/Crate.prefab", content, size);
        assert_noticed(load("Assets/Level.unity", NULL));
    }
    write_text("Assets/Prefabs/Crate.prefab", content);
}

TEST(an_older_scene_that_has_lost_roots_is_noticed) {
    const char *ordered = replaced(level(), "  m_Father", "  m_RootOrder: 8\n  m_Father");
    assert_ok(load_edited(replaced(ordered, LAST_DOCUMENT, "--- !u!2")));
    assert_has(ng_scene_warning(scene, 0), "some of the scene's roots are missing");
}

TEST(damage_is_named) {
    converted_with(BALL_COLLIDER, "--- !u!135 &603\nSphereCollider:\n");
    assert_has(ng_scene_warning(scene, 0), "refers to an object that is not in the file");
    converted_with(FIRST_INSTANCE, "--- !u!1001 &800\n");
    assert_has(ng_scene_warning(scene, 0), "two objects have this id");
    converted_with("  m_Radius: 0.25\n", "");
    assert_has(ng_scene_warning(scene, 0), "has no m_Radius");
    converted_with(LAST_DOCUMENT, "--- !u!114 &5\nMonoBehaviour:\n  text: [\n" LAST_DOCUMENT);
    assert_has(ng_scene_warning(scene, 0), "a script cannot be read");
    assert_null(strstr(converted_with("m_Radius: 0.25", "m_Radius: NaN"), "Ball"));
    assert_has(ng_scene_warning(scene, 0), "'Ball' is left out: its place or size is out of range, or not a number");
    assert_fails(load_edited(replaced(level(), "m_Radius: 0.25", "m_Radius: wide")), "m_Radius must be a finite");
    assert_fails(load_edited(replaced(level(), FIRST_INSTANCE, "<<<<<<< HEAD\n")), "merge conflict");
    assert_fails(load_edited(replaced(level(), "601}\n  m_Father: {fileID: 0", "601}\n  m_Father: {fileID: 601")),
                 "its own ancestor");
    assert_fails(ng_scene_parse("\0\0\1\2", 4, "Level.unity", NULL, &scene, &error), "Force Text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_gives_its_grid_its_colliders_and_its_seeker),
        cmocka_unit_test(new_nested_and_old_prefabs_take_their_overrides),
        cmocka_unit_test(a_collider_can_be_added_to_an_instance_with_or_without_the_word_stripped),
        cmocka_unit_test(a_mirrored_parent_moves_its_child_and_keeps_its_size),
        cmocka_unit_test(inactive_parents_and_unhit_triggers_do_not_count),
        cmocka_unit_test(what_is_on_the_mask_and_cannot_be_read_is_listed_by_name),
        cmocka_unit_test(a_missing_prefab_with_no_overrides_is_listed),
        cmocka_unit_test(other_spellings_of_the_grid_script_are_found),
        cmocka_unit_test(without_a_grid_script_the_colliders_bound_the_world),
        cmocka_unit_test(prefabs_that_never_end_are_refused),
        cmocka_unit_test(a_file_cut_off_anywhere_is_noticed),
        cmocka_unit_test(an_older_scene_that_has_lost_roots_is_noticed),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
