#include "core/grid/drops.h"

#include "core/geometry/parts.h"
#include "core/mapping/mapper.h"

/* The room that the body takes on one leg of a drop. */
typedef struct passage {
    vec2 from, to;
    double radius;
    band heights;
} passage;

enum { GOING_OUT, FALLING, LEGS };

int32_t ng_longest_drop(const ng_grid *grid) {
    /* The clearance on each side of a ledge that runs at 45 degrees, and a cliff that is not quite sheer. */
    return ceil_cell(2 * NG_SQRT2 * grid->probe.limits.min_clearance +
                     NG_MIN(grid->probe.drop, 4 * grid->probe.limits.height) / 2) +
           3;
}

static passage passage_of(const ng_grid *grid, link_edge drop, int leg) {
    ng_vec3 top = grid_center_of(grid, unpack_cell(drop.near));
    ng_vec3 foot = grid_center_of(grid, unpack_cell(drop.far));
    ng_vec3 from = leg == GOING_OUT ? top : foot;
    band body = grid->probe.heights;
    return (passage){
        from_above(from), from_above(foot), grid->probe.body_radius, {from.y + body.low, top.y + body.high}};
}

static bool is_in_passage(void *context, convex_part part) {
    const passage *self = context;
    footprint outline;
    return outline_of_part(&outline, part, self->heights) &&
           ng_footprint_is_within(&outline, self->from, self->to, self->radius);
}

static bool is_in_the_way(const ng_grid *grid, const ng_obstacle *obstacle, link_edge drop) {
    for (int leg = 0; leg < LEGS; leg++) {
        passage room = passage_of(grid, drop, leg);
        facet_search near = {
            .within = box_over(bounds_around(room.from, room.to, room.radius), room.heights.low, room.heights.high)};
        if (ng_visit_parts(obstacle, grid_lattice(grid), near, is_in_passage, &room)) return true;
    }
    return false;
}

static bool has_solid_in_the_way(const ng_grid *grid, link_edge drop, uint32_t layers) {
    passage room = passage_of(grid, drop, GOING_OUT);
    obstacle_iterator near = ng_solids_near(&grid->world->obstacles, bounds_around(room.from, room.to, room.radius));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if ((layers >> slot->obstacle.layer & 1) && is_in_the_way(grid, &slot->obstacle, drop)) return true;
    }
    return false;
}

static bool has_tile_in_the_way(const ng_grid *grid, link_edge drop) {
    const bitmap *tiles = &grid->world->blocked_tiles;
    passage room = passage_of(grid, drop, GOING_OUT);
    cell_bounds cells =
        bounds_intersect(bounds_around(room.from, room.to, room.radius), lattice_bounds(grid_lattice(grid)));
    for (int32_t k = cells.first_k; tiles->words && k <= cells.last_k; k++) {
        if (ng_bits_next(bitmap_row(tiles, k), cells.first_i, cells.last_i, true) <= cells.last_i) return true;
    }
    return false;
}

bool ng_drop_is_open(const ng_grid *grid, link_edge drop) {
    return map_is_walkable(&grid->map, unpack_cell(drop.near)) && map_is_walkable(&grid->map, unpack_cell(drop.far)) &&
           !has_tile_in_the_way(grid, drop) && !has_solid_in_the_way(grid, drop, grid->probe.unwalkable);
}

bool ng_obstacle_shuts_drop(const ng_grid *grid, const ng_obstacle *obstacle, link_edge drop) {
    return probe_is_blocked_by(&grid->probe, obstacle) &&
           (is_in_the_way(grid, obstacle, drop) || ng_obstacle_blocks(grid, obstacle, unpack_cell(drop.near)) ||
            ng_obstacle_blocks(grid, obstacle, unpack_cell(drop.far)));
}

/* The highest floor of a cell of the lattice that is not above a level. */
static bool find_floor_under(const terrain *ground, ng_cell cell, double level, table_cell *floor) {
    double height = -INFINITY;
    for (table_cell next;
         ng_terrain_floor_above(ground, cell, height, &next) && terrain_height(ground, next) <= level;) {
        *floor = next;
        height = terrain_height(ground, next);
    }
    return height > -INFINITY;
}

/* Floors under the ledge come first, and the ledge itself is in the way of falling on those. */
static bool find_drop(const ng_grid *grid, table_cell top, int direction, link_edge *drop) {
    const terrain *ground = grid->terrain;
    double height = terrain_height(ground, top);
    ng_cell cell = lattice_cell_of(&ground->stack, top);
    for (int32_t steps = ng_longest_drop(grid); steps > 0; steps--) {
        cell = cell_step(cell, direction);
        if (!bounds_hold(lattice_bounds(grid_lattice(grid)), cell)) return false;
        table_cell foot = top;
        if (!find_floor_under(ground, cell, height + grid->probe.limits.step, &foot)) continue;
        double fall = height - terrain_height(ground, foot);
        if (fall <= grid->probe.limits.step) return false;
        if (fall > grid->probe.drop + HEIGHT_SLACK) continue;
        *drop = (link_edge){pack_cell(top), pack_cell(foot), 0,
                            vec3_distance(grid_center_of(grid, top), grid_center_of(grid, foot)), false};
        if (!has_solid_in_the_way(grid, *drop, grid->world->ground)) return true;
    }
    return false;
}

bool ng_find_drops(const ng_grid *grid, cell_bounds cells, link_edge_list *found) {
    const terrain *ground = grid->terrain;
    for (int32_t n = 0; n < map_sheet_count(&grid->map); n++) {
        cell_bounds rows = map_cells_in_sheet(&grid->map, n, cells);
        for (int32_t k = rows.first_k; k <= rows.last_k; k++) {
            const uint64_t *floors = bitmap_row(&ground->floors, k);
            for (table_cell top = {rows.first_i, k};
                 (top.i = ng_bits_next(floors, top.i, rows.last_i, true)) <= rows.last_i; top.i++) {
                for (int d = 0; d < STRAIGHTS; d++) {
                    link_edge drop;
                    if (terrain_has_floor(ground, step_over(&ground->stack, top, d)) || !find_drop(grid, top, d, &drop))
                        continue;
                    if (!NG_APPEND(&grid->world->allocator, *found, drop)) return false;
                }
            }
        }
    }
    return true;
}
