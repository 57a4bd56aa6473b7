/* What a game tells members: their settings, and where to go as a group. */
#include "core/crowd/crowd.h"

#include "core/queries/ends.h"
#include "core/search/options.h"

ng_status ng_crowd_get_member(const ng_crowd *crowd, ng_member_id id, ng_member_info *info, size_t size,
                              ng_error *error) {
    uint32_t number;
    NG_TRY(ng_find_member(crowd, id, &number, error));
    NG_REQUIRE(info, error);
    const member *own = &crowd->members.items[number];
    ng_member_info ours = {.radius = body_radius_of(walker_at(crowd, number)) * crowd->world->lattice.cell_size,
                           .weight = own->weight,
                           .headway = own->headway,
                           .team = own->team,
                           .ignored_teams = own->ignored_teams};
    if (own->is_pinned) ours.flags |= NG_MEMBER_PINNED;
    if (own->holds_ground) ours.flags |= NG_MEMBER_HOLDS_GROUND;
    if (own->detour.closed_count > 0) ours.flags |= NG_MEMBER_ON_DETOUR;
    if (member_waits_for_turn(own)) ours.flags |= NG_MEMBER_WAITS_FOR_TURN;
    if (own->yields_to != NOBODY || own->home.is_returning) ours.flags |= NG_MEMBER_MAKES_WAY;
    if (own->formation.is_kept) ours.flags |= NG_MEMBER_IN_FORMATION;
    ng_struct_export(info, size, &ours, sizeof ours);
    return NG_OK;
}

ng_status ng_crowd_set_weight(ng_crowd *crowd, ng_member_id id, double weight, ng_error *error) {
    uint32_t number;
    NG_TRY(ng_find_member(crowd, id, &number, error));
    NG_TRY(ng_check_range(weight, NG_MIN_WEIGHT, NG_MAX_WEIGHT, "weight", error));
    crowd->members.items[number].weight = weight;
    walker_tell_crowd(walker_at(crowd, number));
    return NG_OK;
}

ng_status ng_crowd_set_pinned(ng_crowd *crowd, ng_member_id id, int32_t is_pinned, ng_error *error) {
    uint32_t number;
    NG_TRY(ng_find_member(crowd, id, &number, error));
    crowd->members.items[number].is_pinned = is_pinned != 0;
    walker_tell_crowd(walker_at(crowd, number));
    return NG_OK;
}

ng_status ng_crowd_set_holds_ground(ng_crowd *crowd, ng_member_id id, int32_t holds_ground, ng_error *error) {
    uint32_t number;
    NG_TRY(ng_find_member(crowd, id, &number, error));
    crowd->members.items[number].holds_ground = holds_ground != 0;
    walker_tell_crowd(walker_at(crowd, number));
    return NG_OK;
}

ng_status ng_crowd_set_headway(ng_crowd *crowd, ng_member_id id, double seconds, ng_error *error) {
    uint32_t number;
    NG_TRY(ng_find_member(crowd, id, &number, error));
    NG_TRY(ng_check_range(seconds, 0, NG_MAX_HEADWAY, "headway", error));
    crowd->members.items[number].headway = seconds;
    walker_tell_crowd(walker_at(crowd, number));
    return NG_OK;
}

ng_status ng_crowd_set_team(ng_crowd *crowd, ng_member_id id, uint32_t team, uint32_t ignored_teams, ng_error *error) {
    uint32_t number;
    NG_TRY(ng_find_member(crowd, id, &number, error));
    NG_TRY(ng_check_range(team, 0, NG_MAX_TEAMS - 1, "team", error));
    member *own = &crowd->members.items[number];
    /* Bodies that overlap may now have to part. */
    if (own->team != team || own->ignored_teams != ignored_teams) crowd->slots.is_disturbed = true;
    own->team = team;
    own->ignored_teams = ignored_teams;
    walker_tell_crowd(walker_at(crowd, number));
    return NG_OK;
}

/* Sending a group somewhere. */

typedef struct group_summary {
    vec2 middle;
    double least_speed;
} group_summary;

static ng_status sum_up(const ng_crowd *crowd, ng_members group, const ng_options *options, group_summary *made,
                        ng_error *error) {
    *made = (group_summary){.least_speed = INFINITY};
    for (size_t n = 0; n < group.count; n++) {
        uint32_t number;
        ng_options checked;
        NG_TRY(ng_find_member(crowd, group.items[n], &number, error));
        const ng_walker *walker = walker_at(crowd, number);
        NG_TRY(ng_grid_check_alive(walker->grid, error));
        NG_TRY(ng_options_import(&checked, options, walker->grid, error));
        made->middle = vec2_along(made->middle, from_above(walker->position), 1 / (double)group.count);
        if (walker->speed > 0) made->least_speed = NG_MIN(made->least_speed, walker->speed);
    }
    return NG_OK;
}

/* Where a wall is in the way of the formation, it is flattened against that. */
static bool find_place_in_formation(const ng_walker *walker, ng_vec3 goal, vec2 offset, double snap, ng_vec3 *place) {
    const ng_grid *grid = walker->grid;
    query_end middle = ng_locate_end(grid, grid_point_of(grid, goal), snap * walker_cells_per_unit(walker));
    if (middle.state != END_READY) return false;
    query_end own = ng_locate_end(grid, ng_slide(grid, middle.point, offset), STANDING_REACH);
    if (own.state == END_READY) *place = lattice_point_in_world(grid_lattice(grid), own.point);
    return true;
}

ng_status ng_crowd_order(ng_crowd *crowd, ng_members group, ng_vec3 goal, const ng_options *options, uint32_t flags,
                         ng_error *error) {
    NG_REQUIRE(crowd, error);
    if (group.count > 0) NG_REQUIRE(group.items, error);
    NG_TRY(ng_check_point(goal, INFINITY, "goal", error));
    NG_TRY(ng_check_flags(flags, NG_ORDER_KEEP_FORMATION, "flags", error));
    NG_TRY(ng_world_check_ready(crowd->world, error));
    group_summary summary;
    NG_TRY(sum_up(crowd, group, options, &summary, error));
    for (size_t n = 0; n < group.count; n++) {
        uint32_t number = member_number(crowd, group.items[n]);
        ng_walker *walker = walker_at(crowd, number);
        member *own = &crowd->members.items[number];
        ng_options ours;
        NG_TRY(ng_options_import(&ours, options, walker->grid, error));
        /* It would get a search of its own, for which there may be no memory half way through the group. */
        if (ours.algorithm == NG_ALGORITHM_DSTAR) ours.algorithm = NG_ALGORITHM_AUTO;
        ours.flags &= ~(uint32_t)NG_OPTION_REPAIR;
        vec2 offset = vec2_sub(from_above(walker->position), summary.middle);
        ng_vec3 place = goal;
        bool keeps_formation =
            (flags & NG_ORDER_KEEP_FORMATION) && find_place_in_formation(walker, goal, offset, ours.snap, &place);
        NG_TRY(ng_walker_set_goal(walker, place, &ours, error));
        own->formation = (formation){keeps_formation, goal, NG_MIN(summary.least_speed, NG_MAX_LENGTH)};
        own->goal = walker->goal;
        own->home.retries = 0;
        own->progress = fresh_progress();
    }
    return NG_OK;
}
