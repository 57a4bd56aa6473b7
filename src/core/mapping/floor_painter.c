#include "core/mapping/floor_painter.h"

#include <stdlib.h>

/* In cells: the most by which uneven ground is taken to be lower between its floors than they tell. */
#define MOST_DOUBT 0.25

band ng_floor_heights(const terrain *ground, sheet within, cell_bounds cells) {
    cells = bounds_shift(bounds_intersect(cells, (cell_bounds){0, within.first_k, ground->width - 1, within.last_k}),
                         within.shift);
    float low = INFINITY;
    float high = -INFINITY;
    for (int32_t k = cells.first_k; k <= cells.last_k; k++) {
        const uint64_t *floors = bitmap_row(&ground->floors, k);
        const float *heights = ground->heights + terrain_index(ground, (table_cell){0, k});
        for (int32_t i = cells.first_i; (i = ng_bits_next(floors, i, cells.last_i, true)) <= cells.last_i;) {
            for (int32_t end = ng_bits_next(floors, i, cells.last_i, false); i < end; i++) {
                /* Nearly all are within the range already, and testing is quicker than a chain of minima. */
                if (heights[i] >= low && heights[i] <= high) continue;
                low = NG_MIN(low, heights[i]);
                high = NG_MAX(high, heights[i]);
            }
        }
    }
    return (band){low, high};
}

static bool has_seam_cells(const terrain *ground, sheet within, cell_bounds cells) {
    cells = bounds_shift(bounds_intersect(cells, (cell_bounds){0, within.first_k, ground->width - 1, within.last_k}),
                         within.shift);
    for (int32_t k = cells.first_k; ground->stack.has_seams && k <= cells.last_k; k++) {
        if (ng_bits_next(bitmap_row(&ground->stack.seam_cells, k), cells.first_i, cells.last_i, true) <= cells.last_i)
            return true;
    }
    return false;
}

band ng_heights_of_job(const paint_job *job) {
    cell_bounds around = bounds_grow(job->cells, ceil_cell(job->probe->radius) + 1);
    band heights = ng_floor_heights(job->terrain, job->sheet, around);
    double beyond = has_seam_cells(job->terrain, job->sheet, around)
                        ? limits_rise_within(&job->probe->limits, 2 * job->probe->radius + 1)
                        : 0;
    double doubt = heights.low < heights.high || beyond > 0 ? MOST_DOUBT : 0;
    return (band){heights.low - beyond - doubt, heights.high + beyond};
}

/* Goes from floor to floor towards a point, for as long as there are floors. */
static table_cell floor_towards(const terrain *ground, table_cell floor, vec2 point) {
    ng_cell goal = {floor_cell(point.x), floor_cell(point.z)};
    for (ng_cell at = lattice_cell_of(&ground->stack, floor); !cell_equal(at, goal);
         at = lattice_cell_of(&ground->stack, floor)) {
        bool goes_across = abs(goal.i - at.i) > abs(goal.k - at.k);
        table_cell next = step_over(&ground->stack, floor,
                                    goes_across ? direction_of(goal.i - at.i, 0) : direction_of(0, goal.k - at.k));
        if (!terrain_has_floor(ground, next)) break;
        floor = next;
    }
    return floor;
}

static double height_near(const terrain *ground, table_cell floor, vec2 point) {
    vec2 center = center_of(lattice_cell_of(&ground->stack, floor));
    /* A slope is not followed far past the last floor, as it may be no more than a stair. */
    return vec2_distance(center, point) < 1 ? ng_terrain_height_at(ground, floor, point)
                                            : terrain_height(ground, floor);
}

/* Zero where the ground is no plane, as on stairs. */
static vec2 even_gradient(const terrain *ground, table_cell floor) {
    relief around = ng_terrain_relief(ground, floor);
    vec2 mean = vec2_mix(around.ahead, around.behind, 0.5);
    return relief_roughness(around) <= (fabs(mean.x) + fabs(mean.z)) / 4 ? mean : (vec2){0, 0};
}

/* The ground under the side of a part that faces a floor, as a plane that may be thick. */
typedef struct local_plane {
    vec2 point;   /* The part's nearest to the floor. */
    double level; /* There. */
    band levels;  /* The same for the plane's two faces. */
    double doubt; /* How far the lower has been lowered, as the ground is no plane. */
    vec2 gradient;
} local_plane;

/* False if all of the part is further than `distance`. */
static bool find_local_plane(local_plane *made, const terrain *ground, const probe *body, table_cell floor,
                             convex_part part, double distance) {
    vec2 center = center_of(lattice_cell_of(&ground->stack, floor));
    footprint whole;
    outline_of_part(&whole, part, EVERY_HEIGHT);
    vec2 nearest = ng_footprint_nearest(&whole, center);
    if (vec2_distance(center, nearest) > distance) return false;
    double own = terrain_height(ground, floor);
    double rise = limits_rise_within(&body->limits, 2 * distance + 1);
    table_cell beside = floor_towards(ground, floor, nearest);
    double level = ng_clamp(height_near(ground, beside, nearest), own - rise, own + rise);
    double roughness =
        NG_MAX(relief_roughness(ng_terrain_relief(ground, floor)), relief_roughness(ng_terrain_relief(ground, beside)));
    *made = (local_plane){nearest,
                          level,
                          {level, level},
                          NG_MIN(roughness * (body->body_radius + 1), MOST_DOUBT),
                          even_gradient(ground, beside)};

    /* The part may run on from a tread to the one below, or to the one above: to each side, and further under the body.
     */
    vec2 ahead = vec2_equal(nearest, center) ? (vec2){1, 0} : vec2_unit(vec2_sub(nearest, center));
    double depth = body->body_radius - vec2_distance(center, nearest);
    double half_chord = sqrt(NG_MAX(body->body_radius * body->body_radius - vec2_distance_squared(center, nearest), 0));
    const vec2 offsets[] = {vec2_scale(left_of(ahead), half_chord), vec2_scale(left_of(ahead), -half_chord),
                            vec2_scale(ahead, NG_MAX(depth, 0)), vec2_scale(ahead, -NG_MAX(depth, 0))};
    for (size_t n = 0; n < NG_COUNT(offsets) && half_chord > 0.5; n++) {
        vec2 end = ng_footprint_nearest(&whole, vec2_add(nearest, offsets[n]));
        level = height_near(ground, floor_towards(ground, floor, end), end) -
                vec2_dot(made->gradient, vec2_sub(end, nearest));
        level = ng_clamp(level, own - rise, own + rise);
        made->levels = (band){NG_MIN(made->levels.low, level), NG_MAX(made->levels.high, level)};
    }
    /* It stays within the heights of any job that has this floor. */
    double lowest = NG_MAX(made->levels.low - made->doubt, terrain_height(ground, beside) - MOST_DOUBT);
    made->levels.low = NG_MIN(made->levels.low, lowest);
    return true;
}

static bool is_level(local_plane plane) {
    return vec2_equal(plane.gradient, (vec2){0, 0});
}

static band in_the_way_from(const probe *body, double low_level, double high_level) {
    return (band){low_level + body->heights.low, high_level + body->heights.high};
}

static bool outline_over(footprint *made, local_plane plane, const probe *body, convex_part part) {
    double rise = vec2_dot(plane.gradient, plane.point);
    band heights = in_the_way_from(body, plane.levels.low - rise, plane.levels.high - rise);
    return is_level(plane) ? outline_of_part(made, part, heights)
                           : outline_on_slope(made, part, heights, plane.gradient);
}

bool ng_outline_for_floor(footprint *made, const terrain *ground, const probe *body, table_cell floor, convex_part part,
                          double distance) {
    local_plane plane;
    return find_local_plane(&plane, ground, body, floor, part, distance) && outline_over(made, plane, body, part);
}

static bool reaches(const paint_job *job, const footprint *outline, ng_cell cell) {
    return ng_footprint_distance(outline, center_of(cell), center_of(cell)) <= job->probe->radius;
}

static bool reaches_in_band(const paint_job *job, convex_part part, band heights, ng_cell cell) {
    footprint outline;
    return heights.low <= heights.high && outline_of_part(&outline, part, heights) && reaches(job, &outline, cell);
}

/* Whether a part has one outline at every height, and reaches above one height and below another. */
static bool is_column_through(convex_part part, band heights) {
    if (!part.shape || part.shape->shape != NG_SHAPE_BOX || ng_solid_upright_axis(part.shape) < 0) return false;
    bounding_box bounds = bounds_of_part(part);
    return bounds.high.y >= heights.low && bounds.low.y <= heights.high;
}

/*
 * A plane may leave the range of the true heights. Where that decides, the range does, so that the answer agrees with
 * what is painted by rows, whichever cells are mapped together.
 */
static bool blocks_floor(const paint_job *job, convex_part part, ng_cell cell, table_cell floor) {
    const probe *body = job->probe;
    local_plane plane;
    footprint outline;
    if (!find_local_plane(&plane, job->terrain, body, floor, part, body->radius)) return false;
    bool blocks = outline_over(&outline, plane, body, part) && reaches(job, &outline, cell);
    if (is_level(plane)) return blocks;
    double beside = terrain_height(job->terrain, floor_towards(job->terrain, floor, plane.point));
    if (blocks == reaches_in_band(job, part, in_the_way_from(body, beside - plane.doubt, beside), cell)) return blocks;
    band around = {beside, beside};
    for (int side = -1; side <= 1; side += 2) {
        vec2 rim = vec2_along(center_of(cell), vec2_unit(plane.gradient), side * body->radius);
        double height = terrain_height(job->terrain, floor_towards(job->terrain, floor, rim));
        around = (band){NG_MIN(around.low, height), NG_MAX(around.high, height)};
    }
    if (!blocks) NG_SWAP(double, around.low, around.high);
    double doubt = blocks ? MOST_DOUBT : plane.doubt;
    band heights = in_the_way_from(body, around.low - doubt, around.high);
    return reaches_in_band(job, part, is_column_through(part, heights) ? EVERY_HEIGHT : heights, cell);
}

static void try_floors(const paint_job *job, convex_part part, const coverage *rows) {
    for (int32_t row = 0; row <= rows->last_k - rows->first_k; row++) {
        ng_cell cell = {rows->first_i[row], rows->first_k + row};
        for (; cell.i < rows->first_i[row] + rows->count[row]; cell.i++) {
            table_cell floor = {cell.i, cell.k + job->sheet.shift};
            bool is_blocked = canvas_get(job->canvas, cell) && terrain_has_floor(job->terrain, floor) &&
                              blocks_floor(job, part, cell, floor);
            if (is_blocked) bits_clear(canvas_row(job->canvas, cell.k), cell.i - job->canvas.corner.i, 1);
        }
    }
}

/* What is in the way from every one of the ground's heights is painted by rows. Only the rest is tried floor by floor.
 */
void ng_paint_floors(const paint_job *job, convex_part part, band ground_heights) {
    const probe *body = job->probe;
    band sure = in_the_way_from(body, ground_heights.high, ground_heights.low);
    band possible = in_the_way_from(body, ground_heights.low, ground_heights.high);
    bool is_whole = is_column_through(part, sure);
    painter brush;
    ng_painter_begin_from_above(&brush, part, is_whole ? possible : sure, body->radius, job->cells, job->wide_vectors);
    while (ng_paint_more_rows(&brush)) canvas_clear_rows(job->canvas, &brush.rows);
    if (is_whole || ground_heights.low == ground_heights.high) return;
    ng_painter_begin_from_above(&brush, part, possible, body->radius, job->cells, job->wide_vectors);
    while (ng_paint_more_rows(&brush)) try_floors(job, part, &brush.rows);
}
