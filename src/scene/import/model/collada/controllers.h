/* The points of a COLLADA mesh as they stand at rest, under the controllers that morph and skin it. */
#ifndef NG_IMPORT_MODEL_COLLADA_CONTROLLERS_H
#define NG_IMPORT_MODEL_COLLADA_CONTROLLERS_H

#include "scene/import/model/collada/file.h"

typedef struct collada_pose {
    const xml_element *instance;
    placement node;          /* That holds the instance. */
    const placement *places; /* Of the scene's nodes, in the model's space... */
    const table *numbers;    /* ...by the numbers of their elements. */
} collada_pose;

typedef struct collada_points {
    collada_numbers numbers; /* Three for each. */
    const xml_element *mesh; /* NULL for a curve. */
    bool is_skinned;         /* They are then in the model's space. */
    bool is_inside_out;
} collada_points;

/* Of a <geometry> or a <controller>. Release the numbers even when this fails. */
ng_status ng_collada_read_points(collada_file *file, const xml_element *element, const collada_pose *pose,
                                 collada_points *made);

#endif
