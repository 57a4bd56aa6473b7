#include "scene/import/unity/level/colliders.h"

#include "scene/import/unity/level/colliders_2d.h"
#include "scene/import/unity/level/mesh_colliders.h"
#include "scene/import/unity/level/navigation.h"

#include <stdio.h>

/* For one that has a node. A trigger is never something to stand on. */
static bool is_hit(const unity_level *level, uint32_t number) {
    const unity_object *own = &level->objects[number];
    uint32_t layer = layer_of(&level->objects[owner_of(level, number)]);
    uint32_t body = known_node_of(level, number)->pose.rigidbody_2d;
    if (is_collider_2d(own->class_id) && body != NO_OBJECT && level->objects[body].is_on == 0) return false;
    bool hits_trigger = is_collider_2d(own->class_id) ? level->project.hits_triggers_2d : level->project.hits_triggers;
    if ((level->project.load->scene->world.ground >> layer & 1) || level->navigation.surface_count > 0)
        hits_trigger = false;
    return node_of(level, number)->pose.is_active && !own->is_removed && own->is_on != 0 &&
           (!is_collider(own->class_id) || own->collider.is_trigger == 0 || hits_trigger);
}

/* On ground, it is for Unity's navigation to say. */
static bool is_part_of_level(const unity_level *level, uint32_t number) {
    int32_t class_id = level->objects[number].class_id;
    if (!is_hit(level, number) || (class_id == MESH_FILTER && !known_node_of(level, number)->has_renderer))
        return false;
    if (!level->project.load->scene->world.ground) return class_id != SCRIPT && !is_rendered(class_id);
    return class_id == NAV_MESH_OBSTACLE || has_any_area(level, ng_unity_areas_of(level, number, NULL));
}

bool ng_unity_looks_2d(const unity_level *level) {
    uint32_t mask = level->project.load->scene->world.unwalkable;
    int64_t lead = 0;
    for (uint32_t n = 0; n < level->count; n++) {
        int32_t class_id = level->objects[n].class_id;
        if (!is_collider(class_id) || !node_of(level, n) || !is_hit(level, n)) continue;
        if (mask >> layer_of(&level->objects[owner_of(level, n)]) & 1) lead += is_collider_2d(class_id) ? 1 : -1;
    }
    return lead > 0;
}

/* Before Unity 5 it was always round, and had a radius and a height. */
static ng_status add_nav_mesh_obstacle(const placing *self) {
    const unity_collider *own = &self->collider->collider;
    if (own->carves == 0)
        return ng_placing_note(self, FATE_LEFT_OUT,
                               "its NavMeshObstacle does not carve, so Unity's paths ignore that too");
    if (self->level->has_grid)
        NG_TRY(ng_placing_note(self, FATE_COUNTED,
                               "its NavMeshObstacle blocks here, though a CheckSphere does not see it"));
    if (own->is_box != 0)
        return ng_placing_add_box(self, 2 * own->extents[0], 2 * own->extents[1], 2 * own->extents[2]);
    if (own->extents[0] == 0) return ng_placing_add_capsule(self, own->radius, own->height, 1);
    return ng_placing_add_capsule(self, own->extents[0], 2 * own->extents[1], 1);
}

static ng_status add_by_class(placing *self) {
    const unity_collider *own = &self->collider->collider;
    switch (self->collider->class_id) {
    case BOX_COLLIDER:
        return ng_placing_add_box(self, own->size[0], own->size[1], own->size[2]);
    case SPHERE_COLLIDER:
        return ng_placing_add_sphere(self, own->radius);
    case CAPSULE_COLLIDER:
        return ng_placing_add_capsule(self, own->radius, own->height, (int)ng_clamp(own->axis, 0, 2));
    case CHARACTER_CONTROLLER:
        self->shape.rotation = (ng_quat){0, 0, 0, 1};
        return ng_placing_add_capsule(self, own->radius, own->height, 1);
    case SCRIPT:
        return ng_placing_add_box(self, self->collider->script.size[0], self->collider->script.size[1],
                                  self->collider->script.size[2]);
    case MESH_FILTER:
    case MESH_COLLIDER:
        return ng_unity_add_mesh_collider(self);
    case TERRAIN:
    case TERRAIN_COLLIDER:
        return ng_unity_add_terrain_collider(self);
    case NAV_MESH_OBSTACLE:
        return add_nav_mesh_obstacle(self);
    case WHEEL_COLLIDER:
        return ng_placing_note(self, FATE_LEFT_OUT, "it is a wheel collider");
    default:
        return ng_unity_add_collider_2d(self);
    }
}

static const char *reason_to_leave_out(const placing *self) {
    const unity_object *own = self->collider;
    if (own->class_id == PREFAB_INSTANCE) return unity_string(&self->level->project, own->name);
    if (is_collider_2d(own->class_id) && !self->level->is_2d) return "it is a 2D collider, and the scene is read as 3D";
    if (!is_collider_2d(own->class_id) && self->level->is_2d) return "it is a 3D collider, and the scene is read as 2D";
    return fault_of_pose(&self->node->pose);
}

static ng_status add_collider(unity_level *level, uint32_t number) {
    const ng_scene *scene = level->project.load->scene;
    placing self = ng_begin_placing(level, number);
    const char *reason = reason_to_leave_out(&self);
    if (reason) return ng_placing_note(&self, FATE_LEFT_OUT, reason);
    size_t count_before = scene->obstacles.count;
    NG_TRY(add_by_class(&self));
    if (!self.node->pose.is_guessed || scene->obstacles.count == count_before) return NG_OK;
    return ng_placing_note(&self, FATE_APPROXIMATED,
                           "it is on a model that cannot be read, whose own scale is taken as 1");
}

ng_status ng_unity_add_colliders(unity_level *level) {
    ng_unity_mark_composites(level);
    for (uint32_t n = 0; n < level->count; n++) {
        const unity_object *own = &level->objects[n];
        bool collides = is_collider(own->class_id) || own->class_id == PREFAB_INSTANCE;
        if (!collides && !is_rendered(own->class_id) && !is_modifier_volume(own)) continue;
        if (node_of(level, n) && is_part_of_level(level, n)) NG_TRY(add_collider(level, n));
        if (node_of(level, n) || !collides) continue;
        char name[48];
        snprintf(name, sizeof name, "the collider &%lld", (long long)own->id);
        NG_TRY(ng_unity_note(&level->notes, name, FATE_LEFT_OUT, "its object is missing"));
    }
    return NG_OK;
}
