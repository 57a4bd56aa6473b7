/* A model's meshes and the places where its nodes put them. All are counted before any is copied. */
#ifndef NG_IMPORT_MODEL_INSTANCES_H
#define NG_IMPORT_MODEL_INSTANCES_H

#include "scene/import/model/placement.h"
#include "scene/import/model/triangles.h"

/* A run of the list's `meshes`. */
typedef struct mesh_range {
    size_t first_point, point_count, first_index, index_count;
    bool is_inside_out; /* Its points were mirrored as they were read. */
} mesh_range;

typedef struct mesh_instance {
    mesh_range mesh;
    placement place;
} mesh_instance;

typedef struct instance_list {
    triangle_list meshes; /* Each in its own space. */
    NG_ARRAY(mesh_instance) items;
    size_t point_count, index_count; /* Once all are copied. */
    size_t node_count;
    double step_count;
} instance_list;

/* A mesh is what is added to `meshes` between these two. */
mesh_range ng_begin_mesh(const instance_list *self);
void ng_end_mesh(const instance_list *self, mesh_range *mesh);
ng_status ng_add_instance(instance_list *self, mesh_range mesh, const placement *place);
/* These refuse a model that is past a limit. A step is about the work of reading one number. */
ng_status ng_count_node(instance_list *self, int depth);
ng_status ng_count_steps(instance_list *self, double steps);
/* Copies each instance in turn. A mirror turns faces inside out, so they are wound back. */
ng_status ng_bake_instances(const instance_list *self, triangle_list *into);
void ng_free_instances(instance_list *self);

#endif
