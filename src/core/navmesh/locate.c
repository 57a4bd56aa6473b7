#include "core/navmesh/locate.h"

#include "core/base/containers.h"
#include "core/queries/clearance.h"
#include "core/queries/ground/heights.h"
#include "core/queries/nearest.h"
#include "core/queries/sparse/locate.h"

/* The polygons that may belong to a floor. */
typedef struct candidates {
    const mesh_tile *tile;
    uint32_t first, end;
    ng_cell cell; /* Within the tile. */
    uint32_t shunned;
} candidates;

static bool ends_before(const void *first, const void *second) {
    const chart_span *a = first;
    const chart_span *b = second;
    return a->k != b->k ? a->k < b->k : a->last_i < b->first_i;
}

static candidates candidates_for(const tile_grid *tiles, const ng_grid *grid, table_cell floor, uint32_t shunned) {
    ng_cell place = lattice_cell_of(grid->map.stack, floor);
    const mesh_tile *tile = tile_at(tiles, place);
    candidates found = {tile,
                        0,
                        (uint32_t)tile->polygons.count,
                        {place.i - tile->cells.first_i, place.k - tile->cells.first_k},
                        shunned};
    if (tile->spans.count == 0) return found;
    chart_span wanted = {.k = (uint16_t)floor.k, .first_i = (uint8_t)found.cell.i};
    uint32_t number = tile->spans.items[NG_FIRST_NOT_BEFORE(tile->spans, &wanted, ends_before)].chart;
    found.first = first_polygon_of(tile, &tile->charts.items[number]);
    found.end = tile->charts.items[number].end;
    return found;
}

/* The next one whose box comes within `reach` cells. NULL after the last. */
NG_INLINE const mesh_polygon *next_candidate(candidates *self, int32_t reach) {
    for (; self->first < self->end; self->first++) {
        polygon_box box = self->tile->boxes.items[self->first];
        bool is_near = (self->cell.i + reach >= box.first_i) & (self->cell.i - reach <= box.last_i) &
                       (self->cell.k + reach >= box.first_k) & (self->cell.k - reach <= box.last_k);
        const mesh_polygon *polygon = &self->tile->polygons.items[self->first];
        if (!is_near || (self->shunned && (polygon_layers(polygon) & self->shunned))) continue;
        self->first++;
        return polygon;
    }
    return NULL;
}

bool ng_polygon_holds_floor(const tile_grid *tiles, const ng_grid *grid, const mesh_polygon *polygon,
                            table_cell floor) {
    if (!map_is_walkable(&grid->map, floor) ||
        !polygon_holds(polygon, center_of(lattice_cell_of(grid->map.stack, floor))))
        return false;
    candidates own = candidates_for(tiles, grid, floor, 0);
    return own.tile == polygon->tile && polygon >= own.tile->polygons.items + own.first &&
           polygon < own.tile->polygons.items + own.end;
}

/* Writes the nearest point of a polygon within `reach` cells, and returns how far that is. */
static double find_nearest(candidates each, vec2 center, int32_t reach, mesh_place *found) {
    double least = INFINITY;
    for (const mesh_polygon *polygon; least > 0 && (polygon = next_candidate(&each, reach));) {
        vec2 nearest = ng_nearest_in_polygon(polygon, center);
        if (vec2_distance_squared(nearest, center) >= least) continue;
        least = vec2_distance_squared(nearest, center);
        found->polygon = polygon;
        found->anchor = nearest;
    }
    return sqrt(least);
}

/* The nearest polygon may be behind a thin wall. */
static bool goes_straight_in(const tile_grid *tiles, const ng_grid *grid, table_cell floor, uint32_t shunned,
                             mesh_place *found) {
    ng_vec3 center = grid_center_of(grid, floor);
    double distance = find_nearest(candidates_for(tiles, grid, floor, shunned), from_above(center), 1, found);
    if (distance <= 2.0 / UNITS_PER_CELL) return true;
    return distance < 1 && rules_of(grid)->line_has_room(grid, center, point_towards(grid, center, found->anchor));
}

enum { MOST_TRIED = 2 * LONGEST_APPROACH * LONGEST_APPROACH };

typedef struct tried_floor {
    table_cell floor;
    uint8_t from, steps;
} tried_floor;

static size_t add_neighbours(const tile_grid *tiles, const cell_map *map, tried_floor *tried, size_t from,
                             size_t count) {
    ng_cell place = lattice_cell_of(map->stack, tried[from].floor);
    unsigned steps = tried[from].steps < LONGEST_APPROACH ? map_steps(map, tried[from].floor, NG_DIAGONALS_NONE) : 0;
    for (; steps && count < MOST_TRIED; steps &= steps - 1) {
        tried_floor next = {step_over(map->stack, tried[from].floor, lowest_bit(steps)), (uint8_t)from,
                            (uint8_t)(tried[from].steps + 1)};
        bool is_new = bounds_hold(tile_at(tiles, place)->cells, cell_step(place, lowest_bit(steps)));
        for (size_t n = 0; is_new && n < count; n++) is_new = !cell_equal(tried[n].floor, next.floor);
        if (is_new) tried[count++] = next;
    }
    return count;
}

/* Breadth first, from centre to centre within the tile. Simplifying leaves none more than a few steps from the mesh. */
static bool find_approach(const tile_grid *tiles, const ng_grid *grid, table_cell floor, uint32_t shunned,
                          mesh_place *found) {
    tried_floor tried[MOST_TRIED];
    tried[0] = (tried_floor){floor, 0, 1};
    for (size_t n = 0, count = 1; n < count; count = add_neighbours(tiles, &grid->map, tried, n++, count)) {
        if (!goes_straight_in(tiles, grid, tried[n].floor, shunned, found)) continue;
        found->approach_length = tried[n].steps;
        for (uint32_t step = tried[n].steps; step-- > 0; n = tried[n].from) found->approach[step] = tried[n].floor;
        return true;
    }
    return false;
}

void ng_locate_floor(const tile_grid *tiles, const ng_grid *grid, table_cell floor, uint32_t shunned,
                     mesh_place *found) {
    if (find_approach(tiles, grid, floor, shunned, found) || (shunned && find_approach(tiles, grid, floor, 0, found)))
        return;
    NG_ASSERT(!"a walkable floor is far from the mesh");
    find_nearest(candidates_for(tiles, grid, floor, 0), from_above(grid_center_of(grid, floor)), LARGEST_TILE, found);
    found->approach_length = 1;
    found->approach[0] = floor;
}

void ng_locate_point(const tile_grid *tiles, const ng_grid *grid, table_cell floor, vec2 point, uint32_t shunned,
                     mesh_place *found) {
    vec2 offset = vec2_sub(point, center_of(lattice_cell_of(grid->map.stack, floor)));
    candidates each = candidates_for(tiles, grid, floor, shunned);
    while (fabs(offset.x) <= 0.5 && fabs(offset.z) <= 0.5 && (found->polygon = next_candidate(&each, 0))) {
        if (!polygon_holds(found->polygon, point)) continue;
        found->anchor = point;
        found->approach_length = 0;
        return;
    }
    ng_locate_floor(tiles, grid, floor, shunned, found);
}

static bool is_not_shunned(const nearest_scan *scan, table_cell cell) {
    const uint32_t *shunned = scan->context;
    return !(polygon_layers(polygon_of_cell(scan->grid, cell)) & *shunned) &&
           grid_line_is_clear(scan->grid, scan->point, entry_of_cell(scan->grid, cell, scan->point),
                              NG_DIAGONALS_STRICT);
}

void ng_locate_in_polygon(const ng_grid *grid, const mesh_polygon *polygon, ng_vec3 point, uint32_t shunned,
                          mesh_place *found) {
    nearest_scan scan = {.grid = grid, .point = point, .accepts = is_not_shunned, .context = &shunned};
    table_cell other;
    if (shunned && (polygon_layers(polygon) & shunned) && ng_nearest_cell(scan, MESH_REACH, &other))
        polygon = polygon_of_cell(grid, other);
    found->polygon = polygon;
    found->anchor = ng_anchor_in(polygon, from_above(point));
    found->approach_length = 0;
}
