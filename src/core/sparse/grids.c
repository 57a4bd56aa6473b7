#include "core/sparse/grids.h"

#include "core/grid/create.h"
#include "core/grid/links.h"
#include "core/sparse/builds.h"
#include "core/sparse/links.h"
#include "core/sparse/tiles.h"

#include <navgrid/sparse.h>

static ng_status follow_edits(ng_grid *grid, const edit *places, size_t count, ng_error *error) {
    for (size_t n = 0; n < count; n++) ng_mark_edit(grid, &places[n]);
    NG_TRY(ng_build_unless_deferred(grid, error));
    return ng_relink_mesh(grid) ? NG_OK : NG_OUT_OF_MEMORY(error);
}

ng_status ng_world_add_sparse_grid(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error) {
    ng_grid *made;
    NG_TRY(ng_grid_attach_body(world, agent, &made, error));
    made->follow = follow_edits;

    if (!ng_grid_make_sparse(made) || !ng_grid_reserve_links(made) || !ng_relink_mesh(made)) {
        ng_grid_free(made);
        return NG_OUT_OF_MEMORY(error);
    }
    *grid = made;
    return NG_OK;
}

static ng_status add_grid(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error) {
    if (!world->lattice.is_sparse) return ng_world_add_grid(world, agent, NULL, grid, error);
    ng_grid *made;
    NG_TRY(ng_world_add_sparse_grid(world, agent, &made, error));
    for (uint32_t n = 0; n < tile_count(sparse_tiles(made)); n++) ng_want_tile(made, n);
    ng_status status = ng_build_unless_deferred(made, error);
    if (status == NG_OK) status = ng_check_links_kept(world, error);
    if (status == NG_OK)
        *grid = made;
    else
        ng_grid_free(made);
    return status;
}

static ng_status check_request(const ng_world *world, const ng_agent *agent, ng_grid *const *grid, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(grid, error);
    NG_TRY(ng_agent_check(agent, error));
    return ng_world_check_ready(world, error);
}

ng_status ng_grid_create(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error) {
    NG_TRY(check_request(world, agent, grid, error));
    return add_grid(world, agent, grid, error);
}

ng_status ng_grid_create_unloaded(ng_world *world, const ng_agent *agent, ng_grid **grid, ng_error *error) {
    NG_TRY(check_request(world, agent, grid, error));
    NG_TRY(ng_lattice_check_sparse(&world->lattice, error));
    return ng_world_add_sparse_grid(world, agent, grid, error);
}

ng_grid *ng_world_grid(ng_world *world) {
    if (!world) return NULL;
    if (world->own_grid) return world->own_grid;
    ng_agent agent;
    ng_agent_init(&agent, sizeof agent);
    agent.radius = world->lattice.node_radius;
    return add_grid(world, &agent, &world->own_grid, NULL) == NG_OK ? world->own_grid : NULL;
}
