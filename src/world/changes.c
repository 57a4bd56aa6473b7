/* The log of what has changed on a grid. */
#include "world/world.h"

void ng_grid_log_change(ng_grid *grid, cell_bounds cells, uint32_t kinds) {
    change_log *log = &grid->changes;
    grid->epoch++;
    ng_change *entry = &log->entries[log->count++ % REMEMBERED_CHANGES];
    if (log->count > REMEMBERED_CHANGES) log->forgotten_revision = entry->revision;
    *entry = (ng_change){grid->world->revision, rect_of_bounds(cells), kinds, 0};
}

uint32_t ng_grid_changes(const ng_grid *grid, uint64_t since, ng_change *changes, uint32_t capacity) {
    if (!grid || !changes || capacity == 0) return 0;
    const change_log *log = &grid->changes;
    if (since < log->forgotten_revision) {
        uint32_t anything =
            NG_CHANGE_CLOSED | NG_CHANGE_OPENED | NG_CHANGE_COST | (grid->probe.is_agent ? NG_CHANGE_SHAPE : 0);
        changes[0] = (ng_change){grid->world->revision, rect_of_bounds(map_bounds(&grid->map)), anything, 0};
        return 1;
    }
    uint32_t written = 0;
    for (uint64_t at = change_log_first_after(log, since); at < log->count; at++) {
        ng_change entry = log->entries[at % REMEMBERED_CHANGES];
        if (written == capacity) {
            written--;
            entry.cells =
                rect_of_bounds(bounds_union(bounds_of_rect(entry.cells), bounds_of_rect(changes[written].cells)));
            entry.kinds |= changes[written].kinds;
        }
        changes[written++] = entry;
    }
    return written;
}
