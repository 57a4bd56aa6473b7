/* A collider on its way to being obstacles, scaled the way that Unity's physics scales it. */
#ifndef NG_IMPORT_UNITY_LEVEL_PLACING_H
#define NG_IMPORT_UNITY_LEVEL_PLACING_H

#include "scene/import/model/placement.h"
#include "scene/import/unity/level/hierarchy.h"

/* Shapes here must have some thickness, and Unity's need not. */
#define THINNEST 1e-5

typedef struct placing {
    unity_level *level;
    const unity_object *collider; /* Or whatever else gives a shape: a mesh filter, a terrain or a modifier volume. */
    const unity_node *node;
    uint32_t name;               /* In the project's strings, which move as more files are read. */
    bool matters;                /* Its layer blocks, is ground or has a cost, so that leaving it out must be said. */
    ng_obstacle shape;           /* With its layer, position and rotation. */
    double stretch[3][3];        /* What the rotation leaves of its matrix. Rows make coordinates. */
    double scale[3];             /* The sizes of that one's diagonal. */
    struct composite *composite; /* If set, it takes a 2D collider's shapes. */
} placing;

/* For a collider that has a node. */
placing ng_begin_placing(unity_level *level, uint32_t collider);
ng_status ng_placing_note(const placing *self, fate verdict, const char *reason);
ng_status ng_placing_add(const placing *self, ng_obstacle shape);
/* These take lengths before the scale. `axis` is 0 for x. */
ng_status ng_placing_add_box(const placing *self, double x, double y, double z);
ng_status ng_placing_add_sphere(const placing *self, double radius);
ng_status ng_placing_add_capsule(const placing *self, double radius, double height, int axis);

/* As it is, with none of the checks of a placing. `name` is in the project's strings. */
ng_status ng_unity_add_obstacle(const unity_level *level, uint32_t name, const ng_obstacle *shape);

static inline double tidy_length(double value) {
    return isnan(value) ? value : NG_MAX(ng_unity_tidy(fabs(value)), THINNEST);
}

/* Turned about y alone. */
static inline bool is_upright(const ng_obstacle *shape) {
    return fabs(ng_quat_rotate(shape->rotation, (ng_vec3){0, 1, 0}).y) > 1 - 1e-9;
}

static inline bool is_upright_box(const ng_obstacle *shape) {
    return shape->shape == NG_SHAPE_BOX && is_upright(shape);
}

#endif
