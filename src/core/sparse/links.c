#include "core/sparse/links.h"

#include "core/grid/drops.h"
#include "core/grid/links.h"
#include "core/queries/ends.h"
#include "core/queries/rules.h"

static void unlink_tile(sparse_mesh *self, uint32_t number) {
    mesh_tile *tile = self->mesh.tiles.items[number];
    if (self->states[number].lacks_links) return;
    self->states[number].lacks_links = true;
    self->unlinked.items[self->unlinked.count++] = number;
    if (!tile || tile->links.count == 0) return;
    tile->links.count = 0;
    ng_chain_links(tile);
}

static void unlink_over(sparse_mesh *self, cell_bounds cells) {
    for (tile_iterator each = each_tile_over(&self->mesh.tiles, cells); next_tile(&each);)
        unlink_tile(self, each.number);
}

/* The cells that a drop from a tile, or into it, may end on. */
static cell_bounds within_drop_of(const ng_grid *grid, uint32_t number) {
    cell_bounds cells = cells_of_tile(sparse_tiles(grid), grid_lattice(grid), number);
    return grid->probe.drop > 0 ? bounds_grow(cells, ng_longest_drop(grid) + 2 * ceil_cell(MESH_REACH)) : cells;
}

void ng_unlink_around(ng_grid *grid, uint32_t number) {
    unlink_over(grid->sparse, within_drop_of(grid, number));
}

static bool is_any_unlinked(const sparse_mesh *self, cell_bounds cells) {
    for (tile_iterator each = each_tile_over(&self->mesh.tiles, cells); next_tile(&each);) {
        if (self->states[each.number].lacks_links) return true;
    }
    return false;
}

static bool may_join(const nearest_scan *scan, table_cell cell) {
    const double *reach = scan->context;
    ng_vec3 entry = entry_of_cell(scan->grid, cell, scan->point);
    double apart = distance_from_above(entry, scan->point);
    return apart <= *reach && fabs(entry.y - scan->point.y) <= ng_joining_slack(scan->grid, apart) &&
           !ng_is_behind_wall(scan->grid, scan->point, entry);
}

static bool find_nearest(const ng_grid *grid, ng_vec3 end, double reach, query_end *found) {
    nearest_scan scan = {.grid = grid, .point = end, .accepts = may_join, .context = &reach};
    table_cell cell;
    if (!ng_nearest_cell(scan, reach + ng_joining_slack(grid, reach), &cell)) return false;
    *found = end_at_entry(grid, cell, end, false);
    return true;
}

static bool attach_end(const ng_grid *grid, ng_vec3 end, double reach, query_end *found) {
    if (is_unloaded_at(grid, end)) return false;
    return find_nearest(grid, end, reach, found) ||
           (ng_lower_link_end(grid, &end) && find_nearest(grid, end, reach, found));
}

static link_attachment attach(const ng_grid *grid, const link_slot *slot) {
    link_attachment made = ng_begin_attachment(grid, slot);
    if (made.flags) return made;
    double reach = ng_joining_reach(grid) + (MESH_REACH - STANDING_REACH);
    for (int end = 0; end < 2; end++) {
        query_end found = {.point = grid_point_of(grid, end ? slot->link.to : slot->link.from)};
        made.surroundings[end] = bounds_around(from_above(found.point), from_above(found.point), reach);
        if (!attach_end(grid, found.point, reach, &found)) made.flags |= end ? NG_JOIN_TO_LOOSE : NG_JOIN_FROM_LOOSE;
        made.ends[end] = found.point;
        made.cells[end] = found.cell;
    }
    if (made.flags == 0 && vec3_distance(made.ends[0], made.ends[1]) > TOUCH)
        made.edge_count = slot->link.flags & NG_LINK_ONE_WAY ? 1 : 2;
    return made;
}

static void log_link(ng_grid *grid, const link_attachment *changed, uint32_t kinds) {
    for (int end = 0; changed->edge_count > 0 && end < 2; end++) {
        grid_log_change(grid, bounds_intersect(changed->surroundings[end], lattice_bounds(grid_lattice(grid))), kinds);
        ng_note_change(&grid->changes, CHANGE_LINK_EDGES);
    }
}

static bool are_alike(const link_attachment *a, const link_attachment *b) {
    return a->edge_count == b->edge_count && a->forwards.link == b->forwards.link &&
           a->forwards.cost == b->forwards.cost && vec3_equal(a->ends[0], b->ends[0]) &&
           vec3_equal(a->ends[1], b->ends[1]);
}

/* Each end's tile names the polygon at the other, so both need their links again. */
static void attach_again(ng_grid *grid) {
    sparse_mesh *self = grid->sparse;
    for (size_t n = 0; n < grid->attachments.count; n++) {
        link_attachment *own = &grid->attachments.items[n];
        if (is_any_unlinked(self, own->surroundings[0]) || is_any_unlinked(self, own->surroundings[1]))
            own->version = 0;
    }
    for (size_t n = 0; n < grid->attachments.count; n++) {
        const link_slot *slot = &grid->world->links.slots.items[n];
        link_attachment *own = &grid->attachments.items[n];
        if (own->version == slot->version) continue;
        link_attachment fresh = attach(grid, slot);
        for (int end = 0; end < 2; end++) {
            if (own->edge_count > 0) unlink_tile(self, (uint32_t)own->cells[end].i);
            if (fresh.edge_count > 0) unlink_tile(self, (uint32_t)fresh.cells[end].i);
        }
        if (!are_alike(own, &fresh)) {
            log_link(grid, own, NG_CHANGE_CLOSED);
            log_link(grid, &fresh, NG_CHANGE_OPENED);
        }
        *own = fresh;
    }
}

/* To those of its two tiles that lack their links. */
static bool add_edges(ng_grid *grid, const link_attachment *added) {
    sparse_mesh *self = grid->sparse;
    for (int n = 0; n < 2 * added->edge_count; n++) {
        int near = (n ^ n >> 1) & 1;
        table_cell cell = added->cells[near];
        if (!self->states[cell.i].lacks_links) continue;
        mesh_link made = {.edge = added->forwards,
                          .way = n % 2 ? BACKWARDS : FORWARDS,
                          .polygon = (uint32_t)cell.k,
                          .anchor = from_above(added->ends[near]),
                          .near = added->ends[near],
                          .far = added->ends[!near],
                          .landing = polygon_of_cell(grid, added->cells[!near])};
        if (!NG_APPEND(&grid->world->allocator, self->mesh.tiles.items[cell.i]->links, made)) return false;
    }
    return true;
}

/* Its ends were walkable centres, and move onto the mesh. It has no edge if the tile of either is missing. */
static link_attachment attach_drop(const ng_grid *grid, const ng_vec3 ends[2]) {
    link_attachment made = {.edge_count = 0};
    for (int end = 0; end < 2; end++) {
        mesh_end near = ng_polygon_near(grid, ends[end], STANDING_REACH);
        if (!near.polygon || is_unloaded_at(grid, ends[end])) return made;
        made.cells[end] = cell_of_polygon(near.polygon);
        made.ends[end] = ng_entry_into(grid, near.polygon, from_above(ends[end]));
    }
    made.edge_count = 1;
    made.forwards.cost = vec3_distance(made.ends[0], made.ends[1]);
    return made;
}

static bool is_near_tile(const mesh_tile *tile, ng_vec3 point) {
    return bounds_overlap(tile->cells, bounds_around(from_above(point), from_above(point), STANDING_REACH));
}

/* The tile must be the only one that lacks its links. */
static bool add_drops(ng_grid *grid, const mesh_tile *tile) {
    for (tile_iterator each = each_tile_over(sparse_tiles(grid), within_drop_of(grid, tile->number));
         next_tile(&each);) {
        const mesh_tile *owner = sparse_tiles(grid)->items[each.number];
        for (size_t n = 0; owner && n < owner->drops.count; n++) {
            const ng_vec3 ends[] = {point_of_tile(owner, owner->drops.items[n].top),
                                    point_of_tile(owner, owner->drops.items[n].foot)};
            if (!is_near_tile(tile, ends[0]) && !is_near_tile(tile, ends[1])) continue;
            link_attachment found = attach_drop(grid, ends);
            if (!add_edges(grid, &found)) return false;
        }
    }
    return true;
}

static bool link_tiles(ng_grid *grid) {
    sparse_mesh *self = grid->sparse;
    bool ok = true;
    for (size_t n = 0; ok && n < grid->attachments.count; n++) ok = add_edges(grid, &grid->attachments.items[n]);
    for (size_t n = 0; n < self->unlinked.count; n++) self->states[self->unlinked.items[n]].lacks_links = false;
    for (size_t n = 0; n < self->unlinked.count; n++) {
        tile_state *state = &self->states[self->unlinked.items[n]];
        mesh_tile *tile = self->mesh.tiles.items[self->unlinked.items[n]];
        state->lacks_links = true;
        ok = ok && (!tile || grid->probe.drop == 0 || add_drops(grid, tile));
        state->lacks_links = false;
        state->has_links = tile && tile->links.count > 0;
        if (!tile) continue;
        grid->link_edge_summary.has_links |= state->has_links;
        ng_chain_links(tile);
        tile->least_link_factor = ng_least_link_factor(tile);
        tile->joined = grid->changes.now + 1;
    }
    return ok;
}

/* Any tile that is replaced may change the labels. */
static bool sum_up_links(ng_grid *grid) {
    sparse_mesh *self = grid->sparse;
    link_edge_summary *summary = &grid->link_edge_summary;
    region_graph *graph = &summary->graphs[JOIN_SIDES];
    bool ok = true;
    tile_iterator each = each_tile_over(&self->mesh.tiles, summary->has_links ? self->loaded : EMPTY_BOUNDS);
    summary->has_links = false;
    summary->least_factor = 1;
    for (graph->count = 0; next_tile(&each);) {
        if (!self->states[each.number].has_links) continue;
        const mesh_tile *tile = self->mesh.tiles.items[each.number];
        summary->has_links = true;
        summary->least_factor = NG_MIN(summary->least_factor, tile->least_link_factor);
        ok = ok && NG_RESERVE(&grid->world->allocator, *graph, graph->count + tile->links.count);
        for (const mesh_link *link = tile->links.items; ok && link < tile->links.items + tile->links.count; link++) {
            if (link->way == FORWARDS)
                ng_graph_add(graph, polygon_chart(&tile->polygons.items[link->polygon])->region,
                             polygon_chart(link->landing)->region);
        }
    }
    ng_graph_sort(graph);
    self->mesh.least_link_factor = summary->least_factor;
    return ok;
}

bool ng_relink_mesh(ng_grid *grid) {
    sparse_mesh *self = grid->sparse;
    attach_again(grid);
    if (self->unlinked.count == 0) return true;
    ng_note_change(&grid->changes, CHANGE_INDEX);
    bool ok = link_tiles(grid) && sum_up_links(grid);
    size_t count = ok ? 0 : self->unlinked.count;
    self->unlinked.count = 0;
    for (size_t n = 0; n < count; n++) unlink_tile(self, self->unlinked.items[n]);
    return ok;
}
