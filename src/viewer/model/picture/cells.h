/* The bytes that the grid is coloured from. Edits redo only the cells that they changed. */
#ifndef NG_VIEWER_MODEL_PICTURE_CELLS_H
#define NG_VIEWER_MODEL_PICTURE_CELLS_H

#include "model/picture/sources.h"

enum { MOST_FLASHES = 4096 };

typedef enum plane_kind { PLANE_WALKABLE, PLANE_COST, PLANE_STATE, PLANE_TINT, PLANE_COUNT } plane_kind;

/* What PLANE_TINT holds. */
typedef enum tint_kind { TINT_NONE, TINT_REGIONS, TINT_FIELD } tint_kind;

/* A byte for each cell, which the renderer keeps in a texture. */
typedef struct cell_plane {
    uint8_t *bytes;
    ng_rect dirty; /* What the texture has not seen; empty if nothing. */
} cell_plane;

/* A cell that has just been blocked or freed. */
typedef struct cell_flash {
    ng_cell cell;
    double began;
} cell_flash;

typedef struct cell_planes {
    cell_plane planes[PLANE_COUNT];
    int32_t width, depth;
    uint64_t revision; /* Of the world, when it was last read. */
    bool grid_is_stale, states_are_stale, tint_is_stale;
    tint_kind tint;
    ng_field *field;                  /* To the selected path's goal; made when first shown. */
    cell_flash flashes[MOST_FLASHES]; /* Oldest first. */
    size_t flash_count;
} cell_planes;

ng_status cells_resize(cell_planes *self, int32_t width, int32_t depth, ng_error *error);
void cells_free(cell_planes *self);
/* After the goal or the grid changed. */
void cells_forget_field(cell_planes *self);
/* Whether the next update will read the grid. */
bool cells_are_behind(const cell_planes *self, const document *doc);
void cells_update(cell_planes *self, const picture_sources *from);
/* Drops the flashes that have faded out. */
void cells_expire_flashes(cell_planes *self, double clock);
/* From 1 when it begins to 0 when it is over. */
float flash_strength(const cell_flash *self, double clock);

#endif
