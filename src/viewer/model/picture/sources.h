/* What the picture is built from. Building it changes none of this. */
#ifndef NG_VIEWER_MODEL_PICTURE_SOURCES_H
#define NG_VIEWER_MODEL_PICTURE_SOURCES_H

#include "viewer/model/scene/document.h"
#include "viewer/model/scene/routes.h"
#include "viewer/model/scene/timeline.h"
#include "viewer/model/shapes/camera.h"
#include "viewer/model/ui/state.h"

typedef struct picture_sources {
    const document *doc;
    const route_table *routes;
    const event_timeline *timeline;
    const orbit_camera *camera;
    const pointer_state *pointer;
    const bool *layers; /* By layer_kind. */
    double clock;       /* Seconds. */
} picture_sources;

#endif
