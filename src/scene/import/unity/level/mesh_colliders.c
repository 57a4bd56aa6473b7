#include "scene/import/unity/level/mesh_colliders.h"

#include "scene/import/model/hull.h"
#include "scene/import/unity/meshes/assets.h"
#include "scene/import/unity/meshes/draft.h"
#include "scene/import/unity/meshes/embedded.h"

/* As a share of the largest scale: the least that is a real difference, and not a float's rounding. */
#define SLIGHT 1e-4

ng_status ng_unity_find_built_in_mesh(unity_level *level, int64_t id, uint32_t *mesh) {
    uint32_t *known = &level->built_in_meshes[id == CUBE_MESH ? 0 : id - CYLINDER_MESH + 1];
    if (*known == 0) {
        NG_TRY(ng_unity_make_built_in_mesh(&level->project, id, mesh));
        *known = *mesh + 1;
    }
    *mesh = *known - 1;
    return NG_OK;
}

static double largest_scale(const placing *self) {
    return fmax(self->scale[0], fmax(self->scale[1], self->scale[2]));
}

static bool is_uniform(const placing *self) {
    return fmin(self->scale[0], fmin(self->scale[1], self->scale[2])) >= (1 - SLIGHT) * largest_scale(self);
}

static bool is_skewed(const placing *self) {
    double skew = 0;
    for (int row = 0; row < 3; row++)
        skew = fmax(skew, fmax(fabs(self->stretch[row][(row + 1) % 3]), fabs(self->stretch[row][(row + 2) % 3])));
    return skew > SLIGHT * largest_scale(self);
}

/* `stretch` may be NULL. A mirror's faces are wound back. */
static ng_status copy_to_draft(mesh_draft *draft, const ng_mesh *mesh, const double (*stretch)[3]) {
    ng_vec3 corners[3];
    for (size_t n = 0; ng_mesh_copy_triangles(mesh, n, 1, corners) == 1; n++) {
        for (ng_vec3 *each = corners; stretch && each < corners + NG_COUNT(corners); each++) {
            double moved[3];
            for (int row = 0; row < 3; row++)
                moved[row] = stretch[row][0] * each->x + stretch[row][1] * each->y + stretch[row][2] * each->z;
            *each = vec3_of(moved);
        }
        if (stretch && stretch[0][0] * stretch[1][1] * stretch[2][2] < 0) NG_SWAP(ng_vec3, corners[0], corners[1]);
        NG_TRY(ng_draft_add_face(draft, corners, NG_COUNT(corners)));
    }
    return NG_OK;
}

/* A flat mesh has none, and stands for its own. */
static ng_status make_hull(unity_project *project, uint32_t number) {
    mesh_draft draft;
    bool has_hull = false;
    uint32_t made;
    ng_begin_draft(&draft, project);
    ng_status status = copy_to_draft(&draft, project->meshes.items[number].surface, NULL);
    if (status == NG_OK) status = ng_wrap_in_hull(&draft.triangles, &has_hull);
    NG_TRY(ng_finish_draft(&draft, status, &made));
    unity_mesh *own = &project->meshes.items[number];
    ng_mesh *hull = project->meshes.items[made].surface;
    own->hull = ng_mesh_retain(has_hull && hull ? hull : own->surface);
    return NG_OK;
}

static double signed_length(double value) {
    return copysign(tidy_length(value), value);
}

/* Unlike other colliders, a mesh is sheared by a stretched parent. */
static ng_status add_mesh(const placing *self, uint32_t number) {
    unity_project *project = &self->level->project;
    bool is_convex = self->collider->collider.is_convex != 0;
    if (project->meshes.items[number].surface && is_convex && !project->meshes.items[number].hull)
        NG_TRY(make_hull(project, number));
    ng_obstacle shape = self->shape;
    shape.shape = NG_SHAPE_MESH;
    shape.flags = is_convex ? 0 : NG_OBSTACLE_HOLLOW;
    shape.mesh = is_convex ? project->meshes.items[number].hull : project->meshes.items[number].surface;
    if (shape.mesh && is_skewed(self)) {
        mesh_draft draft;
        ng_begin_draft(&draft, project);
        NG_TRY(ng_finish_draft(&draft, copy_to_draft(&draft, shape.mesh, self->stretch), &number));
        shape.mesh = project->meshes.items[number].surface;
    } else {
        shape.size = (ng_vec3){signed_length(self->stretch[0][0]), signed_length(self->stretch[1][1]),
                               signed_length(self->stretch[2][2])};
    }
    if (shape.mesh) return ng_placing_add(self, shape);
    return ng_placing_note(self, FATE_LEFT_OUT, unity_string(project, project->meshes.items[number].why_unread));
}

/* Unity bakes floors inside a render mesh too. One with no room for them may as well be solid. */
static bool is_too_small_to_enter(const placing *self) {
    return self->collider->class_id == MESH_FILTER &&
           fmin(self->scale[0], fmin(self->scale[1], self->scale[2])) < self->level->navigation.types[0].height;
}

static ng_status add_built_in_mesh(const placing *self, int64_t id) {
    bool is_plain_solid = (self->collider->collider.is_convex != 0 || is_too_small_to_enter(self)) && !is_skewed(self);
    if (id == PLANE_MESH) return ng_placing_add_box(self, 10, 0, 10);
    if (id == QUAD_MESH) return ng_placing_add_box(self, 1, 1, 0);
    if (id == CUBE_MESH && is_plain_solid) return ng_placing_add_box(self, 1, 1, 1);
    if (id == SPHERE_MESH && is_plain_solid && is_uniform(self)) return ng_placing_add_sphere(self, 0.5);
    if (id == CAPSULE_MESH && is_plain_solid && is_uniform(self)) return ng_placing_add_capsule(self, 0.5, 2, 1);
    if (id != CUBE_MESH && id != CYLINDER_MESH && id != SPHERE_MESH && id != CAPSULE_MESH)
        return ng_placing_note(self, FATE_LEFT_OUT, "its mesh is a built-in one that is not known");
    uint32_t mesh;
    NG_TRY(ng_unity_find_built_in_mesh(self->level, id, &mesh));
    return add_mesh(self, mesh);
}

ng_status ng_unity_add_mesh_collider(const placing *self) {
    unity_project *project = &self->level->project;
    const unity_object *objects = self->level->objects;
    unity_reference wanted = self->collider->data;
    uint32_t embedded = self->collider->links[LINK_MESH].object;
    uint32_t mesh;
    if (starts_with(unity_string(project, wanted.guid), "0000000000000000")) return add_built_in_mesh(self, wanted.id);
    if (wanted.guid)
        NG_TRY(ng_unity_find_mesh(project, wanted, &mesh));
    else if (embedded != NO_OBJECT && objects[embedded].class_id == MESH)
        mesh = objects[embedded].mesh;
    else if (self->node->mesh_script != NO_OBJECT)
        NG_TRY(ng_unity_find_built_mesh(project, &objects[self->node->mesh_script], &mesh));
    else
        return ng_placing_note(self, FATE_LEFT_OUT,
                               self->collider->class_id == MESH_FILTER
                                   ? "its mesh filter has no mesh in the file; a script may give it one"
                                   : "its mesh collider has no mesh in the file; a script may give it one");
    return add_mesh(self, mesh);
}

/* A terrain is never turned or scaled, and its corner is at its object. */
ng_status ng_unity_add_terrain_collider(const placing *self) {
    unity_project *project = &self->level->project;
    uint32_t number;
    NG_TRY(ng_unity_find_terrain(project, self->collider->data, &number));
    const unity_mesh *terrain = &project->meshes.items[number];
    if (!terrain->surface) return ng_placing_note(self, FATE_LEFT_OUT, unity_string(project, terrain->why_unread));
    if (terrain->has_trees && self->collider->collider.has_tree_colliders != 0)
        NG_TRY(ng_placing_note(self, FATE_APPROXIMATED, "the trees of a terrain are not read"));
    ng_obstacle shape = self->shape;
    shape.shape = NG_SHAPE_MESH;
    shape.mesh = terrain->surface;
    shape.rotation = (ng_quat){0, 0, 0, 1};
    shape.size = (ng_vec3){tidy_length(terrain->size.x), tidy_length(terrain->size.y), tidy_length(terrain->size.z)};
    shape.position.x += shape.size.x / 2;
    shape.position.z += shape.size.z / 2;
    return ng_placing_add(self, shape);
}
