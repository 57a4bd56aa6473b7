/* The list of a scene's objects whose words have some text in them. */
#ifndef NG_VIEWER_MODEL_UI_OUTLINER_H
#define NG_VIEWER_MODEL_UI_OUTLINER_H

#include "viewer/model/scene/document.h"

typedef enum object_kind { OBJECT_PATH, OBJECT_LINK, OBJECT_OBSTACLE } object_kind;

typedef struct scene_object {
    object_kind kind;
    uint32_t number;
} scene_object;

typedef struct object_list {
    char wanted[128]; /* As it is typed. */
    char listed[128]; /* What `items` were found for, in this version of the scene. */
    uint64_t version;
    scene_object *items;
    size_t count;
} object_list;

#endif
