#include "core/plan/mesh_line.h"

#include "core/plan/smoothing/drape.h"
#include "core/plan/smoothing/relax.h"
#include "core/plan/smoothing/smooth.h"
#include "core/plan/smoothing/wrap.h"
#include "core/queries/ground/heights.h"

/* A line is tightened if it may lose this share of its length at corners. On flat and plain cells that is quick. */
#define LEAST_LOSS_ON_PLAIN 0.02
#define LEAST_LOSS 0.06
/* Or if the cells charge this many times what the polygons did. */
#define MOST_SURCHARGE 1.04
#define SHORTEST_LEG_TO_MOVE 8.0

/*
 * In cells: about how much wider than a line on cells the mesh goes round a corner. On a flat world those hug the true
 * shapes, and on ground the centres.
 */
#define SLACK_ON_FLAT 1.8
#define SLACK_ON_GROUND 0.6

static bool has_costs(const smoother *work) {
    return filter_has_costs(work->grid, &work->filter);
}

/* There must be room. */
static void add_point(mesh_line *self, ng_vec3 point, bool is_loose) {
    polyline *line = &self->work.line;
    if (line->count > 0 && is_same_place(line->items[line->count - 1], point)) {
        self->is_loose.items[line->count - 1] &= is_loose;
        return;
    }
    self->is_loose.items[line->count] = is_loose;
    line->items[line->count++] = point;
}

static ng_vec3 on_ground_after(const mesh_line *self, ng_vec3 from, vec2 point) {
    return ng_quickly_on_ground(self->work.grid, point_towards(self->work.grid, from, point));
}

static ng_vec3 last_point(const mesh_line *self) {
    return self->work.line.items[self->work.line.count - 1];
}

static void add_approach(mesh_line *self, const line_end *end, bool is_leaving) {
    const mesh_place *place = &end->place;
    uint32_t count = place->approach_length;
    if (self->work.grid->sparse &&
        vec2_distance_squared(place->anchor, from_above(end->point)) > ON_POLYGON * ON_POLYGON)
        add_point(self, ng_entry_into(self->work.grid, place->polygon, place->anchor), true);
    if (count == 0) return;
    ng_vec3 anchor = at_height(place->anchor, grid_floor_height(self->work.grid, place->approach[count - 1]));
    if (is_leaving) add_point(self, anchor, true);
    for (uint32_t n = 0; n < count; n++)
        add_point(self, grid_center_of(self->work.grid, place->approach[is_leaving ? count - 1 - n : n]), true);
    if (!is_leaving) add_point(self, anchor, true);
}

static bool join_corners(mesh_line *self, const line_end *from, const line_end *to) {
    const polygon_corridor *pulled = &self->corridor;
    size_t most = pulled->corners.count + 2 * (size_t)(LONGEST_APPROACH + 2);
    if (!NG_RESERVE(self->work.allocator, self->work.line, most) ||
        !NG_RESERVE(self->work.allocator, self->is_loose, most))
        return false;
    self->work.line.count = 0;
    add_point(self, from->point, false);
    add_approach(self, from, false);
    for (size_t n = 0; n < pulled->corners.count; n++) {
        const corridor_corner *each = &pulled->corners.items[n];
        ng_vec3 point = each->vertex ? at_height(each->at, each->vertex->height)
                                     : on_ground_after(self, last_point(self), each->at);
        add_point(self, point, each->vertex && each->vertex->is_in_the_open);
    }
    add_approach(self, to, true);
    add_point(self, isnan(to->point.y) ? on_ground_after(self, last_point(self), from_above(to->point)) : to->point,
              false);
    return true;
}

static double cost_if_shifted(const smoother *work, const ng_vec3 *ends, ng_vec3 shift) {
    ng_vec3 from = vec3_along(ends[0], shift, 1);
    ng_vec3 to = vec3_along(ends[1], shift, 1);
    return work->filter.avoid && ng_line_enters_avoided(work->grid, work->filter.avoid, from, to)
               ? INFINITY
               : leg_cost(work, from, to);
}

/* If a leg runs along the border between two rows or columns of cells, the way across that; else zero. */
static ng_vec3 across_border(ng_vec3 from, ng_vec3 to) {
    const double near = 2 * OFF_THE_EDGE;
    vec2 corner = {floor_cell(from.x + 0.5), floor_cell(from.z + 0.5)};
    if (fabs(from.x - corner.x) < near && fabs(to.x - corner.x) < near) return (ng_vec3){1, 0, 0};
    return (ng_vec3){0, 0, fabs(from.z - corner.z) < near && fabs(to.z - corner.z) < near};
}

static bool is_along_border(ng_vec3 from, ng_vec3 to) {
    ng_vec3 across = across_border(from, to);
    return across.x + across.z > 0;
}

/* Such a leg is charged for one of the two, which must be the cheaper. */
static void keep_to_cheap_sides(smoother *work) {
    for (ng_vec3 *ends = work->line.items + 1; ends + 2 < work->line.items + work->line.count; ends++) {
        if (!is_along_border(ends[0], ends[1])) continue;
        ng_vec3 shift = vec3_scale(across_border(ends[0], ends[1]), OFF_THE_EDGE);
        ng_vec3 on[] = {ends[0], ends[1]};
        for (int n = 0; n < 2; n++) {
            double *across = shift.x > 0 ? &on[n].x : &on[n].z;
            *across = floor_cell(*across + 0.5);
        }
        double costs[] = {cost_if_shifted(work, on, shift), cost_if_shifted(work, on, vec3_scale(shift, -1))};
        double least = NG_MIN(costs[0], costs[1]);
        /* Where each side is dear for a stretch, a leg that crosses over may be the best. */
        if (costs[0] != costs[1] && least > MOST_SURCHARGE * leg_cost(work, ends[0], ends[1])) continue;
        double side = costs[0] == least ? 1 : -1;
        ng_vec3 moved[] = {vec3_along(on[0], shift, side), vec3_along(on[1], shift, side)};
        /* The leg before may need the other side of the same border. */
        if (is_along_border(ends[-1], ends[0]) &&
            leg_cost(work, ends[-1], moved[0]) + least >
                leg_cost(work, ends[-1], ends[0]) + leg_cost(work, ends[0], moved[1]))
            moved[0] = ends[0];
        memcpy(ends, moved, sizeof moved);
    }
}

/* Only the centres of a road's outermost cells are sure to be on the true road, so a long leg moves in to them. */
static void keep_off_borders(smoother *work) {
    for (ng_vec3 *ends = work->line.items + 1; ends + 2 < work->line.items + work->line.count; ends++) {
        ng_vec3 across = across_border(ends[0], ends[1]);
        double at = vec3_dot(across, ends[0]);
        bool is_on_one_side = is_along_border(ends[0], ends[1]) && at == vec3_dot(across, ends[1]);
        if (!is_on_one_side || distance_from_above(ends[0], ends[1]) < SHORTEST_LEG_TO_MOVE) continue;
        ng_vec3 shift = vec3_scale(across, copysign(0.5, at - floor_cell(at + 0.5)));
        ng_vec3 moved[] = {vec3_along(ends[0], shift, 1), vec3_along(ends[1], shift, 1)};
        if (cost_if_shifted(work, ends, vec3_scale(shift, -1)) <= MOST_SURCHARGE * leg_cost(work, ends[0], ends[1]))
            continue;
        double left =
            leg_cost(work, ends[-1], ends[0]) + leg_cost(work, ends[0], ends[1]) + leg_cost(work, ends[1], ends[2]);
        left += NG_MAX(1, left / 100);
        left -= new_line_cost(work, moved[0], moved[1], left);
        if (left > 0) left -= new_line_cost(work, ends[-1], moved[0], left);
        if (left > 0 && new_line_cost(work, moved[1], ends[2], left) < INFINITY) memcpy(ends, moved, sizeof moved);
    }
}

/* Whether a straight line can replace the points between two others. */
static bool can_skip(const smoother *work, ng_vec3 from, const ng_vec3 *skipped, size_t count) {
    double cost = 0;
    for (size_t n = 0; n <= count; n++) cost += leg_cost(work, n == 0 ? from : skipped[n - 1], skipped[n]);
    return new_line_cost(work, from, skipped[count], NO_DEARER * cost) < INFINITY;
}

static bool is_straight_on(ng_vec3 from, ng_vec3 by, ng_vec3 to) {
    const double unseen = 1.5e-4;
    vec2 nearest = nearest_on_segment(from_above(by), from_above(from), from_above(to));
    return vec2_distance_squared(nearest, from_above(by)) < unseen * unseen;
}

/* Along a border, a point that looks straight on may be where the line changes to the cheaper side. */
static bool is_needless(const smoother *work, ng_vec3 from, const ng_vec3 *point) {
    if (!is_straight_on(from, point[0], point[1])) return false;
    return !has_costs(work) || !is_along_border(from, point[1]) ||
           leg_cost(work, from, point[1]) <=
               MOST_SURCHARGE * (leg_cost(work, from, point[0]) + leg_cost(work, point[0], point[1]));
}

/* Among costs the search only estimates, and a corridor may double back round a vertex for nothing. */
static void loosen_hairpins(mesh_line *self) {
    const ng_vec3 *line = self->work.line.items;
    for (size_t n = 1; n + 1 < self->work.line.count; n++) {
        vec2 in = from_above(vec3_sub(line[n], line[n - 1]));
        self->is_loose.items[n] |= vec2_dot(in, from_above(vec3_sub(line[n + 1], line[n]))) < 0;
    }
}

static void drop_loose_points(mesh_line *self) {
    ng_vec3 *line = self->work.line.items;
    size_t last = self->work.line.count - 1;
    size_t kept = 0;

    for (size_t n = 1; n <= last; n++) {
        size_t count = 0;
        while (n + count < last && self->is_loose.items[n + count]) count++;
        while (count > 0 && !can_skip(&self->work, line[kept], line + n, count)) count--;
        n += count;
        if (n < last ? is_needless(&self->work, line[kept], line + n) : is_same_place(line[kept], line[n])) continue;
        line[++kept] = line[n];
        if (n < last && self->is_loose.items[n]) line[kept] = ng_quickly_on_ground(self->work.grid, line[kept]);
    }
    self->work.line.count = kept + 1;
}

/* The share of its length that a line may lose by going wide round its corners. */
static double loss_at_corners(const smoother *work) {
    const ng_vec3 *line = work->line.items;
    double length = 0;
    double turns = 0;
    vec2 in = {0, 0};
    for (size_t n = 1; n < work->line.count; n++) {
        double leg = distance_from_above(line[n - 1], line[n]);
        vec2 out = vec2_scale(from_above(vec3_sub(line[n], line[n - 1])), 1 / leg);
        if (n > 1) turns += vec2_distance(in, out);
        length += leg;
        in = out;
    }
    return turns * (rules_of(work->grid)->is_flat ? SLACK_ON_FLAT : SLACK_ON_GROUND) / length;
}

/* By the means that lines on cells have, which take many times as long as all the rest. */
static bool tighten(smoother *work) {
    ng_take_shortcuts(work);
    if (work->line.count < 3) return true;
    wrap_result result = rules_of(work->grid)->is_flat && !has_costs(work) ? ng_wrap_shapes(work) : WRAP_GAVE_UP;
    return result == WRAP_GAVE_UP ? ng_relax_line(work) : result == WRAP_DONE;
}

static bool lay_on_ground(smoother *work, const ng_options *options, bool has_moved) {
    if (rules_of(work->grid)->is_flat) return true;
    if (has_moved) ng_put_corners_on_ground(work);
    if (isfinite(options->spacing)) return ng_drape_legs(work) && ng_space_on_ground(work, options->spacing);
    return (options->flags & NG_OPTION_NO_DRAPE) || ng_drape_legs(work);
}

static void cut_at_range(mesh_line *self) {
    enum { HALVINGS = 24 };
    polyline *line = &self->work.line;
    size_t inside = 0;
    while (inside + 1 < line->count && vec3_distance(line->items[inside], self->aim) > self->range) inside++;
    line->count = inside + 1;
    if (inside == 0) return;
    ng_vec3 outside = line->items[inside - 1];
    for (int n = 0; n < HALVINGS && distance_from_above(outside, line->items[inside]) > TOUCH; n++) {
        ng_vec3 middle = on_ground_after(self, outside, from_above(vec3_mix(outside, line->items[inside], 0.5)));
        *(vec3_distance(middle, self->aim) > self->range - TOUCH ? &outside : &line->items[inside]) = middle;
    }
}

/* An area's polygons reach up to a cell beyond it, so a line along the edge of a road may lie beside the road. */
static void straighten_on_cells(mesh_line *self) {
    smoother *work = &self->work;
    if (self->corridor.crosses_areas && ng_polyline_cost(work) > MOST_SURCHARGE * self->corridor.cost) {
        keep_to_cheap_sides(work);
        ng_move_corners_to_cheaper_cells(work);
    }
    loosen_hairpins(self);
    drop_loose_points(self);
    keep_to_cheap_sides(work);
    if (self->corridor.crosses_areas) keep_off_borders(work);
}

static void straighten(mesh_line *self) {
    smoother *work = &self->work;
    if (has_costs(work) && !work->grid->sparse) {
        straighten_on_cells(self);
        return;
    }
    if (has_costs(work)) loosen_hairpins(self);
    drop_loose_points(self);
    if (has_costs(work) && self->corridor.crosses_areas) ng_move_corners_into_cheap_areas(work);
}

static bool draw_stretch(mesh_line *self, const ng_options *options, const line_end *from, const line_end *to,
                         bool is_last) {
    smoother *work = &self->work;
    work->bends.count = 0;
    work->minds_entry_cells = true;
    work->filter.behind = work->filter.avoid & ~ng_avoided_at(work->grid, work->filter.avoid, from->point);
    if (!join_corners(self, from, to)) return false;
    straighten(self);
    if (is_last && self->range > 0) cut_at_range(self);
    double cost = ng_polyline_cost(work);
    bool is_slack =
        work->line.count > 2 &&
        loss_at_corners(work) > (rules_of(work->grid)->is_flat && !has_costs(work) ? LEAST_LOSS_ON_PLAIN : LEAST_LOSS);
    is_slack |= has_costs(work) && cost > MOST_SURCHARGE * self->corridor.cost;
    bool is_curved = options->smooth == NG_SMOOTH_CURVE;
    if ((is_slack && !tighten(work)) || (is_curved && !ng_round_corners(work, ng_polyline_cost(work)))) return false;
    self->answer.info.cost += is_slack || is_curved ? ng_polyline_cost(work) : cost;
    return lay_on_ground(work, options, is_slack || is_curved) && ng_route_add_stretch(&self->answer.route, work);
}

/* `is_far` is as the search took the link. */
static void locate_link_end(const mesh_problem *problem, const mesh_link *link, bool is_far,
                            const mesh_polygon *polygon, line_end *end) {
    end->point = is_far ? link->far : link->near;
    if (problem->grid->sparse)
        ng_locate_in_polygon(problem->grid, polygon, end->point, 0, &end->place);
    else
        ng_locate_floor(&problem->mesh->tiles, problem->grid, unpack_cell(is_far ? link->edge.far : link->edge.near), 0,
                        &end->place);
}

bool ng_draw_mesh_route(mesh_line *self, const mesh_problem *problem, const ng_options *options, const line_end *start,
                        const line_end *goal) {
    const corridor_step *steps = self->corridor.steps.items;
    route *made = &self->answer.route;
    self->work.grid = problem->grid;
    self->work.filter = problem->filter;
    line_end link_ends[2];
    for (size_t first = 0, end = 1;; first = end++, start = &link_ends[1]) {
        while (end < self->corridor.steps.count && !steps[end].link) end++;
        bool is_last = end >= self->corridor.steps.count;
        link_edge edge = is_last ? (link_edge){0} : steps[end].link->edge;
        if (!is_last)
            locate_link_end(problem, steps[end].link, problem->way == BACKWARDS, steps[end - 1].polygon, &link_ends[0]);
        const line_end *to = is_last ? goal : &link_ends[0];
        ng_corridor_pull(&self->corridor, first, end, start->place.anchor, to->place.anchor, has_costs(&self->work));
        if (!draw_stretch(self, options, start, to, is_last)) return false;
        if (is_last) return true;
        if (!NG_APPEND(self->work.allocator, made->links, (route_link){made->points.count, edge.link, edge.cost}))
            return false;
        self->answer.info.cost += edge.cost;
        locate_link_end(problem, steps[end].link, problem->way != BACKWARDS, steps[end].polygon, &link_ends[1]);
    }
}

void ng_mesh_line_destroy(mesh_line *self) {
    ng_corridor_destroy(&self->corridor, self->work.allocator);
    ng_route_destroy(&self->answer.route, self->work.allocator);
    ng_release(self->work.allocator, self->is_loose.items);
    ng_smoother_destroy(&self->work);
}
