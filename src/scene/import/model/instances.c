#include "scene/import/model/instances.h"

#include "scene/import/model/tangles.h"

#include <navgrid/scene.h>

/* Each level takes a frame of the stack. */
enum { DEEPEST_NODE = 256 };
/* Parts of a file can name the same numbers over and over, so its size does not bound the time. */
#define MOST_STEPS (10.0 * NG_MAX_TRIANGLES)

mesh_range ng_begin_mesh(const instance_list *self) {
    return (mesh_range){.first_point = self->meshes.points.count, .first_index = self->meshes.indices.count};
}

void ng_end_mesh(const instance_list *self, mesh_range *mesh) {
    mesh->point_count = self->meshes.points.count - mesh->first_point;
    mesh->index_count = self->meshes.indices.count - mesh->first_index;
}

ng_status ng_add_instance(instance_list *self, mesh_range mesh, const placement *place) {
    const source *from = self->meshes.from;
    if (mesh.index_count == 0) return NG_OK;
    self->point_count += mesh.point_count;
    self->index_count += mesh.index_count;
    if (NG_MAX(self->point_count, self->index_count / 3) > NG_MAX_TRIANGLES)
        return SOURCE_LIMIT(from, WHOLE_FILE,
                            "with its instances, the model has more than the limit of %d triangles or points",
                            NG_MAX_TRIANGLES);
    if (self->items.count == NG_MAX_MODEL_INSTANCES)
        return SOURCE_LIMIT(from, WHOLE_FILE, "the model has more than the limit of %d instances",
                            NG_MAX_MODEL_INSTANCES);
    return NG_APPEND(from->content.allocator, self->items, (mesh_instance){mesh, *place})
               ? NG_OK
               : NG_OUT_OF_MEMORY(from->error);
}

ng_status ng_count_node(instance_list *self, int depth) {
    const source *from = self->meshes.from;
    if (depth > DEEPEST_NODE)
        return SOURCE_LIMIT(from, WHOLE_FILE,
                            "the model's nodes contain themselves, or nest deeper than the limit of %d", DEEPEST_NODE);
    if (++self->node_count <= NG_MAX_MODEL_INSTANCES) return NG_OK;
    return SOURCE_LIMIT(from, WHOLE_FILE, "the model has more than the limit of %d nodes", NG_MAX_MODEL_INSTANCES);
}

ng_status ng_count_steps(instance_list *self, double steps) {
    self->step_count += steps;
    if (self->step_count <= MOST_STEPS) return NG_OK;
    return SOURCE_LIMIT(self->meshes.from, WHOLE_FILE, "reading the model takes more than the limit of %.0f numbers",
                        MOST_STEPS);
}

static ng_status bake_instance(const triangle_list *meshes, const mesh_instance *instance, triangle_list *into) {
    mesh_range mesh = instance->mesh;
    uint32_t shift = (uint32_t)into->points.count - (uint32_t)mesh.first_point;
    for (size_t n = mesh.first_point; n < mesh.first_point + mesh.point_count; n++)
        NG_TRY(ng_triangles_add_point(into, place_point(&instance->place, meshes->points.items[n]), WHOLE_FILE));
    int second = ng_is_mirrored(&instance->place) != mesh.is_inside_out ? 2 : 1;
    for (size_t n = mesh.first_index; n < mesh.first_index + mesh.index_count; n += 3) {
        const uint32_t *corners = meshes->indices.items + n;
        into->indices.items[into->indices.count++] = corners[0] + shift;
        into->indices.items[into->indices.count++] = corners[second] + shift;
        into->indices.items[into->indices.count++] = corners[3 - second] + shift;
    }
    return ng_refuse_tangle(into, into->indices.count - mesh.index_count);
}

ng_status ng_bake_instances(const instance_list *self, triangle_list *into) {
    NG_TRY(ng_triangles_reserve(into, (double)self->point_count, (double)self->index_count / 3));
    for (size_t n = 0; n < self->items.count; n++) NG_TRY(bake_instance(&self->meshes, &self->items.items[n], into));
    return NG_OK;
}

void ng_free_instances(instance_list *self) {
    ng_release(self->meshes.from->content.allocator, self->items.items);
    ng_triangles_free(&self->meshes);
}
