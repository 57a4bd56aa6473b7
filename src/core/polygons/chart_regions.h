/* The regions of a sparse world: charts that portals join have one label, which is kept right as tiles are replaced. */
#ifndef NG_POLYGONS_CHART_REGIONS_H
#define NG_POLYGONS_CHART_REGIONS_H

#include "core/polygons/polygons.h"

/* All zero is ready for use. Labels say only whether two charts are joined: their values depend on past edits. */
typedef struct region_labels {
    uint32_t last_label, last_visit;
} region_labels;

/* The charts round a tile that it leads to. Each array has an item for each, and all are in the block of the first. */
typedef struct region_seeds {
    mesh_chart **charts;
    uint32_t *were_joined; /* Disjoint sets: through the old tile. */
    uint32_t *are_joined;  /* The same for the floods that have met. */
    uint32_t *waiting;     /* At the root of a flood: how many of its charts are in the queue. */
    uint32_t *holders;
    uint32_t count;
    bool out_of_memory;
} region_seeds;

void ng_label_regions(region_labels *self, const tile_grid *tiles);

/* Before a tile is replaced, and after all round it have their new portals. Either tile may be NULL. */
region_seeds ng_seeds_around(region_labels *self, const mesh_tile *old, const ng_allocator *allocator);
void ng_mend_regions(region_labels *self, const mesh_tile *fresh, const region_seeds *seeds);

static inline bool labels_run_short(const region_labels *self) {
    return NG_MAX(self->last_label, self->last_visit) > UINT32_MAX / 2;
}

#endif
