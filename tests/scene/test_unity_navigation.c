/* Unity's own navigation. Most scenes are a floor of 10 by 6, which is crossed from x = 1 to 9. */
#include "unity_maker.h"

#include <sys/stat.h>

#define BUILT_IN(id) "{fileID: " #id ", guid: 0000000000000000e000000000000000}"
#define RENDERED(mesh) "--- !u!33\nMeshFilter:\n  m_Mesh: " mesh "\n--- !u!23\nMeshRenderer:\n  m_Enabled: 1\n"
#define CUBE RENDERED(BUILT_IN(10202))
#define SOLID BOX_OF("{x: 1, y: 1, z: 1}")
#define SURFACE_OF(type, collects, fields)                                                                             \
    SCRIPT_OF("  m_AgentTypeID: " #type "\n  m_CollectObjects: " #collects "\n" fields)
#define SURFACE SURFACE_OF(0, 0, "")
#define EVERYONE "  m_AffectedAgents: ffffffff\n"
/* The Ogre's id is -2. */
#define OGRES "  m_AffectedAgents: feffffff\n"
#define MODIFIER_TO(area, fields) SCRIPT_OF("  m_IgnoreFromBuild: 0\n  m_OverrideArea: 1\n  m_Area: " #area "\n" fields)
#define IGNORED(fields) SCRIPT_OF("  m_IgnoreFromBuild: 1\n  m_OverrideArea: 0\n" fields)
#define VOLUME_OF(area, agents) SCRIPT_OF("  m_Size: {x: 1, y: 1, z: 1}\n  m_Area: " #area "\n" agents)
#define CARVING(shape)                                                                                                 \
    "--- !u!208\nNavMeshObstacle:\n  m_Carve: 1\n  m_Extents: {x: 0.5, y: 0.5, z: 0.5}\n  m_Shape: " #shape "\n"
#define LINK_WITH(fields)                                                                                              \
    SCRIPT_OF("  m_StartPoint: {x: -2, y: 0, z: 0}\n  m_EndPoint: {x: 2, y: 0, z: 0}\n  m_Bidirectional: 1\n" fields)

static const thing floor_slab = {.name = "Floor", .position = {5, -0.1, 3}, .scale = {10, 0.2, 6}};
static const thing wall = {.name = "Wall", .position = {5, 1.5, 3}, .scale = {0.4, 3, 6}};
/* From x = 4 to 6, and too low to stop anyone. */
static const thing strip = {.name = "Strip", .position = {5, 0, 3}, .scale = {2, 0.1, 7}};

static int set_up_project(void **state) {
    set_up(state);
    write_text("ProjectSettings/NavMeshAreas.asset",
               "%YAML 1.1\n--- !u!126 &1\nNavMeshProjectSettings:\n  areas:\n  - {name: Walkable, cost: 1}\n"
               "  - {name: Not Walkable, cost: 1}\n  - {name: Jump, cost: 2}\n  - {name: Mud, cost: 5}\n"
               "  - {name: Grass, cost: 2}\n  m_Settings:\n"
               "  - {agentTypeID: 0, agentRadius: 0.4, agentHeight: 2, agentSlope: 45, agentClimb: 0.75}\n"
               "  - {agentTypeID: -2, agentRadius: 1, agentHeight: 3, agentSlope: 30, agentClimb: 0.4, "
               "ledgeDropHeight: 2}\n  m_SettingNames:\n  - Humanoid\n  - Ogre\n");
    return 0;
}

static double cost_between(uint32_t agent, ng_vec3 start, ng_vec3 goal) {
    ng_grid *grid;
    ng_search *search;
    ng_path *path;
    ng_path_info info;
    assert_ok(ng_stage_grid(staged(), agent, &grid, &error));
    assert_ok(ng_search_create(ng_stage_world(staged()), &search, &error));
    assert_ok(ng_path_create(ng_stage_world(staged()), &path, &error));
    assert_ok(ng_find_path(search, grid, start, goal, NULL, path, &error));
    ng_path_get_info(path, &info, sizeof info);
    ng_path_destroy(path);
    ng_search_destroy(search);
    return info.outcome == NG_FOUND ? info.cost : INFINITY;
}

/* The same in the scene and in the file that it is converted to, which must load without a warning. */
static double cost_across(uint32_t agent) {
    ng_load_options options = no_overrides();
    options.flags = NG_LOAD_CELL_SIZE;
    options.cell_size = 0.125;
    const ng_vec3 start = {1.5, 0, 3}, goal = {8.5, 0, 3};
    assert_ok(open_scene(&options));
    assert_ok(load_text("converted.json", saved_as("converted.json")));
    assert_string_equal(warnings(), "");
    double converted = cost_between(agent, start, goal);
    assert_ok(open_scene(&options));
    double cost = cost_between(agent, start, goal);
    assert_true(cost == converted);
    return cost;
}

#define assert_cost(agent, wanted) assert_true(fabs(cost_across(agent) - (wanted)) < 0.15)
#define assert_no_way(agent) assert_true(isinf(cost_across(agent)))

static void begin_floor(const char *components) {
    begin_scene();
    add_thing(floor_slab, components);
}

static void begin_pit(const char *surfaces) {
    begin_scene();
    add_thing((thing){.position = {2, -0.1, 3}, .scale = {4, 0.2, 6}}, SOLID CUBE);
    add_thing((thing){.position = {8, -0.1, 3}, .scale = {4, 0.2, 6}}, SOLID CUBE);
    add_thing((thing){.name = "Surfaces"}, surfaces);
}

TEST(a_carving_obstacle_blocks_at_any_height_and_is_never_stood_on) {
    begin_pit("");
    add_thing((thing){.position = {5, -0.4, 3}, .scale = {2.4, 1, 6}}, CARVING(1));
    assert_no_way(0);
    begin_floor(SOLID);
    add_thing(strip, CARVING(1));
    assert_no_way(0);
    begin_floor(SOLID);
    add_thing((thing){.position = {5, -0.4, 3}, .degrees = {0, 0, 45}, .scale = {1, 1, 7}}, CARVING(1));
    assert_no_way(0);
    begin_floor(SOLID);
    add_thing((thing){.position = {5, -1, 3}, .scale = {2, 1, 7}}, CARVING(1));
    assert_cost(0, 7);
    add_thing((thing){.position = {5, -0.3, 3}}, CARVING(0));
    assert_true(cost_across(0) > 7.3);
}

TEST(a_surface_bakes_render_meshes_unless_it_is_told_to_use_colliders) {
    begin_floor(SOLID CUBE SURFACE);
    add_thing(wall, SOLID);
    assert_cost(0, 7);
    add_thing(wall,
              "--- !u!33\nMeshFilter:\n  m_Mesh: " BUILT_IN(10202) "\n--- !u!23\nMeshRenderer:\n  m_Enabled: 0\n");
    add_thing(wall, CUBE "--- !u!208\nNavMeshObstacle:\n  m_Carve: 0\n");
    assert_cost(0, 7);
    add_thing(wall, CUBE);
    assert_no_way(0);
    begin_floor(SOLID CUBE SURFACE_OF(0, 0, "  m_UseGeometry: 1\n"));
    add_thing(wall, CUBE);
    assert_cost(0, 7);
    add_thing(wall, SOLID);
    assert_no_way(0);
}

TEST(a_models_meshes_are_baked_without_colliders) {
    write_asset("Assets/Wall.obj", "v -5 0 0\nv -5 0 6\nv -5 3 6\nv -5 3 0\nf 1 2 3 4\n", "c1", "ModelImporter: {}\n");
    begin_floor(CUBE SURFACE);
    add_text("--- !u!1001 &900\nPrefabInstance:\n  m_SourcePrefab: {fileID: 100100000, guid: c1}\n");
    assert_no_way(0);
}

TEST(a_surface_takes_only_its_layers_its_children_its_volume_or_what_is_modified) {
    thing other = wall;
    other.layer = 8;
    begin_floor(CUBE SURFACE_OF(0, 0, "  m_LayerMask: {m_Bits: 1}\n"));
    add_thing(other, CUBE);
    assert_cost(0, 7);

    begin_scene();
    other = floor_slab;
    other.parent = add_thing((thing){.name = "Level"}, SURFACE_OF(0, 2, ""));
    add_thing(other, CUBE);
    add_thing(wall, CUBE);
    assert_cost(0, 7);

    begin_floor(CUBE SURFACE_OF(0, 3, "") MODIFIER_TO(0, EVERYONE));
    add_thing(wall, CUBE);
    assert_cost(0, 7);

    begin_floor(CUBE SURFACE_OF(0, 1, "  m_Size: {x: 6, y: 2, z: 4}\n  m_Center: {x: -1, y: 0, z: 0}\n"));
    add_thing((thing){.position = {4, 9, 3}}, CUBE);
    assert_ok(open_scene(NULL));
    ng_world_desc world;
    ng_scene_get_world(scene, &world, sizeof world);
    assert_true(world.origin.x == 1 && world.origin.z == 1 && fabs(world.size_x - 6) < 0.2);
    assert_int_equal(scene_info().obstacle_count, 1);
}

TEST(the_nearest_modifier_counts) {
    thing child = wall;
    begin_floor(SOLID);
    child.parent = add_thing((thing){.name = "Doors"}, IGNORED(EVERYONE));
    add_thing(child, SOLID);
    assert_cost(0, 7);
    add_thing(child, SOLID MODIFIER_TO(0, OGRES));
    assert_cost(0, 7);
    add_thing(child, SOLID MODIFIER_TO(0, EVERYONE));
    assert_no_way(0);
    begin_floor(SOLID);
    child.parent = add_thing((thing){.name = "Doors"}, IGNORED(EVERYONE "  m_ApplyToChildren: 0\n"));
    add_thing(child, SOLID);
    assert_no_way(0);
}

TEST(an_area_gives_its_cost_to_a_box_and_to_a_mesh) {
    static const char *const shapes[] = {CUBE MODIFIER_TO(3, EVERYONE), VOLUME_OF(3, EVERYONE),
                                         RENDERED("{fileID: 1, guid: c2}") MODIFIER_TO(3, EVERYONE)};
    write_asset("Assets/Sheet.obj", "v -.5 .5 -.5\nv -.5 .5 .5\nv .5 1 .5\nv .5 1 -.5\nf 1 2 3\nf 1 4 3\n", "c2",
                "ModelImporter: {}\n");
    for (size_t n = 0; n < COUNT(shapes); n++) {
        begin_floor(CUBE SURFACE);
        add_thing(strip, shapes[n]);
        assert_cost(0, 5 + 2 * 5);
        assert_has(saved(), "layer: Mud");
        add_thing((thing){.position = {4.5, 0, 3}, .scale = {1, 1, 7}}, VOLUME_OF(4, EVERYONE));
        assert_cost(0, 5 + 5 + 2);
    }
    begin_floor(CUBE SURFACE_OF(0, 0, "  m_DefaultArea: 4\n"));
    add_thing(strip, VOLUME_OF(0, EVERYONE));
    assert_cost(0, 5 * 2 + 2);
}

TEST(nobody_crosses_what_is_not_walkable) {
    static const char *const shapes[] = {CUBE MODIFIER_TO(1, EVERYONE), VOLUME_OF(1, EVERYONE),
                                         RENDERED("{fileID: 1, guid: c2}") MODIFIER_TO(1, EVERYONE)};
    for (size_t n = 0; n < COUNT(shapes); n++) {
        begin_floor(CUBE SURFACE);
        add_thing(strip, shapes[n]);
        add_thing(strip, VOLUME_OF(3, EVERYONE));
        assert_no_way(0);
        ng_agent climber;
        assert_ok(ng_scene_get_agent(scene, 0, &climber, sizeof climber, &error));
        climber.step = 1.5;
        assert_ok(ng_scene_set_agent(scene, 0, &climber, &error));
        assert_true(isinf(cost_between(0, (ng_vec3){1.5, 0, 3}, (ng_vec3){8.5, 0, 3})));
    }
}

TEST(a_bridge_over_what_is_not_walkable_stays_open) {
    begin_pit(SURFACE);
    add_thing((thing){.position = {5, -0.3, 3}, .scale = {2, 0.1, 6}}, CUBE MODIFIER_TO(1, EVERYONE));
    add_thing((thing){.position = {5, -0.05, 3}, .scale = {2, 0.1, 2}}, CUBE);
    assert_cost(0, 7);
}

TEST(a_volume_leaves_the_floors_above_and_below_it) {
    begin_floor(CUBE SURFACE);
    add_thing((thing){.position = {5, 1, 3}, .scale = {2, 1, 7}}, VOLUME_OF(1, EVERYONE));
    add_thing((thing){.position = {5, -1, 3}, .scale = {2, 1.8, 7}}, VOLUME_OF(1, EVERYONE));
    assert_cost(0, 7);
}

TEST(each_type_of_agent_has_its_size_its_areas_and_its_links) {
    begin_floor(CUBE SURFACE_OF(-2, 0, "  m_GenerateLinks: 1\n") SURFACE);
    add_thing(strip, VOLUME_OF(3, OGRES));
    assert_cost(0, 7);
    assert_cost(1, 15);
    add_thing(strip, VOLUME_OF(1, OGRES));
    assert_cost(0, 7);
    assert_no_way(1);
    assert_true(isfinite(cost_across(NG_NO_AGENT)));
    add_thing((thing){.position = {5, 0, 3}}, LINK_WITH("  m_AgentTypeID: -2\n  m_CostModifier: 0\n"));
    assert_cost(0, 7);
    assert_true(cost_across(1) < 4);

    ng_agent ogre;
    assert_string_equal(ng_scene_agent_name(scene, 1), "Ogre");
    assert_ok(ng_scene_get_agent(scene, 1, &ogre, sizeof ogre, &error));
    assert_true(ogre.radius == 1 && ogre.height == 3 && ogre.max_slope == 30 && ogre.step == 0.4 && ogre.drop == 2);
    int goal = add_thing((thing){.position = {9, 0, 3}}, "");
    char walker[200];
    snprintf(walker, sizeof walker,
             "--- !u!195\nNavMeshAgent:\n  m_AgentTypeID: -2\n" SCRIPT_OF("  target: {fileID: %d}\n"), goal);
    add_thing((thing){.position = {1, 0, 3}}, walker);
    ng_scene_path path;
    assert_ok(open_scene(NULL));
    assert_ok(ng_scene_get_path(scene, 0, &path, sizeof path, &error));
    assert_int_equal(path.agent, 1);
}

TEST(a_link_has_its_areas_cost_and_its_versions_ends) {
    /* The link's own transform is 41, and that of the pit's west side is 11. */
    static const struct {
        const char *link;
        double from_x, cost;
    } links[] = {{LINK_WITH("  m_Area: 2\n  m_CostModifier: -1\n"), 3, 8},
                 {LINK_WITH("  m_Area: 2\n  m_CostModifier: 3\n"), 3, 12},
                 {LINK_WITH("  m_StartTransform: {fileID: 41}\n"), 3, NG_LINK_COST_AUTO},
                 {LINK_WITH("  m_StartTransform: {fileID: 11}\n  m_SerializedVersion: 0\n"), 0, NG_LINK_COST_AUTO},
                 {LINK_WITH("  m_StartTransform: {fileID: 11}\n  m_SerializedVersion: 1\n  m_CostModifier: 3\n"
                            "  m_IsOverridingCost: 0\n"),
                  2, NG_LINK_COST_AUTO}};
    for (size_t n = 0; n < COUNT(links); n++) {
        ng_link link;
        begin_pit("");
        add_thing((thing){.position = {5, 0, 3}}, links[n].link);
        assert_ok(open_scene(NULL));
        assert_ok(ng_scene_get_link(scene, 0, &link, sizeof link, &error));
        assert_true(link.from.x == links[n].from_x && link.to.x == 7 && link.cost == links[n].cost);
    }
    begin_pit(SURFACE);
    add_thing((thing){.position = {5, 0, 3}}, LINK_WITH("  m_Area: 1\n") LINK_WITH("  m_AgentTypeID: -2\n"));
    assert_no_way(0);
    assert_has(warnings(), "for a type of agent that no surface is baked for");
}

TEST(what_of_the_navigation_is_not_followed_is_named) {
    begin_floor(CUBE SURFACE SURFACE_OF(77, 0, ""));
    add_thing((thing){.name = "Tilted", .degrees = {90, 0, 0}}, SURFACE_OF(0, 2, ""));
    add_thing((thing){.name = "Gate"}, CUBE IGNORED("  m_AffectedAgents: 00000000\n"));
    add_thing((thing){.name = "Wader"}, "--- !u!195\nNavMeshAgent:\n  m_WalkableMask: 5\n");
    add_thing((thing){.name = "Wide"}, LINK_WITH("  m_Width: 3\n"));
    assert_ok(open_scene(NULL));
    static const char *const parts[] = {
        "'Floor' is approximated: its type of agent is not in", "'Tilted' is approximated: it has an up",
        "'Gate' is counted: it is baked for only some", "'Wader' is approximated: its NavMeshAgent's area mask",
        "'Wide' is approximated: its link has a width"};
    for (size_t n = 0; n < COUNT(parts); n++) assert_has(warnings(), parts[n]);
    begin_floor(CUBE SURFACE_OF(0, 1, "  m_Size: {x: 20, y: 2, z: 20}\n"));
    add_thing(wall, CUBE MODIFIER_TO(0, EVERYONE "  m_OverrideGenerateLinks: 1\n"));
    add_thing((thing){.name = "Spare", .is_inactive = true}, SURFACE);
    assert_ok(open_scene(NULL));
    assert_has(warnings(), "'Wall' is approximated: it may be walked on above and below");
    assert_has(warnings(), "'Wall' is approximated: its Override Generate Links");
    assert_has(warnings(), "'Spare' is left out: its NavMeshSurface is switched off");
    begin_grid(4, 4);
    add_thing(strip, VOLUME_OF(1, EVERYONE));
    assert_ok(open_scene(NULL));
    assert_has(warnings(), "'Strip' is left out: it shapes Unity's NavMesh");
    begin_floor(SOLID);
    add_text("--- !u!196 &4\nNavMeshSettings:\n  m_NavMeshData: {fileID: 23800000, guid: c9}\n");
    assert_ok(open_scene(NULL));
    assert_has(warnings(), "baked in the Navigation window");
}

TEST(a_binary_prefab_is_named_and_the_scene_opens) {
    write_asset("Assets/Old.prefab", NULL, "c3", "");
    write_file("Assets/Old.prefab", "\0\0\0\x40\0\0", 6);
    write_asset("Assets/Far.prefab", "version https://git-lfs.github.com/spec/v1\n", "c4", "");
    begin_floor(SOLID);
    for (int n = 0; n < 4; n++)
        add_text("--- !u!1001 &90%d\nPrefabInstance:\n  m_SourcePrefab: {fileID: 100100000, guid: c%d}\n", n,
                 3 + n % 2);
    assert_cost(0, 7);
    assert_has(warnings(), "are each left out: its prefab Old.prefab cannot be read: this Unity file is binary");
    assert_has(warnings(), "its prefab Far.prefab cannot be read: this is a Git LFS pointer");
}

TEST(a_terrain_may_be_text_and_is_baked_without_its_collider) {
    write_asset(
        "Assets/Land.asset",
        "%YAML 1.1\r\n--- !u!156 &15600000\r\nTerrainData:\r\n  m_DetailDatabase:\r\n    m_TreeInstances: []\r\n"
        "  m_Heightmap:\r\n    m_Heights: 0000ff3ffe7f0000ff3ffe7f0000ff3ffe7f\r\n    m_Holes: ffff00ff\r\n"
        "    m_Scale: {x: 5, y: 2, z: 4}\r\n",
        "c5", "");
    begin_scene();
    add_thing((thing){.name = "Land"}, SURFACE "--- !u!218\nTerrain:\n  m_TerrainData: {fileID: 15600000, guid: c5}\n");
    assert_ok(open_scene(NULL));
    assert_string_equal(warnings(), "");
    assert_ok(load_text("converted.yaml", saved()));
    ng_hit hit;
    ng_world *world = ng_stage_world(staged());
    assert_ok(
        ng_world_cast_ray(world, (ng_vec3){7.5, 9, 6}, (ng_vec3){7.5, -9, 6}, NG_ALL_LAYERS, &hit, sizeof hit, &error));
    assert_near(hit.point.y, 1.5);
    assert_ok(
        ng_world_cast_ray(world, (ng_vec3){2, 9, 6}, (ng_vec3){2, -9, 6}, NG_ALL_LAYERS, &hit, sizeof hit, &error));
    assert_int_equal(hit.obstacle, 0);
}

#define PART(operation, order, size)                                                                                   \
    "--- !u!61\nBoxCollider2D:\n  m_CompositeOperation: " #operation "\n  m_CompositeOrder: " #order                   \
    "\n  m_Size: " size "\n"
#define COMPOSITE "--- !u!66\nCompositeCollider2D:\n  m_Enabled: 1\n"
#define LONG "{x: 7.6, y: 0.6}"
#define SHORT "{x: 4.4, y: 2}"

TEST(a_composites_parts_subtract_intersect_and_flip) {
    static const char *const composites[][2] = {
        {COMPOSITE PART(3, 0, SHORT) PART(1, 0, LONG), ".##....##.|"},
        {COMPOSITE PART(1, 0, LONG) PART(3, 1, SHORT) PART(1, 2, "{x: 1, y: 0.6}"), ".##.##.##.|"},
        {COMPOSITE PART(1, 0, LONG) PART(2, 1, "{x: 3.6, y: 2}"), "...####...|"},
        {COMPOSITE PART(1, 0, LONG) PART(4, 1, "{x: 4.4, y: 0.6}"), ".##....##.|"},
        {COMPOSITE PART(1, 0, LONG) "--- !u!58\nCircleCollider2D:\n  m_CompositeOperation: 3\n  m_Radius: 1.2\n",
         ".###..###.|"},
        {COMPOSITE PART(1, 0, LONG) PART(1, 1, SHORT), ".########.|"}};
    for (size_t n = 0; n < COUNT(composites); n++) {
        begin_grid(10, 1);
        add_thing((thing){.layer = 8}, composites[n][0]);
        assert_string_equal(open_flags(), composites[n][1]);
    }
}

TEST(triggers_in_2d_follow_their_own_setting) {
    begin_grid(2, 1);
    add_thing((thing){.layer = 8}, "--- !u!61\nBoxCollider2D:\n  m_IsTrigger: 1\n");
    add_thing((thing){.layer = 8, .position = {9, 0, 0}}, "--- !u!61\nBoxCollider2D:\n  m_IsTrigger: 0\n");
    write_text("ProjectSettings/DynamicsManager.asset", "m_QueriesHitTriggers: 0\n");
    assert_string_equal(open_flags(), "##|");
    write_text("ProjectSettings/DynamicsManager.asset", "m_QueriesHitTriggers: 1\n");
    write_text("ProjectSettings/Physics2DSettings.asset", "m_QueriesHitTriggers: 0\n");
    assert_string_equal(open_flags(), "..|");
}

TEST(a_level_that_scripts_build_opens_empty) {
    begin_scene();
    add_thing((thing){.name = "Surface"}, SURFACE);
    assert_ok(open_scene(NULL));
    assert_has(warnings(), "nothing for its agents to stand on");
    assert_true(isinf(cost_between(0, (ng_vec3){0, 0, 0}, (ng_vec3){1, 0, 0})));
}

TEST(a_packages_sample_finds_its_prefabs_where_it_lies) {
    assert_int_equal(mkdir("package", 0700) + mkdir("package/Samples~", 0700), 0);
    write_asset("package/Samples~/Slab.obj", "v 0 0 0\nv 0 0 6\nv 6 0 0\nf 1 2 3\n", "c6", "ModelImporter: {}\n");
    begin_scene();
    add_thing((thing){.name = "Slab"}, SURFACE RENDERED("{fileID: 1, guid: c6}"));
    assert_ok(open_scene(NULL));
    assert_int_equal(scene_info().obstacle_count, 0);
    assert_ok(load_text("package/Samples~/Sample.unity", read_text("Assets/Made.unity")));
    assert_int_equal(scene_info().obstacle_count, 1);
}

TEST(a_given_radius_replaces_the_types_even_when_it_is_the_default) {
    static const struct {
        uint32_t flags;
        double given, taken;
    } cases[] = {{0, 0.3, 0.4}, {NG_LOAD_BODY_RADIUS, 0.3, 0.3}, {0, 0.6, 0.6}};
    begin_floor(CUBE SURFACE);
    for (size_t n = 0; n < COUNT(cases); n++) {
        ng_load_options options = no_overrides();
        ng_world_desc world;
        options.flags = cases[n].flags;
        options.body_radius = cases[n].given;
        assert_ok(open_scene(&options));
        ng_scene_get_world(scene, &world, sizeof world);
        assert_true(fabs(2 * world.node_radius - cases[n].taken / 3) < 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_carving_obstacle_blocks_at_any_height_and_is_never_stood_on),
        cmocka_unit_test(a_surface_bakes_render_meshes_unless_it_is_told_to_use_colliders),
        cmocka_unit_test(a_models_meshes_are_baked_without_colliders),
        cmocka_unit_test(a_surface_takes_only_its_layers_its_children_its_volume_or_what_is_modified),
        cmocka_unit_test(the_nearest_modifier_counts),
        cmocka_unit_test(an_area_gives_its_cost_to_a_box_and_to_a_mesh),
        cmocka_unit_test(nobody_crosses_what_is_not_walkable),
        cmocka_unit_test(a_bridge_over_what_is_not_walkable_stays_open),
        cmocka_unit_test(a_volume_leaves_the_floors_above_and_below_it),
        cmocka_unit_test(each_type_of_agent_has_its_size_its_areas_and_its_links),
        cmocka_unit_test(a_link_has_its_areas_cost_and_its_versions_ends),
        cmocka_unit_test(what_of_the_navigation_is_not_followed_is_named),
        cmocka_unit_test(a_binary_prefab_is_named_and_the_scene_opens),
        cmocka_unit_test(a_terrain_may_be_text_and_is_baked_without_its_collider),
        cmocka_unit_test(a_composites_parts_subtract_intersect_and_flip),
        cmocka_unit_test(triggers_in_2d_follow_their_own_setting),
        cmocka_unit_test(a_level_that_scripts_build_opens_empty),
        cmocka_unit_test(a_packages_sample_finds_its_prefabs_where_it_lies),
        cmocka_unit_test(a_given_radius_replaces_the_types_even_when_it_is_the_default),
    };
    return cmocka_run_group_tests(tests, set_up_project, tear_down);
}
