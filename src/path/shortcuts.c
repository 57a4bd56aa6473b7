#include "path/shortcuts.h"

double ng_polyline_cost(const ng_grid *grid, const polyline *line) {
    double cost = 0;
    for (size_t n = 1; n < line->count; n++) cost += ng_known_line_cost(grid, line->items[n - 1], line->items[n]);
    return cost;
}

void ng_take_shortcuts(smoother *self) {
    ng_vec3 *line = self->line.items;
    if (self->line.count < 3) return;
    size_t last = self->line.count - 1;
    size_t kept = 0;
    double behind = 0; /* The cost up to the last point that is kept. */
    double leg = ng_known_line_cost(self->grid, line[0], line[1]);
    for (size_t n = 1; n < last; n++) {
        double next_leg = ng_known_line_cost(self->grid, line[n], line[n + 1]);
        double direct = new_line_cost(self, line[kept], line[n + 1], NO_DEARER * (leg + next_leg));
        if (direct < INFINITY) {
            leg = direct;
            continue;
        }
        line[++kept] = line[n];
        behind += leg;
        leg = next_leg;
    }
    if (kept > 0 && new_line_cost(self, line[0], line[last], NO_DEARER * (behind + leg)) < INFINITY) kept = 0;
    line[++kept] = line[last];
    self->line.count = kept + 1;
}
