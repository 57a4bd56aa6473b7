#include "core/queries/sparse/locate.h"

#include "core/queries/ground/tops.h"

NG_INLINE bool boxes_meet(polygon_box a, polygon_box b) {
    return (a.first_i <= b.last_i) & (b.first_i <= a.last_i) & (a.first_k <= b.last_k) & (b.first_k <= a.last_k);
}

NG_INLINE const mesh_polygon *next_polygon(polygon_iterator *self) {
    for (;;) {
        for (uint32_t n = self->next; n < self->end; n++) {
            if (!boxes_meet(self->tile->boxes.items[n], self->wanted)) continue;
            self->next = n + 1;
            return &self->tile->polygons.items[n];
        }
        if (!next_tile(&self->tiles)) return NULL;
        self->tile = self->all->items[self->tiles.number];
        self->next = 0;
        self->end = self->tile ? (uint32_t)self->tile->polygons.count : 0;
        if (self->tile) self->wanted = box_in_tile(self->tile->cells, self->cells);
    }
}

const mesh_polygon *ng_next_polygon(polygon_iterator *self) {
    return next_polygon(self);
}

/* A tile's open polygons are its first. */
bool ng_are_cells_open(const ng_grid *grid, cell_bounds cells) {
    int64_t left = bounds_size(cells);
    for (tile_iterator each = each_tile_over(sparse_tiles(grid), cells); next_tile(&each);) {
        const mesh_tile *tile = sparse_tiles(grid)->items[each.number];
        if (!tile || !bounds_overlap(tile->cells, cells)) return false;
        polygon_box wanted = box_in_tile(tile->cells, cells);
        for (uint32_t n = 0; n < tile->open_count; n++) {
            if (boxes_meet(tile->boxes.items[n], wanted))
                left -= bounds_size(bounds_intersect(cells, cells_of_box(tile->cells, tile->boxes.items[n])));
        }
    }
    return left == 0;
}

vec2 ng_anchor_in(const mesh_polygon *polygon, vec2 point) {
    const double hair = 1e-6;
    if (polygon->is_open && bounds_overlap(polygon_cells(polygon), bounds_around(point, point, 0))) return point;
    vec2 nearest = ng_nearest_in_polygon(polygon, point);
    return vec2_equal(nearest, point) ? point : vec2_mix(nearest, ng_middle_of_polygon(polygon), hair);
}

static const height_node *leaf_at(const mesh_chart *chart, vec2 point) {
    const height_node *nodes = chart->tile->heights.items;
    const height_node *node = &nodes[chart->heights];
    for (cell_bounds cells = cells_of_box(chart->tile->cells, chart->box); node->halves;) {
        cell_bounds first = half_of(cells, false);
        bool is_second = (first.last_i < cells.last_i && point.x >= first.last_i + 1) ||
                         (first.last_k < cells.last_k && point.z >= first.last_k + 1);
        cells = is_second ? half_of(cells, true) : first;
        node = &nodes[node->halves + is_second];
    }
    return node;
}

/* A point on the very border of a chart may fall in a cell that is not its own. */
band ng_floors_of(const mesh_polygon *polygon, vec2 point) {
    const height_node *leaf = leaf_at(polygon_chart(polygon), point);
    if (NG_UNLIKELY(leaf->low == FLT_MAX))
        leaf = leaf_at(polygon_chart(polygon),
                       vec2_mix(ng_nearest_in_polygon(polygon, point), ng_middle_of_polygon(polygon), 1e-4));
    if (leaf->low != FLT_MAX) return (band){leaf->low, leaf->high};
    return (band){polygon_vertex(polygon, 0)->height, polygon_vertex(polygon, 0)->height};
}

band ng_ground_band_of(const ng_grid *grid, const mesh_polygon *polygon, vec2 point) {
    band floors = ng_floors_of(polygon, point);
    return polygon->is_open ? (band){floors.low - 1, floors.high + 1} : band_around_floors(grid, floors);
}

ground_top ng_top_of(const ng_grid *grid, const mesh_polygon *polygon, vec2 point) {
    band heights = ng_ground_band_of(grid, polygon, point);
    ground_top top = highest_top_within(grid, point, heights);
    if (top.slot) return top;
    for (int d = 0; d < DIRECTIONS && !top.slot; d++)
        top = highest_top_within(grid, vec2_along(point, (vec2){step_i[d], step_k[d]}, grid->probe.limits.crack),
                                 heights);
    return (ground_top){
        NULL, top.slot ? top.height : ng_rough_height_of(polygon, point, (heights.low + heights.high) / 2), {0, 1, 0}};
}

double ng_rough_height_of(const mesh_polygon *polygon, vec2 point, double near) {
    const mesh_chart *chart = polygon_chart(polygon);
    if (!chart->is_open) {
        band floors = ng_floors_of(polygon, point);
        return ng_clamp(near, floors.low, floors.high);
    }
    ng_rect cells = rect_of_bounds(cells_of_box(polygon->tile->cells, chart->box));
    vec2 shares = {(point.x - cells.i) / cells.width, (point.z - cells.k) / cells.depth};
    double south =
        vec3_mix(vertex_point(polygon_vertex(polygon, 0)), vertex_point(polygon_vertex(polygon, 1)), shares.x).y;
    double north =
        vec3_mix(vertex_point(polygon_vertex(polygon, 3)), vertex_point(polygon_vertex(polygon, 2)), shares.x).y;
    return south + (north - south) * shares.z;
}

ng_vec3 ng_entry_into(const ng_grid *grid, const mesh_polygon *polygon, vec2 point) {
    vec2 anchor = ng_anchor_in(polygon, point);
    return at_height(anchor, grid_is_on_ground(grid) ? ng_top_of(grid, polygon, anchor).height : 0);
}

/* 0 for a polygon that is plainly on the point's storey, and infinite for one that cannot be. */
static double storeys_apart(const ng_grid *grid, mesh_end near, ng_vec3 point, double distance) {
    if (!grid_is_on_ground(grid)) return 0;
    const walk_limits *body = &grid->probe.limits;
    double apart = distance_from_band(ng_floors_of(near.polygon, near.anchor), point.y);
    if (apart > NG_MAX(grid_height_slack(grid), limits_rise_within(body, distance + 1))) return INFINITY;
    return NG_MAX(apart - body->height / 4, 0);
}

/* The polygons over one cell, which is in one tile. */
NG_INLINE polygon_iterator polygons_at(const ng_grid *grid, vec2 place) {
    polygon_iterator made = {.tiles.places = EMPTY_BOUNDS};
    cell_bounds cell = bounds_around(place, place, 0);
    if (!bounds_overlap(cell, grid->sparse->loaded)) return made;
    made.tile = tile_at(sparse_tiles(grid), (ng_cell){cell.first_i, cell.first_k});
    if (!made.tile) return made;
    made.wanted = box_in_tile(made.tile->cells, cell);
    made.end = (uint32_t)made.tile->polygons.count;
    return made;
}

static mesh_end find_holder(const ng_grid *grid, ng_vec3 point, double *least) {
    vec2 place = from_above(point);
    mesh_end found = {NULL, place};
    polygon_iterator each = polygons_at(grid, place);
    for (const mesh_polygon *polygon; *least > 0 && (polygon = next_polygon(&each));) {
        /* An open polygon fills its box. */
        if (!polygon->is_open && !polygon_holds(polygon, place)) continue;
        double apart = storeys_apart(grid, (mesh_end){polygon, place}, point, 0);
        if (apart >= *least) continue;
        *least = apart;
        found.polygon = polygon;
    }
    return found;
}

mesh_end ng_polygon_near(const ng_grid *grid, ng_vec3 point, double reach) {
    double least = INFINITY;
    vec2 place = from_above(point);
    mesh_end found = find_holder(grid, point, &least);
    if (least == 0 || reach == 0) return found;
    polygon_iterator each = polygons_over(grid, bounds_around(place, place, reach));
    for (const mesh_polygon *polygon; (polygon = next_polygon(&each));) {
        mesh_end near = {polygon, ng_nearest_in_polygon(polygon, place)};
        double distance = vec2_distance(near.anchor, place);
        if (distance > reach || distance >= least) continue;
        distance += storeys_apart(grid, near, point, distance);
        if (distance >= least) continue;
        least = distance;
        found = near;
    }
    return found;
}

const mesh_polygon *ng_polygon_under(const ng_grid *grid, ng_vec3 point) {
    return ng_polygon_near(grid, point, ON_POLYGON).polygon;
}

static bool is_level_with(const ng_grid *grid, ng_vec3 first, ng_vec3 last, ng_vec3 point) {
    vec2 along = from_above(vec3_sub(last, first));
    double squared = vec2_dot(along, along);
    double share = squared > 0 ? ng_clamp(vec2_dot(along, from_above(vec3_sub(point, first))) / squared, 0, 1) : 0;
    const walk_limits *body = &grid->probe.limits;
    return fabs(vec3_mix(first, last, share).y - point.y) <= limits_rise_within(body, body->min_clearance + 1);
}

void ng_visit_boundary_segments(const ng_grid *grid, ng_vec3 from, vec2 to, double reach, segment_visitor *visit,
                                void *context) {
    vec2 middle = vec2_mix(from_above(from), to, 0.5);
    double radius = reach + vec2_distance(middle, to);
    for (tile_iterator each = each_tile_over(sparse_tiles(grid), bounds_around(middle, middle, radius));
         next_tile(&each);) {
        const mesh_tile *tile = sparse_tiles(grid)->items[each.number];
        if (!tile) continue;
        const float x = (float)(middle.x - tile->cells.first_i), z = (float)(middle.z - tile->cells.first_k),
                    half = (float)(radius + TOUCH);
        for (const boundary_segment *own = tile->boundary.items; own < tile->boundary.items + tile->boundary.count;
             own++) {
            bool is_aside = (NG_MIN(own->from.x, own->to.x) > x + half) | (NG_MAX(own->from.x, own->to.x) < x - half) |
                            (NG_MIN(own->from.z, own->to.z) > z + half) | (NG_MAX(own->from.z, own->to.z) < z - half);
            if (is_aside) continue;
            ng_vec3 first = point_of_tile(tile, own->from);
            ng_vec3 last = point_of_tile(tile, own->to);
            if (vec2_distance_squared(nearest_on_segment(middle, from_above(first), from_above(last)), middle) <=
                    radius * radius &&
                is_level_with(grid, first, last, at_height(middle, from.y)))
                visit(context, from_above(first), from_above(last), own->reason);
        }
    }
}
