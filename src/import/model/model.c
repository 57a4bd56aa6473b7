#include "import/model/model.h"

#include "import/model/assimp.h"
#include "import/model/obj.h"

static ng_status gather(ng_scene *scene, source *from, skip_list *skip, triangle_list *into) {
    model_format format = ng_model_format(from);
    switch (format) {
    case MODEL_OBJ:
        return ng_read_obj(from, skip, into, NULL);
    case MODEL_PROJECT:
        return SOURCE_FAIL(from, WHOLE_FILE, "only its modelling tool reads this file; export it as glTF, FBX or OBJ");
    case MODEL_UNKNOWN:
        return SOURCE_FAIL(from, WHOLE_FILE, "a model's name must end in .obj, .gltf, .glb, .fbx, .dae or .stl");
    default:
        return ng_read_with_assimp(scene, from, format, skip, into, NULL);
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
    NG_TRY(gather(scene, from, skip, triangles));
    if (triangles->indices.count == 0)
        return SOURCE_FAIL(from, WHOLE_FILE, "the model has no triangles%s",
                           skip->match_count > 0 ? " besides those that are skipped" : "");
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

ng_status ng_read_model_tree(ng_scene *scene, source *from, model_tree *made) {
    *made = (model_tree){.triangles = {.from = from}, .names = {.allocator = &scene->allocator}, .unit = 1};
    skip_list none = {.names = empty_name_table(&scene->allocator)};
    NG_TRY(ng_model_format(from) == MODEL_OBJ
               ? ng_read_obj(from, &none, &made->triangles, made)
               : ng_read_with_assimp(scene, from, MODEL_FBX, &none, &made->triangles, made));
    ng_end_parts(made);
    return NG_OK;
}
