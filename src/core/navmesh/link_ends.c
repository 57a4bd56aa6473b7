#include "core/navmesh/link_ends.h"

#include "core/base/containers.h"
#include "core/navmesh/locate.h"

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
        mesh_link link = {.edge = *each,
                          .way = way,
                          .polygon = (uint32_t)(place.polygon - tile->polygons.items),
                          .anchor = place.anchor,
                          .near = grid_center_of(grid, unpack_cell(each->near)),
                          .far = grid_center_of(grid, unpack_cell(each->far))};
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
    ng_chain_links(tile);
    return true;
}

mesh_end ng_landing_of(const tile_grid *tiles, const ng_grid *grid, const mesh_link *link) {
    if (link->landing) return (mesh_end){link->landing, from_above(link->far)};
    const mesh_tile *tile = tile_at(tiles, lattice_cell_of(grid->map.stack, unpack_cell(link->edge.far)));
    mesh_link wanted = {.edge = turned_round(link->edge), .way = other_way(link->way)};
    size_t at = NG_FIRST_NOT_BEFORE(tile->links, &wanted, link_precedes);
    NG_ASSERT(at < tile->links.count && !link_precedes(&wanted, &tile->links.items[at]));
    return (mesh_end){&tile->polygons.items[tile->links.items[at].polygon], tile->links.items[at].anchor};
}
