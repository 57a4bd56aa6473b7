/* From Unity's hierarchy to a scene: where each object is, the grid script's settings, and the seekers' paths. */
#include "import/unity/scene.h"

#include "import/unity/unity.h"

#include <cglm/cglm.h>

/* What is worked out for each game object. */
typedef struct placement {
    uint32_t transform, parent, child; /* `child` leads back down while poses are worked out. */
    enum { UNPOSED, POSING, POSED } state;
    bool has_camera;
    unity_pose pose;
} placement;

typedef struct level {
    unity_project project;
    const unity_object *objects;
    size_t count;
    uint32_t *placement_numbers; /* For each object that is a game object. */
    NG_ARRAY(placement) placements;
} level;

/* The game object that an object is, or belongs to; NO_OBJECT if the file does not hold it. */
static uint32_t owner_of(const level *self, uint32_t object) {
    if (object != NO_OBJECT && self->objects[object].class_id != GAME_OBJECT)
        object = self->objects[object].links[LINK_OWNER].object;
    return object != NO_OBJECT && self->objects[object].class_id == GAME_OBJECT ? object : NO_OBJECT;
}

static placement *placement_of(const level *self, uint32_t object) {
    uint32_t owner = owner_of(self, object);
    return owner == NO_OBJECT ? NULL : &self->placements.items[self->placement_numbers[owner]];
}

static void to_floats(const double *from, float *to, int count) {
    for (int n = 0; n < count; n++) to[n] = (float)ng_clamp(from[n], -1e30, 1e30);
}

static void compose(const level *self, uint32_t game_object, const unity_pose *parent) {
    placement *place = placement_of(self, game_object);
    const unity_object *object = &self->objects[game_object], *transform = &self->objects[place->transform];
    vec3 position, scale;
    to_floats(transform->transform.position, position, 3);
    to_floats(transform->transform.scale, scale, 3);
    mat4 matrix;
    versor turn, rotation;
    memcpy(matrix, parent->matrix, sizeof matrix);
    memcpy(rotation, parent->rotation, sizeof rotation);
    to_floats(transform->transform.rotation, turn, 4);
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
    place->pose.is_active = parent->is_active && object->is_on != 0 && !object->is_removed;
    place->pose.is_unplaced = parent->is_unplaced || transform->is_unplaced;
    place->state = POSED;
}

/* Up to the first ancestor that has a pose, then down again, with no recursion: a hierarchy can be any depth. */
static ng_status pose_with_ancestors(const level *self, uint32_t game_object) {
    static const unity_pose world = {GLM_MAT4_IDENTITY_INIT, {0, 0, 0, 1}, {false, false, false}, true, false};
    const source *from = &self->project.load->from;
    uint32_t top = NO_OBJECT;
    for (uint32_t at = game_object; at != NO_OBJECT && placement_of(self, at)->state != POSED;
         at = placement_of(self, at)->parent) {
        placement *place = placement_of(self, at);
        const char *name = unity_string(&self->project, self->objects[at].name);
        if (place->state == POSING) return SOURCE_FAIL(from, WHOLE_FILE, "'%.200s' is its own ancestor", name);
        if (place->transform == NO_OBJECT)
            return SOURCE_FAIL(from, WHOLE_FILE, "'%.200s' has no transform; is the file cut off?", name);
        place->state = POSING;
        place->child = top;
        top = at;
    }
    for (uint32_t at = top; at != NO_OBJECT; at = placement_of(self, at)->child) {
        const placement *parent = placement_of(self, placement_of(self, at)->parent);
        compose(self, at, parent ? &parent->pose : &world);
    }
    return NG_OK;
}

static ng_status pose_all(level *self) {
    self->placement_numbers = ng_allocate(self->project.allocator, self->count, sizeof(uint32_t));
    if (!self->placement_numbers) return NG_OUT_OF_MEMORY(self->project.error);
    for (uint32_t n = 0; n < self->count; n++) {
        self->placement_numbers[n] = (uint32_t)self->placements.count;
        if (self->objects[n].class_id == GAME_OBJECT &&
            !NG_APPEND(self->project.allocator, self->placements,
                       (placement){.transform = NO_OBJECT, .parent = NO_OBJECT}))
            return NG_OUT_OF_MEMORY(self->project.error);
    }
    for (uint32_t n = 0; n < self->count; n++) {
        placement *place = placement_of(self, n);
        if (place && self->objects[n].class_id == CAMERA) place->has_camera = true;
        if (place && is_transform(self->objects[n].class_id)) {
            place->transform = n;
            place->parent = owner_of(self, self->objects[n].links[LINK_PARENT].object);
        }
    }
    for (uint32_t n = 0; n < self->count; n++) {
        if (self->objects[n].class_id == GAME_OBJECT) NG_TRY(pose_with_ancestors(self, n));
    }
    return NG_OK;
}

static ng_vec3 position_of(const placement *place) {
    const float *column = place->pose.matrix[3];
    return (ng_vec3){ng_unity_tidy(column[0]), ng_unity_tidy(column[1]), ng_unity_tidy(column[2])};
}

static bool is_live_script(const level *self, uint32_t n) {
    const placement *place = placement_of(self, n);
    return self->objects[n].class_id == SCRIPT && !self->objects[n].is_removed && place && place->pose.is_active;
}

static bool is_grid_script(const level *self, uint32_t n) {
    const unity_script *grid = &self->objects[n].script;
    return is_live_script(self, n) && !isnan(grid->node_radius) &&
           !(isnan(grid->world_size[1]) && isnan(grid->grid_size[1]));
}

static ng_status read_grid_script(const level *self, uint32_t script) {
    loader *load = self->project.load;
    const char *name = unity_string(&self->project, self->objects[owner_of(self, script)].name);
    if (load->given)
        return ng_scene_warn(load->scene, load->from.error, "%s: '%.200s' has a second grid script, which is not used",
                             load->from.name, name);
    const unity_script *grid = &self->objects[script].script;
    ng_world_desc *world = &load->scene->world;
    bool is_world_size = !isnan(grid->world_size[1]);
    const double *size = is_world_size ? grid->world_size : grid->grid_size;
    bool has_depth_in_z = !is_world_size && !isnan(size[2]);
    world->size_x = size[0];
    world->size_z = has_depth_in_z ? size[2] : size[1];
    world->node_radius = grid->node_radius;
    load->center = position_of(placement_of(self, script));
    load->given = NG_LOAD_SIZE | NG_LOAD_NODE_RADIUS;
    if (!isnan(grid->mask)) world->unwalkable = (uint32_t)(int64_t)ng_clamp(grid->mask, INT32_MIN, UINT32_MAX);
    if (!isnan(grid->mask) || load->options.unwalkable) return NG_OK;
    return ng_scene_warn(
        load->scene, load->from.error,
        "%s: the grid script on '%.200s' has no mask under a known name, so every layer blocks; see --unwalkable",
        load->from.name, name);
}

static ng_status add_colliders(level *self) {
    const source *from = &self->project.load->from;
    for (uint32_t n = 0; n < self->count; n++) {
        const unity_object *object = &self->objects[n];
        if (!is_collider(object->class_id) && object->class_id != PREFAB_INSTANCE) continue;
        if (placement_of(self, n))
            NG_TRY(ng_unity_add_collider(&self->project, object, &self->objects[owner_of(self, n)],
                                         &placement_of(self, n)->pose));
        else
            NG_TRY(ng_scene_warn(self->project.load->scene, from->error,
                                 "%s: the collider &%lld is left out: its object is missing", from->name,
                                 (long long)object->id));
    }
    return NG_OK;
}

static ng_vec3 reach_of(const ng_obstacle *shape) {
    bool is_box = shape->shape == NG_SHAPE_BOX;
    double spine = shape->shape == NG_SHAPE_CAPSULE ? shape->height / 2 - shape->radius : 0,
           radius = is_box ? 0 : shape->radius;
    ng_vec3 reach = {radius, 0, radius};
    const ng_vec3 halves[] = {{is_box ? shape->size.x / 2 : 0, 0, 0},
                              {0, is_box ? shape->size.y / 2 : spine, 0},
                              {0, 0, is_box ? shape->size.z / 2 : 0}};
    for (int axis = 0; axis < 3; axis++) {
        ng_vec3 turned = ng_quat_rotate(shape->rotation, halves[axis]);
        reach.x += fabs(turned.x);
        reach.z += fabs(turned.z);
    }
    return reach;
}

static ng_status bound_colliders(loader *load) {
    ng_scene *scene = load->scene;
    const ng_load_options *options = &load->options;
    if (!(options->flags & NG_LOAD_NODE_RADIUS))
        return SOURCE_FAIL(&load->from, WHOLE_FILE,
                           "there is no grid script to take a node radius from; give one, as in --node-radius 0.5");
    if (scene->obstacles.count == 0)
        return options->flags & NG_LOAD_SIZE
                   ? NG_OK
                   : SOURCE_FAIL(&load->from, WHOLE_FILE,
                                 "there are no colliders to take the world's size from; give it with --world-size");
    ng_vec3 low = {INFINITY, 0, INFINITY}, high = {-INFINITY, 0, -INFINITY};
    for (size_t n = 0; n < scene->obstacles.count; n++) {
        ng_vec3 at = scene->obstacles.items[n].shape.position, reach = reach_of(&scene->obstacles.items[n].shape);
        low = (ng_vec3){fmin(low.x, at.x - reach.x), 0, fmin(low.z, at.z - reach.z)};
        high = (ng_vec3){fmax(high.x, at.x + reach.x), 0, fmax(high.z, at.z + reach.z)};
    }
    double cell = options->flags & NG_LOAD_CELL_SIZE ? options->cell_size : 2 * options->node_radius;
    NG_TRY(ng_check_positive(cell, INFINITY, "node_radius and cell_size", load->from.error));
    scene->world.size_x = ng_unity_tidy(fmax(ceil((high.x - low.x) / cell - 1e-6), 1) * cell);
    scene->world.size_z = ng_unity_tidy(fmax(ceil((high.z - low.z) / cell - 1e-6), 1) * cell);
    load->center = (ng_vec3){ng_unity_tidy((low.x + high.x) / 2), 0, ng_unity_tidy((low.z + high.z) / 2)};
    load->given = NG_LOAD_SIZE;
    return NG_OK;
}

/* Scripts that name both ends come first. Only without any is a script with just a target taken for a walker. */
static ng_status add_paths(const level *self, bool needs_start) {
    ng_scene *scene = self->project.load->scene;
    for (uint32_t n = 0; n < self->count; n++) {
        if (!is_live_script(self, n)) continue;
        uint32_t walker = owner_of(self, needs_start ? self->objects[n].links[LINK_START].object : n);
        const placement *start = placement_of(self, walker),
                        *goal = placement_of(self, self->objects[n].links[LINK_TARGET].object);
        if (!start || !goal || (start->has_camera && !needs_start)) continue;
        ng_scene_path path;
        ng_scene_path_init(&path, sizeof path);
        path.start = position_of(start);
        path.goal = position_of(goal);
        const char *name = unity_string(&self->project, self->objects[walker].name);
        NG_TRY(ng_source_blame(&self->project.load->from, WHOLE_FILE,
                               ng_scene_add_path(scene, *name ? name : NULL, &path, self->project.error)));
    }
    return NG_OK;
}

static ng_status read_level(level *self, loader *load) {
    const unity_asset *scene;
    NG_TRY(ng_unity_open_project(&self->project, load));
    NG_TRY(ng_unity_load(&self->project, &scene));
    self->objects = scene->objects.items;
    self->count = scene->objects.count;
    NG_TRY(pose_all(self));
    for (uint32_t n = 0; n < self->count; n++) {
        if (is_grid_script(self, n)) NG_TRY(read_grid_script(self, n));
    }
    NG_TRY(ng_override_layers(load));
    NG_TRY(add_colliders(self));
    NG_TRY(ng_override_ground(load));
    if (!load->given) NG_TRY(bound_colliders(load));
    load->has_center = true;
    NG_TRY(ng_source_blame(&load->from, WHOLE_FILE, ng_settle_world(load)));
    NG_TRY(add_paths(self, true));
    return load->scene->paths.count > 0 ? NG_OK : add_paths(self, false);
}

ng_status ng_read_unity_scene(loader *self) {
    level reading = {.count = 0};
    ng_status status = read_level(&reading, self);
    ng_release(&self->scene->allocator, reading.placement_numbers);
    ng_release(&self->scene->allocator, reading.placements.items);
    ng_unity_close_project(&reading.project);
    return status;
}
