/* A path's life, and reading it. */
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
    made->work.allocator = &made->allocator;
    made->info = empty_info;
    *path = made;
    return NG_OK;
}

void ng_path_destroy(ng_path *path) {
    if (!path) return;
    ng_allocator allocator = path->allocator;
    void *owned[] = {
        path->turns.items,       path->line.items,        path->points.items,       path->leaps.items,
        path->found.turns.items, path->found.leaps.items, path->drawn.items,        path->drawn_leaps.items,
        path->work.line.items,   path->work.spare.items,  path->work.profile.items, path->work.openings.items,
        path->work.bends.items,  path->work.pegs.items,   path->work.wrapped.items, path};
    for (size_t n = 0; n < NG_COUNT(owned); n++) ng_release(&allocator, owned[n]);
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

size_t ng_path_copy_cells(const ng_path *path, ng_cell *cells, size_t capacity) {
    size_t count = 0;
    size_t leaps = 0;
    for (size_t n = 0; path && n < path->turns.count; n++) {
        bool leaps_next = leaps < path->leaps.count && path->leaps.items[leaps].taken.turn == n;
        leaps += leaps_next;
        ng_cell cell = path->turns.items[n];
        ng_cell next = n + 1 < path->turns.count && !leaps_next ? path->turns.items[n + 1] : cell;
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
    size_t count = path ? path->leaps.count : 0;
    for (size_t n = 0; links && n < NG_MIN(count, capacity); n++) {
        const path_leap *each = &path->leaps.items[n];
        links[n] = (ng_path_link){each->taken.link, each->point, each->taken.cost * path->lattice.cell_size};
    }
    return count;
}

static bool is_same_lattice(const lattice *a, const lattice *b) {
    return a->width == b->width && a->depth == b->depth && a->cell_size == b->cell_size &&
           vec2_equal(from_above(a->origin), from_above(b->origin));
}

static bool is_walkable_after(const ng_path *path, const ng_grid *grid, size_t first, double skipped) {
    const ng_vec3 *line = path->line.items;
    size_t leaps = 0;
    for (size_t n = 0; n + 1 < path->line.count; n++) {
        double length = distance_from_above(line[n], line[n + 1]);
        if (leaps < path->leaps.count && path->leaps.items[leaps].corner == n) {
            const path_leap *each = &path->leaps.items[leaps++];
            if (each->point >= first && !ng_leap_is_open(grid, line[n], line[n + 1], each->taken.link)) return false;
        } else if (skipped < length) {
            ng_vec3 from = skipped > 0 ? vec3_mix(line[n], line[n + 1], skipped / length) : line[n];
            if (!grid_line_is_clear(grid, from, line[n + 1], path->diagonals)) return false;
        }
        skipped -= length;
    }
    return grid_line_is_clear(grid, line[path->line.count - 1], line[path->line.count - 1], path->diagonals);
}

ng_status ng_path_is_walkable(const ng_path *path, const ng_grid *grid, size_t first, int32_t *walkable,
                              ng_error *error) {
    NG_REQUIRE(path, error);
    NG_REQUIRE(walkable, error);
    NG_TRY(ng_grid_check_ready(grid, error));
    if (first >= NG_MAX(path->points.count, 1))
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "first is past the path's last point");
    if (path->points.count > 0 && !is_same_lattice(&path->lattice, grid_lattice(grid)))
        return NG_FAIL(error, NG_ERROR_ARGUMENT, "grid has other cells than the one that the path was found on");
    /* A hair further on, so that a point on the very corner of a cell is taken to be in the cell ahead. */
    double skipped = first > 0 ? 1e-4 : 0;
    for (size_t n = 0; n < first; n++)
        skipped += vec2_distance(from_above(path->points.items[n]), from_above(path->points.items[n + 1])) /
                   path->lattice.cell_size;
    *walkable = path->points.count > 0 && is_walkable_after(path, grid, first, skipped);
    return NG_OK;
}
