/* The bytes that the cells are coloured from: planes for a flat world, and a table of floors for ground. Edits redo
 * only the cells that they changed. */
#ifndef NG_VIEWER_MODEL_PICTURE_CELLS_H
#define NG_VIEWER_MODEL_PICTURE_CELLS_H

#include "viewer/model/cells/floor_reader.h"
#include "viewer/model/cells/floor_tints.h"
#include "viewer/model/picture/sources.h"

typedef enum plane_kind { PLANE_WALKABLE, PLANE_COST, PLANE_STATE, PLANE_TINT, PLANE_COUNT } plane_kind;

/* What PLANE_TINT holds. */
typedef enum tint_kind { TINT_NONE, TINT_REGIONS, TINT_FIELD, TINT_REACH } tint_kind;

/* A byte for each cell, which the renderer keeps in a texture. */
typedef struct cell_plane {
    uint8_t *bytes;
    ng_rect dirty; /* What the texture has not seen; empty if nothing. */
} cell_plane;

typedef struct cell_planes {
    cell_plane planes[PLANE_COUNT];
    floor_reader floors;
    bool has_floors; /* In place of the planes. */
    int32_t width, depth;
    uint64_t revision; /* Of the world, when it was last read. */
    bool grid_is_stale, states_are_stale, tint_is_stale;
    tint_kind tint;
    ng_field *field; /* To the selected path's goal; made when first shown. */
    reach_list reached;
    flash_list flashes;
} cell_planes;

ng_status cells_resize(cell_planes *self, const ng_world_info *world, ng_error *error);
void cells_free(cell_planes *self);
/* After the goal or the grid changed. */
void cells_forget_field(cell_planes *self);
/* Whether the next update will read the grid. */
bool cells_are_behind(const cell_planes *self, const document *doc);
/* On ground it reads edits and the search's sets for about `milliseconds` at most, and leaves the rest for later. */
void cells_update(cell_planes *self, const picture_sources *from, double milliseconds);
/* Whether an update has left something for later. */
bool cells_are_pending(const cell_planes *self, const picture_sources *from);

#endif
