#include "core/plan/answer.h"

#include "core/search/options.h"

void ng_answer_begin(answer *self, const answer_request *request) {
    const ng_options *options = request->options;
    bool is_flat = rules_of(request->grid)->is_flat;
    route_clear(&self->route);
    self->route.outcome = request->info.outcome;
    self->route.diagonals = diagonals_of(options);
    self->route.avoid = options->avoid;
    self->info = request->info;
    self->info.flags |=
        (request->start.snapped ? NG_PATH_START_SNAPPED : 0) | (request->goal.snapped ? NG_PATH_GOAL_SNAPPED : 0);
    self->grid = request->grid;
    self->from = request->from;
    self->to = request->to;
    self->keeps_to_centers = options->smooth < NG_SMOOTH_LINE;
    self->spacing = is_flat ? options->spacing : INFINITY;
    self->has_every_center = is_flat && options->smooth == NG_SMOOTH_NONE;
    self->cells.count = 0;
}

/* Draping adds points, but leaves those of an arc where they were, seen from above. */
static bool add_arcs(route *made, const smoother *work, size_t at) {
    for (size_t n = 0; n < work->bends.count; n++) {
        const bend *each = &work->bends.items[n];
        if (each->radius == 0) continue;
        route_arc arc = {.first = at, .radius = fabs(each->radius)};
        while (arc.first < made->points.count && !vec2_equal(from_above(made->points.items[arc.first]), each->first))
            arc.first++;
        for (arc.last = arc.first; arc.last < made->points.count; arc.last++) {
            if (!vec2_equal(from_above(made->points.items[arc.last]), each->last)) continue;
            if (!NG_APPEND(work->allocator, made->arcs, arc)) return false;
            at = arc.last;
            break;
        }
    }
    return true;
}

bool ng_route_add_stretch(route *self, const smoother *work) {
    size_t first = self->points.count;
    if (!NG_RESERVE(work->allocator, self->points, first + work->line.count)) return false;
    memcpy(self->points.items + first, work->line.items, work->line.count * sizeof *work->line.items);
    self->points.count += work->line.count;
    return add_arcs(self, work, first);
}

void ng_answer_measure(answer *self) {
    const ng_vec3 *points = self->route.points.items;
    double cell_size = grid_lattice(self->grid)->cell_size;
    for (size_t n = 1; n < self->route.points.count; n++)
        self->info.length += vec3_distance(points[n - 1], points[n]) * cell_size;
}
