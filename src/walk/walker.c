/* A walker's life, its orders and its steps. */
#include "clearance/burial.h"
#include "clearance/ground/heights.h"
#include "geometry/angles.h"
#include "search/options.h"
#include "search/query.h"
#include "walk/watch.h"

/* After a push of at most this many cells, it keeps its route if it can. */
#define SLIGHT_PUSH 1.0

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
    walker->route.outcome = walker->errand == ERRAND_DONE ? NG_FOUND : NG_NO_PATH;
    walker->needs_route = true;
}

static bool keeps_route_after_push(const ng_walker *walker, ng_vec3 position) {
    const route *own = &walker->route;
    if (walker->needs_route || own->points.count == 0) return false;
    /* A position that was read and is given back has been through some rounding. */
    double push = distance_from_above(walker->position, position);
    if (push < 1e-9 && fabs(position.y - walker->position.y) < HEIGHT_SLACK) return true;
    return push <= SLIGHT_PUSH && !route_is_over(own) && !route_is_leading_out(own) &&
           grid_line_is_clear(walker->grid, position, own->points.items[own->next], NG_DIAGONALS_STRICT);
}

ng_status ng_walker_set_position(ng_walker *walker, ng_vec3 position, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(ng_check_point(position, NG_MAX_LENGTH, "position", error));
    ng_vec3 point = grid_point_of(walker->grid, position);
    ng_put_on_ground(walker->grid, &point);
    route *own = &walker->route;
    if (walker->errand == ERRAND_DONE) {
        walker->errand = ERRAND_UNDER_WAY;
        forget_route(walker);
    }
    if (keeps_route_after_push(walker, point)) {
        own->points.items[own->next - 1] = point;
        own->bounds = bounds_union(own->bounds, bounds_around_point(point));
    } else {
        forget_route(walker);
        walker->state = walker->errand == ERRAND_NONE ? NG_WALKER_IDLE : NG_WALKER_WAITING;
    }
    walker->position = point;
    return NG_OK;
}

ng_status ng_walker_create(const ng_grid *grid, const ng_walker_desc *desc, ng_walker **walker, ng_error *error) {
    NG_REQUIRE(grid, error);
    NG_REQUIRE(walker, error);
    ng_walker_desc ours = default_desc;
    NG_TRY(ng_struct_import(&ours, sizeof ours, desc, "desc", error));
    NG_TRY(ng_check_flags(ours.flags, 0, "flags", error));
    ng_walker described = {.allocator = grid->world->allocator, .grid = grid, .last_free = grid->world->revision};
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

static bool are_same_options(const ng_options *a, const ng_options *b) {
    return a->flags == b->flags && a->algorithm == b->algorithm && a->heuristic == b->heuristic &&
           a->diagonals == b->diagonals && a->smooth == b->smooth && a->weight == b->weight && a->snap == b->snap &&
           a->max_expansions == b->max_expansions;
}

/* An order that it is already carrying out leaves it on its route. */
static void set_out(ng_walker *walker, const ng_field *field, ng_vec3 goal, ng_options options) {
    /* Points along a straight stretch are of no use to it. */
    options.smooth = NG_MAX(options.smooth, NG_SMOOTH_CORNERS);
    options.spacing = INFINITY;
    bool is_same_order = walker->errand == ERRAND_UNDER_WAY && !field && !walker->field &&
                         vec2_equal(from_above(goal), from_above(walker->goal)) &&
                         (goal.y == walker->goal.y || !walker->grid->terrain) &&
                         are_same_options(&options, &walker->options);
    if (is_same_order) {
        walker->routes_taken = !walker->needs_route && outcome_has_path(walker->route.outcome);
        return;
    }
    walker->errand = ERRAND_UNDER_WAY;
    walker->goal = goal;
    walker->options = options;
    walker->field = field;
    walker->goal_revision = field ? ng_field_goal_revision(field) : 0;
    walker->routes_taken = 0;
    walker->state = NG_WALKER_WAITING;
    forget_route(walker);
}

void ng_walker_stop(ng_walker *walker) {
    if (!walker) return;
    walker->errand = ERRAND_NONE;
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
    set_out(walker, NULL, goal, ours);
    return NG_OK;
}

ng_status ng_walker_follow_field(ng_walker *walker, const ng_field *field, const ng_options *options, ng_error *error) {
    NG_REQUIRE(walker, error);
    ng_options ours;
    NG_TRY(ng_field_options_import(field, &ours, options, error));
    if (ng_field_grid(field) != walker->grid)
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "field is of another grid than the walker");
    set_out(walker, field, walker->goal, ours);
    return NG_OK;
}

static uint32_t state_of(const ng_walker *walker) {
    if (!walker->needs_route && !route_is_over(&walker->route)) return NG_WALKER_MOVING;
    if (walker->errand == ERRAND_UNDER_WAY) return NG_WALKER_WAITING;
    return walker->errand == ERRAND_DONE ? NG_WALKER_ARRIVED : NG_WALKER_IDLE;
}

/* One that is on its way out from under a piece of ground is not lifted onto it. */
static void settle_on_ground(ng_walker *walker) {
    const ng_grid *grid = walker->grid;
    if (!grid->terrain) return;
    if (route_is_leading_out(&walker->route))
        ng_put_on_buried_ground(grid, &walker->position, grid_height_slack(grid));
    else
        walker->position = ng_exactly_on_ground(grid, walker->position);
}

ng_status ng_walker_step(ng_walker *walker, ng_search *search, double seconds, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_REQUIRE(search, error);
    NG_TRY(ng_check_range(seconds, 0, NG_MAX_LENGTH, "seconds", error));
    NG_TRY(ng_grid_check_ready(walker->grid, error));
    if (walker->field && walker->goal_revision != ng_field_goal_revision(walker->field))
        set_out(walker, walker->field, walker->goal, walker->options);
    double stride = walker->speed * seconds / grid_lattice(walker->grid)->cell_size;
    bool may_change_height = walker->noticed != walker->grid->world->revision;
    NG_TRY(ng_walker_watch(walker, search, stride, error));
    walker->until_replan -= seconds;
    walker->until_look -= seconds;
    if (!walker->needs_route) {
        may_change_height = may_change_height || !route_is_over(&walker->route);
        ng_route_advance(&walker->route, stride, &walker->position, &walker->facing);
        if (route_is_over(&walker->route) && walker->route.outcome == NG_FOUND && walker->errand == ERRAND_UNDER_WAY) {
            walker->errand = ERRAND_DONE;
            walker->may_do_better = false;
        }
    }
    if (may_change_height) settle_on_ground(walker);
    walker->state = state_of(walker);
    return NG_OK;
}

ng_vec3 ng_walker_position(const ng_walker *walker) {
    return walker ? lattice_point_in_world(grid_lattice(walker->grid), walker->position) : (ng_vec3){0, 0, 0};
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
        points[n] =
            lattice_point_in_world(grid_lattice(walker->grid), walker->route.points.items[walker->route.next + n]);
    return count;
}
