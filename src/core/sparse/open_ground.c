#include "core/sparse/open_ground.h"

#include "core/geometry/parts.h"
#include "core/world/edit_places.h"

/* In cells: rounding leaves the areas of a surface's facets within this of the whole. */
#define AREA_SLACK 1e-4

static void mark_cells(tile_survey *self, cell_bounds cells) {
    cell_bounds tile = self->inputs->cells;
    if (!bounds_overlap(cells, tile)) return;
    polygon_box box = box_in_tile(tile, cells);
    for (int row = box.first_k / BLOCK_CELLS; row <= box.last_k / BLOCK_CELLS; row++)
        self->busy[row] |= bits_from(box.first_i / BLOCK_CELLS) & bits_through(box.last_i / BLOCK_CELLS);
}

/* Marks what is near the lines between some corners, a strip at a time, as a long one fills little of its box. */
static void mark_outline(tile_survey *self, const ng_vec3 *corners, int count) {
    enum { STRIP_ROWS = 4 * BLOCK_CELLS };
    bounding_box box = EMPTY_BOX;
    for (int n = 0; n < count; n++) box = box_with(box, corners[n]);
    cell_bounds cells =
        bounds_intersect(bounds_around(from_above(box.low), from_above(box.high), self->margin), self->inputs->cells);
    for (int32_t k = cells.first_k; k <= cells.last_k; k += STRIP_ROWS) {
        double low = INFINITY;
        double high = -INFINITY;
        for (int n = 0; n < count; n++)
            widen_to_line(corners[n], corners[(n + 1) % count], k - self->margin, k + STRIP_ROWS + self->margin, &low,
                          &high);
        if (low <= high)
            mark_cells(self,
                       bounds_intersect(cells, (cell_bounds){floor_cell(low) - self->margin, k,
                                                             floor_cell(high) + self->margin, k + STRIP_ROWS - 1}));
    }
}

static bool take_facet(void *context, const facet *found) {
    tile_survey *self = context;
    const walk_limits *body = &self->inputs->grid->probe.limits;
    ng_vec3 normal = facet_normal(found);
    self->has_ground = true;
    /* Where slopes cost, only level ground has one cost. */
    if (vec2_length(from_above(normal)) > (body->slope_cost == 1 ? body->gradient : 0) * fabs(normal.y)) {
        mark_outline(self, found->corners, 3);
        return false;
    }
    for (int n = 0; n < 3; n++) {
        if (found->rims >> n & 1) mark_outline(self, (ng_vec3[]){found->corners[n], found->corners[(n + 1) % 3]}, 2);
    }
    if (found->bounds_solid && normal.y < 0) return false;
    return self->out_of_memory = !NG_APPEND(&self->inputs->grid->world->allocator, self->tops, *found);
}

static void mark_obstacle(tile_survey *self, const obstacle_slot *slot, double reach) {
    const tile_inputs *inputs = self->inputs;
    edit place = ng_edit_of_obstacle(slot, grid_lattice(inputs->grid));
    for (int32_t k = inputs->cells.first_k; k <= inputs->cells.last_k; k += BLOCK_CELLS)
        mark_cells(self, ng_edit_strip(&place, k, k + BLOCK_CELLS - 1, reach));
}

/* The mesh ends at the outermost centres, or further in if the edge is a wall. */
static void mark_edge(tile_survey *self, int32_t depth) {
    cell_bounds all = lattice_bounds(grid_lattice(self->inputs->grid));
    mark_cells(self, (cell_bounds){0, 0, depth, all.last_k});
    mark_cells(self, (cell_bounds){0, 0, all.last_i, depth});
    mark_cells(self, (cell_bounds){all.last_i - depth, 0, all.last_i, all.last_k});
    mark_cells(self, (cell_bounds){0, all.last_k - depth, all.last_i, all.last_k});
}

bool ng_survey_tile(tile_survey *self) {
    enum { NEIGHBOURS = 2 };
    const tile_inputs *inputs = self->inputs;
    const ng_grid *grid = inputs->grid;
    int32_t reach = ceil_cell(grid->probe.radius + grid->probe.margin) + NEIGHBOURS;
    self->margin = ceil_cell(limits_reach(&grid->probe.limits)) + NEIGHBOURS;
    self->has_props = inputs->walkable != NULL;
    if (inputs->walkable) mark_cells(self, inputs->cells);
    mark_edge(self, grid->world->flags & NG_WORLD_EDGE_WALL ? reach : 0);
    facet_search over = {.within = box_over(bounds_grow(inputs->cells, self->margin), -INFINITY, INFINITY),
                         .visit = take_facet,
                         .context = self};
    for (size_t n = 0; n < inputs->obstacle_count && !self->out_of_memory; n++) {
        const obstacle_slot *slot = &inputs->obstacles[n].slot;
        if (world_is_ground(grid->world, &slot->obstacle)) {
            ng_visit_facets(&slot->obstacle, grid_lattice(grid), &over);
            continue;
        }
        bool blocks = probe_is_blocked_by(&grid->probe, &slot->obstacle);
        self->has_props |= blocks;
        mark_obstacle(self, slot, blocks ? reach : NEIGHBOURS);
    }
    return !self->out_of_memory;
}

void ng_survey_destroy(tile_survey *self) {
    ng_release(&self->inputs->grid->world->allocator, self->tops.items);
}

/* A triangle that the four sides of a rectangle have cut. */
typedef struct clipped_facet {
    int count;
    ng_vec3 corners[12]; /* Seven, and room for what rounding may add. */
} clipped_facet;

/* Keeps the part for which the dot product with `way` is at most `most`. */
static void clip(clipped_facet *self, vec2 way, double most) {
    clipped_facet kept;
    kept.count = 0;
    for (int n = 0; n < self->count && kept.count + 2 <= (int)NG_COUNT(kept.corners); n++) {
        ng_vec3 from = self->corners[n];
        ng_vec3 to = self->corners[n + 1 < self->count ? n + 1 : 0];
        double beyond[] = {vec2_dot(way, from_above(from)) - most, vec2_dot(way, from_above(to)) - most};
        if (beyond[0] <= 0) kept.corners[kept.count++] = from;
        if (beyond[0] * beyond[1] < 0)
            kept.corners[kept.count++] = vec3_mix(from, to, beyond[0] / (beyond[0] - beyond[1]));
    }
    self->count = kept.count;
    for (int n = 0; n < kept.count; n++) self->corners[n] = kept.corners[n];
}

/* Of the part within a box, seen from above. It widens `heights` to that part. */
static double area_within(const facet *top, bounding_box within, band *heights) {
    bounding_box own = facet_bounds(top);
    if (!boxes_overlap(own, within)) return 0;
    clipped_facet part;
    for (part.count = 0; part.count < 3; part.count++) part.corners[part.count] = top->corners[part.count];
    if (own.high.x > within.high.x) clip(&part, (vec2){1, 0}, within.high.x);
    if (own.high.z > within.high.z) clip(&part, (vec2){0, 1}, within.high.z);
    if (own.low.x < within.low.x) clip(&part, (vec2){-1, 0}, -within.low.x);
    if (own.low.z < within.low.z) clip(&part, (vec2){0, -1}, -within.low.z);
    double twice = 0;
    for (int n = 0; n < part.count; n++) {
        *heights = (band){NG_MIN(heights->low, part.corners[n].y), NG_MAX(heights->high, part.corners[n].y)};
        if (n >= 2)
            twice +=
                vec2_turn(from_above(part.corners[0]), from_above(part.corners[n - 1]), from_above(part.corners[n]));
    }
    return fabs(twice) / 2;
}

/* A surface that has no rim and no wall there covers all of the cells or none. So their area counts the surfaces. */
ground_kind ng_judge_ground(const tile_survey *self, cell_bounds cells, band *heights) {
    *heights = (band){0, 0};
    if (!grid_is_on_ground(self->inputs->grid)) return OPEN_GROUND;
    *heights = (band){INFINITY, -INFINITY};
    cells = bounds_grow(cells, self->margin - 1);
    double area = 0;
    for (size_t n = 0; n < self->tops.count; n++)
        area += area_within(&self->tops.items[n], box_over(cells, -INFINITY, INFINITY), heights);
    if (area == 0) return NO_GROUND;
    return fabs(area - (double)bounds_size(cells)) < AREA_SLACK ? OPEN_GROUND : OTHER_GROUND;
}

double ng_open_height_at(const tile_survey *self, vec2 point) {
    for (size_t n = 0; n < self->tops.count; n++) {
        row_cut cut;
        if (facet_cut_row(&self->tops.items[n], point.z, &cut) && cut_holds(&cut, point.x))
            return cut_height(&cut, point.x);
    }
    return 0;
}
