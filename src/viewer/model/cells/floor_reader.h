/* Keeps a floor table in step with the grid and the search, a tile at a time, so that the work can span frames. */
#ifndef NG_VIEWER_MODEL_CELLS_FLOOR_READER_H
#define NG_VIEWER_MODEL_CELLS_FLOOR_READER_H

#include "viewer/model/cells/floor_list.h"
#include "viewer/model/cells/floor_table.h"
#include "viewer/model/scene/document.h"

#include <cglm/types-struct.h>
#include <stddef.h>

/* The floors that have just been blocked or freed. */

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

/* Why a tile must be read again, the most urgent first. */
typedef enum tile_need { NEED_EDIT, NEED_STATES, NEED_COUNT } tile_need;

typedef struct tile_queue {
    bool *is_waiting; /* By tile. */
    size_t count;
    size_t next; /* It goes round, so that every tile has its turn however often all are added. */
} tile_queue;

typedef struct floor_reader {
    floor_table table;
    tile_queue queues[NEED_COUNT];
    floor_list list;
} floor_reader;

typedef struct floor_sources {
    const document *doc;
    const ng_search *search; /* NULL if there are no sets. */
    bool states_must_wait;   /* The sets on show stay as they are for now. */
    flash_list *flashes;     /* NULL if edits do not flash. */
    double clock;
} floor_sources;

/* False without memory; free it even then. */
bool floor_reader_init(floor_reader *self, int32_t width, int32_t depth);
void floor_reader_free(floor_reader *self);
/* For a new grid. Reading takes far less than mapping it did, and a patchwork of two grids would mislead. */
void floor_reader_read_all(floor_reader *self, const document *doc);
void floor_reader_request(floor_reader *self, tile_need need, ng_rect cells);
/* Whether any floors wait to be read, the search's sets aside. */
bool floor_reader_is_behind(const floor_reader *self);
/* Reads for about that long at most, but at least one tile for each need. */
void floor_reader_work(floor_reader *self, const floor_sources *from, double milliseconds);

#endif
