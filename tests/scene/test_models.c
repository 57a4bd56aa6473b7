/* The models that Assimp reads. */
#include "meshes.h"

#include <sys/stat.h>

#define PLATE "1 triangles from 0 1 -3 to 4 1 0"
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
    static const char *const files[][2] = {{"wedges.gltf", WEDGES}, {"plate.dae", PLATE}, {"plate.fbx", PLATE}};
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
    /* Each file, and what it ends before. Assimp leaks when an FBX ends within an element's braces. */
    static const char *const files[][2] = {
        {"wedges.gltf", "bufferViews"}, {"plate.stl", "endsolid"}, {"plate.dae", "<scene>"}, {"plate.fbx", "Objects"}};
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
    assert_fails(load_changed("wedges.gltf", "\"scene\"", ", \"scene\""), "changed.gltf: the JSON is not valid");
    assert_fails(load_text("empty.fbx", ""), "empty.fbx: the file is empty");
}

TEST(what_assimp_would_misread_is_refused) {
    assert_fails(
        load_changed("wedges.gltf", "\"scene\"",
                     "\"extensionsRequired\": [\"EXT_meshopt_compression\", \"KHR_mesh_quantization\"], \"scene\""),
        "packed with EXT_meshopt_compression");
    assert_fails(
        load_changed("wedges.gltf", "\"scene\"", "\"extensionsRequired\": [\"KHR_mesh_quantization\"], \"scene\""),
        "packed with KHR_mesh_quantization");
    assert_ok(load_changed("wedges.gltf", "\"scene\"", "\"extensionsUsed\": [\"EXT_mesh_gpu_instancing\"], \"scene\""));
    assert_has(ng_scene_warning(scene, 0), "EXT_mesh_gpu_instancing");
    assert_fails(load_changed("plate.stl", "vertex 4", "vertex nan"), "must be a finite number");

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

TEST(too_many_instances_are_refused_before_assimp_reads_them) {
    FILE *stream = fopen("crowd.gltf", "wb");
    fputs("{\"nodes\": [{}", stream);
    for (int n = 0; n < NG_MAX_MODEL_INSTANCES; n++) fputs(",\n{}", stream);
    fputs("]}", stream);
    fclose(stream);
    assert_fails(load("crowd.gltf", NULL), "1000001 nodes; the limit is 1000000 instances");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_and_up_axes_are_honoured),
        cmocka_unit_test(text_may_be_saved_as_windows_editors_do),
        cmocka_unit_test(instances_are_baked_and_a_mirrored_one_still_faces_up),
        cmocka_unit_test(a_buffer_is_found_beside_its_model),
        cmocka_unit_test(a_skipped_node_takes_its_children_with_it),
        cmocka_unit_test(a_cut_off_model_is_refused),
        cmocka_unit_test(what_assimp_would_misread_is_refused),
        cmocka_unit_test(too_many_triangles_are_refused_before_they_are_baked),
        cmocka_unit_test(too_many_instances_are_refused_before_assimp_reads_them),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
