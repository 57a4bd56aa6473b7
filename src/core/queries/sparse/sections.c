#include "core/queries/sparse/sections.h"

#include "core/geometry/facets.h"
#include "core/queries/ground/tops.h"
#include "core/queries/sparse/mesh_trail.h"

/* In samples. One on the edge between two facets must not fall between them. */
#define OVERLAP 1e-6

typedef struct sampler {
    mesh_trail at;
    line_samples samples;
    double spacing;
    int32_t first, last; /* Of the stretch at hand. */
} sampler;

static bool take_facet(void *context, const facet *found) {
    const sampler *self = context;
    facet turned = *found;
    for (int n = 0; n < 3; n++) {
        vec2 offset = vec2_sub(from_above(found->corners[n]), self->at.from);
        turned.corners[n].x = vec2_dot(self->at.way, offset) / self->spacing;
        turned.corners[n].z = vec2_cross(self->at.way, offset);
    }
    row_cut cut;
    if (!facet_cut_row(&turned, 0, &cut) || cut.right.x - cut.left.x < OVERLAP || cut_entry(&turned, &cut) > 0)
        return false;
    const line_samples samples = self->samples;
    const double slope = (cut.right.y - cut.left.y) / (cut.right.x - cut.left.x);
    const int32_t last = NG_MIN(floor_cell(cut.right.x + OVERLAP), self->last);
    for (int32_t n = NG_MAX(ceil_cell(cut.left.x - OVERLAP), self->first); n <= last; n++) {
        float height = (float)(cut.left.y + slope * (n - cut.left.x));
        bool is_top = (height >= samples.low[n]) & (height <= samples.high[n]) & (height > samples.heights[n]);
        samples.heights[n] = is_top ? height : samples.heights[n];
    }
    return false;
}

/* Returns a band that holds them all. */
static band bound_samples(const sampler *self) {
    const mesh_polygon *polygon = self->at.polygon;
    const bool is_even = !polygon->tile->heights.items[polygon_chart(polygon)->heights].halves;
    band own = {0, 0};
    band all = {INFINITY, -INFINITY};
    for (int32_t n = self->first; n <= self->last; n++) {
        if (n == self->first || !is_even) {
            own = ng_ground_band_of(self->at.grid, polygon, mesh_trail_point(&self->at, n * self->spacing));
            all = (band){NG_MIN(all.low, own.low), NG_MAX(all.high, own.high)};
        }
        self->samples.heights[n] = -INFINITY;
        self->samples.low[n] = (float)own.low;
        self->samples.high[n] = (float)own.high;
    }
    return all;
}

static void sample_polygon(sampler *self) {
    const ng_world *world = self->at.grid->world;
    band heights = bound_samples(self);
    double middle = (heights.low + heights.high) / 2;
    facet_search along = {.is_along_line = true,
                          .from = at_height(mesh_trail_point(&self->at, self->first * self->spacing), middle),
                          .to = at_height(mesh_trail_point(&self->at, self->last * self->spacing), middle),
                          .padding = {TOUCH, heights.high - middle, TOUCH},
                          .visit = take_facet,
                          .context = self};
    bounding_box ends = box_with((bounding_box){along.from, along.from}, along.to);
    along.within = (bounding_box){vec3_sub(ends.low, along.padding), vec3_along(ends.high, along.padding, 1)};
    ng_visit_ground(world, &along);
}

/* A crack is walked over at the height of its near side. */
static void span_cracks(const sampler *self, double start) {
    const walk_limits *body = &self->at.grid->probe.limits;
    const float deepest = (float)limits_rise_within(body, self->spacing);
    float *heights = self->samples.heights;
    if (isinf(heights[0])) heights[0] = (float)start;
    for (int32_t n = 1, spanned = 0; n <= self->last; n++) {
        bool is_in_crack =
            heights[n] < heights[n - 1] - deepest && (spanned * self->spacing <= 2 * body->crack || isinf(heights[n]));
        spanned = is_in_crack ? spanned + 1 : 0;
        if (is_in_crack) heights[n] = heights[n - 1];
    }
}

int32_t ng_sample_sections(const ng_grid *grid, ng_vec3 from, vec2 to, line_samples samples) {
    sampler self = {
        .samples = samples, .spacing = NG_MAX(vec2_distance(from_above(from), to) / samples.last, DBL_MIN), .last = -1};
    for (bool is_near = ng_mesh_trail_begin(&self.at, grid, from, to); is_near;
         is_near = ng_mesh_trail_advance(&self.at)) {
        self.first = self.last + 1;
        self.last =
            is_last_stretch(&self.at) ? samples.last : NG_MIN(floor_cell(self.at.last / self.spacing), samples.last);
        if (self.at.is_on_mesh && self.first <= self.last) sample_polygon(&self);
        for (int32_t n = self.first; !self.at.is_on_mesh && n <= self.last; n++) {
            ground_top top = top_near(grid, at_height(mesh_trail_point(&self.at, n * self.spacing), self.at.height));
            samples.heights[n] = (float)(top.slot ? top.height : self.at.height);
        }
        if (is_last_stretch(&self.at)) break;
    }
    if (self.last >= 0) span_cracks(&self, from.y);
    return self.last + 1;
}
