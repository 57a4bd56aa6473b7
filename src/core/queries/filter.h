/* A filter: the cost areas that one query avoids, or charges for in its own way. */
#ifndef NG_QUERIES_FILTER_H
#define NG_QUERIES_FILTER_H

#include "core/queries/clearance.h"
#include "core/queries/gate.h"

/* All zero changes nothing. */
typedef struct area_filter {
    uint32_t avoid;
    uint32_t layers;     /* Those that it avoids, and those that it has a cost for. */
    const double *costs; /* Not its own. */
    /* While a line is smoothed: the avoided layers that it sets out clear of. A corner that grazes one is no way in. */
    uint32_t behind;
    gate_list closed; /* Only for a detour. */
} area_filter;

static inline bool has_own_costs(const ng_options *options) {
    static const double none[NG_MAX_LAYERS] = {0};
    return memcmp((const void *)options->costs, (const void *)none, sizeof none) != 0;
}

/* The options must outlive it. */
static inline area_filter filter_of(const ng_options *options) {
    area_filter made = {.avoid = options->avoid, .layers = options->avoid, .costs = options->costs};
    if (options->algorithm != NG_ALGORITHM_NAVMESH || !has_own_costs(options)) return made;
    for (int layer = 0; layer < NG_MAX_LAYERS; layer++) made.layers |= (uint32_t)(options->costs[layer] > 0) << layer;
    return made;
}

/* The avoided layers that have an area over both a point on the ground and the centre of its cell. */
uint32_t ng_avoided_at(const ng_grid *grid, uint32_t avoid, ng_vec3 point);
/* One of those areas; 0 if there is none. */
ng_obstacle_id ng_avoided_area_at(const ng_grid *grid, uint32_t avoid, ng_vec3 point);
/* Whether a cost area of some layers may come within `reach` of a point, seen from above. */
bool ng_has_area_near(const ng_grid *grid, uint32_t layers, ng_vec3 point, double reach);

/* Whether a passable line leads into an avoided area. It may lead out of one. */
bool ng_line_enters_avoided(const ng_grid *grid, uint32_t avoid, ng_vec3 from, ng_vec3 to);
/* The cost of a line that smoothing would like to add; infinity if that is over `most`, or it may not be taken. */
double ng_new_line_cost(const ng_grid *grid, const area_filter *filter, ng_vec3 from, ng_vec3 to, double most);
double ng_filtered_factor(const ng_grid *grid, const area_filter *filter, table_cell floor);
/* The slow part of filtered_line_cost. */
double ng_sample_line_cost(const ng_grid *grid, const area_filter *filter, ng_vec3 from, ng_vec3 to);

/* Whether a line is clear, and leads into no avoided area. */
static inline bool line_is_open(const ng_grid *grid, uint32_t avoid, ng_vec3 from, ng_vec3 to, uint32_t diagonals) {
    return grid_line_is_clear(grid, from, to, diagonals) && !(avoid && ng_line_enters_avoided(grid, avoid, from, to));
}

/* Of any cell. */
static inline double least_filtered_factor(const ng_grid *grid, const area_filter *filter) {
    double least = grid->map.costs.low;
    for (uint32_t layers = filter->layers & ~filter->avoid; layers; layers &= layers - 1)
        least = NG_MIN(least, filter->costs[lowest_bit(layers)]);
    return least;
}

/* Whether a line may cost other than its length. */
static inline bool filter_has_costs(const ng_grid *grid, const area_filter *filter) {
    return map_has_costs(&grid->map) || filter->layers;
}

/* As grid_line_cost, with the filter's costs. */
static inline double filtered_line_cost(const ng_grid *grid, const area_filter *filter, ng_vec3 from, ng_vec3 to) {
    return filter->layers ? ng_sample_line_cost(grid, filter, from, to) : grid_line_cost(grid, from, to);
}

#endif
