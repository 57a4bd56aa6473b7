/* What kind of world a Unity scene makes: its grid, its graphs, 2D, ground, costs, links and paths. */
#include "unity_maker.h"

#define UNIT_BOX BOX_OF("{x: 1, y: 1, z: 1}")
#define BOX_2D(more) "--- !u!61\nBoxCollider2D:\n  m_Size: {x: 2.2, y: 0.2}\n" more
#define RING "[[{x: -2.2, y: -2.2}, {x: 2.2, y: -2.2}, {x: 2.2, y: 2.2}, {x: -2.2, y: 2.2}]"
#define HOLE "[{x: -0.9, y: -0.9}, {x: 0.9, y: -0.9}, {x: 0.9, y: 0.9}, {x: -0.9, y: 0.9}]"
#define COMPOSITE(type, paths)                                                                                         \
    "--- !u!66\nCompositeCollider2D:\n  m_GeometryType: " #type "\n  m_CompositePaths: {m_Paths: " paths "}\n"
#define TILE(x, y, flags) "  - {first: {x: " #x ", y: " #y "}, second: {m_AllTileFlags: " #flags "}}\n"
#define CARVING "--- !u!208\nNavMeshObstacle:\n  m_Carve: 1\n  m_Extents: {x: 1.2, y: 3, z: 0.2}\n"
#define REGIONS                                                                                                        \
    "  walkableRegions:\n  - {terrainMask: {m_Bits: 16}, terrainPenalty: 20}\n"                                        \
    "  - {terrainMask: {m_Bits: 32}, terrainPenalty: -200}\n"
/* A point graph, and a grid graph of 4 by 2.2 about (1, 0, 0) with nodes of 0.5, a sphere of 3 nodes and four
 * neighbours. */
#define DEFLATED_GRAPHS                                                                                                \
    "UEsDBBQAAAAIAAAAIQBDv6ajBAAAAAIAAAALAAAAZ3JhcGgwLmpzb26rrgUAUEsDBBQAAAAIAAAAIQBrnTm7fgAAAKgAAAALAAAA"             \
    "Z3JhcGgxLmpzb249jM0NwjAMhVepfEYVBMqBAVigE4TGohGJEyUNoq2ye+2CuNjv59NbgYLB3i4It+bYdocGCg1O+4jml67w4Xvh"             \
    "ZuavWlVZDkgTpn97kozQPsdHKClzAncWIGRwzmYbaIenOcom9HHEhNIbqz1+t85svc6vnXxrVwRV3bXWugFQSwMEFAAAAAgAAAAh"             \
    "AB2qOCBHAAAAVwAAAAkAAABtZXRhLmpzb26rVipLLSrOzM9TslJQMtEz0jM0V9JRUCqpLEj1S8xNLQYKRysFJJZkpGXmpWTmpesF"             \
    "5GfmlbgXJRZkgNQhy7gXZaZAJGJrAVBLAQIUAxQAAAAIAAAAIQBDv6ajBAAAAAIAAAALAAAAAAAAAAAAAACAAQAAAABncmFwaDAu"             \
    "anNvblBLAQIUAxQAAAAIAAAAIQBrnTm7fgAAAKgAAAALAAAAAAAAAAAAAACAAS0AAABncmFwaDEuanNvblBLAQIUAxQAAAAIAAAA"             \
    "IQAdqjggRwAAAFcAAAAJAAAAAAAAAAAAAACAAdQAAABtZXRhLmpzb25QSwUGAAAAAAMAAwCpAAAAQgEAAAAA"

static const thing on_mask = {.layer = 8};

static void add_little_endian(uint32_t value, int size) {
    for (int n = 0; n < size; n++) add_text("%02x", n < 4 ? value >> 8 * n & 0xff : 0);
}

static void add_hex(const char *string) {
    for (; *string; string++) add_little_endian((uint8_t)*string, 1);
}

/* As old scenes spell it, and with its files stored as they are. */
static void begin_graph(const char *graph) {
    const char *const names[] = {"graph0.json", "meta.json"};
    const char *const contents[] = {graph, "{\"version\": \"4.2\", \"typeNames\": [\"Pathfinding.GridGraph\"]}"};
    begin_scene();
    add_thing((thing){.name = "A*"}, SCRIPT_OF(""));
    add_text("  astarData:\n    data: ");
    for (int is_directory = 0; is_directory < 2; is_directory++) {
        for (size_t n = 0, at = 0; n < COUNT(names); at += 30 + strlen(names[n]) + strlen(contents[n]), n++) {
            add_hex(is_directory ? "PK\1\2" : "PK\3\4");
            add_little_endian(0, is_directory ? 16 : 14);
            add_little_endian((uint32_t)strlen(contents[n]), 4);
            add_little_endian((uint32_t)strlen(contents[n]), 4);
            add_little_endian((uint32_t)strlen(names[n]), is_directory ? 14 : 4);
            if (is_directory) add_little_endian((uint32_t)at, 4);
            add_hex(names[n]);
            if (!is_directory) add_hex(contents[n]);
        }
    }
    add_text("\n");
}

static const char *opened(void) {
    assert_ok(open_scene(NULL));
    return saved();
}

static const char *with_grid_fields(const char *fields) {
    begin_scene();
    add_thing((thing){.name = "Grid"}, SCRIPT_OF("  unwalkableMask: {m_Bits: 256}\n"));
    add_text("%s", fields);
    return opened();
}

TEST(the_depth_is_whichever_number_of_three_can_be_one) {
    assert_has(with_grid_fields("  nodeRadius: 1\n  gridWorldSize: {x: 10, y: 0, z: 6}\n"), "size: [10, 6]");
    assert_string_equal(warnings(), "");
    assert_has(with_grid_fields("  nodeRadius: 1\n  vGridWorldSize: {x: 10, y: 4, z: 0}\n"), "size: [10, 4]");
    assert_has(with_grid_fields("  <NodeRadius>k__BackingField: 1\n  gridWorldSize: {x: 10, y: 1, z: 8}\n"),
               "size: [10, 8]");
    assert_has(warnings(), "its z is taken as the depth");
}

TEST(cells_are_counted_in_floats_as_the_script_does) {
    with_grid_fields("  nodeRadius: 0.6\n  gridWorldSize: {x: 33, y: 1.2}\n");
    assert_int_equal(strlen(flags()), 27 + 1);
}

TEST(an_inactive_grid_is_used_and_named) {
    begin_scene();
    add_thing((thing){.name = "Grid", .is_inactive = true},
              SCRIPT_OF(UNWALKABLE_GRID "  gridWorldSize: {x: 3, y: 1}\n"));
    assert_string_equal(open_flags(), "...|");
    assert_has(warnings(), "'Grid' is counted: it is inactive");
}

TEST(what_is_no_number_spoils_only_its_own_object_and_any_name_is_kept) {
    begin_grid(3, 1);
    add_thing((thing){.name = "Label", .position = {NAN, 0, 0}}, "");
    add_thing((thing){.name = "Lost", .layer = 8, .parent = 20}, UNIT_BOX);
    add_thing((thing){.name = "\"Wall \\uD83E\\uDDF1\"", .layer = 8, .position = {1.2, 0, 0}}, UNIT_BOX);
    assert_fails(open_scene(NULL), "not 'nan'");
    assert_ok(load_text("Assets/Spelt.unity", replaced(read_text("Assets/Made.unity"), "x: nan", "x: NaN")));
    assert_string_equal(flags(), "..#|");
    assert_string_equal(ng_scene_obstacle_name(scene, 0), "Wall \xf0\x9f\xa7\xb1");
    assert_has(warnings(), "'Lost' is left out: its place or size is not a finite number");
}

TEST(a_character_controller_stays_upright) {
    begin_grid(3, 5);
    add_thing((thing){.layer = 8, .degrees = {90, 0, 0}},
              "--- !u!143\nCharacterController:\n  m_Height: 6\n  m_Radius: 0.4\n  m_Center: {x: 0, y: 0, z: 0}\n");
    assert_string_equal(open_flags(), "...|...|.#.|...|...|");
}

TEST(every_2d_collider_lies_in_x_and_y) {
    static const example kinds[] = {
        {BOX_2D("  m_Offset: {x: 0, y: 1}\n"), ".....|.....|.....|.###.|.....|"},
        {BOX_2D("  m_EdgeRadius: 0.5\n"), ".....|.###.|#####|.###.|.....|"},
        {"--- !u!58\nCircleCollider2D:\n  m_Radius: 0.6\n", ".....|..#..|.###.|..#..|.....|"},
        {"--- !u!70\nCapsuleCollider2D:\n  m_Size: {x: 0.4, y: 2.4}\n  m_Direction: 0\n",
         ".....|..#..|..#..|..#..|.....|"},
        {"--- !u!70\nCapsuleCollider2D:\n  m_Size: {x: 2.4, y: 0.4}\n  m_Direction: 1\n",
         ".....|.....|.###.|.....|.....|"},
        {"--- !u!68\nEdgeCollider2D:\n  m_Points: [{x: -2, y: 2}, {x: -2, y: -2}, {x: 1, y: -2}]\n",
         "####.|#....|#....|#....|#....|"},
        {"--- !u!60\nPolygonCollider2D:\n  m_Points: {m_Paths: " RING "]}\n", "#####|#####|#####|#####|#####|"},
        {"--- !u!60\nPolygonCollider2D:\n  m_Points: {m_Paths: " RING ", " HOLE "]}\n",
         "#####|#####|##.##|#####|#####|"},
        {BOX_2D("  m_UsedByComposite: 1\n") COMPOSITE(0, RING "]"), "#####|#...#|#...#|#...#|#####|"},
        {COMPOSITE(1, RING "]"), "#####|#####|#####|#####|#####|"},
        {BOX_2D("  m_CompositeOperation: 1\n") COMPOSITE(1, "[]"), ".....|.....|.###.|.....|.....|"}};
    for (size_t n = 0; n < COUNT(kinds); n++) {
        begin_grid(5, 5);
        add_thing((thing){.layer = 8, .position = {0, 0, 7}}, kinds[n].content);
        assert_string_equal(open_flags(), kinds[n].expected);
        assert_int_equal(scene_info().warning_count, 1);
        assert_has(warnings(), "its x and y are x and z");
    }
}

TEST(a_2d_box_turns_about_z_and_is_sheared_by_its_parent) {
    begin_grid(5, 5);
    add_thing((thing){.layer = 8, .degrees = {0, 0, 45}}, BOX_2D(""));
    assert_string_equal(open_flags(), ".....|.#...|..#..|...#.|.....|");
    begin_grid(5, 5);
    int parent = add_thing((thing){.scale = {1, 2.5, 1}}, "");
    add_thing((thing){.layer = 8, .parent = parent, .degrees = {0, 0, 45}}, BOX_2D(""));
    add_thing((thing){.name = "Cube", .layer = 8, .is_inactive = true}, UNIT_BOX);
    assert_string_equal(open_flags(), ".#...|.##..|..#..|..##.|...#.|");
}

TEST(a_tilemap_blocks_the_cells_of_its_tiles_that_collide) {
    begin_grid(9, 5);
    int grid = add_thing((thing){.position = {-0.5, -0.5, 0}, .scale = {0.98, 0.98, 1}},
                         "--- !u!156049354\nGrid:\n  m_CellSize: {x: 1, y: 1}\n");
    add_thing((thing){.layer = 8, .parent = grid},
              "--- !u!19719996\nTilemapCollider2D:\n--- !u!1839735485\nTilemap:\n  m_Tiles:\n" TILE(0, 0, 1073741825)
                  TILE(1, 0, 1073741825) TILE(3, 0, 1) TILE(-3, 1, 2147483649));
    assert_has(opened(), "position: [0.48, 0, -0.01], size: [1.96, 2, 0.98]");
    assert_int_equal(scene_info().obstacle_count, 2);
    assert_has(warnings(), "fills its whole cell");
}

TEST(a_grid_graph_gives_the_world_and_other_graphs_are_named) {
    begin_scene();
    add_thing((thing){.name = "A*"}, SCRIPT_OF("  data:\n    dataString: " DEFLATED_GRAPHS "\n"));
    add_thing(on_mask, UNIT_BOX "  m_IsTrigger: 1\n");
    assert_has(
        opened(),
        "size: [4, 2]\n  node_radius: 0.75\n  cell_size: 0.5\n  origin: [-1, 0, -1]\n  unwalkable: [Unwalkable]");
    assert_has(saved(), "diagonals: none");
    assert_int_equal(scene_info().obstacle_count, 0);
    assert_has(warnings(), "'A*' is left out: its Pathfinding.PointGraph is no grid graph");
    for (int length = 8; length < (int)strlen(DEFLATED_GRAPHS) - 40; length += 5) {
        begin_scene();
        add_thing(on_mask, SCRIPT_OF(""));
        add_text("  data:\n    dataString: %.*s\n", length, DEFLATED_GRAPHS);
        assert_fails(open_scene(NULL), "its graphs cannot be read");
    }
}

TEST(erosion_takes_rings_from_walls_and_from_the_rim) {
    begin_graph("{\"unclampedSize\": {\"x\": 9, \"y\": 3}, \"erodeIterations\": 1, \"collision\": {\"mask\": "
                "{\"value\": 256}}}");
    add_thing(on_mask, BOX_OF("{x: 0.5, y: 2, z: 9}"));
    assert_string_equal(open_flags(), "#########|#..###..#|#########|");
    assert_int_equal(scene_info().agent_count, 0);
}

TEST(a_graphs_capsule_becomes_a_body_where_a_sphere_would_pass_under_something) {
    begin_graph("{\"unclampedSize\": {\"x\": 4, \"y\": 8}, \"rotation\": {\"y\": 90}, \"collision\": {\"mask\": "
                "{\"value\": 256}}}");
    add_thing((thing){.layer = 8, .position = {0, 2, 0}}, UNIT_BOX);
    assert_has(opened(), "size: [8, 4]");
    assert_has(saved(), "{name: body, radius: 0.5, height: 2.5}");
}

TEST(a_2d_graph_is_centred_in_x_and_y) {
    begin_graph("{\"unclampedSize\": {\"x\": 6, \"y\": 2}, \"rotation\": {\"x\": -90, \"y\": 270, \"z\": 90},"
                "\"center\": {\"y\": 5}, \"collision\": {\"use2D\": true, \"mask\": {\"value\": 256}}}");
    add_thing((thing){.name = "Cube", .layer = 8}, UNIT_BOX);
    assert_has(opened(), "size: [6, 2]");
    assert_has(saved(), "origin: [-3, 0, 4]");
    assert_has(warnings(), "'Cube' is left out: it is a 3D collider");
    ng_load_options options = no_overrides();
    options.ground = "all";
    assert_fails(open_scene(&options), "2D scene");
}

/* On a grid of 9 by 9. */
static double cost_at(int x, int z) {
    float factor;
    assert_ok(
        ng_grid_read_costs(ng_world_grid(ng_stage_world(staged())), (ng_rect){x + 4, z + 4, 1, 1}, &factor, &error));
    return factor;
}

TEST(a_cell_costs_what_the_highest_region_under_it_does) {
    begin_grid(9, 9);
    add_text(REGIONS);
    add_thing((thing){.name = "Mud", .layer = 4, .position = {0, -3, 0}}, BOX_OF("{x: 7, y: 1, z: 7}"));
    add_thing((thing){.name = "Road", .layer = 5, .position = {0, -2, 0}, .degrees = {20, 0, 0}},
              BOX_OF("{x: 1, y: 0.1, z: 5}"));
    add_thing((thing){.layer = 4, .position = {4, 9, 4}},
              "--- !u!135\nSphereCollider:\n  m_Enabled: 1\n  m_Radius: 0.4\n  m_Center: {x: 0}\n");
    open_flags();
    assert_near(cost_at(3, 3), 3);
    assert_near(cost_at(0, 3), 3);
    assert_near(cost_at(0, -2), 0.1);
    assert_near(cost_at(1, 0), 3);
    assert_near(cost_at(4, 4), 3);
    assert_near(cost_at(4, 3), 1);
    assert_has(warnings(), "'Road' is approximated: its terrain penalty is beyond");
}

TEST(a_nav_mesh_obstacle_counts_if_it_carves) {
    begin_grid(5, 3);
    add_thing(on_mask, CARVING "  m_Shape: 1\n");
    assert_string_equal(open_flags(), ".....|.###.|.....|");
    begin_grid(5, 3);
    add_thing(on_mask, CARVING "  m_Shape: 0\n");
    assert_has(opened(), "radius: 1.2, height: 6");
    add_text("  m_Carve: 0\n");
    assert_string_equal(open_flags(), ".....|.....|.....|");
    assert_has(warnings(), "does not carve");
}

TEST(links_lead_between_their_markers_or_their_own_points) {
    begin_grid(9, 9);
    add_thing((thing){.position = {-3, 0, 0}}, "");
    add_thing((thing){.name = "Jump", .position = {3, 0, 0}},
              "--- !u!191\nOffMeshLink:\n  m_Start: {fileID: 21}\n  m_End: {fileID: 31}\n  m_CostOverride: 2\n  "
              "m_BiDirectional: 0\n");
    add_thing((thing){.name = "Gap", .position = {1, 0, 1}, .degrees = {0, 90, 0}, .scale = {5, 5, 5}},
              SCRIPT_OF("  m_StartPoint: {x: 0, y: 0, z: -2}\n  m_EndPoint: {x: 0, y: 0, z: 2}\n  m_CostModifier: -1\n "
                        " m_Bidirectional: 1\n"));
    add_thing((thing){.name = "Off"},
              "--- !u!191\nOffMeshLink:\n  m_Start: {fileID: 21}\n  m_End: {fileID: 31}\n  m_Activated: 0\n");
    add_thing((thing){.name = "Half"}, "--- !u!191\nOffMeshLink:\n  m_Start: {fileID: 21}\n");
    assert_has(opened(), "{name: Jump, from: [-3, 0, 0], to: [3, 0, 0], layer: Default, cost: 12, one_way: true}");
    assert_has(saved(), "{name: Gap, from: [-1, 0, 1], to: [3, 0, 1], layer: Default}");
    assert_true(scene_info().link_count == 2 && scene_info().path_count == 0);
    assert_has(warnings(), "'Half' is left out: its link lacks an end");
}

TEST(without_a_grid_a_scene_is_ground_that_its_walkers_and_triggers_are_no_part_of) {
    begin_scene();
    add_thing((thing){.position = {0, -0.5, 0}}, BOX_OF("{x: 12, y: 1, z: 4}"));
    add_thing((thing){.position = {3, 1, 0}, .degrees = {0, 0, 20}}, BOX_OF("{x: 6, y: 0.2, z: 4}"));
    add_thing((thing){.position = {-2, 0, 0}}, BOX_OF("{x: 1, y: 9, z: 9}") "  m_IsTrigger: 1\n");
    add_thing((thing){.position = {900, -900, 900}}, BOX_OF("{x: 0.1, y: 0.1, z: 0.1}"));
    add_thing((thing){.name = "Flag", .position = {5, 2, 0}}, UNIT_BOX);
    add_thing((thing){.name = "Hero", .position = {-5, 1, 0}},
              UNIT_BOX "--- !u!195\nNavMeshAgent:\n" SCRIPT_OF("  start: {fileID: 61}\n  end: {fileID: 51}\n"));
    assert_has(opened(), "size: [12, 4]");
    assert_has(warnings(), "'Flag', 'Hero' are each left out: it walks");
    ng_output *output = begin_capture("out");
    assert_ok(export_to(staged(), PATHS, NULL, output));
    assert_has(end_capture(output), "Hero: found");
}

TEST(a_2d_collider_is_off_if_its_nearest_rigidbody_is_not_simulated) {
    begin_grid(5, 5);
    int parent = add_thing((thing){.layer = 8}, BOX_2D("") "--- !u!50\nRigidbody2D:\n  m_Simulated: 0\n");
    add_thing((thing){.layer = 8, .parent = parent, .position = {0, -1, 0}}, BOX_2D(""));
    add_thing((thing){.layer = 8, .parent = parent, .position = {0, 1, 0}},
              BOX_2D("") "--- !u!50\nRigidbody2D:\n  m_Simulated: 1\n");
    assert_string_equal(open_flags(), ".....|.....|.....|.###.|.....|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_depth_is_whichever_number_of_three_can_be_one),
        cmocka_unit_test(cells_are_counted_in_floats_as_the_script_does),
        cmocka_unit_test(an_inactive_grid_is_used_and_named),
        cmocka_unit_test(what_is_no_number_spoils_only_its_own_object_and_any_name_is_kept),
        cmocka_unit_test(a_character_controller_stays_upright),
        cmocka_unit_test(every_2d_collider_lies_in_x_and_y),
        cmocka_unit_test(a_2d_box_turns_about_z_and_is_sheared_by_its_parent),
        cmocka_unit_test(a_tilemap_blocks_the_cells_of_its_tiles_that_collide),
        cmocka_unit_test(a_grid_graph_gives_the_world_and_other_graphs_are_named),
        cmocka_unit_test(erosion_takes_rings_from_walls_and_from_the_rim),
        cmocka_unit_test(a_graphs_capsule_becomes_a_body_where_a_sphere_would_pass_under_something),
        cmocka_unit_test(a_2d_graph_is_centred_in_x_and_y),
        cmocka_unit_test(a_cell_costs_what_the_highest_region_under_it_does),
        cmocka_unit_test(a_nav_mesh_obstacle_counts_if_it_carves),
        cmocka_unit_test(links_lead_between_their_markers_or_their_own_points),
        cmocka_unit_test(without_a_grid_a_scene_is_ground_that_its_walkers_and_triggers_are_no_part_of),
        cmocka_unit_test(a_2d_collider_is_off_if_its_nearest_rigidbody_is_not_simulated),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
