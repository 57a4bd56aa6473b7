#include "core/world/rays.h"

#include <navgrid/ground.h>

const obstacle_slot *ng_first_solid_on(const ng_world *world, ng_vec3 from, ng_vec3 to, uint32_t layers, ray_hit *hit) {
    const obstacle_slot *first = NULL;
    *hit = (ray_hit){.share = 1};
    obstacle_iterator near = ng_solids_near(&world->obstacles, bounds_around(from_above(from), from_above(to), 0));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if ((layers >> slot->obstacle.layer & 1) &&
            ng_ray_meets_obstacle(&slot->obstacle, &world->lattice, from, to, hit))
            first = slot;
    }
    return first;
}

const obstacle_slot *ng_solid_around(const ng_world *world, ng_vec3 point, uint32_t layers) {
    obstacle_iterator near = ng_solids_near(&world->obstacles, bounds_around(from_above(point), from_above(point), 0));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if ((layers >> slot->obstacle.layer & 1) && ng_obstacle_holds(&slot->obstacle, &world->lattice, point))
            return slot;
    }
    return NULL;
}

bool ng_visit_ground(const ng_world *world, const facet_search *search) {
    obstacle_iterator near = ng_solids_near(
        &world->obstacles, bounds_around(from_above(search->within.low), from_above(search->within.high), 0));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        if (world_is_ground(world, &slot->obstacle) && ng_visit_facets(&slot->obstacle, &world->lattice, search))
            return true;
    }
    return false;
}

typedef struct column_search {
    ng_vec3 point;
    band heights;
    const obstacle_slot *slot;
    ground_column found;
} column_search;

static const ground_column empty_column = {{.height = -INFINITY}, {.height = INFINITY}, -INFINITY};

static bool take_top(void *context, const facet *met) {
    column_search *self = context;
    row_cut cut;
    if (!facet_cut_row(met, self->point.z, &cut) || !cut_holds(&cut, self->point.x)) return false;
    double height = cut_height(&cut, self->point.x);
    if (height < self->heights.low || height > self->heights.high) return false;
    bool is_above = height > self->point.y;
    if (cut_entry(met, &cut) > 0) {
        if (!is_above) self->found.underside = NG_MAX(self->found.underside, height);
        return false;
    }
    ground_top *best = is_above ? &self->found.above : &self->found.below;
    if (is_above ? height < best->height : height > best->height)
        *best = (ground_top){self->slot, height, facet_normal(met)};
    return false;
}

ground_column ng_ground_column(const ng_world *world, vec2 point, double level, band heights) {
    column_search self = {at_height(point, level), heights, NULL, empty_column};
    facet_search upright = {
        .within = {at_height(point, heights.low), at_height(point, heights.high)}, .visit = take_top, .context = &self};
    obstacle_iterator near = ng_solids_near(&world->obstacles, bounds_around(point, point, 0));
    while ((self.slot = ng_next_obstacle_near(&near))) {
        if (world_is_ground(world, &self.slot->obstacle))
            ng_visit_facets(&self.slot->obstacle, &world->lattice, &upright);
    }
    return self.found;
}

bool ng_has_top_at(const ng_obstacle *obstacle, const lattice *on, vec2 point, band heights) {
    column_search self = {at_height(point, heights.high), heights, NULL, empty_column};
    facet_search upright = {
        .within = {at_height(point, heights.low), at_height(point, heights.high)}, .visit = take_top, .context = &self};
    ng_visit_facets(obstacle, on, &upright);
    return isfinite(self.found.below.height);
}

ng_status ng_world_cast_ray(const ng_world *world, ng_vec3 from, ng_vec3 to, uint32_t layers, ng_hit *hit, size_t size,
                            ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(hit, error);
    NG_TRY(ng_check_point(from, NG_MAX_LENGTH, "from", error));
    NG_TRY(ng_check_point(to, NG_MAX_LENGTH, "to", error));
    ray_hit first;
    const obstacle_slot *met = ng_first_solid_on(world, lattice_point_in_cells(&world->lattice, from),
                                                 lattice_point_in_cells(&world->lattice, to), layers, &first);
    ng_hit ours = {0};
    if (met)
        ours = (ng_hit){.obstacle = ng_obstacles_id(&world->obstacles, met),
                        .point = vec3_mix(from, to, first.share),
                        .normal = first.normal};
    ng_struct_export(hit, size, &ours, sizeof ours);
    return NG_OK;
}
