/* What is laid over the cells each frame: the probe, flashes, arrows and scores; and the sheet at the cut. */
#ifndef NG_VIEWER_MODEL_PICTURE_OVERLAYS_H
#define NG_VIEWER_MODEL_PICTURE_OVERLAYS_H

#include "viewer/model/picture/cells.h"
#include "viewer/model/picture/sources.h"
#include "viewer/model/shapes/shape_table.h"

enum { MOST_LABELS = 1024 };

/* A node's G, H and F, for the panel to write over the view. */
typedef struct score_label {
    vec2s at;
    char text[64];
} score_label;

typedef struct score_labels {
    score_label items[MOST_LABELS];
    size_t count;
} score_labels;

/* The solids must be built already, since they hide the labels behind them. */
void overlays_build(shape_table *shapes, score_labels *labels, const cell_planes *cells, const picture_sources *from);

#endif
