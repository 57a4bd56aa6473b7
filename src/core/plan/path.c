#include "core/plan/path.h"

#include "core/geometry/angles.h"
#include "core/queries/ends.h"

#include <navgrid/link.h>

static const ng_path_info empty_info = {.outcome = NG_NO_PATH, .algorithm = NG_ALGORITHM_ASTAR};

ng_status ng_path_create(const ng_world *world, ng_path **path, ng_error *error) {
    NG_REQUIRE(world, error);
    NG_REQUIRE(path, error);
    ng_path *made = ng_allocate_zeroed(&world->allocator, 1, sizeof *made);
    if (!made) return NG_OUT_OF_MEMORY(error);
    made->allocator = world->allocator;
    made->info = empty_info;
    *path = made;
    return NG_OK;
}

void ng_path_destroy(ng_path *path) {
    if (!path) return;
    ng_allocator allocator = path->allocator;
    ng_cell_planner_destroy(path->scratch);
    ng_route_destroy(&path->route, &allocator);
    void *owned[] = {path->cells.items, path->points.items, path->link_points.items, path};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&allocator, owned[n]);
}

/* Whether the next link, after the `links` before it, sets out from point `n`. */
NG_INLINE bool is_link_from(const route *way, size_t links, size_t n) {
    return links < way->links.count && way->links.items[links].landing == n + 1;
}

/* Into how many equal pieces a line between two points is cut. */
NG_INLINE size_t pieces_of(const answer *found, const ng_vec3 *ends) {
    if (isfinite(found->spacing)) return pieces_for_spacing(found->grid, found->spacing, ends);
    if (!found->has_every_center) return 1;
    return (size_t)(int32_t)NG_MAX(fabs(ends[1].x - ends[0].x), fabs(ends[1].z - ends[0].z));
}

static size_t count_points(const answer *found) {
    const route *way = &found->route;
    size_t count = way->points.count;
    for (size_t n = 0, links = 0; n + 1 < way->points.count; n++) {
        if (is_link_from(way, links, n))
            links++;
        else
            count += pieces_of(found, way->points.items + n) - 1;
    }
    return count;
}

/* The points asked for come back bit for bit, and not by way of cells. */
static void restore_end(ng_vec3 *point, ng_vec3 in_cells, ng_vec3 asked, const lattice *layout) {
    if (vec2_equal(from_above(in_cells), lattice_to_cells(layout, asked)))
        *point = at_height(from_above(asked), point->y);
}

static void write_points(ng_path *path, const answer *found) {
    const route *way = &found->route;
    const ng_vec3 *line = way->points.items;
    const lattice layout = path->lattice;
    ng_vec3 *end = path->points.items;
    for (size_t n = 0, links = 0; n + 1 < way->points.count; n++) {
        *end++ = lattice_point_in_world(&layout, line[n]);
        if (is_link_from(way, links, n)) {
            path->link_points.items[links++] = (size_t)(end - path->points.items) - 1;
            continue;
        }
        size_t pieces = pieces_of(found, line + n);
        if (pieces == 1) continue;
        vec2 step = {(line[n + 1].x - line[n].x) / (double)pieces, (line[n + 1].z - line[n].z) / (double)pieces};
        for (size_t piece = 1; piece < pieces; piece++)
            *end++ = lattice_to_world(&layout, vec2_along(from_above(line[n]), step, (double)piece));
    }
    *end = lattice_point_in_world(&layout, route_end(way));
    NG_ASSERT(end + 1 == path->points.items + path->points.count);
    if (found->keeps_to_centers) return;
    restore_end(path->points.items, line[0], found->from, &layout);
    restore_end(end, route_end(way), found->to, &layout);
}

ng_status ng_path_fill(ng_path *path, const answer *found, ng_error *error) {
    NG_ASSERT(ng_route_is_sound(&found->route));
    const ng_allocator *allocator = &path->allocator;
    const route *way = &found->route;
    size_t count = count_points(found);
    if (!NG_RESERVE(allocator, path->route.points, way->points.count) ||
        !NG_RESERVE(allocator, path->route.links, way->links.count) ||
        !NG_RESERVE(allocator, path->route.arcs, way->arcs.count) ||
        !NG_RESERVE(allocator, path->link_points, way->links.count) ||
        !NG_RESERVE(allocator, path->cells, found->cells.count) || !NG_RESERVE(allocator, path->points, count))
        return NG_OUT_OF_MEMORY(error);
    path->info = found->info;
    path->lattice = *grid_lattice(found->grid);
    path->points.count = count;
    path->cells.count = found->cells.count;
    route_clear(&path->route);
    if (count == 0) return NG_OK;
    ng_route_append(&path->route, allocator, way, 0);
    if (found->cells.count > 0)
        memcpy(path->cells.items, found->cells.items, found->cells.count * sizeof *found->cells.items);
    write_points(path, found);
    return NG_OK;
}

const char *ng_outcome_name(ng_outcome outcome) {
    static const char *const names[] = {"found",         "partial",      "no_path",       "out_of_budget",
                                        "start_outside", "goal_outside", "start_blocked", "goal_blocked"};
    return (uint32_t)outcome < NG_COUNT(names) ? names[outcome] : "unknown";
}

ng_outcome ng_path_outcome(const ng_path *path) {
    return path ? path->info.outcome : NG_NO_PATH;
}

void ng_path_get_info(const ng_path *path, ng_path_info *info, size_t size) {
    ng_struct_export(info, size, path ? &path->info : &empty_info, sizeof empty_info);
}

size_t ng_path_point_count(const ng_path *path) {
    return path ? path->points.count : 0;
}

const ng_vec3 *ng_path_points(const ng_path *path) {
    return path ? path->points.items : NULL;
}

size_t ng_path_copy_points(const ng_path *path, ng_vec3 *points, size_t capacity) {
    size_t count = ng_path_point_count(path);
    if (points && count > 0) memcpy(points, path->points.items, NG_MIN(count, capacity) * sizeof *points);
    return count;
}

typedef struct cell_output {
    ng_cell *cells;
    size_t count, capacity;
    ng_cell last;
} cell_output;

static void put_cell(cell_output *out, ng_cell cell) {
    if (out->count > 0 && cell_equal(cell, out->last)) return;
    if (out->cells && out->count < out->capacity) out->cells[out->count] = cell;
    out->count++;
    out->last = cell;
}

static ng_cell cell_under(const ng_path *path, ng_vec3 point) {
    vec2 inside = point_within(lattice_bounds(&path->lattice), from_above(point));
    return (ng_cell){(int32_t)inside.x, (int32_t)inside.z};
}

/* Across whichever border the line comes to first. */
static ng_cell next_cell_under(ng_cell cell, ng_cell end, vec2 from, vec2 along) {
    double to_column = cell.i == end.i ? INFINITY : (cell.i + (along.x > 0) - from.x) / along.x;
    double to_row = cell.k == end.k ? INFINITY : (cell.k + (along.z > 0) - from.z) / along.z;
    return cell_step(cell,
                     direction_of(to_column <= to_row ? end.i - cell.i : 0, to_row <= to_column ? end.k - cell.k : 0));
}

static size_t copy_cells_under_route(const ng_path *path, cell_output out) {
    const ng_vec3 *line = path->route.points.items;
    for (size_t n = 0; n < path->route.points.count; n++) {
        ng_cell end = cell_under(path, line[n]);
        while (n > 0 && !cell_equal(out.last, end) && !route_link_to(&path->route, n))
            put_cell(&out, next_cell_under(out.last, end, from_above(line[n - 1]),
                                           from_above(vec3_sub(line[n], line[n - 1]))));
        put_cell(&out, end);
    }
    return out.count;
}

size_t ng_path_copy_cells(const ng_path *path, ng_cell *cells, size_t capacity) {
    if (path && path->lattice.is_sparse) return 0;
    if (path && path->cells.count == 0)
        return copy_cells_under_route(path, (cell_output){.cells = cells, .capacity = capacity});
    size_t count = 0;
    for (size_t n = 0; path && n < path->cells.count; n++) {
        const turning_cell *turn = &path->cells.items[n];
        ng_cell cell = turn->cell;
        ng_cell next = n + 1 < path->cells.count && !turn->is_before_link ? turn[1].cell : cell;
        int direction = direction_towards(cell, next);
        size_t end = count + (size_t)NG_MAX(steps_between(cell, next), 1);
        for (; cells && count < NG_MIN(end, capacity); cell = cell_step(cell, direction)) cells[count++] = cell;
        count = end;
    }
    return count;
}

size_t ng_path_copy_headings(const ng_path *path, double *degrees, size_t capacity) {
    size_t count = ng_path_point_count(path);
    vec2 last_way = {0, 0};
    double heading = 0;
    for (size_t n = 0; degrees && n < NG_MIN(count, capacity); n++) {
        vec2 way = n + 1 < count ? vec2_sub(from_above(path->points.items[n + 1]), from_above(path->points.items[n]))
                                 : last_way;
        if (!vec2_equal(way, last_way) && vec2_dot(way, way) > 0) heading = ng_atan2_degrees(way.x, way.z);
        last_way = way;
        degrees[n] = heading;
    }
    return count;
}

size_t ng_path_copy_links(const ng_path *path, ng_path_link *links, size_t capacity) {
    size_t count = path ? path->route.links.count : 0;
    for (size_t n = 0; links && n < NG_MIN(count, capacity); n++) {
        const route_link *each = &path->route.links.items[n];
        links[n] = (ng_path_link){each->link, path->link_points.items[n], each->cost * path->lattice.cell_size};
    }
    return count;
}

static bool is_same_lattice(const lattice *a, const lattice *b) {
    return a->width == b->width && a->depth == b->depth && a->cell_size == b->cell_size &&
           vec2_equal(from_above(a->origin), from_above(b->origin));
}

static bool is_walkable_after(const ng_path *path, const ng_grid *grid, size_t first, double skipped) {
    const route *way = &path->route;
    const ng_vec3 *line = way->points.items;
    for (size_t n = 0, links = 0; n + 1 < way->points.count; n++) {
        double length = distance_from_above(line[n], line[n + 1]);
        bool is_ahead = is_link_from(way, links, n) ? path->link_points.items[links++] >= first : skipped < length;
        ng_vec3 from = skipped > 0 && skipped < length ? vec3_mix(line[n], line[n + 1], skipped / length) : line[n];
        if (is_ahead && !ng_leg_is_open(way, grid, n + 1, from, line[n + 1])) return false;
        skipped -= length;
    }
    return grid_line_is_clear(grid, route_end(way), route_end(way), way->diagonals);
}

ng_status ng_path_is_walkable(const ng_path *path, const ng_grid *grid, size_t first, int32_t *walkable,
                              ng_error *error) {
    NG_REQUIRE(path, error);
    NG_REQUIRE(walkable, error);
    NG_TRY(ng_grid_check_ready(grid, error));
    if (first >= NG_MAX(path->points.count, 1)) return NG_REFUSE(error, "first is past the path's last point");
    if (path->points.count > 0 && !is_same_lattice(&path->lattice, grid_lattice(grid)))
        return NG_REFUSE(error, "grid has other cells than the one that the path was found on");
    /* A hair further on, so that a point on the very corner of a cell is taken to be in the cell ahead. */
    double skipped = first > 0 ? 1e-4 : 0;
    for (size_t n = 0; n < first; n++)
        skipped += vec2_distance(from_above(path->points.items[n]), from_above(path->points.items[n + 1])) /
                   path->lattice.cell_size;
    *walkable = path->points.count > 0 && is_walkable_after(path, grid, first, skipped);
    return NG_OK;
}
