/* Opening models of each format but OBJ, and refusing those that cannot be read rightly. */
#include "meshes.h"

#include <sys/stat.h>

#define PLATE "1 triangles from 0 1 -3 to 4 1 0"
#define SQUARE "4 triangles from 0 -1 0 to 3 -1 2"
#define WEDGES "3 triangles from -1 0 -1 to 12 1 2"

static ng_status load_changed(const char *file, const char *old, const char *fresh) {
    char changed[64];
    snprintf(changed, sizeof changed, "changed%s", strrchr(file, '.'));
    return load_text(changed, replaced(read_text(file), old, fresh));
}

/* The wedges with their buffer inside. Returns its size. */
static size_t make_glb(uint32_t words[1024]) {
    const char *json = replaced(read_text("wedges.gltf"), ", \"uri\": \"wedge.bin\"", "");
    const char *buffer = read_text("wedge.bin");
    uint32_t buffer_size = (uint32_t)size_of_last_read();
    uint32_t json_size = ((uint32_t)strlen(json) + 3) / 4 * 4;
    uint32_t size = 28 + json_size + buffer_size;
    memcpy(words, (uint32_t[]){0x46546c67, 2, size, json_size, 0x4e4f534a}, 20);
    sprintf((char *)(words + 5), "%-*s", (int)json_size, json);
    memcpy(words + 5 + json_size / 4, (uint32_t[]){buffer_size, 0x004e4942}, 8);
    memcpy(words + 7 + json_size / 4, buffer, buffer_size);
    return size;
}

TEST(units_and_up_axes_are_honoured) {
    assert_ok(load("plate.dae", NULL));
    assert_string_equal(mesh_summary(), PLATE);
    assert_ok(load("plate.fbx", NULL));
    assert_string_equal(mesh_summary(), PLATE);
    assert_near(area_facing(1), 6);
    assert_ok(load_changed("plate.fbx", "\"\",2\n", "\"\",1\n"));
    assert_string_equal(mesh_summary(), "1 triangles from 0 0 1 to 4 3 1");
    ng_load_options options = no_overrides();
    options.up = NG_UP_Z;
    assert_ok(load("plate.stl", &options));
    assert_string_equal(mesh_summary(), PLATE);
}

TEST(text_may_be_saved_as_windows_editors_do) {
    static const char *const files[][2] = {{"wedges.gltf", WEDGES},
                                           {"plate.dae", PLATE},
                                           {"plate.fbx", PLATE},
                                           {"plate.stl", "1 triangles from 0 0 1 to 4 3 1"},
                                           {"square.ply", SQUARE}};
    for (size_t n = 0; n < COUNT(files); n++) {
        char copy[64];
        snprintf(copy, sizeof copy, "marked-%s", files[n][0]);
        const char *content = read_text(files[n][0]);
        FILE *stream = fopen(copy, "wb");
        fprintf(stream, "\xef\xbb\xbf%s", content);
        fclose(stream);
        assert_ok(load(copy, NULL));
        assert_string_equal(mesh_summary(), files[n][1]);
        stream = fopen(copy, "wb");
        fputs("\xff\xfe", stream);
        for (const char *at = read_text(files[n][0]); *at; at++) fprintf(stream, "%c%c", *at, 0);
        fclose(stream);
        assert_ok(load(copy, NULL));
        assert_string_equal(mesh_summary(), files[n][1]);
    }
}

TEST(instances_are_baked_and_a_mirrored_one_still_faces_up) {
    assert_ok(load("wedges.gltf", NULL));
    assert_string_equal(mesh_summary(), WEDGES);
    assert_near(area_facing(1), 3);
    uint32_t glb[1024];
    write_file("wedges.glb", glb, make_glb(glb));
    assert_ok(load("wedges.glb", NULL));
    assert_string_equal(mesh_summary(), WEDGES);
}

TEST(a_buffer_is_found_beside_its_model) {
    assert_int_equal(mkdir("my levels", 0700), 0);
    const char *buffer = read_text("wedge.bin");
    write_file("my levels/one wedge.bin", buffer, size_of_last_read());
    assert_ok(load_text("my levels/t.gltf", replaced(read_text("wedges.gltf"), "wedge.bin", "one%20wedge.bin")));
    assert_string_equal(mesh_summary(), WEDGES);
    assert_fails(load_text("my levels/t.gltf", read_text("wedges.gltf")), "cannot read my levels/wedge.bin");
    write_text("my levels/wedge.bin", "version https://git-lfs.github.com/spec/v1\n");
    assert_fails(load("my levels/t.gltf", NULL), "wedge.bin: this is a Git LFS pointer");
}

TEST(a_skipped_node_takes_its_children_with_it) {
    ng_load_options options = no_overrides();
    options.skip = "wing,large,navmesh";
    options.body_radius = 0.1;
    assert_ok(load("wedges.gltf", &options));
    assert_string_equal(mesh_summary(), "1 triangles from -1 0 -1 to 0 0 0");
    assert_int_equal(scene_info().warning_count, 1);
    assert_has(ng_scene_warning(scene, 0), "skip names 'navmesh'");
    options.skip = "plate";
    assert_fails(load("plate.dae", &options), "besides those that are skipped");
    assert_fails(load("plate.fbx", &options), "besides those that are skipped");
}

TEST(a_cut_off_model_is_refused) {
    /* Each file, and what it ends before. */
    static const char *const files[][2] = {{"wedges.gltf", "bufferViews"}, {"plate.stl", "endsolid"},
                                           {"plate.dae", "<scene>"},       {"plate.fbx", "Objects"},
                                           {"plate.fbx", "C: \"OO\",1"},   {"square.ply", "6 0 1"},
                                           {"square.ply", "end_header"}};
    for (size_t n = 0; n < COUNT(files); n++) {
        char cut[64];
        snprintf(cut, sizeof cut, "cut-%s", files[n][0]);
        const char *content = read_text(files[n][0]);
        write_file(cut, content, (size_t)(strstr(content, files[n][1]) - content));
        assert_fails(load(cut, NULL), "cut off");
        assert_has(error.message, cut);
    }
    uint32_t glb[1024];
    write_file("cut.glb", glb, make_glb(glb) - 4);
    assert_fails(load("cut.glb", NULL), "cut.glb: the file is cut off");
    const char two_triangles[84 + 50] = {[80] = 2};
    write_file("cut.stl", two_triangles, sizeof two_triangles);
    assert_fails(load("cut.stl", NULL), "cut.stl: the file is cut off: it has 134 of its 184 bytes");
    assert_fails(load_changed("wedges.gltf", "\"scene\"", ", \"scene\""), "changed.gltf:2:2: the JSON is not valid");
    assert_fails(load_text("empty.fbx", ""), "empty.fbx: the file is empty");
}

TEST(what_would_be_misread_is_refused_with_its_cause) {
    static const char *const changes[][4] = {
        {"wedges.gltf", "\"scene\"", "\"extensionsRequired\": [\"CESIUM_RTC\"], \"scene\"",
         "needs the extension 'CESIUM_RTC'"},
        {"wedges.gltf", "[1, 2]", "[0]", "nodes contain themselves"},
        {"wedges.gltf", "[1, 2]", "[9]", "nodes[0] names nodes[9], which is missing"},
        {"wedges.gltf", "[10, 1, 0]", "[10, 1]", "nodes[0] needs 3 numbers as its translation"},
        {"wedges.gltf", "\"byteLength\": 36", "\"byteLength\": 35", "accessors[0] reaches past the 35 bytes"},
        {"wedges.gltf", "2.0", "3.0", "glTF version 3.0 is not read"},
        {"plate.fbx", "FBXVersion: 7400", "FBXVersion: 6100", "from before version 7"},
        {"plate.fbx", "shape\", \"Mesh", "shape\", \"NurbsSurface", "'plate' is a NURBS surface"},
        {"plate.fbx", "0,1,-3", "0,1,-9", "the index 8 is out of range"},
        {"plate.fbx", ",30,0", "", "changed.fbx:20:9: this array has 7 of its 9 numbers"},
        {"plate.dae", "<p>", "<ph/><p>", "changed.dae:16:9: a polygon with holes"},
        {"plate.dae", "\"#shape", "\"parts.dae#shape", "'parts.dae#shape' is in another file"},
        {"plate.dae", "<triangles count=\"1", "<triangles count=\"2", "do not match its counts"},
        {"plate.dae", "<COLLADA ", "<!DOCTYPE COLLADA [<!ENTITY a \"b\">]><COLLADA ", "DOCTYPE"},
        {"plate.stl", "vertex 4", "vertex nan", "changed.stl:5:8: a coordinate must be a finite number"},
        {"square.ply", "-1 0\n6", "-1 0\n0\n6", "holds more than its header counts"},
        {"square.ply", "4 0 1 2 3", "4 0 1 2 4", "the index 4 is out of range"}};
    for (size_t n = 0; n < COUNT(changes); n++)
        assert_fails(load_changed(changes[n][0], changes[n][1], changes[n][2]), changes[n][3]);
    assert_fails(load_text("scan.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nend_header\n1\n"),
                 "point cloud");

    const struct {
        float points[9];
        uint16_t indices[6];
    } buffer = {{0, 0, 0, 0, 0, 1, 1, 0, 0}, {0, 1, 2, 0, 1, 7}};
    write_file("two.bin", &buffer, sizeof buffer);
    const char *json = replaced(read_text("wedges.gltf"), "44, \"uri\": \"wedge.bin", "48, \"uri\": \"two.bin");
    json =
        replaced(replaced(json, "\"byteLength\": 6", "\"byteLength\": 12"), "5123, \"count\": 3", "5123, \"count\": 6");
    assert_fails(load_text("two.gltf", json), "has an index that is out of range");
}

TEST(too_many_triangles_are_refused_before_they_are_baked) {
    assert_fails(load_changed("wedges.gltf", "5123, \"count\": 3", "5123, \"count\": 3000000000"),
                 "more than the limit of 50000000 triangles");
    enum { FACES = 60000, INSTANCES = 1000 };
    static const char zeros[36 + 6 * FACES];
    write_file("many.bin", zeros, sizeof zeros);
    FILE *stream = fopen("many.gltf", "wb");
    fputs("{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0", stream);
    for (int n = 1; n < INSTANCES; n++) fprintf(stream, ", %d", n);
    fputs("]}], \"nodes\": [{\"mesh\": 0}", stream);
    for (int n = 1; n < INSTANCES; n++) fputs(", {\"mesh\": 0}", stream);
    const char *rest =
        replaced(strstr(read_text("wedges.gltf"), "\"meshes\""), "5123, \"count\": 3", "5123, \"count\": 180000");
    rest = replaced(rest, "\"byteLength\": 6", "\"byteLength\": 360000");
    fprintf(stream, "], %s", replaced(rest, "44, \"uri\": \"wedge.bin", "360036, \"uri\": \"many.bin"));
    fclose(stream);
    assert_fails(load("many.gltf", NULL), "with its instances, the model has more than the limit");
}

TEST(too_many_nodes_are_refused) {
    FILE *stream = fopen("crowd.gltf", "wb");
    fputs("{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{}", stream);
    for (int n = 0; n < NG_MAX_MODEL_INSTANCES; n++) fputs(",\n{}", stream);
    fputs("]}", stream);
    fclose(stream);
    assert_fails(load("crowd.gltf", NULL), "more than the limit of 1000000 nodes");
}

TEST(ply_opens_as_text_and_in_both_byte_orders) {
    static const char *const files[] = {"square.ply", "square-little.ply", "square-big.ply"};
    for (size_t n = 0; n < COUNT(files); n++) {
        assert_ok(load(files[n], NULL));
        assert_string_equal(mesh_summary(), SQUARE);
        assert_near(area_facing(1), 12);
    }
    const char *odd =
        replaced(replaced(read_text("square.ply"), "a square", "no end_header"), "0 3 -1 2", "0 3 -1 2 9 9");
    assert_ok(load_text("odd.ply", odd));
    assert_string_equal(mesh_summary(), SQUARE);
}

TEST(an_stl_may_be_padded_or_lack_its_count) {
    enum { COUNT_AT = 80, WHOLE = 134 };
    char stl[512] = {0};
    memcpy(stl, read_text("plate-binary.stl"), WHOLE);
    for (size_t size = WHOLE; size <= sizeof stl; size += 25) {
        write_file("padded.stl", stl, size);
        assert_ok(load("padded.stl", NULL));
        assert_string_equal(mesh_summary(), "1 triangles from 0 0 1 to 4 3 1");
    }
    memcpy(stl + WHOLE, stl + WHOLE - 50, 50);
    write_file("longer.stl", stl, WHOLE + 50);
    assert_fails(load("longer.stl", NULL), "its header counts 1 triangles, and it holds 2");
    stl[COUNT_AT] = 0;
    write_file("streamed.stl", stl, WHOLE);
    assert_ok(load("streamed.stl", NULL));
    strncpy(stl, read_text("plate.stl"), sizeof stl - 1);
    write_file("padded-text.stl", stl, sizeof stl);
    assert_ok(load("padded-text.stl", NULL));
    assert_string_equal(mesh_summary(), "1 triangles from 0 0 1 to 4 3 1");
}

TEST(a_dae_may_have_blanks_commas_and_a_wrong_count) {
    static const char *const changes[][2] = {{"0 0 100", "\n 0 0\t100,0 "},
                                             {"0.01", " 0,01 "},
                                             {"count=\"9\"", "count=\"0\""},
                                             {"Z_UP", " Z_UP "},
                                             {"<?xml", "\n<?xml"}};
    for (size_t n = 0; n < COUNT(changes); n++) {
        assert_ok(load_changed("plate.dae", changes[n][0], changes[n][1]));
        assert_string_equal(mesh_summary(), PLATE);
    }
}

/* Both files are a mound of 8 by 8 squares, packed to 16 bits by their own tools. */
TEST(compressed_gltf_opens_if_the_build_has_the_codecs) {
    static const char *const files[] = {"mound-meshopt.glb", "mound-draco.glb"};
    for (size_t n = 0; n < COUNT(files); n++) {
        if (!HAS_CODECS) {
            assert_fails(load(files[n], NULL), "built without Draco and meshoptimizer");
            continue;
        }
        assert_ok(load(files[n], NULL));
        assert_near(area_facing(1), 64);
        ng_vec3 at[3];
        for (size_t each = 0; ng_mesh_copy_triangles(obstacle_at(0).mesh, each, 1, at); each++)
            assert_true(fabs(at[0].y - (4 - fmax(fabs(at[0].x - 4), fabs(at[0].z - 4))) / 4) < 1e-3);
    }
}

TEST(another_tools_level_is_named_with_what_to_export) {
    static const char *const files[][3] = {
        {"level.tmx", "<?xml version=\"1.0\"?>\n<map/>", "Tiled's; show only its walls"},
        {"level.json", "{\"height\": 2, \"tiledversion\": \"1.10\"}", "Tiled's"},
        {"level.ldtk", "{}", "LDtk's; turn on Super Simple Export"},
        {"level.tscn", "[gd_scene format=3]", "Godot's; open the scene there"},
        {"level.xml", "<sdf version=\"1.7\"><world/></sdf>", "Gazebo's"},
        {"level.usdz", "PK", "convert it to glTF"}};
    for (size_t n = 0; n < COUNT(files); n++) assert_fails(load_text(files[n][0], files[n][1]), files[n][2]);
    assert_ok(load_text("mine.world", WORLD));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_and_up_axes_are_honoured),
        cmocka_unit_test(text_may_be_saved_as_windows_editors_do),
        cmocka_unit_test(instances_are_baked_and_a_mirrored_one_still_faces_up),
        cmocka_unit_test(a_buffer_is_found_beside_its_model),
        cmocka_unit_test(a_skipped_node_takes_its_children_with_it),
        cmocka_unit_test(a_cut_off_model_is_refused),
        cmocka_unit_test(what_would_be_misread_is_refused_with_its_cause),
        cmocka_unit_test(too_many_triangles_are_refused_before_they_are_baked),
        cmocka_unit_test(too_many_nodes_are_refused),
        cmocka_unit_test(ply_opens_as_text_and_in_both_byte_orders),
        cmocka_unit_test(an_stl_may_be_padded_or_lack_its_count),
        cmocka_unit_test(a_dae_may_have_blanks_commas_and_a_wrong_count),
        cmocka_unit_test(compressed_gltf_opens_if_the_build_has_the_codecs),
        cmocka_unit_test(another_tools_level_is_named_with_what_to_export),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
