/* The floors of some cells, as the library lists them, with room for what a search and a field know of each. */
#ifndef NG_VIEWER_MODEL_CELLS_FLOOR_LIST_H
#define NG_VIEWER_MODEL_CELLS_FLOOR_LIST_H

#include <navgrid/ground.h>

#include <stdbool.h>

/* It starts as all zeros, and can be read into again and again. */
typedef struct floor_list {
    ng_floor *items;
    size_t count, capacity;
    ng_node *nodes;
    ng_field_sample *samples;
} floor_list;

void floor_list_free(floor_list *self);
/* On failure the list is empty. */
bool floor_list_read(floor_list *self, const ng_grid *grid, ng_rect cells);
/* These fill `nodes` and `samples` for the listed floors, or return false. */
bool floor_list_read_nodes(floor_list *self, const ng_search *search);
bool floor_list_read_samples(floor_list *self, const ng_field *field);
/* How many floors of its cell lie under item `index`. */
uint32_t floor_list_storey(const floor_list *self, size_t index);

/* The index of the floor nearest to a height; 0 in an empty list. */
size_t floor_list_nearest(const floor_list *self, double height);

#endif
