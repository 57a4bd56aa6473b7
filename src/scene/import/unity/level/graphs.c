#include "scene/import/unity/level/graphs.h"

#include "scene/import/unity/level/archive.h"
#include "scene/import/unity/project.h"
#include "scene/io/yaml/json.h"
#include "scene/io/yaml/tree.h"

#include <stdio.h>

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
    NG_TRY(ng_unity_unzip(archive, name, &made->from.content));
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
    ng_unity_unspell_archive(unity_string(project, self->level->objects[self->script].script.graphs), &archive.content);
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
