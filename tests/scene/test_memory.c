/* Failing every allocation in turn. Each run ends in NG_ERROR_MEMORY or the right result, and leaks nothing. */
#include "support.h"

#include <stdlib.h>

typedef struct budget {
    long until_failure, alive;
} budget;

typedef struct task {
    const char *file, *queries;
    int kind;
    uint32_t format;
} task;

static void *allocate(void *context, size_t size) {
    budget *self = context;
    if (self->until_failure-- == 0) return NULL;
    self->alive++;
    return malloc(size);
}

static void release(void *context, void *memory) {
    ((budget *)context)->alive--;
    free(memory);
}

static void *allocate_if_small(void *context, size_t size) {
    return size < 1 << 20 ? allocate(context, size) : NULL;
}

TEST(an_endless_walk_is_refused_before_its_track_takes_memory) {
    budget spending = {-1, 0};
    ng_load_options loading = no_overrides();
    loading.allocator = (ng_allocator){allocate_if_small, release, &spending, NULL};
    write_text("slow.yaml", WORLD "paths: [{start: [-2, 0], goal: [2, 0], speed: 1e-9}]\n");
    assert_ok(load("slow.yaml", &loading));
    ng_output *output = begin_capture("out");
    ng_status status = ng_export_walks(staged(), 0.05, INFINITY, NULL, output, NULL, &error);
    ng_output_discard(output);
    tear_down(NULL);
    assert_fails(status, "over the limit");
}

static ng_status run(const task *wanted, budget *spending, ng_output *output) {
    ng_load_options loading = no_overrides();
    ng_export_options options;
    ng_export_options_init(&options, sizeof options);
    options.format = wanted->format;
    if (wanted->kind == GRID && wanted->format == NG_FORMAT_OBJ) options.agent = 0;
    loading.allocator = (ng_allocator){allocate, release, spending, NULL};
    ng_scene *loaded = NULL, *clone = NULL;
    ng_stage *stage = NULL;
    ng_status status = ng_scene_load(wanted->file, &loading, &loaded, &error);
    if (!status && wanted->queries) status = ng_scene_load_queries(loaded, wanted->queries, NG_FRAME_NAVGRID, &error);
    if (!status) status = ng_scene_clone(loaded, &clone, &error);
    if (!status) status = ng_scene_write(clone, output, &error);
    for (uint32_t n = 0; !status && *ng_scene_warning(clone, n); n++)
        status = ng_output_write(output, ng_scene_warning(clone, n), strlen(ng_scene_warning(clone, n)), &error);
    if (!status) status = ng_stage_create(clone, &stage, &error);
    if (!status) status = ng_stage_set_time(stage, 3, &error);
    if (!status) status = export_to(stage, wanted->kind, &options, output);
    ng_stage_destroy(stage);
    ng_scene_destroy(clone);
    ng_scene_destroy(loaded);
    return status;
}

static void fail_each_allocation(task wanted) {
    static char expected[1 << 20];
    budget spending = {-1, 0};
    ng_output *output = begin_capture("out");
    assert_ok(run(&wanted, &spending, output));
    const char *whole = end_capture(output);
    size_t size = size_of_last_read();
    memcpy(expected, whole, size);
    for (long count = -1 - spending.until_failure, n = 0; n < count; n++) {
        spending = (budget){n, 0};
        output = begin_capture("out");
        ng_status status = run(&wanted, &spending, output);
        const char *written = end_capture(output);
        bool is_right = status == NG_OK && size_of_last_read() == size && memcmp(written, expected, size) == 0;
        if (spending.alive != 0 || (status != NG_ERROR_MEMORY && !is_right))
            fail_msg("%s, allocation %ld: %ld leaked; %s", wanted.file, n, spending.alive,
                     status ? error.message : "it succeeded");
    }
}

TEST(loading_any_kind_of_file_survives_every_failure) {
    write_text("latin.csv", "name;note;start_x;start_z;goal_x;goal_z\ncaf\xe9;;1,5;1;-2;1\n");
    write_text("masked.yaml", "world: {map: floor.yaml, keepout: floor.yaml, speed_mask: floor.yaml}");
    write_file("wide.map",
               "\xff\xfet\0y\0p\0e\0 \0o\0c\0t\0i\0l\0e\0\n\0w\0i\0d\0t\0h\0 \0001\0\n\0"
               "h\0e\0i\0g\0h\0t\0 \0001\0\n\0m\0a\0p\0\n\0.\0",
               70);
    static const uint8_t rgb[] = {0, 0, 0, 255, 255, 255};
    ng_output *output;
    assert_ok(ng_output_open("plan.png", &output, &error));
    assert_ok(ng_export_image(rgb, 2, 1, output, &error));
    assert_ok(ng_output_commit(output, &error));
    static const char *const files[][2] = {{"version-1.yaml"},
                                           {"version-1-map.yaml"},
                                           {"anchors.yaml"},
                                           {"units.yaml"},
                                           {"wide.map"},
                                           {"raw.pgm"},
                                           {"plan.png"},
                                           {"floor.yaml"},
                                           {"room.map", "room.scen"},
                                           {"small.json", "spreadsheet.csv"},
                                           {"small.json", "latin.csv"},
                                           {"Assets/Level.unity"},
                                           {"Assets/Meshes.unity"},
                                           {"Assets/Flat.unity"},
                                           {"Assets/Graph.unity"},
                                           {"Assets/Surface.unity"},
                                           {"Assets/Cut.unity"},
                                           {"masked.yaml"}};
    for (size_t n = 0; n < COUNT(files); n++)
        fail_each_allocation((task){files[n][0], files[n][1], GRID, NG_FORMAT_JSON});
}

TEST(every_export_survives_every_failure) {
    static const uint32_t formats[] = {
        [PATHS] = NG_PATH_FORMATS, [GRID] = NG_GRID_FORMATS, [FIELD] = NG_FIELD_FORMATS, [WALKS] = NG_WALK_FORMATS};
    /* Its pictures are low, and so quick to compress. */
    write_text("lane.yaml", "world: {size: [64, 1], node_radius: 0.5}\npaths: [{start: [0, 0], goal: [3, 0]}]");
    for (int kind = PATHS; kind <= WALKS; kind++) {
        for (uint32_t format = 0; ng_format_name(format); format++) {
            if (formats[kind] >> format & 1)
                fail_each_allocation(
                    (task){format == NG_FORMAT_PNG ? "lane.yaml" : "version-1.yaml", NULL, kind, format});
        }
    }
}

TEST(reading_meshes_survives_every_failure) {
    write_text("meshes.yaml", "world: {size: [4, 4], node_radius: 0.5}\nobstacles:\n"
                              "  - {type: mesh, file: ell.obj, skip: [absent]}\n"
                              "  - {type: heightmap, file: rise.raw, size: [1, 1, 1]}\n");
    write_text("tile.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    fail_each_allocation((task){"meshes.yaml", NULL, GRID, NG_FORMAT_JSON});
    fail_each_allocation((task){"tile.obj", NULL, GRID, NG_FORMAT_JSON});
    fail_each_allocation((task){"ground.yaml", NULL, GRID, NG_FORMAT_JSON});
    write_text("model.yaml", WORLD "obstacles: [{type: mesh, file: wedges.gltf, skip: [large]}]\n");
    fail_each_allocation((task){"model.yaml", NULL, GRID, NG_FORMAT_JSON});
    static const char *const models[] = {"posed.gltf", "posed.dae",  "posed.fbx",       "posed-7500.fbx",
                                         "plate.stl",  "square.ply", "mound-draco.glb", "mound-meshopt.glb"};
    for (size_t n = 0; n < COUNT(models) - (HAS_CODECS ? 0 : 2); n++) {
        write_text("model.yaml", replaced(WORLD "obstacles: [{type: mesh, file: FILE}]\n", "FILE", models[n]));
        fail_each_allocation((task){"model.yaml", NULL, GRID, NG_FORMAT_JSON});
    }
}

TEST(exports_of_ground_survive_every_failure) {
    write_text("ramp.yaml", "world: {node_radius: 0.5, ground: [level]}\nobstacles:\n"
                            "  - {type: heightmap, file: rise.pgm, size: [8, 2, 4], layer: level}\n"
                            "paths: [{start: [-2, 0], goal: [2, 1, 0]}]\n"
                            "events: [{at: 1, add: {type: mesh, file: cube.obj, position: [3, 2, 1]}},\n"
                            "  {at: 2, add: {type: box, position: [0, 5, 0], size: [8, 1, 4], layer: level}}]\n");
    fail_each_allocation((task){"ramp.yaml", NULL, PATHS, NG_FORMAT_SVG});
    fail_each_allocation((task){"ramp.yaml", NULL, FIELD, NG_FORMAT_CSV});
    fail_each_allocation((task){"ramp.yaml", NULL, WALKS, NG_FORMAT_JSON});
}

static void *allocate_if_moderate(void *context, size_t size) {
    return size < 32 << 20 ? allocate(context, size) : NULL;
}

TEST(too_many_aliased_obstacles_are_refused_before_they_take_memory) {
    FILE *stream = fopen("many.yaml", "wb");
    fputs(WORLD "obstacles: [&a {" BALL "}", stream);
    for (int n = 0; n < NG_MAX_OBSTACLES; n++) fputs(",*a", stream);
    fputs("]\n", stream);
    fclose(stream);
    budget spending = {-1, 0};
    ng_load_options loading = no_overrides();
    loading.allocator = (ng_allocator){allocate_if_moderate, release, &spending, NULL};
    assert_fails(load("many.yaml", &loading), "the limit is 4000000 obstacles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endless_walk_is_refused_before_its_track_takes_memory),
        cmocka_unit_test(loading_any_kind_of_file_survives_every_failure),
        cmocka_unit_test(every_export_survives_every_failure),
        cmocka_unit_test(reading_meshes_survives_every_failure),
        cmocka_unit_test(exports_of_ground_survive_every_failure),
        cmocka_unit_test(too_many_aliased_obstacles_are_refused_before_they_take_memory),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
