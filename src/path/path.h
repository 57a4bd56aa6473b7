/* The insides of a path, and the steps that turn a search's cells into its points. */
#ifndef NG_PATH_PATH_H
#define NG_PATH_PATH_H

#include "clearance/clearance.h"
#include "search/search.h"

typedef NG_ARRAY(vec2) polyline;

/* A stretch of one line of constant z that a taut line must cross. */
typedef struct opening {
    double left, right, z;
} opening;

/* The circle that rounds one corner. */
typedef struct bend {
    vec2 inward;
    double radius; /* Positive for a left turn; 0 leaves the corner sharp. */
    double factor; /* The dearest ground that its curve may run on. */
    bool failed;
} bend;

/* Where a path is worked out. The path itself changes only once nothing more can fail. */
typedef struct smoother {
    const ng_allocator *allocator;
    const ng_grid *grid;
    bool minds_footing; /* Test in full that an agent could set out again from anywhere on a new line. */
    cell_list turns;
    polyline line, spare;
    NG_ARRAY(opening) openings;
    NG_ARRAY(bend) bends;
} smoother;

struct ng_path {
    ng_allocator allocator;
    ng_path_info info;
    lattice lattice;
    uint32_t diagonals;
    cell_list turns; /* Both ends, and every cell where the direction changes. */
    polyline line;   /* The points in cells, without those that only divide a straight stretch. */
    NG_ARRAY(ng_vec3) points;
    vec2 exact_goal; /* Where the line would end if it were smoothed. */
    smoother work;
};

/* What is known of a query once its cells are in work.turns. */
typedef struct path_request {
    const ng_grid *grid;
    const ng_options *options;
    ng_path_info info;
    ng_vec3 from, to;
    query_end start, goal;
} path_request;

ng_status ng_path_fill(ng_path *path, const path_request *request, ng_error *error);

/* Each of these leaves its result in self->line, and returns false when there is no memory. */

/* The shortest line from `from` to `to` that passes each blocked cell on the side that self->turns does. */
bool ng_pull_through_cells(smoother *self, vec2 from, vec2 to);
/* Drops the points that a straight line can skip. */
void ng_take_shortcuts(smoother *self);
/* Slides and cuts the corners until the line hugs the true shapes, or the edges of dear ground. */
bool ng_tighten(smoother *self);
bool ng_round_corners(smoother *self);

/* The cost of a line that smoothing would like to add, or infinity if it may not. */
double ng_new_line_cost(const smoother *self, vec2 from, vec2 to);
/* The cost of a line that is known to be passable. */
double ng_known_line_cost(const ng_grid *grid, vec2 from, vec2 to);
/* Whether an agent could set out from every point of a line. */
bool ng_line_has_footing(const ng_grid *grid, vec2 from, vec2 to, bool in_full);

/* Checks the options of a query that a field answers. */
ng_status ng_field_options_import(const ng_field *field, ng_options *ours, const ng_options *theirs, ng_error *error);
const ng_grid *ng_field_grid(const ng_field *field);
uint64_t ng_field_goal_revision(const ng_field *field);
bool ng_field_is_current(const ng_field *field);

static inline bool polyline_add(polyline *line, const ng_allocator *allocator, vec2 point) {
    return (line->count > 0 && vec2_equal(line->items[line->count - 1], point)) || NG_APPEND(allocator, *line, point);
}

/* Copied and not swapped, so that each buffer warms up in one query. */
static inline bool adopt_spare(smoother *self) {
    if (!NG_RESERVE(self->allocator, self->line, self->spare.count)) return false;
    memcpy(self->line.items, self->spare.items, (self->line.count = self->spare.count) * sizeof(vec2));
    return true;
}

static inline int32_t steps_between(ng_cell a, ng_cell b) {
    return NG_MAX(abs(a.i - b.i), abs(a.k - b.k));
}

static inline bool outcome_has_path(ng_outcome outcome) {
    return outcome == NG_FOUND || outcome == NG_PARTIAL;
}

#endif
