/* The cells keep only the agent's factors, so near a filter's areas a line is followed in short steps. */
#include "core/queries/filter.h"

#include "core/mapping/cost_areas.h"
#include "core/queries/ends.h"
#include "core/queries/ground/heights.h"
#include "core/queries/sparse/rules.h"

enum { STRETCH_CELLS = 12, SAMPLES_PER_CELL = 2 };

typedef struct areas_at {
    uint32_t layers;
    double factor;          /* With the filter. */
    ng_obstacle_id avoided; /* The least of those that are; 0 for none. */
} areas_at;

static bool covers(const ng_grid *grid, const ng_obstacle *area, ng_vec3 point) {
    solid shape;
    solid_init(&shape, area, grid_lattice(grid));
    return ng_area_covers(area, &shape, grid_lattice(grid), point);
}

static areas_at look_at(const ng_grid *grid, const area_filter *filter, ng_vec3 point) {
    table_cell floor = {floor_cell(point.x), floor_cell(point.z)};
    if (!grid->sparse && !ng_cell_under(grid, point, &floor)) return (areas_at){0, 1, 0};
    ng_cell cell = lattice_cell_of(grid->map.stack, floor);
    ng_vec3 center = grid->sparse ? at_height(center_of(cell), point.y) : grid_center_of(grid, floor);
    mapper solids = mapper_of(grid, map_sheet_number(&grid->map, floor), false);
    area_cost agents = {grid->sparse ? 0 : ng_written_factor(&solids, cell), 0};
    area_cost filtered = agents;
    uint32_t layers = 0;
    ng_obstacle_id avoided = 0;
    obstacle_iterator near = ng_cost_areas_near(&grid->world->obstacles, bounds_of_cell(cell));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        const ng_obstacle *area = &slot->obstacle;
        if (!covers(grid, area, center)) continue;
        area_cost own = {probe_cost_of(&grid->probe, area), area->priority};
        if (area_prevails(own, agents)) agents = own;
        if (filter->costs && filter->costs[area->layer] > 0) own.cost = (float)filter->costs[area->layer];
        if (area_prevails(own, filtered)) filtered = own;
        if (!(filter->avoid >> area->layer & 1) || !covers(grid, area, point)) continue;
        ng_obstacle_id id = ng_obstacles_id(&grid->world->obstacles, slot);
        avoided = layers ? NG_MIN(avoided, id) : id;
        layers |= 1u << area->layer;
    }
    return (areas_at){layers, map_factor(&grid->map, floor) * (area_factor(filtered) / area_factor(agents)), avoided};
}

uint32_t ng_avoided_at(const ng_grid *grid, uint32_t avoid, ng_vec3 point) {
    return avoid ? look_at(grid, &(area_filter){.avoid = avoid, .layers = avoid}, point).layers : 0;
}

ng_obstacle_id ng_avoided_area_at(const ng_grid *grid, uint32_t avoid, ng_vec3 point) {
    return look_at(grid, &(area_filter){.avoid = avoid, .layers = avoid}, point).avoided;
}

double ng_filtered_factor(const ng_grid *grid, const area_filter *filter, table_cell floor) {
    if (grid->sparse) return polygon_cost_with(polygon_of_cell(grid, floor), filter->costs, filter->layers);
    return filter->layers && map_is_walkable(&grid->map, floor)
               ? look_at(grid, filter, grid_center_of(grid, floor)).factor
               : map_factor(&grid->map, floor);
}

bool ng_has_area_near(const ng_grid *grid, uint32_t layers, ng_vec3 point, double reach) {
    vec2 middle = from_above(point);
    obstacle_iterator near = ng_cost_areas_near(&grid->world->obstacles, bounds_around(middle, middle, reach));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if (!(layers >> slot->obstacle.layer & 1)) continue;
        solid shape;
        solid_init(&shape, &slot->obstacle, grid_lattice(grid));
        if (grid_is_on_ground(grid) || solid_is_within(&shape, at_height(middle, 0), reach + 1)) return true;
    }
    return false;
}

/* Goes along a line, in stretches that are near none of some layers' areas, and in short steps where it is. */
typedef struct line_sampler {
    const ng_grid *grid;
    uint32_t layers;
    vec2 start, end;
    int32_t count, done, near_until; /* In short steps. */
    /* The piece at hand. */
    ng_vec3 from, to;
    bool is_near;
} line_sampler;

static line_sampler sampler_of(const ng_grid *grid, uint32_t layers, ng_vec3 from, ng_vec3 to) {
    int32_t count = 1 + (int32_t)(distance_from_above(from, to) * SAMPLES_PER_CELL);
    return (line_sampler){grid, layers, from_above(from), from_above(to), count, 0, 0, from, from, false};
}

static ng_vec3 point_after(const line_sampler *self, int32_t steps) {
    return point_towards(self->grid, self->from, vec2_mix(self->start, self->end, (double)steps / self->count));
}

static bool next_piece(line_sampler *self) {
    if (self->done == self->count) return false;
    self->from = self->to;
    if (self->done == self->near_until) {
        self->near_until = NG_MIN(self->done + STRETCH_CELLS * SAMPLES_PER_CELL, self->count);
        self->to = point_after(self, self->near_until);
        self->is_near = ng_has_area_near(self->grid, self->layers, vec3_mix(self->from, self->to, 0.5),
                                         distance_from_above(self->from, self->to) / 2);
    }
    self->done = self->is_near ? self->done + 1 : self->near_until;
    if (self->is_near) self->to = point_after(self, self->done);
    return true;
}

static bool enters(const ng_grid *grid, uint32_t avoid, uint32_t may_leave, ng_vec3 from, ng_vec3 to) {
    uint32_t inside = ng_avoided_at(grid, avoid & may_leave, from);
    for (line_sampler each = sampler_of(grid, avoid, from, to); next_piece(&each);) {
        uint32_t layers = each.is_near ? ng_avoided_at(grid, avoid, each.to) : 0;
        if (layers & ~inside) return true;
        inside = layers;
    }
    return false;
}

bool ng_line_enters_avoided(const ng_grid *grid, uint32_t avoid, ng_vec3 from, ng_vec3 to) {
    return enters(grid, avoid, avoid, from, to);
}

double ng_sample_line_cost(const ng_grid *grid, const area_filter *filter, ng_vec3 from, ng_vec3 to) {
    if (grid->sparse) return ng_mesh_line_cost(grid, from, to, filter->costs, filter->layers);
    double cost = 0;
    for (line_sampler each = sampler_of(grid, filter->layers, from, to); next_piece(&each);) {
        cost += each.is_near ? look_at(grid, filter, vec3_mix(each.from, each.to, 0.5)).factor *
                                   distance_from_above(each.from, each.to)
                             : grid_line_cost(grid, each.from, each.to);
    }
    return cost;
}

static bool is_in_world(const ng_grid *grid, vec2 point) {
    ng_cell cell;
    bool is_well_inside =
        point.x >= 0 && point.z >= 0 && point.x <= grid_lattice(grid)->width && point.z <= grid_lattice(grid)->depth;
    return is_well_inside || ng_lattice_cell_at(grid_lattice(grid), point, &cell);
}

double ng_new_line_cost(const ng_grid *grid, const area_filter *filter, ng_vec3 from, ng_vec3 to, double most) {
    if (!is_in_world(grid, from_above(from)) || !is_in_world(grid, from_above(to))) return INFINITY;
    if (line_passes_any_gate(filter->closed, from, to)) return INFINITY;
    double cost = filtered_line_cost(grid, filter, from, to);
    if (cost > most || !rules_of(grid)->line_has_room(grid, from, to)) return INFINITY;
    return filter->avoid && enters(grid, filter->avoid, ~filter->behind, from, to) ? INFINITY : cost;
}
