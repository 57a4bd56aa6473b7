/* A Unity scene with its prefabs copied in: where each game object is, and what it has. */
#ifndef NG_IMPORT_UNITY_LEVEL_HIERARCHY_H
#define NG_IMPORT_UNITY_LEVEL_HIERARCHY_H

#include "scene/import/unity/level/notes.h"
#include "scene/import/unity/unity.h"

/* Where a game object is, in the single precision that Unity uses, and what it takes from those above it. */
typedef struct unity_pose {
    float matrix[4][4];
    float rotation[4];
    bool mirrored[3];
    bool is_active, is_unplaced, is_guessed;
    bool is_not_finite;
    bool is_in_walker;                           /* It is, or is under, a NavMeshAgent or a CharacterController. */
    uint32_t composite, tile_grid, rigidbody_2d; /* The nearest such objects at or above it, or NO_OBJECT. */
    uint32_t baker;                              /* The same of a NavMeshSurface or a NavMeshModifier. */
} unity_pose;

/* What is worked out for each game object. Each number is an object's, or NO_OBJECT. */
typedef struct unity_node {
    uint32_t transform, parent, child; /* `child` leads back down while poses are worked out. */
    uint32_t mesh_script, tilemap, agent;
    enum { UNPOSED, POSING, POSED } state;
    bool has_camera, has_renderer, has_obstacle, has_cut_composite;
    bool is_path_end;
    unity_pose pose;
} unity_node;

enum { MOST_TYPES = 8, NO_AREA = -1 };

/* For each of the level's types of agent. */
typedef struct area_set {
    int8_t of_type[MOST_TYPES];
} area_set;

/* Something whose area is not plainly walkable. */
typedef struct marked_shape {
    ng_obstacle shape;
    uint32_t name; /* In the project's strings. */
    bool is_volume;
    area_set areas;
} marked_shape;

typedef struct unity_navigation {
    unity_agent_type types[MOST_TYPES];
    size_t type_count, surface_count;
    NG_ARRAY(uint32_t) wide_surfaces; /* Those that bake more than their own children. */
    NG_ARRAY(marked_shape) marked;
    uint32_t type_layers[MOST_TYPES], area_layers[AREA_COUNT]; /* Each is 0 until it is needed... */
    uint32_t spare_layers;                                     /* ...and then has a bit here. */
} unity_navigation;

typedef struct unity_level {
    unity_project project;
    unity_notes notes;
    const unity_object *objects;
    size_t count;
    uint32_t *node_numbers; /* For each object that is a game object. */
    uint32_t *next_baker;   /* For each surface or modifier: another on its game object, or NO_OBJECT. */
    NG_ARRAY(unity_node) nodes;
    unity_navigation navigation;
    bool is_2d;                  /* Its x and y are the world's x and z. */
    bool has_grid;               /* A script or a graph has given the world. */
    uint32_t region_layers;      /* That give cells a cost. */
    uint32_t built_in_meshes[4]; /* Numbers among the project's meshes, from 1, once they are made. */
} unity_level;

ng_status ng_unity_pose_all(unity_level *self);
/* The short decimal that a float was probably typed as. */
double ng_unity_tidy(double value);
/* Of a point in a game object's own space. */
ng_vec3 ng_unity_place_point(const unity_level *self, const unity_pose *pose, ng_vec3 point);

/* The game object that an object is, or belongs to; NO_OBJECT if the file does not hold it. */
static inline uint32_t owner_of(const unity_level *self, uint32_t object) {
    if (object != NO_OBJECT && self->objects[object].class_id != GAME_OBJECT)
        object = self->objects[object].links[LINK_OWNER].object;
    return object != NO_OBJECT && self->objects[object].class_id == GAME_OBJECT ? object : NO_OBJECT;
}

static inline unity_node *node_of(const unity_level *self, uint32_t object) {
    uint32_t owner = owner_of(self, object);
    return owner == NO_OBJECT ? NULL : &self->nodes.items[self->node_numbers[owner]];
}

/* For an object that has one. */
static inline unity_node *known_node_of(const unity_level *self, uint32_t object) {
    return &self->nodes.items[self->node_numbers[owner_of(self, object)]];
}

/* For an object that has a node. */
static inline const char *name_of(const unity_level *self, uint32_t object) {
    return unity_string(&self->project, self->objects[owner_of(self, object)].name);
}

static inline ng_vec3 position_of(const unity_level *self, const unity_node *place) {
    return ng_unity_place_point(self, &place->pose, (ng_vec3){0, 0, 0});
}

static inline ng_quat rotation_of(const unity_node *place) {
    const float *turn = place->pose.rotation;
    return (ng_quat){turn[0], turn[1], turn[2], turn[3]};
}

/* On an active game object. */
static inline bool is_live(const unity_level *self, uint32_t object, int32_t class_id) {
    const unity_node *place = node_of(self, object);
    return self->objects[object].class_id == class_id && !self->objects[object].is_removed && place &&
           place->pose.is_active;
}

/* Why a game object's place is of no use; NULL if it is. */
static inline const char *fault_of_pose(const unity_pose *pose) {
    if (pose->is_unplaced) return "it is part of a model or a prefab that cannot be read, so its place is not known";
    return pose->is_not_finite ? "its place or size is not a finite number" : NULL;
}

#endif
