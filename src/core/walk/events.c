#include "core/walk/events.h"

static uint32_t steps_ended(const ng_walker *walker) {
    return walker->roster ? walker->roster->steps : walker->steps;
}

/* Two steps' events are kept, and in each, those that are not about a link come once at most. */
bool ng_reserve_events(ng_walker *walker, const route *way) {
    return NG_RESERVE(&walker->allocator, walker->events,
                      walker->events.count + 2 * way->leaps.count + 1 + 2 * NG_EVENT_ENTERED_LINK);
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
    if (walker->roster) walker->roster->seats.items[walker->seat].event_step = (uint8_t)step;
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
