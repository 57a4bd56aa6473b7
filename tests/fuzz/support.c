#include "support.h"

#include "scene/io/source.h"

#include <navgrid/export.h>

#include <stdio.h>
#include <stdlib.h>

enum { SMALL_ALLOCATION = 1 << 20, LARGEST_ALLOCATION = 1 << 24, MOST_STAGED_CELLS = 4096, MOST_STAGED_ITEMS = 64 };

void check_refusal(ng_status status, const ng_error *error) {
    require(error->status == status && *error->message && !strchr(error->message, '\n'), "a refusal is one line",
            error->message);
}

/* The linker puts this in the way of every file that an input names. */
ng_status read_confined(source *made, const source *naming, const char *name,
                        text *path) __asm__("__wrap_ng_source_read_beside");
ng_status read_anywhere(source *made, const source *naming, const char *name,
                        text *path) __asm__("__real_ng_source_read_beside");

ng_status read_confined(source *made, const source *naming, const char *name, text *path) {
    return read_anywhere(made, naming, *name == '.' || strpbrk(name, "/\\") ? "absent" : name, path);
}

/* A file may rightly ask for gigabytes, which would only slow the fuzzer. */
static void *allocate_little(void *context, size_t size) {
    (void)context;
    return size <= LARGEST_ALLOCATION ? malloc(size) : NULL;
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

static void *allocate_if_small(void *context, size_t size) {
    return size <= SMALL_ALLOCATION ? allocate_little(context, size) : NULL;
}

ng_allocator small_allocator(void) {
    return (ng_allocator){.allocate = allocate_if_small, .release = release};
}

static void check_round_trip(const ng_scene *scene, const char *file) {
    ng_error error;
    ng_output *output;
    ng_scene *again;
    require(ng_output_open(file, &output, &error) == NG_OK, "the sandbox is writable", file);
    require(ng_scene_write(scene, output, &error) == NG_OK, "what loads can be saved", error.message);
    /* Committing would wait for the disk. */
    fflush(NULL);
    require(ng_scene_load(ng_output_temporary_file(output), NULL, &again, &error) == NG_OK, "what is saved loads",
            error.message);
    ng_output_discard(output);
    ng_scene_info a, b;
    ng_scene_get_info(scene, &a, sizeof a);
    ng_scene_get_info(again, &b, sizeof b);
    require(a.obstacle_count == b.obstacle_count && a.agent_count == b.agent_count && a.path_count == b.path_count &&
                a.event_count == b.event_count && a.duration == b.duration,
            "saving loses no item", file);
    ng_scene_destroy(again);
}

static void try_stage(const ng_scene *scene, const ng_scene_info *info) {
    ng_stage *stage;
    ng_error error;
    ng_status status = ng_stage_create(scene, &stage, &error);
    if (status == NG_ERROR_MEMORY) return;
    require(status == NG_OK, "what loads can be staged", error.message);
    ng_grid *grid;
    if (info->agent_count > 0) ng_stage_grid(stage, 0, &grid, NULL);
    const double times[] = {info->duration / 2, info->duration, 0};
    for (size_t n = 0; n < NG_COUNT(times); n++) {
        status = ng_stage_set_time(stage, times[n], &error);
        require(status == NG_OK || status == NG_ERROR_MEMORY || status == NG_ERROR_LIMIT, "events play", error.message);
    }
    ng_stage_destroy(stage);
}

void try_scene(const char *file, const uint8_t *bytes, size_t size, const ng_load_options *options) {
    ng_load_options frugal;
    ng_load_options_init(&frugal, sizeof frugal);
    if (options) frugal = *options;
    frugal.allocator = (ng_allocator){.allocate = allocate_little, .release = release};
    ng_scene *scene;
    ng_error error;
    ng_status status = bytes ? ng_scene_parse(bytes, size, file, &frugal, &scene, &error)
                             : ng_scene_load(file, &frugal, &scene, &error);
    if (status != NG_OK) {
        check_refusal(status, &error);
        return;
    }
    ng_scene_info info;
    ng_world_desc world;
    ng_world_info cells;
    ng_scene_get_info(scene, &info, sizeof info);
    ng_scene_get_world(scene, &world, sizeof world);
    require(ng_world_desc_check(&world, &cells, sizeof cells, &error) == NG_OK, "the world is valid", error.message);
    bool names_itself =
        info.source == NG_SOURCE_MODEL || (info.source != NG_SOURCE_SCENE && (info.flags & NG_SCENE_HAS_MAP));
    if (!bytes || !names_itself) check_round_trip(scene, size % 2 ? "saved.json" : "saved.yaml");
    if ((int64_t)cells.width * cells.depth <= MOST_STAGED_CELLS &&
        info.obstacle_count + info.event_count <= MOST_STAGED_ITEMS)
        try_stage(scene, &info);
    ng_scene_destroy(scene);
}
