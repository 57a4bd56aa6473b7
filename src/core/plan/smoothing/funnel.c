/*
 * Pulling a line taut on cells of uniform cost, in one pass. The path runs through a chain of row runs; where two
 * overlap is an opening, and the funnel algorithm finds the shortest line through the openings.
 */
#include "core/plan/smoothing/funnel.h"

/* A point's line keeps this far from blocked cells, so that each of its points is plainly in a walkable one. */
#define POINT_INSET (1.0 / 256)
/* A body is known to be clear between walkable centres. This is a hair less, so that a row still has some depth. */
#define BODY_INSET (0.5 - TOUCH / 8)

typedef struct row_run {
    int32_t first, end;
    table_cell floor; /* Where the path enters it. */
} row_run;

static double inset_of(const smoother *self) {
    return rules_of(self->grid)->has_body ? BODY_INSET : POINT_INSET;
}

/* Follows the run from a cell towards higher or lower bits. Most end within the first word. */
NG_INLINE int32_t run_end(const uint64_t *row, int32_t i, int32_t last) {
    uint64_t walls = ~row[i >> 6] & bits_from(i & 63);
    int32_t word = i >> 6;
    while (!walls && word < last >> 6) walls = ~row[++word];
    return walls ? NG_MIN(64 * word + lowest_bit(walls), last + 1) : last + 1;
}

NG_INLINE int32_t run_start(const uint64_t *row, int32_t i, int32_t first) {
    uint64_t walls = ~row[i >> 6] & bits_through(i & 63);
    int32_t word = i >> 6;
    while (!walls && word > first >> 6) walls = ~row[--word];
    return walls ? NG_MAX(64 * word + highest_bit(walls) + 1, first) : first;
}

/* Goes on over seams from the last cell of a run, and returns the i of the last one then. */
static int32_t extend_over_seams(const cell_map *map, table_cell cell, int direction, int32_t limit) {
    while (cell.i != limit && (map->neighbours[map_index(map, cell.i, cell.k)] >> direction & 1)) {
        cell = step_over(map->stack, cell, direction);
        const uint64_t *row = bitmap_row(&map->walkable, cell.k);
        cell.i = direction == EAST ? run_end(row, cell.i + 1, limit) - 1 : run_start(row, cell.i - 1, limit);
    }
    return cell.i;
}

/* A taut line stays within the path's own bounds, so in the open a run need not be followed further. */
NG_INLINE row_run run_through(const cell_map *map, table_cell cell, cell_bounds bounds) {
    const uint64_t *row = bitmap_row(&map->walkable, cell.k);
    row_run run = {run_start(row, cell.i - 1, bounds.first_i), run_end(row, cell.i + 1, bounds.last_i), cell};
    if (is_seam_cell(map->stack, (table_cell){run.first, cell.k}))
        run.first = extend_over_seams(map, (table_cell){run.first, cell.k}, WEST, bounds.first_i);
    if (is_seam_cell(map->stack, (table_cell){run.end - 1, cell.k}))
        run.end = 1 + extend_over_seams(map, (table_cell){run.end - 1, cell.k}, EAST, bounds.last_i);
    return run;
}

/* Each crossing from row to row is two openings, one just before the border and one just after. */
NG_INLINE void add_crossing(smoother *self, row_run from, row_run to, int32_t row, int direction, double inset) {
    double left = NG_MAX(from.first, to.first);
    double right = NG_MIN(from.end, to.end);
    double border = row + (step_k[direction] < 0);
    double ahead = step_k[direction] * inset;
    opening before = {left + inset, right - inset, border - ahead, from.floor};
    opening after = {before.left, before.right, border + ahead, to.floor};
    if (left == right) {
        /* The cell path slips between two blocked cells here, and the line must follow it. */
        before.left = before.right = left - step_i[direction] * inset;
        after.left = after.right = left + step_i[direction] * inset;
    }
    const opening *last = &self->openings.items[self->openings.count - 1];
    bool goes_back = self->openings.count > 1 && last->z == before.z && last->left == before.left;
    if (goes_back) {
        self->openings.count -= 2;
        return;
    }
    self->openings.items[self->openings.count++] = before;
    self->openings.items[self->openings.count++] = after;
}

static opening opening_at(const smoother *self, ng_vec3 point, table_cell floor) {
    ng_cell cell = lattice_cell_of(self->grid->map.stack, floor);
    double inset = NG_MIN(2 * inset_of(self), 0.5);
    double x = ng_clamp(point.x, cell.i + inset, cell.i + 1 - inset);
    return (opening){x, x, ng_clamp(point.z, cell.k + inset, cell.k + 1 - inset), floor};
}

/* Where the path turns back into the row that it came from, the line wraps both ends of the wall in between. */
static void pin_u_turns(smoother *self) {
    for (size_t n = 2; n + 2 < self->openings.count; n += 2) {
        opening *up = &self->openings.items[n], *down = up + 1;
        if (up->z != down->z) continue;
        bool rightwards = up->left < down->left;
        up->left = up->right = rightwards ? up->right : up->left;
        down->left = down->right = rightwards ? down->left : down->right;
    }
}

/* An opening can bend the line only where it is narrower than a neighbour, or is a single point. */
static void drop_idle_openings(smoother *self) {
    opening *all = self->openings.items;
    size_t kept = 1;
    opening before = all[0];
    for (size_t n = 1; n + 1 < self->openings.count; n++) {
        opening own = all[n];
        opening after = all[n + 1];
        bool narrows = (own.left > NG_MIN(before.left, after.left)) | (own.right < NG_MAX(before.right, after.right));
        all[kept] = own;
        kept += narrows | (own.left == own.right);
        before = own;
    }
    all[kept] = all[self->openings.count - 1];
    self->openings.count = kept + 1;
}

static bool list_openings(smoother *self, ng_vec3 from, ng_vec3 to) {
    const cell_map *map = &self->grid->map;
    const table_cell *turns = self->turns.items;
    cell_bounds bounds = bounds_of_cell(turns[0]);
    size_t crossings = 0;
    for (size_t n = 1; n < self->turns.count; n++) {
        bounds = bounds_union(bounds, bounds_of_cell(turns[n]));
        crossings += (size_t)abs(lattice_cell_of(map->stack, turns[n]).k - lattice_cell_of(map->stack, turns[n - 1]).k);
    }
    if (!NG_RESERVE(self->allocator, self->openings, 2 * crossings + 2)) return false;
    self->openings.items[0] = opening_at(self, from, turns[0]);
    self->openings.count = 1;
    const double inset = inset_of(self);
    row_run current = run_through(map, turns[0], bounds);
    for (size_t n = 1; n < self->turns.count; n++) {
        int direction = direction_between(map->stack, turns[n - 1], turns[n]);
        int32_t last_row = lattice_cell_of(map->stack, turns[n]).k;
        table_cell cell = turns[n - 1];
        for (int32_t row = lattice_cell_of(map->stack, cell).k; row != last_row;) {
            row += step_k[direction];
            cell = step_over(map->stack, cell, direction);
            row_run next = run_through(map, cell, bounds);
            add_crossing(self, current, next, row, direction, inset);
            current = next;
        }
    }
    self->openings.items[self->openings.count++] = opening_at(self, to, turns[self->turns.count - 1]);
    pin_u_turns(self);
    drop_idle_openings(self);
    return true;
}

/* Moves `apex` to the next point where the line bends, and returns the opening that it lies on. */
static size_t next_bend(const opening *openings, size_t from, vec2 *apex) {
    /* The funnel's sides, as offsets from the apex with z pointing the way of travel. */
    vec2 left = {-1, 0}, right = {1, 0};
    size_t left_at = from, right_at = from;
    for (size_t n = from + 1;; n++) {
        double ahead = fabs(openings[n].z - apex->z);
        vec2 to_left = {openings[n].left - apex->x, ahead}, to_right = {openings[n].right - apex->x, ahead};
        bool passes_left = vec2_cross(left, to_right) > 0, passes_right = vec2_cross(to_left, right) > 0;
        if (passes_left || passes_right || openings[n].left == openings[n].right) {
            size_t at = passes_right ? right_at : n;
            if (passes_left) at = left_at;
            *apex = (vec2){passes_right ? openings[at].right : openings[at].left, openings[at].z};
            return at;
        }
        if (vec2_cross(left, to_left) <= 0) {
            left = to_left;
            left_at = n;
        }
        if (vec2_cross(to_right, right) <= 0) {
            right = to_right;
            right_at = n;
        }
    }
}

static ng_vec3 point_on(const smoother *self, const opening *crossed, vec2 point) {
    const sheet_stack *stack = self->grid->map.stack;
    table_cell floor = crossed->floor;
    for (int32_t i = floor_cell(point.x); stack && floor.i != i;)
        floor = step_over(stack, floor, floor.i < i ? EAST : WEST);
    return at_height(point, grid_floor_height(self->grid, floor));
}

bool ng_pull_through_cells(smoother *self, ng_vec3 from, ng_vec3 to) {
    self->line.count = 0;
    if (!list_openings(self, from, to) || !polyline_add(&self->line, self->allocator, from)) return false;
    const opening *openings = self->openings.items;
    vec2 apex = {openings[0].left, openings[0].z};
    for (size_t at = 0; polyline_add(&self->line, self->allocator, point_on(self, &openings[at], apex));
         at = next_bend(openings, at, &apex)) {
        if (at + 1 == self->openings.count) return polyline_add(&self->line, self->allocator, to);
    }
    return false;
}
