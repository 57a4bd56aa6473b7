#include "import/model/assimp.h"

#include "import/model/assimp_files.h"
#include "import/model/gltf.h"
#include "import/model/nodes.h"

#include <assimp/cimport.h>
#include <assimp/config.h>

static const char *const aliases[] = {[MODEL_GLTF] = "<model>.gltf",
                                      [MODEL_GLB] = "<model>.glb",
                                      [MODEL_FBX] = "<model>.fbx",
                                      [MODEL_DAE] = "<model>.dae",
                                      [MODEL_STL] = "<model>.stl"};

/* Assimp would read a text file as far as it goes. A binary one may start with "solid" too, but holds zeros. */
static ng_status check_stl_is_whole(const source *from) {
    enum { COUNT_AT = 80, TRIANGLES_AT = 84, TRIANGLE_BYTES = 50 };
    const char *content = from->content.items;
    size_t size = from->content.count;
    bool is_text = strlen(content) == size;
    if (is_text && !strstr(content, "endsolid"))
        return SOURCE_FAIL(from, WHOLE_FILE, "this is not an STL file, or it is cut off: it has no 'endsolid'");
    if (is_text || size < TRIANGLES_AT) return NG_OK;
    double whole_size = TRIANGLES_AT + TRIANGLE_BYTES * (double)source_little_endian_at(from, COUNT_AT);
    if ((double)size >= whole_size || strstr(content, "endsolid")) return NG_OK;
    return SOURCE_FAIL(from, WHOLE_FILE, "the file is cut off: it has %zu of its %.0f bytes", size, whole_size);
}

/* Assimp reads neither UTF-16 nor, in most formats, a byte-order mark. */
static bool has_byte_order_mark(const source *from) {
    const char *start = from->content.items;
    return starts_with(start, "\xef\xbb\xbf") || starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff");
}

static double metadata_number(const struct aiMetadata *data, const char *key, double otherwise) {
    for (uint32_t n = 0; data && n < data->mNumProperties; n++) {
        const struct aiMetadataEntry *entry = &data->mValues[n];
        if (!is_same_text(data->mKeys[n].data, key)) continue;
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return otherwise;
}

static double unit_of_fbx(const struct aiScene *model) {
    const double centimetres_per_metre = 100;
    return metadata_number(model->mMetaData, "UnitScaleFactor", 1) / centimetres_per_metre;
}

/* Versions of Assimp differ in what they put in the root's matrix. These are turns, so nothing is mirrored. */
static placement root_of_fbx(const struct aiScene *model, double unit) {
    enum { AXIS_X = 0, AXIS_Y = 1, AXIS_Z = 2 };
    double axis = metadata_number(model->mMetaData, "UpAxis", AXIS_Y);
    double up = metadata_number(model->mMetaData, "UpAxisSign", 1) < 0 ? -unit : unit;
    if (axis == AXIS_X) return (placement){{{0, -up, 0, 0}, {up, 0, 0, 0}, {0, 0, unit, 0}}};
    if (axis == AXIS_Z) return (placement){{{unit, 0, 0, 0}, {0, 0, up, 0}, {0, -up, 0, 0}}};
    return (placement){{{unit, 0, 0, 0}, {0, up, 0, 0}, {0, 0, up, 0}}};
}

static const struct aiScene *import(assimp_files *files) {
    static const char *const unwanted[] = {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
                                           AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
                                           AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    for (size_t n = 0; n < NG_COUNT(unwanted); n++) aiSetImportPropertyInteger(settings, unwanted[n], 0);
    /* Otherwise a file with no triangles gets some that show its nodes. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    struct aiFileIO system = ng_assimp_file_system(files);
    const struct aiScene *model = aiImportFileExWithProperties(files->model_alias, 0, &system, settings);
    aiReleasePropertyStore(settings);
    return model;
}

static ng_status explain_failure(const assimp_files *files) {
    const source *from = files->model;
    if (files->failure.status != NG_OK) {
        if (from->error) *from->error = files->failure;
        return ng_source_blame(from, WHOLE_FILE, files->failure.status);
    }
    const char *cause = aiGetErrorString();
    /* That is all that it says of a glTF which it cannot parse. */
    if (files->model_alias == aliases[MODEL_GLTF] && starts_with(cause, "No suitable reader"))
        return SOURCE_FAIL(from, WHOLE_FILE, "the JSON is not valid, is cut off, or has no glTF version in 'asset'");
    return SOURCE_FAIL(from, WHOLE_FILE, "the model is damaged or cut off; Assimp says: %.300s", cause);
}

static ng_status bake(const struct aiScene *model, model_format format, const gltf_outline *outline, skip_list *skip,
                      triangle_list *into, model_tree *tree) {
    for (uint32_t n = 0; n < model->mNumMeshes; n++) {
        const struct aiMesh *mesh = model->mMeshes[n];
        if ((mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) && gltf_has_lost_faces(outline, mesh->mNumFaces))
            return SOURCE_FAIL(into->from, WHOLE_FILE, "the mesh '%.60s' has an index that is out of range",
                               mesh->mName.data);
    }
    if (!model->mRootNode) return NG_OK;
    if (tree) {
        tree->unit = unit_of_fbx(model);
        return ng_list_nodes(model, root_of_fbx(model, 1), skip, tree);
    }
    placement root =
        format == MODEL_FBX ? root_of_fbx(model, unit_of_fbx(model)) : ng_placement_of_node(model->mRootNode);
    return ng_bake_nodes(model, root, skip, into);
}

static ng_status import_and_bake(const source *from, model_format format, const gltf_outline *outline, skip_list *skip,
                                 triangle_list *into, model_tree *tree) {
    assimp_files files = {.model = from, .model_alias = aliases[format]};
    const struct aiScene *model = import(&files);
    bool is_read = model && files.failure.status != NG_ERROR_MEMORY;
    ng_status status = is_read ? bake(model, format, outline, skip, into, tree) : explain_failure(&files);
    aiReleaseImport(model);
    return status;
}

ng_status ng_read_with_assimp(ng_scene *scene, source *from, model_format format, skip_list *skip, triangle_list *into,
                              model_tree *tree) {
    if (has_byte_order_mark(from)) NG_TRY(ng_source_decode(from, NULL));
    if (from->content.count == 0) return SOURCE_FAIL(from, WHOLE_FILE, "the file is empty");
    if (format == MODEL_STL) NG_TRY(check_stl_is_whole(from));
    gltf_outline outline = {{0}};
    ng_status status = NG_OK;
    if (format == MODEL_GLTF || format == MODEL_GLB)
        status = ng_gltf_read_outline(&outline, scene, from, format == MODEL_GLB);
    if (status == NG_OK) status = import_and_bake(from, format, &outline, skip, into, tree);
    ng_gltf_free_outline(&outline, &scene->allocator);
    return status;
}
