#include "core/navmesh/portals.h"

#include "core/base/containers.h"
#include "core/navmesh/locate.h"
#include "core/navmesh/tile.h"

static bool opening_precedes(const void *a, const void *b) {
    return compare_openings(&((const chart_border *)a)->opening, &((const chart_border *)b)->opening) < 0;
}

/* How far to the left a vertex is, for one who faces in a direction. */
static int32_t leftwards(const mesh_vertex *vertex, int facing) {
    return vertex->at.z * step_i[facing] - vertex->at.x * step_k[facing];
}

static portal side_of_polygon(const mesh_polygon *polygon, uint32_t corner) {
    return (portal){polygon_vertex(polygon, corner + 1), polygon_vertex(polygon, corner), polygon};
}

/* The charts on the two sides of an opening each cut it up in their own way. */
static bool cross_border(const tile_grid *tiles, mesh_tile *tile, const chart_border *border,
                         const ng_allocator *allocator) {
    int facing = border->outwards;
    ng_cell beyond = facing < WEST ? cell_step(border->opening.first, facing) : border->opening.first;
    const mesh_tile *other = tile_at(tiles, beyond);
    portal own = side_of_polygon(&tile->polygons.items[border->polygon], border->corner);
    for (size_t n = NG_FIRST_NOT_BEFORE(other->borders, border, opening_precedes); n < other->borders.count; n++) {
        const chart_border *match = &other->borders.items[n];
        if (opening_precedes(border, match)) break;
        if (match->outwards == facing) continue;
        portal back = side_of_polygon(&other->polygons.items[match->polygon], match->corner);
        portal both = {leftwards(back.right, facing) < leftwards(own.left, facing) ? back.right : own.left,
                       leftwards(back.left, facing) > leftwards(own.right, facing) ? back.left : own.right, back.to};
        if (leftwards(both.left, facing) > leftwards(both.right, facing) && !NG_APPEND(allocator, tile->portals, both))
            return false;
    }
    return true;
}

static bool add_portals(const tile_grid *tiles, mesh_tile *tile, uint32_t number, const ng_allocator *allocator) {
    mesh_polygon *polygon = &tile->polygons.items[number];
    polygon->first_portal = (uint32_t)tile->portals.count;
    bool may_have_border = false;
    for (uint32_t n = 0; n < polygon->corner_count; n++) {
        uint32_t across = tile->corners.items[polygon->first_corner + n].across;
        portal side = side_of_polygon(polygon, n);
        if (across == NOWHERE) {
            may_have_border |= side.left->at.x % UNITS_PER_CELL == 0 || side.left->at.z % UNITS_PER_CELL == 0;
            continue;
        }
        side.to = &tile->polygons.items[across];
        if (!NG_APPEND(allocator, tile->portals, side)) return false;
    }
    for (size_t n = 0; may_have_border && n < tile->borders.count; n++) {
        if (tile->borders.items[n].polygon == number && !cross_border(tiles, tile, &tile->borders.items[n], allocator))
            return false;
    }
    polygon->portal_count = (uint16_t)(tile->portals.count - polygon->first_portal);
    return true;
}

bool ng_make_portals(const tile_grid *tiles, mesh_tile *tile, const ng_allocator *allocator) {
    size_t expected = tile->borders.count + tile->borders.count / 2;
    for (size_t n = 0; n < tile->corners.count; n++) expected += tile->corners.items[n].across != NOWHERE;
    tile->portals.count = 0;
    if (!NG_RESERVE(allocator, tile->portals, expected + (tile->polygons.count > 0))) return false;
    for (uint32_t n = 0; n < tile->polygons.count; n++) {
        if (!add_portals(tiles, tile, n, allocator)) return false;
    }
    return true;
}

static bool link_precedes(const void *first, const void *second) {
    const mesh_link *a = first;
    const mesh_link *b = second;
    return a->way != b->way ? a->way < b->way : ng_link_edge_precedes(&a->edge, &b->edge);
}

static bool attach_row(const tile_grid *tiles, mesh_tile *tile, const ng_grid *grid, search_way way, int32_t k) {
    link_edge_range row = ng_link_edges_between(&grid->edges, way, (table_cell){tile->cells.first_i, k},
                                                (table_cell){tile->cells.last_i, k});
    for (const link_edge *each; (each = next_open_link_edge(&row));) {
        mesh_place place;
        ng_locate_floor(tiles, grid, unpack_cell(each->near), 0, &place);
        mesh_link link = {*each, way, (uint32_t)(place.polygon - tile->polygons.items), NOWHERE, place.anchor};
        if (!NG_APPEND(&grid->world->allocator, tile->links, link)) return false;
    }
    return true;
}

bool ng_attach_link_edges(const tile_grid *tiles, mesh_tile *tile, const ng_grid *grid) {
    for (search_way way = 0; way < SEARCH_WAYS && map_has_link_edges(&grid->map); way++) {
        for (int32_t n = 0; n < map_sheet_count(&grid->map); n++) {
            cell_bounds rows = map_cells_in_sheet(&grid->map, n, tile->cells);
            for (int32_t k = rows.first_k; k <= rows.last_k; k++) {
                if (!attach_row(tiles, tile, grid, way, k)) return false;
            }
        }
    }
    NG_SORT(tile->links, link_precedes);
    for (size_t n = 0; n < tile->polygons.count; n++) tile->polygons.items[n].first_link = NOWHERE;
    for (uint32_t n = (uint32_t)tile->links.count; n-- > 0;) {
        mesh_polygon *polygon = &tile->polygons.items[tile->links.items[n].polygon];
        tile->links.items[n].next = polygon->first_link;
        polygon->first_link = n;
    }
    return true;
}

const mesh_link *ng_far_end_of(const tile_grid *tiles, const ng_grid *grid, const mesh_link *link) {
    const mesh_tile *tile = tile_of_floor(tiles, grid, link->edge.far);
    mesh_link wanted = {.edge = turned_round(link->edge), .way = other_way(link->way)};
    size_t at = NG_FIRST_NOT_BEFORE(tile->links, &wanted, link_precedes);
    NG_ASSERT(at < tile->links.count && !link_precedes(&wanted, &tile->links.items[at]));
    return &tile->links.items[at];
}
