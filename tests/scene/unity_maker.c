#include "unity_maker.h"

#define SCENE_FILE "Assets/Made.unity"

static FILE *stream;
static int last_id;

void add_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
}

void begin_scene(void) {
    if (stream) fclose(stream);
    stream = fopen(SCENE_FILE, "wb");
    last_id = 0;
    add_text("%%YAML 1.1\n");
}

void begin_grid(int width, int depth) {
    char script[200];
    snprintf(script, sizeof script, SCRIPT_OF(UNWALKABLE_GRID "  gridWorldSize: {x: %d, y: %d}\n"), width, depth);
    begin_scene();
    add_thing((thing){.name = "Grid"}, script);
}

int add_thing(thing made, const char *components) {
    int id = last_id += 10;
    ng_quat turn = ng_quat_from_euler(made.degrees);
    ng_vec3 scale = made.scale.x == 0 ? (ng_vec3){1, 1, 1} : made.scale;
    add_text("--- !u!1 &%d\nGameObject:\n  m_Layer: %d\n  m_Name: %s\n  m_IsActive: %d\n", id, made.layer,
             made.name ? made.name : "Thing", !made.is_inactive);
    add_text("--- !u!4 &%d\nTransform:\n  m_GameObject: {fileID: %d}\n  m_Father: {fileID: %d}\n", id + 1, id,
             made.parent ? made.parent + 1 : 0);
    add_text("  m_LocalRotation: {x: %.9g, y: %.9g, z: %.9g, w: %.9g}\n", turn.x, turn.y, turn.z, turn.w);
    add_text("  m_LocalPosition: {x: %g, y: %g, z: %g}\n", made.position.x, made.position.y, made.position.z);
    add_text("  m_LocalScale: {x: %g, y: %g, z: %g}\n", scale.x, scale.y, scale.z);
    for (int number = id + 2; *components; number++) {
        const char *name = strchr(components, '\n');
        const char *body = strchr(name + 1, '\n') + 1;
        const char *end = strstr(body, "--- !u!") ? strstr(body, "--- !u!") : body + strlen(body);
        add_text("%.*s &%d%.*s  m_GameObject: {fileID: %d}\n%.*s", (int)(name - components), components, number,
                 (int)(body - name), name, id, (int)(end - body), body);
        components = end;
    }
    return id;
}

ng_status open_scene(const ng_load_options *options) {
    fflush(stream);
    return load(SCENE_FILE, options);
}

const char *open_flags(void) {
    static char direct[4096];
    assert_ok(open_scene(NULL));
    snprintf(direct, sizeof direct, "%s", flags());
    assert_ok(ng_scene_save(scene, "converted.json", &error));
    assert_ok(load("converted.json", NULL));
    assert_string_equal(flags(), direct);
    assert_ok(open_scene(NULL));
    return direct;
}

const char *warnings(void) {
    static char lines[4096];
    *lines = '\0';
    for (uint32_t n = 0; n < scene_info().warning_count; n++)
        snprintf(lines + strlen(lines), sizeof lines - strlen(lines), "%s\n", ng_scene_warning(scene, n));
    return lines;
}

void write_asset(const char *file, const char *content, const char *guid, const char *importer) {
    char name[128];
    char meta[1024];
    if (content) write_text(file, content);
    snprintf(name, sizeof name, "%s.meta", file);
    snprintf(meta, sizeof meta, "guid: %s\n%s", guid, importer);
    write_text(name, meta);
}
