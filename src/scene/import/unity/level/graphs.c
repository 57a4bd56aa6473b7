#include "scene/import/unity/level/graphs.h"

#include "scene/import/unity/lists.h"
#include "scene/import/unity/project.h"
#include "scene/io/yaml/json.h"
#include "scene/io/yaml/tree.h"

#include <stdio.h>

#define ZLIB_CONST
#include <zlib.h>

enum { DEFLATED = 8, LARGEST_FILE = 1 << 22 };

/* Adds the bytes that a string spells in hexadecimal or in base64. */
static void unity_unspell_archive(const char *spelt, text *bytes) {
    if (is_digit(*spelt))
        ng_unity_add_hex_bytes(bytes, spelt);
    else
        ng_text_add_base64(bytes, spelt);
}

static ng_status refuse(const source *archive) {
    return SOURCE_FAIL(archive, WHOLE_FILE, "the archive is cut off or damaged");
}

typedef struct zip_entry {
    uint64_t method, packed_size, size, header_at;
} zip_entry;

static ng_status extract(const source *archive, byte_reader in, zip_entry entry, text *content) {
    bytes_skip(&in, entry.header_at + 26);
    uint64_t name_length = bytes_take(&in, 2);
    bytes_skip(&in, name_length + bytes_take(&in, 2));
    const uint8_t *packed = in.bytes + in.at;
    bytes_skip(&in, entry.packed_size);
    if (in.is_overrun || entry.size > LARGEST_FILE) return refuse(archive);
    if (entry.method != DEFLATED) {
        ng_text_add_bytes(content, (const char *)packed, (size_t)entry.packed_size);
        return content->failed ? NG_OUT_OF_MEMORY(archive->error) : NG_OK;
    }
    if (!NG_RESERVE(content->allocator, *content, (size_t)entry.size + 1)) return NG_OUT_OF_MEMORY(archive->error);
    z_stream stream = {.next_in = packed,
                       .avail_in = (uInt)entry.packed_size,
                       .next_out = (Bytef *)content->items,
                       .avail_out = (uInt)entry.size};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) return NG_OUT_OF_MEMORY(archive->error);
    int result = inflate(&stream, Z_FINISH);
    content->count = stream.total_out;
    content->items[content->count] = '\0';
    inflateEnd(&stream);
    return result == Z_STREAM_END ? NG_OK : refuse(archive);
}

/* Leaves `content` empty if the archive has no file of that name. By the directory that follows the files. Its own end
 * record is not needed, and is often cut short. */
static ng_status unity_unzip(const source *archive, const char *name, text *content) {
    static const char signature[] = "PK\1\2";
    const byte_reader whole = {.bytes = (const uint8_t *)archive->content.items, .end = archive->content.count};
    bool has_directory = false;
    for (size_t at = 0; at + strlen(signature) <= whole.end; at++) {
        if (memcmp(whole.bytes + at, signature, strlen(signature)) != 0) continue;
        has_directory = true;
        byte_reader in = whole;
        zip_entry entry;
        bytes_skip(&in, at + 10);
        entry.method = bytes_take(&in, 2);
        bytes_skip(&in, 8);
        entry.packed_size = bytes_take(&in, 4);
        entry.size = bytes_take(&in, 4);
        uint64_t name_length = bytes_take(&in, 2);
        bytes_skip(&in, 12);
        entry.header_at = bytes_take(&in, 4);
        const uint8_t *own_name = in.bytes + in.at;
        bytes_skip(&in, name_length);
        if (!in.is_overrun && name_length == strlen(name) && memcmp(own_name, name, strlen(name)) == 0)
            return extract(archive, whole, entry, content);
    }
    return has_directory ? NG_OK : refuse(archive);
}

enum { MOST_GRAPHS = 256 };

typedef struct json_file {
    source from;
    yaml_reader yaml;
    const node *top;
    bool is_open;
} json_file;

/* `top` stays NULL if there is no such file. Close it even when this fails. */
static ng_status open_json(const source *archive, const char *name, json_file *made) {
    *made = (json_file){.from = {archive->name, {.allocator = archive->content.allocator}, archive->error}};
    NG_TRY(unity_unzip(archive, name, &made->from.content));
    if (made->from.content.count == 0) return NG_OK;
    NG_TRY(ng_source_decode(&made->from, NULL));
    ng_yaml_accept_json(&made->from);
    made->is_open = true;
    NG_TRY(ng_yaml_open(&made->yaml, &made->from, made->from.content.items, made->from.content.count, 0));
    return ng_yaml_read(&made->yaml, &made->top);
}

static void close_json(json_file *self) {
    if (self->is_open) ng_yaml_close(&self->yaml);
    ng_text_free(&self->from.content);
}

static void read_vector(const json_file *self, const char *key, double *numbers, size_t count) {
    static const char *const axes[] = {"x", "y", "z"};
    for (size_t n = 0; n < NG_MIN(count, NG_COUNT(axes)); n++)
        numbers[n] = node_member_number(&self->yaml, node_member(&self->yaml, self->top, key), axes[n], 0);
}

static void read_graph(const json_file *self, grid_graph *made) {
    const yaml_reader *yaml = &self->yaml;
    const node *top = self->top;
    const node *collision = node_member(yaml, top, "collision");
    made->node_size = node_member_number(yaml, top, "nodeSize", 1);
    read_vector(self, "unclampedSize", made->size, NG_COUNT(made->size));
    read_vector(self, "center", made->center, NG_COUNT(made->center));
    read_vector(self, "rotation", made->rotation, NG_COUNT(made->rotation));
    made->climb = node_member_number(yaml, top, "maxStepHeight", node_member_number(yaml, top, "maxClimb", 0.4));
    made->erosion = is_same_text(node_member_text(yaml, top, "erosionUseTags"), "true")
                        ? 0
                        : node_member_number(yaml, top, "erodeIterations", 0);
    made->has_four_neighbours = is_same_text(node_member_text(yaml, top, "neighbours"), "Four");
    made->is_distorted = is_same_text(node_member_text(yaml, top, "neighbours"), "Six") ||
                         node_member_number(yaml, top, "isometricAngle", 0) != 0 ||
                         node_member_number(yaml, top, "aspectRatio", 1) != 1;
    made->probe = PROBE_CAPSULE;
    if (is_same_text(node_member_text(yaml, collision, "type"), "Sphere")) made->probe = PROBE_SPHERE;
    if (is_same_text(node_member_text(yaml, collision, "type"), "Ray")) made->probe = PROBE_RAY;
    made->diameter = node_member_number(yaml, collision, "diameter", 1);
    made->height = node_member_number(yaml, collision, "height", 2);
    made->offset = node_member_number(yaml, collision, "collisionOffset", 0);
    made->mask = mask_of(node_member_number(yaml, node_member(yaml, collision, "mask"), "value", 0));
    if (is_same_text(node_member_text(yaml, collision, "collisionCheck"), "false")) made->mask = 0;
    made->is_2d = is_same_text(node_member_text(yaml, collision, "use2D"), "true");
    made->drops_to_ground = !made->is_2d && is_same_text(node_member_text(yaml, collision, "heightCheck"), "true");
}

typedef struct graph_search {
    unity_level *level;
    uint32_t script;
    bool is_wanted;
    grid_graph *found;
} graph_search;

static ng_status name_graph(const graph_search *self, const char *kind, bool is_grid) {
    char reason[160];
    snprintf(reason, sizeof reason, is_grid ? "its %.60s is a second grid" : "its %.60s is no grid graph", kind);
    return ng_unity_note(&self->level->notes, name_of(self->level, self->script), FATE_LEFT_OUT, reason);
}

static ng_status take_graph(graph_search *self, const source *archive, const char *kind, int number) {
    bool is_grid = is_same_text(kind, "Pathfinding.GridGraph");
    if (!is_grid || !self->is_wanted) return name_graph(self, kind, is_grid);
    char name[32];
    snprintf(name, sizeof name, "graph%d.json", number);
    json_file graph;
    ng_status status = open_json(archive, name, &graph);
    if (status == NG_OK && !graph.top) status = SOURCE_FAIL(archive, WHOLE_FILE, "the archive has no %s", name);
    if (status == NG_OK) {
        read_graph(&graph, self->found);
        self->found->script = self->script;
        self->is_wanted = false;
    }
    close_json(&graph);
    return status;
}

static ng_status take_graphs(graph_search *self, const source *archive, const json_file *meta) {
    const node *kinds = meta->top ? node_member(&meta->yaml, meta->top, "typeNames") : NULL;
    if (!kinds || kinds->kind != NODE_LIST) return SOURCE_FAIL(archive, WHOLE_FILE, "the archive does not list them");
    int number = 0;
    for (const node *kind = NULL; number < MOST_GRAPHS && (kind = node_next(kinds, kind)); number++) {
        if (!node_is_null(&meta->yaml, kind)) NG_TRY(take_graph(self, archive, node_text(&meta->yaml, kind), number));
    }
    if (self->found->script == self->script)
        self->found->ignores_triggers = !starts_with(node_member_text(&meta->yaml, meta->top, "version"), "3.");
    return NG_OK;
}

static ng_status search_script(graph_search *self) {
    unity_project *project = &self->level->project;
    ng_error fault;
    source archive = {"graphs", {.allocator = project->allocator}, &fault};
    unity_unspell_archive(unity_string(project, self->level->objects[self->script].script.graphs), &archive.content);
    json_file meta = {.is_open = false};
    ng_status status = archive.content.failed ? NG_ERROR_MEMORY : open_json(&archive, "meta.json", &meta);
    if (status == NG_OK) status = take_graphs(self, &archive, &meta);
    close_json(&meta);
    ng_text_free(&archive.content);
    uint32_t reason;
    NG_TRY(ng_unity_excuse(project, &archive, status, "its graphs", &reason));
    if (!reason) return NG_OK;
    return ng_unity_note(&self->level->notes, name_of(self->level, self->script), FATE_LEFT_OUT,
                         unity_string(project, reason));
}

ng_status ng_unity_find_graph(unity_level *level, bool wanted, grid_graph *found) {
    graph_search self = {.level = level, .is_wanted = wanted, .found = found};
    *found = (grid_graph){.script = NO_OBJECT};
    for (; self.script < level->count; self.script++) {
        if (is_live(level, self.script, SCRIPT) && level->objects[self.script].script.graphs)
            NG_TRY(search_script(&self));
    }
    return NG_OK;
}
