#include "core/grid/links.h"

#include "core/cells/cell_map.h"
#include "core/grid/drops.h"
#include "core/grid/link_summary.h"
#include "core/grid/reground.h"
#include "core/grid/remap.h"
#include "core/mapping/mapper.h"
#include "core/world/rays.h"

#include <string.h>

/* In cells, beyond the body's width. */
#define JOINING_REACH 3.0

typedef struct joiner {
    const ng_grid *grid;
    const ng_obstacle *extra_obstacle;
    ng_vec3 end;
    double reach;
} joiner;

static cell_bounds surroundings_of(const joiner *self) {
    return bounds_intersect(bounds_around(from_above(self->end), from_above(self->end), self->reach),
                            lattice_bounds(grid_lattice(self->grid)));
}

double ng_joining_reach(const ng_grid *grid) {
    return 2 * (grid->probe.kind == PROBE_SPHERE ? grid->probe.radius : grid->probe.body_radius) + JOINING_REACH;
}

double ng_joining_slack(const ng_grid *grid, double apart) {
    const walk_limits *body = &grid->probe.limits;
    return NG_MAX(body->height / 2, NG_MIN(limits_rise_within(body, apart), body->height * 0.75));
}

bool ng_is_behind_wall(const ng_grid *grid, ng_vec3 end, ng_vec3 center) {
    const ng_world *world = grid->world;
    double lift = grid->probe.kind == PROBE_SPHERE ? 0 : (2 * grid->probe.heights.low + grid->probe.heights.high) / 3;
    ng_vec3 eye = raised(end, lift);
    uint32_t layers = grid->probe.unwalkable | world->ground;
    obstacle_iterator near = ng_solids_near(&world->obstacles, bounds_around(from_above(eye), from_above(center), 0));
    for (const obstacle_slot *slot; (slot = ng_next_obstacle_near(&near));) {
        ray_hit hit = {.share = 1};
        if ((layers >> slot->obstacle.layer & 1) &&
            ng_ray_meets_obstacle(&slot->obstacle, &world->lattice, eye, raised(center, lift), &hit) &&
            hit.share > TOUCH && !ng_obstacle_holds(&slot->obstacle, &world->lattice, eye))
            return true;
    }
    return false;
}

/* Writes whether it saw any floor of about the end's height, walkable or not. */
static bool find_nearest(const joiner *self, table_cell *nearest, bool *has_floors) {
    const ng_grid *grid = self->grid;
    cell_bounds cells = surroundings_of(self);
    double least = INFINITY;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        for (int32_t i = cells.first_i; i <= cells.last_i; i++) {
            table_cell floor;
            double apart = vec2_distance(center_of((ng_cell){i, k}), from_above(self->end));
            double slack = ng_joining_slack(grid, apart);
            if (apart > self->reach || !grid_floor_within(grid, (ng_cell){i, k}, self->end.y, slack, &floor)) continue;
            *has_floors = true;
            ng_vec3 center = grid_center_of(grid, floor);
            double distance = vec3_distance(center, self->end);
            if (distance > least - 1e-9 || !map_is_walkable(&grid->map, floor) ||
                ng_is_behind_wall(grid, self->end, center))
                continue;
            if (self->extra_obstacle && ng_obstacle_blocks(grid, self->extra_obstacle, floor)) continue;
            least = distance;
            *nearest = floor;
        }
    }
    return least < INFINITY;
}

bool ng_lower_link_end(const ng_grid *grid, ng_vec3 *end) {
    if (!grid_is_on_ground(grid)) return false;
    ground_column column =
        ng_ground_column(grid->world, from_above(*end), end->y + grid->probe.limits.height / 2, EVERY_HEIGHT);
    if (column.below.slot && end->y - column.below.height > grid->probe.limits.height) return false;
    end->y = column.below.slot ? column.below.height : column.above.height;
    return isfinite(end->y);
}

static bool attach_end(joiner self, table_cell *cell) {
    bool has_floors = false;
    if (find_nearest(&self, cell, &has_floors)) return true;
    return !has_floors && ng_lower_link_end(self.grid, &self.end) && find_nearest(&self, cell, &has_floors);
}

link_attachment ng_begin_attachment(const ng_grid *grid, const link_slot *slot) {
    const ng_link *link = &slot->link;
    link_attachment made = {.version = slot->version, .surroundings = {EMPTY_BOUNDS, EMPTY_BOUNDS}};
    if (!link_is_alive(slot) || !(grid->probe.links >> link->layer & 1)) {
        made.flags = NG_JOIN_OTHER_LAYER;
        return made;
    }
    double cost = link->cost == NG_LINK_COST_AUTO ? vec3_distance(link->from, link->to) : link->cost;
    made.forwards =
        (link_edge){.link = ng_links_id(&grid->world->links, slot), .cost = cost / grid_lattice(grid)->cell_size};
    return made;
}

link_attachment ng_attach_link(const ng_grid *grid, const link_slot *slot, const ng_obstacle *extra_obstacle) {
    const ng_link *link = &slot->link;
    link_attachment made = ng_begin_attachment(grid, slot);
    if (made.flags) return made;
    for (int end = 0; end < 2; end++) {
        joiner each = {grid, extra_obstacle, grid_point_of(grid, end ? link->to : link->from), ng_joining_reach(grid)};
        made.surroundings[end] = surroundings_of(&each);
        if (attach_end(each, &made.cells[end]))
            made.ends[end] = grid_center_of(grid, made.cells[end]);
        else
            made.flags |= end ? NG_JOIN_TO_LOOSE : NG_JOIN_FROM_LOOSE;
    }
    made.forwards.near = pack_cell(made.cells[0]);
    made.forwards.far = pack_cell(made.cells[1]);
    if (made.flags == 0 && !cell_equal(made.cells[0], made.cells[1]))
        made.edge_count = link->flags & NG_LINK_ONE_WAY ? 1 : 2;
    return made;
}

ng_status ng_grid_get_join(const ng_grid *grid, ng_link_id id, ng_join *found, size_t size, ng_error *error) {
    NG_TRY(ng_grid_check_ready(grid, error));
    NG_REQUIRE(found, error);
    link_slot *slot;
    NG_TRY(ng_links_find(&grid->world->links, id, &slot, error));
    const link_attachment *own = &grid->attachments.items[slot - grid->world->links.slots.items];
    ng_join ours = {.flags = own->flags, .from = slot->link.from, .to = slot->link.to};
    if (!(own->flags & (NG_JOIN_FROM_LOOSE | NG_JOIN_OTHER_LAYER)))
        ours.from = lattice_point_in_world(grid_lattice(grid), own->ends[0]);
    if (!(own->flags & (NG_JOIN_TO_LOOSE | NG_JOIN_OTHER_LAYER)))
        ours.to = lattice_point_in_world(grid_lattice(grid), own->ends[1]);
    ng_struct_export(found, size, &ours, sizeof ours);
    return NG_OK;
}

static bool reserve_link_edges(ng_grid *grid, size_t drops) {
    const ng_allocator *allocator = &grid->world->allocator;
    size_t most = drops + 2 * grid->world->links.slots.count;
    return ng_link_edges_reserve(&grid->edges, allocator, most) &&
           NG_RESERVE(allocator, grid->link_edge_summary.graphs[JOIN_SIDES], most) &&
           NG_RESERVE(allocator, grid->link_edge_summary.graphs[JOIN_CORNERS], most);
}

bool ng_grid_reserve_links(ng_grid *grid) {
    size_t slots = grid->world->links.slots.count;
    if (!NG_RESERVE(&grid->world->allocator, grid->attachments, slots) ||
        (!grid->sparse && !reserve_link_edges(grid, grid->edges.drop_count)))
        return false;
    while (grid->attachments.count < slots)
        grid->attachments.items[grid->attachments.count++] =
            (link_attachment){.surroundings = {EMPTY_BOUNDS, EMPTY_BOUNDS}};
    return true;
}

static void log_link_edges(ng_grid *grid, cell_bounds cells, uint32_t kinds) {
    ng_note_change(&grid->changes, CHANGE_LINK_EDGES);
    grid_log_change(grid, cells, kinds);
}

static void follow_attachment(ng_grid *grid, const link_attachment *changed, bool comes) {
    if (changed->edge_count == 0) return;
    link_edge each = changed->forwards;
    for (int n = 0; n < changed->edge_count; n++) {
        if (comes)
            ng_link_edges_insert(&grid->edges, each);
        else
            ng_link_edges_remove(&grid->edges, each);
        each = turned_round(each);
    }
    ng_summary_follow_link(grid, changed, comes);
    const uint32_t ends[] = {each.near, each.far};
    for (size_t n = 0; n < NG_COUNT(ends); n++) {
        if (ng_factors_mark_link_edge_end(&grid->map, unpack_cell(ends[n])))
            ng_cell_map_derive(&grid->map, bounds_of_cell(unpack_cell(ends[n])));
        log_link_edges(grid, place_of_end(grid, ends[n]), comes ? NG_CHANGE_OPENED : NG_CHANGE_CLOSED);
    }
}

static bool is_near_edits(const ng_grid *grid, const link_attachment *own, const edit *places, size_t count) {
    for (size_t n = 0; n < count; n++) {
        const edit *place = &places[n];
        if (bounds_is_empty(place->bounds)) continue;
        int32_t reach = bounds_is_empty(place->ground) ? ceil_cell(grid->probe.radius) + 1 : ng_grid_ground_reach(grid);
        cell_bounds cells = bounds_grow(place->bounds, reach);
        if (bounds_overlap(cells, own->surroundings[0]) || bounds_overlap(cells, own->surroundings[1])) return true;
    }
    return false;
}

static bool have_same_link_edges(const link_attachment *a, const link_attachment *b) {
    return a->edge_count == b->edge_count && a->forwards.near == b->forwards.near &&
           a->forwards.far == b->forwards.far && a->forwards.link == b->forwards.link &&
           a->forwards.cost == b->forwards.cost;
}

static void rejoin(ng_grid *grid, const edit *places, size_t count) {
    for (size_t n = 0; n < grid->attachments.count; n++) {
        const link_slot *slot = &grid->world->links.slots.items[n];
        link_attachment *own = &grid->attachments.items[n];
        if (own->version == slot->version && !is_near_edits(grid, own, places, count)) continue;
        link_attachment fresh = ng_attach_link(grid, slot, NULL);
        if (!have_same_link_edges(own, &fresh)) {
            follow_attachment(grid, own, false);
            follow_attachment(grid, &fresh, true);
        }
        *own = fresh;
    }
}

static void mark_ends(cell_map *map, const link_edge_list *list) {
    for (size_t n = 0; n < list->count; n++) {
        ng_factors_mark_link_edge_end(map, unpack_cell(list->items[n].near));
        ng_factors_mark_link_edge_end(map, unpack_cell(list->items[n].far));
    }
}

/* Trades the table's drops from some cells for those in `traded`, for which there is room. */
static void trade_drops(ng_grid *grid, cell_bounds cells, link_edge_list *traded) {
    link_edge_list fresh = *traded;
    for (size_t n = 0; n < fresh.count; n++) fresh.items[n].is_shut = !ng_drop_is_open(grid, fresh.items[n]);
    for (int way = 0; way < SEARCH_WAYS; way++) {
        link_edge_list *all = &grid->edges.ways[way];
        size_t kept = 0;
        for (size_t n = 0; n < all->count; n++) {
            link_edge each = all->items[n];
            if (each.link || !bounds_overlap(cells, place_of_end(grid, way == FORWARDS ? each.near : each.far)))
                all->items[kept++] = each;
            else if (way == FORWARDS)
                traded->items[traded->count++] = each;
        }
        all->count = kept;
    }
    grid->edges.drop_count -= traded->count - fresh.count;
    ng_link_edges_add_drops(&grid->edges, fresh);
}

static bool find_drops_again(ng_grid *grid, cell_bounds edited) {
    const ng_allocator *allocator = &grid->world->allocator;
    cell_bounds all = lattice_bounds(grid_lattice(grid));
    cell_bounds cells = bounds_intersect(bounds_grow(edited, ng_grid_ground_reach(grid) + ng_longest_drop(grid)), all);
    link_edge_list traded = {0};
    bool ok = ng_find_drops(grid, cells, &traded) && reserve_link_edges(grid, grid->edges.drop_count + traded.count) &&
              NG_RESERVE(allocator, traded, grid->edges.drop_count + traded.count + 1);
    if (ok) trade_drops(grid, cells, &traded);
    if (ok && traded.count > 0) {
        grid->link_edge_summary.is_stale = true;
        mark_ends(&grid->map, &traded);
        cells = bounds_intersect(bounds_grow(cells, ng_longest_drop(grid)), all);
        for (int32_t n = 0; n < map_sheet_count(&grid->map); n++) {
            cell_bounds rows = map_cells_in_sheet(&grid->map, n, cells);
            if (!bounds_is_empty(rows)) ng_cell_map_derive(&grid->map, rows);
        }
        log_link_edges(grid, cells, NG_CHANGE_OPENED | NG_CHANGE_CLOSED);
    }
    ng_release(allocator, traded.items);
    return ok;
}

static void test_drops_again(ng_grid *grid, cell_bounds edited) {
    cell_bounds cells = bounds_grow(edited, ng_longest_drop(grid) + ceil_cell(grid->probe.radius) + 1);
    change found = {.cells = EMPTY_BOUNDS};
    for (int32_t n = 0; n < map_sheet_count(&grid->map); n++) {
        cell_bounds rows = map_cells_in_sheet(&grid->map, n, cells);
        for (int32_t k = rows.first_k; !bounds_is_empty(rows) && k <= rows.last_k; k++) {
            link_edge_range row = ng_link_edges_between(&grid->edges, FORWARDS, (table_cell){rows.first_i, k},
                                                        (table_cell){rows.last_i, k});
            for (const link_edge *each = row.next; each != row.end; each++) {
                if (each->link || each->is_shut != ng_drop_is_open(grid, *each)) continue;
                found.kinds |= each->is_shut ? NG_CHANGE_OPENED : NG_CHANGE_CLOSED;
                found.cells = bounds_union(found.cells,
                                           bounds_union(place_of_end(grid, each->near), place_of_end(grid, each->far)));
                ng_link_edges_shut(&grid->edges, *each, !each->is_shut);
            }
        }
    }
    if (!found.kinds) return;
    grid->link_edge_summary.is_stale = true;
    log_link_edges(grid, found.cells, found.kinds);
}

/* In a new table the old link edges stand for nothing. */
static bool start_afresh(ng_grid *grid) {
    grid->edges.ways[FORWARDS].count = grid->edges.ways[BACKWARDS].count = grid->edges.drop_count = 0;
    ng_summary_clear(&grid->link_edge_summary);
    for (size_t n = 0; n < grid->attachments.count; n++)
        grid->attachments.items[n] = (link_attachment){.surroundings = {EMPTY_BOUNDS, EMPTY_BOUNDS}};
    return grid->probe.drop == 0 || find_drops_again(grid, lattice_bounds(grid_lattice(grid)));
}

bool ng_grid_relink(ng_grid *grid, const edit *places, size_t count) {
    bool is_new_table = has_changed(&grid->changes, grid->linked, CHANGE_TABLE);
    if (is_new_table && !start_afresh(grid)) return false;
    for (size_t n = 0; !is_new_table && grid->probe.drop > 0 && n < count; n++) {
        if (!bounds_is_empty(places[n].ground) && !find_drops_again(grid, places[n].ground)) return false;
        if (places[n].kinds & (EDIT_SOLID | EDIT_TILES)) test_drops_again(grid, places[n].bounds);
    }
    rejoin(grid, places, count);
    grid->linked = grid->changes.now;
    return true;
}
