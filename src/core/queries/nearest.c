#include "core/queries/nearest.h"

#include "core/queries/flat/shape_lines.h"
#include "core/queries/sparse/locate.h"
#include "core/world/rays.h"

typedef struct scanner {
    nearest_scan wanted;
    shadows hidden;
    double limit; /* How far to look. Without a list, it shrinks to the best so far. */
    bool has_best;
    table_cell best;
    cell_list *list;
    const ng_allocator *allocator;
    bool out_of_memory;
} scanner;

static void begin_scanner(scanner *made, nearest_scan wanted, double *distance) {
    *distance -= bring_within_range(&wanted.point);
    made->wanted = wanted;
    made->hidden.eye = from_above(wanted.point);
    made->hidden.added = 0;
    made->has_best = false;
    made->list = NULL;
    made->out_of_memory = false;
}

static void take(scanner *self, table_cell cell, double distance) {
    if (self->list) {
        if (!NG_APPEND(self->allocator, *self->list, cell)) self->out_of_memory = true;
    } else if (!self->has_best || distance < self->limit - tie_slack(distance)) {
        self->has_best = true;
        self->best = cell;
        self->limit = distance;
    }
}

static int32_t count_hidden_on_plane(scanner *self, ng_cell cell, int32_t way) {
    double hidden_for = ng_shadows_extent(&self->hidden, center_of(cell), way);
    if (hidden_for >= 0) return 1 + floor_cell(hidden_for);
    footprint met;
    if (!ng_line_meets_solid(self->wanted.grid, from_above(self->wanted.point), center_of(cell), &met)) return 0;
    ng_shadows_add(&self->hidden, &met);
    return 1;
}

bool ng_is_buried_on_ground(const ng_grid *grid, ng_vec3 point) {
    const ng_world *world = grid->world;
    ng_cell tile;
    if (ng_lattice_cell_at(&world->lattice, from_above(point), &tile) && world_tile_is_blocked(world, tile))
        return true;
    return ng_solid_around(world, raised(point, eye_height(grid)), world->ground | grid->probe.unwalkable) != NULL;
}

/* Far off, a hidden cell is taken to hide those within a few degrees of it, which bounds the rays for a row. */
static int32_t count_hidden_on_ground(const nearest_scan *wanted, ng_vec3 center) {
    const ng_grid *grid = wanted->grid;
    ng_vec3 eye = raised(wanted->point, eye_height(grid));
    ng_vec3 seen = raised(center, eye_height(grid));
    sweep line = sweep_of(grid, from_above(eye), from_above(seen), LINE_ROUNDING);
    ray_hit hit;
    uint32_t props = wanted->sees_through_props ? 0 : grid->probe.unwalkable;
    bool is_hidden = ng_first_solid_on(grid->world, eye, seen, grid->world->ground | props, &hit) ||
                     (!wanted->sees_through_props && ng_sweep_meets_tile(&line));
    return is_hidden ? 1 + floor_cell(distance_from_above(eye, seen) / 16) : 0;
}

/* How many cells of a row, from this one on, are ruled out; 0 if this one will do. `end` is the last that matters. */
static int32_t count_refused(scanner *self, table_cell cell, int32_t way, int32_t end) {
    const nearest_scan *wanted = &self->wanted;
    const ng_grid *grid = wanted->grid;
    if (wanted->regions && !ng_reach_holds(wanted->regions, regions_label(&grid->regions, cell, wanted->diagonals))) {
        const uint64_t *row = bitmap_row(&grid->map.walkable, cell.k);
        return way > 0 ? ng_bits_next(row, cell.i, end, false) - cell.i
                       : cell.i - ng_bits_previous(row, cell.i, end, false);
    }
    if (wanted->needs_sight) {
        int32_t hidden = grid->terrain ? count_hidden_on_ground(wanted, grid_center_of(grid, cell))
                                       : count_hidden_on_plane(self, lattice_cell_of(NULL, cell), way);
        if (hidden > 0) return hidden;
    }
    return wanted->accepts && !wanted->accepts(wanted, cell);
}

static void scan_row(scanner *self, table_cell from, int32_t way) {
    const ng_grid *grid = self->wanted.grid;
    const cell_map *map = &grid->map;
    const uint64_t *row = bitmap_row(&map->walkable, from.k);
    ng_vec3 point = self->wanted.point;
    int32_t first = floor_cell(point.x - self->limit - 1);
    int32_t last = floor_cell(point.x + self->limit + 1);
    first = NG_MAX(first, 0);
    last = NG_MIN(last, map->width - 1);
    for (int32_t i = from.i;;) {
        i = way > 0 ? ng_bits_next(row, i, last, true) : ng_bits_previous(row, i, first, true);
        if (i < first || i > last) return;
        table_cell cell = {i, from.k};
        ng_vec3 center = grid_center_of(grid, cell);
        double distance = distance_from_above(point, center);
        if (distance > self->limit + tie_slack(distance)) return;
        if (grid->terrain) distance = vec3_distance(point, center);
        int32_t refused =
            distance > self->limit + tie_slack(distance) ? 1 : count_refused(self, cell, way, way > 0 ? last : first);
        if (!refused) take(self, cell, distance);
        /* On ground a cell further along may be nearer in height. */
        if (!refused && !self->list && !grid->terrain) return;
        i += way * NG_MAX(refused, 1);
    }
}

static void scan_sheet(scanner *self, sheet rows) {
    /* The first centre at or past the point, so that both ways lead only further from it. */
    int32_t column = (int32_t)ng_clamp(ceil_cell(self->wanted.point.x - 0.5), 0, self->wanted.grid->map.width);
    int32_t middle = (int32_t)ng_clamp(floor_cell(self->wanted.point.z), rows.first_k, rows.last_k);
    for (int32_t offset = 0; offset <= rows.last_k - rows.first_k && offset <= self->limit + 1; offset++) {
        for (int32_t k = middle - offset; k <= middle + offset; k += NG_MAX(2 * offset, 1)) {
            if (k < rows.first_k || k > rows.last_k) continue;
            scan_row(self, (table_cell){column - 1, k + rows.shift}, -1);
            scan_row(self, (table_cell){column, k + rows.shift}, 1);
        }
    }
}

static bool is_hidden(const nearest_scan *wanted, ng_vec3 entry) {
    footprint met;
    if (grid_is_on_ground(wanted->grid)) return count_hidden_on_ground(wanted, entry) > 0;
    return ng_line_meets_solid(wanted->grid, from_above(wanted->point), from_above(entry), &met);
}

/* Each polygon is judged by its nearest point. */
static void scan_polygons(scanner *self) {
    const nearest_scan *wanted = &self->wanted;
    vec2 place = from_above(wanted->point);
    polygon_iterator each = polygons_over(wanted->grid, bounds_around(place, place, self->limit));
    for (const mesh_polygon *polygon; (polygon = ng_next_polygon(&each));) {
        if (wanted->regions && !ng_reach_holds(wanted->regions, polygon_chart(polygon)->region)) continue;
        vec2 anchor = ng_nearest_in_polygon(polygon, place);
        double most = self->limit + tie_slack(self->limit);
        if (vec2_distance(anchor, place) > most ||
            distance_from_band(ng_floors_of(polygon, anchor), wanted->point.y) > most + 1)
            continue;
        ng_vec3 entry = ng_entry_into(wanted->grid, polygon, place);
        double distance = vec3_distance(entry, wanted->point);
        if (distance > most || (wanted->needs_sight && is_hidden(wanted, entry))) continue;
        if (!wanted->accepts || wanted->accepts(wanted, cell_of_polygon(polygon)))
            take(self, cell_of_polygon(polygon), distance);
    }
}

static void scan_within(scanner *self, double limit) {
    const cell_map *map = &self->wanted.grid->map;
    self->limit = limit;
    if (self->wanted.grid->sparse) {
        scan_polygons(self);
        return;
    }
    for (int32_t n = 0; n < map_sheet_count(map); n++) scan_sheet(self, map_sheet(map, n));
}

static double distance_to_furthest_corner(const lattice *on, vec2 point) {
    return vec2_distance(point,
                         (vec2){2 * point.x < on->width ? on->width : 0, 2 * point.z < on->depth ? on->depth : 0});
}

/* Looks in ever wider circles, so that far cells are not tested while there is a near one. */
bool ng_nearest_cell(nearest_scan scan, double distance, table_cell *cell) {
    scanner self;
    begin_scanner(&self, scan, &distance);
    double furthest = distance_to_furthest_corner(grid_lattice(scan.grid), from_above(self.wanted.point));
    for (int32_t radius = 4; !self.has_best; radius *= 4) {
        bool is_last = 2 * radius >= NG_MIN(distance, furthest);
        scan_within(&self, is_last ? distance : radius);
        if (is_last) break;
    }
    if (self.has_best) *cell = self.best;
    return self.has_best;
}

bool ng_cells_within(nearest_scan scan, double distance, cell_list *found, const ng_allocator *allocator) {
    scanner self;
    begin_scanner(&self, scan, &distance);
    self.list = found;
    self.allocator = allocator;
    if (distance >= 0) scan_within(&self, distance);
    return !self.out_of_memory;
}

bool ng_cells_about_as_near(nearest_scan scan, double distance, table_cell nearest, double spread, cell_list *found,
                            const ng_allocator *allocator) {
    distance -= bring_within_range(&scan.point);
    double least = vec3_distance(scan.point, entry_of_cell(scan.grid, nearest, scan.point));
    return ng_cells_within(scan, NG_MAX(least, NG_MIN(distance, least + spread)), found, allocator);
}

void ng_shadows_add(shadows *self, const footprint *outline) {
    if (outline->tapered) return;
    shadow made = {{0, 0}, {0, 0}};
    for (int n = 0; n < outline->count; n++) {
        vec2 corner = vec2_sub(outline->points[n], self->eye);
        vec2 aside = left_of(vec2_unit(corner));
        vec2 left = vec2_along(corner, aside, outline->radius);
        vec2 right = vec2_along(corner, aside, -outline->radius);
        if (n == 0 || vec2_cross(made.left, left) > 0) made.left = left;
        if (n == 0 || vec2_cross(right, made.right) > 0) made.right = right;
    }
    if (vec2_cross(made.right, made.left) > 0) self->items[self->added++ % MAX_SHADOWS] = made;
}

/* How far a point can go along x and stay to the left of the line from `from` to `to`. Negative if it is not there now.
 */
static double room_on_left(vec2 from, vec2 to, vec2 point, int way) {
    double depth = vec2_turn(from, to, point);
    double loss = way * (to.z - from.z);
    if (depth <= 0) return -1;
    return loss > 0 ? depth / loss : INFINITY;
}

double ng_shadows_extent(const shadows *self, vec2 point, int way) {
    const vec2 eye = {0, 0};
    point = vec2_sub(point, self->eye);
    for (int n = 0; n < NG_MIN(self->added, MAX_SHADOWS); n++) {
        const shadow *each = &self->items[n];
        if (vec2_cross(each->right, point) <= 0 || vec2_cross(point, each->left) <= 0) continue;
        double behind = room_on_left(each->left, each->right, point, way);
        double to_right_side = room_on_left(eye, each->right, point, way);
        double to_left_side = room_on_left(each->left, eye, point, way);
        if (behind > 0) return NG_MIN(behind, NG_MIN(to_right_side, to_left_side));
    }
    return -1;
}

/* In cells. A building that is joined to a town's wall does not take in all of that. */
enum { FURTHEST_WALL = 256 };

typedef enum line_end { MEETS_WALKABLE_EARLIER, ENDS_ON_WALKABLE, STAYS_BLOCKED } line_end;

/* How far from the point's height a floor may be, which grows as the ground may slope. */
static bool is_walkable_at(const ng_grid *grid, ng_cell cell, double height, int32_t apart, table_cell *floor) {
    double slack =
        grid->probe.limits.height / 2 + NG_MIN(grid->probe.limits.gradient * apart, grid->probe.limits.height / 2);
    return grid_floor_within(grid, cell, height, slack, floor) && map_is_walkable(&grid->map, *floor);
}

static line_end follow_line(const ng_grid *grid, ng_vec3 point, ng_cell end, int32_t ring, table_cell *floor) {
    vec2 from = center_of((ng_cell){floor_cell(point.x), floor_cell(point.z)});
    for (int32_t n = 1; n <= ring; n++) {
        vec2 at = vec2_mix(from, center_of(end), (double)n / ring);
        if (is_walkable_at(grid, lattice_cell_of(NULL, map_cell_under(&grid->map, at)), point.y, n, floor))
            return n < ring ? MEETS_WALKABLE_EARLIER : ENDS_ON_WALKABLE;
    }
    return STAYS_BLOCKED;
}

bool ng_list_cells_around_walls(const ng_grid *grid, ng_vec3 point, cell_list *found, const ng_allocator *allocator) {
    cell_bounds all = lattice_bounds(grid_lattice(grid));
    point = at_height(point_within(all, from_above(point)), point.y);
    cell_bounds middle = bounds_around(from_above(point), from_above(point), 0);
    bool goes_on = true;
    for (int32_t ring = 1; goes_on && ring <= FURTHEST_WALL; ring++) {
        cell_bounds square = bounds_grow(middle, ring);
        goes_on = false;
        for (int32_t k = square.first_k; k <= square.last_k; k++) {
            int32_t stride = k == square.first_k || k == square.last_k ? 1 : 2 * ring;
            for (ng_cell end = {square.first_i, k}; end.i <= square.last_i; end.i += stride) {
                table_cell floor;
                line_end result =
                    bounds_hold(all, end) ? follow_line(grid, point, end, ring, &floor) : MEETS_WALKABLE_EARLIER;
                goes_on = goes_on || result == STAYS_BLOCKED;
                if (result == ENDS_ON_WALKABLE && !NG_APPEND(allocator, *found, floor)) return false;
            }
        }
    }
    return true;
}
