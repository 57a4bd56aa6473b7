/* The floors that have just been blocked or freed. */
#ifndef NG_VIEWER_MODEL_CELLS_FLASHES_H
#define NG_VIEWER_MODEL_CELLS_FLASHES_H

#include <cglm/types-struct.h>

#include <stddef.h>

enum { MOST_FLASHES = 4096 };

typedef struct cell_flash {
    vec3s centre;
    double began;
} cell_flash;

typedef struct flash_list {
    cell_flash items[MOST_FLASHES]; /* Oldest first. */
    size_t count;
} flash_list;

/* Does nothing once the list is full. */
void flashes_add(flash_list *self, vec3s centre, double clock);
/* Drops those that have faded out. */
void flashes_expire(flash_list *self, double clock);
/* From 1 when it begins to 0 when it is over. */
float flash_strength(const cell_flash *self, double clock);

#endif
