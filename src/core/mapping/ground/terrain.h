/* A terrain: what a grid keeps of its ground. That is a table of floors in sheets, and the boundary points around them.
 */
#ifndef NG_MAPPING_GROUND_TERRAIN_H
#define NG_MAPPING_GROUND_TERRAIN_H

#include "core/cells/cell_map.h"
#include "core/mapping/ground/floor_set.h"

typedef struct floor_levels {
    uint8_t slope, margin;
} floor_levels;

typedef struct terrain {
    sheet_stack stack;
    int32_t width, rows; /* Of the table, which has room for more sheets. */
    bitmap floors;
    float *heights;       /* Laid out as a cell map's arrays are. */
    floor_levels *levels; /* NULL if the body minds neither slopes nor margins. */
    seam *seam_memory;
    boundary_store boundary;
} terrain;

/* It has no sheets yet. NULL when there is no memory. */
terrain *ng_terrain_create(const ng_allocator *allocator, const walk_limits *body, cell_bounds lattice_cells,
                           int32_t rows);
void ng_terrain_destroy(terrain *self, const ng_allocator *allocator);
/* Gives an empty terrain with more rows the floors of another, and trades boundary points with it. */
void ng_terrain_take_over(terrain *self, terrain *old);

/* Marks the surveyed floors that the table has already. */
void ng_terrain_match(const terrain *self, floor_set *found);
/* Takes out the floors that the floor set does not keep, and leaves the seams as they are. */
void ng_terrain_drop_floors(terrain *self, const floor_set *found);
/* Writes a floor set that has been assigned to `sheets`. There must be room for its rows and its boundary points. */
void ng_terrain_store(terrain *self, const floor_set *found, const sheet_list *sheets);

/* The floor of a cell of the lattice that is nearest to a height, if it is within `slack` of it. */
bool ng_terrain_floor_near(const terrain *self, ng_cell cell, double height, double slack, table_cell *floor);
/* The lowest floor of a cell of the lattice that is above a height. */
bool ng_terrain_floor_above(const terrain *self, ng_cell cell, double height, table_cell *floor);

static inline size_t terrain_index(const terrain *self, table_cell floor) {
    return (size_t)floor.k * (size_t)self->stack.stride + (size_t)floor.i;
}

static inline bool terrain_has_floor(const terrain *self, table_cell floor) {
    return bitmap_get(&self->floors, floor.i, floor.k);
}

static inline double terrain_height(const terrain *self, table_cell floor) {
    return self->heights[terrain_index(self, floor)];
}

/* The ground's height at a point near a floor's centre, as far as the floors around it tell. */
double ng_terrain_height_at(const terrain *self, table_cell floor, vec2 point);

/* How the ground lies round a floor, as far as the floors beside it tell. */
typedef struct relief {
    vec2 ahead, behind; /* The rise in a cell along x and along z, on each side of its centre. */
} relief;

relief ng_terrain_relief(const terrain *self, table_cell floor);

static inline double relief_rise(relief self, vec2 offset) {
    return offset.x * (offset.x < 0 ? self.behind.x : self.ahead.x) +
           offset.z * (offset.z < 0 ? self.behind.z : self.ahead.z);
}

/* 0 on a plane, and a riser on stairs. */
static inline double relief_roughness(relief self) {
    return NG_MAX(fabs(self.ahead.x - self.behind.x), fabs(self.ahead.z - self.behind.z));
}

#endif
