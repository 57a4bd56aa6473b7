#include "scene/import/unity/level/placing.h"

#include "scene/import/unity/level/navigation.h"

#include <cglm/cglm.h>

/* Across, in Unity's metres: a collider on a path's start or goal that is any wider is no body or marker. */
#define WIDEST_MARKER 2.5

placing ng_begin_placing(unity_level *level, uint32_t collider) {
    const unity_object *owner = &level->objects[owner_of(level, collider)];
    const ng_world_desc *world = &level->project.load->scene->world;
    placing self = {.level = level,
                    .collider = &level->objects[collider],
                    .node = known_node_of(level, collider),
                    .name = owner->name};
    /* The parts of a model that cannot be read may have been put on any layer. */
    bool is_unknown = owner->layer == UNKNOWN_LAYER ||
                      (self.node->pose.is_guessed &&
                       (self.collider->class_id == MESH_COLLIDER || self.collider->class_id == MESH_FILTER));
    self.matters = is_unknown || ((world->unwalkable | world->ground | level->region_layers) >> layer_of(owner) & 1);
    mat4 matrix, unturned;
    versor rotation, back;
    memcpy(matrix, self.node->pose.matrix, sizeof matrix);
    memcpy(rotation, self.node->pose.rotation, sizeof rotation);
    glm_quat_conjugate(rotation, back);
    glm_quat_mat4(back, unturned);
    glm_mat4_mul(unturned, matrix, unturned);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) self.stretch[row][column] = unturned[column][row];
        self.scale[row] = fabs(self.stretch[row][row]);
    }
    ng_obstacle_init(&self.shape, sizeof self.shape);
    self.shape.layer = layer_of(owner);
    const double *center =
        self.collider->class_id == SCRIPT ? self.collider->script.center : self.collider->collider.center;
    self.shape.position = ng_unity_place_point(level, &self.node->pose, vec3_of(center));
    self.shape.rotation = rotation_of(self.node);
    return self;
}

static const char *spelt_name(const placing *self) {
    return unity_string(&self->level->project, self->name);
}

ng_status ng_placing_note(const placing *self, fate verdict, const char *reason) {
    return self->matters ? ng_unity_note(&self->level->notes, spelt_name(self), verdict, reason) : NG_OK;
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

/* On a flat world it blocks as it does in the game. On ground, where nearly all layers do, its own path never starts.
 */
static bool is_body_on_ground(const placing *self, const ng_obstacle *shape) {
    const loader *load = self->level->project.load;
    ng_vec3 low, high;
    if (!load->scene->world.ground || !self->matters || self->collider->class_id == SCRIPT) return false;
    return self->node->pose.is_in_walker ||
           (self->node->is_path_end && ng_obstacle_bounds(shape, &low, &high, NULL) == NG_OK &&
            fmax(high.x - low.x, high.z - low.z) <= WIDEST_MARKER);
}

ng_status ng_unity_add_obstacle(const unity_level *level, uint32_t name, const ng_obstacle *shape) {
    const loader *load = level->project.load;
    return ng_source_blame(
        &load->from, WHOLE_FILE,
        ng_scene_add_obstacle(load->scene, unity_string(&level->project, name), shape, load->from.error));
}

/* It is ground if any type may walk on it. What its areas need besides is added once all the ground is known. */
static ng_status add_on_ground(const placing *self, const ng_obstacle *shape) {
    unity_level *level = self->level;
    marked_shape marked = {.shape = *shape, .name = self->name, .is_volume = self->collider->class_id == SCRIPT};
    ground_bounds bounds;
    NG_TRY(ng_obstacle_bounds(shape, &bounds.low, &bounds.high, level->project.error));
    memset(marked.areas.of_type, AREA_NOT_WALKABLE, sizeof marked.areas.of_type);
    if (self->collider->class_id != NAV_MESH_OBSTACLE)
        marked.areas = ng_unity_areas_of(level, (uint32_t)(self->collider - level->objects), &bounds);
    bool is_walked = false, is_marked = marked.is_volume, is_missed = false;
    for (size_t n = 0; n < level->navigation.type_count; n++) {
        int area = (int)marked.areas.of_type[n];
        is_walked = is_walked || (area != NO_AREA && area != AREA_NOT_WALKABLE && !marked.is_volume);
        is_marked = is_marked || area > 0;
        is_missed = is_missed || area == NO_AREA;
    }
    if (is_marked && !NG_APPEND(level->project.allocator, level->navigation.marked, marked))
        return NG_OUT_OF_MEMORY(level->project.error);
    if (is_walked && is_missed)
        NG_TRY(
            ng_placing_note(self, FATE_COUNTED, "it is baked for only some types of agent, and all share one ground"));
    if (!is_walked) return NG_OK;
    if (is_upright_box(shape)) bounds.low.y = bounds.high.y;
    ground_bounds clipped = bounds;
    ng_unity_clip_to_surfaces(level, &clipped);
    if (clipped.low.y > bounds.low.y || clipped.high.y < bounds.high.y)
        NG_TRY(
            ng_placing_note(self, FATE_APPROXIMATED, "it may be walked on above and below its surface's volume too"));
    return ng_unity_add_obstacle(level, self->name, shape);
}

ng_status ng_placing_add(const placing *self, ng_obstacle shape) {
    const loader *load = self->level->project.load;
    shape.rotation = tidy_rotation(shape.rotation);
    if (ng_obstacle_check(&shape, NULL) != NG_OK)
        return ng_placing_note(self, FATE_LEFT_OUT, "its place or size is out of range, or not a number");
    if (is_body_on_ground(self, &shape))
        return ng_placing_note(self, FATE_LEFT_OUT,
                               "it walks, or marks the end of a path, and is no part of the level");
    return load->scene->world.ground ? add_on_ground(self, &shape)
                                     : ng_unity_add_obstacle(self->level, self->name, &shape);
}

ng_status ng_placing_add_box(const placing *self, double x, double y, double z) {
    ng_obstacle box = self->shape;
    box.shape = NG_SHAPE_BOX;
    box.size =
        (ng_vec3){tidy_length(x * self->scale[0]), tidy_length(y * self->scale[1]), tidy_length(z * self->scale[2])};
    return ng_placing_add(self, box);
}

ng_status ng_placing_add_sphere(const placing *self, double radius) {
    ng_obstacle sphere = self->shape;
    sphere.radius = tidy_length(radius * fmax(self->scale[0], fmax(self->scale[1], self->scale[2])));
    return ng_placing_add(self, sphere);
}

ng_status ng_placing_add_capsule(const placing *self, double radius, double height, int axis) {
    static const ng_vec3 from_upright[] = {{0, 0, 90}, {0, 0, 0}, {90, 0, 0}};
    ng_obstacle capsule = self->shape;
    capsule.shape = NG_SHAPE_CAPSULE;
    capsule.rotation = ng_quat_multiply(capsule.rotation, ng_quat_from_euler(from_upright[axis]));
    capsule.radius = tidy_length(radius * fmax(self->scale[(axis + 1) % 3], self->scale[(axis + 2) % 3]));
    capsule.height = tidy_length(height * self->scale[axis]);
    if (capsule.height < 2 * capsule.radius) capsule.height = 2 * capsule.radius;
    return ng_placing_add(self, capsule);
}
