/* What one sequence of calls works on, and how its bytes become arguments. */
#ifndef NG_TESTS_FUZZ_API_RUN_H
#define NG_TESTS_FUZZ_API_RUN_H

#include "support.h"

#include <navgrid/navgrid.h>

#include <math.h>

enum { IDS = 8 };

typedef struct run {
    const uint8_t *bytes, *end;
    int allocations_until_refusal; /* 0 for never. */
    ng_error error;
    ng_world_desc desc;
    ng_rect all;
    double cell_size;
    ng_mesh *mesh;
    ng_world *world;
    ng_grid *grid;
    ng_search *search, *sliced;
    ng_path *path, *other;
    ng_field *field;
    ng_walker *walker;
    ng_obstacle_id ids[IDS];
    ng_link_id links[IDS];
    bool has_had_links; /* A walker is faster than its speed over a cheap one. */
    ng_options options;
} run;

static inline bool worked(run *self, ng_status status) {
    if (status != NG_OK) check_refusal(status, &self->error);
    return status == NG_OK;
}
#define TRY(function, ...) worked(self, function(__VA_ARGS__, &self->error))

static inline uint32_t take(run *self, uint32_t count) {
    return self->bytes < self->end ? *self->bytes++ % count : 0;
}

/* Mostly a multiple of `unit`, which makes exact ties common. */
static inline double take_number(run *self, double unit) {
    static const double wild[] = {NAN, INFINITY, -INFINITY, -1, 1e300, 1e12, -1e12, 1e6, 1e-300, 1e-7};
    uint32_t byte = take(self, 256), tame = 256 - sizeof wild / sizeof *wild;
    return byte < tame ? byte * unit : wild[byte - tame];
}

static inline ng_vec3 take_point(run *self) {
    ng_vec3 point = self->desc.origin;
    point.x += take_number(self, self->cell_size * (self->all.width > 56 ? 0.5 : 0.25)) - self->cell_size;
    point.z += take_number(self, self->cell_size * (self->all.depth > 56 ? 0.5 : 0.25)) - self->cell_size;
    if (self->desc.ground) point.y = take_number(self, 0.03125);
    return point;
}

/* A link and the steps beside it may tie, and their costs are added up in different ways. */
static inline bool is_same_cost(double a, double b) {
    return a == b || fabs(a - b) <= 1e-6 * fmin(a, b) + 1e-6;
}

static inline ng_path_info info_of(const ng_path *path) {
    ng_path_info info;
    ng_path_get_info(path, &info, sizeof info);
    return info;
}

#endif
