/*
 * Finding polygons and their heights without cells. In a sparse world a polygon stands in for a walkable cell, so a
 * table_cell there is the number of a tile and that of a polygon in it.
 */
#ifndef NG_QUERIES_SPARSE_LOCATE_H
#define NG_QUERIES_SPARSE_LOCATE_H

#include "core/polygons/sparse_mesh.h"
#include "core/world/rays.h"

/* In cells: how far from the mesh a body may stand. Simplifying takes up to a cell and a half off the centres. */
#define MESH_REACH 3.5
/* A point that is this near to a polygon is in it. Cells are judged with more than this to spare. */
#define ON_POLYGON (TOUCH / 2)

/* Goes through the polygons that may reach into some cells. */
typedef struct polygon_iterator {
    const tile_grid *all;
    cell_bounds cells;
    tile_iterator tiles;
    const mesh_tile *tile;
    polygon_box wanted;
    uint32_t next, end;
} polygon_iterator;

static inline polygon_iterator polygons_over(const ng_grid *grid, cell_bounds cells) {
    cells = bounds_intersect(cells, grid->sparse->loaded);
    return (polygon_iterator){
        .all = sparse_tiles(grid), .cells = cells, .tiles = each_tile_over(sparse_tiles(grid), cells)};
}

/* NULL after the last. */
const mesh_polygon *ng_next_polygon(polygon_iterator *self);

/* The polygon that holds a point on about its height, or NULL. */
const mesh_polygon *ng_polygon_under(const ng_grid *grid, ng_vec3 point);
/* The nearest on about its height that is within `reach`, seen from above; it has no polygon if there is none. */
mesh_end ng_polygon_near(const ng_grid *grid, ng_vec3 point, double reach);

/* Whether open polygons cover some cells. Those are then walkable, and have no other floor. */
bool ng_are_cells_open(const ng_grid *grid, cell_bounds cells);

/* Each of these is for a point of the polygon. The floors close by are within this. */
band ng_floors_of(const mesh_polygon *polygon, vec2 point);
/* The ground is the highest top within this. */
band ng_ground_band_of(const ng_grid *grid, const mesh_polygon *polygon, vec2 point);
/* Over a crack it has a height, but no slot. */
ground_top ng_top_of(const ng_grid *grid, const mesh_polygon *polygon, vec2 point);
/* A height that finds the same storey again a little way on, without a ray. `near` is such a height from close by. */
double ng_rough_height_of(const mesh_polygon *polygon, vec2 point, double near);

/* The point itself if the polygon holds it, or else the nearest, a hair inside. */
vec2 ng_anchor_in(const mesh_polygon *polygon, vec2 point);
/* The same on the ground. */
ng_vec3 ng_entry_into(const ng_grid *grid, const mesh_polygon *polygon, vec2 point);

typedef void segment_visitor(void *context, vec2 from, vec2 to, uint32_t reason);
/* As ng_visit_boundary. */
void ng_visit_boundary_segments(const ng_grid *grid, ng_vec3 from, vec2 to, double reach, segment_visitor *visit,
                                void *context);

static inline double distance_from_band(band heights, double height) {
    return NG_MAX(NG_MAX(heights.low - height, height - heights.high), 0);
}

static inline table_cell cell_of_polygon(const mesh_polygon *polygon) {
    return (table_cell){(int32_t)polygon->tile->number, (int32_t)(polygon - polygon->tile->polygons.items)};
}

static inline const mesh_polygon *polygon_of_cell(const ng_grid *grid, table_cell cell) {
    return &sparse_tiles(grid)->items[cell.i]->polygons.items[cell.k];
}

/* What these three tell of a walkable cell is all that walkers know of one, in a world of either kind. */

/* Where one who is at a point sets out on it: its centre, or its polygon's nearest point. */
static inline ng_vec3 entry_of_cell(const ng_grid *grid, table_cell cell, ng_vec3 point) {
    return grid->sparse ? ng_entry_into(grid, polygon_of_cell(grid, cell), from_above(point))
                        : grid_center_of(grid, cell);
}

static inline uint32_t region_of_cell(const ng_grid *grid, table_cell cell, uint32_t diagonals) {
    return grid->sparse ? polygon_chart(polygon_of_cell(grid, cell))->region
                        : regions_label(&grid->regions, cell, diagonals);
}

static inline double factor_of_cell(const ng_grid *grid, table_cell cell) {
    return grid->sparse ? polygon_of_cell(grid, cell)->cost : map_factor(&grid->map, cell);
}

#endif
