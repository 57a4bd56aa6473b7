/* What is drawn flat over the view: the gizmo, the axes, and what a drag is about to do. */
#ifndef NG_VIEWER_MODEL_SKETCH_H
#define NG_VIEWER_MODEL_SKETCH_H

#include "viewer/model/viewer.h"

enum { MOST_SKETCH_LINES = 256, MOST_SKETCH_MARKS = 16 };

typedef struct sketch_line {
    vec2s from, to;
    rgba colour;
    float width;
} sketch_line;

/* An arrowhead has its tip at `at`, and a tag its top left corner. */
typedef enum mark_kind { MARK_DOT, MARK_SQUARE, MARK_ARROWHEAD, MARK_TAG } mark_kind;

typedef struct sketch_mark {
    mark_kind kind;
    vec2s at;
    vec2s heading;
    float size;
    rgba colour;
    char text[64];
} sketch_mark;

typedef struct sketch {
    sketch_line lines[MOST_SKETCH_LINES];
    sketch_mark marks[MOST_SKETCH_MARKS];
    size_t line_count, mark_count;
} sketch;

void sketch_view(sketch *made, const viewer *from);

#endif
