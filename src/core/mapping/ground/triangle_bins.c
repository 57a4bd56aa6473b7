#include "core/mapping/ground/triangle_bins.h"

#include "core/geometry/angles.h"

#include <string.h>

/* A slope of exactly the limit is walked, though its corners have been rounded to floats. */
#define GRADIENT_SLACK 1e-4
#define STEEPEST 1e9

static binned_facet describe(const facet *shape, const walk_limits *body) {
    ng_vec3 normal = facet_normal(shape);
    double sideways = sqrt(normal.x * normal.x + normal.z * normal.z);
    double upwards = copysign(NG_MAX(fabs(normal.y), sideways / STEEPEST + DBL_MIN), normal.y);
    binned_facet made = {.shape = *shape, .gradient = {-normal.x / upwards, -normal.z / upwards}};
    double gradient = sideways / fabs(upwards);
    made.is_steep = gradient > body->gradient + GRADIENT_SLACK * (1 + body->gradient);
    if (body->slope_cost != 1 && !made.is_steep && body->max_slope > 0)
        made.slope_level = (uint8_t)(NG_MIN(ng_atan2_degrees(gradient, 1) / body->max_slope, 1) * SLOPE_LEVELS + 0.5);
    return made;
}

static bool file_facet(triangle_bins *self, const facet *shape) {
    bounding_box bounds = facet_bounds(shape);
    const vec2 slack = {TOUCH, TOUCH};
    cell_bounds squares = bins_squares_under(self, vec2_sub(from_above(bounds.low), slack),
                                             vec2_along(from_above(bounds.high), slack, 1));
    cell_bounds bins = bins_of_squares(squares);
    if (!NG_RESERVE(self->allocator, self->unsorted, self->unsorted.count + (size_t)bounds_size(bins))) return false;
    if (self->facets.count == 0) self->base = floor(bounds.low.y);
    bin_key heights = key_of_heights(self, (band){bounds.low.y, bounds.high.y});
    bin_entry entry = {.facet = (uint32_t)self->facets.count};
    bool is_small = bins.last_i - bins.first_i < 2 || bins.last_k - bins.first_k < 2;
    for (int32_t row = bins.first_k; row <= bins.last_k; row++) {
        cell_bounds reached = squares;
        if (!is_small) {
            vec2 low = {INFINITY, self->cells.first_k + 0.5 + row * BIN_SIDE};
            vec2 high = {-INFINITY, low.z};
            for (int n = 0; n < 3; n++)
                widen_to_line(shape->corners[n], shape->corners[(n + 1) % 3], low.z - TOUCH, low.z + BIN_SIDE + TOUCH,
                              &low.x, &high.x);
            reached = bounds_intersect(squares, bins_squares_under(self, (vec2){low.x - TOUCH, low.z},
                                                                   (vec2){high.x + TOUCH, low.z + BIN_SIDE}));
        }
        cell_bounds columns = bins_of_squares(reached);
        for (int32_t column = columns.first_i; column <= columns.last_i; column++) {
            entry.key = heights | squares_in_bin(reached, column, row);
            entry.bin = (uint32_t)(bin_of_square(self, column, row) - self->bins.items);
            self->unsorted.items[self->unsorted.count++] = entry;
            self->bins.items[entry.bin]++;
        }
    }
    return true;
}

static bool take_facet(void *context, const facet *found) {
    triangle_bins *self = context;
    return !file_facet(self, found) || !NG_APPEND(self->allocator, self->facets, describe(found, self->limits));
}

/* Each bin holds its count to begin with. */
static bool sort_entries(triangle_bins *self, size_t bins) {
    if (!NG_RESERVE(self->allocator, self->entries, self->unsorted.count)) return false;
    for (size_t n = 1; n < bins; n++) self->bins.items[n] += self->bins.items[n - 1];
    for (size_t n = 0; n < self->unsorted.count; n++)
        self->entries.items[--self->bins.items[self->unsorted.items[n].bin]] = self->unsorted.items[n];
    return true;
}

bool ng_bins_gather(triangle_bins *self, facet_source source, cell_bounds cells) {
    ng_rect size = rect_of_bounds(cells);
    self->cells = cells;
    self->bin_layout = (ng_rect){0, 0, size.width / BIN_SIDE + 1, size.depth / BIN_SIDE + 1};
    self->facets.count = 0;
    self->unsorted.count = 0;
    self->visits = 0;
    size_t bins = (size_t)self->bin_layout.width * (size_t)self->bin_layout.depth + 1;
    if (!NG_RESERVE(self->allocator, self->bins, bins)) return false;
    memset(self->bins.items, 0, bins * sizeof *self->bins.items);
    facet_search over = {.within = box_over(cells, -INFINITY, INFINITY), .visit = take_facet, .context = self};
    return !source.visit(source.context, &over) && sort_entries(self, bins);
}

void ng_bins_destroy(triangle_bins *self) {
    ng_release(self->allocator, self->facets.items);
    ng_release(self->allocator, self->bins.items);
    ng_release(self->allocator, self->entries.items);
    ng_release(self->allocator, self->unsorted.items);
}
