#include "import/model/gltf.h"

#include "io/yaml/json.h"
#include "io/yaml/tree.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

typedef struct primitive {
    double accessor; /* Of its indices or, without those, of its points. */
    double mode;
} primitive;

typedef struct outline_reader {
    yaml_reader yaml;
    NG_ARRAY(double) accessor_counts;
    NG_ARRAY(primitive) primitives;
    size_t node_count;
    const char *unread_extension;
    bool has_draco, has_gpu_instances;
} outline_reader;

static ng_status take_accessor(void *context, const node *item) {
    outline_reader *self = context;
    if (NG_APPEND(self->yaml.allocator, self->accessor_counts, node_member_number(&self->yaml, item, "count", 0)))
        return NG_OK;
    return NG_OUT_OF_MEMORY(self->yaml.from->error);
}

static ng_status take_mesh(void *context, const node *item) {
    outline_reader *self = context;
    const node *list = node_member(&self->yaml, item, "primitives");
    for (const node *each = list ? node_next(list, NULL) : NULL; each; each = node_next(list, each)) {
        double points = node_member_number(&self->yaml, node_member(&self->yaml, each, "attributes"), "POSITION", -1);
        primitive made = {node_member_number(&self->yaml, each, "indices", points),
                          node_member_number(&self->yaml, each, "mode", MODE_TRIANGLES)};
        if (!NG_APPEND(self->yaml.allocator, self->primitives, made)) return NG_OUT_OF_MEMORY(self->yaml.from->error);
    }
    return NG_OK;
}

static ng_status take_node(void *context, const node *item) {
    outline_reader *self = context;
    (void)item;
    self->node_count++;
    return NG_OK;
}

/* Assimp cannot unpack the first two, and would read the whole numbers of the last as floats. */
static ng_status take_required_extension(void *context, const node *item) {
    static const char *const unread[] = {"EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_mesh_quantization"};
    outline_reader *self = context;
    for (size_t n = 0; n < NG_COUNT(unread); n++) {
        bool is_cause_known = self->unread_extension && strstr(self->unread_extension, "meshopt");
        if (!is_cause_known && is_same_text(node_text(&self->yaml, item), unread[n]))
            self->unread_extension = unread[n];
    }
    return NG_OK;
}

static ng_status take_used_extension(void *context, const node *item) {
    outline_reader *self = context;
    self->has_draco |= is_same_text(node_text(&self->yaml, item), "KHR_draco_mesh_compression");
    self->has_gpu_instances |= is_same_text(node_text(&self->yaml, item), "EXT_mesh_gpu_instancing");
    return NG_OK;
}

static ng_status read_section(outline_reader *self, const char *key) {
    static const struct {
        const char *key;
        ng_status (*take)(void *context, const node *item);
    } lists[] = {{"accessors", take_accessor},
                 {"meshes", take_mesh},
                 {"nodes", take_node},
                 {"extensionsRequired", take_required_extension},
                 {"extensionsUsed", take_used_extension}};
    for (size_t n = 0; n < NG_COUNT(lists); n++) {
        if (is_same_text(key, lists[n].key)) return ng_yaml_each_item(&self->yaml, lists[n].key, lists[n].take, self);
    }
    const node *unused;
    return ng_yaml_read(&self->yaml, &unused);
}

static ng_status read_sections(outline_reader *self, source *json) {
    if (json->content.failed) return NG_OUT_OF_MEMORY(json->error);
    NG_TRY(ng_source_decode(json, NULL));
    ng_yaml_accept_json(json);
    NG_TRY(ng_yaml_open(&self->yaml, json, json->content.items, json->content.count, 0));
    NG_TRY(ng_yaml_enter_map(&self->yaml, "a glTF"));
    for (;;) {
        const node *key;
        NG_TRY(ng_yaml_next_key(&self->yaml, &key));
        if (!key) return NG_OK;
        NG_TRY(read_section(self, node_text(&self->yaml, key)));
    }
}

static double face_count_of(const outline_reader *self, primitive each) {
    if (each.accessor < 0 || each.accessor >= (double)self->accessor_counts.count) return 0;
    double corners = fmax(self->accessor_counts.items[(size_t)each.accessor], 0);
    if (each.mode == MODE_STRIP || each.mode == MODE_FAN) return fmax(corners - 2, 0);
    return each.mode == MODE_TRIANGLES ? floor(corners / 3) : 0;
}

static ng_status judge(const outline_reader *self, gltf_outline *made, ng_scene *scene, const source *from) {
    if (self->unread_extension)
        return SOURCE_FAIL(from, WHOLE_FILE, "the model is packed with %s, which is not read; export it without that",
                           self->unread_extension);
    if (self->node_count > NG_MAX_MODEL_INSTANCES)
        return SOURCE_LIMIT(from, WHOLE_FILE, "the model has %zu nodes; the limit is %d instances", self->node_count,
                            NG_MAX_MODEL_INSTANCES);
    double total = 0;
    for (size_t n = 0; n < self->primitives.count; n++) {
        double faces = face_count_of(self, self->primitives.items[n]);
        total += faces;
        if (total > NG_MAX_TRIANGLES)
            return SOURCE_LIMIT(from, WHOLE_FILE, "the model claims more than the limit of %d triangles",
                                NG_MAX_TRIANGLES);
        /* Draco's own counts are the ones that hold, and it drops empty faces as it packs. */
        if (!self->has_draco && !ng_table_set(&made->face_counts, &scene->allocator, (uint64_t)faces, 0))
            return NG_OUT_OF_MEMORY(from->error);
    }
    if (!self->has_gpu_instances) return NG_OK;
    return ng_scene_warn(scene, from->error,
                         "%s: the copies that EXT_mesh_gpu_instancing places are left out; export them as nodes",
                         from->name);
}

static ng_status copy_json(const source *from, bool is_binary, text *json) {
    enum { FILE_LENGTH_AT = 8, JSON_LENGTH_AT = 12, JSON_AT = 20 };
    size_t size = from->content.count;
    if (!is_binary) {
        ng_text_add_bytes(json, from->content.items, size);
        return NG_OK;
    }
    if (size < JSON_AT || !starts_with(from->content.items, "glTF"))
        return SOURCE_FAIL(from, WHOLE_FILE, "this is not a GLB file, or it is cut off");
    if (source_little_endian_at(from, FILE_LENGTH_AT) > size)
        return SOURCE_FAIL(from, WHOLE_FILE, "the file is cut off: it has %zu of its %zu bytes", size,
                           source_little_endian_at(from, FILE_LENGTH_AT));
    ng_text_add_bytes(json, from->content.items + JSON_AT,
                      NG_MIN(source_little_endian_at(from, JSON_LENGTH_AT), size - JSON_AT));
    return NG_OK;
}

ng_status ng_gltf_read_outline(gltf_outline *made, ng_scene *scene, const source *from, bool is_binary) {
    source json = {from->name, {.allocator = &scene->allocator}, NULL};
    NG_TRY(copy_json(from, is_binary, &json.content));
    outline_reader self = {.node_count = 0};
    ng_status status = read_sections(&self, &json);
    /* Whether the JSON is sound is left to Assimp, which also knows the first version of glTF. */
    if (status == NG_OK)
        status = judge(&self, made, scene, from);
    else
        status = status == NG_ERROR_MEMORY ? NG_OUT_OF_MEMORY(from->error) : NG_OK;
    if (self.yaml.from) ng_yaml_close(&self.yaml);
    ng_release(&scene->allocator, self.accessor_counts.items);
    ng_release(&scene->allocator, self.primitives.items);
    ng_text_free(&json.content);
    return status;
}

void ng_gltf_free_outline(gltf_outline *self, const ng_allocator *allocator) {
    ng_table_free(&self->face_counts, allocator);
}
