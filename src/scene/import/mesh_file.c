#include "scene/import/mesh_file.h"

#include "scene/import/model/model.h"
#include "scene/import/raster/heightmap.h"
#include "scene/io/files.h"

/* All that makes two readings of a file differ. */
typedef struct reading {
    bool is_heightmap;
    uint32_t up;
    const char *skip;
} reading;

static const ng_mesh_file default_file = {.struct_size = sizeof(ng_mesh_file)};

void ng_mesh_file_init(ng_mesh_file *file, size_t size) {
    ng_struct_export(file, size, &default_file, sizeof default_file);
}

static ng_status read_and_keep(ng_scene *scene, source *from, reading how, ng_mesh **mesh) {
    scene_mesh made = {.up = how.up, .is_heightmap = how.is_heightmap};
    NG_TRY(ng_source_refuse_pointer(from));
    NG_TRY(ng_scene_keep_file(scene, from->name, &made.file, from->error));
    NG_TRY(ng_scene_keep_string(scene, how.skip, &made.skip, from->error));
    if (!NG_RESERVE(&scene->allocator, scene->meshes, scene->meshes.count + 1)) return NG_OUT_OF_MEMORY(from->error);
    NG_TRY(how.is_heightmap ? ng_read_heightmap(scene, from, &made.mesh)
                            : ng_read_model(scene, from, how.up, how.skip, &made.mesh));
    scene->meshes.items[scene->meshes.count++] = made;
    *mesh = made.mesh;
    return NG_OK;
}

ng_status ng_scene_read_model(ng_scene *scene, source *from, uint32_t up, const char *skip, ng_mesh **mesh) {
    return read_and_keep(scene, from, (reading){.up = up, .skip = skip}, mesh);
}

ng_status ng_scene_keep_heightmap(ng_scene *scene, const char *file, ng_mesh *mesh, ng_error *error) {
    scene_mesh made = {.mesh = mesh, .is_heightmap = true};
    NG_TRY(ng_scene_keep_file(scene, file, &made.file, error));
    if (!NG_APPEND(&scene->allocator, scene->meshes, made)) return NG_OUT_OF_MEMORY(error);
    ng_mesh_retain(mesh);
    return NG_OK;
}

/* `found` gets NULL if the scene has not read the file in this way. */
static ng_status find_read(const ng_scene *scene, const char *file, reading how, ng_mesh **found, ng_error *error) {
    text path = {.allocator = &scene->allocator};
    bool exists = ng_text_add_real_path(&path, file);
    bool failed = path.failed;
    *found = NULL;
    for (size_t n = 0; exists && !failed && !*found && n < scene->meshes.count; n++) {
        const scene_mesh *each = &scene->meshes.items[n];
        if (each->is_heightmap == how.is_heightmap && each->up == how.up &&
            is_same_text(scene_string(scene, each->file), text_string(&path)) &&
            is_same_text(scene_string(scene, each->skip), how.skip))
            *found = each->mesh;
    }
    ng_text_free(&path);
    return failed ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

static ng_status find_or_read(ng_scene *scene, const char *file, reading how, ng_mesh **mesh, ng_error *error) {
    NG_TRY(find_read(scene, file, how, mesh, error));
    if (*mesh) return NG_OK;
    const source here = {.name = "", .content = {.allocator = &scene->allocator}, .error = error};
    source from;
    text path = {.allocator = &scene->allocator};
    ng_status status = ng_source_read_beside(&from, &here, file, &path);
    if (status == NG_OK) status = read_and_keep(scene, &from, how, mesh);
    ng_text_free(&from.content);
    ng_text_free(&path);
    return status;
}

static ng_status check_file(const ng_mesh_file *file, ng_error *error) {
    NG_TRY(ng_check_flags(file->flags, NG_MESH_FILE_HEIGHTMAP, "flags", error));
    NG_TRY(ng_check_choice(file->up, NG_UP_Z, "up", error));
    if (!file->file || !*file->file) return NG_REFUSE(error, "file needs a name");
    if ((file->flags & NG_MESH_FILE_HEIGHTMAP) && (file->up != NG_UP_Y || file->skip_count > 0))
        return NG_REFUSE(error, "up and skip are for a model, not a heightmap");
    if (file->skip_count > 0) NG_REQUIRE(file->skip, error);
    for (uint32_t n = 0; n < file->skip_count; n++) {
        if (!file->skip[n] || !*file->skip[n] || strchr(file->skip[n], '\n'))
            return NG_REFUSE(error, "skip must hold names, each of one line");
    }
    return NG_OK;
}

ng_status ng_scene_load_mesh(ng_scene *scene, const ng_mesh_file *file, ng_mesh **mesh, ng_error *error) {
    NG_REQUIRE(scene, error);
    NG_REQUIRE(mesh, error);
    ng_mesh_file ours = default_file;
    NG_TRY(ng_struct_import(&ours, sizeof ours, file, "file", error));
    NG_TRY(check_file(&ours, error));
    text skip = {.allocator = &scene->allocator};
    for (uint32_t n = 0; n < ours.skip_count; n++) ng_text_format(&skip, "%s\n", ours.skip[n]);
    reading how = {ours.flags & NG_MESH_FILE_HEIGHTMAP, ours.up, text_string(&skip)};
    size_t warnings_before = scene->warnings.count;
    ng_mesh *found = NULL;
    ng_status status = skip.failed ? NG_OUT_OF_MEMORY(error) : find_or_read(scene, ours.file, how, &found, error);
    ng_text_free(&skip);
    if (status == NG_OK)
        *mesh = found;
    else
        scene->warnings.count = warnings_before;
    return status;
}
