/* A sparse world from above: its polygons are drawn into cells, which pictures then show as they show any others. */
#include "scene/export/export.h"

#include <navgrid/navmesh.h>
#include <navgrid/sparse.h>

typedef struct rasteriser {
    exporter *to;
    NG_ARRAY(ng_navmesh_triangle) triangles;
    bool draws_walls;
} rasteriser;

/* In the picture's cells, with the centre of the first at 0. */
static ng_vec3 in_raster(const exporter *to, ng_vec3 point) {
    ng_vec3 origin = to->cells.origin;
    return (ng_vec3){(point.x - origin.x) / to->cells.cell_size - 0.5, point.y - origin.y,
                     (point.z - origin.z) / to->cells.cell_size - 0.5};
}

static ng_vec3 between(ng_vec3 from, ng_vec3 to, double share) {
    return (ng_vec3){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                     from.z + (to.z - from.z) * share};
}

static raster_cell *cell_at(const exporter *to, double i, double k) {
    return &to->raster[(size_t)ng_clamp(k, 0, to->cells.depth - 1) * (size_t)to->cells.width +
                       (size_t)ng_clamp(i, 0, to->cells.width - 1)];
}

static void fill_row(const exporter *to, const ng_vec3 corners[3], int32_t k, float factor) {
    const double slack = 1e-6;
    ng_vec3 left = {INFINITY, 0, 0};
    ng_vec3 right = {-INFINITY, 0, 0};
    for (int n = 0; n < 3; n++) {
        ng_vec3 from = corners[n];
        ng_vec3 next = corners[(n + 1) % 3];
        if (from.z == next.z || (from.z - k) * (next.z - k) > 0) continue;
        ng_vec3 crossing = between(from, next, (k - from.z) / (next.z - from.z));
        if (crossing.x < left.x) left = crossing;
        if (crossing.x > right.x) right = crossing;
    }
    if (left.x > right.x) return;
    for (int32_t i = (int32_t)ceil(left.x - slack); i <= right.x + slack; i++) {
        float height = (float)between(left, right, ng_clamp((i - left.x) / (right.x - left.x + slack), 0, 1)).y;
        raster_cell *cell = cell_at(to, i, k);
        if (cell->factor == 0 || height > cell->height) *cell = (raster_cell){factor, height};
    }
}

/* A wall that is thinner than a cell of the picture must not vanish. One under another floor stays hidden. */
static void draw_wall(const exporter *to, ng_vec3 from, ng_vec3 last, double headroom) {
    int32_t steps = 1 + (int32_t)(2 * hypot(last.x - from.x, last.z - from.z));
    for (int32_t n = 0; n <= steps; n++) {
        ng_vec3 point = between(from, last, (double)n / steps);
        raster_cell *cell = cell_at(to, point.x + 0.5, point.z + 0.5);
        if (cell->height < point.y + headroom) cell->factor = 0;
    }
}

static ng_status draw_cells(rasteriser *self, ng_rect cells, double headroom) {
    exporter *to = self->to;
    size_t count = 0;
    do {
        if (!NG_RESERVE(to->out.allocator, self->triangles, count)) return NG_OUT_OF_MEMORY(to->error);
        NG_TRY(ng_grid_read_navmesh(to->grid, cells, NG_NAVMESH_NO_DRAPE, self->triangles.items,
                                    self->triangles.capacity, &count, to->error));
    } while (count > self->triangles.capacity);

    for (size_t n = 0; n < count; n++) {
        const ng_navmesh_triangle *each = &self->triangles.items[n];
        const ng_vec3 corners[] = {in_raster(to, each->a), in_raster(to, each->b), in_raster(to, each->c)};
        if (self->draws_walls && each->side == NG_SIDE_WALL) draw_wall(to, corners[0], corners[1], headroom);
        double last = NG_MAX(NG_MAX(corners[0].z, corners[1].z), corners[2].z);
        for (int32_t k = (int32_t)ceil(NG_MIN(NG_MIN(corners[0].z, corners[1].z), corners[2].z));
             !self->draws_walls && k <= last; k++)
            fill_row(to, corners, k, (float)each->cost);
    }
    return NG_OK;
}

/* A row of tiles at a time. */
static ng_status draw_world(rasteriser *self, const ng_world_info *world) {
    ng_agent body;
    ng_grid_get_agent(self->to->grid, &body, sizeof body);
    for (int32_t k = 0; k < world->depth; k += NG_TILE_CELLS)
        NG_TRY(draw_cells(self, (ng_rect){0, k, world->width, NG_MIN(NG_TILE_CELLS, world->depth - k)}, body.height));
    return NG_OK;
}

ng_status ng_exporter_draw_polygons(exporter *self) {
    self->raster = ng_allocate_zeroed(self->out.allocator, (size_t)self->cells.width * (size_t)self->cells.depth,
                                      sizeof *self->raster);
    if (!self->raster) return NG_OUT_OF_MEMORY(self->error);
    ng_world_info world;
    ng_world_get_info(self->world, &world, sizeof world);

    rasteriser drawing = {.to = self};
    ng_status status = draw_world(&drawing, &world);
    drawing.draws_walls = world.cell_size < self->cells.cell_size;
    if (status == NG_OK && drawing.draws_walls) status = draw_world(&drawing, &world);
    ng_release(self->out.allocator, drawing.triangles.items);
    return status;
}
