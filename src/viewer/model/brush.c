#include "viewer/model/brush.h"

#include "viewer/model/editing.h"

#include <math.h>

/* In cells from the centre of the first. */
typedef struct stroke {
    double x, z, along_x, along_z, radius;
} stroke;

typedef struct cell_span {
    double first, last;
} cell_span;

static void widen_span(cell_span *span, double from, double to) {
    *span = (cell_span){fmin(span->first, from), fmax(span->last, to)};
}

/* Of the cells of a row whose centres are under it. Its outline is a circle at each end, and a line on each side. */
static cell_span span_in_row(stroke own, int32_t k) {
    cell_span made = {INFINITY, -INFINITY};
    for (int end = 0; end < 2; end++) {
        double x = own.x + end * own.along_x;
        double off = k - (own.z + end * own.along_z);
        if (fabs(off) > own.radius) continue;
        double half = sqrt(own.radius * own.radius - off * off);
        widen_span(&made, x - half, x + half);
    }
    for (int side = -1; side <= 1 && own.along_z != 0; side += 2) {
        double outwards = side * own.radius / hypot(own.along_x, own.along_z);
        double share = (k - own.z - outwards * own.along_x) / own.along_z;
        double x = own.x - outwards * own.along_z + share * own.along_x;
        if (share >= 0 && share <= 1) widen_span(&made, x, x);
    }
    return (cell_span){ceil(made.first), floor(made.last)};
}

static ng_vec3 corner_at(const document *doc, double i, double k) {
    const ng_world_info *world = &doc->world_info;
    return (ng_vec3){round_for_saving(doc, world->origin.x + i * world->cell_size), 0,
                     round_for_saving(doc, world->origin.z + k * world->cell_size)};
}

static stroke stroke_between(const viewer *self, ng_vec3 from, ng_vec3 to) {
    const ng_world_info *world = &self->doc.world_info;
    double cell = world->cell_size;
    /* From centre to centre, so that the smallest brush takes just the cell under it. */
    stroke made = {.x = floor((from.x - world->origin.x) / cell), .z = floor((from.z - world->origin.z) / cell)};
    made.along_x = floor((to.x - world->origin.x) / cell) - made.x;
    made.along_z = floor((to.z - world->origin.z) / cell) - made.z;
    /* The least leaves no gap in a slanting stroke. A centre just on the rim is in, whatever the rounding. */
    made.radius = fmax(self->tools.brush_radius / cell, 0.72) + 1e-6;
    return made;
}

void brush_stroke(viewer *self, ng_vec3 from, ng_vec3 to) {
    document *doc = &self->doc;
    stroke own = stroke_between(self, from, to);
    ng_error error;
    ng_paint row;
    ng_paint_init(&row, sizeof row);
    if (self->tools.brush == BRUSH_BLOCKS) row.flags = NG_PAINT_BLOCKED;
    if (self->tools.brush == BRUSH_COSTS) row.cost = self->tools.brush_cost;
    ng_paint whole = row;
    whole.from.x = whole.from.z = INFINITY;
    whole.to.x = -INFINITY;
    double last_k = fmin(own.z + fmax(own.along_z, 0) + own.radius, doc->world_info.depth - 1);
    for (int32_t k = (int32_t)fmin(fmax(ceil(own.z + fmin(own.along_z, 0) - own.radius), 0), doc->world_info.depth);
         k <= last_k; k++) {
        cell_span span = span_in_row(own, k);
        span = (cell_span){fmax(span.first, 0), fmin(span.last, doc->world_info.width - 1)};
        if (span.first > span.last) continue;
        row.from = corner_at(doc, span.first, k);
        row.to = corner_at(doc, span.last + 1, k + 1);
        if (!begin_edit(self) || !commit_edit(self, ng_scene_add_paint(scene_of(doc), &row, &error), &error)) break;
        whole.from = (ng_vec3){fmin(whole.from.x, row.from.x), 0, fmin(whole.from.z, row.from.z)};
        whole.to = (ng_vec3){fmax(whole.to.x, row.to.x), 0, row.to.z};
    }
    if (isinf(whole.from.x)) return;
    notice_check(&self->notice, ng_stage_refresh_paint(doc->stage, &whole, &error), &error);
    document_read_info(doc);
    routes_invalidate(&self->routes);
}
