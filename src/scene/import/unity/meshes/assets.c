#include "scene/import/unity/meshes/assets.h"

#include "scene/import/identify.h"
#include "scene/import/mesh_file.h"
#include "scene/import/unity/meshes/draft.h"
#include "scene/import/unity/meshes/models.h"
#include "scene/import/unity/meshes/terrain.h"
#include "scene/import/unity/parse.h"
#include "scene/import/unity/project.h"

enum { CYLINDER_SIDES = 20, ROUND_SIDES = 24, RINGS_A_CAP = 6 };

/* A point of the outline that is turned about y. */
typedef struct ring {
    double radius, y;
} ring;

static ng_vec3 point_on(ring own, double degrees) {
    return ng_quat_rotate(ng_quat_from_euler((ng_vec3){0, degrees, 0}), (ng_vec3){0, own.y, own.radius});
}

/* The rings go upwards. */
static ng_status turn_outline(mesh_draft *draft, const ring *rings, size_t count, int sides, double first_degrees) {
    for (size_t n = 0; n + 1 < count; n++) {
        for (int side = 0; side < sides; side++) {
            double from = first_degrees + 360.0 * side / sides;
            double to = first_degrees + 360.0 * ((side + 1) % sides) / sides;
            const ng_vec3 corners[] = {point_on(rings[n], from), point_on(rings[n], to), point_on(rings[n + 1], to),
                                       point_on(rings[n + 1], from)};
            NG_TRY(ng_draft_add_face(draft, corners, NG_COUNT(corners)));
        }
    }
    return NG_OK;
}

static ng_status add_prism(mesh_draft *draft, double radius, double half_height, int sides, double first_degrees) {
    const ring rings[] = {{0, -half_height}, {radius, -half_height}, {radius, half_height}, {0, half_height}};
    return turn_outline(draft, rings, NG_COUNT(rings), sides, first_degrees);
}

static ng_status add_capsule(mesh_draft *draft, double half_spine) {
    ring rings[2 * (RINGS_A_CAP + 1)];
    for (size_t n = 0; n <= RINGS_A_CAP; n++) {
        ng_vec3 point = point_on((ring){0.5, 0}, 90.0 * (double)n / RINGS_A_CAP);
        rings[n] = (ring){point.x, -half_spine - point.z};
        rings[NG_COUNT(rings) - 1 - n] = (ring){point.x, half_spine + point.z};
    }
    return turn_outline(draft, rings, NG_COUNT(rings), ROUND_SIDES, 0);
}

static ng_status add_shape(mesh_draft *draft, int64_t id) {
    if (id == CUBE_MESH) return add_prism(draft, NG_SQRT2 / 2, 0.5, 4, 45);
    if (id == CYLINDER_MESH) return add_prism(draft, 0.5, 1, CYLINDER_SIDES, 0);
    return add_capsule(draft, id == CAPSULE_MESH ? 0.5 : 0);
}

ng_status ng_unity_make_built_in_mesh(unity_project *project, int64_t id, uint32_t *mesh) {
    mesh_draft draft;
    ng_begin_draft(&draft, project);
    return ng_finish_draft(&draft, add_shape(&draft, id), mesh);
}

static ng_status parse_text_asset(unity_project *project, source *from, unity_asset *asset) {
    if (!is_unity_text(from)) return SOURCE_FAIL(from, WHOLE_FILE, "it is binary; %s", UNITY_BINARY_ADVICE);
    NG_TRY(ng_source_decode(from, NULL));
    ng_error *for_scene = project->error;
    project->error = from->error;
    ng_status status = ng_unity_parse(project, asset, from);
    project->error = for_scene;
    return status;
}

/* The file's `mesh` is then what stands for any that it lacks. */
static ng_status read_text_asset(unity_project *project, uint32_t file) {
    unity_asset *asset;
    unity_source read;
    uint32_t reason;
    project->files.items[file].asset = (uint32_t)project->assets.count;
    NG_TRY(ng_unity_add_asset(project, unity_string(project, project->files.items[file].path), &asset));
    ng_status status = ng_unity_open_source(project, file, "", &read);
    if (status == NG_OK) status = parse_text_asset(project, &read.from, asset);
    status = ng_unity_excuse(project, &read.from, status, "its mesh's file", &reason);
    ng_unity_close_source(&read);
    NG_TRY(status);
    return ng_add_unread_mesh(project,
                              reason ? unity_string(project, reason) : "its mesh is not in the file that it names",
                              &project->files.items[file].mesh);
}

ng_status ng_unity_find_mesh(unity_project *project, unity_reference wanted, uint32_t *mesh) {
    uint32_t file;
    NG_TRY(ng_unity_find_file(project, wanted.guid, &file));
    if (file == NO_OBJECT) return ng_add_unread_mesh(project, "its mesh's file is missing", mesh);
    const char *path = unity_string(project, project->files.items[file].path);
    if (!has_ending(path, ".asset") && !has_ending(path, ".mesh") && !has_ending(path, ".prefab"))
        return ng_unity_find_model_mesh(project, file, wanted.id, mesh);
    if (project->files.items[file].asset == NO_OBJECT) NG_TRY(read_text_asset(project, file));
    const unity_file *found = &project->files.items[file];
    const unity_asset *asset = project->assets.items[found->asset];
    for (size_t n = 0; n < asset->objects.count; n++) {
        *mesh = asset->objects.items[n].mesh;
        if (asset->objects.items[n].class_id == MESH && asset->objects.items[n].id == wanted.id) return NG_OK;
    }
    *mesh = found->mesh;
    return *mesh == NO_OBJECT ? ng_add_unread_mesh(project, "its mesh is not in the file that it names", mesh) : NG_OK;
}

static ng_status read_terrain(unity_project *project, uint32_t file, unity_mesh *made) {
    unity_source read;
    unity_terrain terrain = {.mesh = NULL};
    ng_status status = ng_unity_open_source(project, file, "", &read);
    if (status == NG_OK) status = ng_unity_read_terrain(&read.from, &terrain);
    *made = (unity_mesh){.surface = terrain.mesh, .size = terrain.size, .has_trees = terrain.has_trees};
    status = ng_unity_excuse(project, &read.from, status, "its terrain data", &made->why_unread);
    if (status == NG_OK && terrain.mesh)
        status = ng_scene_keep_heightmap(project->load->scene, read.from.name, terrain.mesh, project->error);
    ng_unity_close_source(&read);
    return status;
}

ng_status ng_unity_find_terrain(unity_project *project, unity_reference wanted, uint32_t *mesh) {
    uint32_t file;
    NG_TRY(ng_unity_find_file(project, wanted.guid, &file));
    if (file == NO_OBJECT) return ng_add_unread_mesh(project, "its terrain data is missing", mesh);
    uint32_t *known = &project->files.items[file].terrain;
    if (*known == NO_OBJECT) {
        NG_TRY(ng_add_unread_mesh(project, "", known));
        NG_TRY(read_terrain(project, file, &project->meshes.items[*known]));
    }
    *mesh = *known;
    return NG_OK;
}
