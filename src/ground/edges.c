#include "ground/edges.h"

static void note_edge(const plot *self, ng_vec3 a, ng_vec3 b, uint64_t slices) {
    vec2 corner = plot_center(self, (ng_cell){0, 0});
    int32_t first_row = NG_MAX(floor_cell(NG_MIN(a.z, b.z) - corner.z - TOUCH), 0);
    int32_t last_row = NG_MIN(floor_cell(NG_MAX(a.z, b.z) - corner.z + TOUCH), self->rect.depth - 1);
    for (int32_t row = first_row; row <= last_row; row++) {
        double low = INFINITY;
        double high = -INFINITY;
        widen_to_line(a, b, corner.z + row - TOUCH, corner.z + row + 1 + TOUCH, &low, &high);
        int32_t last = NG_MIN(floor_cell(high - corner.x + TOUCH), self->rect.width - 1);
        for (int32_t i = NG_MAX(floor_cell(low - corner.x - TOUCH), 0); i <= last; i++)
            plot_cell_at(self, (ng_cell){i, row})->edge_heights |= slices;
    }
}

static void note_edges_of(const plot *self, const site_facet *found) {
    if (!found->is_steep && !found->shape.rims) return;
    bounding_box bounds = facet_bounds(&found->shape);
    uint64_t slices = slices_between(self->gait, bounds.low.y, bounds.high.y);
    for (int n = 0; n < 3; n++) {
        if (found->is_steep || is_edge(found, n))
            note_edge(self, found->shape.corners[n], found->shape.corners[(n + 1) % 3], slices);
    }
}

void ng_note_edges(const plot *self) {
    for (size_t n = 0; n < self->site.facets.count; n++) note_edges_of(self, &self->site.facets.items[n]);
}
