/* The parts of the picture that can be switched on and off. These are not the layers that a scene's obstacles are on.
 */
#ifndef NG_VIEWER_MODEL_UI_LAYERS_H
#define NG_VIEWER_MODEL_UI_LAYERS_H

typedef enum layer_kind {
    LAYER_OBSTACLES,
    LAYER_BLOCKED,
    LAYER_COSTS,
    LAYER_PROBE,
    LAYER_SETS,
    LAYER_PARENTS,
    LAYER_SCORES,
    LAYER_REGIONS,
    LAYER_FIELD,
    LAYER_REACH,
    LAYER_BODY,
    LAYER_CHANGES,
    LAYER_VELOCITIES,
    LAYER_LEGEND,
    LAYER_COUNT
} layer_kind;

#endif
