#include "scene/import/model/model.h"

#include "scene/import/identify.h"
#include "scene/import/model/collada/collada.h"
#include "scene/import/model/fbx/fbx.h"
#include "scene/import/model/gltf/gltf.h"
#include "scene/import/model/obj.h"
#include "scene/import/model/ply.h"
#include "scene/import/model/stl.h"
#include "scene/import/model/tangles.h"

/* Some exporters write a C string's last byte too. These formats show by themselves whether they are whole. */
static void drop_final_zero(text *content) {
    if (content->count > 0 && strlen(content->items) == content->count - 1) content->count--;
}

/* With a `tree`, which is only for an FBX, the nodes are kept apart. */
static ng_status gather_instances(model_format format, source *from, skip_list *skip, triangle_list *into,
                                  model_tree *tree) {
    instance_list instances = {.meshes = {.from = from}};
    drop_final_zero(&from->content);
    ng_status status = format == MODEL_GLTF  ? ng_read_gltf(from, skip, &instances)
                       : format == MODEL_DAE ? ng_read_collada(from, skip, &instances)
                                             : ng_read_fbx(from, skip, &instances, tree);
    if (status == NG_OK) status = ng_bake_instances(&instances, into);
    ng_free_instances(&instances);
    return status;
}

static ng_status gather(source *from, skip_list *skip, triangle_list *into) {
    model_format format = ng_model_format(from);
    if (format != MODEL_UNKNOWN && format != MODEL_OBJ && from->content.count == 0)
        return SOURCE_FAIL(from, WHOLE_FILE, "the file is empty");
    switch (format) {
    case MODEL_OBJ:
        return ng_read_obj(from, skip, into, NULL);
    case MODEL_GLTF:
    case MODEL_FBX:
    case MODEL_DAE:
        return gather_instances(format, from, skip, into, NULL);
    case MODEL_STL:
        return ng_read_stl(from, skip, into);
    case MODEL_PLY:
        return ng_read_ply(from, into);
    default:
        NG_TRY(ng_refuse_other_tools(from));
        return SOURCE_FAIL(from, WHOLE_FILE, "a model's name must end in .obj, .gltf, .glb, .fbx, .dae, .stl or .ply");
    }
}

static void turn_z_up(triangle_list *triangles) {
    for (size_t n = 0; n < triangles->points.count; n++) {
        ng_vec3 *point = &triangles->points.items[n];
        *point = (ng_vec3){point->x, point->z, -point->y};
    }
}

static ng_status make_mesh(ng_scene *scene, source *from, uint32_t up, skip_list *skip, triangle_list *triangles,
                           ng_mesh **mesh) {
    NG_TRY(gather(from, skip, triangles));
    if (triangles->indices.count == 0)
        return SOURCE_FAIL(from, WHOLE_FILE, "the model has no triangles%s",
                           skip->match_count > 0 ? " besides those that are skipped" : "");
    NG_TRY(ng_refuse_tangle(triangles, 0));
    NG_TRY(ng_skip_list_warn(skip, scene, from));
    if (up == NG_UP_Z) turn_z_up(triangles);
    return ng_source_blame(from, WHOLE_FILE, ng_triangles_make_mesh(triangles, mesh));
}

ng_status ng_read_model(ng_scene *scene, source *from, uint32_t up, const char *skip, ng_mesh **mesh) {
    skip_list skipped;
    triangle_list triangles = {.from = from};
    ng_status status = ng_skip_list_create(&skipped, &scene->allocator, skip)
                           ? make_mesh(scene, from, up, &skipped, &triangles, mesh)
                           : NG_OUT_OF_MEMORY(from->error);
    ng_triangles_free(&triangles);
    ng_skip_list_free(&skipped);
    return status;
}

ng_status ng_read_model_tree(source *from, model_tree *made) {
    *made = (model_tree){.triangles = {.from = from}, .names = {.allocator = from->content.allocator}, .unit = 1};
    skip_list none = {.names = empty_name_table(from->content.allocator)};
    NG_TRY(ng_model_format(from) == MODEL_OBJ ? ng_read_obj(from, &none, &made->triangles, made)
                                              : gather_instances(MODEL_FBX, from, &none, &made->triangles, made));
    ng_end_parts(made);
    return NG_OK;
}
