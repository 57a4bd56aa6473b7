/* Cost areas: which cells one covers, and which of several sets a cell's cost. */
#ifndef NG_MAPPING_COST_AREAS_H
#define NG_MAPPING_COST_AREAS_H

#include "core/mapping/mapper.h"

/* What one area asks of a cell. A cost of 0 asks nothing, so that a road under 1 wins over a bare cell. */
typedef struct area_cost {
    float cost;
    int32_t priority;
} area_cost;

static inline bool area_prevails(area_cost self, area_cost other) {
    return (other.cost == 0) | (self.priority > other.priority) |
           ((self.priority == other.priority) & (self.cost > other.cost));
}

static inline float area_factor(area_cost self) {
    return self.cost > 0 ? self.cost : 1;
}

/* The cost areas over a cell, one for each layer. It is another cover and one more area. Number 0 has none. */
typedef struct cover {
    uint32_t rest;
    uint32_t layer;
    area_cost area;
    uint32_t layers; /* Of them all. */
} cover;

typedef NG_ARRAY(cover) cover_list;

/* The factor that a cover and a written cost give. `costs`, unless NULL, has one for each layer, or 0 for its own. */
float ng_cover_factor(const cover *covers, uint32_t number, float written, const double *costs);

/* 0 where none is written. */
float ng_written_factor(const mapper *solids, ng_cell cell);
/* Whether an area covers the ground at a point. `shape` is its solid. */
bool ng_area_covers(const ng_obstacle *area, const solid *shape, const lattice *layout, ng_vec3 point);

/* Is given `count` cells of a row, from `first`. */
typedef void covered_cells(void *context, const ng_obstacle *area, ng_cell first, int32_t count);
/* Visits those of some cells of the lattice whose floors in the mapper's sheet an area covers. */
void ng_visit_covered_cells(const mapper *solids, const obstacle_slot *slot, cell_bounds cells, covered_cells *visit,
                            void *context);

#endif
