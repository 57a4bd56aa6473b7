#include "scene/import/unity/level/outlines.h"

#include <stdlib.h>

static ng_vec3 at_height(ng_vec3 point, double y) {
    return (ng_vec3){point.x, y, point.z};
}

ng_status ng_draft_walls(mesh_draft *draft, const outline *edges) {
    for (size_t n = 0; n < edges->count; n++) {
        outline_edge edge = edges->items[n];
        const ng_vec3 corners[] = {at_height(edge.from, -HALF_HEIGHT_2D), at_height(edge.to, -HALF_HEIGHT_2D),
                                   at_height(edge.to, HALF_HEIGHT_2D), at_height(edge.from, HALF_HEIGHT_2D)};
        NG_TRY(ng_draft_add_face(draft, corners, NG_COUNT(corners)));
    }
    return NG_OK;
}

static int compare_crossings(const void *first, const void *second) {
    const crossing *a = first;
    const crossing *b = second;
    double difference = (a->low_x + a->high_x) - (b->low_x + b->high_x);
    return (difference > 0) - (difference < 0);
}

size_t ng_cross_strip(const outline *edges, double low, double high, crossing *crossings) {
    size_t count = 0;
    for (uint32_t n = 0; n < edges->count; n++) {
        outline_edge edge = edges->items[n];
        if (fmin(edge.from.z, edge.to.z) <= low && fmax(edge.from.z, edge.to.z) >= high)
            crossings[count++] = (crossing){edge_x_at(edge, low), edge_x_at(edge, high), n};
    }
    qsort(crossings, count, sizeof *crossings, compare_crossings);
    return count;
}

static ng_status cover_strip(mesh_draft *draft, const outline *edges, double low, double high, crossing *crossings) {
    size_t count = ng_cross_strip(edges, low, high, crossings);
    for (const crossing *left = crossings; left + 1 < crossings + count; left += 2) {
        for (int lid = 0; lid < 2; lid++) {
            double y = lid * HALF_HEIGHT_2D;
            const ng_vec3 corners[] = {
                {left[0].low_x, y, low}, {left[0].high_x, y, high}, {left[1].high_x, y, high}, {left[1].low_x, y, low}};
            NG_TRY(ng_draft_add_face(draft, corners, NG_COUNT(corners)));
        }
    }
    return NG_OK;
}

/* Infinite if there is none. */
static double next_corner_z(const outline *edges, double after) {
    double next = INFINITY;
    for (size_t n = 0; n < edges->count; n++) {
        if (edges->items[n].from.z > after) next = NG_MIN(next, edges->items[n].from.z);
    }
    return next;
}

ng_status ng_draft_lids(mesh_draft *draft, const outline *edges) {
    if (edges->count > MOST_FILLED_EDGES)
        return DRAFT_FAIL(draft, "its outline has more than the limit of %d corners", MOST_FILLED_EDGES);
    crossing *crossings = ng_allocate(draft->project->allocator, edges->count + 1, sizeof *crossings);
    ng_status status = crossings ? NG_OK : NG_OUT_OF_MEMORY(&draft->fault);
    double low = next_corner_z(edges, -INFINITY);
    while (status == NG_OK) {
        double high = next_corner_z(edges, low);
        if (isinf(high)) break;
        status = cover_strip(draft, edges, low, high, crossings);
        low = high;
    }
    ng_release(draft->project->allocator, crossings);
    return status;
}
