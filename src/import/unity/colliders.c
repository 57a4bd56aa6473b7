/* A Unity collider as obstacles, scaled the way that Unity's physics scales it. */
#include "import/unity/unity.h"

#include <cglm/cglm.h>

enum {
    CUBE_MESH = 10202,
    CYLINDER_MESH = 10206,
    SPHERE_MESH = 10207,
    CAPSULE_MESH = 10208,
    PLANE_MESH = 10209,
    QUAD_MESH = 10210
};

/* Shapes here must have some thickness, and Unity's need not. */
#define THINNEST 1e-5

typedef struct placing {
    unity_project *project;
    const char *name;
    ng_obstacle shape;
    double scale[3];
} placing;

double ng_unity_tidy(double value) {
    double power = 1e6;
    for (int digit = 0; digit < 6 && fabs(value) * power >= 1e7; digit++) power /= 10;
    return round(value * power) / power + 0.0;
}

static double tidy_length(double value) {
    return NG_MAX(ng_unity_tidy(fabs(value)), THINNEST);
}

static ng_quat tidy_rotation(ng_quat rotation) {
    /* Floats leave a turn about one axis a hair off it, and a quarter turn up or down worse than that. */
    ng_vec3 degrees = ng_quat_to_euler(rotation), forward = ng_quat_rotate(rotation, (ng_vec3){0, 0, 1});
    if (fabs(forward.x) + fabs(forward.z) < 2e-6) {
        ng_vec3 right = ng_quat_rotate(rotation, (ng_vec3){1, 0, 0});
        degrees = (ng_vec3){forward.y < 0 ? 90 : -90, atan2(-right.z, right.x) * (180 / NG_PI), 0};
    }
    return ng_quat_from_euler(
        (ng_vec3){round(degrees.x * 1e4) / 1e4, round(degrees.y * 1e4) / 1e4, round(degrees.z * 1e4) / 1e4});
}

static ng_status warn(const placing *self, const char *what, const char *why) {
    const loader *load = self->project->load;
    return ng_scene_warn(load->scene, load->from.error, "%s: '%.200s' %s: %s", load->from.name, self->name, what, why);
}

static ng_status add(const placing *self, ng_obstacle shape) {
    const loader *load = self->project->load;
    shape.rotation = tidy_rotation(shape.rotation);
    if (ng_obstacle_check(&shape, NULL) != NG_OK) return warn(self, "is left out", "its transform is out of range");
    return ng_source_blame(&load->from, WHOLE_FILE,
                           ng_scene_add_obstacle(load->scene, self->name, &shape, load->from.error));
}

static ng_status add_box(const placing *self, double x, double y, double z) {
    ng_obstacle box = self->shape;
    box.shape = NG_SHAPE_BOX;
    box.size =
        (ng_vec3){tidy_length(x * self->scale[0]), tidy_length(y * self->scale[1]), tidy_length(z * self->scale[2])};
    return add(self, box);
}

static ng_status add_sphere(const placing *self, double radius) {
    ng_obstacle sphere = self->shape;
    sphere.radius = tidy_length(radius * fmax(self->scale[0], fmax(self->scale[1], self->scale[2])));
    return add(self, sphere);
}

static ng_status add_capsule(const placing *self, double radius, double height, int axis) {
    static const ng_vec3 from_upright[] = {{0, 0, 90}, {0, 0, 0}, {90, 0, 0}};
    ng_obstacle capsule = self->shape;
    capsule.shape = NG_SHAPE_CAPSULE;
    capsule.rotation = ng_quat_multiply(capsule.rotation, ng_quat_from_euler(from_upright[axis]));
    capsule.radius = tidy_length(radius * fmax(self->scale[(axis + 1) % 3], self->scale[(axis + 2) % 3]));
    capsule.height = fmax(tidy_length(height * self->scale[axis]), 2 * capsule.radius);
    return add(self, capsule);
}

static bool are_equal(double a, double b) {
    return fabs(a - b) <= 1e-4 * fmax(a, b);
}

/* Unity's cylinder has 20 sides, so it is exactly ten boxes, each through two opposite sides. */
static ng_status add_cylinder(const placing *self) {
    enum { BOXES = 10 };
    bool is_round = are_equal(self->scale[0], self->scale[2]);
    if (!is_round) NG_TRY(warn(self, "is approximated", "a stretched cylinder mesh becomes a stack of boxes"));
    for (int n = 0; n < BOXES; n++) {
        placing slat = *self;
        double half_side = NG_PI / (2 * BOXES);
        if (is_round)
            slat.shape.rotation =
                ng_quat_multiply(self->shape.rotation, ng_quat_from_euler((ng_vec3){0, (n + 0.5) * 180 / BOXES, 0}));
        NG_TRY(is_round ? add_box(&slat, cos(half_side), 2, sin(half_side))
                        : add_box(&slat, cos(n * half_side), 2, sin((n + 1) * half_side)));
    }
    return NG_OK;
}

static ng_status add_mesh(const placing *self, double mesh, bool is_unwalkable) {
    bool is_uniform = are_equal(self->scale[0], self->scale[1]) && are_equal(self->scale[1], self->scale[2]);
    if ((mesh == SPHERE_MESH || mesh == CAPSULE_MESH) && !is_uniform && is_unwalkable)
        NG_TRY(warn(self, "is approximated", "a stretched round mesh becomes the capsule around it"));
    int longest = self->scale[0] > self->scale[1] ? 0 : 1;
    if (self->scale[2] > self->scale[longest]) longest = 2;
    if (mesh == CUBE_MESH) return add_box(self, 1, 1, 1);
    if (mesh == PLANE_MESH) return add_box(self, 10, 0, 10);
    if (mesh == QUAD_MESH) return add_box(self, 1, 1, 0);
    if (mesh == CYLINDER_MESH) return add_cylinder(self);
    if (mesh == CAPSULE_MESH) return add_capsule(self, 0.5, 2, 1);
    if (mesh == SPHERE_MESH) return is_uniform ? add_sphere(self, 0.5) : add_capsule(self, 0.5, 1, longest);
    return is_unwalkable && mesh != NO_MESH ? warn(self, "is left out", "its mesh collider is not on a built-in shape")
                                            : NG_OK;
}

/* The centre goes through the whole matrix. The shape is never sheared: it takes the diagonal of what the rotation
 * leaves. */
static void place(placing *self, const unity_pose *pose, const double *center) {
    mat4 matrix, unturned;
    versor rotation, back;
    vec3 position;
    memcpy(matrix, pose->matrix, sizeof matrix);
    memcpy(rotation, pose->rotation, sizeof rotation);
    glm_mat4_mulv3(matrix, (vec3){(float)center[0], (float)center[1], (float)center[2]}, 1, position);
    glm_quat_conjugate(rotation, back);
    glm_quat_mat4(back, unturned);
    glm_mat4_mul(unturned, matrix, unturned);
    for (int axis = 0; axis < 3; axis++) self->scale[axis] = fabsf(unturned[axis][axis]);
    self->shape.position =
        (ng_vec3){ng_unity_tidy(position[0]), ng_unity_tidy(position[1]), ng_unity_tidy(position[2])};
    self->shape.rotation = (ng_quat){rotation[0], rotation[1], rotation[2], rotation[3]};
}

static const char *reason_to_leave_out(const unity_project *project, const unity_object *collider,
                                       const unity_pose *pose) {
    if (collider->class_id == PREFAB_INSTANCE) return unity_string(project, collider->name);
    if (collider->class_id == TERRAIN_COLLIDER) return "it is a terrain";
    if (collider->class_id == WHEEL_COLLIDER) return "it is a wheel collider";
    if (collider->class_id == COLLIDER_2D) return "it is a 2D collider, which CheckSphere does not see";
    return pose->is_unplaced ? "it is part of a model or a missing prefab, so its place and size are not known" : NULL;
}

ng_status ng_unity_add_collider(unity_project *project, const unity_object *collider, const unity_object *owner,
                                const unity_pose *pose) {
    const unity_collider *shape = &collider->collider;
    if (!pose->is_active || collider->is_removed || collider->is_on == 0 ||
        (shape->is_trigger != 0 && !project->hits_triggers))
        return NG_OK;
    placing self = {.project = project, .name = unity_string(project, owner->name)};
    bool is_unwalkable =
        owner->layer == UNKNOWN_LAYER || (project->load->scene->world.unwalkable >> layer_of(owner) & 1);
    const char *reason = reason_to_leave_out(project, collider, pose);
    if (reason) return is_unwalkable ? warn(&self, "is left out", reason) : NG_OK;
    ng_obstacle_init(&self.shape, sizeof self.shape);
    self.shape.layer = layer_of(owner);
    place(&self, pose, shape->center);
    if (collider->class_id == MESH_COLLIDER) return add_mesh(&self, shape->mesh, is_unwalkable);
    if (collider->class_id == BOX_COLLIDER) return add_box(&self, shape->size[0], shape->size[1], shape->size[2]);
    if (collider->class_id == SPHERE_COLLIDER) return add_sphere(&self, shape->radius);
    return add_capsule(&self, shape->radius, shape->height, (int)ng_clamp(shape->axis, 0, 2));
}
