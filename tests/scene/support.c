#include "support.h"

enum { LONGEST_TEXT = 1 << 20, TEXTS = 8 };

ng_error error;
ng_scene *scene;
static ng_stage *current_stage;
static size_t last_size;

void check_ok(ng_status status, const char *file, int line) {
    if (status == NG_OK) return;
    print_error("%s\n", error.message);
    _fail(file, line);
}

void check_has(const char *whole, const char *part, const char *file, int line) {
    if (strstr(whole, part)) return;
    print_error("expected \"%s\" in \"%.3000s\"\n", part, whole);
    _fail(file, line);
}

void check_fails(ng_status status, const char *part, const char *file, int line) {
    check_has(status == NG_OK ? "" : error.message, part, file, line);
}

int set_up(void **state) {
    (void)state;
    enter_sandbox((const char *const[]){"baked", "collada", "fbx", "gltf", "heightmap", "moving_ai", "netpbm", "obj",
                                        "ply", "ros", "scene", "stl", "table", "terrain", "unity", NULL});
    return 0;
}

int tear_down(void **state) {
    (void)state;
    ng_stage_destroy(current_stage);
    ng_scene_destroy(scene);
    current_stage = NULL;
    scene = NULL;
    return 0;
}

static char *next_text(void) {
    static char texts[TEXTS][LONGEST_TEXT];
    static size_t used;
    return texts[used++ % TEXTS];
}

void write_text(const char *file, const char *content) {
    write_file(file, content, strlen(content));
}

const char *read_text(const char *file) {
    char *content = next_text();
    FILE *stream = fopen(file, "rb");
    require(stream != NULL, "the file exists", file);
    last_size = fread(content, 1, LONGEST_TEXT - 1, stream);
    content[last_size] = '\0';
    fclose(stream);
    return content;
}

size_t size_of_last_read(void) {
    return last_size;
}

const char *replaced(const char *content, const char *old, const char *fresh) {
    const char *at = strstr(content, old);
    require(at != NULL, "the text has the part to replace", old);
    char *result = next_text();
    snprintf(result, LONGEST_TEXT, "%.*s%s%s", (int)(at - content), content, fresh, at + strlen(old));
    return result;
}

ng_status load(const char *file, const ng_load_options *options) {
    tear_down(NULL);
    return ng_scene_load(file, options, &scene, &error);
}

ng_status load_text(const char *file, const char *content) {
    write_text(file, content);
    return load(file, NULL);
}

void assert_all_refused(const char *file, const example *examples, size_t count) {
    for (size_t n = 0; n < count; n++) assert_fails(load_text(file, examples[n].content), examples[n].expected);
}

ng_load_options no_overrides(void) {
    ng_load_options options;
    ng_load_options_init(&options, sizeof options);
    return options;
}

ng_scene_info scene_info(void) {
    ng_scene_info info;
    ng_scene_get_info(scene, &info, sizeof info);
    return info;
}

ng_stage *staged(void) {
    if (!current_stage) assert_ok(ng_stage_create(scene, &current_stage, &error));
    return current_stage;
}

ng_output *begin_capture(const char *file) {
    ng_output *output = NULL;
    assert_ok(ng_output_open(file, &output, &error));
    return output;
}

const char *end_capture(ng_output *output) {
    fflush(NULL);
    const char *content = read_text(ng_output_temporary_file(output));
    ng_output_discard(output);
    return content;
}

const char *saved_as(const char *file) {
    ng_output *output = begin_capture(file);
    assert_ok(ng_scene_write(scene, output, &error));
    return end_capture(output);
}

const char *saved(void) {
    return saved_as("saved.yaml");
}

const char *flags(void) {
    ng_world *world = ng_stage_world(staged());
    ng_world_info cells;
    ng_world_get_info(world, &cells, sizeof cells);
    char *rows = next_text(), *at = rows;
    for (int32_t k = 0; k < cells.depth; k++) {
        for (int32_t i = 0; i < cells.width; i++)
            *at++ = ng_grid_is_walkable(ng_world_grid(world), ng_world_cell_center(world, (ng_cell){i, k})) ? '.' : '#';
        *at++ = '|';
    }
    *at = '\0';
    return rows;
}

static ng_status export_paths(ng_stage *stage, const ng_export_options *options, ng_output *output) {
    ng_search *search = NULL;
    ng_path *path = NULL;
    ng_report *report = NULL;
    ng_status status = ng_search_create(ng_stage_world(stage), &search, &error);
    if (!status) status = ng_path_create(ng_stage_world(stage), &path, &error);
    if (!status) status = ng_report_create(stage, options, output, &report, &error);
    ng_scene_info info;
    ng_scene_get_info(ng_stage_scene(stage), &info, sizeof info);
    for (uint32_t n = 0; !status && n < info.path_count; n++) {
        ng_scene_path ends;
        ng_options keys;
        ng_grid *grid;
        status = ng_scene_get_path_options(ng_stage_scene(stage), n, &keys, sizeof keys, &error);
        if (!status) status = ng_stage_get_path(stage, n, &ends, sizeof ends, &error);
        if (!status) status = ng_stage_grid(stage, ends.agent, &grid, &error);
        if (!status) status = ng_find_path(search, grid, ends.start, ends.goal, &keys, path, &error);
        if (!status) status = ng_report_add(report, n, path, &error);
    }
    if (!status) status = ng_report_finish(report, &error);
    ng_report_destroy(report);
    ng_path_destroy(path);
    ng_search_destroy(search);
    return status;
}

static ng_status export_field(ng_stage *stage, const ng_export_options *options, ng_output *output) {
    ng_scene_path ends;
    ng_field *field = NULL;
    ng_status status = ng_scene_get_path(ng_stage_scene(stage), 0, &ends, sizeof ends, &error);
    ng_grid *grid;
    if (!status) status = ng_stage_grid(stage, NG_NO_AGENT, &grid, &error);
    if (!status) status = ng_field_create(grid, (ng_points){&ends.goal, 1}, NULL, &field, &error);
    if (!status) status = ng_export_field(stage, field, options, output, &error);
    ng_field_destroy(field);
    return status;
}

ng_status export_to(ng_stage *stage, int kind, const ng_export_options *options, ng_output *output) {
    if (kind == PATHS) return export_paths(stage, options, output);
    if (kind == FIELD) return export_field(stage, options, output);
    return kind == GRID ? ng_export_grid(stage, options, output, &error)
                        : ng_export_walks(stage, 0.5, INFINITY, options, output, NULL, &error);
}

const char *exported_for(int kind, uint32_t format, uint32_t agent) {
    ng_export_options options;
    ng_export_options_init(&options, sizeof options);
    options.format = format;
    options.agent = agent;
    ng_output *output = begin_capture("out");
    assert_ok(export_to(staged(), kind, &options, output));
    return end_capture(output);
}
