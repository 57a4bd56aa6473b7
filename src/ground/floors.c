#include "ground/floors.h"

static double steepness_of(const plot *self, uint32_t number) {
    vec2 gradient = self->site.facets.items[number].gradient;
    return vec2_dot(gradient, gradient);
}

/* Of hits at one height the flattest comes last, and so is the one that is stood on. */
static bool comes_before(const plot *self, const plot_hit *a, const plot_hit *b) {
    return a->height != b->height ? a->height < b->height : steepness_of(self, a->facet) > steepness_of(self, b->facet);
}

static void add_hits_of_row(plot *self, uint32_t number, int32_t row, const row_cut *cut) {
    int32_t first = NG_MAX(floor_cell(cut->left.x - 0.5), self->rect.i);
    int32_t last = NG_MIN(ceil_cell(cut->right.x - 0.5), self->rect.i + self->rect.width - 1);
    while (first <= last && !cut_holds(cut, first + 0.5)) first++;
    while (first <= last && !cut_holds(cut, last + 0.5)) last--;
    if (first > last) return;
    if (!NG_RESERVE(self->allocator, self->hits, self->hits.count + (size_t)(last - first + 1))) {
        self->out_of_memory = true;
        return;
    }
    plot_hit *hits = self->hits.items;
    plot_cell *cell = plot_cell_at(self, (ng_cell){first - self->rect.i, row});
    double slope = (cut->right.y - cut->left.y) / (cut->right.x - cut->left.x);
    plot_hit fresh = {.facet = number, .entry = cut_entry(&self->site.facets.items[number].shape, cut)};
    uint32_t count = (uint32_t)self->hits.count;
    for (int32_t i = first; i <= last; i++, cell++) {
        fresh.height = cut->left.y + slope * (i + 0.5 - cut->left.x);
        uint32_t *link = &cell->hits;
        while (*link && comes_before(self, &hits[*link], &fresh)) link = &hits[*link].above;
        fresh.above = *link;
        hits[count] = fresh;
        *link = count++;
    }
    self->hits.count = count;
}

static void add_hits(plot *self, uint32_t number) {
    const facet *shape = &self->site.facets.items[number].shape;
    bounding_box bounds = facet_bounds(shape);
    int32_t first = NG_MAX(floor_cell(bounds.low.z - 0.5), self->rect.k);
    int32_t last = NG_MIN(floor_cell(bounds.high.z - 0.5), self->rect.k + self->rect.depth - 1);
    for (int32_t k = first; k <= last; k++) {
        row_cut cut;
        if (facet_cut_row(shape, k + 0.5, &cut)) add_hits_of_row(self, number, k - self->rect.k, &cut);
    }
}

/* Follows a steep surface for two cells, and returns the last height at which it is still steep and uncovered. */
static double steep_height_along(const plot *self, ng_cell place, const plot_hit *from, int direction) {
    for (int steps = 0; steps < 2 && plot_holds(self, place = cell_step(place, direction)); steps++) {
        vec2 gradient = self->site.facets.items[from->facet].gradient;
        double rise = vec2_dot(gradient, (vec2){step_i[direction], step_k[direction]});
        double expected = from->height + rise;
        const plot_hit *next = NULL;
        for (uint32_t n = plot_cell_at(self, place)->hits; n; n = self->hits.items[n].above) {
            if (self->hits.items[n].height < expected + self->gait->height) next = &self->hits.items[n];
        }
        if (!next || !self->site.facets.items[next->facet].is_steep || fabs(next->height - expected) > fabs(rise) / 2)
            break;
        from = next;
    }
    return from->height;
}

/* Most steep stretches are plainly too high from the cells alone. */
static bool is_on_low_stretch(plot *self, ng_cell place, const plot_hit *hit) {
    vec2 uphill = vec2_unit(self->site.facets.items[hit->facet].gradient);
    int direction = direction_towards((ng_cell){0, 0}, (ng_cell){(int32_t)(uphill.x * 2.6), (int32_t)(uphill.z * 2.6)});
    if (steep_height_along(self, place, hit, direction) - steep_height_along(self, place, hit, opposite_of(direction)) >
        self->gait->step)
        return false;
    return ng_is_on_low_stretch(&self->strider, at_height(plot_center(self, place), hit->height),
                                &self->site.facets.items[hit->facet]);
}

void ng_add_floor(plot *self, ng_cell place, double height, uint32_t facet_number, bool is_uneven) {
    if (!NG_RESERVE(self->allocator, self->floors, self->floors.count + 1)) {
        self->out_of_memory = true;
        return;
    }
    uint32_t *link = &plot_cell_at(self, place)->floors;
    while (*link && self->floors.items[*link].height < height) link = &self->floors.items[*link].above;
    self->floors.items[self->floors.count] = (plot_floor){.height = height,
                                                          .above = *link,
                                                          .facet = facet_number,
                                                          .room_squared = INFINITY,
                                                          .i = (int16_t)place.i,
                                                          .k = (int16_t)place.k,
                                                          .is_uneven = is_uneven};
    *link = (uint32_t)self->floors.count++;
}

static void find_floors_of_cell(plot *self, ng_cell place) {
    int32_t solids = 0;
    for (uint32_t n = plot_cell_at(self, place)->hits; n; n = self->hits.items[n].above) {
        const plot_hit *hit = &self->hits.items[n];
        solids += hit->entry;
        if (solids > 0 || (hit->above && self->hits.items[hit->above].height - hit->height < self->gait->height))
            continue;
        bool is_steep = self->site.facets.items[hit->facet].is_steep;
        if (!is_steep || is_on_low_stretch(self, place, hit))
            ng_add_floor(self, place, hit->height, hit->facet, is_steep);
    }
}

void ng_find_floors(plot *self) {
    for (uint32_t number = 0; number < self->site.facets.count; number++) add_hits(self, number);
    for (int32_t k = 0; k < self->rect.depth; k++) {
        for (int32_t i = 0; i < self->rect.width; i++) find_floors_of_cell(self, (ng_cell){i, k});
    }
}
