#include "core/crowd/dear_ground.h"

#include "core/queries/contact/room.h"
#include "core/queries/ends.h"

/* 0 where there is no ground to walk on. */
static double factor_beside(const ng_grid *grid, ng_vec3 *point, vec2 offset) {
    table_cell cell;
    return ng_step_to_cell(grid, point, offset, &cell) ? factor_of_cell(grid, cell) : 0;
}

/* A taut line grazes what it avoids, so only what lies on both sides of it counts. */
static double highest_factor_of_leg(const member *own, const ng_grid *grid) {
    enum { MOST_SAMPLES = 512 };
    double length = distance_from_above(own->leg_start, own->leg_end);
    int samples = (int)NG_MIN(ceil(length) + 1, MOST_SAMPLES);
    vec2 way = way_from_above(own->leg_start, own->leg_end);
    ng_vec3 point = own->leg_start;
    double highest = NG_MIN_COST;
    for (int n = 0; n < samples; n++) {
        double factor = factor_beside(grid, &point, vec2_scale(way, length / samples));
        for (int side = -1; side <= 1 && factor > highest && n + 1 < samples; side += 2) {
            ng_vec3 beside = point;
            double other = factor_beside(grid, &beside, vec2_scale(left_of(way), 1.5 * side));
            if (other > 0) factor = NG_MIN(factor, other);
        }
        bool is_corner = n + 1 == samples;
        if (!is_corner) highest = NG_MAX(highest, factor);
    }
    return highest;
}

static bool is_too_dear(const onlooker *viewer, double factor, double here) {
    member *own = viewer->own;
    if (factor <= DEAR_GROUND * here) return false;
    if (viewer->shown->role != ROLE_WALKING) return true;
    if (own->leg_factor == 0) own->leg_factor = highest_factor_of_leg(own, viewer->walker->grid);
    return factor > DEAR_GROUND * own->leg_factor;
}

bool ng_find_dear_ground(const onlooker *viewer, const intent *meant, wall *border) {
    const ng_walker *walker = viewer->walker;
    const member_snapshot *shown = viewer->shown;
    /* It would rather wade than be stuck, or stop short of its goal, or be in another's way. */
    double stalled_for = viewer->own->yields_to == NOBODY
                             ? walker->stalled_for
                             : viewer->crowd->snapshots.items[viewer->own->yields_to].stalled_for;
    if (stalled_for > LONGEST_PAUSE || (shown->aims_at_stop && shown->distance < 2 + viewer->body->radius))
        return false;
    ng_vec3 point = walker->position;
    double here = factor_beside(walker->grid, &point, (vec2){0, 0});
    if (here == 0 || walker->grid->map.costs.high <= DEAR_GROUND * here) return false;
    bool leads_in = is_too_dear(viewer, factor_beside(walker->grid, &point, meant->move), here);
    if (meant->neighbour_count == 0 && !leads_in) return false;
    vec2 away = {0, 0};
    for (int d = 0; d < DIRECTIONS; d++) {
        vec2 way = {step_i[d], step_k[d]};
        point = walker->position;
        if (is_too_dear(viewer, factor_beside(walker->grid, &point, vec2_scale(way, meant->longest)), here))
            away = vec2_sub(away, way);
    }
    /* A corner may lie between two of those ways. */
    if (leads_in && vec2_dot(away, meant->move) >= 0) away = vec2_scale(meant->move, -1);
    *border = (wall){vec2_unit(away), 0};
    return !vec2_is_zero(away);
}
