#include "scene/import/unity/level/hierarchy.h"

#include "scene/import/unity/meshes/embedded.h"

#include <cglm/cglm.h>

double ng_unity_tidy(double value) {
    double power = 1e6;
    for (int digit = 0; digit < 6 && fabs(value) * power >= 1e7; digit++) power /= 10;
    return round(value * power) / power + 0.0;
}

ng_vec3 ng_unity_place_point(const unity_level *self, const unity_pose *pose, ng_vec3 point) {
    mat4 matrix;
    vec3 placed;
    memcpy(matrix, pose->matrix, sizeof matrix);
    glm_mat4_mulv3(matrix, (vec3){(float)point.x, (float)point.y, (float)point.z}, 1, placed);
    ng_vec3 made = {ng_unity_tidy(placed[0]), ng_unity_tidy(placed[1]), ng_unity_tidy(placed[2])};
    return self->is_2d ? (ng_vec3){made.x, 0, made.y} : made;
}

/* Returns whether all are numbers. */
static bool to_floats(const double *from, float *to, int count) {
    bool are_numbers = true;
    for (int n = 0; n < count; n++) {
        are_numbers = are_numbers && !isnan(from[n]);
        to[n] = isnan(from[n]) ? 1 : (float)ng_clamp(from[n], -1e30, 1e30);
    }
    return are_numbers;
}

static void inherit(unity_pose *own, const unity_pose *parent) {
    own->is_active = own->is_active && parent->is_active;
    own->is_unplaced = own->is_unplaced || parent->is_unplaced;
    own->is_guessed = own->is_guessed || parent->is_guessed;
    own->is_not_finite = own->is_not_finite || parent->is_not_finite;
    own->is_in_walker = own->is_in_walker || parent->is_in_walker;
    if (own->composite == NO_OBJECT) own->composite = parent->composite;
    if (own->rigidbody_2d == NO_OBJECT) own->rigidbody_2d = parent->rigidbody_2d;
    if (own->baker == NO_OBJECT) own->baker = parent->baker;
    if (own->tile_grid == NO_OBJECT) own->tile_grid = parent->tile_grid;
}

static void compose(const unity_level *self, uint32_t game_object, const unity_pose *parent) {
    unity_node *place = node_of(self, game_object);
    const unity_object *object = &self->objects[game_object];
    const unity_object *transform = &self->objects[place->transform];
    vec3 position, scale;
    mat4 matrix;
    versor turn, rotation;
    bool is_finite = to_floats(transform->transform.position, position, 3);
    is_finite = to_floats(transform->transform.scale, scale, 3) && is_finite;
    is_finite = to_floats(transform->transform.rotation, turn, 4) && is_finite;
    memcpy(matrix, parent->matrix, sizeof matrix);
    memcpy(rotation, parent->rotation, sizeof rotation);
    glm_quat_normalize(turn);
    glm_translate(matrix, position);
    glm_quat_rotate(matrix, turn, matrix);
    glm_scale(matrix, scale);
    /* Seen through a mirror, a turn goes the other way about the two axes that lie in the mirror. */
    for (int axis = 0; axis < 3; axis++) {
        if (parent->mirrored[(axis + 1) % 3] != parent->mirrored[(axis + 2) % 3]) turn[axis] = -turn[axis];
        place->pose.mirrored[axis] = parent->mirrored[axis] != (scale[axis] < 0);
    }
    versor combined;
    glm_quat_mul(rotation, turn, combined);
    memcpy(place->pose.matrix, matrix, sizeof matrix);
    memcpy(place->pose.rotation, combined, sizeof combined);
    place->pose.is_active = object->is_on != 0 && !object->is_removed;
    place->pose.is_unplaced = transform->is_unplaced;
    place->pose.is_guessed = transform->is_guessed;
    place->pose.is_not_finite = !is_finite;
    inherit(&place->pose, parent);
    place->state = POSED;
}

/* Up to the first ancestor that has a pose, then down again, with no recursion: a hierarchy can be any depth. */
static ng_status pose_with_ancestors(const unity_level *self, uint32_t game_object) {
    static const unity_pose world = {.matrix = GLM_MAT4_IDENTITY_INIT,
                                     .rotation = {0, 0, 0, 1},
                                     .is_active = true,
                                     .composite = NO_OBJECT,
                                     .tile_grid = NO_OBJECT,
                                     .rigidbody_2d = NO_OBJECT,
                                     .baker = NO_OBJECT};
    const source *from = &self->project.load->from;
    uint32_t top = NO_OBJECT;
    for (uint32_t at = game_object; at != NO_OBJECT && node_of(self, at)->state != POSED;
         at = node_of(self, at)->parent) {
        unity_node *place = node_of(self, at);
        const char *name = name_of(self, at);
        if (place->state == POSING) return SOURCE_FAIL(from, WHOLE_FILE, "'%.200s' is its own ancestor", name);
        if (place->transform == NO_OBJECT)
            return SOURCE_FAIL(from, WHOLE_FILE, "'%.200s' has no transform; is the file cut off?", name);
        place->state = POSING;
        place->child = top;
        top = at;
    }
    for (uint32_t at = top; at != NO_OBJECT; at = node_of(self, at)->child) {
        const unity_node *parent = node_of(self, node_of(self, at)->parent);
        compose(self, at, parent ? &parent->pose : &world);
    }
    return NG_OK;
}

static void note_component(const unity_level *self, uint32_t number, unity_node *place) {
    const unity_object *own = &self->objects[number];
    if (is_transform(own->class_id)) {
        place->transform = number;
        place->parent = owner_of(self, own->links[LINK_PARENT].object);
    }
    if (own->is_removed) return;
    if (own->class_id == CAMERA) place->has_camera = true;
    if (own->class_id == NAV_MESH_AGENT || own->class_id == CHARACTER_CONTROLLER) place->pose.is_in_walker = true;
    if (own->class_id == NAV_MESH_AGENT) place->agent = number;
    if (own->class_id == TILEMAP) place->tilemap = number;
    if (own->class_id == TILE_GRID) place->pose.tile_grid = number;
    if (own->class_id == COMPOSITE_COLLIDER_2D) place->pose.composite = number;
    if (own->class_id == RIGIDBODY_2D) place->pose.rigidbody_2d = number;
    if (own->class_id == MESH_RENDERER && own->is_on != 0) place->has_renderer = true;
    if (own->class_id == NAV_MESH_OBSTACLE) place->has_obstacle = true;
    if ((is_surface(own) || is_modifier(own)) && own->is_on != 0) {
        self->next_baker[number] = place->pose.baker;
        place->pose.baker = number;
    }
    if (ng_unity_script_builds_mesh(&self->project, own)) place->mesh_script = number;
}

ng_status ng_unity_pose_all(unity_level *self) {
    static const unity_node blank = {
        .transform = NO_OBJECT,
        .parent = NO_OBJECT,
        .mesh_script = NO_OBJECT,
        .tilemap = NO_OBJECT,
        .agent = NO_OBJECT,
        .pose = {.composite = NO_OBJECT, .tile_grid = NO_OBJECT, .rigidbody_2d = NO_OBJECT, .baker = NO_OBJECT}};
    self->node_numbers = ng_allocate(self->project.allocator, self->count, sizeof(uint32_t));
    self->next_baker = ng_allocate(self->project.allocator, self->count, sizeof(uint32_t));
    if (!self->node_numbers || !self->next_baker) return NG_OUT_OF_MEMORY(self->project.error);
    for (uint32_t n = 0; n < self->count; n++) {
        self->node_numbers[n] = (uint32_t)self->nodes.count;
        if (self->objects[n].class_id == GAME_OBJECT && !NG_APPEND(self->project.allocator, self->nodes, blank))
            return NG_OUT_OF_MEMORY(self->project.error);
    }
    for (uint32_t n = 0; n < self->count; n++) {
        if (node_of(self, n)) note_component(self, n, node_of(self, n));
    }
    for (uint32_t n = 0; n < self->count; n++) {
        if (self->objects[n].class_id == GAME_OBJECT) NG_TRY(pose_with_ancestors(self, n));
    }
    return NG_OK;
}
