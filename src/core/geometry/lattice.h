/* The lattice: where the cells are in world space. */
#ifndef NG_GEOMETRY_LATTICE_H
#define NG_GEOMETRY_LATTICE_H

#include "core/geometry/geometry.h"

#include <navgrid/world.h>

typedef struct lattice {
    ng_vec3 origin;
    double size_x, size_z;
    double node_radius, cell_size, cells_per_unit;
    int32_t width, depth;
    bool is_sparse; /* Nothing is kept for each cell. */
} lattice;

ng_status ng_lattice_init(lattice *made, const ng_world_desc *desc, ng_error *error);
/* `point` is in cells. False for a point outside. */
bool ng_lattice_cell_at(const lattice *self, vec2 point, ng_cell *cell);
/* The lookup of the classic script, which clamps and is off by up to half a cell. */
ng_cell ng_lattice_classic_cell(const lattice *self, ng_vec3 point);
/* Refuses a sparse one, for `what` needs every cell. */
ng_status ng_lattice_check_dense(const lattice *self, const char *what, ng_error *error);
ng_status ng_lattice_check_sparse(const lattice *self, ng_error *error);

/* Checks a caller's rectangle and the array that goes with it. */
ng_status ng_lattice_check_rect(const lattice *self, ng_rect cells, const void *array, ng_error *error);

/* Clamped, so that the squares of a far point's coordinates stay finite. */
static inline vec2 lattice_to_cells(const lattice *self, ng_vec3 point) {
    return (vec2){ng_clamp((point.x - self->origin.x) / self->cell_size, -1e100, 1e100),
                  ng_clamp((point.z - self->origin.z) / self->cell_size, -1e100, 1e100)};
}

static inline ng_vec3 lattice_to_world(const lattice *self, vec2 point) {
    return (ng_vec3){self->origin.x + point.x * self->cell_size, self->origin.y,
                     self->origin.z + point.z * self->cell_size};
}

static inline ng_vec3 lattice_point_in_cells(const lattice *self, ng_vec3 point) {
    return at_height(lattice_to_cells(self, point),
                     ng_clamp((point.y - self->origin.y) / self->cell_size, -1e100, 1e100));
}

static inline ng_vec3 lattice_point_in_world(const lattice *self, ng_vec3 point) {
    return vec3_along(self->origin, point, self->cell_size);
}

/* The world's far corner, in cells. It is not whole where the size is no multiple of the cell size. */
static inline vec2 lattice_extent(const lattice *self) {
    return (vec2){self->size_x / self->cell_size, self->size_z / self->cell_size};
}

static inline cell_bounds lattice_bounds(const lattice *self) {
    return (cell_bounds){0, 0, self->width - 1, self->depth - 1};
}

#endif
