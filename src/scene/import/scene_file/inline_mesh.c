#include "scene/import/scene_file/inline_mesh.h"

#include "scene/import/model/triangles.h"
#include "scene/io/spelling.h"
#include <stdio.h>

static ng_status read_triple(const scene_reader *self, const node *item, const char *wanted, double numbers[3]) {
    item = node_resolve(&self->yaml, item);
    bool is_triple = item->kind == NODE_LIST && item->children == 3;
    for (const node *each = NULL; is_triple && (each = node_next(item, each));)
        is_triple = ng_parse_number(node_text(&self->yaml, each), numbers++);
    return is_triple ? NG_OK : SOURCE_FAIL(&self->load->from, item->at, "%s", wanted);
}

static ng_status read_points(const scene_reader *self, const node *list, triangle_list *into) {
    static const char wanted[] = "points must be a list of [x, y, z]";
    if (list->kind != NODE_LIST) return SOURCE_FAIL(into->from, list->at, wanted);
    for (const node *item = NULL; (item = node_next(list, item));) {
        double numbers[3] = {0};
        NG_TRY(read_triple(self, item, wanted, numbers));
        NG_TRY(ng_triangles_add_point(into, (ng_vec3){numbers[0], numbers[1], numbers[2]}, item->at));
    }
    return NG_OK;
}

static ng_status read_triangles(const scene_reader *self, const node *list, triangle_list *into) {
    static const char wanted[] = "triangles must be a list of three numbers of points each, such as [[0, 1, 2]]";
    if (list->kind != NODE_LIST || list->children == 0) return SOURCE_FAIL(into->from, list->at, wanted);
    for (const node *item = NULL; (item = node_next(list, item));) {
        double numbers[3] = {0};
        NG_TRY(read_triple(self, item, wanted, numbers));
        for (size_t n = 0; n < NG_COUNT(numbers); n++) {
            if (numbers[n] != floor(numbers[n]) || numbers[n] < 0 || numbers[n] >= (double)into->points.count)
                return SOURCE_FAIL(into->from, item->at, "%g is no point's number: there are %zu, counted from 0",
                                   numbers[n], into->points.count);
            NG_TRY(triangles_add_corner(into, (uint32_t)numbers[n]));
        }
        NG_TRY(ng_triangles_end_face(into, item->at));
    }
    return NG_OK;
}

static ng_status make_mesh(scene_reader *self, const fields *from, inline_mesh_keys keys, ng_mesh **mesh) {
    NG_TRY(ng_fields_require(from, keys.points));
    NG_TRY(ng_fields_require(from, keys.triangles));
    if (!NG_RESERVE(&self->scene->allocator, self->meshes, self->meshes.count + 1))
        return NG_OUT_OF_MEMORY(self->error);
    triangle_list read = {.from = &self->load->from};
    ng_status status = read_points(self, from->values[keys.points], &read);
    if (status == NG_OK) status = read_triangles(self, from->values[keys.triangles], &read);
    if (status == NG_OK) status = ng_source_blame(read.from, from->map->at, ng_triangles_make_mesh(&read, mesh));
    if (status == NG_OK) self->meshes.items[self->meshes.count++].mesh = *mesh;
    ng_triangles_free(&read);
    return status;
}

ng_status ng_read_inline_mesh(scene_reader *self, const fields *from, inline_mesh_keys keys, ng_mesh **mesh) {
    const char *name = NULL;
    NG_TRY(ng_field_string(from, keys.name, &name));
    uint32_t known = name ? ng_name_table_get(&self->mesh_names, name) : TABLE_NONE;
    if (!from->values[keys.points] && !from->values[keys.triangles]) {
        if (known == TABLE_NONE)
            return ng_refuse_key(from, keys.name, "must name one whose points an earlier obstacle gives");
        *mesh = self->meshes.items[known].mesh;
        return NG_OK;
    }
    if (known != TABLE_NONE) return ng_refuse_key(from, keys.name, "names one that already has its points");
    NG_TRY(make_mesh(self, from, keys, mesh));
    if (!name || ng_name_table_set(&self->mesh_names, name, (uint32_t)self->meshes.count - 1)) return NG_OK;
    return NG_OUT_OF_MEMORY(self->error);
}

ng_status ng_name_inline_meshes(scene_reader *self, const ng_world *meshes) {
    for (ng_obstacle_id id = 0; (id = ng_world_next_obstacle(meshes, id));) {
        ng_obstacle holder;
        char name[24];
        NG_TRY(ng_world_get_obstacle(meshes, id, &holder, sizeof holder, self->error));
        snprintf(name, sizeof name, "mesh%u", (unsigned)self->meshes.count + 1);
        if (!ng_name_table_set(&self->mesh_names, name, (uint32_t)self->meshes.count) ||
            !NG_APPEND(&self->scene->allocator, self->meshes, (mesh_note){holder.mesh}))
            return NG_OUT_OF_MEMORY(self->error);
        ng_mesh_retain(holder.mesh);
    }
    return NG_OK;
}

void ng_release_inline_meshes(scene_reader *self) {
    for (size_t n = 0; n < self->meshes.count; n++) ng_mesh_release(self->meshes.items[n].mesh);
    ng_release(&self->scene->allocator, self->meshes.items);
    ng_name_table_free(&self->mesh_names);
}
