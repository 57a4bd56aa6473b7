#include "core/geometry/lattice.h"

/* In cells. Without it 0.3 / 0.1 would fall in cell 2. */
#define BOUNDARY_SLACK 1e-6
#define SMALLEST_CELL 1e-9

/* Not rint, which follows the caller's rounding mode. */
static double round_half_even(double value) {
    double below = floor(value), rest = value - below;
    return below + (rest > 0.5 || (rest == 0.5 && fmod(below, 2) != 0));
}

static ng_status count_cells(const lattice *self, double size, const char *axis, int32_t *count, ng_error *error) {
    double cells = round_half_even(size / self->cell_size);
    int32_t most = self->is_sparse ? NG_MAX_SPARSE_SIDE : NG_MAX_SIDE;
    if (cells < 1) return NG_REFUSE(error, "size %g along %s holds no cells of size %g", size, axis, self->cell_size);
    if (cells > most)
        return NG_FAIL_FIELD(error, NG_ERROR_LIMIT,
                             "size %g along %s is %.0f cells of size %g; the limit is %d cells a side", size, axis,
                             cells, self->cell_size, most);
    *count = (int32_t)cells;
    return NG_OK;
}

/* Rounding a coordinate must move it by less than the gap that counts as touching, or flags would depend on it. */
static ng_status check_precision(const lattice *self, ng_error *error) {
    double furthest = NG_MAX(NG_MAX(fabs(self->origin.x), fabs(self->origin.y)), fabs(self->origin.z));
    double smallest = furthest * (DBL_EPSILON / 2) / TOUCH;
    if (self->cell_size >= smallest) return NG_OK;
    return NG_FAIL_FIELD(
        error, NG_ERROR_LIMIT,
        "cell_size %g is too small for the precision of coordinates as large as %g; use cells of at least "
        "%.2g, or an origin nearer to zero",
        self->cell_size, furthest, smallest * 1.05);
}

ng_status ng_lattice_init(lattice *made, const ng_world_desc *desc, ng_error *error) {
    NG_TRY(ng_check_point(desc->origin, NG_MAX_LENGTH, "origin", error));
    NG_TRY(ng_check_positive(desc->size_x, NG_MAX_LENGTH, "size_x", error));
    NG_TRY(ng_check_positive(desc->size_z, NG_MAX_LENGTH, "size_z", error));
    NG_TRY(ng_check_positive(desc->node_radius, NG_MAX_LENGTH, "node_radius", error));
    double cell_size = desc->cell_size == NG_CELL_SIZE_AUTO ? 2 * desc->node_radius : desc->cell_size;
    NG_TRY(ng_check_positive(cell_size, 2 * NG_MAX_LENGTH, "cell_size", error));
    *made = (lattice){desc->origin,
                      desc->size_x,
                      desc->size_z,
                      desc->node_radius,
                      cell_size,
                      1 / cell_size,
                      0,
                      0,
                      (desc->flags & NG_WORLD_SPARSE) != 0};
    NG_TRY(count_cells(made, desc->size_x, "x", &made->width, error));
    NG_TRY(count_cells(made, desc->size_z, "z", &made->depth, error));
    if (!made->is_sparse && (int64_t)made->width * made->depth > NG_MAX_CELLS)
        return NG_FAIL_FIELD(error, NG_ERROR_LIMIT, "size gives %d x %d cells; the limit is %d cells", made->width,
                             made->depth, NG_MAX_CELLS);
    NG_TRY(ng_check_range(cell_size, SMALLEST_CELL, 2 * NG_MAX_LENGTH, "cell_size", error));
    return check_precision(made, error);
}

static bool index_at(double at, double extent, int32_t count, int32_t *index) {
    if (!(at + BOUNDARY_SLACK >= 0 && at - BOUNDARY_SLACK <= NG_MAX(extent, count))) return false;
    *index = NG_MIN((int32_t)(at + BOUNDARY_SLACK), count - 1);
    return true;
}

bool ng_lattice_cell_at(const lattice *self, vec2 point, ng_cell *cell) {
    vec2 extent = lattice_extent(self);
    ng_cell found;
    if (!index_at(point.x, extent.x, self->width, &found.i) || !index_at(point.z, extent.z, self->depth, &found.k))
        return false;
    *cell = found;
    return true;
}

static int32_t classic_index(double offset, double size, int32_t count) {
    return (int32_t)round_half_even((count - 1) * ng_clamp(offset / size, 0, 1));
}

ng_cell ng_lattice_classic_cell(const lattice *self, ng_vec3 point) {
    return (ng_cell){classic_index(point.x - self->origin.x, self->size_x, self->width),
                     classic_index(point.z - self->origin.z, self->size_z, self->depth)};
}

ng_status ng_lattice_check_dense(const lattice *self, const char *what, ng_error *error) {
    if (!self->is_sparse) return NG_OK;
    return NG_FAIL(error, NG_ERROR_ARGUMENT, "%s needs every cell, and a sparse world keeps none", what);
}

ng_status ng_lattice_check_sparse(const lattice *self, ng_error *error) {
    return self->is_sparse
               ? NG_OK
               : NG_FAIL(error, NG_ERROR_ARGUMENT, "only a sparse world has tiles to build, bake or stream");
}

ng_status ng_lattice_check_rect(const lattice *self, ng_rect cells, const void *array, ng_error *error) {
    if (cells.i < 0 || cells.k < 0 || cells.width < 0 || cells.depth < 0 || cells.width > self->width - cells.i ||
        cells.depth > self->depth - cells.k)
        return NG_REFUSE(error, "cells: %d x %d from (%d, %d) do not lie in the %d x %d grid", cells.width, cells.depth,
                         cells.i, cells.k, self->width, self->depth);
    if (!array) return NG_FAIL(error, NG_ERROR_ARGUMENT, "the array for the cells is null");
    return NG_OK;
}
