/*
 * Pulling a line taut on even ground, in one pass. The path runs through a chain of row runs; where two overlap is a
 * portal, and the funnel algorithm finds the shortest line through the portals.
 */
#include "path/path.h"

/* The line keeps this far from blocked cells, so that each of its points is plainly in a walkable one. */
#define INSET (1.0 / 256)

typedef struct row_run {
    int32_t first, end;
} row_run;

/* A taut line stays within the path's own bounds, so on open ground a run need not be followed further. */
static row_run run_through(const terrain *ground, ng_cell cell, area bounds) {
    const uint64_t *row = bitmap_row(&ground->walkable, cell.k);
    return (row_run){ng_bits_previous(row, cell.i - 1, bounds.first_i, false) + 1,
                     ng_bits_next(row, cell.i + 1, bounds.last_i, false)};
}

/* Each crossing from row to row is two portals, one just before the border and one just after. */
static void add_crossing(workshop *self, row_run from, row_run to, ng_cell entered, int direction) {
    double left = NG_MAX(from.first, to.first), right = NG_MIN(from.end, to.end);
    double border = entered.k + (step_k[direction] < 0), ahead = step_k[direction] * INSET,
           aside = step_i[direction] * INSET;
    portal before = {left + INSET, right - INSET, border - ahead}, after = {before.left, before.right, border + ahead};
    if (left == right) {
        /* The cell path slips between two blocked cells here, and the line must follow it. */
        before.left = before.right = left - aside;
        after.left = after.right = left + aside;
    }
    const portal *last = &self->portals.items[self->portals.count - 1];
    bool goes_back = self->portals.count > 1 && last->z == before.z && last->left == before.left;
    if (goes_back) {
        self->portals.count -= 2;
        return;
    }
    self->portals.items[self->portals.count++] = before;
    self->portals.items[self->portals.count++] = after;
}

static portal portal_at(vec2 point, ng_cell cell) {
    double x = ng_clamp(point.x, cell.i + 2 * INSET, cell.i + 1 - 2 * INSET);
    return (portal){x, x, ng_clamp(point.z, cell.k + 2 * INSET, cell.k + 1 - 2 * INSET)};
}

/* Where the path turns back into the row that it came from, the line wraps both ends of the wall in between. */
static void pin_u_turns(workshop *self) {
    for (size_t n = 2; n + 2 < self->portals.count; n += 2) {
        portal *up = &self->portals.items[n], *down = up + 1;
        if (up->z != down->z) continue;
        bool rightwards = up->left < down->left;
        up->left = up->right = rightwards ? up->right : up->left;
        down->left = down->right = rightwards ? down->left : down->right;
    }
}

static bool list_portals(workshop *self, vec2 from, vec2 to) {
    const ng_cell *turns = self->turns.items;
    area bounds = area_of_cell(turns[0]);
    size_t crossings = 0;
    for (size_t n = 1; n < self->turns.count; n++) {
        bounds = area_union(bounds, area_of_cell(turns[n]));
        crossings += (size_t)abs(turns[n].k - turns[n - 1].k);
    }
    if (!NG_RESERVE(self->allocator, self->portals, 2 * crossings + 2)) return false;
    self->portals.items[0] = portal_at(from, turns[0]);
    self->portals.count = 1;
    row_run current = run_through(&self->grid->terrain, turns[0], bounds);
    for (size_t n = 1; n < self->turns.count; n++) {
        int direction = direction_towards(turns[n - 1], turns[n]);
        for (ng_cell cell = turns[n - 1]; cell.k != turns[n].k;) {
            cell = cell_step(cell, direction);
            row_run next = run_through(&self->grid->terrain, cell, bounds);
            add_crossing(self, current, next, cell, direction);
            current = next;
        }
    }
    self->portals.items[self->portals.count++] = portal_at(to, turns[self->turns.count - 1]);
    pin_u_turns(self);
    return true;
}

/* Moves `apex` to the next point where the line bends, and returns the portal that it lies on. */
static size_t next_bend(const portal *portals, size_t from, vec2 *apex) {
    /* The funnel's sides, as offsets from the apex with z pointing the way of travel. */
    vec2 left = {-1, 0}, right = {1, 0};
    size_t left_at = from, right_at = from;
    for (size_t n = from + 1;; n++) {
        double ahead = fabs(portals[n].z - apex->z);
        vec2 to_left = {portals[n].left - apex->x, ahead}, to_right = {portals[n].right - apex->x, ahead};
        bool passes_left = vec2_cross(left, to_right) > 0, passes_right = vec2_cross(to_left, right) > 0;
        if (passes_left || passes_right || portals[n].left == portals[n].right) {
            size_t at = passes_left ? left_at : passes_right ? right_at : n;
            *apex = (vec2){passes_right ? portals[at].right : portals[at].left, portals[at].z};
            return at;
        }
        if (vec2_cross(left, to_left) <= 0) left = to_left, left_at = n;
        if (vec2_cross(to_right, right) <= 0) right = to_right, right_at = n;
    }
}

bool ng_pull_through_cells(workshop *self, vec2 from, vec2 to) {
    self->line.count = 0;
    if (!list_portals(self, from, to) || !polyline_add(&self->line, self->allocator, from)) return false;
    vec2 apex = {self->portals.items[0].left, self->portals.items[0].z};
    for (size_t at = 0; polyline_add(&self->line, self->allocator, apex);
         at = next_bend(self->portals.items, at, &apex)) {
        if (at + 1 == self->portals.count) return polyline_add(&self->line, self->allocator, to);
    }
    return false;
}
