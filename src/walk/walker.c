/* A walker's life, its movement, and when it changes its route. */
#include "walk/walker.h"

#include "geometry/angles.h"
#include "search/options.h"

/* A route must cost under this share of what is left, less a cell, to be worth changing to. */
#define CLEARLY_SHORTER 0.9
/* Seconds between looks for a shorter route, which bounds the work in a world that never stops changing. */
#define PATIENCE 0.5

static const ng_walker_desc default_desc = {.struct_size = sizeof(ng_walker_desc), .speed = 1};

void ng_walker_desc_init(ng_walker_desc *desc, size_t size) {
    ng_struct_export(desc, size, &default_desc, sizeof default_desc);
}

ng_status ng_walker_set_speed(ng_walker *walker, double speed, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(ng_check_range(speed, 0, NG_MAX_LENGTH, "speed", error));
    walker->speed = speed;
    return NG_OK;
}

static void forget_route(ng_walker *walker) {
    walker->route.points.count = 0;
    walker->route.outcome = NG_NO_PATH;
    walker->needs_route = true;
}

ng_status ng_walker_set_position(ng_walker *walker, ng_vec3 position, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(ng_check_point(position, NG_MAX_LENGTH, "position", error));
    walker->position = lattice_to_cells(grid_lattice(walker->grid), position);
    forget_route(walker);
    if (walker->state != NG_WALKER_IDLE) walker->state = NG_WALKER_WAITING;
    return NG_OK;
}

ng_status ng_walker_create(const ng_grid *grid, const ng_walker_desc *desc, ng_walker **walker, ng_error *error) {
    NG_REQUIRE(grid, error);
    NG_REQUIRE(walker, error);
    ng_walker_desc ours = default_desc;
    NG_TRY(ng_struct_import(&ours, sizeof ours, desc, "desc", error));
    NG_TRY(ng_check_flags(ours.flags, 0, "flags", error));
    ng_walker described = {.allocator = grid->world->allocator, .grid = grid};
    NG_TRY(ng_walker_set_speed(&described, ours.speed, error));
    NG_TRY(ng_walker_set_position(&described, ours.position, error));
    NG_TRY(ng_path_create(grid->world, &described.path, error));
    ng_walker *made = ng_allocate(&described.allocator, 1, sizeof *made);
    if (!made) {
        ng_path_destroy(described.path);
        return NG_OUT_OF_MEMORY(error);
    }
    *made = described;
    *walker = made;
    return NG_OK;
}

void ng_walker_destroy(ng_walker *walker) {
    if (!walker) return;
    ng_allocator allocator = walker->allocator;
    ng_search_destroy(walker->own_search);
    ng_path_destroy(walker->path);
    ng_release(&allocator, walker->route.points.items);
    ng_release(&allocator, walker->candidate.points.items);
    ng_release(&allocator, walker);
}

static ng_status set_out(ng_walker *walker, const ng_field *field, ng_options options) {
    /* Points along a straight stretch are of no use to it. */
    options.smooth = NG_MAX(options.smooth, NG_SMOOTH_CORNERS);
    options.spacing = INFINITY;
    walker->options = options;
    walker->field = field;
    walker->goal_revision = field ? ng_field_goal_revision(field) : 0;
    walker->routes_taken = 0;
    walker->state = NG_WALKER_WAITING;
    forget_route(walker);
    return NG_OK;
}

void ng_walker_stop(ng_walker *walker) {
    if (!walker) return;
    forget_route(walker);
    walker->field = NULL;
    walker->state = NG_WALKER_IDLE;
}

ng_status ng_walker_set_goal(ng_walker *walker, ng_vec3 goal, const ng_options *options, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(ng_check_point(goal, INFINITY, "goal", error));
    ng_options ours;
    NG_TRY(ng_options_import(&ours, options, walker->grid, error));
    if (ours.algorithm == NG_ALGORITHM_DSTAR) {
        if (!walker->own_search) NG_TRY(ng_search_create(walker->grid->world, &walker->own_search, error));
        ours.flags |= NG_OPTION_REPAIR;
    }
    walker->goal = goal;
    return set_out(walker, NULL, ours);
}

ng_status ng_walker_follow_field(ng_walker *walker, const ng_field *field, const ng_options *options, ng_error *error) {
    NG_REQUIRE(walker, error);
    ng_options ours;
    NG_TRY(ng_field_options_import(field, &ours, options, error));
    if (ng_field_grid(field) != walker->grid)
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "field is of another grid than the walker");
    return set_out(walker, field, ours);
}

static bool is_broken_within(const ng_walker *walker, cell_bounds cells) {
    const route *own = &walker->route;
    const vec2 *points = own->points.items;
    vec2 low = {cells.first_i - 1, cells.first_k - 1}, high = {cells.last_i + 2, cells.last_k + 2};
    for (size_t n = NG_MAX(own->next, own->steps_out ? 2 : 1); n < own->points.count; n++) {
        vec2 a = points[n - 1], b = points[n];
        if ((NG_MAX(a.x, b.x) < low.x) | (NG_MIN(a.x, b.x) > high.x) | (NG_MAX(a.z, b.z) < low.z) |
            (NG_MIN(a.z, b.z) > high.z))
            continue;
        if (ng_point_segment_distance_squared(vec2_mix(low, high, 0.5), a, b) > vec2_distance_squared(low, high) / 4)
            continue;
        if (!grid_line_is_clear(walker->grid, a, b, walker->path->diagonals)) return true;
    }
    return false;
}

/* The least that any way between two points can cost, in cells. */
static double least_cost(const ng_walker *walker, vec2 from, vec2 to) {
    double across = fabs(to.x - from.x), along = fabs(to.z - from.z);
    double distance = walker->options.smooth < NG_SMOOTH_LINE
                          ? NG_MAX(across, along) + (NG_SQRT2 - 1) * NG_MIN(across, along)
                          : vec2_distance(from, to);
    return distance * walker->grid->map.costs.low;
}

static double least_cost_by_way_of(const ng_walker *walker, cell_bounds cells, vec2 goal) {
    double cost = 0;
    for (int end = 0; end < 2; end++) {
        vec2 point = end ? goal : walker->position;
        vec2 nearest = {ng_clamp(point.x, cells.first_i - 1, cells.last_i + 2),
                        ng_clamp(point.z, cells.first_k - 1, cells.last_k + 2)};
        cost += least_cost(walker, point, nearest);
    }
    return cost;
}

static double cost_to_beat(const ng_walker *walker) {
    return CLEARLY_SHORTER * ng_route_cost(&walker->route, walker->grid) - walker->grid->map.costs.low;
}

/* Whether an opening in any of the changes lies near enough to the way to matter. */
static bool could_open_shorter_way(const ng_walker *walker, change_iterator news) {
    const route *own = &walker->route;
    bool is_bounded = own->outcome == NG_FOUND && !walker->field;
    vec2 goal = own->points.items[own->points.count - 1];
    double to_beat = cost_to_beat(walker);
    if (is_bounded && least_cost(walker, walker->position, goal) >= to_beat) return false;
    for (const change *next; (next = ng_next_change(&news));) {
        if (!(next->kinds & (NG_CHANGE_OPENED | NG_CHANGE_COST))) continue;
        if (!is_bounded || (next->kinds & NG_CHANGE_COST) || least_cost_by_way_of(walker, next->cells, goal) < to_beat)
            return true;
    }
    return false;
}

static void notice_edits(ng_walker *walker) {
    const change_log *log = &walker->grid->changes;
    change_iterator first = ng_changes_since(log, walker->revision), news = first;
    bool missed_some = first.missed_some;
    walker->revision = walker->grid->world->revision;
    if ((!missed_some && first.next == log->count) || walker->needs_route) return;
    if (!outcome_has_path(walker->route.outcome)) {
        walker->needs_route = true;
        return;
    }
    bool is_broken = missed_some && is_broken_within(walker, walker->route.bounds);
    if (route_is_over(&walker->route)) is_broken = ng_locate_end(walker->grid, walker->position, 0).state != END_READY;
    for (const change *next; !is_broken && (next = ng_next_change(&news));) {
        cell_bounds cells = next->cells;
        is_broken = (next->kinds & (NG_CHANGE_CLOSED | NG_CHANGE_SHAPE)) &&
                    bounds_overlap(cells, walker->route.bounds) && is_broken_within(walker, cells);
    }
    walker->needs_route = is_broken;
    walker->may_do_better = walker->may_do_better || missed_some || could_open_shorter_way(walker, first);
}

static double distance_left_over(const ng_walker *walker, const route *way) {
    return vec2_distance(way->points.items[way->points.count - 1],
                         lattice_to_cells(grid_lattice(walker->grid), walker->goal));
}

static bool candidate_is_clearly_better(const ng_walker *walker) {
    const route *own = &walker->route, *other = &walker->candidate;
    if (!outcome_has_path(other->outcome)) return false;
    if (other->outcome != own->outcome) return other->outcome == NG_FOUND;
    double nearer =
        own->outcome == NG_PARTIAL ? distance_left_over(walker, own) - distance_left_over(walker, other) : 0;
    return nearer > 0.5 || (nearer > -0.5 && ng_route_cost(other, walker->grid) < cost_to_beat(walker));
}

static ng_status reconsider(ng_walker *walker, ng_search *search, ng_error *error) {
    bool looks = walker->may_do_better && (walker->patience <= 0 || route_is_over(&walker->route));
    if ((!walker->needs_route && !looks) || (walker->field && !ng_field_is_current(walker->field))) return NG_OK;
    NG_TRY(ng_walker_plan(walker, search, error));
    if (walker->needs_route || candidate_is_clearly_better(walker)) {
        NG_SWAP(route, walker->route, walker->candidate);
        walker->routes_taken += outcome_has_path(walker->route.outcome);
    }
    if (!walker->needs_route) walker->patience = PATIENCE;
    walker->needs_route = walker->may_do_better = false;
    return NG_OK;
}

static void move(ng_walker *walker, double distance) {
    route *own = &walker->route;
    while (!route_is_over(own)) {
        vec2 target = own->points.items[own->next];
        double left = vec2_distance(walker->position, target);
        if (left > 1e-6) walker->facing = vec2_sub(target, walker->position);
        /* Rounding must not leave a sliver of the way for one more step. */
        if (left > distance + 1e-9) {
            own->points.items[own->next - 1] = walker->position = vec2_mix(walker->position, target, distance / left);
            return;
        }
        walker->position = target;
        distance = NG_MAX(distance - left, 0);
        own->next++;
    }
}

ng_status ng_walker_step(ng_walker *walker, ng_search *search, double seconds, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_REQUIRE(search, error);
    NG_TRY(ng_check_range(seconds, 0, NG_MAX_LENGTH, "seconds", error));
    NG_TRY(ng_grid_check_ready(walker->grid, error));
    if (walker->field && walker->goal_revision != ng_field_goal_revision(walker->field))
        set_out(walker, walker->field, walker->options);
    if (walker->state == NG_WALKER_IDLE || walker->state == NG_WALKER_ARRIVED) return NG_OK;
    if (walker->revision != walker->grid->world->revision) notice_edits(walker);
    NG_TRY(reconsider(walker, search, error));
    walker->patience -= seconds;
    if (walker->needs_route) {
        walker->state = NG_WALKER_WAITING;
        return NG_OK;
    }
    move(walker, walker->speed * seconds / grid_lattice(walker->grid)->cell_size);
    walker->state = !route_is_over(&walker->route)      ? NG_WALKER_MOVING
                    : walker->route.outcome == NG_FOUND ? NG_WALKER_ARRIVED
                                                        : NG_WALKER_WAITING;
    return NG_OK;
}

ng_vec3 ng_walker_position(const ng_walker *walker) {
    return walker ? lattice_to_world(grid_lattice(walker->grid), walker->position) : (ng_vec3){0, 0, 0};
}

uint32_t ng_walker_state(const ng_walker *walker) {
    return walker ? walker->state : NG_WALKER_IDLE;
}

void ng_walker_get_info(const ng_walker *walker, ng_walker_info *info, size_t size) {
    ng_walker_info ours = {
        .state = ng_walker_state(walker), .position = ng_walker_position(walker), .outcome = NG_NO_PATH};
    if (walker) {
        ours.heading = ng_atan2_degrees(walker->facing.x, walker->facing.z);
        ours.replans = NG_MAX(walker->routes_taken, 1) - 1;
        ours.outcome = walker->route.outcome;
    }
    ng_struct_export(info, size, &ours, sizeof ours);
}

size_t ng_walker_copy_route(const ng_walker *walker, ng_vec3 *points, size_t capacity) {
    if (!walker || route_is_over(&walker->route)) return 0;
    size_t count = walker->route.points.count - walker->route.next;
    for (size_t n = 0; points && n < NG_MIN(count, capacity); n++)
        points[n] = lattice_to_world(grid_lattice(walker->grid), walker->route.points.items[walker->route.next + n]);
    return count;
}
