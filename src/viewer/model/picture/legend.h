/* The colours that are in the picture at present, and what they mean. */
#ifndef NG_VIEWER_MODEL_PICTURE_LEGEND_H
#define NG_VIEWER_MODEL_PICTURE_LEGEND_H

#include "viewer/model/picture/obstacles.h"
#include "viewer/model/picture/sources.h"

typedef struct legend_entry {
    rgba colour;
    char meaning[40];
} legend_entry;

typedef struct legend {
    legend_entry entries[PAINT_COUNT];
    size_t count;
} legend;

legend legend_make(const picture_sources *from, const shape_table *shapes, const paint_usage *usage);

#endif
