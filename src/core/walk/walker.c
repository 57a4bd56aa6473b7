#include "core/walk/walker.h"

#include "core/geometry/angles.h"

static const ng_walker_desc default_desc = {
    .struct_size = sizeof(ng_walker_desc), .speed = 1, .acceleration = INFINITY, .turn_rate = INFINITY};

void ng_walker_desc_init(ng_walker_desc *desc, size_t size) {
    ng_struct_export(desc, size, &default_desc, sizeof default_desc);
}

ng_status ng_walker_set_speed(ng_walker *walker, double speed, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(ng_check_range(speed, 0, NG_MAX_LENGTH, "speed", error));
    walker->speed = speed;
    walker_tell_crowd(walker);
    return NG_OK;
}

ng_status ng_walker_set_limits(ng_walker *walker, double acceleration, double turn_rate, ng_error *error) {
    NG_REQUIRE(walker, error);
    NG_TRY(ng_check_positive(acceleration, INFINITY, "acceleration", error));
    NG_TRY(ng_check_positive(turn_rate, INFINITY, "turn_rate", error));
    walker->acceleration = acceleration;
    walker->turn_rate = turn_rate;
    walker_tell_crowd(walker);
    return NG_OK;
}

void ng_walker_set_user_data(ng_walker *walker, uint64_t user_data) {
    if (walker) walker->user_data = user_data;
}

void ng_walker_destroy(ng_walker *walker) {
    if (!walker) return;
    if (walker->slots) vacate_slot(walker->slots, walker->slot);
    ng_allocator allocator = walker->allocator;
    ng_search_destroy(walker->own_search);

    ng_field_share(&walker->field, NULL);
    ng_grid_share(&walker->grid, NULL);
    ng_release(&allocator, walker->events.items);
    ng_route_destroy(&walker->route.plan, &allocator);
    ng_route_destroy(&walker->candidate.plan, &allocator);
    ng_release(&allocator, walker);
}

const ng_grid *ng_walker_grid(const ng_walker *walker) {
    return walker ? walker->grid : NULL;
}

const ng_field *ng_walker_field(const ng_walker *walker) {
    return walker && walker->field && !walker->field->is_destroyed ? walker->field : NULL;
}

void ng_walker_get_desc(const ng_walker *walker, ng_walker_desc *desc, size_t size) {
    ng_walker_desc ours = default_desc;
    if (walker)
        ours = (ng_walker_desc){0,
                                walker->flags,
                                ng_walker_position(walker),
                                walker->speed,
                                walker->acceleration,
                                walker->turn_rate,
                                walker->user_data};
    ng_struct_export(desc, size, &ours, sizeof ours);
}

void ng_walker_get_options(const ng_walker *walker, ng_options *options, size_t size) {
    if (walker && walker->goal_state != GOAL_NONE)
        ng_struct_export(options, size, &walker->options, sizeof *options);
    else
        ng_options_init(options, size);
}

ng_vec3 ng_walker_position(const ng_walker *walker) {
    return walker ? lattice_point_in_world(grid_lattice(walker->grid), walker_shown_position(walker))
                  : (ng_vec3){0, 0, 0};
}

uint32_t ng_walker_state(const ng_walker *walker) {
    return walker ? walker->state : NG_WALKER_IDLE;
}

const char *ng_walker_state_name(uint32_t state) {
    static const char *const names[] = {
        [NG_WALKER_IDLE] = "idle",       [NG_WALKER_MOVING] = "moving",     [NG_WALKER_WAITING] = "waiting",
        [NG_WALKER_ARRIVED] = "arrived", [NG_WALKER_PLANNING] = "planning", [NG_WALKER_BLOCKED] = "blocked"};
    return state < NG_COUNT(names) ? names[state] : "unknown";
}

void ng_walker_get_info(const ng_walker *walker, ng_walker_info *info, size_t size) {
    ng_walker_info ours = {
        .state = ng_walker_state(walker), .position = ng_walker_position(walker), .outcome = NG_NO_PATH};
    if (walker) {
        ours.heading = ng_atan2_degrees(walker->facing.x, walker->facing.z);
        ours.replans = NG_MAX(walker->routes_taken, 1) - 1;
        ours.outcome = walker->route.plan.outcome;
        ours.goal = walker->goal;
        ours.user_data = walker->user_data;
        ours.velocity = vec3_scale(walker->velocity, grid_lattice(walker->grid)->cell_size);
    }
    if (walker && walker_is_crossing(walker)) {
        ours.on_link = walker->crossing.state;
        ours.link = walker->crossing.link;
        ours.link_end = lattice_point_in_world(grid_lattice(walker->grid), walker->position);
        ours.link_share = walker->crossing.cost > 0 ? walker->crossing.done / walker->crossing.cost : 0;
    }
    ng_struct_export(info, size, &ours, sizeof ours);
}

void ng_read_walkers(const ng_walker *const *walkers, size_t count, ng_walker_info *infos, size_t size) {
    for (size_t n = 0; walkers && infos && n < count; n++)
        ng_walker_get_info(walkers[n], (ng_walker_info *)((char *)infos + n * size), size);
}

size_t ng_walker_copy_route(const ng_walker *walker, ng_vec3 *points, size_t capacity) {
    if (!walker || walker->route.plan.points.count == 0) return 0;
    /* Over a link, its landing is still ahead. */
    size_t first = walker->route.next - walker_is_crossing(walker);
    size_t count = walker->route.plan.points.count - first;
    for (size_t n = 0; points && n < NG_MIN(count, capacity); n++)
        points[n] = lattice_point_in_world(grid_lattice(walker->grid), walker->route.plan.points.items[first + n]);
    return count;
}

static uint32_t steps_ended(const ng_walker *walker) {
    return walker->slots ? walker->slots->steps : walker->steps;
}

/* Two steps' events are kept, and in each, those that are not about a link come once at most. */
bool ng_reserve_events(ng_walker *walker, const route *way) {
    return NG_RESERVE(&walker->allocator, walker->events,
                      walker->events.count + 2 * way->links.count + 1 + 2 * NG_EVENT_ENTERED_LINK);
}

void ng_add_event(ng_walker *walker, uint32_t kind) {
    uint32_t step = steps_ended(walker);
    bool is_about_link = kind >= NG_EVENT_ENTERED_LINK;
    size_t kept = 0;
    for (size_t n = 0; n < walker->events.count; n++) {
        stamped_event old = walker->events.items[n];
        bool is_repeated = old.step == step && old.kind == kind && !is_about_link;
        if (step - old.step <= 1 && !is_repeated) walker->events.items[kept++] = old;
    }
    walker->events.count = kept;
    if (!NG_APPEND(&walker->allocator, walker->events,
                   (stamped_event){step, kind, is_about_link ? walker->crossing.link : 0}))
        return;
    if (walker->slots) walker->slots->occupants.items[walker->slot].event_step = (uint8_t)step;
}

void ng_enter_state(ng_walker *walker, uint32_t state) {
    walker->state = state;
    /* One who is shut out plans after each edit, and has not begun to wait each time. */
    if (state == walker->told_state || (state == NG_WALKER_PLANNING && walker->told_state == NG_WALKER_WAITING)) return;
    walker->told_state = state;
    if (state == NG_WALKER_ARRIVED) ng_add_event(walker, NG_EVENT_ARRIVED);
    if (state == NG_WALKER_WAITING) ng_add_event(walker, NG_EVENT_WAITING);
    if (state == NG_WALKER_BLOCKED) ng_add_event(walker, NG_EVENT_BLOCKED);
}

void ng_leave_link(ng_walker *walker) {
    walker->crossing.state = NG_OFF_LINK;
    ng_add_event(walker, NG_EVENT_LEFT_LINK);
}

size_t ng_walker_copy_events(const ng_walker *walker, ng_walker_event *events, size_t capacity) {
    size_t count = 0;
    for (size_t n = 0; walker && n < walker->events.count; n++) {
        stamped_event each = walker->events.items[n];
        if (each.step + 1 != steps_ended(walker)) continue;
        if (events && count < capacity)
            events[count] = (ng_walker_event){each.kind, 0, walker->user_data, each.link, (ng_walker *)walker};
        count++;
    }
    return count;
}

const char *ng_event_name(uint32_t kind) {
    static const char *const names[] = {"arrived", "waiting", "blocked", "replanned", "entered_link", "left_link"};
    return kind < NG_COUNT(names) ? names[kind] : "unknown";
}
