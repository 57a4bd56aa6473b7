/* The cells that can be reached from the selected path's start, for the document's `reach`. */
#ifndef NG_VIEWER_MODEL_CELLS_REACH_LIST_H
#define NG_VIEWER_MODEL_CELLS_REACH_LIST_H

#include "viewer/model/scene/document.h"

#include <navgrid/questions.h>

/* It starts as all zeros, and can be read into again and again. */
typedef struct reach_list {
    ng_reached *items;
    size_t count, capacity;
    ng_search *search;
} reach_list;

void reach_list_free(reach_list *self);
/* On failure the list is empty. */
void reach_list_read(reach_list *self, const document *doc, uint32_t diagonals);

#endif
