#include "core/crowd/ways/doorways.h"

#include "core/queries/contact/room.h"

/* In strides: what reaches no further than this from where it is met is a post, which is soon walked round. */
enum { LONGEST_POST = 8, WINDOW = 2 * LONGEST_POST + 1 };

enum { AXES = 8 };

static vec2 next_axis(vec2 way) {
    const double cosine = 0.9238795325112867;
    const double sine = 0.3826834323650898;
    return vec2_along(vec2_scale(way, cosine), left_of(way), sine);
}

static int strides_of_room(const ng_grid *grid, ng_vec3 point, vec2 stride, int most) {
    table_cell cell;
    int strides = 0;
    while (strides < most && ng_step_to_cell(grid, &point, stride, &cell)) strides++;
    return strides;
}

cross_section ng_cross_section_at(const ng_grid *grid, ng_vec3 point, double stride) {
    cross_section found = {.point = point, .strides = {WIDEST_SECTION, 0}};
    if (ng_is_plainly_open(grid, from_above(point), from_above(point), stride * WIDEST_SECTION / 2)) return found;
    vec2 way = {stride, 0};
    for (int n = 0; n < AXES; n++, way = next_axis(way)) {
        int ahead = strides_of_room(grid, point, way, section_width(&found));
        int behind = strides_of_room(grid, point, vec2_scale(way, -1), section_width(&found) - ahead);
        if (ahead + behind < section_width(&found)) found = (cross_section){point, way, {ahead, behind}};
    }
    return found;
}

/* A flood over the blocked places of a square. Places count strides from the section's point, along it and across. */
typedef struct wall_flood {
    const ng_grid *grid;
    const cross_section *section;
    ng_cell middle;
    int32_t half_side;
    uint32_t reached[WINDOW];
    bool meets_border;
} wall_flood;

static bool is_blocked(const wall_flood *self, ng_cell place) {
    vec2 stride = self->section->stride;
    ng_vec3 point = self->section->point;
    table_cell cell;
    return !ng_step_to_cell(self->grid, &point, vec2_along(vec2_scale(stride, place.i), left_of(stride), place.k),
                            &cell);
}

static bool has_reached(const wall_flood *self, ng_cell place) {
    return self->reached[place.k - self->middle.k + self->half_side] >> (place.i - self->middle.i + self->half_side) &
           1;
}

static void spread_from(wall_flood *self, ng_cell first) {
    ng_cell waiting[WINDOW * WINDOW] = {first};
    cell_bounds square = bounds_grow(bounds_of_cell(self->middle), self->half_side);
    self->reached[first.k - square.first_k] = 1u << (first.i - square.first_i);
    for (int count = 1; count > 0;) {
        ng_cell place = waiting[--count];
        for (int d = 0; d < DIRECTIONS; d++) {
            ng_cell next = cell_step(place, d);
            self->meets_border = self->meets_border || !bounds_hold(square, next);
            if (!bounds_hold(square, next) || has_reached(self, next) || !is_blocked(self, next)) continue;
            self->reached[next.k - square.first_k] |= 1u << (next.i - square.first_i);
            waiting[count++] = next;
        }
    }
}

/* The flood would step over a way that is narrower than a stride. */
static bool is_narrow_way_through(const ng_grid *grid, const cross_section *section) {
    enum { DEPTH = 2 };
    vec2 way = section->stride;
    for (int n = 0; n < AXES && section_width(section) <= 1; n++, way = next_axis(way)) {
        if (strides_of_room(grid, section->point, way, DEPTH) == DEPTH &&
            strides_of_room(grid, section->point, vec2_scale(way, -1), DEPTH) == DEPTH)
            return true;
    }
    return false;
}

bool ng_is_doorway(const ng_grid *grid, const cross_section *section) {
    const ng_cell jambs[2] = {{section->strides[0] + 1, 0}, {-section->strides[1] - 1, 0}};
    for (int side = 0; side < 2; side++) {
        wall_flood jamb = {.grid = grid, .section = section, .middle = jambs[side], .half_side = LONGEST_POST};
        spread_from(&jamb, jambs[side]);
        if (!jamb.meets_border) return false;
    }
    wall_flood corner = {.grid = grid,
                         .section = section,
                         .middle = {(jambs[0].i + jambs[1].i) / 2, 0},
                         .half_side = section_width(section) / 2 + 3};
    spread_from(&corner, jambs[0]);
    return !has_reached(&corner, jambs[1]) || is_narrow_way_through(grid, section);
}
